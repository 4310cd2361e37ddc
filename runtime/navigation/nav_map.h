// A map as a bundle holds it: the graph, the shapes of its areas, and its named places.
#ifndef RUNTIME_NAVIGATION_NAV_MAP_H
#define RUNTIME_NAVIGATION_NAV_MAP_H

#include "runtime/host.h"
#include "runtime/navigation/nav_guide.h"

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

#endif
