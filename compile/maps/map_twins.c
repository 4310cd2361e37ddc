#include "compile/maps/map_twins.h"

#include "base/map.h"

#define SAME_PLACE 1.0

typedef struct {
    const Body *wanted, *found;
} TwinSearch;

static bool try_body(void *context, const Body *body)
{
    TwinSearch *search = context;
    const Box a = search->wanted->hull.bounds;
    const Box b = body->hull.bounds;
    const bool is_alike = body->brush && vec3_distance(a.low, b.low) < SAME_PLACE &&
                          vec3_distance(a.high, b.high) < SAME_PLACE;
    if (is_alike && (!search->found || body < search->found)) search->found = body;
    return true;
}

const Body *body_twin(const Body *body, const MapSpace *other)
{
    TwinSearch search = {.wanted = body};
    const Vec3 centre = box_centre(body->hull.bounds);
    space_visit(other, box_grown((Box){centre, centre}, SAME_PLACE), body->matter, try_body,
                &search);
    return search.found;
}

// The odd offset keeps places on the editor's grid away from where rounding could go either way.
static long long cell_of(double coordinate)
{
    return llround(coordinate / 2 + 0.137);
}

static Str key_of(Arena *arena, const MapSpace *space, const Entity *entity)
{
    const Vec3 at =
        entity == space->level->entities ? (Vec3){0} : space_entity_centre(space, entity);
    const char *key = arena_format(arena, "%.*s %lld %lld %lld", STR_ARG(entity_class(entity)),
                                   cell_of(at.x), cell_of(at.y), cell_of(at.z));
    return str_from(key ? key : "");
}

const Entity *const *entity_twins(Arena *arena, const MapSpace *space, const MapSpace *other)
{
    const Entity **twins = ARENA_ARRAY(arena, const Entity *, space->level->entity_count);
    Arena scratch = {.memory = arena->memory};
    Map by_key = {arena->memory, .ignores_case = true};
    for (size_t i = other->level->entity_count; i-- > 0;) {
        Entity *entity = &other->level->entities[i];
        map_put(&by_key, key_of(&scratch, other, entity), entity);
    }
    for (size_t i = 0; twins && i < space->level->entity_count; i++)
        twins[i] = map_get(&by_key, key_of(&scratch, space, &space->level->entities[i]));
    map_free(&by_key);
    arena_free(&scratch);
    return twins;
}
