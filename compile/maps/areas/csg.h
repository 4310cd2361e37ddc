// The map's brushes, expanded by the player's box so that the player is a point, and their exposed
// faces.
#ifndef COMPILE_MAPS_AREAS_CSG_H
#define COMPILE_MAPS_AREAS_CSG_H

#include "base/os/workers.h"
#include "compile/maps/geometry/map_space.h"
#include "compile/maps/geometry/winding.h"

// Anything thinner than this is ignored, which keeps slivers out of the areas.
#define AREA_GRAIN 0.1

// The contents of an .aas area, and these two.
typedef uint32_t LeafContents;

#define LEAF_CROUCH ((LeafContents)1 << 22) // a player fits only when crouching
#define LEAF_SOLID ((LeafContents)1 << 23)

typedef struct {
    const MapSpace *space;
    const LeafContents *contents; // for each body; 0 if it plays no part
    Box bounds;                   // of all that do; empty if none does
} Solids;

// False if memory ran out.
bool solids_of_space(Arena *arena, const MapSpace *space, Solids *solids);

// For a player's origin. In a solid it is LEAF_SOLID alone.
LeafContents solids_contents_at(const Solids *solids, Vec3 origin);

// Whether a wall that the origin touches, and that faces along `normal`, can be climbed.
bool solids_have_ladder_at(const Solids *solids, Vec3 origin, Vec3 normal);

// A convex part of a face of an expanded body.
typedef struct {
    Polygon polygon;
    Plane plane;
    Box bounds;
    double size;
    LeafContents contents; // of what is behind it
} FaceFragment;

typedef VEC(FaceFragment) FaceFragments;

// Appends them all, and maybe some that are hidden. Their points go to the arena.
// False if memory ran out, or there are more than LIMIT_AREA_CELLS.
bool solids_find_fragments(Arena *arena, const Solids *solids, const Workers *workers,
                           FaceFragments *fragments);

#endif
