// The peer: Dijkstra's search over links with a binary heap, which stops at the goal.
#ifndef BENCH_ROUTE_DIJKSTRA_H
#define BENCH_ROUTE_DIJKSTRA_H

#include "runtime/navigation/nav_map.h"

typedef struct {
    const NavMap *map;
    uint32_t *times; // by link, at its end
    uint64_t *heap;  // a time above a link
    size_t count;
} Dijkstra;

Dijkstra dijkstra_new(const NavMap *map);

// In ticks, from the middle of an area and with the default travel; 0 if there is no route.
uint32_t dijkstra_time(Dijkstra *search, uint32_t from, uint32_t to);

#endif
