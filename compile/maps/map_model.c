#include "compile/maps/map_model.h"

#include "base/random.h"
#include "compile/maps/map_twins.h"
#include "compile/maps/simplified_twin.h"
#include "parser/map/contents.h"

// Whether a .map has been edited since its .bsp was compiled.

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

// Only what can change the areas or their reachabilities counts: new textures or lights do not.
// `twins` holds, for each entity of `compiled`, its twin in `source` or NULL.
static bool map_is_edited(const MapSpace *source, const MapSpace *compiled,
                          const Entity *const *twins)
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

// The model

// The mapper wants the answer for what was just saved. Unless it has changed, the .bsp is the
// better source: it knows each brush's contents, and has the brushes of models.
static const MapSpace *newest_space(const MapModel *model)
{
    if (!model->source || model->source->level->is_incomplete) return model->compiled;
    return !model->compiled || map_is_edited(model->source, model->compiled, model->twins)
               ? model->source
               : model->compiled;
}

// NULL if the twin does not fit.
static const MapSpace *simplified_space(Arena *arena, MapModel *model)
{
    const MapSpace *twin = map_space_build(arena, model->files.twin);
    if (!twin) return NULL;
    model->twin_difference = twin_difference(arena, model->compiled, twin);
    if (model->twin_difference) return NULL;
    const Level *level = level_simplified(arena, model->compiled, twin);
    return level ? map_space_build(arena, level) : NULL;
}

static PortalVerdicts judge_by(Arena *arena, const MapSpace *space, const Aas *aas,
                               AreaGraph *graph)
{
    const bool can_judge = aas && area_graph_build(arena, aas, graph) && space;
    return can_judge ? portals_judge(arena, space, graph) : (PortalVerdicts){0};
}

static void find_areas(Arena *arena, MapModel *model, const MapOptions *options)
{
    const MapSpace *space = model->judged =
        model->files.twin ? simplified_space(arena, model) : newest_space(model);
    const Aas *fitting = model->is_stale || space != model->compiled ? NULL : model->files.aas;
    model->areas = fitting;
    if (space && (!fitting || options->builds_areas)) {
        model->aas_portals = judge_by(arena, space, fitting, &(AreaGraph){0});
        model->own = areas_build(arena, space, options->style, &options->workers);
        model->areas = model->own.aas;
    }
    model->portals = judge_by(arena, space, model->areas, &model->graph);
}

static const MapModel *build_model(Arena *arena, const MapFiles *files, const MapOptions *options)
{
    MapModel *model =
        arena_copy(arena, &(MapModel){.files = *files, .style = options->style}, 1, sizeof *model);
    if (!model) return NULL;
    if (files->source) model->source = map_space_build(arena, files->source);
    if (files->compiled) model->compiled = map_space_build(arena, files->compiled);
    if (model->source && model->compiled)
        model->twins = entity_twins(arena, model->compiled, model->source);
    model->is_stale =
        files->aas && files->compiled && files->aas->bsp_checksum != files->compiled->checksum;
    if (!arena->memory->exhausted) find_areas(arena, model, options);
    return arena->memory->exhausted ? NULL : model;
}

// Nearly all brushes with mixed faces are solid in compiled maps. So if the map leaks without them,
// its compiler made them solid.
const MapModel *map_model_build(Arena *arena, const MapFiles *files, const MapOptions *options)
{
    const MapModel *model = build_model(arena, files, options);
    if (!model || model->own.outcome != AREAS_LEAK || model->judged != model->source) return model;
    MapFiles sealed = *files;
    sealed.source = level_with_mixed_brushes_solid(arena, files->source);
    return sealed.source ? build_model(arena, &sealed, options) : model;
}

const PortalVerdict *map_contrary_verdict(const MapModel *model, const PortalVerdict *verdict)
{
    if (model->aas_portals.count == 0) return NULL;
    const PortalVerdict *other = &model->aas_portals.items[verdict - model->portals.items];
    return portal_works(other) != portal_works(verdict) ? other : NULL;
}

const PortalVerdict *map_portal_verdict(const MapModel *model, const MapSpace *space,
                                        const Body *body)
{
    if (model->judged && space != model->judged) body = body_twin(body, model->judged);
    size_t low = 0;
    for (size_t high = model->portals.count; body && low < high;) {
        const size_t middle = low + (high - low) / 2;
        const PortalVerdict *verdict = &model->portals.items[middle];
        if (verdict->body == body) return verdict;
        if (verdict->body < body) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}
