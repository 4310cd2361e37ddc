// Advised caps keep the budget, one more patrol would not, and the edit gives just those caps.
#include "analysis/advice/cap_advice.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/configs.h"
#include "tests/support/patrols.h"

SUITE(advice);

enum { MOST_TRIED_PLAYERS = 30, OBJECTS = 4 };

static SoldierBudget random_budget(Random *random)
{
    const size_t count = 1 + random_below(random, 3);
    BudgetStep *steps = ARENA_ARRAY(test_arena(), BudgetStep, count);
    int32_t players = random_below(random, 4) == 0 ? (int32_t)random_below(random, 3) : 0;
    for (size_t i = 0; i < count; i++, players += 1 + (int32_t)random_below(random, 12))
        steps[i] = (BudgetStep){.players = players, .soldiers = (int32_t)random_below(random, 50)};
    return (SoldierBudget){.steps = steps, .count = count};
}

static int32_t budget_at(SoldierBudget budget, int32_t players)
{
    int32_t soldiers = NO_LIMIT;
    for (size_t i = 0; i < budget.count && budget.steps[i].players <= players; i++)
        soldiers = budget.steps[i].soldiers;
    return soldiers;
}

static int32_t cap_at(const PatrolSet *set, uint32_t category, int32_t players)
{
    for (size_t i = 0; category != NO_CATEGORY && i < set->categories[category].range_count; i++) {
        const PlayerRange *range = &set->categories[category].ranges[i];
        if (players >= range->min_players &&
            (range->max_players <= 0 || players <= range->max_players))
            return range->max_patrols < 0 ? NO_LIMIT : range->max_patrols;
    }
    return NO_LIMIT;
}

enum { FEW_PATROLS = 8 };

// Tries every choice of patrols, and so shares nothing with the code under test.
static int32_t heaviest_choice(const PatrolSet *set, int32_t players, int32_t global)
{
    int32_t most = 0;
    for (unsigned choice = 0; choice < 1U << set->patrol_count; choice++) {
        int32_t up[4] = {0};
        int32_t soldiers = 0;
        bool fits = true;
        for (size_t i = 0; i < set->patrol_count; i++) {
            const uint32_t own = set->patrols[i].category;
            if (!(choice >> i & 1)) continue;
            soldiers += (int32_t)set->patrols[i].most_soldiers;
            fits &= ++up[0] <= global || global == NO_LIMIT;
            if (own == NO_CATEGORY) continue;
            fits &= ++up[own] <= cap_at(set, own, players) || cap_at(set, own, players) == NO_LIMIT;
        }
        if (fits && soldiers > most) most = soldiers;
    }
    return most;
}

static PatrolSet small_set(Random *random)
{
    PatrolSet set = random_patrol_set(random);
    PatrolTable *patrols = arena_copy(test_arena(), set.patrols, FEW_PATROLS, sizeof *patrols);
    for (size_t i = 0; i < FEW_PATROLS; i++) {
        patrols[i].object_class = STR("");
        patrols[i].most_soldiers = 2 + (uint32_t)random_below(random, 9);
        if (patrols[i].category == set.global) patrols[i].category = NO_CATEGORY;
    }
    set.patrols = patrols;
    set.patrol_count = FEW_PATROLS;
    return set;
}

Test(advice, caps_keep_the_budget_and_one_more_patrol_would_not)
{
    size_t tight = 0;
    size_t loose = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Random random = random_stream(seed, STR("advice"));
        const PatrolSet set = small_set(&random);
        const SoldierBudget budget = random_budget(&random);
        CapPlan plan;
        cr_assert(cap_plan_make(&plan, test_arena(), &set, (ObjectCounts){0}, 0, budget));
        const PatrolSet *advised = cap_plan_apply(test_arena(), &set, plan);
        for (int32_t players = 0; players <= MOST_TRIED_PLAYERS; players++) {
            const int32_t allowed = budget_at(budget, players);
            const int32_t cap = cap_at(advised, advised->global, players);
            if (allowed == NO_LIMIT) {
                cr_assert(cap == cap_at(&set, set.global, players), "seed %d", (int)seed);
                continue;
            }
            const int32_t soldiers = heaviest_choice(&set, players, cap);
            cr_assert(soldiers <= allowed, "seed %d", (int)seed);
            if (soldiers == heaviest_choice(&set, players, NO_LIMIT)) {
                loose++;
                continue;
            }
            cr_assert(heaviest_choice(&set, players, cap + 1) > allowed, "seed %d", (int)seed);
            tight++;
        }
    }
    cr_expect(tight > 500 && loose > 100);
}

// Ranges overlap, have gaps, stand in any order and lack keys.
static const char *random_ranges(Random *random, size_t most_patrols)
{
    const char *ranges = "";
    for (size_t i = random_below(random, 5); i > 0; i--) {
        const char *from = random_below(random, 5) == 0
                               ? ""
                               : text_of("'MinPlayers': %d, ", (int)random_below(random, 12) - 1);
        const char *to = random_below(random, 8) == 0
                             ? ""
                             : text_of(", 'MaxPlayers': %d", (int)random_below(random, 22) - 1);
        ranges = text_of("%s%s\n {%s'MaxPatrols': %d%s}", ranges, *ranges ? "," : "", from,
                         (int)random_below(random, most_patrols) - 1, to);
    }
    return ranges;
}

static const char *random_settings(Random *random)
{
    const char *patrols = "'NumberOfAI': 2, 'ObjectClassName': 'Wreck'";
    for (size_t i = 0; i < 5; i++)
        patrols = text_of("%s;;'NumberOfAI': -%d, 'LoadBalancingCategory': '%s'", patrols,
                          1 + (int)random_below(random, 9), i % 2 ? "Camp" : "");
    const char *global =
        random_below(random, 6) == 0 ? "" : text_of(", 'Global': [%s]", random_ranges(random, 9));
    return patrol_settings("", text_of("'Camp': [%s]%s", random_ranges(random, 4), global),
                           patrols);
}

Test(advice, any_table_is_edited_to_the_advised_caps_and_runs_keep_the_budget)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = random_stream(seed, STR("edits"));
        const char *text = random_settings(&random);
        write_file("a.json", text);
        const ProjectRequest request = {.paths = STRINGS("a.json"), .stage = STAGE_CHECK};
        Project *project = project_open(test_arena()->memory, &request);
        CapQuestion question = {.budget = random_budget(&random)};
        cr_assert(object_counts_init(&question.objects, test_arena(), project->patrols, OBJECTS));
        question.played_objects = question.objects;
        CapAdvice advice;
        cr_assert(cap_advice_make(&advice, project, &question, &(Refusal){.arena = test_arena()}));
        cr_assert(advice.has_edit == cap_plan_changes_caps(advice.plan), "%s", text);

        if (advice.has_edit) write_bytes("a.json", advice.edit.after);
        Project *edited = open_project("a.json", STAGE_CHECK);
        for (size_t i = 0; i < advice.plan.count; i++) {
            const CapRow *row = &advice.plan.rows[i];
            for (int32_t players = row->first; players <= row->last; players++)
                cr_assert(cap_at(edited->patrols, edited->patrols->global, players) ==
                          row->new_cap);
            cr_assert(advice.trials[i].peak_soldiers <= row->new_soldiers);
            cr_assert(row->budget == NO_LIMIT || row->new_soldiers <= (uint64_t)row->budget);
        }
        project_free(edited);
        project_free(project);
    }
}
