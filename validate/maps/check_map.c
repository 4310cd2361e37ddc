// A map as a whole: its .aas, its areas, its clusters, and the order of the other checks.
#include "validate/maps/map_check.h"

#include "base/limits.h"
#include "compile/maps/portals/clusters.h"

enum {
    ROUTING_BYTES = 3, // for each pair of a cluster's areas, once both have been start and goal
    DEFAULT_ZONE_MEGS = 48, // of ioquake3, which keeps its routing tables there
};

static void check_aas_file(const MapModel *model, Diagnostics *diagnostics)
{
    const MapFiles *files = &model->files;
    if (files->compiled && !files->aas && !files->has_damaged_aas) {
        Diagnostic *diag = diag_report(diagnostics, RULE_MAP_NO_AAS, files->compiled->place,
                                       "the map has no .aas, so bots cannot play it");
        diag_help(diag, "run 'muster aas' on the .bsp");
    } else if (model->is_stale) {
        Diagnostic *diag =
            diag_report(diagnostics, RULE_MAP_STALE_AAS, files->aas_place,
                        "this .aas was made for another .bsp, so the game refuses it");
        diag_help(
            diag,
            "run 'muster aas' on the .bsp; any change to that calls for it, even new lighting");
    } else if (files->aas && !files->aas->is_optimised) {
        diag_report(
            diagnostics, RULE_MAP_UNOPTIMISED_AAS, files->aas_place,
            "this .aas is not optimised; 'muster aas' or bspc -optimize makes a smaller one");
    }
}

// Where to report what concerns the areas as a whole.
static Str areas_place(const MapCheck *check)
{
    const MapModel *model = check->model;
    const bool are_own = model->own.outcome != AREAS_NOT_BUILT;
    return are_own ? model->judged->level->entities->place : model->files.aas_place;
}

static void check_clusters(const MapCheck *check)
{
    const Aas *aas = check->model->areas;
    const Box *bounds = cluster_bounds(check->scratch, aas);
    for (uint32_t i = 1; bounds && i < aas->cluster_count; i++) {
        const uint32_t size = aas->clusters[i].area_count;
        if (size <= LARGEST_GOOD_CLUSTER || box_is_empty(bounds[i])) continue;
        const uint64_t linked = aas->clusters[i].reachable_area_count;
        const unsigned megs = (unsigned)(ROUTING_BYTES * linked * linked >> 20);
        const char *risk =
            megs < DEFAULT_ZONE_MEGS
                ? ""
                : arena_format(check->scratch,
                               ", and their routing tables, of up to %u MB, can crash a server "
                               "with the default com_zoneMegs",
                               megs);
        Diagnostic *diag = diag_report(
            check->diagnostics, RULE_MAP_LARGE_CLUSTER, areas_place(check),
            "cluster %u, from %s to %s, has %u areas; over %d, bots can make the game "
            "stutter%s",
            (unsigned)i, point_text(check, bounds[i].low), point_text(check, bounds[i].high),
            (unsigned)size, LARGEST_GOOD_CLUSTER, risk ? risk : "");
        diag_help(diag, aas->is_by_muster
                            ? "it cannot be divided further; if a teleporter or a jump pad in it "
                              "is very large, make that smaller"
                            : "'muster aas' writes an .aas in which it is divided; to stay with "
                              "bspc, 'muster advise' shows where clusterportals can go");
    }
}

// The map compiler takes these out.
static bool is_compiled_away(const Entity *entity)
{
    return entity->is_omitted || entity_is(entity, "light") || entity_is(entity, "misc_model") ||
           entity_is(entity, "func_group") || str_starts_with(entity_class(entity), STR("_"));
}

static void check_entity_count(const MapModel *model, Diagnostics *diagnostics)
{
    const Level *level = model->files.compiled ? model->files.compiled : model->files.source;
    size_t count = 0;
    for (size_t i = 0; level && i < level->entity_count; i++)
        count += level->is_compiled || !is_compiled_away(&level->entities[i]);
    if (count <= LIMIT_GAME_ENTITIES) return;
    diag_report(diagnostics, RULE_MAP_TOO_MANY_ENTITIES, level->entities->place,
                "the map has %zu entities, and bots know of at most %d", count,
                LIMIT_GAME_ENTITIES);
}

static void check_space(MapCheck check, const MapSpace *space)
{
    if (!space) return;
    check.space = space;
    check_map_brushes(&check);
    check_map_items(&check);
    check_map_triggers(&check);
    // The clusterportals that count are a simplified twin's.
    if (check.model->files.twin) check.space = check.model->judged;
    check_map_portal_shapes(&check);
}

static void report_leak(const MapCheck *check, const Leak *leak)
{
    Diagnostic *diag = report_entity(check, RULE_MAP_LEAK, leak->entity,
                                     "is open to the void, so the map has no areas");
    diag_help(diag, "close the gap; check --point-files writes the way out, for the editor");
    diag_trail(diag, check->model->files.name, "leak", leak->trail, leak->trail_length);
}

// For a finding that rests on our own areas, and so on what is solid.
static void mark_as_prediction(const MapCheck *check, Diagnostic *finding)
{
    const char *message =
        arena_format(check->diagnostics->arena, "%s (predicted)", finding->message);
    if (message) finding->message = message;
    rests_on_contents(check, finding);
}

static void check_areas(MapCheck check)
{
    const OwnAreas *own = &check.model->own;
    check.space = check.model->judged;
    check.policy = TWINS_ARE_REPORTED;
    if (own->outcome == AREAS_TOO_MANY_BODIES || own->outcome == AREAS_TOO_INTRICATE) {
        diag_report(check.diagnostics, RULE_MAP_TOO_LARGE, areas_place(&check),
                    "the map %s, so its areas are not built", areas_fault(own->outcome));
    }
    const size_t earlier = check.diagnostics->found.count;
    if (own->outcome == AREAS_LEAK) report_leak(&check, &own->leak);
    if (check.model->areas) check_clusters(&check);
    if (check.model->areas && check.space) {
        check_map_portal_verdicts(&check);
        check_map_trigger_areas(&check);
        check_map_reach(&check);
    }
    for (size_t i = earlier; map_is_predicted(check.model) && i < check.diagnostics->found.count;
         i++)
        mark_as_prediction(&check, check.diagnostics->found.items[i]);
    check_map_predictions(&check);
}

void check_map(const MapModel *model, Arena *scratch, Diagnostics *diagnostics)
{
    const MapCheck check = {.model = model, .scratch = scratch, .diagnostics = diagnostics};
    if (!map_is_for_writing(model)) check_aas_file(model, diagnostics);
    check_entity_count(model, diagnostics);
    if (model->source && !model->source->level->is_incomplete) check_space(check, model->source);
    check_space(check, model->compiled);
    check_areas(check);
}
