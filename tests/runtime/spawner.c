#include <math.h>
#include <muster/runtime.h>

#include "tests/support/configs.h"

enum { SECOND = 1000000 };

static muster_bundle *bundle;
static muster_world *world;
static muster_spawner_options assumed;
static muster_world_options options;
static float environment[MUSTER_CAMERA_DEPTH + 1];

static void sample(void *user, double x, double y, float *variables)
{
    (void)user;
    (void)x;
    (void)y;
    memcpy(variables, environment, sizeof environment);
}

static void set_up(void)
{
    enter_sandbox();
    assumed = muster_spawner_options_default();
    options = muster_world_options_default();
    options.spawner = &assumed;
    options.sample = sample;
}

static void close_world(void)
{
    muster_world_free(world);
    muster_bundle_free(bundle);
}

static void tear_down(void)
{
    close_world();
    leave_sandbox();
}

TestSuite(spawner, .init = set_up, .fini = tear_down, .timeout = 120);

static void open_world(const char *config)
{
    close_world();
    const Str bytes = compiled(config);
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    cr_assert(muster_world_create(bundle, &options, &world) == MUSTER_OK);
}

static const muster_species_summary *after(int seconds)
{
    cr_assert(muster_world_step(world, (int64_t)seconds * SECOND) == MUSTER_OK);
    return muster_world_species(world, 0);
}

static uint64_t spawns(const char *config, int seconds)
{
    open_world(config);
    return after(seconds)->spawns;
}

// A ring so wide that no circle meets an earlier animal.
static const char *wide_ring(const char *species)
{
    return in_ambient(
        text_of("maxCost = 1e6; class R: SoundRing { areaSpawnRadius = 1e5; areaMaxRadius = 2e5; "
                "spawnCircleRadius = 1;\n"
                "class Many: SoundSpecies { maxWorldCount = 1e5; }; class Species { %s }; };",
                species));
}

// Every circle covers the same ground.
static const char *one_circle(const char *entries)
{
    return in_ring(text_of(
        "areaSpawnRadius = 0; class Species { class Hare: SoundSpecies { groupSpawnRadius = 0; "
        "maxWorldCount = 99; %s }; };",
        entries));
}

Test(spawner, species_are_drawn_by_shortfall_on_the_rim_and_mostly_ahead)
{
    open_world(wide_ring("class Hare: Many {}; class Ibex: Many { maxCircleCount = 2; };"));
    muster_world_set_camera(world, &(muster_camera){500, 0, 2, -1, 0});
    const uint64_t hares = after(3000)->spawns;
    cr_expect(hares + muster_world_species(world, 1)->spawns == 3000 && hares > 1900 &&
              hares < 2100);

    int ahead = 0;
    for (size_t i = 0; i < 3000; i++) {
        const muster_event *event = muster_world_event(world, i);
        ahead += event->x < 500;
        if (fabs(hypot(event->x - 500, event->y) - 1e5) > 3 || event->id != i + 1)
            cr_assert_fail("event %zu", i);
    }
    cr_expect(ahead > 1900 && ahead < 2100 && !muster_world_event(world, 3000));
}

Test(spawner, a_ring_first_runs_after_one_interval)
{
    cr_expect(spawns(in_species(""), 0) == 0 && after(1)->spawns == 1);
    assumed.start_at_once = true;
    cr_expect(spawns(in_species(""), 0) == 1);
}

Test(spawner, the_world_limit_cuts_a_group_short)
{
    const char *config = in_species("spawnCount = 4;");
    cr_expect(spawns(config, 10) == 6 && after(0)->turns_at_world_limit == 8);
    assumed.group_passes_world_limit = true;
    cr_expect(spawns(config, 10) == 8);
}

Test(spawner, the_budget_is_tested_once_before_a_group)
{
    const char *config = in_species("cost = 30; spawnCount = 3; maxWorldCount = 99;");
    cr_expect(spawns(config, 10) == 6 && after(0)->turns_over_budget == 8);
    cr_expect(spawns(in_species("cost = 25;"), 10) == 4);
    assumed.group_stops_at_budget = true;
    cr_expect(spawns(config, 10) == 4);
}

Test(spawner, animals_in_the_circle_count_against_the_expression)
{
    cr_expect(spawns(one_circle("spawnCount = 3;"), 10) == 6 && after(0)->turns_circle_full == 8);
    assumed.group_stops_at_shortfall = true;
    cr_expect(spawns(one_circle("spawnCount = 3;"), 10) == 4);
}

Test(spawner, counts_are_rounded_down_and_nonsense_is_none)
{
    const char *fraction = one_circle("maxCircleCount = 2.5;");
    const char *infinite = one_circle("maxCircleCount = \"1 / rain\";");
    cr_expect(spawns(fraction, 10) == 2 && spawns(infinite, 10) == 0 &&
              after(0)->turns_unwanted == 10);
    cr_expect(spawns(one_circle("maxCircleCount = \"sqrt (rain - 1)\";"), 10) == 0);
    assumed.infinite_is_unlimited = true;
    assumed.rounding = MUSTER_ROUND_NEAREST;
    cr_expect(spawns(fraction, 10) == 3 && spawns(infinite, 10) == 10);
    assumed.rounding = MUSTER_ROUND_UP;
    cr_expect(spawns(one_circle("maxCircleCount = 0.1;"), 10) == 1);
}

Test(spawner, altitude_limits_are_strict)
{
    cr_expect(spawns(in_species("minAlt = 1.8;"), 5) == 0 && after(0)->turns_outside_altitude == 5);
    cr_expect(spawns(in_species("maxAlt = 1.8;"), 5) == 0);
    cr_expect(spawns(in_species("minAlt = 1.7; maxAlt = 1.9;"), 5) == 5);
}

Test(spawner, a_blocked_species_is_left_out_of_the_draw)
{
    const char *config = wide_ring("class Hare: Many {}; class Mole: Many { maxAlt = 0; };");
    cr_expect(spawns(config, 400) == 400);
    assumed.blocked_species_drawn = true;
    cr_expect(spawns(config, 400) < 240 && muster_world_species(world, 1)->spawns == 0);
}

Test(spawner, one_class_in_two_rings_shares_its_limit)
{
    const char *config = in_ambient("maxCost = 99; class A: SoundRing { class Species { class "
                                    "Hare: SoundSpecies {}; }; }; class B: A {};");
    cr_expect(spawns(config, 30) == 6);
    assumed.count_per_ring = true;
    cr_expect(spawns(config, 30) == 12);
}

static void sample_east(void *user, double x, double y, float *variables)
{
    (void)user;
    (void)y;
    variables[MUSTER_MEADOW] = x > 0 ? 1 : 0;
}

Test(spawner, more_circles_find_a_habitat_more_often)
{
    const char *config = wide_ring("class Hare: Many { maxCircleCount = meadow; };");
    options.sample = sample_east;
    cr_expect(spawns(config, 400) < 240);
    assumed.circles_per_interval = 8;
    cr_expect(spawns(config, 400) > 390);
}

static double distance_between_first_two(void)
{
    open_world(in_species("spawnCount = 2; groupSpawnRadius = 0;"));
    after(1);
    return hypot(muster_world_event(world, 0)->x - muster_world_event(world, 1)->x,
                 muster_world_event(world, 0)->y - muster_world_event(world, 1)->y);
}

Test(spawner, a_group_stays_within_its_radius)
{
    cr_expect(distance_between_first_two() == 0);
    assumed.scatter_groups = true;
    cr_expect(distance_between_first_two() > 0);
}

Test(spawner, misplaced_stock_animals_are_counted)
{
    environment[MUSTER_WATER_DEPTH] = 3;
    cr_expect(spawns(in_species(""), 3) == 3 && after(0)->misplaced == 3);
    assumed.skip_misplaced = true;
    cr_expect(spawns(in_species(""), 3) == 0);
}

Test(spawner, animals_beyond_the_radius_are_removed)
{
    const muster_camera high = {0, 0, 500, 0, 1};
    spawns(in_species(""), 4);
    muster_world_set_camera(world, &high);
    cr_expect(after(0)->removals == 0);
    cr_expect(muster_world_move(world, 2, 0, 90) == MUSTER_OK &&
              muster_world_move(world, 3, 90.01, 0) == MUSTER_OK);
    cr_expect(after(0)->removals == 1);
    cr_expect(muster_world_event(world, 0)->kind == MUSTER_EVENT_REMOVE &&
              muster_world_event(world, 0)->id == 3);

    assumed.slant_distance = true;
    spawns(in_species(""), 4);
    muster_world_set_camera(world, &high);
    cr_expect(after(0)->removals == 4);
}

static bool refuse_all(void *user, const char *species, double x, double y)
{
    (void)x;
    (void)y;
    *(const char **)user = species;
    return false;
}

Test(spawner, the_host_reports_deaths_and_refuses_spawns)
{
    cr_expect(spawns(in_species(""), 20) == 6 && muster_world_remove(world, 4) == MUSTER_OK);
    cr_expect(muster_world_remove(world, 4) == MUSTER_NOT_FOUND &&
              muster_world_move(world, 4, 0, 0) == MUSTER_NOT_FOUND);
    cr_expect(after(20)->spawns == 7 && after(0)->alive == 6);

    static const char *asked;
    options.user = &asked;
    options.may_spawn = refuse_all;
    cr_expect(spawns(in_species(""), 5) == 0 && after(0)->refused == 5);
    expect_text(asked, "Rabbit_F");
}

Test(spawner, the_summary_averages_over_time)
{
    open_world(in_species("maxWorldCount = 2; cost = 5;"));
    for (int i = 0; i < 10; i++) after(1);
    cr_expect(after(0)->peak == 2 && fabs(after(0)->mean - 1.7) < 1e-9 &&
              fabs(after(0)->mean_cost - 8.5) < 1e-9);
}

// These values pin the arithmetic: they must be the same on every machine and with every compiler.
Test(spawner, a_seed_fixes_the_events_and_other_rings_do_not_disturb_them)
{
    const char *ring = "class A: SoundRing { class Species { class Hare: SoundSpecies {}; }; };";
    spawns(in_ambient(text_of("maxCost = 99; %s", ring)), 1);
    const char *place =
        text_of("%a %a", muster_world_event(world, 0)->x, muster_world_event(world, 0)->y);
    expect_text(place, "-0x1.600de5de2e807p+5 0x1.62251b64d4f14p+5");
    spawns(in_ambient(text_of("maxCost = 99; class B: SoundRing {}; %s", ring)), 1);
    expect_text(text_of("%a %a", muster_world_event(world, 0)->x, muster_world_event(world, 0)->y),
                place);
}

Test(spawner, further_variables_follow_the_standard_ones)
{
    open_world(in_species("maxCircleCount = \"fog + SEA\";"));
    expect_text(muster_world_variable(world, MUSTER_WATER_DEPTH), "waterDepth");
    expect_text(muster_world_variable(world, MUSTER_CAMERA_DEPTH + 1), "fog");
    cr_expect(!muster_world_variable(world, MUSTER_CAMERA_DEPTH + 2));
}

Test(spawner, wrong_arguments_are_a_status)
{
    open_world(in_species(""));
    cr_expect(muster_world_step(world, -1) == MUSTER_INVALID_ARGUMENT &&
              muster_world_step(world, INT64_MAX) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_set_camera(world, &(muster_camera){0}) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_move(world, 1, (double)NAN, 0) == MUSTER_INVALID_ARGUMENT);

    muster_world *other = NULL;
    cr_expect(muster_world_create(bundle, &(muster_world_options){.systems = 4}, &other) ==
              MUSTER_INVALID_ARGUMENT);
    options.name = "Atlantis";
    cr_expect(muster_world_create(bundle, &options, &other) == MUSTER_NOT_FOUND);
    assumed.front_bias = 2;
    cr_expect(muster_world_create(bundle, &options, &other) == MUSTER_INVALID_ARGUMENT && !other);
}

Test(spawner, a_million_animals_is_the_limit)
{
    open_world(in_ring("class Species { class A: SoundSpecies { cost = 0; maxWorldCount = 1e6; "
                       "spawnCount = 6e5; maxCircleCount = 1e6; }; class B: A {}; };"));
    cr_expect(muster_world_step(world, (int64_t)8 * SECOND) == MUSTER_LIMIT_REACHED);
    cr_expect(muster_world_species(world, 0)->alive + muster_world_species(world, 1)->alive ==
              1000000);
}
