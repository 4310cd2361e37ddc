// Growable arrays of any type. A zeroed one is empty.
// The macros evaluate `vec` and `extra` more than once, so give them no side effects.
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "base/memory.h"

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define VEC_HAS_ROOM(vec, extra) ((vec)->capacity - (vec)->count >= (extra))

// Makes room for `extra` more items. False if memory ran out, with the items intact.
#define VEC_RESERVE(memory, vec, extra)                                                       \
    (VEC_HAS_ROOM(vec, extra) ||                                                              \
     ((vec)->items = vec_grow(memory, (vec)->items, &(vec)->capacity, (vec)->count + (extra), \
                              sizeof *(vec)->items),                                          \
      VEC_HAS_ROOM(vec, extra)))

// Appends one item. False if memory ran out.
#define VEC_PUSH(memory, vec, ...) \
    vec_outcome(VEC_RESERVE(memory, vec, 1) && ((vec)->items[(vec)->count++] = (__VA_ARGS__), true))

#define VEC_FREE(memory, vec) \
    (memory_free(memory, (vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

// Returns the larger block and updates `capacity`, or returns `items` if memory ran out.
void *vec_grow(Memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size);

// Makes a macro's result a function's, which a caller may ignore without a warning.
static inline bool vec_outcome(bool succeeded)
{
    return succeeded;
}

#endif
