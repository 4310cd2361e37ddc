#include "analysis/playable.h"
#include "tests/support/configs.h"

SUITE(playable);

static bool is_playable_at(const char *path, Vec3 origin)
{
    Project *project = open_project(path, STAGE_READ);
    Triggers triggers;
    cr_assert(triggers_find(test_arena(), project->map, &triggers));
    const bool *is_playable = playable_areas(test_arena(), project->map, triggers);
    const uint32_t area = area_at(project->map->areas, origin);
    cr_assert(is_playable && project->map->areas->areas[area].flags & AREA_IS_GROUNDED);
    project_free(project);
    return is_playable[area];
}

#define YARD SOURCE_FOLDER "/tests/data/plots/yard.map"

Test(playable, a_roof_is_not_and_the_floor_under_it_is)
{
    cr_expect(!is_playable_at(YARD, (Vec3){-600, -256, 625}));
    cr_expect(!is_playable_at(YARD, (Vec3){-900, -256, 641}));
    cr_expect(is_playable_at(YARD, (Vec3){-600, -256, 25}));
}

Test(playable, high_floors_are_if_players_are_meant_to_get_there)
{
    cr_expect(is_playable_at(YARD, (Vec3){900, 400, 625}), "it has an item");
    cr_expect(is_playable_at(YARD, (Vec3){256, 400, 425}), "a pad lands there");
    cr_expect(is_playable_at(YARD, (Vec3){-900, 400, 425}), "one can steer there from a pad");
    cr_expect(is_playable_at(YARD, (Vec3){900, -384, 725}), "a teleporter leads there");
}

Test(playable, a_box_for_an_item_that_is_handed_out_is_not)
{
    cr_expect(!is_playable_at(YARD, (Vec3){6064, 64, 25}));
}

Test(playable, areas_alone_do_not_tell)
{
    write_bytes("a.aas", read_file(SOURCE_FOLDER "/tests/data/maps/compiled/hatch.aas"));
    Project *project = open_project("a.aas", STAGE_READ);
    cr_expect(playable_areas(test_arena(), project->map, (Triggers){0}) == NULL);
    project_free(project);
}
