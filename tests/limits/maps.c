// The limits on Quake 3 maps.
#include "base/bytes.h"
#include "compile/maps/areas/cells.h"
#include "compile/maps/game_limits.h"
#include "compile/maps/portals/clusters.h"
#include "parser/map/lumps.h"
#include "tests/limits/page.h"
#include "tests/support/configs.h"
#include "tests/support/map_files.h"

SUITE(limits_maps);

#define SIDE "( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 ) a 0 0 0 1 1\n"

static const char *world_of(const char *brushes)
{
    return write_file("a.map", text_of(WORLDSPAWN "%s}\n", brushes));
}

static const char *far_point(size_t distance)
{
    return complaints("map/syntax",
                      world_of(text_of("{\n( -%zu 0 64 ) ( 0 1 64 ) ( 1 0 64 ) a 0 0 0 1 1\n%s",
                                       distance, cube_text("a", "a") + 2)));
}

// A cube whose first side is stated again and again.
static const char *many_sides(size_t count)
{
    return complaints("map/bad-brush", world_of(text_of("{\n%s%s", repeated(SIDE, count - 6),
                                                        cube_text("a", "a") + 2)));
}

static const char *past_listed(const char *said, size_t count)
{
    size_t listed = 0;
    for (const char *end = strchr(said, '\n'); end; end = strchr(end + 1, '\n')) listed++;
    cr_expect(listed == count, "%zu of %zu are listed", listed, count);
    return strstr(said, "the limit") ? strstr(said, "the limit") : "";
}

static const char *map_errors(size_t count)
{
    const char *brush = "{\n" SIDE "( 0 0 x )\n}\n";
    return past_listed(complaints("map/syntax", world_of(repeated(brush, count))), count);
}

static const char *shader_errors(size_t count)
{
    write_file("a.shader", repeated("textures/a\n{\n}\n}\n", count));
    return past_listed(complaints("map/shader-syntax", "a.shader"), count);
}

// Node 0 is a dummy, as in an .aas.
static const char *deep_tree(size_t depth)
{
    Buffer nodes = {.memory = test_arena()->memory};
    for (uint32_t i = 0; i <= depth; i++) {
        const uint32_t words[] = {0, i > 0 && i < depth ? i + 1 : 0, 0};
        for (size_t j = 0; j < COUNT_OF(words); j++) bytes_put_u32(&nodes, words[j]);
    }
    LumpFile file = {.arena = test_arena()};
    lump_require_tree(&(Lump){&file, {"node", 12}, nodes.items, (uint32_t)depth + 1}, 1, true);
    buffer_free(&nodes);
    return file.fault ? file.fault : "";
}

Test(limits_maps, reading)
{
    expect_both_sides(stated("a coordinate in a `.map`", LIMIT_COORDINATE), far_point);
    expect_both_sides(stated("sides of a brush", LIMIT_BRUSH_SIDES), many_sides);
    expect_both_sides(stated("depth of the node tree", LIMIT_NODE_DEPTH), deep_tree);
    const Limit errors = stated("syntax errors in a file", LIMIT_SYNTAX_ERRORS);
    expect_both_sides(errors, map_errors);
    expect_both_sides(errors, shader_errors);
}

static size_t count_cells(const Cell *cell)
{
    return 1 + (cell->parts ? count_cells(&cell->parts[0]) + count_cells(&cell->parts[1]) : 0);
}

static AreasOutcome outcome_within(const MapSpace *space, size_t bodies, size_t cells, size_t areas)
{
    return areas_build_within(test_arena(), space, AREAS_LIKE_BSPC, &(Workers){1},
                              (AreaLimits){bodies, cells, areas})
        .outcome;
}

// A map at these limits takes many seconds and hundreds of megabytes. So the limits are lowered to
// just what a small one needs.
Test(limits_maps, building_areas)
{
    Project *project =
        open_project(SOURCE_FOLDER "/tests/hardening/inputs/maps/hall.map", STAGE_CHECK);
    const MapSpace *space = project->map->source;
    Solids solids;
    cr_assert(solids_of_space(test_arena(), space, &solids));
    const size_t bodies = space->body_count;
    const size_t cells =
        count_cells(cell_tree_build(test_arena(), &solids, &(Workers){1}, LIMIT_AREA_CELLS));
    const size_t areas = project->map->areas->area_count;
    cr_expect(outcome_within(space, bodies, cells, areas) == AREAS_BUILT);
    cr_expect(outcome_within(space, bodies - 1, cells, areas) == AREAS_TOO_MANY_BODIES);
    cr_expect(outcome_within(space, bodies, cells - 1, areas) == AREAS_TOO_INTRICATE);
    cr_expect(outcome_within(space, bodies, cells, areas - 1) == AREAS_TOO_INTRICATE);
    project_free(project);

    const Limit most_bodies = stated("brushes and patch facets", LIMIT_AREA_BODIES);
    const MapSpace crowded = {.body_count = most_bodies.value + 1};
    expect_named(
        most_bodies,
        areas_fault(areas_build(test_arena(), &crowded, AREAS_LIKE_BSPC, &(Workers){1}).outcome));
    const char *intricate = areas_fault(AREAS_TOO_INTRICATE);
    expect_named(stated("cells that space is cut into", LIMIT_AREA_CELLS), intricate);
    expect_named(stated("areas", LIMIT_AREAS), intricate);
}

// A row of areas in which every second is a candidate, between two ordinary ones.
static const char *many_candidates(size_t count)
{
    Aas aas = {.area_count = (uint32_t)(2 * count + 2), .reachability_count = 1};
    aas.areas = ARENA_ARRAY(test_arena(), AasArea, aas.area_count);
    aas.reachabilities = ARENA_ARRAY(test_arena(), AasReachability, 2 * count + 1);
    for (uint32_t i = 1; i < aas.area_count; i++) {
        AasArea *area = &aas.areas[i];
        area->first_reachability = aas.reachability_count;
        area->contents = i % 2 ? 0 : AREA_CLUSTERPORTAL;
        for (uint32_t next = i - 1; i % 2 && next <= i + 1; next += 2) {
            if (next == 0 || next == aas.area_count) continue;
            aas.reachabilities[aas.reachability_count++] =
                (AasReachability){.to = next, .type = TRAVEL_WALK};
            area->reachability_count++;
        }
    }
    AreaGraph graph;
    Clustering clustering;
    cr_assert(area_graph_build(test_arena(), &aas, &graph));
    if (!cluster_areas(test_arena(), &graph, (ClusterRules){.travel = ALL_TRAVEL}, &clustering))
        return areas_fault(AREAS_TOO_INTRICATE);
    return clustering.cluster_count == count + 1 ? "" : "portals were dropped";
}

Test(limits_maps, portals)
{
    expect_both_sides(stated("candidates for a portal", LIMIT_PORTAL_CANDIDATES), many_candidates);
}

// The game's limits

static Str doorway(void)
{
    return read_file(SOURCE_FOLDER "/examples/doorway.bsp");
}

static const char *many_entities(size_t count)
{
    const char *spawn = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"-256 0 32\"\n}\n";
    const char *text = text_of(WORLDSPAWN "}\n%s%s", spawn, repeated("{\n}\n", count - 2));
    write_bytes("a.bsp", with_lump(doorway(), BSP_ENTITIES, str_from(text)));
    return refusal("aas a.bsp");
}

// All but the world's are empty.
static const char *many_models(size_t count)
{
    enum { MODEL_BYTES = 40 };
    const Str bsp = doorway();
    char *models = ARENA_ARRAY(test_arena(), char, count *MODEL_BYTES);
    memcpy(models, bsp.start + little_u32(bsp.start + 8 + (size_t)8 * BSP_MODELS), MODEL_BYTES);
    write_bytes("a.bsp", with_lump(bsp, BSP_MODELS, (Str){models, count * MODEL_BYTES}));
    return refusal("aas a.bsp");
}

// The tree goes on in front of one node and behind the next.
static const char *deep_areas(size_t depth)
{
    Aas aas = {.nodes = ARENA_ARRAY(test_arena(), AasNode, depth + 1),
               .node_count = (uint32_t)depth + 1};
    for (size_t i = 1; i < depth; i++) aas.nodes[i].children[i % 2] = (int32_t)i + 1;
    const char *fault = areas_past_game_limit(test_arena(), &aas);
    return fault ? fault : "";
}

Test(limits_maps, writing_an_aas)
{
    expect_both_sides(stated("entities", LIMIT_GAME_ENTITIES), many_entities);
    expect_both_sides(stated("models", LIMIT_GAME_MODELS), many_models);
    expect_both_sides(stated("depth of the areas' tree", LIMIT_GAME_NODE_DEPTH), deep_areas);
}
