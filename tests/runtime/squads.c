#include "tests/runtime/squads.h"

#include <stdlib.h>

#include "runtime/patrols/walk.h"

muster_pattern pattern_named(const char *name)
{
    muster_pattern pattern = muster_pattern_default();
    pattern.name = name;
    return pattern;
}

muster_group_options squad_of(uint32_t count)
{
    muster_group_options options = muster_group_options_default();
    options.count = count;
    return options;
}

Squad squad_start(const muster_crowd_options *crowd, const char *pattern,
                  muster_group_options options)
{
    const muster_pattern named = pattern_named(pattern);
    if (pattern) options.pattern = &named;
    Squad squad = {0};
    cr_assert(muster_crowd_create(crowd, &squad.crowd) == MUSTER_OK);
    cr_assert(muster_crowd_add_group(squad.crowd, &options, &squad.id) == MUSTER_OK);
    return squad;
}

void squad_send(Squad squad, muster_point goal)
{
    cr_assert(muster_crowd_set_goal(squad.crowd, squad.id, goal) == MUSTER_OK);
}

void squad_run(Squad squad, double seconds)
{
    for (int frame = 0; frame < seconds * SECOND / FRAME; frame++) {
        if (muster_crowd_step(squad.crowd, FRAME) != MUSTER_OK) cr_assert_fail("a step failed");
    }
}

muster_group squad_group(Squad squad)
{
    return *muster_crowd_group(squad.crowd, squad.id);
}

muster_member squad_member(Squad squad, size_t index)
{
    return *muster_crowd_member(squad.crowd, squad.id, index);
}

double squad_closest_pair(Squad squad)
{
    double closest = HUGE_VAL;
    for (size_t i = 0; i < squad_group(squad).count; i++) {
        for (size_t j = 0; j < i; j++) {
            closest = fmin(closest, point_distance(squad_member(squad, i).position,
                                                   squad_member(squad, j).position));
        }
    }
    return closest;
}

void *rationed_reallocate(void *user, void *block, size_t size)
{
    size_t *left = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (*left == 0) return NULL;
    --*left;
    return realloc(block, size);
}
