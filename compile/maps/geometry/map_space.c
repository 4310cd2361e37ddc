#include "compile/maps/geometry/map_space.h"

#include "base/map.h"
#include "compile/maps/geometry/patch_facets.h"

typedef struct {
    Arena *arena;
    MapSpace *space;
    VEC(Body) bodies;
    VEC(BadBrush) bad_brushes;
    Box *entity_bounds;
    Arena scratch;
    Map first_by_bounds; // of a .map's brushes
    Body facet;          // what the facets of the current patch share
} Builder;

// Names

static const Entity *entity_at(const MapSpace *space, uint32_t index)
{
    return index == LEVEL_NO_ENTITY ? NULL : &space->level->entities[index];
}

const Entity *space_target(const MapSpace *space, const Entity *entity)
{
    return entity_at(space, space->targets[entity - space->level->entities]);
}

const Entity *space_next_target(const MapSpace *space, const Entity *target)
{
    return entity_at(space, space->next_same_name[target - space->level->entities]);
}

static uint32_t index_named(const Level *level, const Map *names, Str name)
{
    const Entity *entity = name.length > 0 ? map_get(names, name) : NULL;
    return entity ? (uint32_t)(entity - level->entities) : LEVEL_NO_ENTITY;
}

static bool link_names(Arena *arena, MapSpace *space)
{
    const Level *level = space->level;
    uint32_t *next = ARENA_ARRAY(arena, uint32_t, level->entity_count);
    uint32_t *targets = ARENA_ARRAY(arena, uint32_t, level->entity_count);
    if (!next || !targets) return false;
    Map names = {arena->memory, .ignores_case = true};
    for (size_t i = level->entity_count; i-- > 0;) {
        const Str name = entity_value(&level->entities[i], "targetname");
        next[i] = index_named(level, &names, name);
        if (name.length > 0) map_put(&names, name, &level->entities[i]);
    }
    for (size_t i = 0; i < level->entity_count; i++)
        targets[i] = index_named(level, &names, entity_value(&level->entities[i], "target"));
    map_free(&names);
    space->next_same_name = next;
    space->targets = targets;
    return true;
}

const Entity *space_teleporter(const MapSpace *space, const Entity *trigger)
{
    enum { MOST_FIRED = 256 };
    if (entity_is(trigger, "trigger_teleport")) return trigger;
    const Entity *fired =
        entity_is(trigger, "trigger_multiple") ? space_target(space, trigger) : NULL;
    for (int i = 0; fired && i < MOST_FIRED; i++, fired = space_next_target(space, fired)) {
        if (entity_is(fired, "target_teleporter")) return fired;
    }
    return NULL;
}

Vec3 space_entity_centre(const MapSpace *space, const Entity *entity)
{
    const Box bounds = space_entity_bounds(space, entity);
    return box_is_empty(bounds) ? entity_origin(entity) : box_centre(bounds);
}

// Bodies

// What an entity makes of its brushes, and where it puts them.
typedef struct {
    unsigned solid_as; // the matter of a solid one
    unsigned trigger;  // the matter of any one, or 0
    Vec3 offset;
} Owner;

static Owner owner_of(const MapSpace *space, const Entity *entity)
{
    const bool is_world = entity == space->level->entities || entity_is_world(entity);
    Owner owner = {.offset =
                       space->level->is_compiled && !is_world ? entity_origin(entity) : (Vec3){0}};
    if (is_world) {
        owner.solid_as = MATTER_WALL;
    } else if (entity_is(entity, "func_static")) {
        owner.solid_as = MATTER_FIXED;
    } else if (str_starts_with_nocase(entity_class(entity), STR("func_"))) {
        owner.solid_as = MATTER_MOVER;
    }
    if (entity_is(entity, "trigger_hurt")) owner.trigger = MATTER_HURT;
    if (entity_is(entity, "trigger_push")) owner.trigger = MATTER_JUMP_PAD;
    if (space_teleporter(space, entity)) owner.trigger = MATTER_TELEPORTER;
    return owner;
}

static unsigned matter_of(uint32_t contents, const Owner *owner)
{
    static const struct {
        uint32_t contents;
        Matter matter;
    } meanings[] = {{CONTENTS_WATER, MATTER_WATER},
                    {CONTENTS_SLIME, MATTER_SLIME},
                    {CONTENTS_LAVA, MATTER_LAVA},
                    {CONTENTS_CLUSTERPORTAL, MATTER_CLUSTERPORTAL},
                    {CONTENTS_AREAPORTAL, MATTER_AREAPORTAL},
                    {CONTENTS_DONOTENTER, MATTER_DONOTENTER},
                    {CONTENTS_NODROP, MATTER_NODROP}};
    if (owner->trigger) return owner->trigger;
    unsigned matter = contents & CONTENTS_SOLID ? owner->solid_as : 0;
    if (!matter && contents & (CONTENTS_PLAYERCLIP | CONTENTS_BOTCLIP))
        matter = owner->solid_as & MATTER_SOLID ? MATTER_CLIP : owner->solid_as;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (contents & meanings[i].contents) matter |= meanings[i].matter;
    }
    return matter;
}

// Only the first brush with the same bounds is compared, which keeps the work in step with the map.
static bool is_duplicate(Builder *b, const Body *body)
{
    const Level *level = b->space->level;
    if (level->is_compiled || !body->matter) return false;
    const Body *first =
        map_get(&b->first_by_bounds, (Str){(const char *)&body->hull.bounds, sizeof(Box)});
    if (!first) {
        Body *kept = arena_copy(&b->scratch, body, 1, sizeof *body);
        if (kept)
            map_put(&b->first_by_bounds, (Str){(char *)&kept->hull.bounds, sizeof(Box)}, kept);
        return false;
    }
    const bool has_same_owner =
        first->entity == body->entity || (entity_is_world(&level->entities[first->entity]) &&
                                          entity_is_world(&level->entities[body->entity]));
    return has_same_owner && first->matter == body->matter &&
           hulls_are_alike(&first->hull, &body->hull);
}

static void add_brush(Builder *b, const Brush *brush, const Owner *owner)
{
    Body body = {
        .matter = matter_of(brush->contents, owner), .brush = brush, .entity = brush->entity};
    HullFault fault = hull_of_brush(b->arena, brush, owner->offset, &body.hull);
    if (fault == HULL_VALID && is_duplicate(b, &body)) fault = HULL_DUPLICATE;
    if (fault != HULL_VALID) {
        VEC_PUSH(b->arena->memory, &b->bad_brushes, (BadBrush){brush, fault});
    } else if (!(brush->contents & CONTENTS_ORIGIN)) {
        VEC_PUSH(b->arena->memory, &b->bodies, body);
        if (brush->entity == LEVEL_NO_ENTITY) return;
        b->entity_bounds[brush->entity] =
            box_join(b->entity_bounds[brush->entity], body.hull.bounds);
    }
}

static void add_facet(void *context, const Vec3 *points, size_t count)
{
    Builder *b = context;
    if (hull_of_polygon(b->arena, points, count, &b->facet.hull))
        VEC_PUSH(b->arena->memory, &b->bodies, b->facet);
}

static void add_patch(Builder *b, const Patch *patch, const Owner *owner)
{
    const unsigned matter = matter_of(patch->contents, owner) & (MATTER_OBSTACLE | MATTER_MOVER);
    b->facet =
        (Body){.matter = matter == MATTER_WALL ? MATTER_FIXED : matter, .entity = patch->entity};
    if (matter) patch_visit_facets(patch, owner->offset, add_facet, b);
}

static void add_bodies(Builder *b)
{
    const Level *level = b->space->level;
    Owner *owners = ARENA_ARRAY(b->arena, Owner, level->entity_count);
    if (!owners) return;
    for (size_t i = 0; i < level->entity_count; i++) {
        owners[i] = owner_of(b->space, &level->entities[i]);
        b->entity_bounds[i] = EMPTY_BOX;
    }
    const Owner nobody = {0};
    for (size_t i = 0; i < level->brush_count; i++) {
        const Brush *brush = &level->brushes[i];
        add_brush(b, brush, brush->entity == LEVEL_NO_ENTITY ? &nobody : &owners[brush->entity]);
    }
    for (size_t i = 0; i < level->patch_count; i++) {
        const Patch *patch = &level->patches[i];
        if (patch->entity != LEVEL_NO_ENTITY) add_patch(b, patch, &owners[patch->entity]);
    }
}

const MapSpace *map_space_build(Arena *arena, const Level *level)
{
    MapSpace *space = arena_copy(arena, &(MapSpace){.level = level}, 1, sizeof *space);
    Builder b = {.arena = arena,
                 .space = space,
                 .entity_bounds = ARENA_ARRAY(arena, Box, level->entity_count),
                 .scratch.memory = arena->memory,
                 .first_by_bounds.memory = arena->memory};
    if (!space || !b.entity_bounds || !link_names(arena, space)) return NULL;
    add_bodies(&b);
    map_free(&b.first_by_bounds);
    arena_free(&b.scratch);
    space->entity_bounds = b.entity_bounds;
    space->models = level_model_numbers(arena, level);
    space->bodies = arena_adopt(arena, b.bodies.items);
    space->body_count = b.bodies.count;
    space->bad_brushes = arena_adopt(arena, b.bad_brushes.items);
    space->bad_brush_count = b.bad_brushes.count;
    if (!arena->memory->exhausted) space_index_bodies(arena, space);
    return arena->memory->exhausted ? NULL : space;
}
