// The limits on runs, and on what a world or a crowd holds.
#include "compile/dayz/patrol_file.h"
#include "runtime/groups/crowd.h"
#include "runtime/world.h"
#include "tests/limits/page.h"
#include "tests/support/configs.h"
#include "tests/support/json_reading.h"
#include "tests/support/patrols.h"

SUITE(limits_runs);

#define GROUP "groups = { name = \"a\"; size = 1; at = [0, 0]; };"

// The options are read before the input, so a run need not be played to see that they are taken.
static const char *run_options(const char *options)
{
    const char *said = refusal(text_of("run gone.cpp %s", options));
    return strstr(said, "cannot read 'gone.cpp'") ? "" : said;
}

static const char *scenario_keys(const char *keys)
{
    return complaints("*", write_file("a.scenario", keys));
}

static const char *long_run(size_t seconds)
{
    return run_options(text_of("--step 10 --duration %zu", seconds));
}

static const char *long_scenario(size_t seconds)
{
    return scenario_keys(text_of(GROUP "step = 10; duration = %zu;", seconds));
}

static const char *many_steps(size_t count)
{
    return run_options(text_of("--step 0.5 --duration %.1f", (double)count / 2));
}

static const char *many_scenario_steps(size_t count)
{
    return scenario_keys(text_of(GROUP "step = 0.5; duration = %.1f;", (double)count / 2));
}

static const char *many_runs(size_t count)
{
    return run_options(text_of("--runs %zu", count));
}

Test(limits_runs, lengths)
{
    const Limit seconds = stated("a run's length", LIMIT_RUN_SECONDS);
    expect_both_sides(seconds, long_run);
    expect_both_sides(seconds, long_scenario);
    const Limit steps = stated("steps in a run", LIMIT_STEPS);
    expect_both_sides(steps, many_steps);
    expect_both_sides(steps, many_scenario_steps);
    expect_both_sides(stated("`--runs`", LIMIT_COUNT), many_runs);
}

// They take 400 MB, so they count as taken once that is asked for.
Test(limits_runs, results)
{
    const Limit results = stated("results of `--runs`", LIMIT_RESULTS);
    write_file("a.scenario",
               text_of("duration = 0; groups = (%s);",
                       numbered("{ size = 1; at = [0, 0]; name = \"g", "\"; },", 20)));
    const char *counted =
        shell("muster run a.scenario --runs 2 --format json | tr , '\\n' | grep -c p95").out;
    const size_t runs = results.value / strtoul(counted, NULL, 10);
    expect_text(refusal_before_work(text_of("run a.scenario --runs %zu", runs)), "");
    expect_named(results, refusal_before_work(text_of("run a.scenario --runs %zu", runs + 1)));
}

static const char *many_circles(size_t count)
{
    write_file("config.cpp", in_species(""));
    return refusal(text_of("run config.cpp --duration 1 --assume circles_per_interval=%zu", count));
}

static const char *many_animals(size_t count)
{
    write_file(
        "config.cpp",
        in_ring(text_of("class Species { class A: SoundSpecies { cost = 0; maxCircleCount = 1e6; "
                        "groupSpawnRadius = 0; maxWorldCount = 999999; spawnCount = 1e6; }; "
                        "class B: A { maxWorldCount = %zu; }; };",
                        count - 999999)));
    return refusal("run config.cpp --duration 4 --step 4 --assume start_at_once=true");
}

Test(limits_runs, wildlife)
{
    expect_both_sides(stated("testing circles in an interval", LIMIT_CIRCLES), many_circles);
    expect_both_sides(stated("animals alive at once", LIMIT_COUNT), many_animals);
}

// Each of so many empty patrols has findings, so at the limit the file is only read.
static const char *many_patrols(size_t count)
{
    const char *text =
        text_of("{\"m_Version\": 32, \"Patrols\": [%s{}]}", repeated("{},", count - 1));
    if (count > LIMIT_PATROLS)
        return complaints("input/limit", write_file("AIPatrolSettings.json", text));
    return patrol_file_read(test_arena(), read_json(text).document)->patrol_count == count
               ? ""
               : "unread";
}

static const char *many_soldiers(size_t count)
{
    const char *text = patrol_settings("", NULL, text_of("'NumberOfAI': %zu", count));
    return complaints("input/limit", write_file("a.json", text));
}

static const char *on_server(const char *options)
{
    write_file("a.json", patrol_settings("", NULL, "'ObjectClassName': 'Wreck'"));
    return refusal_before_work(text_of("run a.json --duration 0 %s", options));
}

static const char *many_players(size_t count)
{
    return on_server(text_of("--players %zu", count));
}

static const char *many_scenario_players(size_t count)
{
    write_file("a.json", patrol_settings("", NULL, ""));
    write_file(
        "a.scenario",
        text_of("load = \"a.json\"; players = ({ count = 1; }, { count = %zu; });", count - 1));
    return complaints("input/limit", "a.scenario");
}

static const char *many_quest_patrols(size_t count)
{
    return on_server(text_of("--quest-patrols %zu", count));
}

Test(limits_runs, patrols)
{
    expect_both_sides(stated("patrols in a file", LIMIT_PATROLS), many_patrols);
    expect_both_sides(stated("soldiers in a patrol", LIMIT_COUNT), many_soldiers);
    expect_both_sides(stated("players", LIMIT_COUNT), many_players);
    expect_both_sides(stated("players", LIMIT_COUNT), many_scenario_players);
    expect_both_sides(stated("quest patrols", LIMIT_COUNT), many_quest_patrols);
}

// A million objects take 400 MB, so all but the last are only counted as there.
static void expect_room_for_objects(muster_world *world, size_t most)
{
    Balancer *balancer = &world->balancer;
    cr_assert(VEC_RESERVE(&world->stage.memory, &balancer->roster, most));
    while (balancer->roster.count < most - 1)
        balancer->roster.items[balancer->roster.count++] = NULL;
    const muster_point at = {0, 0, 0};
    cr_expect(muster_world_add_object(world, "Wreck", at, 0, NULL) == MUSTER_OK);
    cr_expect(muster_world_add_object(world, "Wreck", at, 0, NULL) == MUSTER_LIMIT_REACHED);
}

Test(limits_runs, what_a_host_puts_in_a_world)
{
    const Limit objects = stated("patrols and objects in a world", LIMIT_COUNT);
    expect_named(objects, on_server(text_of("--objects %zu", objects.value)));

    cr_assert(shell("muster compile a.json -o a.mcb").status == 0);
    const Str bytes = read_file("a.mcb");
    muster_bundle *bundle = NULL;
    muster_world *world = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK &&
              muster_world_create(bundle, NULL, &world) == MUSTER_OK);
    muster_point *places = ARENA_ARRAY(test_arena(), muster_point, LIMIT_COUNT + 1);
    for (uint32_t past = 0; past < 2; past++) {
        const muster_status expected = past ? MUSTER_INVALID_ARGUMENT : MUSTER_OK;
        cr_expect(muster_world_set_players(world, 1, places, LIMIT_COUNT + past) == expected);
        cr_expect(muster_world_set_quest_patrols(world, LIMIT_COUNT + past) == expected);
        const muster_point far = {-1.0 * LIMIT_MAGNITUDE - past, 0, 0};
        cr_expect(muster_world_set_players(world, 1, &far, 1) == expected);
    }
    expect_room_for_objects(world, objects.value);
    muster_world_free(world);
    muster_bundle_free(bundle);
}

static const char *large_group(size_t size)
{
    return scenario_keys(text_of("groups = { name = \"a\"; size = %zu; at = [0, 0]; };", size));
}

static const char *large_formation(size_t size)
{
    return refusal(text_of("formation line --count %zu", size));
}

static muster_status add_group(muster_crowd *crowd, size_t members)
{
    muster_group_options options = muster_group_options_default();
    options.count = (uint32_t)members;
    return muster_crowd_add_group(crowd, &options, &(uint64_t){0});
}

Test(limits_runs, groups)
{
    const Limit members = stated("members of a group", LIMIT_GROUP_MEMBERS);
    expect_both_sides(members, large_group);
    expect_both_sides(members, large_formation);
    muster_crowd *crowd = NULL;
    cr_assert(muster_crowd_create(NULL, &crowd) == MUSTER_OK);
    cr_expect(add_group(crowd, members.value) == MUSTER_OK);
    cr_expect(add_group(crowd, members.value + 1) == MUSTER_LIMIT_REACHED);
    muster_crowd_free(crowd);
}

// As with objects, all but the last are only counted as there.
Test(limits_runs, crowds)
{
    muster_crowd *crowd = NULL;
    cr_assert(muster_crowd_create(NULL, &crowd) == MUSTER_OK);
    crowd->member_count = stated("members of a crowd", LIMIT_COUNT).value - 1;
    cr_expect(add_group(crowd, 1) == MUSTER_OK);
    cr_expect(add_group(crowd, 1) == MUSTER_LIMIT_REACHED);
    muster_crowd_free(crowd);

    cr_assert(muster_crowd_create(NULL, &crowd) == MUSTER_OK);
    for (size_t i = stated("groups in a crowd", LIMIT_COUNT).value; i > 1; i--)
        VEC_PUSH(&crowd->memory, &crowd->berths, (Berth){NULL, 1});
    cr_expect(add_group(crowd, 0) == MUSTER_OK);
    cr_expect(add_group(crowd, 0) == MUSTER_LIMIT_REACHED);
    muster_crowd_free(crowd);
}
