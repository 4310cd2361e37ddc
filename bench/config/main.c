// `muster check` as a whole process: beside `cpp -P`, and as its input grows.
#include <math.h>

#include "base/os/os.h"
#include "bench/config/inputs.h"
#include "bench/config/trees.h"
#include "bench/harness.h"

enum { CLASSES = 50000, DUMP_CLASSES = 172000, ROUNDS = 9, GROWTH = 10 };

// For a tree of files, four times the input may cost at most six times the time.
enum { TREE_GROWTH = 4, MOST_TREE_COST = 6 };

#define MEGABYTE 1e6

typedef struct {
    const char *folder;
    const char *muster;
} Bench;

static const char *scratch_path(const Bench *bench, const char *name)
{
    return arena_format(bench_arena(), "%s/%s", bench->folder, name);
}

static const char *generate(const Bench *bench, const char *name, void (*write)(FILE *, int),
                            int count)
{
    const char *path = scratch_path(bench, name);
    FILE *file = bench_create(path);
    write(file, count);
    fclose(file);
    return path;
}

// The best of several rounds for each of two commands, taken in turn so that both meet the same
// noise. No status may be above `worst_status`.
static void race(const char *const *const commands[2], int worst_status, ProcessCost best[2])
{
    for (int round = 0; round < 2 * ROUNDS; round++) {
        const ProcessCost cost = bench_run(commands[round % 2], "/dev/null");
        if (cost.status < 0 || cost.status > worst_status)
            bench_fail("%s ended with status %d", commands[round % 2][0], cost.status);
        if (round < 2 || cost.seconds < best[round % 2].seconds) best[round % 2] = cost;
    }
}

static Str whole_tree(const Bench *bench, const char *config)
{
    const char *path = scratch_path(bench, "tree.json");
    Str tree = {0};
    if (bench_run((const char *const[]){bench->muster, "get", config, "CfgVehicles", NULL}, path)
                .status != 0 ||
        os_read_file(bench_arena(), path, &tree)) {
        bench_fail("cannot get the tree of %s", config);
    }
    return tree;
}

static void measure_against_cpp(const Bench *bench, const char *config)
{
    ProcessCost best[2];
    race((const char *const *const[]){(const char *const[]){bench->muster, "check", "--strict",
                                                            config, NULL},
                                      (const char *const[]){"cpp", "-P", config, NULL}},
         0, best);
    bench_print_row("check", "cpp", best[0].seconds * 1e3, best[1].seconds * 1e3, "ms");
    bench_print_row("memory", "6x-input", best[0].peak_bytes / MEGABYTE,
                    6 * (double)os_status(config).size / MEGABYTE, "MB");
}

static void compare_with_cpp(const Bench *bench, const char *config)
{
    const char *expanded = scratch_path(bench, "expanded.cpp");
    bench_run((const char *const[]){"cpp", "-P", config, NULL}, expanded);
    if (!str_equal(whole_tree(bench, config), whole_tree(bench, expanded)))
        bench_fail("cpp's output gives another tree");
}

// The peer is perfect scaling: ten times what a tenth of the input takes.
static void measure_growth(const Bench *bench, const char *measure, void (*write)(FILE *, int),
                           int count)
{
    const char *large = generate(bench, "large.cpp", write, count);
    const char *small = generate(bench, "small.cpp", write, count / GROWTH);
    ProcessCost best[2];
    race(
        (const char *const *const[]){
            (const char *const[]){bench->muster, "check", "--strict", large, NULL},
            (const char *const[]){bench->muster, "check", "--strict", small, NULL}},
        0, best);
    bench_print_row(measure, "linear", best[0].seconds * 1e3, GROWTH * best[1].seconds * 1e3, "ms");
    fprintf(stderr, "%s: %.1f MB of input, %.1f times that in memory\n", measure,
            (double)os_status(large).size / MEGABYTE,
            best[0].peak_bytes / (double)os_status(large).size);
}

static const char *generate_tree(const Bench *bench, const char *name,
                                 void (*write)(const char *, int), int count)
{
    const char *folder = scratch_path(bench, arena_format(bench_arena(), "%s-%d", name, count));
    if (os_make_folder(folder)) bench_fail("cannot make %s", folder);
    write(folder, count);
    return folder;
}

// The peer is the target. Returns whether it is met.
static bool measure_tree_growth(const Bench *bench, const char *measure,
                                void (*write)(const char *, int), int count)
{
    const char *large = generate_tree(bench, measure, write, count);
    const char *small = generate_tree(bench, measure, write, count / TREE_GROWTH);
    ProcessCost best[2];
    race((const char *const *const[]){(const char *const[]){bench->muster, "check", large, NULL},
                                      (const char *const[]){bench->muster, "check", small, NULL}},
         1, best);
    const double allowed = MOST_TREE_COST * best[1].seconds;
    bench_print_row(measure, "6x-quarter", best[0].seconds * 1e3, allowed * 1e3, "ms");
    return best[0].seconds <= allowed;
}

// The peers are the targets: one second, and six times the dump's size.
static void measure_base(const Bench *bench)
{
    const char *dump = generate(bench, "dump.cpp", write_dump, DUMP_CLASSES);
    const char *patch = scratch_path(bench, "patch.cpp");
    FILE *file = bench_create(patch);
    fputs("class CfgVehicles { class Vehicle_1; class Vehicle_9: Vehicle_1 { setting0 = 1; }; };\n",
          file);
    fclose(file);

    ProcessCost best = {HUGE_VAL, 0, 0};
    for (int round = 0; round < 3; round++) {
        const ProcessCost cost = bench_run(
            (const char *const[]){bench->muster, "check", "--strict", "--base", dump, patch, NULL},
            "/dev/null");
        if (cost.status != 0) bench_fail("the patch does not check against the dump");
        if (cost.seconds < best.seconds) best = cost;
    }
    bench_print_row("base", "1-second", best.seconds * 1e3, 1e3, "ms");
    bench_print_row("base-memory", "6x-input", best.peak_bytes / MEGABYTE,
                    6 * (double)os_status(dump).size / MEGABYTE, "MB");
}

// armake binarises each config in a process of its own, as it does in a build.
static double time_armake(const Bench *bench, const char *armake, const char *mod, Str configs,
                          size_t *refused)
{
    double seconds = 0;
    *refused = 0;
    while (configs.length > 0) {
        const char *config = arena_string(bench_arena(), str_cut(&configs, '\n'));
        const ProcessCost cost =
            bench_run((const char *const[]){armake, "binarize", "-f", "-i", mod, config,
                                            scratch_path(bench, "armake.bin"), NULL},
                      "/dev/null");
        seconds += cost.seconds;
        *refused += cost.status != 0;
    }
    return seconds;
}

static void measure_against_armake(const Bench *bench, const char *armake, const char *mod)
{
    const char *list = scratch_path(bench, "configs.txt");
    Str configs = {0};
    bench_run((const char *const[]){"find", mod, "-name", "config.cpp", NULL}, list);
    if (os_read_file(bench_arena(), list, &configs) || configs.length == 0)
        bench_fail("there is no config.cpp in %s", mod);

    double ours = HUGE_VAL;
    double theirs = HUGE_VAL;
    size_t refused = 0;
    for (int round = 0; round < ROUNDS * 5; round++) {
        const ProcessCost cost =
            bench_run((const char *const[]){bench->muster, "check", mod, NULL}, "/dev/null");
        if (cost.status != 0) bench_fail("%s has errors", mod);
        ours = fmin(ours, cost.seconds);
        if (round % ROUNDS == 0)
            theirs = fmin(theirs, time_armake(bench, armake, mod, configs, &refused));
    }
    bench_print_row("cba", "armake", ours * 1e3, theirs * 1e3, "ms");
    fprintf(stderr, "cba: armake refuses %zu of the configs, which muster reads\n", refused);
}

int main(int argc, char **argv)
{
    if (argc != 4) bench_fail("usage: bench-config SCRATCH_FOLDER MUSTER CBA_FOLDER");
    const Bench bench = {argv[1], argv[2]};
    const char *config = generate(&bench, "classes.cpp", write_classes, CLASSES);

    bench_print_header();
    measure_against_cpp(&bench, config);
    measure_growth(&bench, "scale-classes", write_classes, 2 * CLASSES);
    measure_growth(&bench, "scale-macros", write_macros, 100000);
    measure_growth(&bench, "scale-array", write_array, 2000000);
    measure_growth(&bench, "scale-depth", write_chain, 100000);
    measure_base(&bench);
    bool is_linear = measure_tree_growth(&bench, "scale-suppressions", write_suppressions, 40000);
    is_linear &= measure_tree_growth(&bench, "scale-loadouts", write_missing_loadouts, 1000);
    is_linear &= measure_tree_growth(&bench, "scale-textures", write_missing_textures, 16000);
    is_linear &= measure_tree_growth(&bench, "scale-addons", write_prefixed_addons, 4000);
    if (os_environment("ARMAKE")) measure_against_armake(&bench, os_environment("ARMAKE"), argv[3]);
    // Last, because a child's peak memory starts from that of this process.
    compare_with_cpp(&bench, config);
    if (!is_linear) bench_fail("four times the input costs more than six times the time");
    return 0;
}
