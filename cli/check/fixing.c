#include "cli/check/fixing.h"

#include "base/path.h"
#include "cli/console.h"
#include "project/findings/fixes.h"

enum { CONTEXT_LINES = 3 };

typedef struct {
    Arena *arena;
    StringList operands;
} Ownership;

// A header may be included from anywhere, but only what lies in or beside an operand is the user's.
static bool is_users_own(void *context, const char *path)
{
    const Ownership *o = context;
    if (reads_standard_input(o->operands)) return true; // which is only ever shown as a diff
    const char *real = os_real_path(o->arena, path);
    for (size_t i = 0; real && i < o->operands.count; i++) {
        const char *operand = os_real_path(o->arena, o->operands.items[i]);
        if (!operand) continue;
        const Str folder = os_status(operand).kind == OS_FOLDER ? str_from(operand)
                                                                : path_folder(str_from(operand));
        if (path_within(str_from(real), folder, NULL)) return true;
    }
    return false;
}

static Drafts draft(Arena *arena, const Project *project, Severity lowest)
{
    Ownership ownership = {arena, project->request.paths};
    return fixes_draft(arena, project, &(FixOptions){lowest, is_users_own, &ownership});
}

size_t write_fixes(Arena *arena, const Project *project, Severity lowest, bool *has_failed)
{
    const Drafts drafts = draft(arena, project, lowest);
    size_t count = 0;
    for (size_t i = 0; i < drafts.count; i++) {
        const Draft *fixed = &drafts.items[i];
        const OsError error = os_edit_file(fixed->path, fixed->after);
        if (error) complain("cannot write '%s': %s", fixed->path, error);
        *has_failed |= error != NULL;
        count += error ? 0 : fixed->fix_count;
    }
    return count;
}

// Diffs. No fix adds or removes a line, so lines pair up by number.

typedef VEC(Str) Lines;

static Lines lines_of(Str text)
{
    Lines lines = {0};
    while (text.length > 0) {
        const char *start = str_cut(&text, '\n').start;
        VEC_PUSH(console_memory(), &lines, str_between(start, text.start));
    }
    return lines;
}

// For a terminal it is escaped; for anything else it stays a patch that applies.
static void print_diff_line(char mark, Str line)
{
    putchar(mark);
    if (os_is_terminal(stdout)) {
        while (line.length > 0 && is_space(str_end(line)[-1])) line.length--;
        print_text(stdout, line);
        putchar('\n');
        return;
    }
    fwrite(line.start, 1, line.length, stdout);
    if (str_end(line)[-1] != '\n') fputs("\n\\ No newline at end of file\n", stdout);
}

static bool differs(const Lines *before, const Lines *after, size_t i)
{
    return i < before->count && !str_equal(before->items[i], after->items[i]);
}

// Returns the line after the hunk that has its first change at `change`.
static size_t print_hunk(const Lines *before, const Lines *after, size_t change)
{
    size_t last = change;
    for (size_t i = change; i < before->count && i <= last + (size_t)2 * CONTEXT_LINES; i++) {
        if (differs(before, after, i)) last = i;
    }
    const size_t first = change > CONTEXT_LINES ? change - CONTEXT_LINES : 0;
    const size_t end =
        last + CONTEXT_LINES < before->count ? last + CONTEXT_LINES + 1 : before->count;
    printf("@@ -%zu,%zu +%zu,%zu @@\n", first + 1, end - first, first + 1, end - first);
    for (size_t i = first; i < end; i++) {
        print_diff_line(differs(before, after, i) ? '-' : ' ', before->items[i]);
        if (differs(before, after, i)) print_diff_line('+', after->items[i]);
    }
    return end;
}

// Without the tab, `patch` takes a name to end at its first space.
static void print_file_line(const char *mark, const char *path)
{
    fputs(mark, stdout);
    print_text(stdout, str_from(path));
    fputs(strchr(path, ' ') ? "\t\n" : "\n", stdout);
}

static void print_hunks(const char *path, const Lines *before, const Lines *after)
{
    print_file_line("--- ", path);
    print_file_line("+++ ", path);
    for (size_t i = 0; i < before->count && before->count == after->count;)
        i = differs(before, after, i) ? print_hunk(before, after, i) : i + 1;
}

static void print_diff(Arena *arena, const Draft *fixed)
{
    const Source *source = source_new(arena, fixed->path, fixed->before);
    const Source *changed = source_new(arena, fixed->path, fixed->after);
    if (!source || !changed) return;
    const bool is_wide = source->encoding == ENCODING_UTF16;
    Lines before = lines_of(is_wide ? source->text : source->bytes);
    Lines after = lines_of(is_wide ? changed->text : changed->bytes);
    if (after.count + 1 == before.count)
        VEC_PUSH(console_memory(), &after, STR("\n")); // a last line was all removed

    // Neither change can be seen in a line. `patch` passes over this remark.
    if (changed->encoding != source->encoding || changed->mark_bytes != source->mark_bytes) {
        print_text(stdout, str_from(source->path));
        puts(is_wide ? ": converted from UTF-16 to UTF-8" : ": byte order mark removed");
    }
    if (!is_wide || !str_equal(source->text, changed->text))
        print_hunks(source->path, &before, &after);
    VEC_FREE(console_memory(), &before);
    VEC_FREE(console_memory(), &after);
}

void print_fixes(Arena *arena, const Project *project, Severity lowest)
{
    const Drafts drafts = draft(arena, project, lowest);
    for (size_t i = 0; i < drafts.count; i++) print_diff(arena, &drafts.items[i]);
}
