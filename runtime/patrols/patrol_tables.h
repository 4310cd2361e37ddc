// DayZ Expansion's patrol settings as the balancer runs them: upgraded, inherited and in range.
// Each name is followed by a NUL, so its start is also a C string.
#ifndef RUNTIME_PATROLS_PATROL_TABLES_H
#define RUNTIME_PATROLS_PATROL_TABLES_H

#include "base/str.h"

enum { NO_LIMIT = -1, NEVER_RETURNS = -1, MOST_PLAYERS = INT32_MAX };
#define NO_CATEGORY UINT32_MAX

// As the file has it: any value can occur.
typedef struct {
    int32_t min_players, max_players, max_patrols;
} PlayerRange;

typedef struct {
    Str name;
    const PlayerRange *ranges;
    uint32_t range_count;
} CategoryTable;

// Bundles store the numbers of these three enums.
typedef enum {
    BEHAVIOUR_HALT,
    BEHAVIOUR_ONCE,
    BEHAVIOUR_LOOP,
    BEHAVIOUR_ALTERNATE,
    BEHAVIOUR_HALT_OR_LOOP,
    BEHAVIOUR_HALT_OR_ALTERNATE,
    BEHAVIOUR_LOOP_OR_ALTERNATE,
    BEHAVIOUR_ROAMING,
    BEHAVIOUR_ROAMING_LOCAL,
    BEHAVIOUR_MIXED,
    BEHAVIOUR_COUNT,
} Behaviour;

typedef enum {
    PACE_STATIC,
    PACE_WALK,
    PACE_JOG,
    PACE_SPRINT,
    PACE_RANDOM,
    PACE_RANDOM_NONSTATIC,
    PACE_COUNT,
} Pace;

typedef enum {
    SHAPE_NONE,
    SHAPE_VEE,
    SHAPE_INV_VEE,
    SHAPE_WALL,
    SHAPE_COLUMN,
    SHAPE_INV_COLUMN,
    SHAPE_FILE,
    SHAPE_INV_FILE,
    SHAPE_CIRCLE,
    SHAPE_STAR,
    SHAPE_CIRCLE_DOT,
    SHAPE_STAR_DOT,
    SHAPE_RANDOM,
    SHAPE_COUNT,
} PatrolShape;

// In the API's axes: the file's [x, y, z] is {x, z, y}.
typedef struct {
    float x, y, z;
} Waypoint;

// Distances are metres and times whole seconds. All numbers are from 0 to LIMIT_MAGNITUDE unless
// their comment says otherwise; a waypoint's may also be as far below 0.
typedef struct {
    Str name;
    Str object_class;  // empty for a waypoint patrol
    uint32_t index;    // its place in the file, counting entries that were left out
    uint32_t category; // its own, after defaults; NO_CATEGORY if Global alone applies
    bool is_refused;   // by the mod at set-up; its other fields are in range all the same
    bool persists;
    bool starts_anywhere;
    bool is_triggered_by_ai;
    bool is_passive; // of a faction that triggers no other patrol
    bool spawns_in_contamination;
    Behaviour behaviour;
    Pace pace;
    PatrolShape shape;
    float formation_scale, formation_looseness;
    uint32_t fewest_soldiers, most_soldiers; // in order, and at most LIMIT_COUNT
    float chance;                            // from 0 to 1
    float min_distance, max_distance;        // in order
    float despawn_radius;
    float min_spread, max_spread;
    int32_t despawn_time;
    int32_t respawn_time;      // or NEVER_RETURNS
    const Waypoint *waypoints; // at least one, unless it is refused or belongs to an object
    uint32_t waypoint_count;

    // Only the host uses these. In a loaded bundle none is NULL, and a NULL follows the units.
    Str faction, loadout;
    const char *const *units;
    uint32_t unit_count;
} PatrolTable;

// Whether its leader can ever leave the place where it stands.
static inline bool patrol_walks(const PatrolTable *patrol)
{
    return patrol->behaviour != BEHAVIOUR_HALT && patrol->behaviour != BEHAVIOUR_ROAMING_LOCAL &&
           patrol->pace != PACE_STATIC;
}

// Whatever the caps and the players are.
static inline bool patrol_never_spawns(const PatrolTable *patrol)
{
    return patrol->is_refused || patrol->chance == 0 || patrol->max_distance == 0;
}

// An enabled entry of AILocationSettings.json.
typedef struct {
    Str name;
    Waypoint at;
    float radius;
} LocationTable;

// The world that a server's tree describes. Bundles store the numbers of these two enums.

// All but the last are dangerous: the mod spawns no patrol there unless it is told to.
typedef enum {
    WORLD_GAS,
    WORLD_HEAT, // a geyser, a hot spring or a volcanic area
    WORLD_NO_GO,
    WORLD_SAFE_ZONE,
    WORLD_AREA_KIND_COUNT,
} WorldAreaKind;

typedef enum {
    OBJECTS_OF_EVENTS,
    OBJECTS_OF_BUILDINGS,
    OBJECTS_OF_EFFECT_AREAS,
    OBJECT_SOURCE_COUNT,
} ObjectSource;

// A circle round one point; or, for a safe zone only, a polygon of three or more.
typedef struct {
    Str name;
    WorldAreaKind kind;
    float radius;
    const Waypoint *points;
    uint32_t point_count;
} WorldArea;

typedef struct {
    Waypoint at;   // a z of 0 is on the ground
    float heading; // in degrees, clockwise from north
} ObjectSite;

// So many objects of one class, each at another of some sites. Supplies may share their sites.
typedef struct {
    uint32_t patrol; // the first in the set that has the class
    ObjectSource source;
    uint32_t count;
    uint32_t first_site, site_count; // none if the places are not known; else at least `count`
} ObjectSupply;

typedef struct {
    const WorldArea *areas;
    uint32_t area_count;
    const ObjectSite *sites;
    uint32_t site_count;
    const ObjectSupply *supplies; // in the order of their patrols
    uint32_t supply_count;
} ServerWorld;

// The first dangerous area that holds the point, at any height; or NULL.
const WorldArea *dangerous_area_at(const ServerWorld *world, double x, double y);

typedef struct {
    bool is_enabled;
    const CategoryTable *categories;
    uint32_t category_count;
    uint32_t global, quest;     // the categories of those names, or NO_CATEGORY
    const PatrolTable *patrols; // in the mod's order, which has old ObjectPatrols first
    uint32_t patrol_count;
    const LocationTable *locations;
    uint32_t location_count;
    ServerWorld world;
} PatrolSet;

#endif
