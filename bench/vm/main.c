// The VM beside muparser, LuaJIT and native code, on a million random environments.
#include <math.h>

#include "base/os/os.h"
#include "base/random.h"
#include "bench/vm/peers.h"
#include "compile/configs/contexts.h"
#include "eval/codegen.h"
#include "eval/vm.h"

enum { ROWS = 1000000, MOST_VARIABLES = 12, TURNS = 4 };

#define TURN_SECONDS 0.01
#define DEEPEST_SAMPLE 40.0F // metres, so that ramps over depth are met in all their parts
#define TOLERANCE 1e-4F      // the peers round differently, and two of them work in doubles

static void *prepare_ours(const Expr *expr, const char *folder)
{
    (void)folder;
    Program *program = bench_allocate(1, sizeof *program);
    if (!expr_compile(bench_arena(), expr, program)) bench_fail("memory ran out");
    return program;
}

static void run_scalar(void *program, const Environments *environments, float *results)
{
    const Environments e = *environments;
    for (size_t row = 0; row < e.count; row++)
        results[row] = vm_run(program, e.rows + row * e.width, row);
}

static void run_columns(void *program, const Environments *environments, float *results)
{
    vm_run_columns(program, &(VmRows){environments->columns, environments->count, 0, results});
}

enum { SCALAR, COLUMNS, MUPARSER, LUAJIT, NATIVE, EVALUATOR_COUNT };

static const Evaluator *const evaluators[EVALUATOR_COUNT] = {
    [SCALAR] = &(const Evaluator){prepare_ours, run_scalar},
    [COLUMNS] = &(const Evaluator){prepare_ours, run_columns},
    [MUPARSER] = &muparser_evaluator,
    [LUAJIT] = &luajit_evaluator,
    [NATIVE] = &native_evaluator,
};

typedef struct {
    const char *folder;
    float *columns[MOST_VARIABLES];
    float *rows;
    float *results, *expected;
    double log_sums[EVALUATOR_COUNT];
    size_t expression_count;
} Bench;

static Environments fill_environments(Bench *bench, const Expr *expr)
{
    const size_t width = expr->variable_count;
    if (width > MOST_VARIABLES) bench_fail("an expression has too many variables");
    for (size_t i = 0; i < width; i++) {
        Interval range = interval_of(0, 1);
        variable_range(expr->variables[i], &range);
        Random random = random_stream(bench->expression_count, expr->variables[i]);
        for (size_t row = 0; row < ROWS; row++) {
            const float value = (float)random_unit(&random) * fminf(range.high, DEEPEST_SAMPLE);
            bench->columns[i][row] = bench->rows[row * width + i] = value;
        }
    }
    return (Environments){(const float *const *)bench->columns, bench->rows, width, ROWS};
}

static void compare_results(const Bench *bench, size_t evaluator, const Expr *expr)
{
    const float tolerance = evaluator <= COLUMNS ? 0 : TOLERANCE;
    for (size_t row = 0; row < ROWS; row++) {
        const float expected = bench->expected[row];
        if (fabsf(bench->results[row] - expected) <= tolerance * fmaxf(1, fabsf(expected)))
            continue;
        bench_fail("evaluator %zu gives %g, not %g, for %.*s", evaluator,
                   (double)bench->results[row], (double)expected,
                   STR_ARG(expr->nodes[expr_root(expr)].text));
    }
}

// Repeats for TURN_SECONDS, so that the quick ones are timed with warm caches.
static double best_time(const Evaluator *evaluator, void *prepared,
                        const Environments *environments, float *results)
{
    double best = HUGE_VAL;
    for (double total = 0; total < TURN_SECONDS;) {
        const double start = os_seconds();
        evaluator->run(prepared, environments, results);
        const double taken = os_seconds() - start;
        best = fmin(best, taken);
        total += taken;
    }
    return best;
}

static void measure(Bench *bench, const Expr *expr)
{
    const Environments environments = fill_environments(bench, expr);
    void *prepared[EVALUATOR_COUNT];
    double best[EVALUATOR_COUNT];
    for (size_t i = 0; i < EVALUATOR_COUNT; i++) {
        prepared[i] = evaluators[i]->prepare(expr, bench->folder);
        best[i] = HUGE_VAL;
    }
    run_scalar(prepared[SCALAR], &environments, bench->expected);
    // They take turns, so that all meet the same noise.
    for (size_t turn = 0; turn < (size_t)TURNS * EVALUATOR_COUNT; turn++) {
        const size_t i = turn % EVALUATOR_COUNT;
        memset(bench->results, 0xFF, ROWS * sizeof *bench->results);
        best[i] =
            fmin(best[i], best_time(evaluators[i], prepared[i], &environments, bench->results));
        compare_results(bench, i, expr);
    }
    for (size_t i = 0; i < EVALUATOR_COUNT; i++) bench->log_sums[i] += log(best[i] * 1e9 / ROWS);
    bench->expression_count++;
}

static void measure_file(Bench *bench, const char *path)
{
    Str rest;
    const OsError error = os_read_file(bench_arena(), path, &rest);
    if (error) bench_fail("cannot read %s: %s", path, error);
    while (rest.length > 0) {
        Str line = str_cut(&rest, '\n');
        if (!str_is(str_cut(&line, '\t'), "ambient")) continue;
        const Expr *expr = expr_parse(bench_arena(), line, &(Diagnostics){.arena = bench_arena()});
        if (!expr) bench_fail("cannot parse %.*s", STR_ARG(line));
        measure(bench, expr);
    }
    if (bench->expression_count == 0) bench_fail("%s has no ambient expression", path);
    fprintf(stderr, "%zu expressions from %s\n", bench->expression_count, path);
}

static void print_row(const Bench *bench, const char *measure_name, size_t ours, const char *peer,
                      size_t theirs)
{
    const double count = (double)bench->expression_count;
    bench_print_row(measure_name, peer, exp(bench->log_sums[ours] / count),
                    exp(bench->log_sums[theirs] / count), "ns");
}

int main(int argc, char **argv)
{
    if (argc != 3) bench_fail("usage: bench-vm SCRATCH_FOLDER EXPRESSIONS.tsv");
    Bench bench = {argv[1], .rows = bench_allocate((size_t)ROWS * MOST_VARIABLES, sizeof(float)),
                   .results = bench_allocate(ROWS, sizeof(float)),
                   .expected = bench_allocate(ROWS, sizeof(float))};
    for (size_t i = 0; i < MOST_VARIABLES; i++)
        bench.columns[i] = bench_allocate(ROWS, sizeof(float));
    measure_file(&bench, argv[2]);

    bench_print_header();
    print_row(&bench, "scalar", SCALAR, "muparser", MUPARSER);
    print_row(&bench, "columns", COLUMNS, "luajit", LUAJIT);
    print_row(&bench, "columns", COLUMNS, "native", NATIVE);
    return 0;
}
