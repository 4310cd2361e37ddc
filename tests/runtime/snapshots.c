// Saving and restoring worlds and crowds.
#include <stdlib.h>

#include "compile/bundle/bundle_writer.h"
#include "runtime/snapshots/transfer.h"
#include "tests/runtime/games.h"
#include "tests/runtime/nav_plans.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/budget.h"
#include "tests/support/terrains.h"

SUITE(snapshots);

enum { SEEDS = 8, TURNS = 600 };

typedef Game Start(Venue venue, uint64_t seed);

// Venues

static muster_bundle *loaded(Str bytes)
{
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    return bundle;
}

static void free_venue(Venue venue)
{
    muster_bundle_free((muster_bundle *)venue.bundle);
    muster_bundle_free((muster_bundle *)venue.spare);
}

// Wildlife, two patrols and a formation, on a terrain with two zones.
static Venue island(void)
{
    return (Venue){.bundle = loaded(read_file(SOURCE_FOLDER "/tests/compatibility/v1/island.mcb")),
                   .low = {.x = 60, .y = 60},
                   .high = {.x = 340, .y = 340, .z = 10},
                   .metre = 1};
}

static Venue server(uint64_t seed, const Terrain *terrain)
{
    Random random = {seed};
    PatrolSet set = random_patrol_set(&random);
    PatrolTable *patrols = (PatrolTable *)set.patrols;
    for (uint32_t i = 0; i < set.patrol_count; i++) {
        patrols[i].shape = (PatrolShape)random_below(&random, SHAPE_COUNT);
        patrols[i].formation_scale = 1;
        patrols[i].most_soldiers = 2 + i % 5;
    }
    Buffer bytes = {.memory = test_arena()->memory};
    bundle_write(&bytes, &(BundleContents){.patrols = &set, .terrain = terrain});
    return (Venue){.bundle = loaded(buffer_finish(&bytes, test_arena())),
                   .high = {.x = RANDOM_SET_SIDE, .y = RANDOM_SET_SIDE, .z = 20},
                   .metre = 1};
}

static double lakes(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    return x % 9 >= 6 && y % 13 >= 4 ? -2 : 1 + 0.37 * ((x * 7 + y * y) % 5);
}

// 240 m square, with gates between its lakes.
static Venue lakeland(void)
{
    write_grid("a.asc", 24, 24, lakes, NULL);
    const char *keys = "heightmap = \"a.asc\"; zones = ("
                       "{ name = \"a\"; from = [60, 0]; to = [90, 240]; open = true; },"
                       "{ name = \"b\"; at = [100, 150]; radius = 35; });";
    return (Venue){
        .bundle = loaded_terrain(keys), .high = {.x = 240, .y = 240, .z = 2}, .metre = 1};
}

static Venue rooms(void)
{
    static const char plan[] = ".....#......#..t\n"
                               ".....D......#...\n"
                               ".....#..##..####\n"
                               "..33.#..#T......\n"
                               "..33.#..##..~~..\n"
                               ".....#......~~..\n";
    const muster_bundle *bundle = loaded(plan_bundle(plan_areas(plan), NULL, false));
    return (Venue){.bundle = bundle,
                   .high = {.x = 16 * CELL, .y = 6 * CELL, .z = 50},
                   .metre = 1 / (double)bundle->map->metres_per_unit};
}

static const Venue open_space = {.high = {.x = 60, .y = 60}, .metre = 1};

static bool have_same_snapshot(const Game *a, const Game *b)
{
    const Str first = game_save(a);
    const Str second = game_save(b);
    const bool is_same = str_equal(first, second);
    free((void *)first.start);
    free((void *)second.start);
    return is_same;
}

// A restored run is the unbroken one

static void add_up(size_t *totals, const size_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++) totals[i] += counts[i];
}

// `totals` gets what has happened, to show that there was something to compare.
static void play_twins(Start *start, Venue venue, uint64_t seed, Game *totals)
{
    Game unbroken = start(venue, seed);
    Game broken = start(venue, seed);
    broken.break_odds = seed % 2 ? 4 : 40;
    for (size_t turn = 0; turn < TURNS; turn++) {
        game_turn(&unbroken);
        game_turn(&broken);
        if (unbroken.seen != broken.seen) cr_assert_fail("seed %d, turn %zu", (int)seed, turn);
    }
    cr_expect(broken.break_count > 5);
    cr_expect(have_same_snapshot(&unbroken, &broken), "seed %d", (int)seed);
    add_up(totals->events, broken.events, COUNT_OF(broken.events));
    add_up(totals->states, broken.states, COUNT_OF(broken.states));
    totals->cut_off += broken.cut_off;
    game_end(&unbroken);
    game_end(&broken);
}

static Game play_seeds(Start *start, Venue venue)
{
    Game totals = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) play_twins(start, venue, seed, &totals);
    free_venue(venue);
    return totals;
}

static void expect_events_from(const Game *totals, muster_event_kind first)
{
    for (size_t i = first; i < COUNT_OF(totals->events); i++)
        cr_expect(totals->events[i] >= 10, "%zu events of kind %zu", totals->events[i], i);
}

static void expect_every_state(Game totals)
{
    for (size_t i = 0; i < COUNT_OF(totals.states); i++)
        cr_expect(totals.states[i] > 0, "no group was in state %zu", i);
    cr_expect(totals.cut_off > 0);
}

Test(snapshots, wildlife_and_patrols_go_on_as_if_unbroken)
{
    const Game totals = play_seeds(game_of_world, island());
    expect_events_from(&totals, MUSTER_EVENT_SPAWN);
}

static void play_servers(const Terrain *terrain)
{
    Game totals = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const Venue venue = server(seed, terrain);
        play_twins(game_of_world, venue, seed, &totals);
        free_venue(venue);
    }
    expect_events_from(&totals, MUSTER_EVENT_PATROL_SPAWN);
}

Test(snapshots, patrols_of_random_settings_go_on_as_if_unbroken)
{
    play_servers(NULL);
}

Test(snapshots, patrols_on_a_terrain_go_on_as_if_unbroken)
{
    write_grid("a.asc", 40, 40, lakes, NULL);
    muster_bundle *land = loaded_terrain("heightmap = \"a.asc\"; cell_size = 50;");
    play_servers(land->terrain);
    muster_bundle_free(land);
}

Test(snapshots, a_world_that_reloads_goes_on_as_if_unbroken)
{
    Game totals = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Venue venue = server(seed, NULL);
        venue.spare = (seed <= 2 ? island() : server(seed <= 4 ? seed : ~seed, NULL)).bundle;
        play_twins(game_of_world, venue, seed, &totals);
        free_venue(venue);
    }
    expect_events_from(&totals, MUSTER_EVENT_PATROL_SPAWN);
}

Test(snapshots, a_crowd_in_open_space_goes_on_as_if_unbroken)
{
    const Game totals = play_seeds(game_of_crowd, open_space);
    cr_expect(totals.states[MUSTER_GROUP_ARRIVED] > 0 && totals.states[MUSTER_GROUP_LED] > 0);
}

Test(snapshots, a_crowd_on_a_terrain_goes_on_as_if_unbroken)
{
    expect_every_state(play_seeds(game_of_crowd, lakeland()));
    expect_every_state(play_seeds(game_of_crowd, island()));
}

Test(snapshots, a_crowd_on_a_map_goes_on_as_if_unbroken)
{
    expect_every_state(play_seeds(game_of_crowd, rooms()));
}

static muster_group_state state_after_drop(const Game *game, uint64_t group, double column,
                                           double z)
{
    const muster_point below = {column * CELL, 0.5 * CELL, z};
    cr_assert(muster_crowd_move_member(game->crowd, group, 1, below) == MUSTER_OK);
    cr_assert(muster_crowd_step(game->crowd, 500000) == MUSTER_OK);
    const muster_group *after = muster_crowd_group(game->crowd, group);
    cr_expect(after->anchor.x > (column - 1) * CELL, "the anchor has gone to its member");
    return after->state;
}

// Random games hardly ever cut a group off twice on the way to one goal.
Test(snapshots, an_anchor_that_has_gone_back_to_its_members_does_not_try_again)
{
    const Aas *terraces = plan_areas("88888888444444440000000000\n");
    const Venue venue = {.bundle = loaded(plan_bundle(terraces, NULL, false))};
    Game game = {.venue = venue};
    muster_crowd_options host = muster_crowd_options_default();
    host.bundle = venue.bundle;
    cr_assert(muster_navigator_create(venue.bundle, NULL, &game.navigator) == MUSTER_OK);
    host.navigator = game.navigator;
    cr_assert(muster_crowd_create(&host, &game.crowd) == MUSTER_OK);
    muster_group_options options = muster_group_options_default();
    options.count = 1;
    options.anchor = (muster_point){0.5 * CELL, 0.5 * CELL, 130};
    options.speed = 10;
    uint64_t group = 0;
    cr_assert(muster_crowd_add_group(game.crowd, &options, &group) == MUSTER_OK);
    muster_crowd_set_goal(game.crowd, group, (muster_point){25.5 * CELL, 0.5 * CELL, 2});

    cr_expect(state_after_drop(&game, group, 9.5, 66) == MUSTER_GROUP_MOVING);
    const Str bytes = game_save(&game);
    cr_assert(game_restore(&game, bytes, NULL) == MUSTER_OK);
    free((void *)bytes.start);
    cr_expect(state_after_drop(&game, group, 17.5, 2) == MUSTER_GROUP_UNREACHABLE);
    game_end(&game);
    free_venue(venue);
}

// Refusals

static Game played(Start *start, Venue venue, uint64_t seed)
{
    Game game = start(venue, seed);
    for (size_t turn = 0; turn < 150; turn++) game_turn(&game);
    return game;
}

// Lives as long as the test.
static char *saved(const Game *game, size_t *size)
{
    const Str bytes = game_save(game);
    char *copy = arena_string(test_arena(), bytes);
    free((void *)bytes.start);
    *size = bytes.length;
    return copy;
}

static void expect_refusal(Game *game, Str bytes, muster_status status, const char *words)
{
    const char *reason = "";
    cr_expect(game_restore(game, bytes, &reason) == status, "%s", reason);
    expect_contains(reason, words);
}

Test(snapshots, damage_and_a_newer_version_are_told_apart)
{
    Game game = played(game_of_world, island(), 1);
    size_t size = 0;
    char *bytes = saved(&game, &size);
    const Str whole = {bytes, size};
    expect_refusal(&game, (Str){0}, MUSTER_DAMAGED_SNAPSHOT, "does not start as");
    expect_refusal(&game, (Str){NULL, 1}, MUSTER_INVALID_ARGUMENT, "NULL");
    expect_refusal(&game, (Str){bytes, size + 1}, MUSTER_DAMAGED_SNAPSHOT, "after its end");
    for (size_t i = SNAPSHOT_VERSION_OFFSET; i < size; i++)
        expect_refusal(&game, (Str){bytes, i}, MUSTER_DAMAGED_SNAPSHOT, "cut short");
    for (size_t i = SNAPSHOT_HEADER_BYTES; i < size; i++) {
        bytes[i] ^= 4;
        expect_refusal(&game, whole, MUSTER_DAMAGED_SNAPSHOT, "checksum");
        bytes[i] ^= 4;
    }
    bytes[SNAPSHOT_VERSION_OFFSET]++;
    expect_refusal(&game, whole, MUSTER_NEWER_SNAPSHOT, "newer version");
    snapshot_seal(bytes, size + 1);
    expect_refusal(&game, (Str){bytes, size + 1}, MUSTER_DAMAGED_SNAPSHOT, "too long for");
    snapshot_seal(bytes, size - 1);
    expect_refusal(&game, (Str){bytes, size - 1}, MUSTER_DAMAGED_SNAPSHOT, "too short for");
    game_end(&game);
    free_venue(game.venue);
}

Test(snapshots, one_of_something_else_is_foreign)
{
    Game games[] = {game_of_world(island(), 1), game_of_world(server(1, NULL), 1),
                    game_of_crowd(island(), 1), game_of_crowd(rooms(), 1),
                    game_of_crowd(open_space, 1)};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Str bytes;
        bytes.start = saved(&games[i], &bytes.length);
        for (size_t j = 0; j < COUNT_OF(games); j++) {
            const bool is_same_kind = !games[i].world == !games[j].world;
            if (i == j) continue;
            expect_refusal(&games[j], bytes, MUSTER_FOREIGN_SNAPSHOT,
                           is_same_kind ? "another bundle" : ", not of a ");
        }
    }
    size_t size = 0;
    const char *bytes = saved(&games[2], &size);
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = games[2].venue.bundle;
    options.navigator = games[3].navigator;
    muster_crowd *crowd = NULL;
    const char *reason = NULL;
    cr_expect(muster_crowd_restore(&options, bytes, size, &crowd, &reason) ==
              MUSTER_FOREIGN_SNAPSHOT);
    expect_contains(reason, "navigator");
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        game_end(&games[i]);
        free_venue(games[i].venue);
    }
}

// Each copy has a right checksum, and one field that is at an extreme or comes from elsewhere in
// it.
static void try_forgeries(Start *start, Venue venue)
{
    static const uint64_t extremes[] = {0,
                                        1,
                                        2,
                                        UINT64_MAX,
                                        INT64_MAX,
                                        INT64_MAX / 2,
                                        0x41CDCD6500000000,  // 1e9
                                        0xCA48A6E32246C99C}; // -7.2e49
    enum { FORGERIES = 1000 };
    Game original = played(start, venue, 2);
    size_t size = 0;
    const char *bytes = saved(&original, &size);
    char *forged = ARENA_ARRAY(test_arena(), char, size);
    Random random = {1};
    size_t accepted = 0;
    for (size_t i = 0; i < FORGERIES; i++) {
        const size_t width = (size_t)1 << random_below(&random, 4);
        const void *value = i % 3
                                ? (const void *)&extremes[random_below(&random, COUNT_OF(extremes))]
                                : bytes + random_below(&random, size - width);
        memcpy(forged, bytes, size);
        memcpy(forged + random_below(&random, size - width), value, width);
        snapshot_seal(forged, size);
        const char *reason = NULL;
        if (game_restore(&original, (Str){forged, size}, &reason) != MUSTER_OK) {
            if (!reason) cr_assert_fail("forgery %zu is refused without a word", i);
            continue;
        }
        accepted++;
        for (size_t turn = 0; turn < 6; turn++) game_turn(&original);
    }
    cr_expect(accepted > FORGERIES / 10 && accepted < FORGERIES * 9 / 10, "%zu", accepted);
    game_end(&original);
    free_venue(venue);
}

Test(snapshots, a_forged_world_is_refused_or_runs)
{
    try_forgeries(game_of_world, island());
    try_forgeries(game_of_world, server(2, NULL));
}

Test(snapshots, a_forged_crowd_is_refused_or_runs)
{
    try_forgeries(game_of_crowd, open_space);
    try_forgeries(game_of_crowd, island());
    try_forgeries(game_of_crowd, rooms());
}

// What the host gives and gets

Test(snapshots, doors_are_put_back_only_if_the_crowd_is)
{
    Game game = game_of_crowd(rooms(), 1);
    const muster_point west = {4.5 * CELL, 1.5 * CELL, 1};
    const muster_point east = {6.5 * CELL, 1.5 * CELL, 1};
    muster_navigator_set_door(game.navigator, 1, false);
    size_t size = 0;
    char *bytes = saved(&game, &size);
    muster_navigator_set_door(game.navigator, 1, true);

    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = game.venue.bundle;
    options.navigator = game.navigator;
    muster_crowd *crowd = NULL;
    snapshot_seal(bytes, size + 1);
    cr_expect(muster_crowd_restore(&options, bytes, size + 1, &crowd, NULL) != MUSTER_OK && !crowd);
    cr_expect(muster_navigator_can_walk(game.navigator, west, east, MUSTER_TRAVEL_DEFAULT));
    snapshot_seal(bytes, size);
    cr_expect(muster_crowd_restore(&options, bytes, size, &crowd, NULL) == MUSTER_OK);
    cr_expect(!muster_navigator_can_walk(game.navigator, west, east, MUSTER_TRAVEL_DEFAULT));
    muster_crowd_free(crowd);
    game_end(&game);
    free_venue(game.venue);
}

Test(snapshots, a_world_keeps_its_systems_and_saving_allocates_nothing)
{
    const Venue venue = island();
    Budget budget = {0};
    muster_world_options options = muster_world_options_default();
    options.systems = MUSTER_PATROLS;
    options.allocator = (muster_allocator){fail_once, &budget};
    muster_world *world = NULL;
    cr_assert(muster_world_create(venue.bundle, &options, &world) == MUSTER_OK);
    muster_world_set_players(world, 1, &(muster_point){200, 260, 10}, 1);
    muster_world_step(world, 600 * SECOND);
    cr_assert(muster_world_event(world, 0));

    const size_t calls = budget.calls;
    const size_t size = muster_world_save(world, NULL, 0);
    char *bytes = ARENA_ARRAY(test_arena(), char, size);
    bytes[size - 1] = 'x';
    cr_expect(muster_world_save(world, bytes, size - 1) == size && bytes[size - 1] == 'x');
    cr_expect(muster_world_save(world, bytes, size) == size && budget.calls == calls);
    muster_world_free(world);

    cr_assert(muster_world_restore(venue.bundle, NULL, bytes, size, &world, NULL) == MUSTER_OK);
    cr_expect(muster_world_live_patrol(world, 0) && !muster_world_species(world, 0));
    cr_expect(!muster_world_event(world, 0));
    muster_world_free(world);
    free_venue(venue);
}
