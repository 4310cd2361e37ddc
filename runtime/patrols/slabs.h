// A coarse index of 64 squares, or of 64 points, that answers with a few loads.
//
// Each axis is cut into slabs, and the slabs repeat, so it needs no bounds. Each slab has a bit for
// each item. A square sets those of the slabs that it covers, and a place is then looked up with
// one word from each axis. A point sets those up to its own, so the points in a range of slabs are
// the difference of two words. An item that moves flips only the slabs that its edges pass.
//
// An answer has all the items that it should, and some that are only near, or a whole repeat away.
#ifndef RUNTIME_PATROLS_SLABS_H
#define RUNTIME_PATROLS_SLABS_H

#include <stddef.h>
#include <stdint.h>

enum { SLAB_ITEMS = 64, SLAB_COUNT = 64, SLAB_METRES = 256, SLAB_AXES = 2 };

// The slabs from `first` up to `stop`, which go on at 0 after the last.
typedef struct {
    uint8_t first, stop;
} SlabSpan;

typedef struct {
    SlabSpan spans[SLAB_AXES];
} SlabSquare;

// All zero, it is empty.
typedef struct {
    uint64_t present;
    uint64_t bits[SLAB_AXES][SLAB_COUNT];
    SlabSquare items[SLAB_ITEMS]; // one that is not present keeps its bits
} Slabs;

static inline SlabSpan slab_span(float middle, float radius)
{
    const double offset = 0x1p40; // keeps it above 0, where a cast rounds down
    const int64_t first = (int64_t)((double)(middle - radius) / SLAB_METRES + offset);
    const int64_t count = (int64_t)((double)(middle + radius) / SLAB_METRES + offset) - first + 1;
    const uint8_t start = (uint8_t)((uint64_t)first % SLAB_COUNT);
    return (SlabSpan){.first = start,
                      .stop = (uint8_t)(start + (count < SLAB_COUNT ? count : SLAB_COUNT))};
}

// The one round a circle. A point has the radius 0.
static inline SlabSquare slab_square(float x, float y, float radius)
{
    return (SlabSquare){.spans = {slab_span(x, radius), slab_span(y, radius)}};
}

static inline void slabs_flip_between(uint64_t bits[SLAB_COUNT], uint64_t bit, size_t a, size_t b)
{
    for (size_t slab = a < b ? a : b; slab < (a < b ? b : a); slab++)
        bits[slab % SLAB_COUNT] ^= bit;
}

static inline void slabs_put_square(Slabs *slabs, size_t item, SlabSquare square)
{
    const uint64_t bit = (uint64_t)1 << item;
    const SlabSquare old = slabs->items[item];
    slabs->present |= bit;
    slabs->items[item] = square;
    for (size_t axis = 0; axis < SLAB_AXES; axis++) {
        slabs_flip_between(slabs->bits[axis], bit, old.spans[axis].first, square.spans[axis].first);
        slabs_flip_between(slabs->bits[axis], bit, old.spans[axis].stop, square.spans[axis].stop);
    }
}

static inline void slabs_put_point(Slabs *slabs, size_t item, SlabSquare point)
{
    point.spans[0].first = point.spans[1].first = 0;
    slabs_put_square(slabs, item, point);
}

static inline void slabs_remove(Slabs *slabs, size_t item)
{
    slabs->present &= ~((uint64_t)1 << item);
}

static inline uint64_t slabs_squares_at(const Slabs *slabs, SlabSquare point)
{
    return slabs->present & slabs->bits[0][point.spans[0].first] &
           slabs->bits[1][point.spans[1].first];
}

static inline uint64_t slabs_points_in(const Slabs *slabs, SlabSquare square)
{
    uint64_t points = slabs->present;
    for (size_t axis = 0; axis < SLAB_AXES; axis++) {
        const SlabSpan span = square.spans[axis];
        const uint64_t if_wrapped = 0 - (uint64_t)(span.stop / SLAB_COUNT);
        points &=
            slabs->bits[axis][span.first] ^ slabs->bits[axis][span.stop % SLAB_COUNT] ^ if_wrapped;
    }
    return points;
}

#endif
