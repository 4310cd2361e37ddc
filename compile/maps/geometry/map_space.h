// A map's brushes and patches as solids, with what each means to a bot, for questions about places.
#ifndef COMPILE_MAPS_GEOMETRY_MAP_SPACE_H
#define COMPILE_MAPS_GEOMETRY_MAP_SPACE_H

#include "compile/maps/entities.h"
#include "compile/maps/geometry/hull.h"

// A set of these says what a body is, or which bodies a question is about.
typedef enum {
    MATTER_WALL = 1 << 0,  // a solid brush of the world
    MATTER_FIXED = 1 << 1, // a solid patch, or a func_static
    MATTER_CLIP = 1 << 2,  // stops bots, and no item
    MATTER_WATER = 1 << 3,
    MATTER_SLIME = 1 << 4,
    MATTER_LAVA = 1 << 5,
    MATTER_CLUSTERPORTAL = 1 << 6,
    MATTER_AREAPORTAL = 1 << 7,
    MATTER_DONOTENTER = 1 << 8,
    MATTER_NODROP = 1 << 9,
    MATTER_HURT = 1 << 10,
    MATTER_JUMP_PAD = 1 << 11,
    MATTER_TELEPORTER = 1 << 12,
    MATTER_MOVER = 1 << 13, // a door or a platform, where it is drawn

    MATTER_SOLID = MATTER_WALL | MATTER_FIXED,
    MATTER_OBSTACLE = MATTER_SOLID | MATTER_CLIP,
    MATTER_LIQUID = MATTER_WATER | MATTER_SLIME | MATTER_LAVA,
} Matter;

typedef struct {
    Hull hull;
    unsigned matter;
    const Brush *brush; // NULL for a facet of a patch
    uint32_t entity;
} Body;

typedef struct {
    const Brush *brush;
    HullFault fault;
} BadBrush;

typedef struct {
    const Level *level;
    const Body *bodies; // those of brushes first, in their order
    size_t body_count;
    const BadBrush *bad_brushes; // left out
    size_t bad_brush_count;
    const Box *entity_bounds;       // of each one's brushes; empty for a point entity
    const uint32_t *models;         // each one's, as level_model_numbers gives them
    const uint32_t *next_same_name; // see space_target
    const uint32_t *targets;
    const struct BodyNode *nodes;
    const Body *const *by_place;
} MapSpace;

// NULL if memory ran out.
const MapSpace *map_space_build(Arena *arena, const Level *level);

static inline Box space_entity_bounds(const MapSpace *space, const Entity *entity)
{
    return space->entity_bounds[entity - space->level->entities];
}

// The centre of an entity's brushes, or else its origin.
Vec3 space_entity_centre(const MapSpace *space, const Entity *entity);

// A func_plat is drawn at the top, and waits this far below. 0 for any other entity.
double space_lift_height(const MapSpace *space, const Entity *entity);

// The first entity that has the "target" of `entity` as its "targetname", or NULL; and the next
// with the same "targetname" as `target`.
const Entity *space_target(const MapSpace *space, const Entity *entity);
const Entity *space_next_target(const MapSpace *space, const Entity *target);

// The target_teleporter that a trigger_multiple fires, the entity itself for a trigger_teleport,
// and otherwise NULL. Its target is the destination.
const Entity *space_teleporter(const MapSpace *space, const Entity *trigger);

// Returns false to end the search.
typedef bool BodyVisitor(void *context, const Body *body);

// Visits the bodies of any of that matter whose bounds meet the box.
void space_visit(const MapSpace *space, Box box, unsigned matter, BodyVisitor *visit,
                 void *context);

// A body that the box reaches more than `depth` into, or NULL.
const Body *space_find(const MapSpace *space, Box box, unsigned matter, double depth);

typedef struct {
    double fraction; // of the way
    Vec3 normal;
    const Body *body; // NULL if the way is clear
} Impact;

// Moves the box along `way`. Bodies that it starts in do not stop it.
Impact space_sweep(const MapSpace *space, Box box, Vec3 way, unsigned matter);

#endif
