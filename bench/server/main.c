// bench-server FOLDER MUSTER: checking a whole server, beside cJSON reading and parsing its files.
#include <cJSON.h>
#include <math.h>
#include <time.h>

#include "base/os/os.h"
#include "bench/harness.h"
#include "bench/server/logs.h"
#include "bench/server/tree.h"
#include "project/pipeline.h"

enum { FILES = 3000, GROWTH = 4, ROUNDS = 9 };

typedef struct {
    const char *folder, *muster;
} Setup;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void parse_with_cjson(const ServerTree *tree)
{
    for (size_t i = 0; i < tree->count; i++) {
        Arena arena = {.memory = &(Memory){0}};
        Str text;
        if (os_read_file(&arena, tree->paths[i], &text))
            bench_fail("cannot read %s", tree->paths[i]);
        cJSON *root = cJSON_ParseWithLength(text.start, text.length);
        if (!root) bench_fail("cJSON does not accept %s", tree->paths[i]);
        cJSON_Delete(root);
        arena_free(&arena);
    }
}

static void check_on_one_thread(const ServerTree *tree)
{
    const ProjectRequest request = {.paths = {&tree->folder, 1},
                                    .overrides.lowest = SEVERITY_WARNING,
                                    .stage = STAGE_CHECK,
                                    .most_threads = 1};
    Project *project = project_open(&(Memory){0}, &request);
    if (!project || project->units.count != tree->count || project->diagnostics.found.count > 0)
        bench_fail("muster does not read all of %s, or has findings in it", tree->folder);
    project_free(project);
}

static ProcessCost check(Setup setup, const ServerTree *tree)
{
    return bench_run((const char *const[]){setup.muster, "check", "--strict", tree->folder, NULL},
                     arena_format(bench_arena(), "%s/server.txt", setup.folder));
}

typedef struct {
    double seconds; // of the command
    double cpu;     // on one thread
    double peer_seconds, peer_cpu;
} Best;

// The rounds are taken in turn, so that all meet the same noise.
static Best measure(Setup setup, const ServerTree *tree)
{
    Best best = {
        .seconds = HUGE_VAL, .cpu = HUGE_VAL, .peer_seconds = HUGE_VAL, .peer_cpu = HUGE_VAL};
    for (int round = 0; round < ROUNDS; round++) {
        const ProcessCost cost = check(setup, tree);
        if (cost.status != 0) bench_fail("muster check fails on %s", tree->folder);
        best.seconds = fmin(best.seconds, cost.seconds);

        const double start = cpu_seconds();
        check_on_one_thread(tree);
        const double middle = cpu_seconds();
        const double wall = os_seconds();
        parse_with_cjson(tree);
        best.peer_seconds = fmin(best.peer_seconds, os_seconds() - wall);
        best.peer_cpu = fmin(best.peer_cpu, cpu_seconds() - middle);
        best.cpu = fmin(best.cpu, middle - start);
    }
    return best;
}

// A check that is quick because it looks at nothing would miss this.
static void expect_planted_fault(Setup setup, const ServerTree *tree)
{
    FILE *file = bench_create(tree->loadout);
    fputs("{\"Health\": [{\"Min\": 70, \"Max\": 100}]}\n", file);
    fclose(file);
    if (check(setup, tree).status != 1) bench_fail("muster misses a fault in %s", tree->loadout);
}

static Best measure_files(Setup setup, size_t count)
{
    const ServerTree tree =
        server_tree_write(arena_format(bench_arena(), "%s/server-%zu", setup.folder, count), count);
    const Best best = measure(setup, &tree);
    expect_planted_fault(setup, &tree);
    return best;
}

static void bench_json_files(Setup setup)
{
    const Best whole = measure_files(setup, FILES);
    bench_print_row("check 3,000 files", "cjson", whole.seconds * 1e3, whole.peer_seconds * 1e3,
                    "ms");
    bench_print_row("the same on one thread, CPU time", "cjson", whole.cpu * 1e3,
                    whole.peer_cpu * 1e3, "ms");
    const Best part = measure_files(setup, FILES / GROWTH);
    bench_print_row("growth from 750 files", "linear", whole.cpu / part.cpu, GROWTH, "times");
}

int main(int argc, char **argv)
{
    if (argc < 3) bench_fail("usage: bench-server FOLDER MUSTER");
    bench_print_header();
    bench_json_files((Setup){.folder = argv[1], .muster = argv[2]});
    bench_logs(argv[1], argv[2]);
    return 0;
}
