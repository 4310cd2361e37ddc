// Reloads at random moments, under random hosts.
#include <stdlib.h>

#include "runtime/world.h"
#include "tests/runtime/games.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/budget.h"

SUITE(reloading);

enum { TURNS = 400, MOST_IDS = 1 << 14 };

static muster_bundle *loaded(Str bytes)
{
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    return bundle;
}

static Game game_on(Str bytes, double side, uint64_t seed)
{
    const Venue venue = {.bundle = loaded(bytes), .high = {side, side, 20}, .metre = 1};
    return game_of_world(venue, seed);
}

static void reload(Game *game, Str bytes)
{
    muster_bundle *bundle = loaded(bytes);
    cr_assert(muster_world_reload(game->world, bundle) == MUSTER_OK);
    muster_bundle_free((muster_bundle *)game->venue.bundle);
    game->venue.bundle = bundle;
}

static void end(Game *game)
{
    game_end(game);
    muster_bundle_free((muster_bundle *)game->venue.bundle);
}

// The same bundle

// Returns how many have despawned or been removed.
static size_t play_with_and_without_reloads(Str bytes, double side, uint64_t seed)
{
    Game plain = game_on(bytes, side, seed);
    Game reloaded = game_on(bytes, side, seed);
    Random random = {seed};
    for (size_t turn = 0; turn < TURNS; turn++) {
        if (random_below(&random, 30) == 0) { // so that some reloads find work that is not done yet
            const uint64_t object = plain.objects[random_below(&random, GAME_IDS)];
            cr_assert(muster_world_remove(plain.world, object) ==
                      muster_world_remove(reloaded.world, object));
        }
        while (random_below(&random, 4) == 0) reload(&reloaded, bytes);
        game_turn(&plain);
        game_turn(&reloaded);
        if (plain.seen != reloaded.seen) cr_assert_fail("seed %d, turn %zu", (int)seed, turn);
    }
    end(&plain);
    end(&reloaded);
    return plain.events[MUSTER_EVENT_REMOVE] + plain.events[MUSTER_EVENT_PATROL_DESPAWN];
}

Test(reloading, the_same_bundle_changes_nothing)
{
    const Str island = read_file(SOURCE_FOLDER "/tests/compatibility/v1/island.mcb");
    size_t on_island = 0;
    size_t on_servers = 0;
    for (uint64_t seed = 1; seed <= 6; seed++)
        on_island += play_with_and_without_reloads(island, 350, seed);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const PatrolSet set = random_patrol_set(&(Random){seed});
        on_servers += play_with_and_without_reloads(bundle_bytes_of(&set), RANDOM_SET_SIDE, seed);
    }
    cr_expect(on_island > 100 && on_servers > 100, "%zu and %zu", on_island, on_servers);
}

// Edits

static void edit_entry(Random *random, PatrolTable *entry, const PatrolTable *donor)
{
    switch (random_below(random, 9)) {
    case 0: *entry = *donor; break;
    case 1: entry->name = random_below(random, 2) ? donor->name : STR(""); break;
    case 2: entry->category = donor->category; break;
    case 3: entry->chance = donor->chance; break;
    case 4: entry->respawn_time = donor->respawn_time % 3 == 0 ? NEVER_RETURNS : 5; break;
    case 5:
        entry->behaviour = donor->behaviour;
        entry->pace = donor->pace;
        break;
    case 6:
        entry->most_soldiers = 2 + 20 * (uint32_t)random_below(random, 3);
        entry->shape = (PatrolShape)random_below(random, SHAPE_COUNT);
        break;
    default:
        if (donor->waypoint_count == 0 && entry->object_class.length == 0) break;
        entry->waypoints = donor->waypoints;
        entry->waypoint_count = donor->waypoint_count;
        entry->starts_anywhere = donor->starts_anywhere;
    }
}

// Changes and moves some entries. Now and then the caps change, or the class of objects is left
// out.
static Str edited(Random *random, PatrolSet *set)
{
    const PatrolSet donors = random_patrol_set(random);
    PatrolTable *entries = (PatrolTable *)set->patrols;
    for (uint32_t i = 0; i < set->patrol_count; i++) {
        if (random_below(random, 3) == 0) edit_entry(random, &entries[i], &donors.patrols[i]);
        const uint32_t other = (uint32_t)random_below(random, i + 1);
        const PatrolTable moved = entries[other];
        entries[other] = entries[i];
        entries[i] = moved;
    }
    if (random_below(random, 3) == 0) set->categories = donors.categories;
    set->world.supply_count = 0;

    PatrolSet written = *set;
    PatrolTable *kept = ARENA_ARRAY(test_arena(), PatrolTable, set->patrol_count);
    const bool lacks_objects = random_below(random, 4) == 0;
    written.patrols = kept;
    written.patrol_count = 0;
    for (uint32_t i = 0; i < set->patrol_count; i++) {
        entries[i].index = written.patrol_count;
        if (!lacks_objects || entries[i].object_class.length == 0)
            kept[written.patrol_count++] = entries[i];
    }
    return bundle_bytes_of(&written);
}

// What a host knows from the events alone.
typedef struct {
    bool is_up[MOST_IDS];
    uint32_t up;
} Ledger;

static void audit(Ledger *ledger, muster_world *world)
{
    const muster_event *event = NULL;
    for (size_t i = 0; (event = muster_world_event(world, i)); i++) {
        const bool spawns = event->kind == MUSTER_EVENT_PATROL_SPAWN;
        if (event->id >= MOST_IDS || ledger->is_up[event->id] == spawns ||
            (i > 0 && event->time < muster_world_event(world, i - 1)->time)) {
            cr_assert_fail("event %zu is out of place", i);
        }
        if (event->kind == MUSTER_EVENT_PATROL_LEAVE) continue;
        ledger->is_up[event->id] = spawns;
        ledger->up = spawns ? ledger->up + 1 : ledger->up - 1;
    }
    const Quests *quests = &world->balancer.quests;
    if (muster_world_category(world, 0)->up != ledger->up + quests->staying + quests->leaving)
        cr_assert_fail("Global counts other patrols than the events do");
    for (size_t i = 0; muster_world_live_patrol(world, i); i++) {
        if (!ledger->is_up[muster_world_live_patrol(world, i)->id])
            cr_assert_fail("a patrol is up without an event");
    }
}

// The twin never sleeps, or else is saved and restored after each reload and at other moments.
Test(reloading, after_any_edits_the_events_add_up_and_a_snapshot_restores)
{
    size_t stayed = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        Random random = {seed};
        PatrolSet set = random_patrol_set(&random);
        Game game = game_on(bundle_bytes_of(&set), RANDOM_SET_SIDE, seed);
        Game twin = game_on(bundle_bytes_of(&set), RANDOM_SET_SIDE, seed);
        twin.world->balancer.never_sleeps = seed % 3 == 0;
        twin.break_odds = seed % 3 == 0 ? 0 : 50;
        Ledger ledger = {0};
        for (size_t turn = 0; turn < TURNS; turn++) {
            while (random_below(&random, 12) == 0) {
                const Str bytes = edited(&random, &set);
                reload(&game, bytes);
                reload(&twin, bytes);
                stayed += game.world->balancer.living.count;
                if (twin.break_odds == 0) continue;
                const Str snapshot = game_save(&twin);
                const char *reason = NULL;
                cr_assert(game_restore(&twin, snapshot, &reason) == MUSTER_OK, "%s", reason);
                free((void *)snapshot.start);
            }
            game_turn(&game);
            game_turn(&twin);
            if (game.seen != twin.seen) cr_assert_fail("seed %d, turn %zu", (int)seed, turn);
            audit(&ledger, game.world);
        }
        end(&game);
        end(&twin);
    }
    cr_expect(stayed > 1000, "%zu", stayed);
}

// Failure

static Str snapshot_of(muster_world *world)
{
    const size_t size = muster_world_save(world, NULL, 0);
    char *bytes = ARENA_ARRAY(test_arena(), char, size);
    muster_world_save(world, bytes, size);
    return (Str){bytes, size};
}

Test(reloading, running_out_of_memory_leaves_the_world_as_it_was)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER
                    "/examples' e && muster compile e/all.scenario -o a.mcb &&"
                    "sed -i s/Rabbit_F/Hen/ e/heath/ambient.hpp &&"
                    "sed -i 's/Wreck_UH1Y/Wreck_Mi8/; s/\"MaxPatrols\": 6/\"MaxPatrols\": 2/' "
                    "e/server/mpmissions/*/*/*/AIPatrolSettings.json &&"
                    "sed -i s/Wreck_UH1Y/Wreck_Mi8/ e/all.scenario &&"
                    "muster compile e/all.scenario -o b.mcb")
                  .status == 0);
    muster_bundle *old = loaded(read_file("a.mcb"));
    muster_bundle *next = loaded(read_file("b.mcb"));
    Budget budget = {0};
    muster_world_options options = muster_world_options_default();
    options.allocator = (muster_allocator){fail_once, &budget};
    muster_world *world = NULL;
    cr_assert(muster_world_create(old, &options, &world) == MUSTER_OK);
    muster_world_add_object(world, "Wreck_UH1Y", (muster_point){900, 700, 30}, 0, NULL);
    muster_world_set_camera(world, &(muster_camera){.x = 600, .y = 600, .facing_y = 1});
    muster_world_set_players(world, 1, &(muster_point){600, 600, MUSTER_ON_GROUND}, 1);
    muster_world_step(world, 60 * SECOND);

    const Str before = snapshot_of(world);
    const char *name = muster_world_event(world, 0)->name;
    const long blocks = budget.live_blocks;
    size_t failures = 0;
    for (;; failures++) {
        budget.failing_call = budget.calls + failures + 1;
        const muster_status status = muster_world_reload(world, next);
        if (status == MUSTER_OK) break;
        cr_assert(status == MUSTER_OUT_OF_MEMORY && budget.live_blocks == blocks);
        cr_assert(str_equal(before, snapshot_of(world)) &&
                  name == muster_world_event(world, 0)->name);
    }
    cr_expect(failures > 20 && budget.calls < budget.failing_call);
    budget.failing_call = 0;
    muster_bundle_free(old);
    cr_expect(muster_world_step(world, 0) == MUSTER_OK && muster_world_event(world, 3));
    muster_world_free(world);
    muster_bundle_free(next);
    cr_expect(budget.live_blocks == 0);
}
