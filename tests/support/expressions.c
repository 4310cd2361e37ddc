#include "tests/support/expressions.h"

#include <math.h>

#include "base/maths.h"

#define PICK(random, list) ((list)[random_below(random, COUNT_OF(list))])

static const char *random_number(Random *random)
{
    static const char *const numbers[] = {"0",   "1",  "1",  "-1",   "2",    "0.5",  "-0",
                                          "0.1", "30", "-3", "0.25", "1e30", "1e-30"};
    return PICK(random, numbers);
}

const char *random_expression(Random *random, int depth)
{
    static const char *const variables[] = {"a", "b", "c"};
    static const char *const prefixes[] = {"-", "-", "abs", "sqr", "sqrt", "randomGen"};
    static const char *const infixes[] = {"*",   "*",   "*",   "+", "+", "-",  "-", "/",
                                          "min", "max", "pow", "<", ">", "<=", ">="};
    const size_t choice = depth == 0 ? 0 : random_below(random, 10);
    if (choice == 0)
        return random_below(random, 3) == 0 ? random_number(random) : PICK(random, variables);

    const char *left = random_expression(random, (int)random_below(random, (size_t)depth));
    if (choice == 1) return text_of("(%s %s)", PICK(random, prefixes), left);
    if (choice > 3) {
        const char *right = random_expression(random, depth - 1);
        const char *infix = PICK(random, infixes);
        return choice % 2 ? text_of("(%s %s %s)", left, infix, right)
                          : text_of("(%s %s %s)", right, infix, left);
    }
    const char *bounds[4];
    for (size_t i = 0; i < 4; i++) bounds[i] = random_number(random);
    if (choice == 2) return text_of("(%s factor [%s, %s])", left, bounds[0], bounds[1]);
    return text_of("(%s %s [%s, %s, %s, %s])", left,
                   random_below(random, 2) ? "interpolate" : "envelope", bounds[0], bounds[1],
                   bounds[2], bounds[3]);
}

const Expr *parsed(const char *text)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    const Expr *expr = expr_parse(test_arena(), str_from(text), &diagnostics);
    diagnostics_free(&diagnostics);
    return expr;
}

Program program_of(const Expr *expr)
{
    Program program;
    cr_assert(expr && expr_compile(test_arena(), expr, &program));
    return program;
}

static float interpolated(float x, float a, float b, float c, float d)
{
    float share = a == b ? -(x - a) / 0.0F : (x - a) / (b - a);
    if (share < 0) share = 0;
    if (share > 1) share = 1;
    return share * (d - c) + c;
}

static float combined(ExprKind kind, float x, float y)
{
    const bool is_unordered = isnan(x) || isnan(y);
    switch (kind) {
    case EXPR_POW: return maths_pow(x, y);
    case EXPR_MULTIPLY: return x * y;
    case EXPR_DIVIDE: return x / y;
    case EXPR_ADD: return x + y;
    case EXPR_SUBTRACT: return x - y;
    case EXPR_MIN: return x < y ? x : y;
    case EXPR_MAX: return x > y ? x : y;
    case EXPR_LESS: return (float)(is_unordered || x < y);
    case EXPR_GREATER: return (float)(is_unordered || x > y);
    case EXPR_LESS_OR_EQUAL: return (float)(is_unordered || x <= y);
    default: return (float)(is_unordered || x >= y);
    }
}

float evaluate_plainly(const Expr *expr, ExprIndex index, const float *variables, uint64_t key)
{
    const ExprNode *node = &expr->nodes[index];
    if (node->kind == EXPR_NUMBER) return node->value;
    if (node->kind == EXPR_VARIABLE) return variables[node->index];

    const float x = evaluate_plainly(expr, node->left, variables, key);
    const float *b = node->bounds;
    switch (node->kind) {
    case EXPR_NEGATE: return -x;
    case EXPR_ABS: return fabsf(x);
    case EXPR_SQR: return x * x;
    case EXPR_SQRT: return sqrtf(x);
    case EXPR_RANDOM: return x * random_draw(key, node->index);
    case EXPR_FACTOR: return interpolated(x, b[0], b[1], 0, 1);
    case EXPR_INTERPOLATE: return interpolated(x, b[0], b[1], b[2], b[3]);
    case EXPR_ENVELOPE:
        return interpolated(x, b[0], b[1], 0, 1) * interpolated(x, b[3], b[2], 0, 1);
    default: return combined(node->kind, x, evaluate_plainly(expr, node->right, variables, key));
    }
}

bool same_bits(float a, float b)
{
    uint32_t bits[2];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    return bits[0] == bits[1];
}
