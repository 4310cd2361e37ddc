#include "compile/maps/map_edits.h"

#include "base/random.h"

#define TELLING_MATTER (~(unsigned)MATTER_NODROP)

typedef struct {
    const Body *wanted;
    bool is_found;
} Search;

static bool try_body(void *context, const Body *body)
{
    Search *search = context;
    search->is_found = body->matter == search->wanted->matter &&
                       hulls_are_alike(&body->hull, &search->wanted->hull);
    return !search->is_found;
}

static bool has_body_like(const MapSpace *space, const Body *body)
{
    Search search = {.wanted = body};
    const Vec3 centre = box_centre(body->hull.bounds);
    space_visit(space, box_grown((Box){centre, centre}, 1), body->matter, try_body, &search);
    return search.is_found;
}

// The compiler may turn the triangles of a misc_model into slanted brushes.
static bool has_bodies_of(const MapSpace *space, const MapSpace *other, bool allows_for_models)
{
    for (size_t i = 0; i < other->body_count; i++) {
        const Body *body = &other->bodies[i];
        const bool may_be_model = allows_for_models && body->brush &&
                                  body->matter & MATTER_OBSTACLE && !hull_is_box(&body->hull);
        if (body->matter & TELLING_MATTER && !may_be_model && !has_body_like(space, body))
            return false;
    }
    return true;
}

static bool shapes_links(const Entity *entity)
{
    return entity_is_item(entity) || entity_is_spawn_point(entity) ||
           entity_is(entity, "trigger_push") || entity_is(entity, "trigger_teleport") ||
           entity_is(entity, "misc_teleporter_dest") || entity_is(entity, "target_position") ||
           entity_is(entity, "target_teleporter") || entity_is(entity, "func_plat") ||
           entity_is(entity, "func_bobbing");
}

// The same for the same entities in any order, wherever they are.
static uint32_t digest_of_keys(const Level *level)
{
    static const char *const keys[] = {"classname",  "target", "targetname",
                                       "spawnflags", "angle",  "height"};
    uint32_t sum = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        uint32_t digest = 0;
        for (size_t j = 0; j < COUNT_OF(keys) && shapes_links(&level->entities[i]); j++)
            digest = digest * 31 + str_hash(entity_value(&level->entities[i], keys[j]));
        sum += (uint32_t)random_mix(digest);
    }
    return sum;
}

bool map_is_edited(const MapSpace *source, const MapSpace *compiled, const Entity *const *twins)
{
    for (size_t i = 0; i < compiled->level->entity_count; i++) {
        if (shapes_links(&compiled->level->entities[i]) && !twins[i]) return true;
    }
    bool has_models = false;
    for (size_t i = 0; i < source->level->entity_count; i++)
        has_models |= entity_is(&source->level->entities[i], "misc_model");
    return digest_of_keys(source->level) != digest_of_keys(compiled->level) ||
           !has_bodies_of(compiled, source, false) || !has_bodies_of(source, compiled, has_models);
}
