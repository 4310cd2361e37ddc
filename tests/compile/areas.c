#include "compile/maps/geometry/winding.h"
#include "compile/maps/map_model.h"
#include "compile/maps/portals/clusters.h"
#include "parser/map/contents.h"
#include "parser/map/map_text.h"
#include "tests/support/budget.h"
#include "tests/support/configs.h"
#include "tests/support/map_files.h"

SUITE(areas);

#define CASES SOURCE_FOLDER "/tests/data/maps/"
#define SHADERS " --shaders '" CASES "cases.shader'"

static const char *reported_with_shaders(const char *path)
{
    return checked(as_rules_at_lines, .paths = STRINGS(path),
                   .overrides.shaders = STRINGS(CASES "cases.shader"));
}
#define WALL "base/wall"
#define PORTAL "common/clusterportal"

// Writing maps

// A .map in the making. All that goes into it is mirrored, then turned, then moved.
typedef struct {
    Buffer text;
    bool is_mirrored;
    size_t turns;
    Vec3 shift;
} Draft;

static Vec3 placed(const Draft *d, Vec3 point)
{
    if (d->is_mirrored) point.x = -point.x;
    for (size_t i = 0; i < d->turns; i++) point = (Vec3){-point.y, point.x, point.z};
    return vec3_add(point, d->shift);
}

// Corner n is at the high end of x, y and z as its bits 0, 1 and 2 are set.
static void add_brush(Draft *d, const Vec3 corners[8], const char *shader)
{
    static const int faces[6][3] = {{0, 1, 3}, {7, 5, 4}, {0, 4, 5},
                                    {1, 5, 7}, {3, 7, 6}, {2, 6, 4}};
    buffer_append(&d->text, STR("{\n"));
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        for (size_t j = 0; j < 3; j++) {
            const Vec3 at = placed(d, corners[faces[i][d->is_mirrored ? 2 - j : j]]);
            buffer_format(&d->text, "( %.3f %.3f %.3f ) ", at.x, at.y, at.z);
        }
        buffer_format(&d->text, "%s 0 0 0 1 1\n", shader);
    }
    buffer_append(&d->text, STR("}\n"));
}

// Its top is moved by `lean`, and its high end in x by `rise`.
static void add_slanted(Draft *d, Box box, Vec3 lean, Vec3 rise, const char *shader)
{
    Vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = {i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                             i & 4 ? box.high.z : box.low.z};
        corners[i] = vec3_along(vec3_along(corner, lean, i & 4 ? 1 : 0), rise, i & 1);
    }
    add_brush(d, corners, shader);
}

static void add_box(Draft *d, Box box, const char *shader)
{
    add_slanted(d, box, (Vec3){0}, (Vec3){0}, shader);
}

static void start_entity(Draft *d, const char *class)
{
    buffer_format(&d->text, "%s{\n\"classname\" \"%s\"\n", d->text.count > 0 ? "}\n" : "", class);
}

static void add_point_entity(Draft *d, const char *class, Vec3 origin)
{
    const Vec3 at = placed(d, origin);
    start_entity(d, class);
    buffer_format(&d->text, "\"origin\" \"%g %g %g\"\n", at.x, at.y, at.z);
}

// Starts the world, with the first of the six walls round a room. The last is the ceiling.
static void start_hall(Draft *d, Vec3 size, int walls)
{
    d->text.memory = test_arena()->memory;
    start_entity(d, "worldspawn");
    for (int i = 0; i < walls; i++) {
        Box wall = box_grown((Box){.high = size}, 16);
        const Vec3 across = vec3_on_axis(i / 2, vec3_at(size, i / 2) + 16);
        wall = i % 2 ? (Box){vec3_add(wall.low, across), wall.high}
                     : (Box){wall.low, vec3_subtract(wall.high, across)};
        add_box(d, wall, WALL);
    }
}

static const char *finished(Draft *d)
{
    buffer_append(&d->text, STR("}\n"));
    return buffer_finish(&d->text, test_arena()).start;
}

static const Level *level_of(const char *text)
{
    Arena *arena = test_arena();
    Level *level = ARENA_NEW(arena, Level);
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = source_new(arena, "a.map", str_from(text));
    diagnostics_track_source(&diagnostics, source);
    map_text_read(arena, source, level, &diagnostics);
    cr_assert(diagnostics.found.count == 0);
    diagnostics_free(&diagnostics);
    level_apply_shaders(level, &(ShaderSources){0});
    return level;
}

static const MapModel *model_of(const char *text, size_t threads)
{
    const MapModel *model = map_model_build(test_arena(), &(MapFiles){.source = level_of(text)},
                                            &(MapOptions){.workers = {threads}});
    cr_assert(model && model->areas && model->source->bad_brush_count == 0);
    return model;
}

// Rooms in a grid

enum { COLUMNS = 3, ROWS = 2, ROOM = 512, HEIGHT = 256 };

static double pick(Random *random, int low, int high, int step)
{
    return low + step * (int)random_below(random, (size_t)((high - low) / step) + 1);
}

// A box in the wall that starts at `corner`, by its stretch along the wall and its heights.
static Box in_wall(Vec3 corner, int along, double from, double to, double bottom, double top)
{
    const Vec3 half = vec3_on_axis(!along, 8);
    const Vec3 low = vec3_add(vec3_on_axis(along, from), (Vec3){0, 0, bottom});
    const Vec3 high = vec3_add(vec3_on_axis(along, to), (Vec3){0, 0, top});
    return box_moved((Box){vec3_subtract(low, half), vec3_add(high, half)}, corner);
}

// Its doorway may have a half step, and a portal, which may leave a gap.
static void add_partition(Draft *d, Random *random, Vec3 corner, int along)
{
    const double from = pick(random, 96, 256, 16);
    const double to = from + pick(random, 128, 160, 16);
    const double top = pick(random, 96, 160, 32);
    add_box(d, in_wall(corner, along, 0, from, 0, HEIGHT), WALL);
    add_box(d, in_wall(corner, along, to, ROOM, 0, HEIGHT), WALL);
    add_box(d, in_wall(corner, along, from, to, top, HEIGHT), WALL);
    if (random_below(random, 4) == 0)
        add_box(d, in_wall(corner, along, from, from + 48, 0, 8), WALL);
    const size_t kind = random_below(random, 7);
    if (kind > 0)
        add_box(d, in_wall(corner, along, from, kind == 1 ? to - 64 : to, 0, top), PORTAL);
}

static Vec3 middle_of_room(size_t room)
{
    const size_t row = room / COLUMNS;
    return (Vec3){((double)(room % COLUMNS) + 0.5) * ROOM, ((double)row + 0.5) * ROOM, 24};
}

static const char *grid_of_rooms(uint64_t seed, Draft d)
{
    Random random = random_stream(seed, STR("rooms"));
    start_hall(&d, (Vec3){COLUMNS * ROOM, ROWS * ROOM, HEIGHT}, 6);
    for (size_t room = 0; room < (size_t)COLUMNS * ROWS; room++) {
        const Vec3 corner = vec3_subtract(middle_of_room(room), (Vec3){0.5 * ROOM, 0.5 * ROOM, 24});
        if (room % COLUMNS > 0) add_partition(&d, &random, corner, 1);
        if (room / COLUMNS > 0) add_partition(&d, &random, corner, 0);
        Box crate = {{96, 96, 0}, {192, 160, pick(&random, 16, 96, 16)}};
        crate.high.x += pick(&random, -48, 16, 16);
        add_slanted(&d, box_moved(crate, corner), (Vec3){pick(&random, 0, 24, 12), 0, 0}, (Vec3){0},
                    WALL);
    }
    add_point_entity(&d, "info_player_deathmatch", middle_of_room(0));
    add_point_entity(&d, "weapon_railgun", middle_of_room(COLUMNS * ROWS - 1));
    if (random_below(&random, 3) == 0) {
        add_point_entity(&d, "misc_teleporter_dest", middle_of_room(1));
        buffer_append(&d.text, STR("\"targetname\" \"out\"\n"));
        start_entity(&d, "trigger_teleport");
        buffer_append(&d.text, STR("\"target\" \"out\"\n"));
        add_box(&d, (Box){{384, 384, 0}, {416, 416, 96}}, "common/trigger");
    }
    return finished(&d);
}

// A hall full of slivers, and of brushes that are all but upright or all but touch.
static const char *cluttered_hall(uint64_t seed, int brushes)
{
    Random random = random_stream(seed, STR("clutter"));
    Draft d = {0};
    start_hall(&d, (Vec3){ROOM, ROOM, HEIGHT}, 6);
    for (int i = 0; i < brushes; i++) {
        double numbers[8];
        for (size_t j = 0; j < COUNT_OF(numbers); j++) numbers[j] = random_unit(&random);
        const Vec3 low = {30 * floor(14 * numbers[0]), 30 * floor(14 * numbers[1]),
                          floor(200 * numbers[2])};
        const Vec3 size = {0.125 + floor(64 * numbers[3]), 30 * ceil(2 * numbers[4]), 8};
        const double slant = numbers[5] < 0.5 ? 0.125 : 40;
        add_slanted(&d, (Box){low, vec3_add(low, size)}, (Vec3){0, slant * numbers[6], 0},
                    (Vec3){0, 0, size.x * numbers[7] * slant / 40},
                    i % 5 ? WALL : "common/donotenter");
    }
    return finished(&d);
}

// Properties

static const char *verdicts_of(const MapModel *model)
{
    const char *text = "";
    for (size_t i = 0; i < model->portals.count; i++)
        text = text_of("%s%c", text, portal_works(&model->portals.items[i]) ? '+' : '-');
    return text;
}

Test(areas, a_verdict_survives_moving_mirroring_and_turning_the_map)
{
    size_t working = 0;
    size_t dropped = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        const char *expected = verdicts_of(model_of(grid_of_rooms(seed, (Draft){0}), 1));
        Random random = random_stream(seed, STR("shifts"));
        for (size_t pose = 0; pose < 8; pose++) {
            Draft d = {.is_mirrored = pose >= 4, .turns = pose % 4};
            for (int axis = 0; axis < 3; axis++)
                d.shift = vec3_add(d.shift, vec3_on_axis(axis, pick(&random, -9000, 9000, 1) / 2));
            const char *found = verdicts_of(model_of(grid_of_rooms(seed, d), 1));
            cr_expect(strcmp(found, expected) == 0, "seed %d, pose %zu: %s, not %s", (int)seed,
                      pose, found, expected);
        }
        for (const char *c = expected; *c; c++) *(*c == '+' ? &working : &dropped) += 1;
    }
    cr_expect(working > 30 && dropped > 30, "%zu work and %zu do not", working, dropped);
}

static uint32_t area_holding(const Aas *aas, Vec3 point)
{
    int32_t child = 1;
    while (child > 0) {
        const AasNode *node = &aas->nodes[child];
        child = node->children[plane_offset(aas->planes[node->plane], point) <= 0];
    }
    return (uint32_t)-child;
}

// Within half a unit of a surface, either answer is right.
static bool agrees(const MapSpace *space, Box box, unsigned matter, bool is_said_to_meet)
{
    return is_said_to_meet ==
           (space_find(space, box, matter, is_said_to_meet ? -0.5 : 0.5) != NULL);
}

Test(areas, they_hold_just_the_places_where_a_player_fits)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        const MapModel *model = model_of(cluttered_hall(seed, 60), 1);
        Random random = random_stream(seed, STR("places"));
        for (int i = 0; i < 5000; i++) {
            Vec3 at = {0};
            at.x = ROOM * random_unit(&random);
            at.y = ROOM * random_unit(&random);
            at.z = HEIGHT * random_unit(&random);
            const uint32_t number = area_holding(model->areas, at);
            const AasArea *area = &model->areas->areas[number];
            const Box standing = box_moved(STANDING_BOX, at);
            cr_assert(agrees(model->source, box_moved(CROUCHED_BOX, at), MATTER_OBSTACLE, !number));
            if (!number) continue;
            cr_assert(box_holds(area->bounds, at));
            cr_assert(agrees(model->source, standing, MATTER_OBSTACLE,
                             !(area->presence & PRESENCE_STANDING)));
            cr_assert(agrees(model->source, standing, MATTER_DONOTENTER,
                             area->contents & AREA_DONOTENTER));
        }
    }
}

Test(areas, each_is_convex_and_closed_and_has_no_ledge)
{
    const Aas *aas = model_of(grid_of_rooms(1, (Draft){0}), 1)->areas;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        const AasArea *area = &aas->areas[i];
        Vec3 sum = {0}; // of the faces' normals times their sizes, which is 0 for a closed shape
        for (size_t j = area->first_face; j < area->first_face + area->face_count; j++) {
            const AasFace *face = &aas->faces[abs(aas->face_index[j])];
            const Plane inwards = aas->planes[face->plane ^ (aas->face_index[j] < 0)];
            const Vec3 *corners = &aas->vertices[aas->edges[face->first_edge].vertices[0]];
            sum =
                vec3_along(sum, inwards.normal, polygon_area((Polygon){corners, face->edge_count}));
            cr_expect(plane_offset(inwards, area->centre) > 0);
            if (inwards.normal.z > 0.7)
                cr_expect(!(face->flags & FACE_GROUND) == !(area->flags & AREA_IS_GROUNDED));
        }
        cr_expect(vec3_length(sum) < 1 && area_holding(aas, area->centre) == i, "area %u", i);
    }
}

Test(areas, portals_and_clusters_index_each_other)
{
    const Aas *aas = model_of(grid_of_rooms(1, (Draft){0}), 1)->areas;
    cr_assert(aas->portal_count > 1 && aas->portal_index_count == 2 * (aas->portal_count - 1));
    for (uint32_t i = 1; i < aas->cluster_count; i++) {
        const AasCluster *cluster = &aas->clusters[i];
        uint32_t *holders = ARENA_ARRAY(test_arena(), uint32_t, cluster->area_count);
        for (uint32_t j = 1; j < aas->area_count; j++) {
            if (aas->areas[j].cluster == (int32_t)i) holders[aas->areas[j].index_in_cluster] = j;
        }
        for (size_t j = 0; j < cluster->portal_count; j++) {
            const uint32_t number = aas->portal_index[cluster->first_portal + j];
            const AasPortal *portal = &aas->portals[number];
            const bool side = portal->clusters[1] == i;
            cr_expect(portal->clusters[side] == i && portal->clusters[!side] != i &&
                      aas->areas[portal->area].cluster == -(int32_t)number);
            holders[portal->indexes_in_clusters[side]] = portal->area;
        }
        for (size_t j = 0; j < cluster->area_count; j++) {
            cr_expect(holders[j] && (aas->areas[holders[j]].reachability_count > 0) ==
                                        (j < cluster->reachable_area_count));
        }
    }
}

static const char *digest_of(const Aas *aas)
{
    uint64_t digest =
        str_hash((Str){(const char *)aas->vertices, aas->vertex_count * sizeof(Vec3)}) ^
        str_hash((Str){(const char *)aas->nodes, aas->node_count * sizeof(AasNode)});
    for (size_t i = 0; i < aas->reachability_count; i++)
        digest = random_mix(digest + aas->reachabilities[i].to) + aas->reachabilities[i].time;
    return text_of("%u areas, %llx", aas->area_count, (unsigned long long)digest);
}

Test(areas, the_number_of_threads_changes_nothing)
{
    const char *text = cluttered_hall(1, 200);
    expect_text(digest_of(model_of(text, 4)->areas), digest_of(model_of(text, 1)->areas));
}

Test(areas, any_allocation_may_fail)
{
    const MapFiles files = {.source = level_of(read_file(CASES "second_doorway_step.map").start)};
    for (size_t failing = 1;; failing++) {
        Budget budget = {.failing_call = failing};
        Memory memory = {fail_once, .user = &budget};
        Arena arena = {.memory = &memory};
        const bool is_built = map_model_build(&arena, &files, &(MapOptions){.workers = {1}});
        arena_free(&arena);
        cr_assert(budget.live_blocks == 0 && is_built == (budget.calls < failing), "%zu", failing);
        if (is_built) break;
    }
}

// Through the command

static Vec3 take_point(char **text)
{
    Vec3 point;
    point.x = strtod(*text, text);
    point.y = strtod(*text, text);
    point.z = strtod(*text, text);
    return point;
}

Test(areas, a_players_box_can_follow_a_route_over_a_bare_map)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        const char *text = grid_of_rooms(seed, (Draft){.turns = seed % 4});
        const MapSpace *space = model_of(text, 1)->source;
        write_file("a.map", text);
        const Outcome route = shell("muster route a.map info_player_deathmatch weapon_railgun "
                                    "--avoid teleport --format json | "
                                    "grep -oE '\"(start|end)\":[^]]*' | tr -c '0-9.\\n-' ' ' | "
                                    "sed 's/^ *//'");
        expect_contains(route.err, "prediction");
        // He steps over what is lower than a step.
        const Box body = {{-14, -14, -24 + 19}, {14, 14, 30}};
        Vec3 at = entity_origin(&space->level->entities[1]);
        for (char *rest = (char *)route.out; str_trim(str_from(rest)).length > 0;) {
            const Vec3 next = take_point(&rest);
            cr_expect(
                !space_sweep(space, box_moved(body, at), vec3_subtract(next, at), MATTER_OBSTACLE)
                     .body,
                "seed %d, from %g %g %g", (int)seed, at.x, at.y, at.z);
            at = next;
        }
        cr_expect(vec3_distance(at, entity_origin(&space->level->entities[2])) < ROOM);
    }
}

static const char *causes_in(const char *operands)
{
    return shell(text_of("muster inspect --format json %s | grep -oE '\"(works|cause)\":[^,}]*'",
                         operands))
        .out;
}

Test(areas, each_case_gets_the_verdict_that_bspc_gave)
{
    size_t count = 0;
    for (Str names = str_from(shell("cd '" CASES "' && ls *.map | grep -v three_clusters").out);
         names.length > 0; count++) {
        const Str file = str_cut(&names, '\n');
        const int length = (int)(file.length - strlen(".map"));
        const char *ours = causes_in(text_of("'" CASES "%.*s.map'" SHADERS, length, file.start));
        const char *theirs = causes_in(text_of("'" CASES "compiled/%.*s.bsp'", length, file.start));
        cr_expect(strcmp(ours, theirs) == 0, "%.*s: %s", length, file.start, ours);
    }
    cr_expect(count > 25);
}

Test(areas, a_prediction_says_so_and_needs_shaders_to_be_an_error)
{
    write_bytes("a.map", read_file(CASES "teleporter_across.map"));
    const Outcome sure = shell("muster check a.map --format json" SHADERS);
    cr_expect(sure.status == 1);
    expect_contains(sure.out, "on its other side (predicted)");
    expect_contains(shell("muster check a.map").out, "warning[map/portal-dropped]");
    expect_contains(shell("muster inspect a.map").out, "This is a prediction");
    expect_contains(shell("muster inspect a.map --format json").out, "\"predicted\":true");
}

static void copy_case(const char *source, const char *compiled)
{
    write_bytes("a.map", read_file(text_of(CASES "%s.map", source)));
    write_bytes("a.bsp", read_file(text_of(CASES "compiled/%s.bsp", compiled)));
    write_bytes("a.aas", read_file(text_of(CASES "compiled/%s.aas", compiled)));
}

Test(areas, a_map_is_judged_afresh_once_it_differs_from_its_bsp)
{
    copy_case("good_portal", "good_portal");
    shell("sed -i 's/ 0 0 0 0.5 0.5/ 8 0 0 1 1/' a.map");
    expect_contains(shell("muster inspect a.map --format json").out, "\"predicted\":false");
    copy_case("gap_wide", "good_portal");
    expect_contains(shell("muster check a.map").out, "error[map/portal-dropped]");
    copy_case("good_teleporter", "teleporter_across");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("a.map"),
                        .overrides.ignored = STRINGS("map/unoptimised-aas")),
                "");
}

Test(areas, build_areas_lists_where_the_aas_disagrees)
{
    copy_case("good_portal", "good_portal");
    expect_contains(shell("muster inspect a.bsp --build-areas").out, "agrees on 1 of 1");

    // The .aas of the map with a teleporter across the portal, with this .bsp's checksum.
    const Str checksum = {read_file("a.aas").start + 8, 4};
    write_bytes("a.aas",
                with_bytes(read_file(CASES "compiled/teleporter_across.aas"), 8, checksum));
    expect_contains(shell("muster check a.bsp --build-areas").out,
                    "is predicted to work, but the .aas drops it");
    expect_contains(shell("muster inspect a.bsp --build-areas").out, "works, unlike in the .aas");
    expect_contains(shell("muster inspect a.bsp --build-areas --format json").out,
                    "\"works_in_aas\":false");
}

static const char *certainty_of(const char *name)
{
    const char *said =
        shell(text_of("muster inspect '" CASES "%s.map' --format json" SHADERS, name)).out;
    return text_of("%s%s", strstr(said, "\"works\":true") ? "works" : "dropped",
                   strstr(said, "\"uncertain\":true") ? "?" : "");
}

Test(areas, a_verdict_is_certain_only_if_no_other_cut_could_change_it)
{
    expect_cases(certainty_of, {"good_portal", "works"}, {"second_doorway", "works?"},
                 {"gap_wide", "dropped"}, {"teleporter_across", "dropped"}, {"junction", "dropped"},
                 {"hatch", "dropped"});
    expect_contains(shell("muster check '" CASES "second_doorway.map'" SHADERS).out,
                    "this is uncertain");
    expect_lacks(shell("muster check '" CASES "compiled/second_doorway.bsp'").out, "uncertain");
}

// The other way is a corridor with a bend, of which bspc may make a stretch a portal.
Test(areas, a_drop_that_bspc_may_avoid_is_a_warning)
{
    Draft d = {0};
    start_hall(&d, (Vec3){1024, 768, 128}, 6);
    add_box(&d, (Box){{384, 0, 0}, {640, 128, 128}}, WALL);
    add_box(&d, (Box){{384, 256, 0}, {640, 640, 128}}, WALL);
    add_box(&d, (Box){{128, 512, 0}, {384, 640, 128}}, WALL);
    add_box(&d, (Box){{640, 512, 0}, {896, 640, 128}}, WALL);
    add_box(&d, (Box){{504, 128, 0}, {520, 256, 128}}, PORTAL);
    add_box(&d, (Box){{0, 400, 0}, {48, 768, 8}}, WALL);
    add_box(&d, (Box){{976, 400, 0}, {1024, 768, 8}}, WALL);
    write_file("a.map", finished(&d));
    const char *said = shell("muster check a.map" SHADERS).out;
    expect_contains(said, "warning[map/portal-dropped]");
    expect_contains(said, "this is uncertain");
    expect_contains(shell("muster inspect a.map" SHADERS).out, "dropped (uncertain)");
}

static void write_hall_with_hole(double width)
{
    Draft d = {0};
    start_hall(&d, (Vec3){ROOM, ROOM, HEIGHT}, 5);
    add_box(&d, (Box){{width, 0, HEIGHT}, {ROOM, ROOM, HEIGHT + 16}}, WALL);
    add_point_entity(&d, "info_player_deathmatch", (Vec3){256, 256, 24});
    write_file("a.map", finished(&d));
}

Test(areas, a_leak_is_an_error_with_a_point_file)
{
    write_hall_with_hole(30);
    expect_text(reported_with_shaders("a.map"), "");
    write_hall_with_hole(31);
    expect_text(reported_with_shaders("a.map"), "map/leak@a.map:52");
    cr_expect(shell("muster check a.map --point-files ." SHADERS).status == 1);
    const MapSpace *space = map_space_build(test_arena(), level_of(read_file("a.map").start));
    char *rest = (char *)read_file("a.lin").start;
    Vec3 at = take_point(&rest);
    cr_expect(vec3_distance(at, (Vec3){256, 256, 24}) == 0);
    while (rest[1]) {
        const Vec3 next = take_point(&rest);
        cr_expect(
            !space_sweep(space, (Box){at, at}, vec3_subtract(next, at), MATTER_OBSTACLE).body);
        at = next;
    }
    cr_expect(!box_holds((Box){.high = {ROOM, ROOM, HEIGHT}}, at));
    expect_contains(shell("muster route a.map 1 2").err, "leaks into the void");
}

Test(areas, bad_brushes_are_left_out_and_the_rest_is_built)
{
    Draft d = {0};
    start_hall(&d, (Vec3){ROOM, ROOM, HEIGHT}, 6);
    add_box(&d, (Box){{0, 0, 0}, {64, 64, 64}}, WALL);
    add_box(&d, (Box){{0, 0, 0}, {64, 64, 64}}, WALL);
    add_box(&d, (Box){{0, 0, 0}, {64, 64, 0.001}}, WALL);
    add_box(&d, box_grown((Box){0}, 70000), WALL);
    add_box(&d, box_grown((Box){0}, 9e8), WALL);
    buffer_append(&d.text, STR("{\n( 0 0 9 ) ( 0 1 9 ) ( 1 0 9 ) a 0 0 0 1 1\n"
                               "( 9 0 0 ) ( 9 0 1 ) ( 9 1 0 ) a 0 0 0 1 1\n"
                               "( 0 9 0 ) ( 1 9 0 ) ( 0 9 1 ) a 0 0 0 1 1\n"
                               "( 1 0 0 ) ( 1 1 0 ) ( 1 0 1 ) a 0 0 0 1 1\n}\n"));
    write_file("a.map", finished(&d));
    expect_text(reported_with_shaders("a.map"),
                "map/bad-brush@a.map:59 map/bad-brush@a.map:67 map/out-of-bounds@a.map:75 "
                "map/out-of-bounds@a.map:83 map/bad-brush@a.map:91");
    expect_contains(shell("muster inspect a.map").out, "1 cluster");
}
