#include "cli/patrol_loads.h"

#include <stdlib.h>

#include "base/map.h"

static int compare_sizes(const void *a, const void *b)
{
    const uint32_t left = (*(const PatrolTable *const *)a)->most_soldiers;
    const uint32_t right = (*(const PatrolTable *const *)b)->most_soldiers;
    return (left < right) - (left > right);
}

// An object goes to the first entry of its class that passes its Chance.
static void list_competing(PatrolLoads *loads, Memory *memory)
{
    Map taken = {memory, .ignores_case = true};
    for (size_t i = 0; i < loads->set->patrol_count; i++) {
        const PatrolTable *patrol = &loads->set->patrols[i];
        const bool has_object = patrol->object_class.length > 0;
        if (patrol->is_refused || patrol->chance == 0 || patrol->max_distance == 0 ||
            (has_object && map_get(&taken, patrol->object_class)))
            continue;
        if (has_object && patrol->chance == 1) map_put(&taken, patrol->object_class, loads);
        loads->by_size[loads->competing++] = patrol;
    }
    map_free(&taken);
}

bool patrol_loads_start(PatrolLoads *loads, Arena *arena, const PatrolSet *set)
{
    *loads = (PatrolLoads){set, ARENA_ARRAY(arena, LimitSteps, set->category_count),
                           ARENA_ARRAY(arena, const PatrolTable *, set->patrol_count),
                           .categories = ARENA_ARRAY(arena, PatrolLoad, set->category_count)};
    if (!loads->steps || !loads->by_size || !loads->categories) return false;
    for (size_t i = 0; i < set->category_count; i++)
        loads->steps[i] = limit_steps(arena, &set->categories[i]);
    list_competing(loads, arena->memory);
    qsort(loads->by_size, loads->competing, sizeof *loads->by_size, compare_sizes);
    return !arena->memory->exhausted;
}

static bool has_room(uint32_t count, int32_t cap)
{
    return cap == NO_LIMIT || count < (uint32_t)cap;
}

static void add(PatrolLoad *load, const PatrolTable *patrol)
{
    load->most_patrols++;
    load->most_soldiers += patrol->most_soldiers;
}

// A category's figures are for when it has Global's places to itself.
static void admit(PatrolLoads *loads, const PatrolTable *patrol)
{
    PatrolLoad *own =
        patrol->category == NO_CATEGORY ? &loads->uncapped : &loads->categories[patrol->category];
    own->competing++;
    if (!has_room(own->most_patrols, own->cap) || !has_room(own->most_patrols, loads->total.cap))
        return;
    add(own, patrol);
    if (has_room(loads->total.most_patrols, loads->total.cap)) add(&loads->total, patrol);
}

int32_t patrol_loads_at(PatrolLoads *loads, int32_t players)
{
    const PatrolSet *set = loads->set;
    int32_t last = MOST_PLAYERS;
    for (size_t i = 0; i < set->category_count; i++) {
        const LimitSteps *steps = &loads->steps[i];
        const LimitStep *step = limit_step_at(steps, players);
        loads->categories[i] = (PatrolLoad){.cap = step_limit(step)};
        while (step->last < MOST_PLAYERS && step_limit(step + 1) == step_limit(step)) step++;
        if (step->last < last) last = step->last;
    }
    const int32_t global =
        set->global == NO_CATEGORY ? NO_LIMIT : loads->categories[set->global].cap;
    loads->uncapped = (PatrolLoad){.cap = NO_LIMIT};
    loads->total = (PatrolLoad){global, .competing = loads->competing};
    for (size_t i = 0; i < loads->competing; i++) admit(loads, loads->by_size[i]);
    if (set->global != NO_CATEGORY) loads->categories[set->global] = loads->total;
    return last;
}
