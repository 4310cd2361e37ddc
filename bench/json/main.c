// The JSON parser beside cJSON, from text in memory to a tree and its numbers, and freeing that.
#include <cJSON.h>
#include <malloc.h>
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/os/os.h"
#include "bench/harness.h"
#include "bench/json/settings.h"
#include "parser/json/json.h"

enum { INPUT_BYTES = 10 * 1000 * 1000, ROUNDS = 25 };

// Both parsers get their memory from here while it is measured.

static size_t bytes_in_use, most_bytes;

static void *counting_reallocate(void *user, void *block, size_t size)
{
    (void)user;
    bytes_in_use -= malloc_usable_size(block);
    if (size == 0) {
        free(block);
        return NULL;
    }
    void *resized = realloc(block, size);
    if (!resized) bench_fail("memory ran out");
    bytes_in_use += malloc_usable_size(resized);
    if (bytes_in_use > most_bytes) most_bytes = bytes_in_use;
    return resized;
}

static void *counting_allocate(size_t size)
{
    return counting_reallocate(NULL, NULL, size);
}

static void counting_free(void *block)
{
    counting_reallocate(NULL, block, 0);
}

static double take_peak_megabytes(void)
{
    const size_t peak = most_bytes;
    most_bytes = 0;
    return (double)peak / 1e6;
}

// The work

static const JsonValue *parse(Arena *arena, Str text)
{
    const Source *source = source_new(arena, "AIPatrolSettings.json", text);
    if (!source) bench_fail("memory ran out");
    Diagnostics diagnostics = {.arena = arena};
    diagnostics_track_source(&diagnostics, source);
    const JsonDocument document = json_parse(arena, source, &diagnostics);
    diagnostics_free(&diagnostics);
    if (!document.root || document.has_faults) bench_fail("muster does not accept the input");
    return document.root;
}

static double number_of(const JsonValue *value)
{
    double number = 0;
    if (!number_parse_double(json_value_text(value), &number)) bench_fail("a number is unreadable");
    return number;
}

// cJSON converts numbers as it parses, so that is a part of our work too.
static double our_sum(const JsonValue *value)
{
    double sum = json_value_kind(value) == JSON_NUMBER ? number_of(value) : 0;
    for (size_t i = 0; i < json_value_count(value); i++) sum += our_sum(json_value_child(value, i));
    return sum;
}

static double their_sum(const cJSON *value)
{
    double sum = value->valuedouble;
    for (const cJSON *child = value->child; child; child = child->next) sum += their_sum(child);
    return sum;
}

static double run_ours(Str text, Reallocate *reallocate)
{
    Arena arena = {.memory = &(Memory){.reallocate = reallocate}};
    const double sum = our_sum(parse(&arena, text));
    arena_free(&arena);
    return sum;
}

static double run_theirs(Str text)
{
    cJSON *root = cJSON_ParseWithLength(text.start, text.length);
    if (!root) bench_fail("cJSON does not accept the input");
    const double sum = their_sum(root);
    cJSON_Delete(root);
    return sum;
}

static bool is_same_tree(const JsonValue *ours, const cJSON *theirs)
{
    if (!str_equal(json_value_key(ours), str_from(theirs->string ? theirs->string : "")))
        return false;
    const JsonKind kind = json_value_kind(ours);
    if (cJSON_IsNumber(theirs))
        return kind == JSON_NUMBER && number_of(ours) == theirs->valuedouble;
    if (cJSON_IsString(theirs))
        return kind == JSON_STRING &&
               str_equal(json_value_text(ours), str_from(theirs->valuestring));

    size_t count = 0;
    for (const cJSON *child = theirs->child; child; child = child->next, count++) {
        if (count == json_value_count(ours) || !is_same_tree(json_value_child(ours, count), child))
            return false;
    }
    return count == json_value_count(ours) &&
           kind == (cJSON_IsArray(theirs) ? JSON_ARRAY : JSON_OBJECT);
}

// The measures

static void compare_trees(Str text)
{
    cJSON *theirs = cJSON_ParseWithLength(text.start, text.length);
    if (!theirs || !is_same_tree(parse(bench_arena(), text), theirs))
        bench_fail("cJSON gives another tree");
    cJSON_Delete(theirs);
}

// The best of several rounds, taken in turn so that both meet the same noise.
static void measure_time(Str text)
{
    double ours = HUGE_VAL;
    double theirs = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = os_seconds();
        const double sum = run_ours(text, NULL);
        const double middle = os_seconds();
        if (run_theirs(text) != sum) bench_fail("cJSON's numbers have another sum");
        theirs = fmin(theirs, os_seconds() - middle);
        ours = fmin(ours, middle - start);
        // Or the next to ask for a large block would pay for merging cJSON's many small ones.
        malloc_trim(0);
    }
    bench_print_row("parse", "cjson", ours * 1e3, theirs * 1e3, "ms");
}

// The peak of each, with the text that both hold while they parse.
static void measure_memory(Str text)
{
    const double input = (double)text.length / 1e6;
    run_ours(text, counting_reallocate);
    const double ours = take_peak_megabytes();
    cJSON_InitHooks(&(cJSON_Hooks){counting_allocate, counting_free});
    run_theirs(text);
    cJSON_InitHooks(NULL);
    bench_print_row("memory", "cjson", input + ours, input + take_peak_megabytes(), "MB");
}

int main(void)
{
    const Str text = patrol_settings_text(bench_arena(), INPUT_BYTES);
    bench_print_header();
    measure_time(text);
    measure_memory(text);
    compare_trees(text);
    return 0;
}
