// An allocator that fails one call, and counts the blocks that are not freed.
#ifndef TESTS_SUPPORT_BUDGET_H
#define TESTS_SUPPORT_BUDGET_H

#include <stddef.h>

typedef struct {
    size_t calls, failing_call;
    long live_blocks;
} Budget;

// `user` is a Budget.
void *fail_once(void *user, void *block, size_t size);

#endif
