// A log of DayZ Expansion, beside the example's patrol settings and without any. Where its pieces
// are cut must make no difference.
// Words: parser/log
#include "analysis/logs/comparison.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"
#include "output/logs.h"

#define EXAMPLE_LOG "server/profiles/ExpansionMod/Logs/ExpLog_2026-03-14_22-30-00.log"

static void check_sums(const LogActivity *activity)
{
    uint64_t spawns = 0;
    for (size_t i = 0; i < activity->patrols.count; i++) {
        const LoggedPatrol *patrol = activity->patrols.items[i];
        REQUIRE(patrol->wipe_outs + patrol->despawns <= patrol->spawns, "a patrol ends twice");
        spawns += patrol->spawns;
    }
    REQUIRE(spawns == activity->spawns, "the patrols' spawns do not add up");
    for (size_t i = 0; i < activity->categories.count; i++) {
        const LoggedCategory *category = activity->categories.items[i];
        REQUIRE(category->soldiers_up == 0, "soldiers stay up after the server has stopped");
        REQUIRE(category->time_up >= 0 && category->time_up <= activity->duration,
                "patrols are up while the server is not");
    }
}

static Str summary_of(Str input, size_t piece_length, const LogSettings *settings)
{
    LogActivity activity;
    REQUIRE(log_activity_start(&activity, fuzz_arena(), settings), "memory ran out");
    log_activity_begin_file(&activity, EXAMPLE_LOG);
    while (input.length > 0) {
        const size_t length = input.length < piece_length ? input.length : piece_length;
        log_activity_feed(&activity, (Str){input.start, length});
        input = str_skip(input, length);
    }
    log_activity_end_file(&activity, NULL);
    log_compare_patrols(&activity);
    check_sums(&activity);

    Buffer out = {.memory = fuzz_arena()->memory};
    logs_append(&out, &activity);
    json_append_line(&out, logs_describe(&activity));
    log_activity_free(&activity);
    return buffer_finish(&out, fuzz_arena());
}

static void run(Str input)
{
    REQUIRE(str_equal(summary_of(input, SIZE_MAX, NULL), summary_of(input, 7, NULL)),
            "the result depends on where the pieces are cut");
    disk_put("a.json", example(EXAMPLE_PATROLS));
    Project *project = open_checked("a.json", STAGE_CHECK);
    summary_of(input, SIZE_MAX,
               &(LogSettings){.path = "a.json",
                              .file = project->units.items[0]->patrols.file,
                              .set = project->patrols,
                              .is_loaded = true});
    project_free(project);
}

static void add_seeds(void)
{
    seed_add(example(EXAMPLE_LOG));
    seed_add(STR("23:59:00.000 [AI Patrol] Generating default patrols\r\n"
                 "23:59:59.000 [AI Patrol] Loaded 2/3 persistent Shore bots at <1, -2.5, 3>\r\n"
                 "00:00:01.000 [AI Patrol] Despawning Shore patrol (spawn position <1, 2, 3>)\r\n"
                 "00:00:02.000 [AI Patrol 00001] Global Expansion AI count: 7 alive, 0 deceased"));
}

const FuzzTarget log_target = {run, add_seeds};
