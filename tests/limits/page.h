// Ties each test of a limit to its row in docs/limits.md and to its constant.
#ifndef TESTS_LIMITS_PAGE_H
#define TESTS_LIMITS_PAGE_H

#include "base/limits.h"
#include "tests/support/support.h"

typedef struct {
    const char *what;
    const char *words; // such as "64 KiB"
    size_t value;
} Limit;

// Fails the test unless the page has this row, with this value. Write both arguments out in the
// call: the tests look for such a call for each row and each constant.
Limit stated(const char *what, double constant);

// Makes an input of this size, and returns what is said against it. That is "" if it is taken.
typedef const char *Trial(size_t size);

// At the limit the input is taken, and one past it the message gives the limit.
void expect_both_sides(Limit limit, Trial *trial);

void expect_named(Limit limit, const char *message);

// For trials

// A line for each finding of these rules, such as "input/limit", in the file.
const char *complaints(const char *rules, const char *path);

// What the command says on standard error, or "" if it ends with status 0.
const char *refusal(const char *arguments);

// The same, but also "" if it comes as far as asking for a large block of memory.
const char *refusal_before_work(const char *arguments);

// `before`, a number and `after`, for each number below `count`.
const char *numbered(const char *before, const char *after, size_t count);

#endif
