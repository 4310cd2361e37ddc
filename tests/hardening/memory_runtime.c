// Memory runs out under libmuster-runtime. A host carries on after each failure, as it may.
#include <muster/groups.h>

#include "tests/hardening/inputs.h"
#include "tests/hardening/sweep.h"
#include "tests/support/terrains.h"

SUITE(memory_runtime);

enum { SECOND = 1000000, STEPS = 12, SNAPSHOT_BYTES = 1 << 14 };

typedef struct {
    Str bundle;
    muster_point start, goal;
} Scene;

typedef struct {
    const Scene *scene;
    muster_allocator allocator;
    Buffer *result;
    bool was_told;
} Host;

static bool note(Host *host, muster_status status)
{
    host->was_told |= status == MUSTER_OUT_OF_MEMORY;
    if (status != MUSTER_OK) buffer_format(host->result, "%s\n", muster_status_text(status));
    return status == MUSTER_OK;
}

static void step_world(Host *host, muster_world *world, uint32_t step)
{
    const muster_point players[] = {{30, 30, 3}, [STEPS / 2] = {9, 9, 0}};
    note(host, muster_world_set_players(world, step, players, 1 + step / 2));
    note(host, muster_world_set_camera(world, &(muster_camera){step * 9, 20, 2, 1, 0}));
    note(host, muster_world_step(world, (int64_t)3 * SECOND));
    for (size_t i = 0; muster_world_event(world, i); i++) {
        const muster_event *event = muster_world_event(world, i);
        buffer_format(host->result, "%s %d at %a %a\n", event->name, event->kind, event->x,
                      event->y);
    }
}

// Each of these gives what was restored, or else the one that it was given.

static muster_world *restored_world(Host *host, const muster_bundle *bundle,
                                    const muster_world_options *options, muster_world *world)
{
    char bytes[SNAPSHOT_BYTES];
    const size_t size = muster_world_save(world, bytes, sizeof bytes);
    muster_world *restored = NULL;
    const muster_status status =
        muster_world_restore(bundle, options, bytes, size, &restored, NULL);
    if (status != MUSTER_OK && status != MUSTER_OUT_OF_MEMORY) cr_assert_fail("it is refused");
    if (!note(host, status)) return world;
    muster_world_free(world);
    return restored;
}

static muster_crowd *restored_crowd(Host *host, const muster_crowd_options *options,
                                    muster_crowd *crowd)
{
    char bytes[SNAPSHOT_BYTES];
    const size_t size = muster_crowd_save(crowd, bytes, sizeof bytes);
    muster_crowd *restored = NULL;
    const muster_status status = muster_crowd_restore(options, bytes, size, &restored, NULL);
    if (status != MUSTER_OK && status != MUSTER_OUT_OF_MEMORY) cr_assert_fail("it is refused");
    if (!note(host, status)) return crowd;
    muster_crowd_free(crowd);
    return restored;
}

static void run_world(Host *host, const muster_bundle *bundle)
{
    muster_world_options options = muster_world_options_default();
    options.allocator = host->allocator;
    muster_world *world = NULL;
    if (!note(host, muster_world_create(bundle, &options, &world))) return;
    uint64_t wreck = 0;
    for (int i = 0; i < 3; i++)
        note(host, muster_world_add_object(world, "Wreck", host->scene->start, 0, &wreck));
    for (uint32_t step = 0; step < STEPS; step++) {
        step_world(host, world, step);
        if (step == 3) note(host, muster_world_remove(world, wreck));
        if (step == 4) note(host, muster_world_set_quest_patrols(world, 1));
        if (step == 3 || step == 8) world = restored_world(host, bundle, &options, world);
    }
    muster_world_free(world);
}

static void change_group(Host *host, muster_crowd *crowd, uint64_t group)
{
    muster_pattern flock = muster_pattern_default();
    flock.name = "flock";
    note(host, muster_crowd_add_member(crowd, group, host->scene->start, "scout", NULL));
    note(host, muster_crowd_reserve_slot(crowd, group, 2, "sniper"));
    note(host, muster_crowd_remove_member(crowd, group, 2));
    note(host, muster_crowd_move_member(crowd, group, 1, host->scene->goal));
    note(host, muster_crowd_step(crowd, SECOND));
    note(host, muster_crowd_set_pattern(crowd, group, &flock));
}

// Frees the crowd.
static void march(Host *host, muster_crowd *crowd, const muster_crowd_options *made_with)
{
    muster_group_options options = muster_group_options_default();
    options.count = 3;
    options.roles = (const char *const[]){"leader", "medic", NULL};
    options.anchor = host->scene->start;
    uint64_t group = 0;
    uint64_t other = 0;
    note(host, muster_crowd_add_group(crowd, &options, &other));
    note(host, muster_crowd_add_group(crowd, &options, &group));
    note(host, muster_crowd_set_goal(crowd, group, host->scene->goal));
    note(host, muster_crowd_lead(crowd, other, host->scene->goal, 0, 0));
    for (int step = 0; step < STEPS; step++) {
        if (step == 2) muster_navigator_set_door(made_with->navigator, 1, false);
        if (step == 3) change_group(host, crowd, group);
        if (step == 3 || step == 6) crowd = restored_crowd(host, made_with, crowd);
        if (step == 5) note(host, muster_crowd_remove_group(crowd, other));
        note(host, muster_crowd_step(crowd, SECOND));
        for (size_t i = 0; muster_crowd_member(crowd, group, i); i++) {
            const muster_member *member = muster_crowd_member(crowd, group, i);
            buffer_format(host->result, "%s %u at %a %a\n", member->role, member->slot,
                          member->position.x, member->position.y);
        }
    }
    muster_crowd_free(crowd);
}

static void run_crowd(Host *host, const muster_bundle *bundle)
{
    muster_navigator_options finding = muster_navigator_options_default();
    finding.allocator = host->allocator;
    finding.cache_bytes = 0;
    muster_crowd_options options = muster_crowd_options_default();
    options.allocator = host->allocator;
    options.bundle = bundle;
    muster_crowd *crowd = NULL;
    if (note(host, muster_navigator_create(bundle, &finding, &options.navigator)) &&
        note(host, muster_crowd_create(&options, &crowd)))
        march(host, crowd, &options);
    muster_navigator_free(options.navigator);
}

static void assign_slots(Host *host, muster_assignment method)
{
    const muster_vector members[] = {{0, 0}, {5, 1}, {-3, 2}};
    const muster_vector slots[] = {{4, 0}, {-4, 0}, {0, 0}};
    uint32_t slot[COUNT_OF(slots)];
    if (note(host, muster_assign_slots(members, slots, 3, method, &host->allocator, slot)))
        buffer_format(host->result, "slots %u %u %u\n", slot[0], slot[1], slot[2]);
}

static bool host_game(const void *context, muster_allocator allocator, Buffer *result)
{
    Host host = {context, allocator, .result = result};
    const Str bytes = host.scene->bundle;
    muster_bundle *bundle = NULL;
    if (note(&host, muster_bundle_load(bytes.start, bytes.length, &allocator, &bundle, NULL))) {
        run_world(&host, bundle);
        run_crowd(&host, bundle);
    }
    assign_slots(&host, MUSTER_ASSIGN_OPTIMAL);
    assign_slots(&host, MUSTER_ASSIGN_GREEDY);
    muster_bundle_free(bundle);
    return !host.was_told;
}

// From one bundle to another that has other names and classes of objects, and back.
static bool host_reloads(const void *context, muster_allocator allocator, Buffer *result)
{
    muster_bundle *const *bundles = context;
    Host host = {.allocator = allocator, .result = result};
    muster_world_options options = muster_world_options_default();
    options.allocator = allocator;
    muster_world *world = NULL;
    if (!note(&host, muster_world_create(bundles[0], &options, &world))) return false;
    note(&host, muster_world_add_object(world, "Wreck", (muster_point){15, 15, 2}, 0, NULL));
    size_t current = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        step_world(&host, world, step);
        if (step != 4 && step != 7) continue;
        if (note(&host, muster_world_reload(world, bundles[!current]))) current = !current;
        world = restored_world(&host, bundles[current], &options, world);
    }
    muster_world_free(world);
    return !host.was_told;
}

Test(memory_runtime, reloading)
{
    lay_out_inputs();
    cr_assert(
        shell(
            "muster compile isle/isle.scenario -o 0.mcb && grep -rl 'Wreck\\|Seagull' isle server |"
            "xargs sed -i 's/Wreck/Ruin/g; s/Seagull/Crow/g; s/Mill/Farm/g' &&"
            "muster compile isle/isle.scenario -o 1.mcb")
            .status == 0);
    muster_bundle *bundles[2];
    for (int i = 0; i < 2; i++) {
        const Str bytes = read_file(text_of("%d.mcb", i));
        cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundles[i], NULL) ==
                  MUSTER_OK);
    }
    const char *seen = sweep("reloading", EACH_ALLOCATION, host_reloads, bundles);
    expect_contains(seen, text_of("Crow %d", MUSTER_EVENT_REMOVE));
    for (int i = 0; i < 2; i++) muster_bundle_free(bundles[i]);
}

static const char *swept(const char *input, muster_point start, muster_point goal)
{
    lay_out_inputs();
    cr_assert(shell(text_of("muster compile %s -o a.mcb", input)).status == 0);
    return sweep(input, EACH_ALLOCATION, host_game, &(Scene){read_file("a.mcb"), start, goal});
}

Test(memory_runtime, wildlife_patrols_and_groups_on_a_terrain)
{
    const char *seen =
        swept("isle/isle.scenario", (muster_point){15, 15, 2}, (muster_point){55, 15, 4});
    expect_contains(seen, text_of("Seagull %d", MUSTER_EVENT_REMOVE));
    expect_contains(seen, text_of("Mill %d", MUSTER_EVENT_PATROL_LEAVE));
    expect_contains(seen, "scout");
}

Test(memory_runtime, groups_on_a_map)
{
    expect_contains(swept("maps/hall.map", (muster_point){48, 48, 60}, (muster_point){440, 48, 24}),
                    "scout");
}

Test(memory_runtime, groups_on_a_terrain_of_several_regions)
{
    write_plain(40, 20);
    expect_contains(swept("a.asc", (muster_point){15, 15, 5}, (muster_point){385, 185, 5}),
                    "scout");
}
