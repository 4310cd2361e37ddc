// No fix adds or removes a line, so the lines of the two texts pair up by number and no search for
// matching lines is needed. A hunk ends where the context of two changes no longer overlaps.
#include "output/unified_diff.h"

#include "base/unicode.h"
#include "output/prose.h"
#include "project/dayz/privacy.h"

enum { CONTEXT_LINES = 3 };

typedef VEC(Str) Lines;

typedef struct {
    Buffer *out;
    bool is_for_terminal;
    Lines before, after;
} Diff;

// Each line keeps its line break.
static Lines lines_of(Memory *memory, Str text)
{
    Lines lines = {0};
    while (text.length > 0) {
        const char *start = str_cut(&text, '\n').start;
        VEC_PUSH(memory, &lines, str_between(start, text.start));
    }
    return lines;
}

static void append_line(const Diff *diff, char mark, Str line)
{
    buffer_push(diff->out, mark);
    if (diff->is_for_terminal) {
        while (line.length > 0 && is_space(str_end(line)[-1])) line.length--;
        unicode_append_printable(diff->out, line);
        buffer_push(diff->out, '\n');
        return;
    }
    buffer_append(diff->out, line);
    if (str_end(line)[-1] != '\n')
        buffer_append(diff->out, STR("\n\\ No newline at end of file\n"));
}

static bool differs(const Diff *diff, size_t i)
{
    return i < diff->before.count && !str_equal(diff->before.items[i], diff->after.items[i]);
}

// Returns the line after the hunk that has its first change at `change`.
static size_t append_hunk(const Diff *diff, size_t change)
{
    size_t last = change;
    for (size_t i = change; i < diff->before.count && i <= last + (size_t)2 * CONTEXT_LINES; i++) {
        if (differs(diff, i)) last = i;
    }
    const size_t first = change > CONTEXT_LINES ? change - CONTEXT_LINES : 0;
    const size_t end =
        last + CONTEXT_LINES < diff->before.count ? last + CONTEXT_LINES + 1 : diff->before.count;
    buffer_format(diff->out, "@@ -%zu,%zu +%zu,%zu @@\n", first + 1, end - first, first + 1,
                  end - first);
    for (size_t i = first; i < end; i++) {
        append_line(diff, differs(diff, i) ? '-' : ' ', diff->before.items[i]);
        if (differs(diff, i)) append_line(diff, '+', diff->after.items[i]);
    }
    return end;
}

// Without the tab, `patch` takes a name to end at its first space.
static void append_file_line(Buffer *out, Str mark, const char *path)
{
    buffer_append(out, mark);
    unicode_append_printable(out, str_from(path));
    buffer_append(out, strchr(path, ' ') ? STR("\t\n") : STR("\n"));
}

static void append_hunks(const Diff *diff, const char *path)
{
    append_file_line(diff->out, STR("--- "), path);
    append_file_line(diff->out, STR("+++ "), path);
    for (size_t i = 0; i < diff->before.count && diff->before.count == diff->after.count;)
        i = differs(diff, i) ? append_hunk(diff, i) : i + 1;
}

static void append_sources(Diff *diff, const Source *source, const Source *changed)
{
    Memory *memory = diff->out->memory;
    const bool is_wide = source->encoding == ENCODING_UTF16;
    diff->before = lines_of(memory, is_wide ? source->text : source->bytes);
    diff->after = lines_of(memory, is_wide ? changed->text : changed->bytes);
    if (diff->after.count + 1 == diff->before.count)
        VEC_PUSH(memory, &diff->after, STR("\n")); // a last line was all removed

    // Neither change can be seen in a line. `patch` skips this remark.
    if (changed->encoding != source->encoding || changed->mark_bytes != source->mark_bytes) {
        prose_line(diff->out, "%s: %s", source->path,
                   is_wide ? "converted from UTF-16 to UTF-8" : "byte order mark removed");
    }
    if (!is_wide || !str_equal(source->text, changed->text)) append_hunks(diff, source->path);
    VEC_FREE(memory, &diff->before);
    VEC_FREE(memory, &diff->after);
}

void unified_diff_append(Buffer *out, const Draft *fixed, bool is_for_terminal)
{
    Arena scratch = {.memory = out->memory};
    const Source *source = source_new(&scratch, fixed->path, fixed->before);
    const Source *changed = source_new(&scratch, fixed->path, fixed->after);
    Diff diff = {.out = out, .is_for_terminal = is_for_terminal};
    const Source *before = source ? source_without_players(&scratch, source) : NULL;
    const Source *after = changed ? source_without_players(&scratch, changed) : NULL;
    const size_t start = out->count;
    if (before && after) append_sources(&diff, before, after);
    if (before != source && str_contains(str_skip(buffer_text(out), start), '*')) {
        prose_line(out, "%s: players' ids and names are masked, so this patch may not apply",
                   fixed->path);
    }
    arena_free(&scratch);
}
