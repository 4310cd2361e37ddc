// Runs, limits and reports as a front end other than the command makes them.
#include "output/answers.h"
#include "output/report/report.h"
#include "output/runs/summary.h"
#include "tests/support/configs.h"
#include "tests/support/patrols.h"
#include "tests/support/terrains.h"

SUITE(runs);

#define SERVER SOURCE_FOLDER "/examples/server"

typedef struct {
    Project *project;
    Runnable runnable;
    Simulation simulation;
    Run run;
    Refusal refusal;
} Fixture;

static void start(Fixture *f, const char *path, uint32_t runs)
{
    Arena *arena = test_arena();
    json_start(arena->memory);
    f->project = open_project(path, STAGE_COMPILE);
    f->refusal = (Refusal){.arena = arena};
    cr_assert(runnable_find(f->project, (RunChoice){0}, &f->runnable, &f->refusal));
    cr_assert(simulation_init(&f->simulation, arena, f->project, &f->runnable));
    f->simulation.runs = runs;
    f->simulation.cast.shows_soldiers = true;
    cr_assert(run_start(&f->run, &f->simulation, &f->refusal));
}

static void end(Fixture *f)
{
    run_end(&f->run);
    muster_bundle_free(f->runnable.compiled);
    project_free(f->project);
}

static const char *take_text(Buffer *buffer)
{
    return buffer_finish(buffer, test_arena()).start;
}

static bool record(void *report, const Play *play)
{
    (void)play;
    report_record(report);
    return true;
}

Test(runs, give_the_summary_and_the_report_that_the_command_gives)
{
    Fixture f;
    start(&f, SERVER, 3);
    Report *report = report_new(&f.run);
    cr_assert(run_play_first(&f.run, record, report));
    cr_assert(run_play_series(&f.run, (SeriesObserver){0}));

    Buffer out = {.memory = test_arena()->memory};
    summary_append(&out, &f.run);
    expect_text(take_text(&out), shell("muster run '" SERVER "' --runs 3 --report run.html").out);
    report_append(&out, report, f.project);
    cr_expect(str_equal(str_from(take_text(&out)), read_file("run.html")));
    report_free(report);
    end(&f);
}

// A bay from x = 200 to 300 reaches north to y = 200.
static double bay(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    return x >= 20 && x < 30 && y < 20 ? -3 : 2;
}

typedef struct {
    size_t in_sea, beyond_bay;
} Footprints;

static bool track_soldiers(void *context, const Play *play)
{
    Footprints *seen = context;
    for (size_t i = 0; i < play->escorts.count; i++) {
        const uint64_t group = play->escorts.items[i].group;
        for (size_t j = 0; muster_crowd_member(play->soldiers, group, j); j++) {
            const muster_point at = muster_crowd_member(play->soldiers, group, j)->position;
            seen->in_sea += at.x > 200.01 && at.x < 299.99 && at.y < 199.99;
            seen->beyond_bay += j == 8 && at.x > 320 && at.y < 120;
        }
    }
    return true;
}

Test(runs, the_soldiers_of_a_wide_formation_follow_their_leader_round_a_bay)
{
    write_grid("a.asc", 50, 30, bay, NULL);
    write_file("a.json",
               patrol_settings("", NULL,
                               "'NumberOfAI': 9, 'Formation': 'Wall', 'FormationScale': 2, "
                               "'Speed': 'JOG', 'Waypoints': [[150, 0, 100], [350, 0, 100]]"));
    write_file("a.scenario",
               "duration = 140; load = [\"a.json\"]; terrain = { heightmap = \"a.asc\"; };");
    Fixture f;
    start(&f, "a.scenario", 1);
    Footprints seen = {0};
    cr_assert(run_play_first(&f.run, track_soldiers, &seen));
    cr_expect(seen.in_sea == 0 && seen.beyond_bay > 0, "%zu and %zu", seen.in_sea, seen.beyond_bay);
    end(&f);
}

static bool is_before_a_minute(void *context, const Play *play)
{
    (void)context;
    return play->now < INT64_C(60) * MICROSECONDS_PER_SECOND;
}

static bool always(void *context)
{
    (void)context;
    return true;
}

Test(runs, can_be_cancelled)
{
    Fixture f;
    start(&f, SERVER, 100);
    f.refusal = (Refusal){.arena = test_arena()};
    cr_expect(!run_play_first(&f.run, is_before_a_minute, NULL) &&
              f.refusal.kind == REFUSAL_CANCELLED);
    expect_text(seconds_text(f.run.first.now).text, "60");
    f.refusal = (Refusal){.arena = test_arena()};
    cr_expect(!run_play_series(&f.run, (SeriesObserver){.is_cancelled = always}) &&
              f.refusal.kind == REFUSAL_CANCELLED);
    end(&f);
}

Test(runs, refuse_an_input_that_cannot_be_read)
{
    write_files("class CfgWorlds {");
    Project *project = open_project("config.cpp", STAGE_COMPILE);
    Runnable runnable;
    Refusal error = {.arena = test_arena()};
    cr_expect(!runnable_find(project, (RunChoice){0}, &runnable, &error));
    cr_expect(error.kind == REFUSAL_HAS_ERRORS && !runnable.bundle);
    expect_contains(error.message, "cannot be read");
    project_free(project);
}

Test(runs, give_the_limits_that_the_command_gives)
{
    Arena *arena = test_arena();
    Project *project = open_project(SERVER, STAGE_CHECK);
    const PatrolSet *patrols = NULL;
    ObjectCounts objects;
    PatrolLoads loads;
    cr_assert(runnable_find_patrols(project, &patrols, &(Refusal){.arena = arena}));
    cr_assert(object_counts_init(&objects, arena, patrols, ENOUGH_OBJECTS));
    cr_assert(patrol_loads_start(&loads, arena, patrols, objects, project->slots));
    Buffer out = {.memory = arena->memory};
    limits_append(&out, &loads, EVERY_PLAYER_COUNT);
    expect_text(take_text(&out), shell("muster limits '" SERVER "'").out);
    project_free(project);
}
