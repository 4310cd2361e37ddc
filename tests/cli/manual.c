// The manual's commands, and the output that it shows, are real.
#include "tests/support/support.h"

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

Test(manual, its_commands_work_and_print_what_it_shows)
{
    cr_assert(
        shell("cp -r '" SOURCE_FOLDER "/examples' . && ln -s '" BUILD_FOLDER "' build").status ==
        0);
    size_t blocks = 0;
    for (Str pages =
             str_from(shell("ls '" SOURCE_FOLDER "'/README.md '" SOURCE_FOLDER "'/docs/*.md").out);
         pages.length > 0;) {
        const char *page = arena_string(test_arena(), str_cut(&pages, '\n'));
        blocks += check_blocks(page, "```sh\n", check_commands) +
                  check_blocks(page, "```console\n", check_session);
    }
    cr_expect(blocks > 10);
}
