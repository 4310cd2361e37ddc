// Finds which of many texts a place points into, by its address.
#ifndef BASE_TEXT_INDEX_H
#define BASE_TEXT_INDEX_H

#include "base/arena.h"

#define TEXT_INDEX_NONE SIZE_MAX

// A zeroed one is empty.
typedef struct {
    const struct IndexedText *texts; // by address
    size_t count;
} TextIndex;

// Indexes the texts that `text_at` gives for the numbers below `count`. Two of them must be the
// same or lie apart. Empty if memory ran out.
TextIndex text_index_build(Arena *arena, size_t count,
                           Str (*text_at)(const void *context, size_t number), const void *context);

// The highest number of a text that encloses the place, or TEXT_INDEX_NONE.
size_t text_index_find(const TextIndex *index, Str place);

#endif
