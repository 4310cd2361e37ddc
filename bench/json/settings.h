#ifndef BENCH_JSON_SETTINGS_H
#define BENCH_JSON_SETTINGS_H

#include "base/arena.h"

// An AIPatrolSettings.json of at least `size` bytes, laid out as the game saves one. It is
// terminated, and the same every time.
Str patrol_settings_text(Arena *arena, size_t size);

#endif
