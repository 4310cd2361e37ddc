// One group in a crowd of its own, and measures of it.
#ifndef TESTS_RUNTIME_SQUADS_H
#define TESTS_RUNTIME_SQUADS_H

#include <muster/groups.h>

#include "tests/support/support.h"

enum { FRAME = 16667, SECOND = 1000000 };

typedef struct {
    muster_crowd *crowd;
    uint64_t id;
} Squad;

muster_pattern pattern_named(const char *name);

// `crowd` may be NULL.
Squad squad_start(const muster_crowd_options *crowd, const char *pattern,
                  muster_group_options options);
muster_group_options squad_of(uint32_t count);

void squad_send(Squad squad, muster_point goal);
void squad_run(Squad squad, double seconds);

muster_group squad_group(Squad squad);
muster_member squad_member(Squad squad, size_t index);

// The least distance between two members.
double squad_closest_pair(Squad squad);

// An allocator whose user is a size_t: how many more blocks it will give.
void *rationed_reallocate(void *user, void *block, size_t size);

#endif
