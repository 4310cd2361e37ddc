#include <math.h>

#include "eval/analysis.h"
#include "eval/vm.h"
#include "tests/support/configs.h"
#include "tests/support/expressions.h"

SUITE(analysis);

static Interval random_range(Random *random)
{
    static const float ends[] = {-3, -1, 0, 0, 0.25F, 0.5F, 1, 1, 2, 30};
    const float a = ends[random_below(random, COUNT_OF(ends))];
    const float b = ends[random_below(random, COUNT_OF(ends))];
    return interval_of(fminf(a, b), fmaxf(a, b));
}

static float sample(Random *random, Interval range)
{
    const size_t choice = random_below(random, 4);
    if (choice < 2) return choice == 0 ? range.low : range.high;
    return fminf(range.high, range.low + (range.high - range.low) * (float)random_unit(random));
}

static void check_against_samples(const Expr *expr, const char *text, Random *random,
                                  size_t verdicts[3])
{
    const Interval domain[] = {random_range(random), random_range(random), random_range(random)};
    const Interval target = random_range(random);
    const Program program = program_of(expr);
    Analysis analysis;
    Witness witness;
    cr_assert(analysis_start(&analysis, test_arena()->memory, expr, domain));
    const Interval bounds = analysis_bounds(&analysis, expr_root(expr));
    const Verdict verdict = analysis_reach(&analysis, expr_root(expr), target, &witness);
    const Extreme highest = analysis_extreme(&analysis, expr_root(expr), true);
    analysis_end(&analysis);
    verdicts[verdict]++;

    for (uint64_t key = 0; key < 60; key++) {
        const float variables[] = {sample(random, domain[0]), sample(random, domain[1]),
                                   sample(random, domain[2])};
        const float value = vm_run(&program, variables, key);
        const bool holds =
            (isnan(value) ? bounds.may_be_nan
                          : interval_contains(bounds, value) && value <= highest.bound) &&
            (verdict != VERDICT_NEVER || !interval_contains(target, value)) &&
            (verdict != VERDICT_CAN ||
             interval_contains(target, vm_run(&program, witness.values, key))) &&
            (isnan(highest.reached) ||
             vm_run(&program, highest.witness.values, key) >= highest.reached);
        if (holds) continue;
        cr_assert_fail("%s gives %g at %g, %g, %g; bounds %g to %g, highest %g, verdict %d", text,
                       (double)value, (double)variables[0], (double)variables[1],
                       (double)variables[2], (double)bounds.low, (double)bounds.high,
                       (double)highest.bound, verdict);
    }
}

Test(analysis, bounds_proofs_and_witnesses_hold_for_sampled_values)
{
    Random random = {5};
    size_t verdicts[3] = {0};
    for (int i = 0; i < 2500; i++) {
        const char *text = random_expression(&random, 1 + i % 4);
        const Expr *expr = parsed(text);
        if (expr) check_against_samples(expr, text, &random, verdicts);
    }
    cr_expect(verdicts[VERDICT_NEVER] > 500 && verdicts[VERDICT_CAN] > 500 &&
                  verdicts[VERDICT_UNKNOWN] < 400,
              "%zu, %zu, %zu", verdicts[0], verdicts[1], verdicts[2]);
}

static const char *first_message(const char *expression)
{
    Str all = str_from(messages(in_ring(text_of(
        "class Species { class Bee: SoundSpecies { maxCircleCount = \"%s\"; }; };", expression))));
    return arena_string(test_arena(), str_cut(&all, '\n'));
}

Test(analysis, witnesses_are_found_at_corners_and_inside)
{
    expect_cases(first_message, {"2 / houses", "the divisor is 0 when houses = 0"},
                 {"night / (2 - rain - sea)", "the divisor is 0 when rain = 1 and sea = 1"},
                 {"1 / (hills - 0.3)", "the divisor is 0 when hills = 0.3"},
                 {"sea / 0", "the divisor is 0"},
                 {"4 * sqrt (0.5 - rain)", "the operand of sqrt is negative when rain = 1"},
                 {"6 / (1 + 4 * rain)", ""}, {"1 / (1 + rain - rain)", ""});
}

Test(analysis, never_needs_a_proof)
{
    expect_cases(
        first_message,
        {"0.4 * meadow", "'Bee' never spawns: this is at most 0.4, wherever the circle falls"},
        {"3 * (meadow - 1)", "'Bee' never spawns: this is at most 0, wherever the circle falls"},
        {"3 * night * (1 - night)",
         "'Bee' never spawns: this is at most 0.7501, wherever the circle falls"},
        {"4 * night * (1 - night)", ""}, {"meadow", ""}, {"waterDepth / 100", ""},
        {"randomGen 2", ""}, {"0", ""}, {"5 * (hills envelope [0.30, 0.31, 0.31, 0.32])", ""});
}
