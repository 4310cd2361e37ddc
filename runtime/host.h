// What the host hands in through the public API: options, an allocator and points.
#ifndef RUNTIME_HOST_H
#define RUNTIME_HOST_H

#include <muster/runtime.h>
#include <string.h>

#include "base/geometry.h"
#include "base/limits.h"
#include "base/memory.h"

// Copies as much as the caller's struct has, which may be an older version's, over `defaults`. Both
// start with their size. False if that size cannot be right, or is a newer version's.
static inline bool options_merge(void *defaults, const void *given)
{
    if (!given) return true;
    const size_t known_size = *(const size_t *)defaults;
    const size_t given_size = *(const size_t *)given;
    if (given_size <= sizeof given_size || given_size > known_size) return false;
    memcpy(defaults, given, given_size);
    return true;
}

// NULL stands for the C library's.
static inline Memory host_memory(const muster_allocator *allocator)
{
    return allocator ? (Memory){allocator->reallocate, .user = allocator->user} : (Memory){0};
}

// Whether the host may give this as a coordinate or a speed.
static inline bool is_host_number(double value)
{
    return fabs(value) <= LIMIT_MAGNITUDE;
}

static inline bool is_host_point(muster_point point)
{
    return is_host_number(point.x) && is_host_number(point.y) && is_host_number(point.z);
}

static inline Vec3 vec3_from_host(muster_point point)
{
    return (Vec3){point.x, point.y, point.z};
}

static inline muster_point vec3_for_host(Vec3 v)
{
    return (muster_point){v.x, v.y, v.z};
}

#endif
