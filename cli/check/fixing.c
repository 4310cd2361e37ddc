#include "cli/check/fixing.h"

#include "base/path.h"
#include "cli/console.h"
#include "project/fixes.h"

enum { CONTEXT_LINES = 3, MOST_ROUNDS = 10 };

// A header may be included from anywhere, but only what lies in or beside an operand is the user's.
static bool is_users_own(Arena *arena, const char *path, StringList operands)
{
    const char *real = os_real_path(arena, path);
    for (size_t i = 0; real && i < operands.count; i++) {
        const char *operand = os_real_path(arena, operands.items[i]);
        if (!operand) continue;
        const Str folder = os_status(operand).kind == OS_FOLDER ? str_from(operand)
                                                                : path_folder(str_from(operand));
        if (path_within(str_from(real), folder, NULL)) return true;
    }
    return false;
}

size_t write_fixes(const Arguments *arguments, const Project *project, StringList operands,
                   bool *has_failed)
{
    const FixedFiles fixed = fixes_apply(arguments->arena, &project->diagnostics);
    size_t count = 0;
    for (size_t i = 0; i < fixed.count; i++) {
        const char *path = fixed.files[i].source->path;
        if (!is_users_own(arguments->arena, path, operands)) continue;
        const OsError error = os_replace_file(path, fixed.files[i].bytes);
        if (error) complain("cannot write '%s': %s", path, error);
        *has_failed |= error != NULL;
        count += error ? 0 : fixed.files[i].fix_count;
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

static void print_diff(Arena *arena, const FileBuffer *original, Str fixed)
{
    const Source *source = source_new(arena, original->path, original->bytes);
    const Source *changed = source_new(arena, original->path, fixed);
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

// The files that fixes have changed so far, as they were and as they are.
typedef struct {
    Arena *arena;
    StringList operands;
    VEC(FileBuffer) before;
    VEC(FileBuffer) after;
    Map indexes; // by path, to a size_t
} Drafts;

static void take_draft(Drafts *drafts, const FixedFile *fixed)
{
    Arena *arena = drafts->arena;
    const Source *source = fixed->source;
    const size_t *known = map_get(&drafts->indexes, str_from(source->path));
    if (known && *known < drafts->after.count) {
        drafts->after.items[*known].bytes = fixed->bytes;
        return;
    }
    const char *path = arena_string(arena, str_from(source->path));
    const Str original = {arena_string(arena, source->bytes), source->bytes.length};
    size_t *index = arena_copy(arena, &drafts->after.count, 1, sizeof *index);
    if (!path || !original.start || !index || !VEC_RESERVE(arena->memory, &drafts->before, 1) ||
        !VEC_PUSH(arena->memory, &drafts->after, (FileBuffer){path, fixed->bytes}))
        return;
    VEC_PUSH(arena->memory, &drafts->before, (FileBuffer){path, original});
    map_put(&drafts->indexes, str_from(path), index);
}

// False if the project offers no fix.
static bool take_drafts(Drafts *drafts, const Project *project)
{
    const FixedFiles fixed = fixes_apply(drafts->arena, &project->diagnostics);
    bool has_any = false;
    for (size_t i = 0; i < fixed.count; i++) {
        if (!reads_standard_input(drafts->operands) &&
            !is_users_own(drafts->arena, fixed.files[i].source->path, drafts->operands))
            continue;
        take_draft(drafts, &fixed.files[i]);
        has_any = true;
    }
    return has_any;
}

// One fix can uncover another, so the project is opened again on the drafts, as --fix would.
void print_fixes(const Arguments *arguments, const Project *project, StringList operands)
{
    Drafts drafts = {arguments->arena, operands, .indexes.memory = console_memory()};
    ProjectRequest request = project->request;
    request.report_progress = NULL;
    bool has_more = take_drafts(&drafts, project);
    for (int round = 1; has_more && round < MOST_ROUNDS; round++) {
        request.buffers = drafts.after.items;
        request.buffer_count = drafts.after.count;
        Project *again = project_open(console_memory(), &request);
        console_memory()->exhausted |= !again;
        has_more = again && take_drafts(&drafts, again);
        project_free(again);
    }
    for (size_t i = 0; i < drafts.after.count; i++)
        print_diff(arguments->arena, &drafts.before.items[i], drafts.after.items[i].bytes);
    VEC_FREE(console_memory(), &drafts.before);
    VEC_FREE(console_memory(), &drafts.after);
    map_free(&drafts.indexes);
}
