// Reads the patrol sections of a bundle.
#include <math.h>

#include "runtime/bundle_format.h"
#include "runtime/sections.h"

enum {
    SMALLEST_CATEGORY = 5,
    RANGE_BYTES = 12,
    SMALLEST_PATROL = 66,
    WAYPOINT_BYTES = 12,
    SMALLEST_LOCATION = 17,
};

static const char out_of_range[] = "a patrol entry is out of range";
static const char no_category[] = "a patrol category is not there";

// Clears `*is_valid` for a value out of range.
static float read_amount(ByteReader *reader, bool *is_valid)
{
    const float value = bytes_f32(reader);
    *is_valid &= is_amount(value);
    return value;
}

Waypoint load_waypoint(ByteReader *reader, bool *is_valid)
{
    Waypoint at;
    at.x = bytes_f32(reader);
    at.y = bytes_f32(reader);
    at.z = bytes_f32(reader);
    *is_valid &= is_amount(fabsf(at.x)) && is_amount(fabsf(at.y)) && is_amount(fabsf(at.z));
    return at;
}

static bool is_category_or_none(const PatrolSet *set, uint32_t index)
{
    return index < set->category_count || index == NO_CATEGORY;
}

static void load_category(muster_bundle *bundle, ByteReader *reader, CategoryTable *category)
{
    category->name = bytes_string(reader);
    PlayerRange *ranges =
        LOAD_ARRAY(bundle, reader, PlayerRange, RANGE_BYTES, &category->range_count);
    category->ranges = ranges;
    for (size_t i = 0; i < category->range_count; i++) {
        ranges[i].min_players = (int32_t)bytes_u32(reader);
        ranges[i].max_players = (int32_t)bytes_u32(reader);
        ranges[i].max_patrols = (int32_t)bytes_u32(reader);
    }
}

static bool load_choices(ByteReader *reader, PatrolTable *patrol)
{
    const uint8_t flags = bytes_u8(reader);
    const uint8_t behaviour = bytes_u8(reader);
    const uint8_t pace = bytes_u8(reader);
    const uint8_t shape = bytes_u8(reader);
    patrol->is_refused = flags & PATROL_IS_REFUSED;
    patrol->persists = flags & PATROL_PERSISTS;
    patrol->starts_anywhere = flags & PATROL_STARTS_ANYWHERE;
    patrol->is_triggered_by_ai = flags & PATROL_IS_TRIGGERED_BY_AI;
    patrol->spawns_in_contamination = flags & PATROL_SPAWNS_IN_CONTAMINATION;
    patrol->behaviour = (Behaviour)behaviour;
    patrol->pace = (Pace)pace;
    patrol->shape = (PatrolShape)shape;
    return flags <= PATROL_ALL_FLAGS && behaviour < BEHAVIOUR_COUNT && pace < PACE_COUNT &&
           shape < SHAPE_COUNT;
}

static bool load_counts(ByteReader *reader, PatrolTable *patrol)
{
    patrol->fewest_soldiers = bytes_u32(reader);
    patrol->most_soldiers = bytes_u32(reader);
    patrol->despawn_time = (int32_t)bytes_u32(reader);
    patrol->respawn_time = (int32_t)bytes_u32(reader);
    return patrol->fewest_soldiers <= patrol->most_soldiers &&
           patrol->most_soldiers <= LIMIT_COUNT && patrol->despawn_time >= 0 &&
           patrol->despawn_time <= LIMIT_MAGNITUDE && patrol->respawn_time >= NEVER_RETURNS &&
           patrol->respawn_time <= LIMIT_MAGNITUDE;
}

static bool load_amounts(ByteReader *reader, PatrolTable *patrol)
{
    bool is_valid = true;
    patrol->formation_scale = read_amount(reader, &is_valid);
    patrol->formation_looseness = read_amount(reader, &is_valid);
    patrol->chance = read_amount(reader, &is_valid);
    patrol->min_distance = read_amount(reader, &is_valid);
    patrol->max_distance = read_amount(reader, &is_valid);
    patrol->despawn_radius = read_amount(reader, &is_valid);
    patrol->min_spread = read_amount(reader, &is_valid);
    patrol->max_spread = read_amount(reader, &is_valid);
    return is_valid && patrol->chance <= 1 && patrol->min_distance <= patrol->max_distance;
}

static const char *load_patrol(muster_bundle *bundle, const PatrolSet *set, ByteReader *reader,
                               PatrolTable *patrol)
{
    static const char *const no_units[] = {NULL};
    *patrol = (PatrolTable){.faction = STR(""), .loadout = STR(""), .units = no_units};
    patrol->name = bytes_string(reader);
    patrol->object_class = bytes_string(reader);
    patrol->index = bytes_u32(reader);
    patrol->category = bytes_u32(reader);
    bool is_valid = load_choices(reader, patrol);
    is_valid &= load_counts(reader, patrol);
    is_valid &= load_amounts(reader, patrol);

    Waypoint *waypoints =
        LOAD_ARRAY(bundle, reader, Waypoint, WAYPOINT_BYTES, &patrol->waypoint_count);
    patrol->waypoints = waypoints;
    for (size_t i = 0; i < patrol->waypoint_count; i++)
        waypoints[i] = load_waypoint(reader, &is_valid);

    if (!is_category_or_none(set, patrol->category)) return no_category;
    if (patrol->waypoint_count == 0 && !patrol->is_refused && patrol->object_class.length == 0)
        return "a patrol has no waypoints";
    return is_valid ? NULL : out_of_range;
}

static const char *load_locations(muster_bundle *bundle, ByteReader *reader, PatrolSet *set)
{
    LocationTable *locations =
        LOAD_ARRAY(bundle, reader, LocationTable, SMALLEST_LOCATION, &set->location_count);
    set->locations = locations;
    bool is_valid = true;
    for (size_t i = 0; i < set->location_count; i++) {
        locations[i].name = bytes_string(reader);
        locations[i].at = load_waypoint(reader, &is_valid);
        locations[i].radius = read_amount(reader, &is_valid);
    }
    return is_valid ? NULL : out_of_range;
}

static const char *load_categories(muster_bundle *bundle, ByteReader *reader, PatrolSet *set)
{
    CategoryTable *categories =
        LOAD_ARRAY(bundle, reader, CategoryTable, SMALLEST_CATEGORY, &set->category_count);
    set->categories = categories;
    for (size_t i = 0; i < set->category_count; i++) load_category(bundle, reader, &categories[i]);
    set->global = bytes_u32(reader);
    set->quest = bytes_u32(reader);
    const bool is_valid =
        is_category_or_none(set, set->global) && is_category_or_none(set, set->quest);
    return is_valid ? NULL : no_category;
}

const char *load_patrols(muster_bundle *bundle, ByteReader *reader)
{
    PatrolSet *set = ARENA_NEW(&bundle->arena, PatrolSet);
    if (!set) return "memory ran out";
    bundle->patrols = set;
    const uint8_t is_enabled = bytes_u8(reader);
    set->is_enabled = is_enabled;
    const char *fault = is_enabled > 1 ? out_of_range : load_categories(bundle, reader, set);
    if (fault) return fault;

    PatrolTable *patrols =
        LOAD_ARRAY(bundle, reader, PatrolTable, SMALLEST_PATROL, &set->patrol_count);
    set->patrols = patrols;
    for (size_t i = 0; i < set->patrol_count && !fault; i++) {
        fault = load_patrol(bundle, set, reader, &patrols[i]);
    }
    return fault ? fault : load_locations(bundle, reader, set);
}

const char *load_passive(muster_bundle *bundle, ByteReader *reader)
{
    const PatrolSet *set = bundle->patrols;
    if (!set) return "it has passive patrols, but no patrols";
    PatrolTable *patrols = (PatrolTable *)set->patrols; // the bundle's own, and still being loaded
    for (uint32_t left = bytes_count(reader, sizeof(uint32_t)); left > 0; left--) {
        const uint32_t passive = bytes_u32(reader);
        if (passive >= set->patrol_count) return "a passive patrol is not there";
        patrols[passive].is_passive = true;
    }
    return NULL;
}

static bool load_units(muster_bundle *bundle, ByteReader *reader, PatrolTable *patrol)
{
    const uint32_t count = bytes_count(reader, 1);
    const char **units = ARENA_ARRAY(&bundle->arena, const char *, (size_t)count + 1);
    if (!units) return false;
    for (size_t i = 0; i < count; i++) units[i] = bytes_string(reader).start;
    units[count] = NULL;
    patrol->units = units;
    patrol->unit_count = count;
    return true;
}

const char *load_soldiers(muster_bundle *bundle, ByteReader *reader)
{
    const PatrolSet *set = bundle->patrols;
    if (!set) return "it has soldiers, but no patrols";
    if (bytes_u32(reader) != set->patrol_count) return "its soldiers are not those of its patrols";
    PatrolTable *patrols = (PatrolTable *)set->patrols; // the bundle's own, and still being loaded
    for (size_t i = 0; i < set->patrol_count; i++) {
        patrols[i].faction = bytes_string(reader);
        patrols[i].loadout = bytes_string(reader);
        if (!load_units(bundle, reader, &patrols[i])) return "memory ran out";
    }
    return NULL;
}
