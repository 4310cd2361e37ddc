// The spawner's assumptions by name, for muster.conf and --assume.
#ifndef PROJECT_SETTINGS_ASSUMPTIONS_H
#define PROJECT_SETTINGS_ASSUMPTIONS_H

#include <muster/runtime.h>

#include "base/buffer.h"

// Returns NULL, or a message in `arena` that says what is wrong with the name or the value.
const char *assumption_set(Arena *arena, muster_spawner_options *options, Str name, Str value);

// A bit that stands for this assumption alone; 0 if there is none of that name.
uint32_t assumption_bit(Str name);

// Copies those whose bits are in `which`.
void assumptions_copy(muster_spawner_options *to, const muster_spawner_options *from,
                      uint32_t which);

// NULL past the last.
const char *assumption_name(size_t index);

// Appends the value as assumption_set takes it.
void assumption_append_value(Buffer *out, const muster_spawner_options *options, size_t index);

#endif
