// The stages are those of bspc. The brushes are expanded by the player's box (csg.c), and a BSP
// tree is built from their exposed faces (tree.c) and cut at ledges (cells.c). A flood finds the
// leaves that are inside the map, and those are merged into convex areas (leaves.c) and stored
// (store.c). Then come the doorways, the reachabilities and the clusters.
#include "compile/maps/areas/area_build.h"

#include "base/limits.h"
#include "compile/maps/areas/leaves.h"
#include "compile/maps/portals/clusters.h"
#include "compile/maps/portals/division.h"
#include "compile/maps/portals/doorways.h"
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

// An area may reach from floor to ceiling, and a bot who is in the area of his goal just walks to
// where that is, seen from above. So our own files have a level cut wherever he and his goal could
// be in one area and at different heights.

#define GOAL_DEPTH 51.0 // the game seeks an item's area up to just under this far below it

static Box cut_under_suspended_item(const MapSpace *space, const Entity *item)
{
    const Box player = box_moved(CROUCHED_BOX, entity_origin(item));
    const Vec3 cut = vec3_add(entity_origin(item), (Vec3){0, 0, -GOAL_DEPTH});
    const bool is_in_reach =
        space_sweep(space, player, (Vec3){0, 0, -1.1 * GOAL_DEPTH}, MATTER_OBSTACLE).body ||
        space_find(space, player, MATTER_LIQUID, 0);
    return is_in_reach ? EMPTY_BOX : (Box){cut, cut};
}

// A level rectangle, or an empty box if the entity calls for no cut.
static Box cut_for(const MapSpace *space, const Entity *entity)
{
    if (entity_is_item(entity) && entity_has_flag(entity, ITEM_IS_SUSPENDED))
        return cut_under_suspended_item(space, entity);
    const double height = space_lift_height(space, entity);
    if (height <= 2 * GOAL_DEPTH) return EMPTY_BOX;
    Box deck = box_touching_origins(space_entity_bounds(space, entity), STANDING_BOX);
    deck.low.z = deck.high.z = deck.high.z - height + GOAL_DEPTH;
    return deck;
}

// False if that makes too many cells.
static bool cut_levels(Arena *scratch, Cell *root, const MapSpace *space, size_t most_cells)
{
    size_t count = 0;
    for (uint32_t i = 0; i < space->level->entity_count && count <= most_cells; i++) {
        const Box cut = cut_for(space, &space->level->entities[i]);
        if (!box_is_empty(cut)) count += cells_cut_level(scratch, root, cut);
    }
    return count <= most_cells;
}

// All but the reachabilities and the clusters.
static OwnAreas shape_areas(Arena *arena, Arena *scratch, const MapSpace *space, AreaStyle style,
                            const Workers *workers, AreaLimits limits, Aas *aas)
{
    Solids solids;
    if (!solids_of_space(scratch, space, &solids) || box_is_empty(solids.bounds))
        return without_areas(AREAS_HAVE_NO_PLACE);
    solids.rounds_heights = style != AREAS_LIKE_BSPC;
    Cell *root = cell_tree_build(scratch, &solids, workers, limits.cells);
    if (!root || (style != AREAS_LIKE_BSPC && !cut_levels(scratch, root, space, limits.cells)))
        return without_areas(AREAS_TOO_INTRICATE);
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

static bool has_drawn_portals(const Aas *aas)
{
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (area_is_drawn_candidate(&aas->areas[i])) return true;
    }
    return false;
}

// The game overprices every route through a portal. So in our own files doorways are portals only
// where a mapper's portal may rely on one. Otherwise they are just places for team games' detours.
static bool link_and_cluster(Arena *arena, const MapSpace *space, AreaStyle style,
                             const Workers *workers, Aas *aas)
{
    const uint32_t doorway = AREA_VIEWPORTAL | AREA_ROUTEPORTAL;
    const bool has_doorway_portals = style == AREAS_LIKE_BSPC || has_drawn_portals(aas);
    if (has_doorway_portals) areas_mark_doorways(arena->memory, aas, doorway | AREA_CLUSTERPORTAL);
    if (!reachabilities_build(arena, space, style, aas, workers) ||
        !areas_store_clusters(arena, aas) ||
        (style != AREAS_LIKE_BSPC &&
         !clusters_divide(arena, aas, space->level, LARGEST_GOOD_CLUSTER)))
        return false;
    if (!has_doorway_portals) areas_mark_doorways(arena->memory, aas, doorway);
    return true;
}

OwnAreas areas_build_within(Arena *arena, const MapSpace *space, AreaStyle style,
                            const Workers *workers, AreaLimits limits)
{
    if (space->body_count > limits.bodies) return without_areas(AREAS_TOO_MANY_BODIES);
    Aas *aas = ARENA_NEW(arena, Aas);
    if (!aas) return without_areas(AREAS_NOT_BUILT);
    Arena scratch = {.memory = arena->memory};
    OwnAreas own = shape_areas(arena, &scratch, space, style, workers, limits, aas);
    arena_free(&scratch);
    if (own.aas) {
        aas->bsp_checksum = space->level->checksum;
        aas->is_by_muster = style != AREAS_LIKE_BSPC;
        if (!link_and_cluster(arena, space, style, workers, aas))
            own = without_areas(AREAS_TOO_INTRICATE);
    }
    return arena->memory->exhausted ? without_areas(AREAS_NOT_BUILT) : own;
}

OwnAreas areas_build(Arena *arena, const MapSpace *space, AreaStyle style, const Workers *workers)
{
    const AreaLimits limits = {
        .bodies = LIMIT_AREA_BODIES, .cells = LIMIT_AREA_CELLS, .areas = LIMIT_AREAS};
    return areas_build_within(arena, space, style, workers, limits);
}
