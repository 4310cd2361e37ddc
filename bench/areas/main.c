// OpenArena's maps: how long their .aas files take to write, and how far our predictions agree with
// the files that they ship with.
#include "base/os/os.h"
#include "bench/areas/agreement.h"
#include "bench/areas/shipped.h"
#include "bench/harness.h"
#include "compile/maps/map_model.h"

enum { ROUNDS = 3 };

// The targets.
#define MOST_SECONDS 3.0
#define MOST_MEGABYTES 500.0
#define MOST_PERCENT_WRONG 10.0

static bool has_clusterportals(const char *map)
{
    Arena arena = {.memory = bench_arena()->memory};
    const Level *level = shipped_read(&arena, map).compiled;
    bool has_one = false;
    for (size_t i = 0; i < level->brush_count; i++)
        has_one |= (level->brushes[i].contents & CONTENTS_CLUSTERPORTAL) != 0;
    arena_free(&arena);
    return has_one;
}

static ProcessCost cheapest_run(const char *const *command, int rounds)
{
    ProcessCost best = {.seconds = HUGE_VAL};
    for (int i = 0; i < rounds; i++) {
        const ProcessCost cost = bench_run(command, "/dev/null");
        if (cost.status != 0) bench_fail("%s ended with status %d", command[0], cost.status);
        if (cost.seconds < best.seconds) best = cost;
    }
    return best;
}

typedef struct {
    double seconds, bytes;
} Total;

// The file must be a whole .aas for that map.
static void add_file(Total *total, ProcessCost cost, const char *path, const char *map)
{
    Arena arena = {.memory = bench_arena()->memory};
    Str bytes;
    Aas aas;
    if (os_read_file(&arena, path, &bytes) || aas_read(&arena, bytes, &aas) ||
        aas.reachability_count < 2)
        bench_fail("%s got no usable .aas", map);
    total->seconds += cost.seconds;
    total->bytes += (double)bytes.length;
    arena_free(&arena);
}

// Both get a copy of the map, and write beside it.
static void measure_writing(const ShippedMaps *maps, const char *muster, const char *scratch)
{
    const char *bspc = os_environment("BSPC");
    const char *copy = arena_format(bench_arena(), "%s/copy.bsp", scratch);
    const char *written = arena_format(bench_arena(), "%s/copy.aas", scratch);
    const char *const our_command[] = {muster, "aas", copy, NULL};
    const char *const their_command[] = {bspc, "-forcesidesvisible", "-optimize", "-bsp2aas", copy,
                                         NULL};
    Total ours = {0};
    Total theirs = {0};
    ProcessCost worst = {0};
    for (size_t i = 0; i < maps->count; i++) {
        if (!has_clusterportals(maps->items[i])) continue;
        const char *bsp = arena_format(bench_arena(), "%s.bsp", maps->items[i]);
        cheapest_run((const char *const[]){"cp", bsp, copy, NULL}, 1);
        const ProcessCost cost = cheapest_run(our_command, ROUNDS);
        add_file(&ours, cost, written, maps->items[i]);
        worst.seconds = fmax(worst.seconds, cost.seconds);
        worst.peak_bytes = fmax(worst.peak_bytes, cost.peak_bytes);
        remove(written);
        if (bspc) add_file(&theirs, cheapest_run(their_command, 1), written, maps->items[i]);
    }
    if (bspc) {
        bench_print_row("aas", "bspc", ours.seconds, theirs.seconds, "s");
        bench_print_row("aas-size", "bspc", ours.bytes / 1e6, theirs.bytes / 1e6, "MB");
    } else {
        fprintf(stderr, "muster wrote %.1f MB in %.1f s; to compare, set BSPC to bspc's path\n",
                ours.bytes / 1e6, ours.seconds);
    }
    bench_print_row("slowest-map", "target", worst.seconds, MOST_SECONDS, "s");
    bench_print_row("memory", "target", worst.peak_bytes / 1e6, MOST_MEGABYTES, "MB");
}

static void measure_agreement(const ShippedMaps *maps)
{
    RouteAgreement routes = {0};
    size_t portals = 0;
    size_t wrong = 0;
    for (size_t i = 0; i < maps->count; i++) {
        Arena arena = {.memory = bench_arena()->memory};
        const MapFiles files = shipped_read(&arena, maps->items[i]);
        const MapModel *model =
            map_model_build(&arena, &files, &(MapOptions){.builds_areas = true});
        if (!model || !model->areas) bench_fail("%s gets no areas", maps->items[i]);
        portals += model->aas_portals.count;
        for (size_t j = 0; j < model->portals.count; j++)
            wrong += map_contrary_verdict(model, &model->portals.items[j]) != NULL;
        if (files.aas) agreement_add_map(&routes, files.compiled, files.aas, model->areas);
        arena_free(&arena);
    }
    bench_print_row("verdicts-wrong", "target", 100 * (double)wrong / (double)portals,
                    MOST_PERCENT_WRONG, "%");
    agreement_print_rows(&routes);
    fprintf(stderr, "%zu maps; %zu of %zu verdicts agree\n", maps->count, portals - wrong, portals);
}

int main(int argc, char **argv)
{
    if (argc != 4) bench_fail("usage: bench-areas SCRATCH_FOLDER MUSTER BASEOA_FOLDER");
    ShippedMaps maps = shipped_unpack(argv[3], arena_format(bench_arena(), "%s/areas", argv[1]));
    bench_print_header();
    // First, because a child's peak memory starts from that of this process.
    measure_writing(&maps, argv[2], argv[1]);
    measure_agreement(&maps);
    VEC_FREE(bench_arena()->memory, &maps);
    return 0;
}
