#include "project/baseline.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/map.h"
#include "base/number.h"
#include "base/os/os.h"
#include "base/path.h"
#include "base/unicode.h"
#include "validate/rules.h"

#define HEADER "# muster baseline "

enum { VERSION = 1, CONTEXT_BYTES = 200 };

typedef struct {
    Arena *arena;
    Str folder; // the baseline's, as a real path
    const Source *last_source;
    Str last_path;
} Namer;

static Namer namer_for(Arena *arena, const char *baseline)
{
    const char *folder = arena_string(arena, path_folder(str_from(baseline)));
    const char *real = folder ? os_real_path(arena, folder) : NULL;
    return (Namer){arena, .folder = str_from(real ? real : "")};
}

// From the baseline's folder, so that it does not matter where muster is run or the project lies.
static Str relative_path(Namer *n, const Source *source)
{
    if (source == n->last_source) return n->last_path;
    const char *real = os_real_path(n->arena, source->path);
    Str rest = str_from(real ? real : source->path);
    Buffer path = {.memory = n->arena->memory};
    for (Str folder = n->folder; real && !path_within(rest, folder, &rest) && folder.length > 1;
         folder = path_folder(folder)) {
        buffer_append(&path, STR("../"));
    }
    unicode_append_printable(&path, rest);
    if (source->member) buffer_push(&path, '/');
    if (source->member) unicode_append_printable(&path, str_from(source->member));
    n->last_source = source;
    return n->last_path = buffer_finish(&path, n->arena);
}

// In a binary file there is no line, and the name or value itself has to do.
static uint32_t fingerprint(Memory *memory, const Span *span)
{
    const Str text = span->source->text;
    const char *start = span->text.start;
    const char *end = start;
    if (span->source->encoding == ENCODING_BINARY) return bytes_crc32(span->text);
    while (start > text.start && start[-1] != '\n' && span->text.start - start < CONTEXT_BYTES)
        start--;
    while (end < str_end(text) && *end != '\n' && end - span->text.start < CONTEXT_BYTES) end++;

    Buffer line = {.memory = memory};
    for (Str rest = str_between(start, end); rest.length > 0;) {
        const uint32_t character = unicode_take(&rest);
        if (character > ' ') unicode_append(&line, character);
    }
    const uint32_t crc = bytes_crc32(buffer_text(&line));
    buffer_free(&line);
    return crc;
}

// NULL for a finding that has no place in a baseline.
static const char *key_of(Namer *n, const Diagnostic *finding)
{
    if (finding->severity < SEVERITY_WARNING || !finding->span.source ||
        finding->rule == RULE_INPUT_SETTINGS)
        return NULL;
    return arena_format(n->arena, "%s\t%s\t%08lx", relative_path(n, finding->span.source).start,
                        diagnostic_rule_name(finding),
                        (unsigned long)fingerprint(n->arena->memory, &finding->span));
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

size_t baseline_write(Buffer *out, const char *path, const Diagnostics *diagnostics)
{
    Arena scratch = {.memory = out->memory};
    Namer namer = namer_for(&scratch, path);
    const char **keys = ARENA_ARRAY(&scratch, const char *, diagnostics->found.count);
    size_t count = 0;
    for (size_t i = 0; keys && i < diagnostics->found.count; i++) {
        keys[count] = key_of(&namer, diagnostics->found.items[i]);
        count += keys[count] != NULL;
    }
    if (keys) qsort(keys, count, sizeof *keys, compare_keys);

    buffer_format(out, HEADER "%d\n", VERSION);
    for (size_t i = 0; i < count; i++) buffer_format(out, "%s\n", keys[i]);
    arena_free(&scratch);
    return count;
}

// An editor may have saved the path in Windows-1252.
static Str key_in(Arena *arena, Str line)
{
    Buffer key = {.memory = arena->memory};
    unicode_append_printable(&key, str_cut(&line, '\t'));
    buffer_push(&key, '\t');
    buffer_append(&key, line);
    return buffer_finish(&key, arena);
}

// Maps each line to how often it stands there.
static const char *read_allowances(Arena *arena, const Source *baseline, Map *allowances)
{
    Str rest = baseline->text;
    const Str header = str_trim(str_cut(&rest, '\n'));
    int64_t version = 0;
    if (!str_starts_with(header, STR(HEADER)) ||
        !number_parse_integer(str_skip(header, strlen(HEADER)), &version)) {
        return "it is not a baseline";
    }
    if (version != VERSION) return "it was written by a newer version of muster";
    for (size_t number = 2; rest.length > 0; number++) {
        const Str line = str_trim(str_cut(&rest, '\n'));
        if (line.length == 0 || line.start[0] == '#') continue;
        if (line.length < 12 || str_end(line)[-9] != '\t')
            return arena_format(arena, "line %zu is damaged", number);
        const Str key = key_in(arena, line);
        size_t *count = map_get(allowances, key);
        if (!count) count = ARENA_NEW(arena, size_t);
        if (count && (*count)++ == 0) map_put(allowances, key, count);
    }
    return NULL;
}

typedef struct {
    Namer *namer;
    Map allowances;
} Reckoning;

static bool uses_allowance(const void *context, Diagnostic *finding)
{
    const Reckoning *reckoning = context;
    const char *key = key_of(reckoning->namer, finding);
    size_t *left = key ? map_get(&reckoning->allowances, str_from(key)) : NULL;
    if (!left || *left == 0) return false;
    --*left;
    return true;
}

const char *baseline_apply(const Source *baseline, Diagnostics *diagnostics, size_t *dropped)
{
    Namer namer = namer_for(diagnostics->arena, baseline->path);
    Reckoning reckoning = {&namer, {.memory = diagnostics->arena->memory}};
    const char *fault = read_allowances(diagnostics->arena, baseline, &reckoning.allowances);
    if (!fault) *dropped = diagnostics_drop(diagnostics, uses_allowance, &reckoning);
    map_free(&reckoning.allowances);
    return fault;
}
