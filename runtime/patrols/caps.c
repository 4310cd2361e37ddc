#include "runtime/patrols/caps.h"

#include "runtime/tables.h"

#define WITHOUT_A_CAP (INT64_MAX / 2) // leaves room to add the leavers

bool caps_start(Caps *caps, Arena *arena, const PatrolSet *set)
{
    const bool has_global = set->global != NO_CATEGORY;
    const size_t count = (size_t)set->category_count + !has_global;
    Category *categories = ARENA_ARRAY(arena, Category, count + 1);
    if (!categories) return false;
    *caps = (Caps){.categories = categories,
                   .count = count,
                   .global = &categories[has_global ? set->global : count - 1],
                   .none = &categories[count]};
    for (size_t i = 0; i <= count; i++)
        categories[i] =
            (Category){.shown = {.name = "Global", .cap = NO_LIMIT}, .unused = WITHOUT_A_CAP};
    for (size_t i = 0; i < set->category_count; i++) {
        categories[i].shown.name = set->categories[i].name.start;
        categories[i].steps = limit_steps(arena, &set->categories[i]);
    }
    caps_set_players(caps, 0, 0);
    return !arena->memory->exhausted;
}

Category *caps_category(const Caps *caps, uint32_t index)
{
    const bool has_own = index != NO_CATEGORY && &caps->categories[index] != caps->global;
    return has_own ? &caps->categories[index] : caps->none;
}

static int64_t unused_places(const muster_category *category)
{
    return category->cap == NO_LIMIT ? WITHOUT_A_CAP : (int64_t)category->cap - category->up;
}

void category_set_cap(Category *category, int32_t cap)
{
    category->shown.cap = cap;
    category->unused = unused_places(&category->shown);
}

void caps_set_players(Caps *caps, int32_t players, int64_t now)
{
    caps->changed_at = now;
    for (size_t i = 0; i < caps->count; i++)
        category_set_cap(&caps->categories[i], limit_at(&caps->categories[i].steps, players));
}

static double up_until(const Category *category, int64_t now)
{
    return category->up_over_time +
           (double)category->shown.up * (double)(now - category->summed_until);
}

static double soldiers_until(const Category *category, int64_t now)
{
    return category->soldiers_over_time +
           (double)category->shown.soldiers * (double)(now - category->summed_until);
}

static void sum_until(Category *category, int64_t now)
{
    category->up_over_time = up_until(category, now);
    category->soldiers_over_time = soldiers_until(category, now);
    category->summed_until = now;
}

static void count(Category *category, int32_t up, int32_t leaving, int64_t now)
{
    muster_category *shown = &category->shown;
    sum_until(category, now);
    shown->up += (uint32_t)up;
    shown->leaving += (uint32_t)leaving;
    if (shown->up > shown->peak) shown->peak = shown->up;
    category->unused = unused_places(shown);
}

void caps_count(Caps *caps, Category *own, int32_t up, int32_t leaving, int64_t now)
{
    caps->changed_at = now;
    count(own, up, leaving, now);
    count(caps->global, up, leaving, now);
}

static void count_soldiers(Category *category, int64_t change, int64_t now)
{
    muster_category *shown = &category->shown;
    sum_until(category, now);
    shown->soldiers += (uint64_t)change;
    if (shown->soldiers > shown->peak_soldiers) shown->peak_soldiers = shown->soldiers;
}

void caps_count_soldiers(Caps *caps, Category *own, int64_t change, int64_t now)
{
    count_soldiers(own, change, now);
    count_soldiers(caps->global, change, now);
}

void category_take_over(Category *category, const Category *old, int64_t now)
{
    category_set_cap(category, old->shown.cap);
    category->shown.peak = old->shown.peak;
    category->shown.peak_soldiers = old->shown.peak_soldiers;
    category->up_over_time = up_until(old, now);
    category->soldiers_over_time = soldiers_until(old, now);
    category->summed_until = now;
}

const muster_category *category_summary(Category *category, int64_t now)
{
    category->shown.mean = now > 0 ? up_until(category, now) / (double)now : 0;
    category->shown.mean_soldiers = now > 0 ? soldiers_until(category, now) / (double)now : 0;
    return &category->shown;
}

// Quest patrols

#define LEAVE_TIME (8 * (int64_t)MICROSECONDS_PER_SECOND) // the middle of a patrol's 5 to 11 s

// `count`, but no less than 0 and no more than `most`.
static uint32_t at_most(uint32_t most, int64_t count)
{
    if (count <= 0) return 0;
    return count < most ? (uint32_t)count : most;
}

static int64_t waiting(const Quests *quests)
{
    return (int64_t)quests->wanted - quests->staying - quests->leaving;
}

void quests_want(Quests *quests, Caps *caps, uint32_t count, int64_t now)
{
    if (count > quests->wanted) quests->next_turn = now;
    quests->wanted = count;
    const uint32_t ended = at_most(quests->staying, (int64_t)quests->staying - count);
    if (ended == 0) return;
    quests->staying -= ended;
    caps_count(caps, quests->category, -(int32_t)ended, 0, now);
}

void quests_shed(Quests *quests, Caps *caps, int64_t now)
{
    const uint32_t excess = at_most(quests->staying, -caps_room(caps, quests->category));
    if (excess == 0) return;
    quests->staying -= excess;
    quests->leaving += excess;
    quests->gone_at = now + LEAVE_TIME;
    quests->next_turn = now + MICROSECONDS_PER_SECOND;
    caps_count(caps, quests->category, 0, (int32_t)excess, now);
}

void quests_take_turn(Quests *quests, Caps *caps)
{
    const int64_t now = quests->next_turn;
    if (quests->leaving > 0 && now >= quests->gone_at) {
        const int32_t change = -(int32_t)quests->leaving;
        caps_count(caps, quests->category, change, change, now);
        quests->leaving = 0;
    }
    const uint32_t spawned =
        at_most(at_most(quests->wanted, waiting(quests)), caps_room(caps, quests->category));
    quests->staying += spawned;
    if (spawned > 0) caps_count(caps, quests->category, (int32_t)spawned, 0, now);

    const bool is_settled = quests->leaving == 0 && waiting(quests) <= 0;
    quests->next_turn = is_settled ? NEVER : now + MICROSECONDS_PER_SECOND;
}
