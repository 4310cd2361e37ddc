// From a keystroke to its diagnostics through a running `muster lsp`, beside a fresh `muster check`
// of the same config; and the server's memory over many edits.
//
// The keystrokes add and remove one letter of a base's name, so each makes or fixes an error.
#include <stdlib.h>

#include "base/os/os.h"
#include "base/path.h"
#include "bench/harness.h"
#include "bench/lsp/client.h"

enum {
    KEYSTROKES = 40, // in each addon
    CHECK_RUNS = 5,
    EDITS = 10000,
    STRETCH = 2000,
    EDITS_PER_SAVE = 100,
    SLIP_COLUMN = 31,
};

static const char first_line[] = "class BenchA {}; class BenchB: BenchA {};\n";

typedef VEC(double) Times;

typedef struct {
    Client client;
    const char *uri;
    int version;
    int sound_errors; // without the slip
    bool has_slip;
} Typist;

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// In milliseconds.
static double percentile(double *seconds, size_t count, size_t percent)
{
    qsort(seconds, count, sizeof *seconds, compare_times);
    return seconds[(count - 1) * percent / 100] * 1000;
}

static void open_config(Typist *typist, const char *path)
{
    Str bytes;
    if (os_read_file(bench_arena(), path, &bytes)) bench_fail("cannot read %s", path);
    typist->uri = quoted_uri(path);
    client_notify(&typist->client, "textDocument/didOpen",
                  "{\"textDocument\":{\"uri\":%s,\"version\":%d,\"text\":%s}}", typist->uri,
                  ++typist->version,
                  quoted(arena_format(bench_arena(), "%s%s", first_line, bytes.start)));
    typist->sound_errors = client_await_diagnostics(&typist->client, typist->version);
}

static void ask(Typist *typist, const char *method)
{
    client_request(&typist->client, method,
                   "{\"textDocument\":{\"uri\":%s},\"position\":{\"line\":0,\"character\":%d}}",
                   typist->uri, SLIP_COLUMN);
}

static void tell(Typist *typist, const char *method)
{
    client_notify(&typist->client, method, "{\"textDocument\":{\"uri\":%s}}", typist->uri);
}

// Returns the seconds until the diagnostics are there.
static double type_one_key(Typist *typist)
{
    const double start = os_seconds();
    client_notify(&typist->client, "textDocument/didChange",
                  "{\"textDocument\":{\"uri\":%s,\"version\":%d},\"contentChanges\":[{\"range\":{"
                  "\"start\":{\"line\":0,\"character\":%d},\"end\":{\"line\":0,\"character\":%d}},"
                  "\"text\":\"%s\"}]}",
                  typist->uri, ++typist->version, SLIP_COLUMN, SLIP_COLUMN + typist->has_slip,
                  typist->has_slip ? "" : "x");
    const int errors = client_await_diagnostics(&typist->client, typist->version);
    const double seconds = os_seconds() - start;
    typist->has_slip = !typist->has_slip;
    if (errors != typist->sound_errors + typist->has_slip)
        bench_fail("a keystroke in %s gave %d errors", typist->uri, errors);
    return seconds;
}

typedef struct {
    const char *muster, *output;
    Times keystrokes, checks;
    double cpu_seconds;
    const char *slowest; // by its median
    double slowest_ms, slowest_check_ms;
} Survey;

static void survey_addon(Survey *survey, Typist *typist, const char *config)
{
    Memory *memory = bench_arena()->memory;
    double keystrokes[KEYSTROKES];
    double checks[CHECK_RUNS];
    open_config(typist, config);
    ask(typist, "textDocument/hover");
    const double cpu_before = client_cpu_seconds(&typist->client);
    for (size_t i = 0; i < KEYSTROKES; i++) keystrokes[i] = type_one_key(typist);
    survey->cpu_seconds += client_cpu_seconds(&typist->client) - cpu_before;
    tell(typist, "textDocument/didClose");
    const char *const command[] = {survey->muster, "check", "--format", "json", config, NULL};
    for (size_t i = 0; i < CHECK_RUNS; i++) checks[i] = bench_run(command, survey->output).seconds;

    for (size_t i = 0; i < KEYSTROKES; i++) VEC_PUSH(memory, &survey->keystrokes, keystrokes[i]);
    for (size_t i = 0; i < CHECK_RUNS; i++) VEC_PUSH(memory, &survey->checks, checks[i]);
    const double median = percentile(keystrokes, KEYSTROKES, 50);
    if (median < survey->slowest_ms) return;
    survey->slowest = config;
    survey->slowest_ms = median;
    survey->slowest_check_ms = percentile(checks, CHECK_RUNS, 50);
}

static void survey_mod(Survey *survey, Typist *typist, const char *mod)
{
    Arena *arena = bench_arena();
    OsListing addons;
    os_list_folder(arena, path_join(arena, str_from(mod), STR("addons")), &addons);
    for (size_t i = 0; i < addons.count; i++) {
        const char *config =
            arena_format(arena, "%s/addons/%s/config.cpp", mod, addons.entries[i].name);
        if (os_status(config).kind == OS_FILE) survey_addon(survey, typist, config);
    }
    if (!survey->slowest) bench_fail("%s has no addons", mod);
}

static void print_survey(Survey *survey)
{
    const Times *ours = &survey->keystrokes;
    const Times *theirs = &survey->checks;
    const char *peer = "a fresh check";
    bench_print_row("keystroke, median", peer, percentile(ours->items, ours->count, 50),
                    percentile(theirs->items, theirs->count, 50), "ms");
    bench_print_row("keystroke, 99th percentile", peer, percentile(ours->items, ours->count, 99),
                    percentile(theirs->items, theirs->count, 99), "ms");
    const Str addon = path_name(path_folder(str_from(survey->slowest)));
    bench_print_row(arena_format(bench_arena(), "keystroke, median in %.*s", STR_ARG(addon)), peer,
                    survey->slowest_ms, survey->slowest_check_ms, "ms");
    fprintf(stderr, "%zu keystrokes in %zu addons took the server %.2f ms of CPU time each.\n",
            ours->count, ours->count / KEYSTROKES,
            survey->cpu_seconds * 1000 / (double)ours->count);
}

// Now and then it saves and asks, so that the whole mod is checked too. What the C library keeps of
// freed memory varies, so each figure is a mean over a stretch of edits.
static void measure_memory(Typist *typist, const char *config)
{
    double megabytes[EDITS / STRETCH] = {0};
    open_config(typist, config);
    for (int edit = 0; edit < EDITS; edit++) {
        type_one_key(typist);
        megabytes[edit / STRETCH] += client_resident_bytes(&typist->client) / 1e6 / STRETCH;
        if (edit % EDITS_PER_SAVE != 0) continue;
        tell(typist, "textDocument/didSave");
        ask(typist, "textDocument/hover");
        ask(typist, "textDocument/completion");
        ask(typist, "textDocument/documentSymbol");
    }
    bench_print_row("memory, last 2,000 of 10,000 edits", "the first 2,000",
                    megabytes[COUNT_OF(megabytes) - 1], megabytes[0], "MB");
    fprintf(stderr, "MB resident in each stretch of %d edits:", STRETCH);
    for (size_t i = 0; i < COUNT_OF(megabytes); i++) fprintf(stderr, " %.1f", megabytes[i]);
    fputc('\n', stderr);
}

int main(int argc, char **argv)
{
    if (argc != 4) bench_fail("usage: bench-lsp FOLDER MUSTER MOD");
    const char *mod = os_real_path(bench_arena(), argv[3]);
    if (!mod) bench_fail("there is no %s", argv[3]);
    fprintf(stderr, "Typing in %s.\n", argv[3]);

    Survey survey = {argv[2], .output = arena_format(bench_arena(), "%s/lsp.json", argv[1])};
    Typist typist = {.client = client_start(argv[2], mod)};
    survey_mod(&survey, &typist, mod);
    bench_print_header();
    print_survey(&survey);
    measure_memory(&typist, survey.slowest);
    client_stop(&typist.client);
    return EXIT_SUCCESS;
}
