// Turns patrol settings into the runtime's tables.
#ifndef COMPILE_DAYZ_PATROL_SET_H
#define COMPILE_DAYZ_PATROL_SET_H

#include "compile/dayz/patrol_file.h"
#include "runtime/patrols/patrol_tables.h"

// Its patrols and ranges pair up with the file's by index, and so do its categories unless the file
// gets the built-in ones. NULL if memory ran out.
PatrolSet *patrol_set_compile(Arena *arena, const PatrolFile *file);

// The table that the mod installs in an old file.
extern const CategoryTable built_in_categories[];
extern const uint32_t built_in_category_count;

#endif
