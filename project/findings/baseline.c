#include "project/findings/baseline.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/map.h"
#include "base/number.h"
#include "base/os/os.h"
#include "base/path.h"
#include "base/unicode.h"
#include "project/findings/baseline_scope.h"

#define HEADER "# muster baseline "

enum { VERSION = 1, CONTEXT_BYTES = 200, HEADER_ROOM = 128 };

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

// Takes one character off `text` and appends it as UTF-8. Version 1 of the format says that a byte
// which is not UTF-8 stands for its character in Windows-1252, or in Latin-1 if it has none there.
static void take_character(Buffer *out, Str *text)
{
    const char *start = text->start;
    unicode_take(text);
    const Str bytes = str_between(start, text->start);
    const unsigned char first = (unsigned char)*start;
    if (bytes.length > 1) {
        buffer_append(out, bytes);
    } else if (first < 0x80 || first >= 0xA0 ||
               !os_convert_text(out, OS_UTF8, OS_WINDOWS_1252, bytes)) {
        unicode_append(out, first);
    }
}

static void append_path(Buffer *out, Str path)
{
    Buffer characters = {.memory = out->memory};
    while (path.length > 0) take_character(&characters, &path);
    unicode_append_printable(out, buffer_text(&characters));
    buffer_free(&characters);
}

// From the baseline's folder, so that it does not matter where muster is run or the project lies.
static Str relative_path(Namer *n, const Source *source)
{
    if (source == n->last_source) return n->last_path;
    const char *real = os_real_path(n->arena, source->path);
    Str rest = str_from(real ? real : source->path);
    Buffer path = {.memory = n->arena->memory};
    // On another drive, there is only the absolute path.
    const bool is_reachable =
        real && n->folder.length > 0 && path_within(rest, path_root(n->folder), NULL);
    for (Str folder = n->folder; is_reachable && !path_within(rest, folder, &rest);
         folder = path_folder(folder)) {
        buffer_append(&path, STR("../"));
    }
    append_path(&path, rest);
    if (source->member) buffer_push(&path, '/');
    if (source->member) append_path(&path, str_from(source->member));
    n->last_source = source;
    return n->last_path = buffer_finish(&path, n->arena);
}

// In a binary file there is no line, and the name or value itself has to do.
uint32_t baseline_line_hash(Memory *memory, const Span *span)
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
        if ((unsigned char)*rest.start > ' ') {
            take_character(&line, &rest);
        } else {
            rest = str_skip(rest, 1);
        }
    }
    const uint32_t crc = bytes_crc32(buffer_text(&line));
    buffer_free(&line);
    return crc;
}

// NULL for a finding that can have no place in a baseline.
static const char *key_of(Namer *n, const Diagnostic *finding)
{
    if (!finding->span.source || finding->rule == RULE_INPUT_SETTINGS) return NULL;
    return arena_format(n->arena, "%s\t%s\t%08lx", relative_path(n, finding->span.source).start,
                        diagnostic_rule_name(finding),
                        (unsigned long)baseline_line_hash(n->arena->memory, &finding->span));
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Str key_in(Arena *arena, Str line)
{
    Buffer key = {.memory = arena->memory};
    append_path(&key, str_cut(&line, '\t'));
    buffer_push(&key, '\t');
    buffer_append(&key, line);
    return buffer_finish(&key, arena);
}

// Takes the first line off. Returns NULL, or what is wrong with it.
static const char *take_header(Str *text)
{
    const Str header = str_trim(str_cut(text, '\n'));
    int64_t version = 0;
    if (!str_starts_with(header, STR(HEADER)) ||
        !number_parse_integer(str_skip(header, strlen(HEADER)), &version)) {
        return "it is not a baseline";
    }
    return version == VERSION ? NULL : "it was written by a newer version of muster";
}

bool is_baseline(Memory *memory, Str bytes)
{
    Arena scratch = {.memory = memory};
    if (bytes.length > HEADER_ROOM) bytes.length = HEADER_ROOM;
    bytes.start = arena_string(&scratch, bytes);
    const Source *start = bytes.start ? source_new(&scratch, "", bytes) : NULL;
    Str text = start ? start->text : STR("");
    const bool has_header = !take_header(&text);
    arena_free(&scratch);
    return has_header;
}

static bool is_entry(Str line)
{
    return line.length >= 12 && str_end(line)[-9] == '\t';
}

// Maps each line to how often it stands there.
static const char *read_allowances(Arena *arena, const Source *baseline, Map *allowances)
{
    if (baseline->fault)
        return arena_format(arena, "%s; %s", baseline->fault->reason, baseline->fault->remedy);
    Str rest = baseline->text;
    const char *fault = take_header(&rest);
    for (size_t number = 2; !fault && rest.length > 0; number++) {
        const Str line = str_trim(str_cut(&rest, '\n'));
        if (line.length == 0 || line.start[0] == '#') continue;
        if (!is_entry(line)) return arena_format(arena, "line %zu is damaged", number);
        const Str key = key_in(arena, line);
        size_t *count = map_get(allowances, key);
        if (!count) count = ARENA_NEW(arena, size_t);
        if (count && (*count)++ == 0) map_put(allowances, key, count);
    }
    return fault;
}

typedef struct {
    Namer *namer;
    Map allowances;
    bool takes_harmless; // those notes alone; or else warnings and errors
} Reckoning;

static bool uses_allowance(const void *context, Diagnostic *finding)
{
    const Reckoning *reckoning = context;
    if (reckoning->takes_harmless ? !finding->is_harmless : finding->severity < SEVERITY_WARNING)
        return false;
    const char *key = key_of(reckoning->namer, finding);
    size_t *left = key ? map_get(&reckoning->allowances, str_from(key)) : NULL;
    if (!left || *left == 0) return false;
    --*left;
    return true;
}

const char *baseline_apply(const Source *baseline, Diagnostics *diagnostics, size_t *dropped)
{
    Namer namer = namer_for(diagnostics->arena, baseline->path);
    Reckoning reckoning = {.namer = &namer, .allowances = {.memory = diagnostics->arena->memory}};
    const char *fault = read_allowances(diagnostics->arena, baseline, &reckoning.allowances);
    if (!fault) {
        *dropped = diagnostics_drop(diagnostics, uses_allowance, &reckoning);
        // An entry that is left over may be from when such a note was a warning.
        reckoning.takes_harmless = true;
        *dropped += diagnostics_drop(diagnostics, uses_allowance, &reckoning);
    }
    map_free(&reckoning.allowances);
    return fault;
}

// The fingerprints that findings in a file can have.
typedef struct {
    const Source *source;
    uint32_t *fingerprints; // sorted; NULL if they depend on where in its line a finding is
    size_t count;
} LineSet;

static int compare_fingerprints(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static LineSet line_set_of(Arena *arena, const Source *source)
{
    LineSet set = {.source = source};
    if (source->encoding == ENCODING_BINARY) return set;
    size_t count = 1; // the empty line at the end
    for (Str rest = source->text; rest.length > 0; count++) {
        if (str_cut(&rest, '\n').length > CONTEXT_BYTES) return set;
    }
    set.fingerprints = ARENA_ARRAY(arena, uint32_t, count);
    if (!set.fingerprints) return set;
    Str rest = source->text;
    while (set.count < count) {
        const Span line = {.source = source, .text = str_cut(&rest, '\n')};
        set.fingerprints[set.count++] = baseline_line_hash(arena->memory, &line);
    }
    qsort(set.fingerprints, count, sizeof *set.fingerprints, compare_fingerprints);
    return set;
}

// A baseline being written.
typedef struct {
    Namer namer;
    VEC(const char *) keys;
    Map unmatched; // from the key of a finding to how many of those no old entry has stood for
    Map lines;     // from a Source to its LineSet
} Draft;

static void add_findings(Draft *draft, const Diagnostics *diagnostics)
{
    Arena *arena = draft->namer.arena;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (diagnostics->found.items[i]->severity < SEVERITY_WARNING) continue;
        const char *key = key_of(&draft->namer, diagnostics->found.items[i]);
        if (!key || !VEC_PUSH(arena->memory, &draft->keys, key)) continue;
        size_t *count = map_get(&draft->unmatched, str_from(key));
        if (!count) count = ARENA_NEW(arena, size_t);
        if (count && (*count)++ == 0) map_put(&draft->unmatched, str_from(key), count);
    }
}

// False if no line of the source has that fingerprint, so that the entry can hide nothing.
static bool may_have_line(Draft *draft, const Source *source, const char *hex_digits)
{
    const LineSet *set = map_get(&draft->lines, map_pointer_key(&source));
    if (!set) {
        const LineSet fresh = line_set_of(draft->namer.arena, source);
        LineSet *kept = arena_copy(draft->namer.arena, &fresh, 1, sizeof fresh);
        if (!kept || !map_put(&draft->lines, map_pointer_key(&kept->source), kept)) return true;
        set = kept;
    }
    const uint32_t wanted = (uint32_t)strtoul(hex_digits, NULL, 16);
    return !set->fingerprints ||
           bsearch(&wanted, set->fingerprints, set->count, sizeof wanted, compare_fingerprints);
}

static void keep_if_unchecked(Draft *draft, const BaselineScope *scope, Str key)
{
    size_t *unmatched = map_get(&draft->unmatched, key);
    if (unmatched && *unmatched > 0) {
        --*unmatched;
        return;
    }
    Arena *arena = draft->namer.arena;
    Str fields = key;
    const Str written = str_cut(&fields, '\t');
    const char *path =
        path_plain(arena, path_is_absolute(written) ? STR("") : draft->namer.folder, written);
    const char *rule = arena_string(arena, str_cut(&fields, '\t'));
    if (!path || !rule) return;
    const Source *source = NULL;
    const Recheck recheck = baseline_scope_recheck(scope, str_from(path), rule, &source);
    if (recheck == RECHECK_NONE ||
        (recheck == RECHECK_PART && may_have_line(draft, source, fields.start)))
        VEC_PUSH(arena->memory, &draft->keys, key.start);
}

// Comments go straight to `out`. A line that is no entry, such as a merge's marker, is left out.
static void add_old_entries(Draft *draft, Str old, const BaselineScope *scope, Buffer *out)
{
    take_header(&old);
    while (old.length > 0) {
        const Str line = str_trim(str_cut(&old, '\n'));
        if (is_entry(line)) {
            keep_if_unchecked(draft, scope, key_in(draft->namer.arena, line));
        } else if (str_starts_with(line, STR("#"))) {
            buffer_append(out, line);
            buffer_push(out, '\n');
        }
    }
}

OsError baseline_write(Buffer *out, const char *path, const Project *project, StringList operands,
                       BaselineCounts *counts)
{
    Arena scratch = {.memory = out->memory};
    Draft draft = {.namer = namer_for(&scratch, path),
                   .unmatched.memory = out->memory,
                   .lines.memory = out->memory};
    buffer_format(out, HEADER "%d\n", VERSION);
    add_findings(&draft, &project->diagnostics);
    counts->found = draft.keys.count;

    Str bytes = STR("");
    const bool has_old = os_status(path).kind == OS_FILE && !os_leads_to_stream(path, stdout);
    OsError error = has_old ? os_read_file(&scratch, path, &bytes) : NULL;
    const Source *old = bytes.length > 0 ? source_new(&scratch, path, bytes) : NULL;
    if (old && old->fault) {
        error = old->fault->reason;
    } else if (old && is_baseline(out->memory, bytes)) {
        BaselineScope scope = baseline_scope_new(&scratch, project, operands);
        add_old_entries(&draft, old->text, &scope, out);
        baseline_scope_free(&scope);
    }
    counts->kept = draft.keys.count - counts->found;

    if (draft.keys.count > 0)
        qsort(draft.keys.items, draft.keys.count, sizeof *draft.keys.items, compare_keys);
    for (size_t i = 0; i < draft.keys.count; i++) buffer_format(out, "%s\n", draft.keys.items[i]);
    VEC_FREE(out->memory, &draft.keys);
    map_free(&draft.unmatched);
    map_free(&draft.lines);
    arena_free(&scratch);
    return error;
}
