#include "runtime/patrols/walk.h"
#include "tests/runtime/nav_plans.h"
#include "tests/runtime/squads.h"

SUITE(groups_on_maps);

enum { STEP = 50000, MOST_STEPS = 6000 };

#define OPENARENA_MAPS "/usr/share/games/openarena/baseoa/pak1-maps.pk3"
#define UTES SOURCE_FOLDER "/../shared/corpus/terrain/utes.asc"

typedef struct {
    muster_bundle *bundle;
    muster_navigator *navigator;
    Squad squad;
} Scene;

static Scene scene_load(Str bytes)
{
    Scene scene = {0};
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &scene.bundle, NULL) ==
              MUSTER_OK);
    cr_assert(muster_navigator_create(scene.bundle, NULL, &scene.navigator) == MUSTER_OK);
    return scene;
}

static void scene_man(Scene *scene, const char *pattern, muster_point start)
{
    muster_crowd_options crowd = muster_crowd_options_default();
    crowd.navigator = scene->navigator;
    muster_group_options options = squad_of(5);
    options.anchor = start;
    options.facing_x = 1;
    options.facing_y = 0;
    muster_crowd_free(scene->squad.crowd);
    scene->squad = squad_start(&crowd, pattern, options);
}

static void scene_free(Scene scene)
{
    muster_crowd_free(scene.squad.crowd);
    muster_navigator_free(scene.navigator);
    muster_bundle_free(scene.bundle);
}

static muster_point cell(double x, double y)
{
    return (muster_point){(x + 0.5) * CELL, (y + 0.5) * CELL, 1};
}

static Scene on_plan(const char *plan, const char *pattern, muster_point start)
{
    Scene scene = scene_load(plan_bundle(plan_areas(plan), NULL, true));
    scene_man(&scene, pattern, start);
    return scene;
}

static void step_outside_walls(const Scene *scene)
{
    if (muster_crowd_step(scene->squad.crowd, STEP) != MUSTER_OK) cr_assert_fail("a step failed");
    for (size_t i = 0; i < squad_group(scene->squad).count; i++) {
        const muster_point at = squad_member(scene->squad, i).position;
        if (muster_navigator_area(scene->navigator, at) == 0)
            cr_assert_fail("member %zu is in a wall at %g,%g,%g", i, at.x, at.y, at.z);
    }
}

static muster_group_state run_to_rest(const Scene *scene)
{
    size_t steps = 0;
    do {
        step_outside_walls(scene);
    } while (!squad_group(scene->squad).is_at_rest && ++steps < MOST_STEPS);
    return squad_group(scene->squad).state;
}

static const char two_rooms[] = ".......#.........\n"
                                ".......#.........\n"
                                ".......#.........\n"
                                ".......D.........\n"
                                ".......#.........\n"
                                ".......#.........\n"
                                ".......#.........\n";

Test(groups_on_maps, a_line_files_through_a_door_and_forms_again)
{
    const Scene scene = on_plan(two_rooms, "line", cell(1, 3));
    const Squad squad = scene.squad;
    const double width =
        point_distance(squad_member(squad, 0).position, squad_member(squad, 4).position);
    cr_expect(fabs(width * muster_navigator_metres_per_unit(scene.navigator) - 8) < 1e-6);
    squad_send(squad, cell(14, 3));
    for (size_t step = 0; step < 400; step++) {
        step_outside_walls(&scene);
        for (size_t i = 0; i < 5; i++) {
            const muster_point velocity = squad_member(squad, i).velocity;
            if (point_distance(velocity, (muster_point){0}) > 0.7 * width) // 1.5 × 3.64 m of 8
                cr_assert_fail("too fast");
        }
    }
    cr_expect(squad_group(squad).state == MUSTER_GROUP_ARRIVED);
    for (size_t i = 0; i < 5; i++) {
        const muster_point slot = {cell(14, 3).x, cell(14, 3).y - ((double)i - 2) * width / 4, 0};
        cr_expect(point_distance(squad_member(squad, i).position, slot) < 4, "member %zu", i);
    }
    scene_free(scene);
}

Test(groups_on_maps, a_closed_door_makes_a_goal_unreachable_until_it_opens)
{
    const Scene scene = on_plan(two_rooms, "wedge", cell(3, 3));
    squad_send(scene.squad, cell(14, 3));
    step_outside_walls(&scene);
    muster_navigator_set_door(scene.navigator, 1, false);
    cr_expect(run_to_rest(&scene) == MUSTER_GROUP_UNREACHABLE);
    cr_expect(squad_group(scene.squad).anchor.x < cell(4, 3).x);
    muster_navigator_set_door(scene.navigator, 1, true);
    cr_expect(run_to_rest(&scene) == MUSTER_GROUP_ARRIVED);
    squad_send(scene.squad, cell(900, 3));
    cr_expect(squad_group(scene.squad).state == MUSTER_GROUP_UNREACHABLE);
    scene_free(scene);
}

Test(groups_on_maps, one_who_is_shut_out_is_left_and_catches_up_later)
{
    const Scene scene = on_plan(two_rooms, "wedge", cell(11, 3));
    const Squad squad = scene.squad;
    muster_crowd_move_member(squad.crowd, squad.id, 5, cell(0, 0));
    muster_navigator_set_door(scene.navigator, 1, false);
    squad_send(squad, cell(15, 3));
    cr_expect(run_to_rest(&scene) == MUSTER_GROUP_ARRIVED && squad_member(squad, 4).is_cut_off);
    muster_navigator_set_door(scene.navigator, 1, true);
    run_to_rest(&scene);
    cr_expect(!squad_member(squad, 4).is_cut_off && squad_member(squad, 4).lag < 1);
    scene_free(scene);
}

Test(groups_on_maps, an_anchor_does_not_arrive_without_anyone)
{
    const Scene scene = on_plan(two_rooms, "wedge", cell(11, 3));
    for (uint64_t id = 1; id <= 5; id++)
        muster_crowd_move_member(scene.squad.crowd, scene.squad.id, id, cell(2, (double)id));
    muster_navigator_set_door(scene.navigator, 1, false);
    squad_send(scene.squad, cell(15, 3));
    cr_expect(run_to_rest(&scene) == MUSTER_GROUP_UNREACHABLE);
    scene_free(scene);
}

Test(groups_on_maps, all_take_stairs_a_drop_and_a_teleporter)
{
    const char *const patterns[] = {"wedge", "circle", "flock", "Expansion/InvVee"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const Scene scene = on_plan("...#####..#.....\n"
                                    "...12344.T#t....\n"
                                    "...#####..#.....\n",
                                    patterns[i], cell(1, 1));
        squad_send(scene.squad, cell(14, 1));
        cr_expect(run_to_rest(&scene) == MUSTER_GROUP_ARRIVED, "%s", patterns[i]);
        for (size_t j = 0; j < 5; j++) {
            const muster_point at = squad_member(scene.squad, j).position;
            cr_expect(at.x > 11 * CELL && at.z < 1, "%s", patterns[i]);
        }
        scene_free(scene);
    }
}

Test(groups_on_maps, members_go_round_when_their_anchor_is_led_through_a_wall)
{
    const Scene scene = on_plan(two_rooms, "wedge", cell(3, 0));
    for (int i = 0; i <= 100; i++) {
        muster_crowd_lead(scene.squad.crowd, scene.squad.id, cell(3 + i / 10.0, 0), 0, 0);
        step_outside_walls(&scene);
    }
    run_to_rest(&scene);
    for (size_t i = 0; i < 5; i++) cr_expect(squad_member(scene.squad, i).position.x > 8 * CELL);
    scene_free(scene);
}

static const muster_place *next_spawn_point(const Scene *scene, size_t *index)
{
    const muster_place *place = NULL;
    do {
        place = muster_navigator_place(scene->navigator, (*index)++);
    } while (place && strcmp(place->kind, "info_player_deathmatch") != 0);
    return place;
}

Test(groups_on_maps, a_squad_crosses_an_openarena_map_between_its_spawn_points)
{
    if (!file_exists(OPENARENA_MAPS)) cr_skip_test("needs 'tools/install-packages maps'");
    cr_assert(shell("muster compile " OPENARENA_MAPS " --map oa_dm1 -o map.mcb").status == 0);
    Scene scene = scene_load(read_file("map.mcb"));
    size_t index = 0;
    scene_man(&scene, "wedge", next_spawn_point(&scene, &index)->point);
    for (const muster_place *goal; (goal = next_spawn_point(&scene, &index)) != NULL;) {
        squad_send(scene.squad, goal->point);
        cr_expect(run_to_rest(&scene) == MUSTER_GROUP_ARRIVED, "place %zu", index);
        for (size_t i = 0; i < 5; i++)
            cr_expect(point_distance(squad_member(scene.squad, i).position, goal->point) < 300);
    }
    cr_expect(squad_group(scene.squad).travelled > 3000);
    scene_free(scene);
}

static bool is_dry(const Scene *scene, muster_point point)
{
    muster_spot spot;
    return muster_navigator_locate(scene->navigator, point, 0, MUSTER_TRAVEL_DEFAULT, &spot) ==
           MUSTER_OK;
}

// Goes along the line of the airfield to the first land that is joined to it.
static muster_point main_shore(const Scene *scene, double x, double stride)
{
    const uint32_t travel = MUSTER_TRAVEL_DEFAULT;
    muster_spot airfield;
    cr_assert(muster_navigator_locate(scene->navigator, (muster_point){3600, 3600, 0}, 0, travel,
                                      &airfield) == MUSTER_OK);
    muster_point point = {x, airfield.point.y, 0};
    muster_spot shore;
    while (muster_navigator_locate(scene->navigator, point, 0, travel, &shore) != MUSTER_OK ||
           muster_navigator_route(scene->navigator, shore, airfield, travel, NULL) != MUSTER_OK) {
        point.x += stride;
    }
    return shore.point;
}

Test(groups_on_maps, a_squad_crosses_utes_without_entering_the_sea)
{
    if (!file_exists(UTES)) cr_skip_test("needs the corpus");
    cr_assert(shell("muster compile " UTES " -o utes.mcb").status == 0);
    Scene scene = scene_load(read_file("utes.mcb"));
    scene_man(&scene, "line", main_shore(&scene, 0, 10));
    squad_send(scene.squad, main_shore(&scene, 5110, -10));
    for (size_t step = 0; step < MOST_STEPS && !squad_group(scene.squad).is_at_rest; step++) {
        muster_crowd_step(scene.squad.crowd, SECOND / 4);
        for (size_t i = 0; i < 5; i++) {
            if (!is_dry(&scene, squad_member(scene.squad, i).position)) cr_assert_fail("wet");
        }
    }
    const muster_group group = squad_group(scene.squad);
    cr_expect(group.state == MUSTER_GROUP_ARRIVED && group.travelled > 1500, "%g", group.travelled);
    scene_free(scene);
}
