// 5,000 agents march through each other in groups of ten, here and in DetourCrowd.
#include <muster/groups.h>
#include <stdlib.h>
#include <time.h>

#include "base/maths.h"
#include "base/random.h"
#include "bench/crowd/detour.h"
#include "bench/harness.h"
#include "runtime/groups/vector.h"

enum { GROUPS = 500, GROUPS_IN_ROW = 25, GROUP_SIZE = 10, AGENTS = GROUPS * GROUP_SIZE };
enum { TICK = 20000, TICKS_IN_TURN = 50, TURNS = 10 };

// In metres and seconds.
#define PITCH 12.0 // between anchors; a wedge of ten is 10 m deep
#define MARCH 100.0
#define SPEED 3.5
#define RANGE 2.0

#define PROGRESS_TOLERANCE 0.15

typedef struct {
    muster_crowd *crowd;
    size_t allocations;
    uint64_t groups[GROUPS];
    Vec2 starts[AGENTS], goals[AGENTS];
} March;

static void *count_allocation(void *user, void *block, size_t size)
{
    if (size == 0) {
        free(block);
        return NULL;
    }
    ++*(size_t *)user;
    return realloc(block, size);
}

static void require_ok(muster_status status)
{
    if (status != MUSTER_OK) bench_fail("%s", muster_status_text(status));
}

static Vec2 our_position(const March *march, size_t agent)
{
    const muster_point at =
        muster_crowd_member(march->crowd, march->groups[agent / GROUP_SIZE], agent % GROUP_SIZE)
            ->position;
    return (Vec2){at.x, at.y};
}

static void add_group(March *march, size_t index, double heading)
{
    const size_t row = index / GROUPS_IN_ROW;
    const Vec2 facing = {maths_sin(heading), maths_cos(heading)};
    const Vec2 start = {PITCH * (double)(index % GROUPS_IN_ROW), PITCH * (double)row};
    const Vec2 goal = vec2_along(start, facing, MARCH);
    muster_group_options options = muster_group_options_default();
    options.count = GROUP_SIZE;
    options.anchor = (muster_point){start.x, start.y, 0};
    options.facing_x = facing.x;
    options.facing_y = facing.y;
    options.speed = SPEED;
    require_ok(muster_crowd_add_group(march->crowd, &options, &march->groups[index]));
    require_ok(muster_crowd_set_goal(march->crowd, march->groups[index],
                                     (muster_point){goal.x, goal.y, 0}));
    for (size_t i = index * GROUP_SIZE; i < (index + 1) * GROUP_SIZE; i++) {
        march->starts[i] = our_position(march, i);
        march->goals[i] = vec2_along(march->starts[i], facing, MARCH);
    }
}

static March *start_march(void)
{
    March *march = bench_allocate(1, sizeof *march);
    muster_crowd_options options = muster_crowd_options_default();
    options.allocator = (muster_allocator){count_allocation, &march->allocations};
    options.personal_space = RANGE;
    require_ok(muster_crowd_create(&options, &march->crowd));
    Random random = random_stream(1, STR("headings"));
    for (size_t i = 0; i < GROUPS; i++) add_group(march, i, 360 * random_unit(&random));
    return march;
}

static double milliseconds_a_tick(clock_t start)
{
    return (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC / TICKS_IN_TURN;
}

static void compare_progress(const March *march, Detour *detour)
{
    double ours = MARCH;
    double theirs = MARCH;
    for (size_t i = 0; i < AGENTS; i++) {
        ours -= vec2_distance(our_position(march, i), march->goals[i]) / AGENTS;
        theirs -= vec2_distance(detour_position(detour, i), march->goals[i]) / AGENTS;
    }
    fprintf(stderr, "mean progress: ours %.1f m, theirs %.1f m\n", ours, theirs);
    if (fabs(ours - theirs) > PROGRESS_TOLERANCE * theirs) bench_fail("the marches differ");
}

int main(void)
{
    March *march = start_march();
    Detour *detour = detour_new(&(DetourScene){march->starts, march->goals, AGENTS,
                                               (float)(PITCH * GROUPS_IN_ROW + 2 * MARCH),
                                               (float)SPEED, (float)(4 * SPEED), (float)RANGE});
    if (!detour) bench_fail("Detour refused the scene");

    // The two take turns, so that whatever else the machine does falls on both.
    const size_t allocations = march->allocations;
    double ours = 0;
    double theirs = 0;
    for (size_t turn = 0; turn < TURNS; turn++) {
        clock_t start = clock();
        for (size_t i = 0; i < TICKS_IN_TURN; i++)
            require_ok(muster_crowd_step(march->crowd, TICK));
        ours += milliseconds_a_tick(start) / TURNS;
        start = clock();
        for (size_t i = 0; i < TICKS_IN_TURN; i++) detour_tick(detour, (float)TICK / 1e6F);
        theirs += milliseconds_a_tick(start) / TURNS;
    }
    if (march->allocations != allocations) bench_fail("a step allocated");
    compare_progress(march, detour);

    bench_print_header();
    bench_print_row("tick", "detour", ours, theirs, "ms");
    detour_free(detour);
    muster_crowd_free(march->crowd);
    return 0;
}
