#include <muster/muster.h>
#include <stdlib.h>

#include "tests/support/budget.h"
#include "tests/support/configs.h"
#include "tests/support/patrols.h"

SUITE(api);

Test(api, a_host_reads_diagnostics_and_gets_no_bundle_from_errors)
{
    write_files(in_species("maxCircleCount = \"meadows\";"));
    muster_project *project = NULL;
    cr_assert(muster_project_open((const char *[]){"config.cpp", NULL}, NULL, &project) ==
              MUSTER_INPUT_HAS_ERRORS);
    const muster_diagnostic *found = muster_project_diagnostic(project, 0);
    expect_text(text_of("%s %s:%u:%u %s", found->rule, found->file, found->line, found->column,
                        found->help),
                "expr/unknown-variable config.cpp:6:19 did you mean 'meadow'?");
    cr_expect(found->severity == MUSTER_SEVERITY_ERROR && !muster_project_diagnostic(project, 1));

    const void *bytes = NULL;
    size_t size = 0;
    cr_expect(muster_project_compile(project, &bytes, &size) == MUSTER_INPUT_HAS_ERRORS);
    muster_project_free(project);

    cr_assert(muster_project_open((const char *[]){"gone.cpp", NULL}, NULL, &project) ==
              MUSTER_UNREADABLE_INPUT);
    expect_contains(muster_project_diagnostic(project, 0)->message, "gone.cpp");
    muster_project_free(project);
}

static muster_status compile(const char *const *paths, muster_bundle **bundle)
{
    muster_project *project = NULL;
    cr_assert(muster_project_open(paths, NULL, &project) == MUSTER_OK);
    const void *bytes = NULL;
    size_t size = 0;
    muster_status status = muster_project_compile(project, &bytes, &size);
    if (status == MUSTER_OK) status = muster_bundle_load(bytes, size, NULL, bundle, NULL);
    muster_project_free(project);
    return status;
}

Test(api, a_bundle_among_the_sources_is_refused)
{
    write_files(in_species(""));
    cr_assert(shell("muster compile config.cpp -o a.mcb").status == 0);
    muster_bundle *bundle = NULL;
    cr_expect(compile((const char *[]){"config.cpp", "a.mcb", NULL}, &bundle) ==
              MUSTER_INVALID_ARGUMENT);
}

Test(api, a_world_takes_its_ground_and_its_assumptions_from_the_bundle)
{
    write_files(in_species("maxCircleCount = 0.5;"));
    write_file("muster.conf", "spawner = { rounding = \"up\"; };");
    write_file("a.json", patrol_settings("", NULL, "'Waypoints': [[5, 0, 5]]"));
    write_file("a.asc",
               "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n900 900\n900 900\n");
    muster_bundle *bundle = NULL;
    cr_assert(compile((const char *[]){"config.cpp", "a.json", "a.asc", NULL}, &bundle) ==
              MUSTER_OK);
    muster_world *world = NULL;
    cr_assert(muster_world_create(bundle, NULL, &world) == MUSTER_OK);
    muster_world_set_players(world, 1, &(muster_point){5, 400, 900}, 1);
    muster_world_step(world, 30000000);
    cr_expect(muster_world_patrol_summary(world, 0)->spawns == 1);
    cr_expect(muster_world_species(world, 0)->spawns > 0);
    muster_world_free(world);
    muster_bundle_free(bundle);
}

static muster_world *world_after_a_minute(const muster_bundle *bundle)
{
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.players_everywhere = true;
    muster_world_options options = muster_world_options_default();
    options.balancer = &balancer;
    muster_world *world = NULL;
    cr_assert(muster_world_create(bundle, &options, &world) == MUSTER_OK);
    muster_world_set_players(world, 1, NULL, 0);
    cr_assert(muster_world_step(world, 60000000) == MUSTER_OK);
    return world;
}

Test(api, a_host_lists_the_animals_and_the_upgraded_soldiers)
{
    write_files(in_species("maxCircleCount = 2;"));
    write_file("a.json", patrol_settings("'m_Version': 19", NULL,
                                         "'LoadoutFile': 'Kit', 'Units': ['Boris', '', 'Eva']"));
    muster_bundle *bundle = NULL;
    cr_assert(compile((const char *[]){"config.cpp", "a.json", NULL}, &bundle) == MUSTER_OK);
    muster_world *world = world_after_a_minute(bundle);
    const muster_patrol *patrol = muster_world_live_patrol(world, 0);
    expect_text(text_of("%s %s %s %s", patrol->faction, patrol->loadout, patrol->units[0],
                        patrol->units[1]),
                "East Kit Boris Eva");
    cr_expect(!patrol->units[2] && !muster_world_live_patrol(world, 1));

    const muster_species_summary species = *muster_world_species(world, 0);
    cr_assert(species.alive > 0 && !muster_world_live_animal(world, (size_t)species.alive));
    const uint64_t last = muster_world_live_animal(world, (size_t)species.alive - 1)->id;
    muster_world_move(world, last, 3, 4);
    const muster_animal *animal = muster_world_live_animal(world, (size_t)species.alive - 1);
    cr_expect(animal->x == 3 && animal->y == 4 && animal->species == species.name);
    muster_world_remove(world, last);
    cr_expect(!muster_world_live_animal(world, (size_t)species.alive - 1));
    muster_world_free(world);
    muster_bundle_free(bundle);
}

Test(api, the_patrols_of_a_bundle_without_soldiers_have_empty_ones)
{
    const Str bytes = read_file(SOURCE_FOLDER "/tests/compatibility/v1/island.mcb");
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    muster_world *world = world_after_a_minute(bundle);
    const muster_patrol *patrol = muster_world_live_patrol(world, 0);
    muster_point at;
    cr_expect(!*patrol->faction && !*patrol->loadout && !patrol->units[0]);
    cr_expect(muster_patrol_waypoint(patrol, 0, &at));
    muster_world_free(world);
    muster_bundle_free(bundle);
}

static muster_status run_bundle(const void *bytes, size_t size, muster_allocator allocator)
{
    muster_bundle *bundle = NULL;
    muster_world *world = NULL;
    muster_world_options options = muster_world_options_default();
    options.allocator = allocator;
    muster_status status = muster_bundle_load(bytes, size, &allocator, &bundle, NULL);
    if (status == MUSTER_OK) status = muster_world_create(bundle, &options, &world);
    if (status == MUSTER_OK) status = muster_world_step(world, 30000000);
    muster_world_free(world);
    muster_bundle_free(bundle);
    return status;
}

static muster_status compile_and_run(Budget *budget)
{
    muster_project_options options = muster_project_options_default();
    options.allocator = (muster_allocator){fail_once, budget};
    options.defines = (const char *const[]){"COST=2", NULL};
    muster_project *project = NULL;
    const void *bytes = NULL;
    size_t size = 0;
    muster_status status =
        muster_project_open((const char *[]){"config.cpp", "patch.cpp", NULL}, &options, &project);
    if (status == MUSTER_OK) status = muster_project_compile(project, &bytes, &size);
    if (status == MUSTER_OK) status = run_bundle(bytes, size, options.allocator);
    muster_project_free(project);
    return status;
}

Test(api, any_allocation_may_fail_without_a_crash_a_leak_or_a_wrong_answer)
{
    write_files(text_of(
        "#include \"\\x\\m\\macros.hpp\"\n__EXEC(s = format [\"%%1\", [1] + [2]])\nlist[] = "
        "{\"a\"\"\", {__EVAL(s)}};\n%s"
        "//// macros.hpp\n#define Q(x) #x\n#if COST > 1\n#define WILD Q(4 / houses)\n#endif\n"
        "//// patch.cpp\nlist[] += {1};\n//// $PBOPREFIX$\nx\\m\n//// muster.conf\ndefines = "
        "[\"A\"];",
        in_species("maxCircleCount = WILD; cost = COST;")));
    for (size_t failing_call = 1;; failing_call++) {
        Budget budget = {.failing_call = failing_call};
        const muster_status status = compile_and_run(&budget);
        const bool has_failed = budget.calls >= failing_call;
        cr_assert(status == (has_failed ? MUSTER_OUT_OF_MEMORY : MUSTER_OK) &&
                      budget.live_blocks == 0,
                  "call %zu: %s, %ld blocks left", failing_call, muster_status_text(status),
                  budget.live_blocks);
        if (!has_failed) break;
    }
}

Test(api, a_project_says_what_was_not_checked)
{
    write_file("config.cpp", "#include \"\\x\\cba\\gone.hpp\"\nclass A {};\n");
    muster_project *project = NULL;
    cr_assert(muster_project_open((const char *[]){"config.cpp", NULL}, NULL, &project) ==
              MUSTER_OK);
    expect_contains(muster_project_unchecked(project, 0), "in 1 config with a missing include");
    cr_expect(!muster_project_unchecked(project, 1));
    muster_project_free(project);
}
