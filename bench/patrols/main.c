// A day of patrols among moving players, through the public API. The time includes moving the
// players and handing them over once a second, and reading every event.
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "bench/harness.h"
#include "bench/patrols/other_build.h"
#include "bench/patrols/server.h"
#include "bench/patrols/snapshots.h"
#include "runtime/world.h"

enum {
    DAY = 24 * 60 * 60,
    HOUR = 60 * 60,
    FRAMES = 20, // a second
    MINUTE = 70, // after the 10 s before patrols are set up
    PATROLS = 1000,
    TRIGGERED_PATROLS = 10000,
    RANGES = 6,
    MANY_RANGES = 20000,
    TURNS = 5,
};

static void require_ok(muster_status status)
{
    if (status != MUSTER_OK) bench_fail("%s", muster_status_text(status));
}

static void read_events(const muster_world *world, Day *day)
{
    for (size_t i = 0; muster_world_event(world, i); i++) {
        const muster_event *event = muster_world_event(world, i);
        day->events++;
        day->digest = random_mix(day->digest + (uint64_t)event->time) + event->index +
                      ((uint64_t)event->kind << 32);
    }
}

typedef struct {
    uint32_t seconds;
    Habit habit;
    uint32_t frames; // in each second: the players move in the first, and are handed over in all
    bool never_sleeps;
} Run;

static const Run steady_day = {.seconds = DAY, .frames = 1};

static Day play(const muster_bundle *bundle, Run run)
{
    Crowd crowd = crowd_start(run.habit);
    Day day = {0};
    const clock_t start = clock();
    muster_world *world = NULL;
    require_ok(muster_world_create(bundle, NULL, &world));
    world->balancer.never_sleeps = run.never_sleeps;
    for (uint32_t second = 0; second < run.seconds; second++) {
        crowd_move(&crowd);
        for (uint32_t frame = 0; frame < run.frames; frame++) {
            require_ok(muster_world_set_players(world, crowd.online, crowd.places, crowd.online));
            require_ok(muster_world_step(world, MICROSECONDS_PER_SECOND / run.frames));
            read_events(world, &day);
        }
    }
    day.seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    day.mean_up = muster_world_category(world, 0)->mean;
    muster_world_free(world);
    return day;
}

static Day best_of(ServerSize size, Run run)
{
    muster_bundle *bundle = server_bundle(size);
    Day best = play(bundle, run);
    for (size_t i = 1; i < TURNS; i++) best.seconds = fmin(best.seconds, play(bundle, run).seconds);
    muster_bundle_free(bundle);
    fprintf(stderr, "%u patrols, %u ranges, %s: %.0f up on average, %llu events, digest %llx\n",
            (unsigned)size.patrols, (unsigned)size.ranges, size.has_caps ? "caps" : "no caps",
            best.mean_up, (unsigned long long)best.events, (unsigned long long)best.digest);
    return best;
}

static void print_beside_sleepless(const char *measure, ServerSize size, Run run, const Day *ours)
{
    muster_bundle *bundle = server_bundle(size);
    run.never_sleeps = true;
    const Day sleepless = play(bundle, run);
    muster_bundle_free(bundle);
    if (ours->digest != sleepless.digest) bench_fail("sleeping changed the events");
    bench_print_row(measure, "sleepless", ours->seconds, sleepless.seconds, "s");
}

static ServerSize capped(uint32_t patrols, uint32_t ranges)
{
    return (ServerSize){.patrols = patrols, .ranges = ranges, .has_caps = true};
}

static void print_restless(ServerSize size, const Day *steady)
{
    const Run day = {.seconds = DAY, .habit = HABIT_RESTLESS, .frames = 1};
    bench_print_row("day-restless", "steady", best_of(size, day).seconds, steady->seconds, "s");
    const Run in_frames = {.seconds = HOUR, .habit = HABIT_RESTLESS, .frames = FRAMES};
    const Day hour = best_of(size, in_frames);
    print_beside_sleepless("hour-in-frames", size, in_frames, &hour);
}

// Versions may draw other random numbers, and then only the totals can agree.
static void print_beside(const char *program, const Day *ours)
{
    const double most_difference = 0.03;
    const Day theirs = other_build_day(program);
    if (fabs((double)theirs.events / (double)ours->events - 1) > most_difference ||
        fabs(theirs.mean_up / ours->mean_up - 1) > most_difference)
        bench_fail("%s has played another day", program);
    fprintf(stderr, "%s: %.0f up on average, %llu events, %s\n", program, theirs.mean_up,
            (unsigned long long)theirs.events,
            theirs.digest == ours->digest ? "the same as ours"
                                          : "not shown to be the same as ours");
    bench_print_row("day", "other-build", ours->seconds, theirs.seconds, "s");
}

// The peer is the time that growing in step would give, so a speed-up of 1 or more is linear.
static void print_growth(const char *measure, ServerSize size, uint32_t factor, Run run,
                         const Day *usual)
{
    size.patrols *= factor;
    bench_print_row(measure, "linear", best_of(size, run).seconds, usual->seconds * factor, "s");
}

static void print_triggered(void)
{
    const ServerSize size = {
        .patrols = TRIGGERED_PATROLS, .ranges = RANGES, .is_triggered_by_ai = true};
    const Run run = {.seconds = MINUTE, .frames = 1};
    const Day minute = best_of(size, run);
    bench_print_row("triggered", "realtime", minute.seconds, MINUTE, "s");
    print_growth("triggered-x2", size, 2, run, &minute);
    print_growth("triggered-x4", size, 4, run, &minute);
}

// Ranges are sorted when a world is made. After that, a look-up is too quick to show in a day.
static double set_up_seconds(uint32_t ranges)
{
    muster_bundle *bundle = server_bundle(capped(1, ranges));
    double best = HUGE_VAL;
    for (size_t i = 0; i < TURNS; i++) {
        const clock_t start = clock();
        muster_world *world = NULL;
        require_ok(muster_world_create(bundle, NULL, &world));
        best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
        muster_world_free(world);
    }
    muster_bundle_free(bundle);
    return best;
}

int main(void)
{
    const ServerSize size = capped(PATROLS, RANGES);
    const Day day = best_of(size, steady_day);
    bench_print_header();
    bench_print_row("day", "realtime", day.seconds, DAY, "s");
    const char *other_build = getenv("OTHER_BUILD");
    if (other_build && *other_build) print_beside(other_build, &day);

    print_beside_sleepless("day", size, steady_day, &day);
    print_restless(size, &day);
    bench_print_row("day-uncapped", "realtime",
                    best_of((ServerSize){.patrols = PATROLS, .ranges = RANGES}, steady_day).seconds,
                    DAY, "s");
    print_growth("patrols-x2", size, 2, steady_day, &day);
    print_growth("patrols-x4", size, 4, steady_day, &day);
    print_triggered();
    const double ranges = set_up_seconds(MANY_RANGES);
    bench_print_row("ranges-x2", "linear", set_up_seconds(2 * MANY_RANGES), 2 * ranges, "s");
    bench_print_row("ranges-x4", "linear", set_up_seconds(4 * MANY_RANGES), 4 * ranges, "s");

    muster_bundle *bundle = server_bundle(size);
    print_snapshots(bundle);
    muster_bundle_free(bundle);
    return 0;
}
