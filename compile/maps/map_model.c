#include "compile/maps/map_model.h"

#include "compile/maps/map_edits.h"
#include "compile/maps/map_twins.h"
#include "parser/map/contents.h"

// The mapper wants the answer for what was just saved. Unless it has changed, the .bsp is the
// better source: it knows each brush's contents, and has the brushes of models.
static const MapSpace *newest_space(const MapModel *model)
{
    if (!model->source || model->source->level->is_incomplete) return model->compiled;
    return !model->compiled || map_is_edited(model->source, model->compiled, model->twins)
               ? model->source
               : model->compiled;
}

static PortalVerdicts judge_by(Arena *arena, const MapSpace *space, const Aas *aas,
                               AreaGraph *graph)
{
    const bool can_judge = aas && area_graph_build(arena, aas, graph) && space;
    return can_judge ? portals_judge(arena, space, graph) : (PortalVerdicts){0};
}

static void find_areas(Arena *arena, MapModel *model, const MapOptions *options)
{
    const MapSpace *space = model->judged = newest_space(model);
    const Aas *fitting = model->is_stale || space != model->compiled ? NULL : model->files.aas;
    model->areas = fitting;
    if (space && (!fitting || options->builds_areas)) {
        model->aas_portals = judge_by(arena, space, fitting, &(AreaGraph){0});
        model->own = areas_build(arena, space, &options->workers);
        model->areas = model->own.aas;
    }
    model->portals = judge_by(arena, space, model->areas, &model->graph);
}

static const MapModel *build_model(Arena *arena, const MapFiles *files, const MapOptions *options)
{
    MapModel *model = arena_copy(arena, &(MapModel){.files = *files}, 1, sizeof *model);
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
