// The public face of the balancer. It checks the host's arguments.
#include "runtime/patrols/patrol.h"
#include "runtime/patrols/roster.h"
#include "runtime/world.h"

static bool is_host_place(muster_point at)
{
    return is_host_number(at.x) && is_host_number(at.y) &&
           (is_host_number(at.z) || at.z == MUSTER_ON_GROUND);
}

muster_status muster_world_set_players(muster_world *world, uint32_t online,
                                       const muster_point *places, size_t place_count)
{
    if (online > MOST_PLAYERS || place_count > LIMIT_COUNT || (place_count > 0 && !places))
        return MUSTER_INVALID_ARGUMENT;
    for (size_t i = 0; i < place_count; i++) {
        if (!is_host_place(places[i])) return MUSTER_INVALID_ARGUMENT;
    }
    const bool is_stored = balancer_set_players(&world->balancer, online, places, place_count);
    return is_stored ? MUSTER_OK : MUSTER_OUT_OF_MEMORY;
}

muster_status muster_world_set_quest_patrols(muster_world *world, uint32_t count)
{
    if (count > LIMIT_COUNT) return MUSTER_INVALID_ARGUMENT;
    Balancer *balancer = &world->balancer;
    quests_want(&balancer->quests, &balancer->caps, count, balancer->clock);
    return MUSTER_OK;
}

muster_status muster_world_add_object(muster_world *world, const char *class_name, muster_point at,
                                      double heading, uint64_t *id)
{
    uint64_t unwanted = 0;
    if (!id) id = &unwanted;
    *id = 0;
    if (!class_name || !is_host_place(at) || !is_host_number(heading))
        return MUSTER_INVALID_ARGUMENT;
    return roster_add_object(&world->balancer, str_from(class_name), at, heading, id);
}

const muster_patrol *muster_world_patrol(muster_world *world, uint64_t id)
{
    Patrol *patrol = roster_find_living(&world->balancer, id);
    if (!patrol) return NULL;
    world->described = patrol_describe(&world->balancer, patrol);
    return &world->described;
}

const muster_category *muster_world_category(muster_world *world, size_t index)
{
    const Caps *caps = &world->balancer.caps;
    return index < caps->count ? category_summary(&caps->categories[index], world->stage.now)
                               : NULL;
}

const muster_patrol_summary *muster_world_patrol_summary(muster_world *world, size_t index)
{
    Balancer *balancer = &world->balancer;
    if (index >= balancer->set->patrol_count) return NULL;
    return record_summary(&balancer->records[index], world->stage.now, world->shares);
}
