// The fastest route between two places that a user names, on a map or over a terrain.
#ifndef ANALYSIS_ROUTE_H
#define ANALYSIS_ROUTE_H

#include "analysis/refusal.h"
#include "project/settings/settings.h"
#include "runtime/navigation/nav_map.h"

// On a map a place is an area's number, "x,y,z", or a targetname or classname with an optional
// ":N". On a terrain it is "x,y" or the name of a zone.
typedef struct {
    const char *from, *to;
    uint32_t travel; // a set of muster_travel
    StringList off;  // doors and zones to close; for any other place, its area is switched off
} RouteQuery;

typedef struct {
    muster_spot spot;
    const char *label; // such as "weapon_railgun:2"; "" for an area
} RouteEnd;

// Why there is no route.
typedef enum {
    OBSTACLE_NONE,
    // On a map
    OBSTACLE_NO_EXIT,     // from the area of `from`
    OBSTACLE_NO_ENTRANCE, // to the area of `to`
    OBSTACLE_TRAVEL,      // there is one with `missing_travel`
    OBSTACLE_DISCONNECTED,
    OBSTACLE_DISCONNECTED_OR_OFF,
    // On a terrain
    OBSTACLE_END_IN_SEA, // the first end whose area is 0
    OBSTACLE_END_TOO_STEEP,
    OBSTACLE_GROUND,
    OBSTACLE_GROUND_OR_ZONE,
} RouteObstacle;

// It points into the arena and the query, and not into the bundle.
typedef struct {
    RouteEnd from, to;
    bool is_on_terrain;
    RouteObstacle obstacle;
    uint32_t missing_travel; // none of these flags can be spared
    int64_t time;
    const muster_leg *legs;
    size_t leg_count;
    double length; // on a map without teleports; on a terrain as seen from above
} Route;

// Uses the bundle's map, or else its terrain. That no route exists is an answer, not a refusal.
bool route_find(Arena *arena, const muster_bundle *bundle, const RouteQuery *query, Route *route,
                Refusal *refusal);

static inline bool route_exists(const Route *route)
{
    return route->obstacle == OBSTACLE_NONE;
}

// As seen from above.
double leg_ground_length(const muster_leg *leg);

// The name of one muster_travel, or "".
const char *travel_word(uint32_t flag);

// Reads names such as "jump, swim" or "all".
bool travel_parse(Str names, uint32_t *travel, Refusal *refusal);

#endif
