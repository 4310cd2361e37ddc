// An expression: the VM's paths agree with its tree, and the analysis holds for what they give.
// Words: eval
#include "base/random.h"
#include "eval/analysis.h"
#include "eval/codegen.h"
#include "eval/vm_blocks.h"
#include "fuzz/seeds.h"

enum { ROWS = BLOCK_ROWS + 3 };

// The variables' values in every row, and the ranges that they are drawn from.
typedef struct {
    Interval domain[LIMIT_EXPRESSION_VARIABLES];
    const float *columns[LIMIT_EXPRESSION_VARIABLES];
    float rows[ROWS][LIMIT_EXPRESSION_VARIABLES];
} Samples;

static void draw_samples(Samples *samples, const Expr *expr)
{
    static const Interval ranges[] = {
        {0, 1, false}, {-3, 2, false}, {0, 3e4F, false}, {-1, 0, false}};
    for (size_t v = 0; v < expr->variable_count; v++) {
        Random random = random_stream(1, expr->variables[v]);
        const Interval range = samples->domain[v] = ranges[random_bits(&random) % COUNT_OF(ranges)];
        float *column = ARENA_ARRAY(fuzz_arena(), float, ROWS);
        for (size_t row = 0; row < ROWS; row++) {
            const float share = fminf(1, fmaxf(0, (float)(2 * random_unit(&random) - 0.5)));
            column[row] = samples->rows[row][v] = range.low + (range.high - range.low) * share;
        }
        samples->columns[v] = column;
    }
}

static float walk_tree(const Expr *expr, const float *variables, uint64_t key, float *values)
{
    for (size_t i = 0; i < expr->node_count; i++) {
        const ExprNode *node = &expr->nodes[i];
        if (expr_is_leaf(node->kind)) {
            values[i] = node->kind == EXPR_NUMBER ? node->value : variables[node->index];
        } else if (node->kind == EXPR_RANDOM) {
            values[i] = values[node->left] * random_draw(key, node->index);
        } else {
            values[i] = expr_apply(node, values[node->left],
                                   expr_is_binary(node->kind) ? values[node->right] : 0);
        }
    }
    return values[expr_root(expr)];
}

static bool is_same(float a, float b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static void check_paths_agree(const Expr *expr, const Program *program, const Samples *samples,
                              float *results)
{
    float portable[ROWS];
    vm_run_columns(program, &(VmRows){samples->columns, ROWS, 0, results});
    vm_run_columns_portably(program, &(VmRows){samples->columns, ROWS, 0, portable});
    float *values = ARENA_ARRAY(fuzz_arena(), float, expr->node_count);
    for (size_t row = 0; row < ROWS; row++) {
        const float tree = walk_tree(expr, samples->rows[row], row, values);
        const float scalar = vm_run(program, samples->rows[row], row);
        REQUIRE(is_same(tree, scalar) && is_same(tree, results[row]) &&
                    is_same(tree, portable[row]),
                "the tree gives %a, the VM %a, its columns %a and %a", (double)tree, (double)scalar,
                (double)results[row], (double)portable[row]);
    }
}

static void check_analysis(const Expr *expr, const Program *program, const Samples *samples,
                           const float *results)
{
    const Interval target = interval_of(1, 2);
    Analysis analysis;
    Witness witness;
    analysis_start(&analysis, fuzz_arena()->memory, expr, samples->domain);
    const Interval bounds = analysis_bounds(&analysis, expr_root(expr));
    const Verdict verdict = analysis_reach(&analysis, expr_root(expr), target, &witness);
    const Extreme highest = analysis_extreme(&analysis, expr_root(expr), true);
    analysis_end(&analysis);

    REQUIRE(verdict != VERDICT_CAN || interval_contains(target, vm_run(program, witness.values, 0)),
            "a witness is false");
    REQUIRE(isnan(highest.reached) || vm_run(program, highest.witness.values, 0) >= highest.reached,
            "the highest value is not reached");
    for (const float *value = results; value < results + ROWS; value++) {
        REQUIRE(isnan(*value) ? bounds.may_be_nan
                              : interval_contains(bounds, *value) && *value <= highest.bound,
                "%g is out of bounds", (double)*value);
        REQUIRE(verdict != VERDICT_NEVER || !interval_contains(target, *value), "a proof is false");
    }
}

static void run(Str input)
{
    Arena *arena = fuzz_arena();
    Diagnostics diagnostics = {.arena = arena};
    const Expr *expr = expr_parse(arena, input, &diagnostics);
    REQUIRE(expr || diagnostics.found.count > 0, "it is refused without a word");
    diagnostics_free(&diagnostics);
    if (!expr) return;

    Program program;
    REQUIRE(expr_compile(arena, expr, &program), "our own bytecode is refused");
    Buffer listing = {.memory = arena->memory};
    program_disassemble(&listing, &program, expr->variables);
    buffer_free(&listing);

    static Samples samples;
    float results[ROWS];
    draw_samples(&samples, expr);
    check_paths_agree(expr, &program, &samples, results);
    check_analysis(expr, &program, &samples, results);
}

static void add_strings_in(Str config)
{
    for (str_cut(&config, '"'); config.length > 0; str_cut(&config, '"'))
        seed_add(str_cut(&config, '"'));
}

static void add_seeds(void)
{
    add_strings_in(example("heath/ambient.hpp"));
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (!rule_matches(rule, STR("expr"))) continue;
        add_strings_in(str_from(rule->bad));
        add_strings_in(str_from(rule->good));
    }
}

const FuzzTarget expression_target = {run, add_seeds};
