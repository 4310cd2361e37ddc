// Eight unsigned 16-bit numbers that are worked on at once: in SSE2, which every x86-64 processor
// has, or else in plain C. Both give the same results. A set of lanes has a bit for each.
#ifndef RUNTIME_NAVIGATION_NAV_LANES_H
#define RUNTIME_NAVIGATION_NAV_LANES_H

#include "runtime/navigation/nav_graph.h"

#ifdef __SSE2__

#include <emmintrin.h>

typedef __m128i Lanes;

static inline Lanes lanes_all(uint16_t value)
{
    return _mm_set1_epi16((int16_t)value);
}

// These two wrap.
#define lanes_add _mm_add_epi16
#define lanes_subtract _mm_sub_epi16

// By how much the first exceeds the second, or 0.
#define lanes_excess _mm_subs_epu16

static inline unsigned lanes_equal_to(Lanes x, uint16_t value)
{
    const Lanes equal = _mm_cmpeq_epi16(x, lanes_all(value));
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(equal, _mm_setzero_si128()));
}

// The others become 0.
static inline Lanes lanes_keep(Lanes x, unsigned set)
{
    const Lanes bits = _mm_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm_and_si128(x, _mm_cmpeq_epi16(_mm_and_si128(lanes_all((uint16_t)set), bits), bits));
}

// SSE2 has a minimum only for signed numbers, whose order is the same once the top bit is flipped.
static inline uint16_t lanes_least(Lanes x)
{
    enum { TOP_BIT = 0x8000 };
    x = _mm_xor_si128(x, lanes_all(TOP_BIT));
    x = _mm_min_epi16(x, _mm_shuffle_epi32(x, _MM_SHUFFLE(1, 0, 3, 2)));
    x = _mm_min_epi16(x, _mm_shuffle_epi32(x, _MM_SHUFFLE(2, 3, 0, 1)));
    x = _mm_min_epi16(x, _mm_shufflelo_epi16(x, _MM_SHUFFLE(2, 3, 0, 1)));
    return (uint16_t)(_mm_cvtsi128_si32(x) ^ TOP_BIT);
}

static ALWAYS_INLINE Lanes rises_at(const NavHeights *from, const NavHeights *to, size_t first)
{
    return _mm_sub_epi16(_mm_loadu_si128((const void *)&to->by[first]),
                         _mm_loadu_si128((const void *)&from->by[first]));
}

// Eight rises, among which is the greatest.
static ALWAYS_INLINE Lanes rises_to_one(const NavHeights *from, const NavHeights *to)
{
    _Static_assert(NAV_LANDMARKS == 32, "four registers hold the heights");
    return _mm_max_epi16(_mm_max_epi16(rises_at(from, to, 0), rises_at(from, to, 8)),
                         _mm_max_epi16(rises_at(from, to, 16), rises_at(from, to, 24)));
}

// Each of the next three interleaves two registers, and halves the rises for each link.
static ALWAYS_INLINE Lanes rises_to_two(const NavHeights *from, const NavHeights *to)
{
    const Lanes a = rises_to_one(from, to);
    const Lanes b = rises_to_one(from, to + 1);
    return _mm_max_epi16(_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b));
}

static ALWAYS_INLINE Lanes rises_to_four(const NavHeights *from, const NavHeights *to)
{
    const Lanes a = rises_to_two(from, to);
    const Lanes b = rises_to_two(from, to + 2);
    return _mm_max_epi16(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
}

// nav_least_time to each of eight links.
static ALWAYS_INLINE Lanes lanes_least_times(const NavHeights *from, const NavHeights *to)
{
    const Lanes a = rises_to_four(from, to);
    const Lanes b = rises_to_four(from, to + 4);
    const Lanes rises = _mm_max_epi16(_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b));
    return _mm_max_epi16(rises, _mm_setzero_si128());
}

#else

typedef struct {
    uint16_t at[NAV_LANES];
} Lanes;

static inline Lanes lanes_all(uint16_t value)
{
    Lanes all;
    for (size_t i = 0; i < NAV_LANES; i++) all.at[i] = value;
    return all;
}

static inline Lanes lanes_add(Lanes a, Lanes b)
{
    for (size_t i = 0; i < NAV_LANES; i++) a.at[i] = (uint16_t)(a.at[i] + b.at[i]);
    return a;
}

static inline Lanes lanes_subtract(Lanes a, Lanes b)
{
    for (size_t i = 0; i < NAV_LANES; i++) a.at[i] = (uint16_t)(a.at[i] - b.at[i]);
    return a;
}

static inline Lanes lanes_excess(Lanes a, Lanes b)
{
    for (size_t i = 0; i < NAV_LANES; i++)
        a.at[i] = (uint16_t)(a.at[i] > b.at[i] ? a.at[i] - b.at[i] : 0);
    return a;
}

static inline unsigned lanes_equal_to(Lanes x, uint16_t value)
{
    unsigned set = 0;
    for (size_t i = 0; i < NAV_LANES; i++) set |= (unsigned)(x.at[i] == value) << i;
    return set;
}

static inline Lanes lanes_keep(Lanes x, unsigned set)
{
    for (size_t i = 0; i < NAV_LANES; i++) x.at[i] = (uint16_t)(x.at[i] * (set >> i & 1));
    return x;
}

static inline uint16_t lanes_least(Lanes x)
{
    uint16_t least = UINT16_MAX;
    for (size_t i = 0; i < NAV_LANES; i++) least = x.at[i] < least ? x.at[i] : least;
    return least;
}

static inline Lanes lanes_least_times(const NavHeights *from, const NavHeights *to)
{
    Lanes times;
    for (size_t i = 0; i < NAV_LANES; i++) times.at[i] = (uint16_t)nav_least_time(from, &to[i]);
    return times;
}

#endif

static inline Lanes lanes_load(const uint16_t *values)
{
    Lanes x;
    memcpy(&x, values, sizeof x);
    return x;
}

static inline void lanes_store(uint16_t *values, Lanes x)
{
    memcpy(values, &x, sizeof x);
}

static inline Lanes lanes_min(Lanes a, Lanes b)
{
    return lanes_subtract(a, lanes_excess(a, b));
}

#endif
