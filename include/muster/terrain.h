// The ground that a bundle's worlds stand on. Part of libmuster-runtime, whose conventions hold
// here. docs/terrain.md says how it is made.
//
// A world needs none of this: if its bundle has terrain, `sample` finds meadow, trees, forest,
// houses, hills, sea and the two depths already filled in. <muster/navigation.h> finds routes over
// it.
#ifndef MUSTER_TERRAIN_H
#define MUSTER_TERRAIN_H

#include <muster/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct muster_terrain muster_terrain;

// NULL if the bundle has none. Lives as long as the bundle.
MUSTER_API const muster_terrain *muster_bundle_terrain(const muster_bundle *bundle);

// In metres. The south-west corner is (0, 0).
typedef struct muster_extent {
    double east, north; // the opposite corner
    double lowest, highest;
    double sea_level;
    double cell; // from one height to the next
} muster_extent;

// Lives as long as the bundle.
MUSTER_API const muster_extent *muster_terrain_extent(const muster_terrain *terrain);

// Of the ground or the sea bed. Beyond an edge, the terrain goes on as it is at that edge.
MUSTER_API double muster_terrain_height(const muster_terrain *terrain, double x, double y);

#ifdef __cplusplus
}
#endif

#endif
