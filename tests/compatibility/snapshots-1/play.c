// play ISLAND.mcb ROOMS.mcb
//
// Plays a short game on the bundles of ../v1, and writes three snapshots into the current folder.
// It wrote the ones beside it, which are never written again. The tests of the ports run it on each
// platform, and compare what it writes.
#include <muster/groups.h>
#include <stdio.h>
#include <stdlib.h>

#define OK(call) require((call) == MUSTER_OK, #call)
#define SECOND INT64_C(1000000)

static char bytes[1 << 16];

static void require(bool holds, const char *what)
{
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static muster_bundle *load(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    muster_bundle *bundle = NULL;
    OK(muster_bundle_load(bytes, size, NULL, &bundle, NULL));
    return bundle;
}

static void write_snapshot(const char *path, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(size <= sizeof bytes && file && fwrite(bytes, 1, size, file) == size &&
                fclose(file) == 0,
            path);
}

// It ends with patrols that walk, wait for room and are wiped out, an object that has just
// gone, and an event of a reload that is still to come.
static void play_world(const muster_bundle *bundle)
{
    const muster_point players[] = {{200, 260, 10}, {90, 300, MUSTER_ON_GROUND}};
    muster_world_options options = muster_world_options_default();
    options.seed = 7;
    muster_world *world = NULL;
    OK(muster_world_create(bundle, &options, &world));
    OK(muster_world_set_players(world, 2, players, 2));
    OK(muster_world_set_camera(world, &(muster_camera){.x = 150, .y = 150, .facing_x = 1}));
    OK(muster_world_set_quest_patrols(world, 1));
    OK(muster_world_add_object(world, "Wreck", (muster_point){280, 160, 10}, 45, NULL));
    OK(muster_world_step(world, 20 * SECOND));
    for (size_t i = 0; muster_world_live_patrol(world, i); i++) {
        const muster_patrol *patrol = muster_world_live_patrol(world, i);
        if (patrol->index == 1) OK(muster_world_remove(world, patrol->id));
    }
    uint64_t wrecks[4];
    for (int i = 0; i < 4; i++) {
        const muster_point at = {120, 200 + 30 * i, 10};
        OK(muster_world_add_object(world, "Wreck", at, 0, &wrecks[i]));
        OK(muster_world_step(world, 5 * SECOND + 250000));
    }
    OK(muster_world_remove(world, wrecks[0]));
    OK(muster_world_reload(world, bundle));
    OK(muster_world_remove(world, wrecks[3]));
    OK(muster_world_set_players(world, 12, players, 2));
    write_snapshot("world.snapshot", muster_world_save(world, bytes, sizeof bytes));
    muster_world_free(world);
}

static uint64_t add_group(muster_crowd *crowd, const char *name, muster_point at, uint32_t travel)
{
    muster_pattern pattern = muster_pattern_default();
    pattern.name = name;
    pattern.looseness = 0.2;
    muster_group_options options = muster_group_options_default();
    options.pattern = &pattern;
    options.count = 3;
    options.roles = (const char *const[]){"leader", "Medic", NULL};
    options.anchor = at;
    options.travel = travel;
    uint64_t group = 0;
    OK(muster_crowd_add_group(crowd, &options, &group));
    return group;
}

// It ends with a squad on its way, a flock that is led, a free id, and a door that has just closed.
static void play_crowd(const muster_bundle *bundle, const char *pattern, muster_point start,
                       muster_point goal, const char *path)
{
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = bundle;
    OK(muster_navigator_create(bundle, NULL, &options.navigator));
    muster_crowd *crowd = NULL;
    OK(muster_crowd_create(&options, &crowd));
    OK(muster_navigator_set_door(options.navigator, 1, true));
    const uint64_t squad = add_group(crowd, pattern, start, MUSTER_TRAVEL_DEFAULT);
    const uint64_t gone = add_group(crowd, "line", goal, 0);
    const uint64_t flock = add_group(crowd, "flock", start, 0);
    OK(muster_crowd_remove_group(crowd, gone));
    OK(muster_crowd_reserve_slot(crowd, squad, 2, "medic"));
    OK(muster_crowd_set_goal(crowd, squad, goal));
    for (int i = 1; i <= 100; i++) {
        const muster_point above = {start.x + 0.05 * i, start.y, start.z + 5};
        OK(muster_crowd_lead(crowd, flock, above, 1, 1));
        OK(muster_crowd_step(crowd, 20000));
    }
    OK(muster_crowd_add_member(crowd, squad, start, "scout", NULL));
    OK(muster_navigator_set_door(options.navigator, 1, false));
    write_snapshot(path, muster_crowd_save(crowd, bytes, sizeof bytes));
    muster_crowd_free(crowd);
    muster_navigator_free(options.navigator);
}

int main(int argc, char **argv)
{
    require(argc == 3, "two bundles are named");
    muster_bundle *island = load(argv[1]);
    muster_bundle *rooms = load(argv[2]);
    play_world(island);
    play_crowd(island, "West/Hook", (muster_point){110, 200, 10}, (muster_point){290, 200, 10},
               "island-crowd.snapshot");
    play_crowd(rooms, "wedge", (muster_point){96, 128, 32}, (muster_point){672, 128, 32},
               "rooms-crowd.snapshot");
    muster_bundle_free(island);
    muster_bundle_free(rooms);
    return 0;
}
