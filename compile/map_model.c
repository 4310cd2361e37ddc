#include "compile/map_model.h"

#include "compile/map_twins.h"

const MapModel *map_model_build(Arena *arena, const MapFiles *files)
{
    MapModel *model = arena_copy(arena, &(MapModel){*files, .areas = files->aas}, 1, sizeof *model);
    if (!model) return NULL;
    if (files->source) model->source = map_space_build(arena, files->source);
    if (files->compiled) model->compiled = map_space_build(arena, files->compiled);
    if (model->source && model->compiled)
        model->twins = entity_twins(arena, model->compiled, model->source);

    model->is_stale =
        files->aas && files->compiled && files->aas->bsp_checksum != files->compiled->checksum;
    if (model->areas && area_graph_build(arena, model->areas, &model->graph) && !model->is_stale)
        model->judged = model->compiled ? model->compiled : model->source;
    if (model->judged) model->portals = portals_judge(arena, model->judged, &model->graph);
    return arena->memory->exhausted ? NULL : model;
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
        *(verdict->body < body ? &low : &high) = middle + (verdict->body < body);
    }
    return NULL;
}
