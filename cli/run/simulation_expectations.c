// A scenario's expectations, against what its runs came to.
#include <math.h>

#include "cli/console.h"
#include "cli/run/simulation.h"
#include "output/table.h"

static double badness(const Expectation *expectation, double value)
{
    if (expectation->comparison == IS_EQUAL) return fabs(value - expectation->bound);
    return expectation->comparison < IS_EQUAL ? value : -value;
}

void verdict_add(Verdict *verdict, const Expectation *expectation, double value, uint64_t seed,
                 bool is_first)
{
    verdict->held += expectation_holds(expectation, value);
    if (!is_first && badness(expectation, value) <= badness(expectation, verdict->worst)) return;
    verdict->worst = value;
    verdict->worst_seed = seed;
}

static bool holds(const Simulation *simulation, const Verdict *verdicts, size_t index)
{
    const double needed = simulation->scenario.expectations[index].share_of_runs * simulation->runs;
    return verdicts[index].held >= needed - 1e-9;
}

static size_t count_holding(const Simulation *simulation, const Verdict *verdicts)
{
    size_t count = 0;
    for (size_t i = 0; i < simulation->scenario.expectation_count; i++)
        count += holds(simulation, verdicts, i);
    return count;
}

bool expectations_hold(const Simulation *simulation, const Verdict *verdicts)
{
    return count_holding(simulation, verdicts) == simulation->scenario.expectation_count;
}

void expectations_print(const Simulation *simulation, const Verdict *verdicts, Arena *arena,
                        FILE *stream)
{
    const Scenario *scenario = &simulation->scenario;
    if (scenario->expectation_count == 0) return;
    Table table = {arena, .alignment = "<<<"};
    for (size_t i = 0; i < scenario->expectation_count; i++) {
        const Expectation *expectation = &scenario->expectations[i];
        const char *found =
            exact_measure_text(arena, expectation->measure.quantity, verdicts[i].worst);
        table_cell(&table, holds(simulation, verdicts, i) ? "ok" : "FAILED");
        table_cell(&table, "%s", expectation->text.text.start);
        if (simulation->runs == 1) {
            table_cell(&table, "found %s", found);
        } else {
            table_cell(&table, "held in %u of %u; at worst %s, with seed %llu",
                       (unsigned)verdicts[i].held, (unsigned)simulation->runs, found,
                       (unsigned long long)verdicts[i].worst_seed);
        }
    }
    fprintf(stream, "\nExpectations met: %zu of %u.\n", count_holding(simulation, verdicts),
            (unsigned)scenario->expectation_count);
    table_print(&table, stream, 2);
}

void expectations_describe(const Simulation *simulation, const Verdict *verdicts, cJSON *json)
{
    if (!simulation->path) return;
    cJSON *list = json_set(json, "expectations", cJSON_CreateArray());
    for (size_t i = 0; i < simulation->scenario.expectation_count; i++) {
        cJSON *item = json_append(list, cJSON_CreateObject());
        json_set(item, "text", json_text(simulation->scenario.expectations[i].text.text));
        json_set(item, "holds", cJSON_CreateBool(holds(simulation, verdicts, i)));
        json_set(item, "value", measure_json(verdicts[i].worst));
        json_set(item, "seed", json_count(verdicts[i].worst_seed));
        json_set(item, "runs_held", json_count(verdicts[i].held));
    }
}
