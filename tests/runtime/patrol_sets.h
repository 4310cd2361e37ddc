// Patrol tables built in C, for tests that need no settings file.
#ifndef TESTS_RUNTIME_PATROL_SETS_H
#define TESTS_RUNTIME_PATROL_SETS_H

#include <muster/runtime.h>

#include "runtime/patrols/patrol_tables.h"
#include "tests/support/support.h"

#define SECOND INT64_C(1000000)

// It stands at the origin, and has only Global. It is triggered from 100 to 500 m, despawns after
// 60 s with nobody within 600 m, and then waits 300 s.
PatrolTable plain_patrol(uint32_t index);

// Every behaviour, kind of range and flag can occur. Some patrols belong to the class "Wreck". All
// lie within RANDOM_SET_SIDE of the origin.
enum { RANDOM_SET_SIDE = 2000 };
PatrolSet random_patrol_set(Random *random);

Str bundle_bytes_of(const PatrolSet *set);

// The caller frees it.
muster_bundle *bundle_of(const PatrolSet *set);

#endif
