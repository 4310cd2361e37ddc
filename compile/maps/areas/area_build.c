// The stages are those of bspc. The brushes are expanded by the player's box (csg.c), and a BSP
// tree is built from their exposed faces (tree.c) and cut at ledges (ledges.c). A flood finds the
// leaves that are inside the map (leaves.c). Those are merged into convex areas (merge.c) and
// stored (store.c). Then come the portals that bspc adds by itself (doorways.c), the reachabilities
// and the clusters.
#include "compile/maps/areas/area_build.h"

#include "base/limits.h"
#include "compile/maps/areas/doorways.h"
#include "compile/maps/areas/leaves.h"
#include "compile/maps/portals/clusters.h"
#include "compile/maps/reachabilities/reachabilities.h"

const char *areas_fault(AreasOutcome outcome)
{
    switch (outcome) {
    case AREAS_HAVE_NO_PLACE: return "encloses no space that a player fits in";
    case AREAS_LEAK: return "leaks into the void";
    case AREAS_TOO_MANY_BODIES: return "has more than the limit of 131072 brushes and patch facets";
    case AREAS_TOO_INTRICATE:
        return "needs more than the limit of 65535 areas, 524288 cells or 8192 portals";
    default: return "could not be read whole";
    }
}

static OwnAreas without_areas(AreasOutcome outcome)
{
    return (OwnAreas){.outcome = outcome};
}

static OwnAreas leaking(Arena *arena, Leak leak)
{
    leak.trail = arena_copy(arena, leak.trail, leak.trail_length, sizeof *leak.trail);
    return (OwnAreas){.outcome = AREAS_LEAK, .leak = leak};
}

// All but the reachabilities and the clusters.
static OwnAreas shape_areas(Arena *arena, Arena *scratch, const MapSpace *space,
                            const Workers *workers, AreaLimits limits, Aas *aas)
{
    Solids solids;
    if (!solids_of_space(scratch, space, &solids) || box_is_empty(solids.bounds))
        return without_areas(AREAS_HAVE_NO_PLACE);
    Cell *root = cell_tree_build(scratch, &solids, workers, limits.cells);
    if (!root) return without_areas(AREAS_TOO_INTRICATE);
    cells_cut_at_ledges(scratch, root);

    Leaves leaves;
    Merging merging;
    if (!leaves_find(scratch, root, space->level, workers, &leaves))
        return without_areas(AREAS_NOT_BUILT);
    if (leaves.leak.entity) return leaking(arena, leaves.leak);
    if (!leaves_merge(scratch, &leaves, &merging)) return without_areas(AREAS_NOT_BUILT);
    if (merging.area_count == 1) return without_areas(AREAS_HAVE_NO_PLACE);
    if (merging.area_count > limits.areas) return without_areas(AREAS_TOO_INTRICATE);
    if (!areas_store(arena, &solids, &leaves, merging, aas)) return without_areas(AREAS_NOT_BUILT);
    return (OwnAreas){.outcome = AREAS_BUILT, .aas = aas};
}

OwnAreas areas_build_within(Arena *arena, const MapSpace *space, const Workers *workers,
                            AreaLimits limits)
{
    if (space->body_count > limits.bodies) return without_areas(AREAS_TOO_MANY_BODIES);
    Aas *aas = ARENA_NEW(arena, Aas);
    if (!aas) return without_areas(AREAS_NOT_BUILT);
    Arena scratch = {.memory = arena->memory};
    OwnAreas own = shape_areas(arena, &scratch, space, workers, limits, aas);
    arena_free(&scratch);
    if (own.aas) {
        aas->bsp_checksum = space->level->checksum;
        areas_mark_doorways(arena->memory, aas);
        if (!reachabilities_build(arena, space, aas, workers) || !areas_store_clusters(arena, aas))
            own = without_areas(AREAS_TOO_INTRICATE);
    }
    return arena->memory->exhausted ? without_areas(AREAS_NOT_BUILT) : own;
}

OwnAreas areas_build(Arena *arena, const MapSpace *space, const Workers *workers)
{
    const AreaLimits limits = {
        .bodies = LIMIT_AREA_BODIES, .cells = LIMIT_AREA_CELLS, .areas = LIMIT_AREAS};
    return areas_build_within(arena, space, workers, limits);
}
