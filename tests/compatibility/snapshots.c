// Snapshots of version 1 still restore, to what snapshots-1/play.c had when it saved them. What
// happens next is checked only as far as no tuning will change it.
#include <math.h>
#include <muster/groups.h>

#include "tests/support/support.h"

SUITE(stored_snapshots);

#define FIXTURES SOURCE_FOLDER "/tests/compatibility/"
#define SECOND INT64_C(1000000)

static muster_bundle *load(const char *path)
{
    const Str bytes = read_file(path);
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    return bundle;
}

static bool is_near(double a, double b)
{
    return fabs(a - b) < 0.01;
}

Test(stored_snapshots, the_world_has_its_animals_patrols_and_history)
{
    muster_bundle *bundle = load(FIXTURES "v1/island.mcb");
    const Str bytes = read_file(FIXTURES "snapshots-1/world.snapshot");
    muster_world *world = NULL;
    const char *reason = "";
    cr_assert(muster_world_restore(bundle, NULL, bytes.start, bytes.length, &world, &reason) ==
                  MUSTER_OK,
              "%s", reason);

    cr_expect(muster_world_live_animal(world, 11) && !muster_world_live_animal(world, 12));
    const muster_animal *animal = muster_world_live_animal(world, 0);
    expect_text(animal->species, "Kestrel_Random_F");
    cr_expect(animal->id == 4 && is_near(animal->x, 172.826) && is_near(animal->y, 123.816));
    const muster_patrol *shore = muster_world_patrol(world, 2);
    cr_assert(shore && shore->soldiers == 3 && shore->speed == 1.36);
    cr_expect(is_near(shore->leader.x, 161.185) && is_near(shore->leader.y, 120));
    const muster_patrol_summary *guards = muster_world_patrol_summary(world, 1);
    cr_expect(guards->spawns == 2 && guards->wipe_outs == 1);
    cr_expect(is_near(guards->shares[MUSTER_PATROL_AT_OWN_CAP], 0.33));

    cr_assert(muster_world_step(world, 5 * SECOND) == MUSTER_OK);
    const muster_event *held = muster_world_event(world, 0);
    cr_expect(held && held->kind == MUSTER_EVENT_PATROL_DESPAWN && held->id == 17);
    cr_expect(is_near(muster_world_patrol(world, 2)->leader.x, 161.185 + 5 * 1.36));
    cr_expect(muster_world_category(world, 0)->cap == 5);
    cr_assert(muster_world_step(world, 6 * SECOND) == MUSTER_OK);
    cr_expect(muster_world_category(world, 0)->cap == 1, "twelve players had just come online");
    muster_world_free(world);
    muster_bundle_free(bundle);
}

static void expect_groups(muster_crowd *crowd, uint64_t squad, const char *pattern)
{
    const muster_group *group = muster_crowd_group(crowd, squad);
    cr_assert(group && group->state == MUSTER_GROUP_MOVING && group->count == 4);
    cr_expect(group->travelled > 1);
    expect_text(group->pattern, pattern);
    const muster_member *medic = muster_crowd_member(crowd, squad, 1);
    expect_text(medic->role, "Medic");
    cr_expect(medic->slot == 2);
    expect_text(muster_crowd_member(crowd, squad, 3)->role, "scout");

    group = muster_crowd_live_group(crowd, 1);
    cr_assert(group && group->state == MUSTER_GROUP_LED && group->id == squad + 2);
    expect_text(group->pattern, "flock");
    uint64_t next = 0;
    muster_group_options birds = muster_group_options_default();
    birds.travel = 0;
    cr_expect(muster_crowd_add_group(crowd, &birds, &next) == MUSTER_OK);
    cr_expect(next == (UINT64_C(2) << 32 | 1));
}

// Door 1 was saved closed, and lies on the straight way from `start` to `goal`.
static void expect_crowd(const char *bundle_path, const char *path, const char *pattern,
                         muster_point start, muster_point goal)
{
    muster_bundle *bundle = load(bundle_path);
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = bundle;
    cr_assert(muster_navigator_create(bundle, NULL, &options.navigator) == MUSTER_OK);
    muster_navigator_set_door(options.navigator, 1, true);
    cr_expect(muster_navigator_can_walk(options.navigator, start, goal, MUSTER_TRAVEL_DEFAULT));
    const Str bytes = read_file(path);
    muster_crowd *crowd = NULL;
    const char *reason = "";
    cr_assert(muster_crowd_restore(&options, bytes.start, bytes.length, &crowd, &reason) ==
                  MUSTER_OK,
              "%s", reason);
    cr_expect(!muster_navigator_can_walk(options.navigator, start, goal, MUSTER_TRAVEL_DEFAULT));

    const uint64_t squad = UINT64_C(1) << 32;
    expect_groups(crowd, squad, pattern);
    muster_navigator_set_door(options.navigator, 1, true);
    for (size_t i = 0; i < 900; i++) muster_crowd_step(crowd, SECOND / 10);
    const muster_group *group = muster_crowd_group(crowd, squad);
    cr_expect(group->state == MUSTER_GROUP_ARRIVED && is_near(group->anchor.x, goal.x));
    muster_crowd_free(crowd);
    muster_navigator_free(options.navigator);
    muster_bundle_free(bundle);
}

Test(stored_snapshots, the_crowds_have_their_groups_and_doors)
{
    expect_crowd(FIXTURES "v1/island.mcb", FIXTURES "snapshots-1/island-crowd.snapshot",
                 "West/Hook", (muster_point){110, 200, 10}, (muster_point){290, 200, 10});
    expect_crowd(FIXTURES "v1/rooms.mcb", FIXTURES "snapshots-1/rooms-crowd.snapshot", "wedge",
                 (muster_point){96, 128, 32}, (muster_point){672, 128, 32});
}
