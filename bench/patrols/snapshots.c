#include "bench/patrols/snapshots.h"

#include <math.h>
#include <muster/groups.h>
#include <time.h>

#include "bench/harness.h"
#include "bench/patrols/server.h"

enum { SQUADS = 1000, SQUADS_IN_ROW = 40, SQUAD_SIZE = 5 };
enum { SECOND = 1000000, WARM_UP_SECONDS = 3600, TICK = 20000, TICKS = 20, TURNS = 20 };

// In metres.
#define PITCH 12.0
#define MARCH 400.0

typedef struct {
    muster_world *world;
    muster_crowd *crowd;
} Game;

typedef struct {
    char *bytes;
    size_t capacity, world_size, crowd_size;
} SavedGame;

static void require_ok(muster_status status)
{
    if (status != MUSTER_OK) bench_fail("%s", muster_status_text(status));
}

static void add_squad(muster_crowd *crowd, size_t index, Random *random)
{
    const size_t row = index / SQUADS_IN_ROW;
    muster_group_options options = muster_group_options_default();
    options.count = SQUAD_SIZE;
    options.anchor =
        (muster_point){PITCH * (double)(index % SQUADS_IN_ROW), PITCH * (double)row, 0};
    muster_point goal = options.anchor;
    goal.x += MARCH * (random_unit(random) - 0.5);
    goal.y += random_unit(random) < 0.5 ? MARCH : -MARCH;
    uint64_t squad = 0;
    require_ok(muster_crowd_add_group(crowd, &options, &squad));
    require_ok(muster_crowd_set_goal(crowd, squad, goal));
}

static Game start_game(const muster_bundle *bundle)
{
    Game game;
    require_ok(muster_world_create(bundle, NULL, &game.world));
    Crowd players = crowd_start(HABIT_STEADY);
    for (size_t i = 0; i < WARM_UP_SECONDS; i++) {
        crowd_move(&players);
        require_ok(
            muster_world_set_players(game.world, players.online, players.places, players.online));
        require_ok(muster_world_step(game.world, SECOND));
    }
    require_ok(muster_crowd_create(NULL, &game.crowd));
    Random random = {1};
    for (size_t i = 0; i < SQUADS; i++) add_squad(game.crowd, i, &random);
    return game;
}

static void step(Game game, size_t ticks)
{
    for (size_t i = 0; i < ticks; i++) {
        require_ok(muster_world_step(game.world, TICK));
        require_ok(muster_crowd_step(game.crowd, TICK));
    }
}

static void save(Game game, SavedGame *saved)
{
    saved->world_size = muster_world_save(game.world, saved->bytes, saved->capacity);
    saved->crowd_size = muster_crowd_save(game.crowd, saved->bytes + saved->world_size,
                                          saved->capacity - saved->world_size);
}

static Game restore(const muster_bundle *bundle, const SavedGame *saved)
{
    Game game;
    require_ok(
        muster_world_restore(bundle, NULL, saved->bytes, saved->world_size, &game.world, NULL));
    require_ok(muster_crowd_restore(NULL, saved->bytes + saved->world_size, saved->crowd_size,
                                    &game.crowd, NULL));
    return game;
}

static void end_game(Game game)
{
    muster_world_free(game.world);
    muster_crowd_free(game.crowd);
}

// Keeps the least time since `start`, in milliseconds.
static void note(double *best, clock_t start)
{
    *best = fmin(*best, (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC);
}

void print_snapshots(const muster_bundle *bundle)
{
    Game game = start_game(bundle);
    SavedGame saved = {.capacity = 2 * (muster_world_save(game.world, NULL, 0) +
                                        muster_crowd_save(game.crowd, NULL, 0))};
    saved.bytes = bench_allocate(saved.capacity, 1);
    double stepping = HUGE_VAL;
    double saving = HUGE_VAL;
    double restoring = HUGE_VAL;
    for (size_t i = 0; i < TURNS; i++) {
        clock_t start = clock();
        step(game, TICKS);
        note(&stepping, start);

        start = clock();
        save(game, &saved);
        note(&saving, start);

        // The first step builds what a snapshot leaves out.
        start = clock();
        const Game restored = restore(bundle, &saved);
        step(restored, 1);
        note(&restoring, start);
        end_game(restored);
    }
    fprintf(stderr, "snapshots: %zu bytes of the world, %zu of the crowd\n", saved.world_size,
            saved.crowd_size);
    bench_print_row("save", "20-steps", saving, stepping, "ms");
    bench_print_row("restore", "20-steps", restoring, stepping, "ms");
    end_game(game);
}
