// The manual's commands, the output that it shows, its code, its links and its rule names are real.
#include "base/path.h"
#include "tests/support/support.h"
#include "validate/rules.h"

#define BASEOA "/usr/share/games/openarena/baseoa"

SUITE(manual);

static void check_session(const char *page, Str block)
{
    const Str command = str_skip(str_cut(&block, '\n'), strlen("$ "));
    const Outcome outcome = shell(arena_string(test_arena(), command));
    cr_expect(str_equal(str_from(outcome.out), block), "%s: %.*s gives:\n%s", page,
              STR_ARG(command), outcome.out);
}

static void check_commands(const char *page, Str block)
{
    while (block.length > 0) {
        const char *line = arena_string(test_arena(), str_cut(&block, '\n'));
        if (strncmp(line, "make ", 5) == 0) continue;
        if (strstr(line, "baseoa") && !file_exists(BASEOA)) continue;
        const Outcome outcome = shell(line);
        cr_expect(outcome.status == 0, "%s: %s\n%s%s", page, line, outcome.out, outcome.err);
    }
}

// Returns how many blocks there were.
static size_t check_blocks(const char *page, const char *opener, void (*check)(const char *, Str))
{
    size_t count = 0;
    const char *text = read_file(page).start;
    for (const char *start = strstr(text, opener); start; start = strstr(start, opener), count++) {
        start += strlen(opener);
        check(page, str_between(start, strstr(start, "```")));
    }
    return count;
}

static Str list_pages(void)
{
    return str_from(shell("ls '" SOURCE_FOLDER "'/README.md '" SOURCE_FOLDER "'/docs/*.md").out);
}

static const char *next_page(Str *pages)
{
    return arena_string(test_arena(), str_cut(pages, '\n'));
}

Test(manual, its_commands_work_and_print_what_it_shows)
{
    const char *setup = "cp -r '" SOURCE_FOLDER "/examples' . && ln -s '" BUILD_FOLDER "' build && "
                        "ln -s " BASEOA " baseoa";
    cr_assert(shell(setup).status == 0);
    size_t blocks = 0;
    for (Str pages = list_pages(); pages.length > 0;) {
        const char *page = next_page(&pages);
        blocks += check_blocks(page, "```sh\n", check_commands) +
                  check_blocks(page, "```console\n", check_session);
    }
    cr_expect(blocks > 10);
}

// The rows of the README's table are | user | `command` | [title](page) |.
Test(manual, each_kind_of_user_has_a_command_and_a_page_that_opens_with_one)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "/examples' .").status == 0);
    size_t users = 0;
    for (Str readme = read_file(SOURCE_FOLDER "/README.md"); readme.length > 0;) {
        Str row = str_cut(&readme, '\n');
        if (!str_starts_with(row, STR("| a "))) continue;
        str_cut(&row, '`');
        const Str command = str_cut(&row, '`');
        // One example has a mistake to show, so status 1 is fine.
        if (str_starts_with(command, STR("muster ")))
            cr_expect(shell(arena_string(test_arena(), command)).status <= 1, "%.*s",
                      STR_ARG(command));
        str_cut(&row, '(');
        const Str name = str_cut(&row, ')');
        Str page = read_file(text_of(SOURCE_FOLDER "/%.*s", STR_ARG(name)));
        str_cut(&page, '\n');
        cr_expect(str_starts_with(page, STR("\n```")), "%.*s", STR_ARG(name));
        users++;
    }
    cr_expect(users > 0);
}

Test(manual, the_first_program_for_embedders_is_the_example)
{
    const char *start = strstr(read_file(SOURCE_FOLDER "/docs/embedding.md").start, "```c\n");
    cr_assert(start);
    start += strlen("```c\n");
    expect_contains(read_file(SOURCE_FOLDER "/examples/check_and_run.c").start,
                    arena_string(test_arena(), str_between(start, strstr(start, "```"))));
}

Test(manual, its_plot_is_current)
{
    cr_assert(shell("muster plot '" SOURCE_FOLDER "/examples/halls.map' -o halls.svg").status == 0);
    cr_expect(str_equal(read_file("halls.svg"), read_file(SOURCE_FOLDER "/docs/images/halls.svg")),
              "run 'make pictures'");
}

// GitHub's anchor for a heading: lower case, with hyphens for spaces and no other punctuation.
static bool has_anchor(Str heading, Str anchor)
{
    size_t matched = 0;
    for (size_t i = 0; i < heading.length; i++) {
        char c = to_lower(heading.start[i]);
        if (c == ' ') c = '-';
        if (!is_word_part(c) && c != '-') continue;
        if (matched == anchor.length || anchor.start[matched++] != c) return false;
    }
    return matched == anchor.length;
}

static bool has_heading(const char *page, Str anchor)
{
    for (Str text = read_file(page); text.length > 0;) {
        Str line = str_cut(&text, '\n');
        if (line.length == 0 || line.start[0] != '#') continue;
        str_cut(&line, ' ');
        if (has_anchor(line, anchor)) return true;
    }
    return false;
}

static void check_link(const char *page, Str link)
{
    if (str_contains(link, ':')) return;
    const Str path = str_cut(&link, '#');
    const Str folder = path_folder(str_from(page));
    const char *target =
        path.length > 0 ? text_of("%.*s/%.*s", STR_ARG(folder), STR_ARG(path)) : page;
    cr_expect(file_exists(target) && (link.length == 0 || has_heading(target, link)),
              "%s links to %s#%.*s", page, target, STR_ARG(link));
}

Test(manual, its_links_lead_somewhere)
{
    size_t links = 0;
    for (Str pages = list_pages(); pages.length > 0;) {
        const char *page = next_page(&pages);
        for (const char *at = read_file(page).start; (at = strstr(at, "](")); at++, links++)
            check_link(page, str_between(at + 2, strchr(at, ')')));
    }
    cr_expect(links > 100);
}

static bool looks_like_a_rule(Str word)
{
    const Str family = str_cut(&word, '/');
    for (size_t i = 0; i < word.length; i++) {
        if (!is_word_part(word.start[i]) && word.start[i] != '-') return false;
    }
    return word.length > 0 && rule_pattern_is_known(family);
}

Test(manual, the_rules_that_it_names_exist)
{
    size_t names = 0;
    for (Str pages = list_pages(); pages.length > 0;) {
        const char *page = next_page(&pages);
        for (Str text = read_file(page); text.length > 0;) {
            const Str word = str_cut(&text, '`');
            if (!looks_like_a_rule(word)) continue;
            cr_expect(rule_named(word), "%s names %.*s", page, STR_ARG(word));
            names++;
        }
    }
    cr_expect(names > 100);
}
