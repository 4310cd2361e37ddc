// Numbered items, taken out in the order of their keys. An item may be in it more than once.
#ifndef BASE_MIN_HEAP_H
#define BASE_MIN_HEAP_H

#include <stdint.h>

#include "base/vec.h"

typedef struct {
    double key;
    uint32_t item;
} HeapEntry;

// A zeroed one is empty. Free it with VEC_FREE.
typedef VEC(HeapEntry) MinHeap;

// False if memory ran out.
bool heap_push(Memory *memory, MinHeap *heap, double key, uint32_t item);

// The heap must not be empty.
HeapEntry heap_pop(MinHeap *heap);

#endif
