// Every fuzz target takes its seeds, and each input that it once failed on, without a fault.
#include "tests/support/support.h"

SUITE(fuzz);

// Returns how many inputs there were.
static size_t replay(Str target, const char *inputs)
{
    const Outcome outcome = shell(text_of(
        "cd '" SOURCE_FOLDER "' && '" BUILD_FOLDER "/replay' %.*s %s", STR_ARG(target), inputs));
    size_t count = 0;
    const char *last = outcome.err;
    for (const char *at = last; (at = strstr(at, "replaying ")); at++, count++) last = at;
    cr_expect(outcome.status == 0, "%.*s, %.3000s", STR_ARG(target), last);
    return count;
}

Test(fuzz, every_target_takes_its_seeds)
{
    Str files = str_from(shell("ls '" SOURCE_FOLDER "/fuzz/targets'").out);
    cr_assert(files.length > 0);
    while (files.length > 0) {
        const Str target = str_leading_word(str_cut(&files, '\n'));
        cr_expect(replay(target, "--seeds") > 0, "%.*s has no seeds", STR_ARG(target));
    }
}

Test(fuzz, no_input_that_once_failed_fails_again)
{
    Str folders = str_from(shell("cd '" SOURCE_FOLDER "/tests/fuzz' && ls -d */").out);
    while (folders.length > 0) {
        const Str target = str_leading_word(str_cut(&folders, '\n'));
        cr_expect(replay(target, text_of("tests/fuzz/%.*s/*", STR_ARG(target))) > 0);
    }
}
