// Gives each entry of the settings random numbers of its own, which do not depend on its place in
// the file. So an edit changes the luck of no entry but the one that was edited.
#ifndef RUNTIME_PATROLS_STREAMS_H
#define RUNTIME_PATROLS_STREAMS_H

#include "base/memory.h"
#include "runtime/patrols/patrol_record.h"

// Sets `stream` in each record, from its `table` and `summary`. False if memory ran out.
bool streams_assign(Memory *memory, PatrolRecord *records, size_t count);

// What tells one object of a class from the others: where and when it appears.
uint64_t streams_object_key(muster_point at, int64_t time);

#endif
