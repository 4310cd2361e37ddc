// Seeded random numbers (SplitMix64), the same on every machine.
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/str.h"

#define RANDOM_GAMMA 0x9E3779B97F4A7C15U

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// A stream that depends on its owner's name, so adding one owner leaves the others' draws alone.
static inline Random random_stream(uint64_t seed, Str name)
{
    uint64_t state = random_mix(seed + RANDOM_GAMMA);
    for (size_t i = 0; i < name.length; i++) {
        state = random_mix(state + RANDOM_GAMMA + (unsigned char)to_lower(name.start[i]));
    }
    return (Random){state};
}

static inline uint64_t random_bits(Random *random)
{
    random->state += RANDOM_GAMMA;
    return random_mix(random->state);
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

// Draw number `index` for `key`, in [0, 1). It has no state, so the order of asking is free.
static inline float random_draw(uint64_t key, uint32_t index)
{
    const uint64_t bits = random_mix(random_mix(key) + ((uint64_t)index + 1) * RANDOM_GAMMA);
    return (float)(bits >> 40) * 0x1p-24F;
}

// Both ends can be drawn.
static inline uint32_t random_between(Random *random, uint32_t lowest, uint32_t highest)
{
    return lowest + (uint32_t)(random_bits(random) % ((uint64_t)highest - lowest + 1));
}

#endif
