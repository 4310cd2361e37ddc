#include "eval/lexer.h"

#include <math.h>

#include "base/maths.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/unicode.h"

static float angle_of(float y, float x)
{
    return (float)maths_atan2((double)y, (double)x);
}

static const char no_equality[] = "compare with < or >, as in (night < 0.5)";
static const char no_and[] = "multiply the two sides instead";
static const char no_or[] = "join the two sides with max instead";

// Longer symbols stand before the shorter ones that they start with.
static const ExprOperator operators[] = {
    {"*", LEVEL_PRODUCT, .kind = EXPR_MULTIPLY},
    {"+", LEVEL_SUM, .kind = EXPR_ADD},
    {"-", LEVEL_SUM, .kind = EXPR_SUBTRACT},
    {"/", LEVEL_PRODUCT, .kind = EXPR_DIVIDE},
    {"factor", LEVEL_RANGE, .kind = EXPR_FACTOR},
    {"interpolate", LEVEL_RANGE, .kind = EXPR_INTERPOLATE},
    {"envelope", LEVEL_RANGE, .kind = EXPR_ENVELOPE},
    {"min", LEVEL_SUM, .kind = EXPR_MIN},
    {"max", LEVEL_SUM, .kind = EXPR_MAX},
    {"pow", LEVEL_POWER, .kind = EXPR_POW},
    {"<=", LEVEL_COMPARISON, .kind = EXPR_LESS_OR_EQUAL},
    {">=", LEVEL_COMPARISON, .kind = EXPR_GREATER_OR_EQUAL},
    {"<", LEVEL_COMPARISON, .kind = EXPR_LESS},
    {">", LEVEL_COMPARISON, .kind = EXPR_GREATER},

    {"^", LEVEL_POWER, .fold = maths_pow, .instead = "write pow, as in 'trees pow 2'"},
    {"%", LEVEL_PRODUCT, .fold = fmodf},
    {"mod", LEVEL_PRODUCT, .fold = fmodf},
    {"atan2", LEVEL_PRODUCT, .fold = angle_of},

    {"==", .instead = no_equality},
    {"!=", .instead = no_equality},
    {"=", .instead = no_equality},
    {"&&", .instead = no_and},
    {"and", .instead = no_and},
    {"||", .instead = no_or},
    {"or", .instead = no_or},
    {"!", .instead = "write (1 - x)"},
    {"not", .instead = "write (1 - x)"},
    {"?", .instead = "multiply by a comparison, as in 4 * (night < 0.5)"},
    {"if", .instead = "multiply by a comparison, as in 4 * (night < 0.5)"},
};

static const struct {
    const char *spelling;
    ExprKind kind;
} prefixes[] = {
    {"abs", EXPR_ABS},
    {"sqr", EXPR_SQR},
    {"sqrt", EXPR_SQRT},
    {"randomGen", EXPR_RANDOM},
};

static size_t scan_hexadecimal(Str text, float *value)
{
    if (!str_starts_with_nocase(text, STR("0x"))) return 0;
    double sum = 0;
    size_t length = 2;
    for (; length < text.length && number_hex_digit(text.start[length]) >= 0; length++) {
        sum = sum * 16 + number_hex_digit(text.start[length]);
    }
    *value = (float)sum;
    return length > 2 ? length : 0;
}

static ExprToken scan_number(Str text)
{
    ExprToken token = {TOKEN_NUMBER, .text.start = text.start};
    token.text.length = scan_hexadecimal(text, &token.number);
    if (token.text.length == 0) {
        token.text.length = number_scan(text);
        number_parse_float(token.text, &token.number);
    }
    return token;
}

static ExprToken scan_word(Str text)
{
    ExprToken token = {TOKEN_WORD, .text = str_leading_word(text)};
    for (size_t i = 0; i < COUNT_OF(operators) && !token.infix; i++) {
        if (str_is(token.text, operators[i].spelling)) token.infix = &operators[i];
    }
    return token;
}

static ExprToken scan_symbol(Str text)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        const Str spelling = str_from(operators[i].spelling);
        if (str_starts_with(text, spelling)) {
            return (ExprToken){TOKEN_SYMBOL, {text.start, spelling.length}, .infix = &operators[i]};
        }
    }
    Str after = text;
    unicode_take(&after);
    return (ExprToken){TOKEN_SYMBOL, .text = str_between(text.start, after.start)};
}

ExprToken expr_next_token(Str *rest)
{
    while (rest->length > 0 && is_space(rest->start[0])) *rest = str_skip(*rest, 1);
    if (rest->length == 0) return (ExprToken){TOKEN_END, .text = *rest};

    const ExprToken token = is_word_start(rest->start[0]) ? scan_word(*rest)
                            : number_scan(*rest) > 0      ? scan_number(*rest)
                                                          : scan_symbol(*rest);
    *rest = str_skip(*rest, token.text.length);
    return token;
}

ExprKind expr_prefix_kind(Str word)
{
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (str_is(word, prefixes[i].spelling)) return prefixes[i].kind;
    }
    return EXPR_VARIABLE;
}

Str expr_suggest_operator(Str word)
{
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (!operators[i].instead) suggest_consider(&suggestion, str_from(operators[i].spelling));
    }
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        suggest_consider(&suggestion, str_from(prefixes[i].spelling));
    }
    return suggestion.best;
}
