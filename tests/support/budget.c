#include "tests/support/budget.h"

#include <stdlib.h>

void *fail_once(void *user, void *block, size_t size)
{
    Budget *budget = user;
    if (size == 0) {
        budget->live_blocks--;
        free(block);
        return NULL;
    }
    if (++budget->calls == budget->failing_call) return NULL;
    budget->live_blocks += !block;
    return realloc(block, size);
}

void *refuse_large(void *user, void *block, size_t size)
{
    (void)user;
    return size > 2 << 20 ? NULL : fail_once(&(Budget){0}, block, size);
}
