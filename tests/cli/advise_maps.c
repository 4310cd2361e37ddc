#include <stdlib.h>

#include "analysis/advice/portal_advice.h"
#include "compile/maps/portals/clusters.h"
#include "parser/map/contents.h"
#include "parser/map/map_text.h"
#include "tests/hardening/sweep.h"
#include "tests/support/map_files.h"
#include "tests/support/support.h"

SUITE(advise_maps);

// Two halls in a row along x, each with a floor of tiles at two heights and so with many areas. The
// wall between them has two doorways.

enum { TILES = 18, TILE = 64, HALL = TILES * TILE, WALL = 64, HEIGHT = 192, DOOR = 128 };

static void add_box(Buffer *text, Box box, const char *shader)
{
    buffer_append(text, STR("{\n"));
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const Vec3 corner = face % 2 ? box.high : box.low;
        const Vec3 points[] = {vec3_add(corner, vec3_on_axis((axis + 2 - face % 2) % 3, 8)), corner,
                               vec3_add(corner, vec3_on_axis((axis + 1 + face % 2) % 3, 8))};
        for (size_t i = 0; i < 3; i++)
            buffer_format(text, "( %.0f %.0f %.0f ) ", points[i].x, points[i].y, points[i].z);
        buffer_format(text, "%s 0 0 0 1 1\n", shader);
    }
    buffer_append(text, STR("}\n"));
}

static void add_wall(Buffer *text, Vec3 low, Vec3 high)
{
    add_box(text, (Box){low, high}, "base/wall");
}

static void add_hall(Buffer *text, double west, int tiles)
{
    for (int i = 1; i < tiles; i += 2) {
        const double at = i * TILE;
        if (i + 1 < tiles)
            add_wall(text, (Vec3){west + at, 0, 0}, (Vec3){west + at + TILE, HALL, 4});
        for (int j = 0; j < tiles; j += 2)
            add_wall(text, (Vec3){west + j * TILE, at, 0},
                     (Vec3){west + (j + 1) * TILE, at + TILE, 8 + i % 4});
    }
}

// `brushes` join the world, and `entities` follow it.
static const char *halls_with(int tiles, bool has_wall, const char *brushes, const char *entities)
{
    const double east = 2 * HALL + WALL;
    Buffer text = {.memory = test_arena()->memory};
    buffer_append(&text, STR(WORLDSPAWN));
    add_wall(&text, (Vec3){0, 0, -16}, (Vec3){east, HALL, 0});
    add_wall(&text, (Vec3){0, 0, HEIGHT}, (Vec3){east, HALL, HEIGHT + 16});
    add_wall(&text, (Vec3){-16, 0, 0}, (Vec3){0, HALL, HEIGHT});
    add_wall(&text, (Vec3){east, 0, 0}, (Vec3){east + 16, HALL, HEIGHT});
    add_wall(&text, (Vec3){0, -16, 0}, (Vec3){east, 0, HEIGHT});
    add_wall(&text, (Vec3){0, HALL, 0}, (Vec3){east, HALL + 16, HEIGHT});
    add_hall(&text, 0, tiles);
    add_hall(&text, HALL + WALL, tiles);
    if (has_wall) add_wall(&text, (Vec3){HALL, DOOR, 0}, (Vec3){HALL + WALL, HALL - DOOR, HEIGHT});
    buffer_format(
        &text, "%s}\n{\n\"classname\" \"info_player_deathmatch\"\n\"origin\" \"32 32 40\"\n}\n%s",
        brushes, entities);
    return buffer_finish(&text, test_arena()).start;
}

static const char *halls(bool has_wall, const char *brushes, const char *entities)
{
    return halls_with(TILES, has_wall, brushes, entities);
}

static const char *brush(Box box, const char *shader)
{
    Buffer text = {.memory = test_arena()->memory};
    add_box(&text, box, shader);
    return buffer_finish(&text, test_arena()).start;
}

// As an editor imports them.
static const char *brushes_in(const char *path)
{
    const char *text = read_file(path).start;
    return arena_string(test_arena(), str_between(strstr(text, "// brush 0"), strrchr(text, '}')));
}

Test(advise_maps, the_brushes_that_are_written_work_when_imported)
{
    write_file("a.map", halls(true, "", ""));
    expect_contains(shell("muster check a.map").out, "'muster advise' shows where");
    const Outcome outcome = shell("muster advise a.map -o portals.map");
    cr_assert(outcome.status == 0, "%s", outcome.err);
    expect_contains(outcome.out, "each one works");
    expect_lacks(outcome.out, "still too large");
    write_file("b.map", halls(true, brushes_in("portals.map"), ""));
    expect_lacks(shell("muster check b.map --notes").out, "cluster");
    expect_contains(shell("muster inspect b.map").out, " 2 clusters");
    expect_contains(shell("muster advise b.map").out, "No clusterportal is needed");
}

Test(advise_maps, the_plot_calls_the_brushes_by_their_numbers_in_the_advice)
{
    write_file("a.map", halls(true, "", ""));
    const char *svg = shell("muster plot a.map --advice -o a.svg && cat a.svg").out;
    expect_contains(svg, "Brush n of muster advise (2)");
    expect_contains(svg, "Clusterportal +0 at 1168 64 96");
    expect_contains(svg, "Clusterportal +1 at 1168 1088 96");
}

Test(advise_maps, json_has_the_boxes_and_the_sizes_also_for_a_map_in_a_package)
{
    write_pk3("a.pk3", {"maps/a.map", str_from(halls(true, "", ""))});
    const char *json = shell("muster advise a.pk3 --format json").out;
    expect_contains(json, "\"portals\":[{\"low\":[1160,0,0],\"high\":[1176,128,192],");
    expect_contains(json, "{\"low\":[1160,1024,0],\"high\":[1176,1152,192],");
    const char *sizes = strstr(json, "\"largest_cluster\":{\"before\":");
    cr_assert(sizes != NULL);
    char *rest = NULL;
    cr_expect(strtol(strchr(strchr(sizes, '{'), ':') + 1, &rest, 10) > 500);
    cr_expect(strtol(rest + strlen(",\"after\":"), NULL, 10) < 400);
}

Test(advise_maps, a_dropped_portal_of_the_map_is_completed)
{
    const Box door = {{HALL + 24, 0, 0}, {HALL + 40, DOOR, HEIGHT}};
    write_file("a.map", halls(true, brush(door, "common/clusterportal"), ""));
    const char *text = shell("muster advise a.map -o portals.map").out;
    expect_contains(text, "make 1 of the map's dropped");
    expect_lacks(read_file("portals.map").start, "// brush 1");
}

Test(advise_maps, nothing_is_proposed_for_open_ground_or_round_a_teleporter)
{
    const char *teleporter =
        text_of("{\n\"classname\" \"trigger_teleport\"\n\"target\" \"far\"\n%s}\n"
                "{\n\"classname\" \"misc_teleporter_dest\"\n\"targetname\" \"far\"\n"
                "\"origin\" \"2000 500 64\"\n}\n",
                brush((Box){{128, 512, 0}, {192, 576, 128}}, "common/trigger"));
    const char *maps[] = {halls(false, "", ""), halls(true, "", teleporter)};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        write_file("a.map", maps[i]);
        const Outcome outcome = shell("muster advise a.map -o portals.map");
        cr_expect(outcome.status == 0 && !file_exists("portals.map"));
        expect_contains(outcome.out, "Nothing can be sealed");
    }
}

Test(advise_maps, only_its_own_unedited_brushes_are_replaced)
{
    const char *map = halls(true, "", "");
    write_file("a.map", map);
    cr_expect(shell("muster advise a.map -o a.map").status == 2);
    expect_text(read_file("a.map").start, map);
    cr_expect(shell("muster advise a.map -o b.map && muster advise a.map -o b.map").status == 0);
    cr_expect(shell("echo '// mine' >> b.map && muster advise a.map -o b.map").status == 2);
}

Test(advise_maps, what_cannot_be_advised_is_refused)
{
    write_bytes("alone.aas", small_aas(5, 0));
    expect_contains(shell("muster advise alone.aas").err, "name the .bsp or .map");
    write_file("leak.map", text_of(WORLDSPAWN "%s}\n{\n\"classname\" \"info_player_deathmatch\"\n"
                                              "\"origin\" \"0 0 200\"\n}\n",
                                   cube_text("base/wall", "base/wall")));
    cr_expect(shell("muster advise leak.map").status == 1);
    expect_contains(shell("muster advise leak.map --soldiers 5 -o b.map").err,
                    "--soldiers is for a server, and --output for a map");
}

// Without the command

static MapModel model_of(const char *text, AreaStyle style)
{
    Arena *arena = test_arena();
    Level *level = ARENA_NEW(arena, Level);
    Diagnostics diagnostics = {.arena = arena};
    map_text_read(arena, source_new(arena, "a.map", str_from(text)), level, &diagnostics);
    diagnostics_free(&diagnostics);
    level_apply_shaders(level, &(ShaderSources){0});
    return *map_model_build(arena, &(MapFiles){.source = level},
                            &(MapOptions){.style = style, .workers = {1}});
}

Test(advise_maps, areas_for_bots_are_divided_where_no_brush_could_do_it)
{
    const char *text = halls(false, "", "");
    cr_expect(largest_cluster_size(model_of(text, AREAS_LIKE_BSPC).areas) > LARGEST_GOOD_CLUSTER);
    cr_expect(largest_cluster_size(model_of(text, AREAS_FOR_BOTS).areas) <= LARGEST_GOOD_CLUSTER);
}

static bool advise(const void *map, muster_allocator allocator, Buffer *result)
{
    Memory memory = {.reallocate = allocator.reallocate, .user = allocator.user};
    Arena arena = {.memory = &memory};
    PortalAdvice advice;
    const bool is_done = portal_advice_make(&arena, map, &(Workers){1}, &advice);
    if (is_done) buffer_format(result, "%zu brushes", advice.proposal_count);
    arena_free(&arena);
    return is_done;
}

// Our few areas are too many, since the .aas shows that bspc makes far more.
Test(advise_maps, the_size_in_an_aas_counts_and_any_allocation_may_fail)
{
    MapModel map = model_of(halls_with(8, true, "", ""), AREAS_LIKE_BSPC);
    AasCluster clusters[] = {{0}, {.area_count = LARGEST_GOOD_CLUSTER + 200}};
    map.files.aas = &(Aas){.clusters = clusters, .cluster_count = COUNT_OF(clusters)};
    map.compiled = map.judged;
    expect_text(sweep("advice", EACH_NEW_PATH, advise, &map), "2 brushes");
}

// One cluster of areas in a ring.
static const char *findings_for_ring(uint32_t size)
{
    Arena *arena = test_arena();
    Aas aas;
    cr_assert(aas_read(arena, small_aas(5, 0), &aas) == NULL);
    aas.areas = ARENA_ARRAY(arena, AasArea, size + 1);
    aas.reachabilities = ARENA_ARRAY(arena, AasReachability, size + 1);
    aas.area_count = aas.reachability_count = size + 1;
    for (uint32_t i = 1; i <= size; i++) {
        aas.areas[i] = (AasArea){.first_reachability = i, .reachability_count = 1};
        aas.reachabilities[i] = (AasReachability){.to = i % size + 1, .type = TRAVEL_WALK};
    }
    cr_assert(areas_store_clusters(arena, &aas));
    Buffer file = {.memory = arena->memory};
    aas_write(&file, &aas);
    write_bytes("ring.aas", buffer_finish(&file, arena));
    return shell("muster check ring.aas").out;
}

Test(advise_maps, a_large_cluster_is_a_risk_only_if_its_tables_can_fill_a_default_server)
{
    const char *slow = findings_for_ring(4000);
    expect_contains(slow, "'muster aas' writes");
    expect_lacks(slow, "crash");
    expect_contains(findings_for_ring(5000), "up to 71 MB, can crash a server");
}
