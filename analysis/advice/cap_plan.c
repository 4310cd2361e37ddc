// The worst case never falls as Global's cap rises, so the largest cap that fits is found by
// bisection. Each trial asks patrol_loads, which keeps the advice and `limits` in agreement.
#include "analysis/advice/cap_plan.h"

#include <assert.h>

// A copy of the set in which Global has these ranges. NULL if memory ran out.
static const PatrolSet *with_global(Arena *arena, const PatrolSet *set, const PlayerRange *ranges,
                                    size_t count)
{
    PatrolSet *copy = arena_copy(arena, set, 1, sizeof *set);
    CategoryTable *categories = ARENA_ARRAY(arena, CategoryTable, (size_t)set->category_count + 1);
    if (!copy || !categories) return NULL;
    for (size_t i = 0; i < set->category_count; i++) categories[i] = set->categories[i];
    if (copy->global == NO_CATEGORY) copy->global = copy->category_count++;
    categories[copy->global] =
        (CategoryTable){.name = STR("Global"), .ranges = ranges, .range_count = (uint32_t)count};
    copy->categories = categories;
    return copy;
}

typedef struct {
    PlayerRange global; // the one range of the set that `loads` has; each trial changes its cap
    PatrolLoads loads;
} Trials;

static Headcount worst_case(Trials *trials, int32_t players, int32_t cap)
{
    trials->global.max_patrols = cap;
    patrol_loads_at(&trials->loads, players);
    return trials->loads.total.most;
}

static int32_t largest_cap(Trials *trials, const CapRow *row)
{
    if (row->budget == NO_LIMIT) return row->old_cap;
    const uint64_t budget = (uint64_t)row->budget;
    const Headcount uncapped = worst_case(trials, row->first, NO_LIMIT);
    if (uncapped.soldiers <= budget) {
        const bool holds_back =
            row->old_cap != NO_LIMIT && (uint64_t)row->old_cap < uncapped.patrols;
        return holds_back ? (int32_t)uncapped.patrols : row->old_cap;
    }
    int32_t fitting = 0;
    int32_t too_large = row->budget + 1; // every patrol has a soldier
    while (too_large - fitting > 1) {
        const int32_t middle = fitting + (too_large - fitting) / 2;
        if (worst_case(trials, row->first, middle).soldiers <= budget) {
            fitting = middle;
        } else {
            too_large = middle;
        }
    }
    return fitting;
}

static void solve(Trials *trials, CapRow *row)
{
    row->new_cap = largest_cap(trials, row);
    const bool has_next = row->new_cap != NO_LIMIT && row->new_cap < INT32_MAX;
    row->old_soldiers = worst_case(trials, row->first, row->old_cap).soldiers;
    row->new_soldiers = worst_case(trials, row->first, row->new_cap).soldiers;
    row->soldiers_with_one_more =
        worst_case(trials, row->first, has_next ? row->new_cap + 1 : NO_LIMIT).soldiers;
}

static bool continues(const CapRow *row, const CapRow *next)
{
    return row->step.first == next->step.first && row->budget == next->budget &&
           row->new_cap == next->new_cap && row->old_soldiers == next->old_soldiers &&
           row->new_soldiers == next->new_soldiers &&
           row->soldiers_with_one_more == next->soldiers_with_one_more;
}

static int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

bool cap_plan_make(CapPlan *plan, Arena *arena, const PatrolSet *set, ObjectCounts objects,
                   int32_t slots, SoldierBudget budget)
{
    assert(budget.count > 0);
    Trials trials = {0};
    const PatrolSet *trial_set = with_global(arena, set, &trials.global, 1);
    const LimitSteps old = limit_steps(
        arena, set->global == NO_CATEGORY ? &(CategoryTable){0} : &set->categories[set->global]);
    if (!trial_set || old.count == 0 ||
        !patrol_loads_start(&trials.loads, arena, trial_set, objects, slots))
        return false;

    int32_t top = budget.steps[budget.count - 1].players;
    if (top < slots) top = slots;
    if (top < ASSUMED_SLOTS) top = ASSUMED_SLOTS;
    VEC(CapRow) rows = {0};
    size_t steps_begun = 0;
    for (int64_t first = 0; first <= top;) {
        if (steps_begun < budget.count && budget.steps[steps_begun].players == first) steps_begun++;
        CapRow row = {.first = (int32_t)first,
                      .budget = steps_begun > 0 ? budget.steps[steps_begun - 1].soldiers : NO_LIMIT,
                      .step = *limit_step_at(&old, (int32_t)first)};
        row.old_cap = step_limit(&row.step);
        row.last = lesser(lesser(top, row.step.last), patrol_loads_at(&trials.loads, row.first));
        if (steps_begun < budget.count)
            row.last = lesser(row.last, budget.steps[steps_begun].players - 1);
        solve(&trials, &row);
        if (rows.count > 0 && continues(&rows.items[rows.count - 1], &row)) {
            rows.items[rows.count - 1].last = row.last;
        } else {
            VEC_PUSH(arena->memory, &rows, row);
        }
        first = (int64_t)row.last + 1;
    }
    *plan = (CapPlan){.rows = arena_adopt(arena, rows.items), .count = rows.count};
    return !arena->memory->exhausted;
}

bool cap_plan_changes_caps(CapPlan plan)
{
    for (size_t i = 0; i < plan.count; i++) {
        if (plan.rows[i].new_cap != plan.rows[i].old_cap) return true;
    }
    return false;
}

// The ranges go from the highest down, and have no end: the first that holds decides.
const PatrolSet *cap_plan_apply(Arena *arena, const PatrolSet *set, CapPlan plan)
{
    PlayerRange *ranges = ARENA_ARRAY(arena, PlayerRange, plan.count);
    if (!ranges) return NULL;
    for (size_t i = 0; i < plan.count; i++) {
        ranges[plan.count - 1 - i] =
            (PlayerRange){.min_players = plan.rows[i].first, .max_patrols = plan.rows[i].new_cap};
    }
    return with_global(arena, set, ranges, plan.count);
}
