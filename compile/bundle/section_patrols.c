// Writes the two patrol sections of a bundle.
#include "compile/bundle/sections.h"
#include "runtime/bundle_format.h"

// JSON can spell a NUL, at which a stored name ends.
static void put_name(Buffer *out, Str name)
{
    bytes_put_string(out, name.length > 0 ? str_cut(&name, '\0') : STR(""));
}

static void put_waypoint(Buffer *out, Waypoint waypoint)
{
    bytes_put_f32(out, waypoint.x);
    bytes_put_f32(out, waypoint.y);
    bytes_put_f32(out, waypoint.z);
}

static void put_category(Buffer *out, const CategoryTable *category)
{
    put_name(out, category->name);
    bytes_put_u32(out, category->range_count);
    for (size_t i = 0; i < category->range_count; i++) {
        bytes_put_u32(out, (uint32_t)category->ranges[i].min_players);
        bytes_put_u32(out, (uint32_t)category->ranges[i].max_players);
        bytes_put_u32(out, (uint32_t)category->ranges[i].max_patrols);
    }
}

static uint8_t flags_of(const PatrolTable *patrol)
{
    return (uint8_t)((patrol->is_refused ? PATROL_IS_REFUSED : 0) |
                     (patrol->persists ? PATROL_PERSISTS : 0) |
                     (patrol->starts_anywhere ? PATROL_STARTS_ANYWHERE : 0) |
                     (patrol->is_triggered_by_ai ? PATROL_IS_TRIGGERED_BY_AI : 0) |
                     (patrol->spawns_in_contamination ? PATROL_SPAWNS_IN_CONTAMINATION : 0));
}

static void put_patrol(Buffer *out, const PatrolTable *patrol)
{
    put_name(out, patrol->name);
    put_name(out, patrol->object_class);
    bytes_put_u32(out, patrol->index);
    bytes_put_u32(out, patrol->category);
    bytes_put_u8(out, flags_of(patrol));
    bytes_put_u8(out, (uint8_t)patrol->behaviour);
    bytes_put_u8(out, (uint8_t)patrol->pace);
    bytes_put_u8(out, (uint8_t)patrol->shape);
    bytes_put_u32(out, patrol->fewest_soldiers);
    bytes_put_u32(out, patrol->most_soldiers);
    bytes_put_u32(out, (uint32_t)patrol->despawn_time);
    bytes_put_u32(out, (uint32_t)patrol->respawn_time);
    bytes_put_f32(out, patrol->formation_scale);
    bytes_put_f32(out, patrol->formation_looseness);
    bytes_put_f32(out, patrol->chance);
    bytes_put_f32(out, patrol->min_distance);
    bytes_put_f32(out, patrol->max_distance);
    bytes_put_f32(out, patrol->despawn_radius);
    bytes_put_f32(out, patrol->min_spread);
    bytes_put_f32(out, patrol->max_spread);
    bytes_put_u32(out, patrol->waypoint_count);
    for (size_t i = 0; i < patrol->waypoint_count; i++) put_waypoint(out, patrol->waypoints[i]);
}

static void put_location(Buffer *out, const LocationTable *location)
{
    put_name(out, location->name);
    put_waypoint(out, location->at);
    bytes_put_f32(out, location->radius);
}

void put_patrols(Buffer *out, const BundleContents *contents)
{
    const PatrolSet *set = contents->patrols;
    bytes_put_u8(out, set->is_enabled);
    bytes_put_u32(out, set->category_count);
    for (size_t i = 0; i < set->category_count; i++) put_category(out, &set->categories[i]);
    bytes_put_u32(out, set->global);
    bytes_put_u32(out, set->quest);
    bytes_put_u32(out, set->patrol_count);
    for (size_t i = 0; i < set->patrol_count; i++) put_patrol(out, &set->patrols[i]);
    bytes_put_u32(out, set->location_count);
    for (size_t i = 0; i < set->location_count; i++) put_location(out, &set->locations[i]);
}

uint32_t count_passive(const PatrolSet *set)
{
    uint32_t count = 0;
    for (size_t i = 0; i < set->patrol_count; i++) count += set->patrols[i].is_passive;
    return count;
}

void put_passive(Buffer *out, const BundleContents *contents)
{
    const PatrolSet *set = contents->patrols;
    bytes_put_u32(out, count_passive(set));
    for (uint32_t i = 0; i < set->patrol_count; i++) {
        if (set->patrols[i].is_passive) bytes_put_u32(out, i);
    }
}
