// What the tests share. Each test runs in its own process, in an empty folder of its own.
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include <criterion/criterion.h>

#include "base/buffer.h"
#include "base/random.h"

// Criterion loses timeouts that differ, so all suites have the same.
#define SUITE(name) TestSuite(name, .init = enter_sandbox, .fini = leave_sandbox, .timeout = 120)

void enter_sandbox(void);
void leave_sandbox(void);

// Freed when the test ends, as is every string that these functions return.
Arena *test_arena(void);
PRINTF_LIKE(1) const char *text_of(const char *format, ...);
const char *repeated(const char *text, size_t count);

// Makes the folders on the way. Returns the path.
const char *write_bytes(const char *path, Str bytes);
const char *write_file(const char *path, const char *text);

// Writes config.cpp, up to any line such as "//// path", which starts another file.
void write_files(const char *text);

Str read_file(const char *path);
bool file_exists(const char *path);

#define expect_text(actual, expected) expect_same_text(actual, expected, __LINE__)
#define expect_contains(actual, part) expect_part(actual, part, true, __LINE__)
#define expect_lacks(actual, part) expect_part(actual, part, false, __LINE__)
void expect_same_text(const char *actual, const char *expected, int line);
void expect_part(const char *actual, const char *part, bool is_wanted, int line);

static inline size_t random_below(Random *random, size_t count)
{
    return (size_t)(random_bits(random) % count);
}

// The command

typedef struct {
    int status; // 128 and more for a signal
    const char *out, *err;
} Outcome;

// Runs a line in the shell, with the command under test on the path.
Outcome shell(const char *line);

#endif
