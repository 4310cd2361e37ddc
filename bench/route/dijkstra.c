#include "bench/route/dijkstra.h"

#include "bench/harness.h"

Dijkstra dijkstra_new(const NavMap *map)
{
    const NavGraph *graph = &map->graph;
    size_t most_pushes = NAV_MOST_EXITS;
    for (size_t i = 0; i < graph->area_count; i++)
        most_pushes += (size_t)graph->areas[i].exit_count * graph->areas[i].arrival_count;
    return (Dijkstra){map, bench_allocate(graph->link_count, sizeof(uint32_t)),
                      bench_allocate(most_pushes, sizeof(uint64_t)), 0};
}

static void push(Dijkstra *search, uint64_t item)
{
    size_t at = search->count++;
    for (; at > 0 && search->heap[(at - 1) / 2] > item; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = item;
}

static uint64_t pop(Dijkstra *search)
{
    uint64_t *heap = search->heap;
    const uint64_t least = heap[0];
    const uint64_t last = heap[--search->count];
    size_t at = 0;
    for (size_t child = 1; child < search->count; child = 2 * at + 1) {
        child += child + 1 < search->count && heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return least;
}

static void leave(Dijkstra *search, uint32_t from, NavPoint point, uint32_t time, uint32_t travel)
{
    const NavArea *area = &search->map->graph.areas[from];
    for (uint32_t i = area->first_exit; i < area->first_exit + area->exit_count; i++) {
        const NavLink *link = &search->map->graph.links[i];
        if (!nav_allows(travel, link->needs)) continue;
        const uint32_t arrival = time + nav_crossing(area, point, link->start) + link->time;
        if (arrival >= search->times[i]) continue;
        search->times[i] = arrival;
        push(search, (uint64_t)arrival << 32 | i);
    }
}

uint32_t dijkstra_time(Dijkstra *search, uint32_t from, uint32_t to)
{
    const NavMap *map = search->map;
    const uint32_t travel =
        MUSTER_TRAVEL_DEFAULT |
        ((map->shapes[from].needs | map->shapes[to].needs) & MUSTER_TRAVEL_DO_NOT_ENTER);
    memset(search->times, 0xFF, map->graph.link_count * sizeof *search->times);
    search->count = 0;
    leave(search, from, map->shapes[from].centre, 1, travel);
    while (search->count > 0) {
        const uint64_t item = pop(search);
        const uint32_t time = (uint32_t)(item >> 32);
        if (time != search->times[(uint32_t)item]) continue;
        const NavLink *link = &map->graph.links[(uint32_t)item];
        if (link->to == to) return time;
        leave(search, link->to, link->end, time, travel);
    }
    return 0;
}
