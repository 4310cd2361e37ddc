// Sets that are held as the bits of one word.
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stddef.h>
#include <stdint.h>

// `bits` is not 0.
static inline uint32_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t number = 0;
    for (; !(bits & 1); bits >>= 1) number++;
    return number;
#endif
}

// Appends `first` plus the number of each bit that is set, lowest first, and returns the new count.
// The list needs room for one more. The first `usual` take no branch, since a processor cannot
// guess how many there are.
static inline size_t list_bits(uint32_t *list, size_t count, uint64_t bits, uint32_t first,
                               size_t usual)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < usual; i++, bits &= bits - 1) {
        list[count] = first + lowest_bit(bits | (uint64_t)1 << 63);
        count += bits != 0;
    }
    for (; bits != 0; bits &= bits - 1) list[count++] = first + lowest_bit(bits);
    return count;
}

#endif
