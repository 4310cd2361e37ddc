#include "bench/server/logs.h"

#include <sys/types.h>

#include "base/os/os.h"
#include "base/random.h"
#include "bench/harness.h"

enum {
    PATROLS =
        200, // of which every second is a waypoint patrol without a name, the slowest to match
    WAYPOINTS = 8,
    SMALL_BYTES = 32 << 20,
    GROWTH = 8,
    REPEATS = 5,
};

typedef struct {
    FILE *file;
    Random random;
    uint64_t milliseconds;
    unsigned soldiers[PATROLS]; // 0 unless it is up
    unsigned up[2];             // of waypoint patrols and of object patrols
    uint64_t spawns;
} Writer;

static bool is_of_object(unsigned patrol)
{
    return patrol % 4 == 3;
}

static bool is_named(unsigned patrol)
{
    return patrol % 2 == 1;
}

static unsigned east_of(unsigned patrol, unsigned waypoint)
{
    return 500 + patrol * 7919 % 14000 + 40 * waypoint;
}

static unsigned north_of(unsigned patrol, unsigned waypoint)
{
    return 500 + patrol * 104729 % 14000 + 25 * waypoint;
}

static void write_settings(const char *path)
{
    FILE *file = bench_create(path);
    fputs("{\"m_Version\": 32, \"Enabled\": 1, \"MaxDistRadius\": 1000, \"DespawnRadius\": 1100,\n"
          "\"LoadBalancingCategories\": {\"Global\": [], \"Patrol\": [], \"ObjectPatrol\": []},\n"
          "\"Patrols\": [\n",
          file);
    for (unsigned i = 0; i < PATROLS; i++) {
        fprintf(file, "%s{\"Faction\": \"East\", \"NumberOfAI\": -4, \"Chance\": 1, ",
                i ? "," : "");
        if (is_named(i)) fprintf(file, "\"Name\": \"Camp %u\", ", i);
        if (is_of_object(i)) fprintf(file, "\"ObjectClassName\": \"Land_%u\", ", i);
        fputs("\"MaxSpreadRadius\": 20, \"UseRandomWaypointAsStartPoint\": 1, \"Waypoints\": [",
              file);
        for (unsigned j = 0; j < WAYPOINTS; j++)
            fprintf(file, "%s[%u, 100, %u]", j ? ", " : "", east_of(i, j), north_of(i, j));
        fputs("]}\n", file);
    }
    fputs("]}\n", file);
    fclose(file);
}

static void start_line(Writer *writer)
{
    writer->milliseconds += random_between(&writer->random, 1, 40);
    const unsigned time = (unsigned)(writer->milliseconds % 86400000);
    fprintf(writer->file, "%02u:%02u:%02u.%03u ", time / 3600000, time / 60000 % 60,
            time / 1000 % 60, time % 1000);
}

static void start_patrol_line(Writer *writer, unsigned patrol)
{
    start_line(writer);
    fprintf(writer->file, "[AI %sPatrol %05u] ", is_of_object(patrol) ? "Object " : "", patrol);
}

// A patrol that is up ends, and any other spawns.
static void write_event(Writer *writer)
{
    FILE *file = writer->file;
    const unsigned patrol = random_between(&writer->random, 0, PATROLS - 1);
    const unsigned waypoint = random_between(&writer->random, 0, WAYPOINTS - 1);
    const unsigned soldiers = writer->soldiers[patrol];
    char who[32] = "East";
    char place[64];
    if (is_named(patrol)) snprintf(who, sizeof who, "Camp %u (East)", patrol);
    snprintf(place, sizeof place, "<%u.868652, 137.594971, %u.958740>", east_of(patrol, waypoint),
             north_of(patrol, waypoint));
    writer->soldiers[patrol] = soldiers > 0 ? 0 : random_between(&writer->random, 1, 4);
    start_patrol_line(writer, patrol);
    if (soldiers == 0) {
        fprintf(file, "Spawning %u %s bots at %s\n", writer->soldiers[patrol], who, place);
    } else if (waypoint == 0) {
        fprintf(file, "%s bots were wiped out (spawn position %s, %u/%u deceased)\n", who, place,
                soldiers, soldiers);
    } else {
        fprintf(file, "Despawning %u %s bots (spawn position %s, 0/%u deceased)\n", soldiers, who,
                place, soldiers);
    }
    unsigned *up = &writer->up[is_of_object(patrol)];
    *up = soldiers == 0 ? *up + 1 : *up - 1;
    writer->spawns += soldiers == 0;
    start_patrol_line(writer, patrol);
    fprintf(file, "Global patrol count: %u\n", writer->up[0] + writer->up[1]);
    start_patrol_line(writer, patrol);
    fprintf(file, "%sPatrol category patrol count: %u\n", is_of_object(patrol) ? "Object" : "",
            *up);
}

// With that many lines of other kinds after each event. Returns the number of spawns.
static uint64_t write_log(const char *path, off_t size, unsigned other_lines)
{
    Writer writer = {.file = bench_create(path), .random = {1}};
    while (ftello(writer.file) < size) {
        write_event(&writer);
        for (unsigned i = 0; i < other_lines; i++) {
            start_line(&writer);
            fprintf(writer.file,
                    "[Market] Player \"Survivor %u\" (id=%044u) has bought ammobox_308win_20rnd x1 "
                    "from the trader \"Weapons\" (pos=<3710.5, 402.0, 5990.2>) for 640.\n",
                    i, i);
        }
    }
    if (fclose(writer.file) != 0) bench_fail("cannot write %s: %s", path, os_last_error());
    return writer.spawns;
}

static ProcessCost fastest(const char *const *command, const char *output)
{
    ProcessCost best = {.seconds = 0};
    for (int i = 0; i < REPEATS; i++) {
        const ProcessCost cost = bench_run(command, output);
        if (cost.status != 0) bench_fail("%s ends with status %d", command[0], cost.status);
        if (i == 0 || cost.seconds < best.seconds) best = cost;
    }
    return best;
}

typedef struct {
    ProcessCost ours, theirs;
} Costs;

// grep's output goes to a file, because with /dev/null it stops at the first match.
static Costs measure(const char *folder, const char *muster, off_t size, unsigned other_lines)
{
    Arena *arena = bench_arena();
    const char *settings = arena_format(arena, "%s/AIPatrolSettings.json", folder);
    const char *log = arena_format(arena, "%s/ExpLog_2026-01-01_00-00-00.log", folder);
    const char *output = arena_format(arena, "%s/output", folder);
    write_settings(settings);
    const uint64_t spawns = write_log(log, size, other_lines);
    Costs costs = {.theirs =
                       fastest((const char *const[]){"grep", "-c", "Spawning", log, NULL}, output)};
    costs.ours = fastest(
        (const char *const[]){muster, "logs", log, settings, "--format", "json", NULL}, output);
    remove(log);

    Str printed = STR("");
    os_read_file(arena, output, &printed);
    if (!strstr(printed.start, arena_format(arena, "\"spawns\":%ju,", (uintmax_t)spawns)) ||
        !strstr(printed.start, "\"never_seen\":[]") || !strstr(printed.start, "\"problems\":[]"))
        bench_fail("muster logs does not find what was written; see %s", output);
    return costs;
}

void bench_logs(const char *folder, const char *muster)
{
    folder = arena_format(bench_arena(), "%s/logs", folder);
    const OsError error = os_make_folder(folder);
    if (error) bench_fail("cannot make %s: %s", folder, error);
    const off_t large_bytes = (off_t)SMALL_BYTES * GROWTH;
    const Costs small = measure(folder, muster, SMALL_BYTES, 0);
    const Costs large = measure(folder, muster, large_bytes, 0);
    const Costs mixed = measure(folder, muster, large_bytes, 6);

    bench_print_row("256 MiB log, only patrols", "grep -c", large.ours.seconds * 1e3,
                    large.theirs.seconds * 1e3, "ms");
    bench_print_row("256 MiB log, a third patrols", "grep -c", mixed.ours.seconds * 1e3,
                    mixed.theirs.seconds * 1e3, "ms");
    bench_print_row("256 MiB log, time", "8 times 32 MiB", large.ours.seconds * 1e3,
                    small.ours.seconds * GROWTH * 1e3, "ms");
    bench_print_row("256 MiB log, peak memory", "32 MiB", large.ours.peak_bytes / (1 << 20),
                    small.ours.peak_bytes / (1 << 20), "MiB");
}
