// Tells the entries of patrol settings apart, although many have no name or share one.
#ifndef RUNTIME_PATROLS_ENTRIES_H
#define RUNTIME_PATROLS_ENTRIES_H

#include "base/arena.h"
#include "runtime/patrols/patrol_record.h"

// Sets `stream` in each record, from its `table` and `summary`. False if memory ran out.
bool streams_assign(Memory *memory, PatrolRecord *records, size_t count);

// What tells one object of a class from the others: where and when it appears.
uint64_t streams_object_key(muster_point at, int64_t time);

// For each of the `old` records, the one among `records` that an edit has made of it, or NULL.
// docs/game.md gives the rules. NULL if memory ran out.
PatrolRecord **entries_match(Arena *scratch, const PatrolRecord *old, size_t old_count,
                             PatrolRecord *records, size_t count);

#endif
