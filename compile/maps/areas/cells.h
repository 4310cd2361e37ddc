// The first stages of building areas: from a map's brushes to a tree of cells.
#ifndef COMPILE_MAPS_AREAS_CELLS_H
#define COMPILE_MAPS_AREAS_CELLS_H

#include "base/os/workers.h"
#include "compile/maps/geometry/map_space.h"
#include "compile/maps/geometry/winding.h"

// The map's brushes, expanded by the player's box so that the player is a point, and their exposed
// faces.

// Anything thinner than this is ignored, which keeps slivers out of the areas.
#define AREA_GRAIN 0.1

// The contents of an .aas area, and these three.
typedef uint32_t LeafContents;

#define LEAF_APART ((LeafContents)1 << 21)  // it is not merged with the space below it
#define LEAF_CROUCH ((LeafContents)1 << 22) // a player fits only when crouching
#define LEAF_SOLID ((LeafContents)1 << 23)

typedef struct {
    const MapSpace *space;
    const LeafContents *contents; // for each body; 0 if it plays no part
    Box bounds;                   // of all that do; empty if none does
    bool rounds_heights;          // level faces are moved in to a multiple of half a unit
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

// A BSP tree, which cuts space into convex cells.

typedef struct Cell Cell;

typedef struct {
    Polygon polygon;    // in either order
    Plane plane;        // faces outwards
    const Cell *beyond; // the part of the tree on its other side; NULL at the edge of the world
} CellFace;

typedef struct {
    const CellFace *faces;
    size_t count;
} CellShape;

struct Cell {
    Cell *parts; // the one in front of the plane and the one behind; NULL in a leaf
    Plane plane;
    CellShape shape;       // of a leaf that is not solid
    LeafContents contents; // of a leaf
    uint32_t number;       // of a leaf that is not solid, once they are listed
};

typedef VEC(Cell *) CellList;

// All of these give a shape without faces if memory ran out.
CellShape shape_of_box(Arena *arena, Box box);
CellShape shape_copy(Arena *arena, CellShape shape);

// Gives the cell two parts, with their shapes in `scratch`; those share points with `shape`. False,
// with no change, unless both are thicker than AREA_GRAIN.
bool cell_split(Arena *arena, Arena *scratch, Cell *cell, CellShape shape, Plane plane);

Vec3 shape_centre(CellShape shape);
Box shape_bounds(CellShape shape);

const Cell *cell_at(const Cell *root, Vec3 point);

// Appends the leaves that are not solid, and numbers them.
void cell_list_open(Memory *memory, Cell *root, CellList *open);

// The part of a face that one leaf lies beyond.
typedef struct {
    Polygon polygon;
    const CellFace *face;
    const Cell *beyond; // NULL at the edge of the world
} Contact;

typedef VEC(Contact) Contacts;

// Appends all the parts of a face. New points go to the arena.
void face_find_contacts(Arena *arena, const CellFace *face, Contacts *contacts);

static inline bool face_is_floor(const CellFace *face)
{
    return face->plane.normal.z < -GROUND_NORMAL;
}

static inline bool contact_is_solid(const Contact *contact)
{
    return contact->beyond && contact->beyond->contents == LEAF_SOLID;
}

// Splits space until each leaf has the same contents throughout.
// The root is a box with a margin round all the solids. NULL if memory ran out, or if it would take
// more than `most_cells`.
Cell *cell_tree_build(Arena *arena, const Solids *solids, const Workers *workers,
                      size_t most_cells);

// Cuts the leaves that a level rectangle meets at its height, and keeps their upper parts apart.
// Returns how many cells that makes.
size_t cells_cut_level(Arena *arena, Cell *root, Box rectangle);

// Cuts leaves along the edges of their floors, so that none has both ground and a gap beneath it.
void cells_cut_at_ledges(Arena *arena, Cell *root);

#endif
