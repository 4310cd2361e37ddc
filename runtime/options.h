// Reads the option structs of the public API, which may come from an older header.
#ifndef RUNTIME_OPTIONS_H
#define RUNTIME_OPTIONS_H

#include <muster/runtime.h>
#include <string.h>

// Copies as much as the caller's struct has over `defaults`. Both start with their size.
// False if that size cannot be right, or is a newer version's.
static inline bool options_merge(void *defaults, const void *given)
{
    if (!given) return true;
    const size_t known_size = *(const size_t *)defaults;
    const size_t given_size = *(const size_t *)given;
    if (given_size <= sizeof given_size || given_size > known_size) return false;
    memcpy(defaults, given, given_size);
    return true;
}

#endif
