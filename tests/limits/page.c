#include "tests/limits/page.h"

#include <glob.h>

#include "base/number.h"
#include "tests/support/budget.h"
#include "tests/support/calls.h"
#include "tests/support/configs.h"
#include "validate/rules.h"

static Str without(Str text, const char *characters)
{
    Buffer out = {.memory = test_arena()->memory};
    for (size_t i = 0; i < text.length; i++) {
        if (!strchr(characters, text.start[i])) buffer_push(&out, text.start[i]);
    }
    return buffer_finish(&out, test_arena());
}

static double value_of(Str words)
{
    static const char *const units[] = {"", "KiB", "MiB", "GiB"};
    double value = 0;
    if (!number_parse_double(without(str_cut(&words, ' '), ","), &value)) return -1;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (str_is(words, units[i])) return value * (double)(1U << 10 * i);
    }
    return -1;
}

// The next row of a table whose second column is "Limit". `*page` starts outside any table.
static bool next_row(Str *page, bool *is_in_table, Limit *row)
{
    while (page->length > 0) {
        Str line = str_cut(page, '\n');
        const bool is_row = *is_in_table && str_starts_with(line, STR("| "));
        *is_in_table =
            line.length > 0 && (*is_in_table || str_starts_with(line, STR("| What | Limit |")));
        if (!is_row) continue;
        str_cut(&line, '|');
        row->what = arena_string(test_arena(), str_trim(str_cut(&line, '|')));
        row->words = arena_string(test_arena(), str_trim(str_cut(&line, '|')));
        return true;
    }
    return false;
}

Limit stated(const char *what, double constant)
{
    Str page = read_file(SOURCE_FOLDER "/docs/limits.md");
    Limit row = {"", "", (size_t)constant};
    for (bool is_in_table = false; strcmp(row.what, what) != 0;)
        cr_assert(next_row(&page, &is_in_table, &row), "docs/limits.md has no row '%s'", what);
    cr_assert(value_of(str_from(row.words)) == constant,
              "docs/limits.md gives %s for '%s', not %.10g", row.words, what, constant);
    return row;
}

static bool has_number(const char *text, const char *number)
{
    for (const char *at = strstr(text, number); at; at = strstr(at + 1, number)) {
        if (at > text && at[-1] == ' ' && !is_digit(at[strlen(number)])) return true;
    }
    return false;
}

void expect_named(Limit limit, const char *message)
{
    const size_t millions = limit.value % 1000000 == 0 ? limit.value / 1000000 : 0;
    cr_expect(
        has_number(message, without(str_from(limit.words), ",").start) ||
            has_number(message, millions == 1 ? "a million" : text_of("%zu million", millions)),
        "%s: %s is not named in '%.500s'", limit.what, limit.words, message);
}

void expect_both_sides(Limit limit, Trial *trial)
{
    const char *at = trial(limit.value);
    cr_expect(!*at, "%s: %s is not taken: %.500s", limit.what, limit.words, at);
    expect_named(limit, trial(limit.value + 1));
}

const char *complaints(const char *rules, const char *path)
{
    Project *project = open_project(path, STAGE_CHECK);
    Buffer out = {.memory = test_arena()->memory};
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *found = project->diagnostics.found.items[i];
        if (rule_name_matches(diagnostic_rule_name(found), str_from(rules)))
            buffer_format(&out, "%s; %s\n", found->message, found->help ? found->help : "");
    }
    project_free(project);
    return buffer_finish(&out, test_arena()).start;
}

const char *refusal(const char *arguments)
{
    const Outcome outcome = shell(text_of("muster %s >/dev/null", arguments));
    return outcome.status == 0 ? "" : text_of("status %d, %s", outcome.status, outcome.err);
}

const char *refusal_before_work(const char *arguments)
{
    const int status = call_main(arguments, (muster_allocator){refuse_large, NULL});
    const char *printed = read_file(PRINTED).start;
    return status == 0 || strstr(printed, "muster: memory ran out") ? "" : printed;
}

const char *numbered(const char *before, const char *after, size_t count)
{
    Buffer out = {.memory = test_arena()->memory};
    for (size_t i = 0; i < count; i++) buffer_format(&out, "%s%zu%s", before, i, after);
    return buffer_finish(&out, test_arena()).start;
}

SUITE(limits_page);

// The calls of stated() in this folder, a line each and without blanks.
static const char *all_calls(void)
{
    Buffer calls = {.memory = test_arena()->memory};
    glob_t files;
    cr_assert(glob(SOURCE_FOLDER "/tests/limits/*.c", 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *text = without(read_file(files.gl_pathv[i]), " \n").start;
        for (const char *at = strstr(text, "stated(\""); at; at = strstr(at + 1, "stated(\""))
            buffer_format(&calls, "%.*s)\n", (int)strcspn(at, ")"), at);
    }
    globfree(&files);
    return buffer_finish(&calls, test_arena()).start;
}

Test(limits_page, each_row_has_a_test)
{
    const char *calls = all_calls();
    Str page = read_file(SOURCE_FOLDER "/docs/limits.md");
    Limit row = {.what = ""};
    for (bool is_in_table = false; next_row(&page, &is_in_table, &row);) {
        cr_expect(strstr(calls, text_of("(\"%s\",LIMIT_", without(str_from(row.what), " ").start)),
                  "'%s' has no test", row.what);
    }
    cr_expect(*row.what, "the page has no rows");
}

Test(limits_page, each_constant_has_a_row)
{
    const char *calls = all_calls();
    const char *header = read_file(SOURCE_FOLDER "/base/limits.h").start;
    cr_assert(strstr(header, " LIMIT_"));
    for (const char *at = strstr(header, " LIMIT_"); at; at = strstr(at + 1, " LIMIT_")) {
        const Str name = str_leading_word(str_from(at + 1));
        cr_expect(strstr(calls, text_of("\",%.*s)", STR_ARG(name))), "%.*s has no row",
                  STR_ARG(name));
    }
}
