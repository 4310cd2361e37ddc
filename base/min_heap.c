#include "base/min_heap.h"

bool heap_push(Memory *memory, MinHeap *heap, double key, uint32_t item)
{
    if (!VEC_RESERVE(memory, heap, 1)) return false;
    size_t hole = heap->count++;
    for (; hole > 0 && heap->items[(hole - 1) / 2].key > key; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = (HeapEntry){key, item};
    return true;
}

HeapEntry heap_pop(MinHeap *heap)
{
    const HeapEntry least = heap->items[0];
    const HeapEntry last = heap->items[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].key < heap->items[child].key;
        if (heap->items[child].key >= last.key) break;
        heap->items[hole] = heap->items[child];
    }
    heap->items[hole] = last;
    return least;
}
