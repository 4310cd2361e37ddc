// The files that version 1 left behind, in v1/. docs/maintaining.md says what each is for.
#ifndef TESTS_COMPATIBILITY_FIXTURES_H
#define TESTS_COMPATIBILITY_FIXTURES_H

#include "tests/support/support.h"

static inline void copy_fixtures(void)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "/tests/compatibility/v1/.' .").status == 0);
}

// The output of a line that must succeed.
static inline const char *output_of(const char *line)
{
    const Outcome outcome = shell(line);
    cr_expect(outcome.status == 0, "%s\n%s%s", line, outcome.out, outcome.err);
    return outcome.out;
}

#endif
