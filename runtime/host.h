// What the host hands in through the public API: an allocator and points.
#ifndef RUNTIME_HOST_H
#define RUNTIME_HOST_H

#include <muster/runtime.h>

#include "base/geometry.h"
#include "base/limits.h"
#include "base/memory.h"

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

// Finds the item with that id, or NULL. Each item starts with its id, and they are in that order.
static inline void *find_by_id(void *items, size_t count, size_t item_size, uint64_t id)
{
    for (size_t low = 0, high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        uint64_t *item = (void *)((char *)items + middle * item_size);
        if (*item == id) return item;
        if (*item > id) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}

#endif
