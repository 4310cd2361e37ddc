#include "runtime/patrols/caps.h"

#define WITHOUT_A_CAP (INT64_MAX / 2) // leaves room to add the leavers

bool caps_start(Caps *caps, Arena *arena, const PatrolSet *set)
{
    const bool has_global = set->global != NO_CATEGORY;
    const size_t count = (size_t)set->category_count + !has_global;
    Category *categories = ARENA_ARRAY(arena, Category, count + 1);
    if (!categories) return false;
    *caps = (Caps){categories, count, &categories[has_global ? set->global : count - 1],
                   &categories[count]};
    for (size_t i = 0; i <= count; i++)
        categories[i] =
            (Category){.shown = {.name = "Global", .cap = NO_LIMIT}, .unused = WITHOUT_A_CAP};
    for (size_t i = 0; i < set->category_count; i++) {
        categories[i].shown.name = set->categories[i].name.start;
        categories[i].steps = limit_steps(arena, &set->categories[i]);
    }
    caps_set_players(caps, 0);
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

void caps_set_players(Caps *caps, int32_t players)
{
    for (size_t i = 0; i < caps->count; i++) {
        Category *category = &caps->categories[i];
        category->shown.cap = limit_at(&category->steps, players);
        category->unused = unused_places(&category->shown);
    }
}

static double up_until(const Category *category, int64_t now)
{
    return category->up_over_time +
           (double)category->shown.up * (double)(now - category->summed_until);
}

static void count(Category *category, int32_t up, int32_t leaving, int64_t now)
{
    muster_category *shown = &category->shown;
    category->up_over_time = up_until(category, now);
    category->summed_until = now;
    shown->up += (uint32_t)up;
    shown->leaving += (uint32_t)leaving;
    if (shown->up > shown->peak) shown->peak = shown->up;
    category->unused = unused_places(shown);
}

void caps_count(Caps *caps, Category *own, int32_t up, int32_t leaving, int64_t now)
{
    count(own, up, leaving, now);
    count(caps->global, up, leaving, now);
}

const muster_category *category_summary(Category *category, int64_t now)
{
    category->shown.mean = now > 0 ? up_until(category, now) / (double)now : 0;
    return &category->shown;
}
