#include "runtime/nav_graph.h"

static void number_arrivals(NavGraph *graph)
{
    for (size_t i = 0; i < graph->area_count; i++) graph->areas[i].arrival_count = 0;
    for (size_t i = 0; i < graph->link_count; i++) {
        NavLink *link = &graph->links[i];
        link->arrival = graph->areas[link->to].arrival_count++;
    }
    uint32_t exits = 0;
    uint32_t arrivals = 0;
    for (size_t i = 0; i < graph->area_count; i++) {
        NavArea *area = &graph->areas[i];
        area->first_exit = exits;
        area->first_arrival = arrivals;
        exits += area->exit_count;
        arrivals += area->arrival_count;
    }
    graph->needs = 0;
    for (uint32_t i = 0; i < graph->link_count; i++) {
        NavLink *link = &graph->links[i];
        link->arrival += graph->areas[link->to].first_arrival;
        graph->arrival_links[link->arrival] = i;
        graph->arrival_needs[link->arrival] = link->needs;
        graph->needs |= link->needs;
    }
}

// Returns the first step that is still free.
static uint32_t time_steps(NavGraph *graph, uint32_t from, uint32_t step)
{
    const NavArea *area = &graph->areas[from];
    for (size_t i = 0; i < area->exit_count; i++) {
        const NavLink *exit = &graph->links[area->first_exit + i];
        graph->arrivals[exit->arrival] =
            (NavArrival){from, area->first_arrival, area->arrival_count, step};
        for (size_t j = 0; j < area->arrival_count; j++) {
            const NavLink *before = &graph->links[graph->arrival_links[area->first_arrival + j]];
            graph->steps[step++] =
                (uint16_t)(before->time + nav_crossing(area, before->end, exit->start));
        }
    }
    return step;
}

bool nav_graph_index(NavGraph *graph, Arena *arena)
{
    graph->arrivals = ARENA_ARRAY(arena, NavArrival, graph->link_count);
    graph->arrival_needs = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    graph->arrival_links = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    if (!graph->arrivals || !graph->arrival_needs || !graph->arrival_links) return false;
    number_arrivals(graph);

    size_t step_count = 0; // at most NAV_MOST_EXITS * NAV_MOST_LINKS, which fits 32 bits
    for (size_t i = 0; i < graph->area_count; i++)
        step_count += (size_t)graph->areas[i].exit_count * graph->areas[i].arrival_count;
    graph->steps = ARENA_ARRAY(arena, uint16_t, step_count);
    if (!graph->steps) return false;

    uint32_t step = 0;
    for (uint32_t i = 0; i < graph->area_count; i++) step = time_steps(graph, i, step);
    return true;
}
