// A 4096 x 4096 fractal terrain: compiling it, drawing a habitat, and routes between random cells.
#include <math.h>
#include <time.h>

#include "base/os/os.h"
#include "base/random.h"
#include "bench/harness.h"
#include "bench/terrain/astar.h"
#include "bench/terrain/fractal.h"
#include "runtime/tables.h"
#include "runtime/terrain/pathfinder.h"

enum { PAIRS = 40, TURNS = 3 };

#define COMPILE_SECONDS 2.0
#define COMPILE_MEGABYTES 250.0
#define HABITAT_SECONDS 1.0
#define MOST_EXCESS_PERCENT 3.0

typedef struct {
    const char *muster, *config, *heightmap, *bundle, *picture;
} Paths;

static ProcessCost cheapest_run(const char *const *command)
{
    ProcessCost best = {.seconds = HUGE_VAL};
    for (size_t i = 0; i < TURNS; i++) {
        const ProcessCost cost = bench_run(command, "/dev/null");
        if (cost.status != 0) bench_fail("'muster %s %s' failed", command[1], command[2]);
        if (cost.seconds < best.seconds) best = cost;
    }
    return best;
}

// A child's peak memory counts from its parent's, so these run while this process is small.
static void measure_commands(const Paths *paths)
{
    const ProcessCost compile = cheapest_run((const char *[]){
        paths->muster, "compile", paths->config, paths->heightmap, "-o", paths->bundle, NULL});
    bench_print_row("compile", "target", compile.seconds, COMPILE_SECONDS, "s");
    bench_print_row("memory", "target", compile.peak_bytes / 1e6, COMPILE_MEGABYTES, "MB");
    const ProcessCost habitat = cheapest_run((const char *[]){
        paths->muster, "plot", paths->bundle, "--species", "Rabbit_F", "-o", paths->picture, NULL});
    bench_print_row("habitat", "target", habitat.seconds, HABITAT_SECONDS, "s");
}

// Routes

typedef struct {
    Cell from, to;
    uint32_t least_cost;
} Pair;

static double seconds_since(clock_t start)
{
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static Cell random_cell(const Ground *ground, Random *random)
{
    for (;;) {
        const uint64_t bits = random_bits(random);
        const Cell cell = {(uint32_t)(bits % FRACTAL_SIDE), (uint32_t)(bits >> 32) % FRACTAL_SIDE};
        if (*ground_byte(ground, cell) != 0) return cell;
    }
}

static muster_point centre_of(const Pathfinder *pathfinder, Cell cell)
{
    const double side = pathfinder->ground.terrain->extent.cell;
    return (muster_point){(cell.x + 0.5) * side, (cell.y + 0.5) * side, 0};
}

static bool find_route(Pathfinder *pathfinder, const Pair *pair)
{
    int64_t time = 0;
    return pathfinder_route(pathfinder, centre_of(pathfinder, pair->from),
                            centre_of(pathfinder, pair->to), &time) == MUSTER_OK;
}

// Only pairs with a route, since A* would search a whole island to find that there is none.
static void choose_pairs(Pathfinder *pathfinder, Pair *pairs)
{
    Random random = random_stream(1, STR("pairs"));
    for (size_t i = 0; i < PAIRS; i += find_route(pathfinder, &pairs[i])) {
        pairs[i].from = random_cell(&pathfinder->ground, &random);
        pairs[i].to = random_cell(&pathfinder->ground, &random);
    }
}

static double time_astar(const Ground *ground, Pair *pairs)
{
    Astar astar = astar_new(ground);
    const clock_t start = clock();
    for (size_t i = 0; i < PAIRS; i++) {
        pairs[i].least_cost = astar_cost(&astar, pairs[i].from, pairs[i].to);
        if (pairs[i].least_cost == 0) bench_fail("A* has no route for pair %zu", i);
    }
    VEC_FREE(bench_arena()->memory, &astar.heap);
    return seconds_since(start);
}

static double time_ours(Pathfinder *pathfinder, const Pair *pairs)
{
    const clock_t start = clock();
    for (size_t i = 0; i < PAIRS; i++) find_route(pathfinder, &pairs[i]);
    return seconds_since(start);
}

// Compares the path over cells, which has the peer's moves. Straight legs are mostly cheaper still.
// Returns the worst excess, in percent.
static double compare_costs(Pathfinder *pathfinder, const Pair *pairs)
{
    double worst = 0;
    double mean = 0;
    double straightened = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        find_route(pathfinder, &pairs[i]);
        const double excess = 100 * ((double)pathfinder->path_cost / pairs[i].least_cost - 1);
        if (excess < 0) bench_fail("route %zu is cheaper than can be", i);
        worst = fmax(worst, excess);
        mean += excess / PAIRS;
        straightened +=
            100 *
            (pathfinder->corners[pathfinder->corner_count - 1].cost / pairs[i].least_cost - 1) /
            PAIRS;
    }
    fprintf(stderr, "cost over A*'s: mean %+.2f%%, worst %+.2f%%; pulled straight, mean %+.2f%%\n",
            mean, worst, straightened);
    return worst;
}

static double walkable_percent(const Ground *ground)
{
    const size_t cells = (size_t)FRACTAL_SIDE * FRACTAL_SIDE;
    size_t count = 0;
    for (size_t i = 0; i < cells; i++) count += ground->cells[i] != 0;
    return 100 * (double)count / (double)cells;
}

static void measure_routes(const Paths *paths)
{
    Str bytes;
    muster_bundle *bundle = NULL;
    if (os_read_file(bench_arena(), paths->bundle, &bytes) ||
        muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) != MUSTER_OK) {
        bench_fail("cannot load %s", paths->bundle);
    }
    Pathfinder pathfinder;
    const clock_t start = clock();
    if (!pathfinder_start(&pathfinder, bench_arena(), bundle->terrain))
        bench_fail("memory ran out");
    const double preparation = seconds_since(start);
    fprintf(stderr,
            "%.0f MB of text, %.1f%% walkable; a navigator is made in %.2f s, with %u portals\n",
            (double)os_status(paths->heightmap).size / 1e6, walkable_percent(&pathfinder.ground),
            preparation, (unsigned)pathfinder.graph.portal_count);

    Pair pairs[PAIRS];
    choose_pairs(&pathfinder, pairs);
    const double theirs = time_astar(&pathfinder.ground, pairs);
    double ours = HUGE_VAL;
    for (size_t i = 0; i < TURNS; i++) ours = fmin(ours, time_ours(&pathfinder, pairs));
    const double worst = compare_costs(&pathfinder, pairs);
    bench_print_row("route", "astar", 1e3 * ours / PAIRS, 1e3 * theirs / PAIRS, "ms");
    bench_print_row("excess", "target", worst, MOST_EXCESS_PERCENT, "%");
    if (worst > MOST_EXCESS_PERCENT) bench_fail("a route costs too much more than A*'s");
    muster_bundle_free(bundle);
}

int main(int argc, char **argv)
{
    if (argc != 4) bench_fail("the form is 'bench-terrain SCRATCH MUSTER CONFIG'");
    Arena *arena = bench_arena();
    const Paths paths = {argv[2], argv[3], arena_format(arena, "%s/fractal.asc", argv[1]),
                         arena_format(arena, "%s/fractal.mcb", argv[1]),
                         arena_format(arena, "%s/fractal.svg", argv[1])};
    fractal_write(paths.heightmap);
    bench_print_header();
    measure_commands(&paths);
    measure_routes(&paths);
    return 0;
}
