#include "compile/maps/simplified_twin.h"

#include <assert.h>

#define SAME_PLACE 1.0

// For each model, the first entity that names it, or NULL. NULL if memory ran out.
static const Entity **model_owners(Arena *arena, const MapSpace *space)
{
    const Level *level = space->level;
    const Entity **owners = ARENA_ARRAY(arena, const Entity *, level->model_count);
    if (!owners) return NULL;
    for (size_t i = level->entity_count; i-- > 0;) {
        if (space->models[i] < level->model_count) owners[space->models[i]] = &level->entities[i];
    }
    return owners;
}

static bool may_be_simplified(const Entity *entity)
{
    return entity_is(entity, "func_static");
}

// Differences

static const char *point_text(Arena *arena, Vec3 point)
{
    const char *text =
        arena_format(arena, "%lld %lld %lld", llround(point.x), llround(point.y), llround(point.z));
    return text ? text : "";
}

// "a func_door at 0 64 48"
static const char *owner_text(Arena *arena, const MapSpace *space, const Entity *owner)
{
    if (!owner) return "missing";
    const char *text = arena_format(arena, "a %.*s at %s", STR_ARG(entity_class(owner)),
                                    point_text(arena, space_entity_centre(space, owner)));
    return text ? text : "";
}

// What must be the same in both: where a func_static is anchored, and what any other fills.
static Box extent_of(const MapSpace *space, const Entity *owner)
{
    const Box bounds = space_entity_bounds(space, owner);
    const Vec3 origin = entity_origin(owner);
    return may_be_simplified(owner) || box_is_empty(bounds) ? (Box){origin, origin} : bounds;
}

static const char *model_difference(Arena *arena, uint32_t model, const MapSpace *map,
                                    const Entity *own, const MapSpace *twin, const Entity *other)
{
    if (!own && !other) return NULL;
    if (!own || !other || !str_equal_nocase(entity_class(own), entity_class(other))) {
        return arena_format(arena, "model *%u is %s in the map, and %s in the twin",
                            (unsigned)model, owner_text(arena, map, own),
                            owner_text(arena, twin, other));
    }
    const Box a = extent_of(map, own);
    const Box b = extent_of(twin, other);
    if (vec3_distance(a.low, b.low) < SAME_PLACE && vec3_distance(a.high, b.high) < SAME_PLACE)
        return NULL;
    if (may_be_simplified(own)) {
        return arena_format(
            arena, "model *%u, a func_static, has the origin %s in the map, and %s in the twin",
            (unsigned)model, point_text(arena, a.low), point_text(arena, b.low));
    }
    return arena_format(
        arena, "model *%u, a %.*s, reaches from %s to %s in the map, and from %s to %s in the twin",
        (unsigned)model, STR_ARG(entity_class(own)), point_text(arena, a.low),
        point_text(arena, a.high), point_text(arena, b.low), point_text(arena, b.high));
}

static bool is_buried(const MapSpace *space, Vec3 point)
{
    return space_find(space, (Box){point, point}, MATTER_OBSTACLE, 0) != NULL;
}

static const char *buried_spawn_point(Arena *arena, const MapSpace *map, const MapSpace *twin)
{
    for (size_t i = 0; i < map->level->entity_count; i++) {
        const Entity *entity = &map->level->entities[i];
        if (!entity_is_spawn_point(entity) || entity_number(entity, "nobots") != 0) continue;
        const Vec3 origin = entity_origin(entity);
        if (!is_buried(twin, origin) || is_buried(map, origin)) continue;
        return arena_format(arena, "the map's %.*s at %s is inside a brush of the twin",
                            STR_ARG(entity_class(entity)), point_text(arena, origin));
    }
    return NULL;
}

const char *twin_difference(Arena *arena, const MapSpace *map, const MapSpace *twin)
{
    const Entity **own = model_owners(arena, map);
    const Entity **other = model_owners(arena, twin);
    const uint32_t own_count = map->level->model_count;
    const uint32_t other_count = twin->level->model_count;
    for (uint32_t i = 1; own && other && (i < own_count || i < other_count); i++) {
        const char *difference = model_difference(arena, i, map, i < own_count ? own[i] : NULL,
                                                  twin, i < other_count ? other[i] : NULL);
        if (difference) return difference;
    }
    return buried_spawn_point(arena, map, twin);
}

// Joining the two

// `heirs` has, for each entity of `from`, the one of `into` that gets its brushes and patches, or
// LEVEL_NO_ENTITY.
static void inherit(Level *into, const Level *from, const uint32_t *heirs)
{
    for (size_t i = 0; i < from->brush_count; i++) {
        Brush brush = from->brushes[i];
        if (brush.entity != LEVEL_NO_ENTITY) brush.entity = heirs[brush.entity];
        if (brush.entity == LEVEL_NO_ENTITY) continue;
        Entity *heir = &into->entities[brush.entity];
        if (heir->brush_count++ == 0) heir->first_brush = into->brush_count;
        into->brushes[into->brush_count++] = brush;
    }
    for (size_t i = 0; i < from->patch_count; i++) {
        Patch patch = from->patches[i];
        if (patch.entity != LEVEL_NO_ENTITY) patch.entity = heirs[patch.entity];
        if (patch.entity == LEVEL_NO_ENTITY) continue;
        into->entities[patch.entity].patch_count++;
        into->patches[into->patch_count++] = patch;
    }
}

// With the entities of `map`, and room for the brushes and patches of both.
static Level *bare_level(Arena *arena, const Level *map, const Level *twin)
{
    Level *level = arena_copy(arena, map, 1, sizeof *map);
    if (!level) return NULL;
    level->entities = arena_copy(arena, map->entities, map->entity_count, sizeof(Entity));
    level->brushes = ARENA_ARRAY(arena, Brush, (size_t)map->brush_count + twin->brush_count);
    level->patches = ARENA_ARRAY(arena, Patch, (size_t)map->patch_count + twin->patch_count);
    level->brush_count = level->patch_count = 0;
    for (size_t i = 0; level->entities && i < level->entity_count; i++) {
        Entity *entity = &level->entities[i];
        entity->first_brush = entity->brush_count = entity->patch_count = 0;
    }
    return level;
}

const Level *level_simplified(Arena *arena, const MapSpace *map, const MapSpace *twin)
{
    assert(map->level->is_compiled && twin->level->is_compiled);
    Level *level = bare_level(arena, map->level, twin->level);
    const Entity **own = model_owners(arena, map);
    const Entity **other = model_owners(arena, twin);
    uint32_t *own_heirs = ARENA_ARRAY(arena, uint32_t, map->level->entity_count);
    uint32_t *other_heirs = ARENA_ARRAY(arena, uint32_t, twin->level->entity_count);
    if (arena->memory->exhausted) return NULL;

    for (uint32_t i = 0; i < map->level->entity_count; i++) own_heirs[i] = i;
    for (uint32_t i = 0; i < twin->level->entity_count; i++) other_heirs[i] = LEVEL_NO_ENTITY;
    for (uint32_t i = 0; i < level->model_count; i++) {
        if (!own[i] || (i > 0 && !may_be_simplified(own[i]))) continue;
        const uint32_t heir = (uint32_t)(own[i] - map->level->entities);
        own_heirs[heir] = LEVEL_NO_ENTITY;
        other_heirs[other[i] - twin->level->entities] = heir;
    }
    inherit(level, twin->level, other_heirs);
    inherit(level, map->level, own_heirs);
    return level;
}
