// Allocators that refuse. tests/hardening/sweep.h builds on the first.
#ifndef TESTS_SUPPORT_BUDGET_H
#define TESTS_SUPPORT_BUDGET_H

#include <stddef.h>

typedef struct {
    size_t calls, failing_call;
    long live_blocks;
} Budget;

// Fails one call, and counts the blocks that are not freed. `user` is a Budget.
void *fail_once(void *user, void *block, size_t size);

// Refuses any block of more than 2 MiB. It shows that an input is past the guard of its limit, and
// spares the test the work that would follow.
void *refuse_large(void *user, void *block, size_t size);

#endif
