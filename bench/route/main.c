// Routes between random areas of three large OpenArena maps, through the public API.
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/os/os.h"
#include "base/random.h"
#include "bench/harness.h"
#include "bench/route/dijkstra.h"
#include "parser/archive/pk3.h"
#include "runtime/tables.h"

enum { PAIRS = 1000, TURNS = 5, HOPS = 1000000, SHARED_GOALS = 16 };

// What the game's own router takes for a cached query, and the targets for the largest map.
#define BOTLIB_HOP_MICROSECONDS 0.3
#define COMPILE_SECONDS 1.5
#define ROUTING_MEGABYTES 15.0

static const struct {
    const char *archive, *name;
} maps[] = {
    {"pak6-misc.pk3", "islanddm"},
    {"pak6-patch085.pk3", "ctf_compromise"},
    {"pak6-misc.pk3", "suspended"},
};

typedef struct {
    const char *muster, *scratch, *data;
} Paths;

typedef struct {
    const NavMap *map;
    muster_navigator *navigator;
    muster_spot from[PAIRS], to[PAIRS];
    uint32_t ticks[PAIRS]; // by the peer
} Work;

typedef struct {
    double cold, dijkstra, hop; // microseconds
    double compile_seconds, megabytes;
} Figures;

static const char *file_for(const Paths *paths, size_t map, const char *extension)
{
    return arena_format(bench_arena(), "%s/%s.%s", paths->scratch, maps[map].name, extension);
}

static void unpack(const Paths *paths, size_t map)
{
    Arena arena = {.memory = bench_arena()->memory};
    const char *path = arena_format(&arena, "%s/%s", paths->data, maps[map].archive);
    const char *wanted = arena_format(&arena, "maps/%s.aas", maps[map].name);
    Str bytes;
    if (os_read_file(&arena, path, &bytes))
        bench_fail("cannot read %s; 'tools/install-packages maps' installs it", path);
    Pk3 pk3;
    Str content = {0};
    const char *fault = pk3_open(&arena, bytes, &pk3);
    for (size_t i = 0; !fault && i < pk3.member_count; i++) {
        if (strcmp(pk3.members[i].name, wanted) == 0)
            fault = pk3_unpack(&arena, &pk3, &pk3.members[i], &content);
    }
    if (fault || !content.start || os_replace_file(file_for(paths, map, "aas"), content))
        bench_fail("cannot unpack %s from %s", wanted, path);
    pk3_close(&pk3);
    arena_free(&arena);
}

static ProcessCost cheapest_run(const char *const *command)
{
    ProcessCost best = {.seconds = HUGE_VAL};
    for (size_t i = 0; i < 3; i++) {
        const ProcessCost cost = bench_run(command, "/dev/null");
        if (cost.status != 0) bench_fail("'muster %s %s' failed", command[1], command[2]);
        if (cost.seconds < best.seconds) best = cost;
    }
    return best;
}

static void measure_commands(const Paths *paths, size_t map, Figures *figures)
{
    const char *bundle = file_for(paths, map, "mcb");
    const char *compile[] = {paths->muster, "compile", file_for(paths, map, "aas"),
                             "-o",          bundle,    NULL};
    figures->compile_seconds = cheapest_run(compile).seconds;
    const char *route[] = {paths->muster, "route", bundle, "100", "5000", NULL};
    figures->megabytes = cheapest_run(route).peak_bytes / 1e6;
}

static muster_spot random_spot(const NavMap *map, Random *random)
{
    for (;;) {
        const uint32_t area = (uint32_t)(random_bits(random) % map->graph.area_count);
        if (map->graph.areas[area].exit_count > 0)
            return (muster_spot){vec3_for_host(nav_vec3(map->shapes[area].centre)), area};
    }
}

static double microseconds_each(clock_t start, size_t count)
{
    return (double)(clock() - start) / CLOCKS_PER_SEC * 1e6 / (double)count;
}

static double time_dijkstra(Work *work, Dijkstra *search)
{
    const clock_t start = clock();
    for (size_t i = 0; i < PAIRS; i++)
        work->ticks[i] = dijkstra_time(search, work->from[i].area, work->to[i].area);
    return microseconds_each(start, PAIRS);
}

static void require_same(const Work *work, size_t pair, int64_t time)
{
    if (time == (int64_t)work->ticks[pair] * NAV_MICROSECONDS_PER_TICK) return;
    bench_fail("the times from area %u to %u differ", (unsigned)work->from[pair].area,
               (unsigned)work->to[pair].area);
}

static double time_cold(const Work *work)
{
    const clock_t start = clock();
    for (size_t i = 0; i < PAIRS; i++) {
        int64_t time = 0;
        muster_navigator_route(work->navigator, work->from[i], work->to[i], MUSTER_TRAVEL_DEFAULT,
                               &time);
        require_same(work, i, time);
    }
    return microseconds_each(start, PAIRS);
}

// Travellers all over the map, and a few goals. The first turn also fills the cache.
static double time_hops(const Work *work)
{
    const clock_t start = clock();
    for (size_t i = 0; i < HOPS; i++) {
        const size_t from = i % PAIRS;
        const size_t to = (i + i / PAIRS) % SHARED_GOALS;
        int64_t time = 0;
        muster_navigator_next_hop(work->navigator, work->from[from], work->to[to],
                                  MUSTER_TRAVEL_DEFAULT, &time);
        if (!muster_navigator_leg(work->navigator, 0) && time > NAV_MICROSECONDS_PER_TICK)
            bench_fail("a next hop has no leg");
        if (from == to) require_same(work, from, time);
    }
    return microseconds_each(start, HOPS);
}

static void measure_queries(const Paths *paths, size_t map, Figures *figures)
{
    Str bytes;
    muster_bundle *bundle = NULL;
    Work *work = bench_allocate(1, sizeof *work);
    if (os_read_file(bench_arena(), file_for(paths, map, "mcb"), &bytes) ||
        muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) != MUSTER_OK ||
        muster_navigator_create(bundle, NULL, &work->navigator) != MUSTER_OK) {
        bench_fail("cannot load the bundle of %s", maps[map].name);
    }
    work->map = bundle->map;
    Random random = random_stream(1, str_from(maps[map].name));
    for (size_t i = 0; i < PAIRS; i++) {
        work->from[i] = random_spot(work->map, &random);
        do {
            work->to[i] = random_spot(work->map, &random);
        } while (work->to[i].area == work->from[i].area);
    }
    Dijkstra search = dijkstra_new(work->map);
    figures->cold = figures->dijkstra = figures->hop = HUGE_VAL;
    for (size_t i = 0; i < TURNS; i++) {
        figures->dijkstra = fmin(figures->dijkstra, time_dijkstra(work, &search));
        figures->cold = fmin(figures->cold, time_cold(work));
        figures->hop = fmin(figures->hop, time_hops(work));
    }
    muster_navigator_free(work->navigator);
    muster_bundle_free(bundle);
}

static void print_worst(const Figures *figures)
{
    Figures worst = figures[0];
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const Figures *map = &figures[i];
        fprintf(stderr,
                "%s: cold %.1f us, dijkstra %.0f us (%.1f times), next hop %.3f us, compiles in "
                "%.2f s, routes in %.1f MB\n",
                maps[i].name, map->cold, map->dijkstra, map->dijkstra / map->cold, map->hop,
                map->compile_seconds, map->megabytes);
        if (map->dijkstra / map->cold < worst.dijkstra / worst.cold) {
            worst.cold = map->cold;
            worst.dijkstra = map->dijkstra;
        }
        worst.hop = fmax(worst.hop, map->hop);
        worst.compile_seconds = fmax(worst.compile_seconds, map->compile_seconds);
        worst.megabytes = fmax(worst.megabytes, map->megabytes);
    }
    bench_print_header();
    bench_print_row("cold", "dijkstra", worst.cold, worst.dijkstra, "us");
    bench_print_row("next-hop", "target", worst.hop, BOTLIB_HOP_MICROSECONDS, "us");
    bench_print_row("compile", "target", worst.compile_seconds, COMPILE_SECONDS, "s");
    bench_print_row("memory", "target", worst.megabytes, ROUTING_MEGABYTES, "MB");
}

// A child's peak memory counts from its parent's, so the commands run while this process is small,
// and the archives are opened in another.
static void unpack_apart(const Paths *paths)
{
    const pid_t child = fork();
    if (child == 0) {
        for (size_t i = 0; i < COUNT_OF(maps); i++) unpack(paths, i);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    if (argc != 4) bench_fail("the form is 'bench-route SCRATCH MUSTER BASEOA'");
    const Paths paths = {argv[2], argv[1], argv[3]};
    Figures figures[COUNT_OF(maps)];
    unpack_apart(&paths);
    for (size_t i = 0; i < COUNT_OF(maps); i++) measure_commands(&paths, i, &figures[i]);
    for (size_t i = 0; i < COUNT_OF(maps); i++) measure_queries(&paths, i, &figures[i]);
    print_worst(figures);
    return 0;
}
