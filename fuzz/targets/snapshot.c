// A snapshot, with its header put right, and then a run of what it restores to. The bundles and the
// seeds are the fixtures, since a snapshot is of no use without the very bundle that it names.
#include <math.h>
#include <muster/groups.h>

#include "fuzz/disk.h"
#include "fuzz/seeds.h"
#include "runtime/snapshots/transfer.h"

#define FIXTURES "tests/compatibility/"

static const int64_t steps[] = {0, 50000, 1, 1000000, 6000000};

static muster_bundle *load(const char *path)
{
    const Str bytes = disk_read_real(path);
    muster_bundle *bundle = NULL;
    REQUIRE(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK,
            "%s does not load", path);
    return bundle;
}

static bool is_finite(muster_point point)
{
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

// Worlds

static void look_at_world(muster_world *world)
{
    const muster_patrol *patrol = NULL;
    for (size_t i = 0; (patrol = muster_world_live_patrol(world, i)); i++) {
        const uint64_t id = patrol->id;
        REQUIRE(is_finite(patrol->leader), "the leader of '%s' is nowhere", patrol->name);
        REQUIRE(muster_world_patrol(world, id), "a living patrol is not found by its id");
    }
    const muster_species_summary *species = NULL;
    for (size_t i = 0; (species = muster_world_species(world, i)); i++) {
        REQUIRE(species->alive <= species->peak && isfinite(species->mean_cost),
                "the summary of '%s' is impossible", species->name);
    }
    const muster_category *category = NULL;
    for (size_t i = 0; (category = muster_world_category(world, i)); i++) {
        REQUIRE(category->leaving <= category->up && category->up <= category->peak,
                "the summary of '%s' is impossible", category->name);
    }
}

static void run_world(muster_world *world, const muster_bundle *bundle)
{
    for (uint32_t i = 0; i < 2 * COUNT_OF(steps); i++) {
        look_at_world(world);
        muster_world_step(world, i < COUNT_OF(steps) ? steps[i] : 40000000);
        if (i == 3) muster_world_reload(world, bundle);
        if (i < 2) continue;
        muster_world_set_players(world, 4 * i % 13, &(muster_point){200, 90.0 * i, 10}, i % 3 > 0);
        muster_world_add_object(world, "Wreck", (muster_point){150, 250, 10}, 0, NULL);
        for (uint64_t id = i; id < 64; id += COUNT_OF(steps) + 1) muster_world_remove(world, id);
    }
}

static void try_world(const muster_bundle *bundle, Str bytes)
{
    muster_world *world = NULL;
    const char *reason = NULL;
    muster_world_restore(bundle, NULL, bytes.start, bytes.length, &world, &reason);
    REQUIRE(!world != !reason, "it is refused without a word");
    if (!world) return;

    char *again = ARENA_ARRAY(fuzz_arena(), char, bytes.length);
    const size_t size = muster_world_save(world, again, bytes.length);
    REQUIRE(size <= bytes.length, "it has grown");
    muster_world *twin = NULL;
    REQUIRE(muster_world_restore(bundle, NULL, again, size, &twin, &reason) == MUSTER_OK,
            "saved again, it is refused: %s", reason);
    muster_world_free(twin);
    run_world(world, bundle);
    muster_world_free(world);
}

// Crowds

static void run_group(muster_crowd *crowd, muster_group group, size_t turn)
{
    REQUIRE(is_finite(group.anchor) && isfinite(group.lag), "an anchor is nowhere");
    const muster_member *member = NULL;
    for (size_t i = 0; (member = muster_crowd_member(crowd, group.id, i)); i++) {
        REQUIRE(is_finite(member->position) && is_finite(member->velocity), "a member is nowhere");
        REQUIRE(member->slot < group.count, "a member has no slot");
    }
    if (turn == 2) muster_crowd_add_member(crowd, group.id, group.anchor, "scout", NULL);
    if (turn == 3) muster_crowd_set_goal(crowd, group.id, (muster_point){120, 120, 30});
}

static void run_crowd(muster_crowd *crowd, muster_navigator *navigator)
{
    for (size_t turn = 0; turn < COUNT_OF(steps); turn++) {
        muster_crowd_step(crowd, steps[turn]);
        for (size_t i = 0; muster_crowd_live_group(crowd, i); i++)
            run_group(crowd, *muster_crowd_live_group(crowd, i), turn);
        if (turn == 2) muster_navigator_set_door(navigator, 1, true);
        muster_crowd_add_group(crowd, &(muster_group_options){.facing_y = 1}, &(uint64_t){0});
    }
}

static void try_crowd(const muster_bundle *bundle, Str bytes)
{
    muster_navigator_options finding = muster_navigator_options_default();
    finding.cache_bytes = 0;
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = bundle;
    REQUIRE(muster_navigator_create(bundle, &finding, &options.navigator) == MUSTER_OK,
            "there is no navigator");
    muster_crowd *crowd = NULL;
    const char *reason = NULL;
    muster_crowd_restore(&options, bytes.start, bytes.length, &crowd, &reason);
    REQUIRE(!crowd != !reason, "it is refused without a word");
    if (crowd) {
        REQUIRE(muster_crowd_save(crowd, NULL, 0) == bytes.length, "its size has changed");
        run_crowd(crowd, options.navigator);
    }
    muster_crowd_free(crowd);
    muster_navigator_free(options.navigator);
}

static void run(Str input)
{
    // They never change, and take longer to load than an input does to run.
    static muster_bundle *island;
    static muster_bundle *rooms;
    if (!island) island = load(FIXTURES "v1/island.mcb");
    if (!rooms) rooms = load(FIXTURES "v1/rooms.mcb");

    // Nothing follows this copy, so the sanitizer sees a read past its end.
    char *copy = arena_copy(fuzz_arena(), input.start, input.length, 1);
    if (input.length >= SNAPSHOT_HEADER_BYTES) snapshot_seal(copy, input.length);
    const Str bytes = {copy, input.length};
    try_world(island, bytes);
    try_crowd(island, bytes);
    try_crowd(rooms, bytes);
}

static void add_seeds(void)
{
    seed_add(disk_read_real(FIXTURES "snapshots-1/world.snapshot"));
    seed_add(disk_read_real(FIXTURES "snapshots-1/island-crowd.snapshot"));
    seed_add(disk_read_real(FIXTURES "snapshots-1/rooms-crowd.snapshot"));
}

const FuzzTarget snapshot_target = {run, add_seeds};
