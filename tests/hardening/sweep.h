// Runs a piece of work again and again, with memory running out at a later point each time.
//
// A request is a call of the allocator, anything asked of an arena, or any growth of a VEC or a
// Buffer. The last two seldom reach the allocator, so the build wraps them: see tests/hardening.mk.
#ifndef TESTS_HARDENING_SWEEP_H
#define TESTS_HARDENING_SWEEP_H

#include <muster/runtime.h>

#include "tests/support/support.h"

typedef enum {
    // None, and later sweeps of this test pass over its paths too. For work that another test
    // sweeps.
    NO_PATH,
    // The first request that comes by each chain of calls, unless an earlier sweep of this test has
    // refused that chain. SWEEP=all in the environment turns this into the next.
    EACH_NEW_PATH,
    // Those, and every call of the allocator or an arena.
    EACH_ALLOCATION,
} SweepDepth;

// Does the work with `allocator` and frees all that it took. Returns false if it was told that
// memory ran out; otherwise `result` must hold all that a user would see.
typedef bool Work(const void *context, muster_allocator allocator, Buffer *result);

// Refuses each request, once and then from there on. Fails the test if a block is left, or if the
// work succeeds with another result than it has with ample memory. Returns that result.
const char *sweep(const char *name, SweepDepth depth, Work *work, const void *context);

#endif
