// If an edit adds and removes no line, the lines of the two texts pair up by number. Otherwise
// those between the common start and end are matched by their longest common subsequence. A hunk
// ends where the context of two changes no longer overlaps.
#include "output/unified_diff.h"

#include "base/unicode.h"
#include "output/prose.h"
#include "project/dayz/privacy.h"

enum {
    CONTEXT_LINES = 3,
    MOST_LINE_PAIRS = 1 << 22, // to search; beyond that, all lines between two changes are replaced
};

typedef VEC(Str) Lines;

typedef struct {
    char mark; // ' ', '-' or '+'
    Str text;
} DiffLine;

typedef struct {
    Buffer *out;
    bool is_for_terminal;
    Lines before, after;
    size_t before_done, after_done; // how many of each are in `lines`
    VEC(DiffLine) lines;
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

// Matching lines

static void take(Diff *diff, char mark)
{
    const Str text =
        mark == '+' ? diff->after.items[diff->after_done] : diff->before.items[diff->before_done];
    diff->before_done += mark != '+';
    diff->after_done += mark != '-';
    VEC_PUSH(diff->out->memory, &diff->lines, (DiffLine){.mark = mark, .text = text});
}

static bool has_equal_lines(const Diff *diff, size_t before, size_t after)
{
    return before < diff->before.count && after < diff->after.count &&
           str_equal(diff->before.items[before], diff->after.items[after]);
}

static void pair_by_number(Diff *diff)
{
    for (size_t i = 0; i < diff->before.count; i++) {
        const bool is_kept = has_equal_lines(diff, i, i);
        take(diff, is_kept ? ' ' : '-');
        if (!is_kept) take(diff, '+');
    }
}

// Takes the next `rows` lines of the old text and `columns` of the new, until one of them ends.
static void match_lines(Diff *diff, size_t rows, size_t columns)
{
    const size_t width = columns + 1;
    const size_t before = diff->before_done;
    const size_t after = diff->after_done;
    // How many lines the two have in common from each pair of places on.
    uint32_t *common = memory_zeroed(diff->out->memory, (rows + 1) * width, sizeof *common);
    if (!common) return;
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint32_t *cell = &common[i * width + j];
            const uint32_t skipping = cell[width] > cell[1] ? cell[width] : cell[1];
            *cell = has_equal_lines(diff, before + i, after + j) ? cell[width + 1] + 1 : skipping;
        }
    }
    while (diff->before_done < before + rows && diff->after_done < after + columns) {
        const uint32_t *cell =
            &common[(diff->before_done - before) * width + diff->after_done - after];
        if (has_equal_lines(diff, diff->before_done, diff->after_done)) {
            take(diff, ' ');
        } else {
            take(diff, cell[width] >= cell[1] ? '-' : '+');
        }
    }
    memory_free(diff->out->memory, common);
}

static void pair_by_content(Diff *diff)
{
    while (has_equal_lines(diff, diff->before_done, diff->after_done)) take(diff, ' ');
    size_t before_end = diff->before.count;
    size_t after_end = diff->after.count;
    while (before_end > diff->before_done && after_end > diff->after_done &&
           has_equal_lines(diff, before_end - 1, after_end - 1)) {
        before_end--;
        after_end--;
    }
    const size_t rows = before_end - diff->before_done;
    const size_t columns = after_end - diff->after_done;
    if (rows > 0 && columns > 0 && rows <= MOST_LINE_PAIRS / columns)
        match_lines(diff, rows, columns);
    while (diff->before_done < before_end) take(diff, '-');
    while (diff->after_done < after_end) take(diff, '+');
    while (diff->before_done < diff->before.count) take(diff, ' ');
}

// Hunks

typedef struct {
    size_t before, after;
} LineCounts;

static LineCounts count_lines(const Diff *diff, size_t first, size_t end, LineCounts counts)
{
    for (size_t i = first; i < end; i++) {
        counts.before += diff->lines.items[i].mark != '+';
        counts.after += diff->lines.items[i].mark != '-';
    }
    return counts;
}

// The line after the hunk that has its first change at `change`.
static size_t hunk_end(const Diff *diff, size_t change)
{
    size_t last = change;
    for (size_t i = change; i < diff->lines.count && i <= last + (size_t)2 * CONTEXT_LINES; i++) {
        if (diff->lines.items[i].mark != ' ') last = i;
    }
    return last + CONTEXT_LINES < diff->lines.count ? last + CONTEXT_LINES + 1 : diff->lines.count;
}

// A side without lines is placed at the line before it.
static void append_hunk(const Diff *diff, size_t first, size_t end, LineCounts above)
{
    const LineCounts own = count_lines(diff, first, end, (LineCounts){0});
    buffer_format(diff->out, "@@ -%zu,%zu +%zu,%zu @@\n", above.before + (own.before > 0),
                  own.before, above.after + (own.after > 0), own.after);
    for (size_t i = first; i < end; i++)
        append_line(diff, diff->lines.items[i].mark, diff->lines.items[i].text);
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
    LineCounts above = {0};
    for (size_t i = 0, counted = 0; i < diff->lines.count; i++) {
        if (diff->lines.items[i].mark == ' ') continue;
        const size_t top = i > CONTEXT_LINES ? i - CONTEXT_LINES : 0;
        const size_t end = hunk_end(diff, i);
        above = count_lines(diff, counted, top, above);
        append_hunk(diff, top, end, above);
        counted = top;
        i = end - 1;
    }
}

static void append_sources(Diff *diff, const Source *source, const Source *changed)
{
    Memory *memory = diff->out->memory;
    const bool is_wide = source->encoding == ENCODING_UTF16;
    diff->before = lines_of(memory, is_wide ? source->text : source->bytes);
    diff->after = lines_of(memory, is_wide ? changed->text : changed->bytes);
    (diff->before.count == diff->after.count ? pair_by_number : pair_by_content)(diff);

    // Neither change can be seen in a line. `patch` skips this remark.
    if (changed->encoding != source->encoding || changed->mark_bytes != source->mark_bytes) {
        prose_line(diff->out, "%s: %s", source->path,
                   is_wide ? "converted from UTF-16 to UTF-8" : "byte order mark removed");
    }
    if (!is_wide || !str_equal(source->text, changed->text)) append_hunks(diff, source->path);
    VEC_FREE(memory, &diff->before);
    VEC_FREE(memory, &diff->after);
    VEC_FREE(memory, &diff->lines);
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
