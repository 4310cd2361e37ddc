// A day of patrols among moving players, through the public API. The time includes moving the
// players and handing them over once a second, and reading every event.
#include <math.h>
#include <time.h>

#include "bench/harness.h"
#include "bench/patrols/server.h"
#include "runtime/world.h"

enum { DAY = 24 * 60 * 60, PATROLS = 1000, RANGES = 6, MANY_RANGES = 20000, TURNS = 5 };

typedef struct {
    double seconds;
    uint64_t events, digest;
    double mean_up;
} Day;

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

static Day play(const muster_bundle *bundle, bool sleeps)
{
    Crowd crowd = crowd_start();
    Day day = {0};
    const clock_t start = clock();
    muster_world *world = NULL;
    require_ok(muster_world_create(bundle, NULL, &world));
    world->balancer.never_sleeps = !sleeps;
    for (uint32_t second = 0; second < DAY; second++) {
        crowd_move(&crowd);
        require_ok(muster_world_set_players(world, crowd.online, crowd.places, crowd.online));
        require_ok(muster_world_step(world, MICROSECONDS_PER_SECOND));
        read_events(world, &day);
    }
    day.seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    day.mean_up = muster_world_category(world, 0)->mean;
    muster_world_free(world);
    return day;
}

static Day best_day(ServerSize size)
{
    muster_bundle *bundle = server_bundle(size);
    Day best = play(bundle, true);
    for (size_t i = 1; i < TURNS; i++)
        best.seconds = fmin(best.seconds, play(bundle, true).seconds);
    muster_bundle_free(bundle);
    fprintf(stderr, "%u patrols, %u ranges, %s: %.0f up on average, %llu events\n",
            (unsigned)size.patrols, (unsigned)size.ranges, size.has_caps ? "caps" : "no caps",
            best.mean_up, (unsigned long long)best.events);
    return best;
}

static Day sleepless_day(ServerSize size)
{
    muster_bundle *bundle = server_bundle(size);
    const Day day = play(bundle, false);
    muster_bundle_free(bundle);
    return day;
}

// The peer is the time that growing in step would give, so a speed-up of 1 or more is linear.
static void print_growth(const char *measure, ServerSize larger, double factor, const Day *usual)
{
    bench_print_row(measure, "linear", best_day(larger).seconds, usual->seconds * factor, "s");
}

// Ranges are sorted when a world is made. After that, a look-up is too quick to show in a day.
static double set_up_seconds(uint32_t ranges)
{
    muster_bundle *bundle = server_bundle((ServerSize){1, ranges, true});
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
    const ServerSize size = {PATROLS, RANGES, true};
    const Day day = best_day(size);
    const Day sleepless = sleepless_day(size);
    if (day.digest != sleepless.digest) bench_fail("sleeping changed the events");

    bench_print_header();
    bench_print_row("day", "realtime", day.seconds, DAY, "s");
    bench_print_row("day", "sleepless", day.seconds, sleepless.seconds, "s");
    bench_print_row("day-uncapped", "realtime",
                    best_day((ServerSize){PATROLS, RANGES, false}).seconds, DAY, "s");
    print_growth("patrols-x2", (ServerSize){2 * PATROLS, RANGES, true}, 2, &day);
    print_growth("patrols-x4", (ServerSize){4 * PATROLS, RANGES, true}, 4, &day);
    const double ranges = set_up_seconds(MANY_RANGES);
    bench_print_row("ranges-x2", "linear", set_up_seconds(2 * MANY_RANGES), 2 * ranges, "s");
    bench_print_row("ranges-x4", "linear", set_up_seconds(4 * MANY_RANGES), 4 * ranges, "s");
    return 0;
}
