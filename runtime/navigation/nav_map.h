// A map as a bundle holds it: the graph, the shapes of its areas, and its named places.
#ifndef RUNTIME_NAVIGATION_NAV_MAP_H
#define RUNTIME_NAVIGATION_NAV_MAP_H

#include "runtime/host.h"
#include "runtime/navigation/nav_graph.h"

// Bundles store these flags.
enum {
    NAV_CAN_STAY = 1, // not in mid-air, nor in a teleporter
    NAV_STARTS_OFF = 2,
    NAV_ALL_AREA_FLAGS = 3,
};

// An area is convex.
typedef struct {
    NavPoint low, high; // only if one can stay in it
    NavPoint centre;
    uint32_t needs; // muster_travel
    uint8_t flags;
    uint8_t door; // or 0
} NavShape;

typedef struct {
    NavPoint normal;
    float distance;
} NavPlane;

// A child above 0 is a node, one below 0 the area -child, and 0 is solid. The first is in front.
typedef struct {
    uint32_t plane;
    int32_t children[2];
} NavNode;

enum { NAV_ROOT = 1 };

typedef struct {
    Str name;
    float metres_per_unit;
    float step_height; // what a walker climbs without a jump
    NavGraph graph;
    NavShape *shapes; // by area
    NavNode *nodes;   // the first is a dummy; the root is no node's child, and no other is two's
    NavPlane *planes;
    uint32_t node_count, plane_count;
    muster_place *places;
    uint32_t place_count;
    const NavGuide *guide; // or NULL
} NavMap;

// Questions about points and lines in a map, answered from its tree of planes.

// A child that is still to be looked at, and the share of a line that lies in it.
typedef struct {
    int32_t child;
    float enters, leaves;
} NavBranch;

// The map as one traveller finds it.
typedef struct {
    const NavMap *map;
    const uint8_t *closures; // by area
    uint32_t travel;
    NavBranch *branches; // scratch, for one more than the map has nodes
} NavSpace;

uint32_t nav_area_at(const NavMap *map, Vec3 point);

// These two are muster_navigator_locate, whose failure is area 0, and muster_navigator_can_walk.
muster_spot nav_locate(const NavSpace *space, Vec3 point, double reach);
bool nav_can_walk(const NavSpace *space, Vec3 from, Vec3 to);

// Walks from the ground under `from` to above or below `*to`, which gets the ground's height.
bool nav_walk(const NavSpace *space, Vec3 from, Vec3 *to);

#endif
