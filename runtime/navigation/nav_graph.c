#include "runtime/navigation/nav_graph.h"

// Numbers some of the links within the areas that they lead to.
static void count_arrivals(NavGraph *graph, bool are_usual)
{
    for (size_t i = 0; i < graph->link_count; i++) {
        NavLink *link = &graph->links[i];
        if (nav_allows(MUSTER_TRAVEL_DEFAULT, link->needs) != are_usual) continue;
        link->arrival = graph->areas[link->to].arrival_count++;
        graph->areas[link->to].usual_count += are_usual;
    }
}

// Most searches can then stop short of the others: on some maps, most links are for the grapple.
static void number_arrivals(NavGraph *graph)
{
    count_arrivals(graph, true);
    count_arrivals(graph, false);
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

        graph->needs |= link->needs;
    }
}

// Returns the first step that is still free.
static uint32_t time_steps(NavGraph *graph, uint32_t from, uint32_t step)
{
    const NavArea *area = &graph->areas[from];
    for (size_t i = 0; i < area->exit_count; i++) {
        const NavLink *exit = &graph->links[area->first_exit + i];
        graph->arrivals[exit->arrival] = (NavArrival){from, step};
        for (size_t j = 0; j < area->arrival_count; j++) {
            const NavLink *before = nav_link_of(graph, area->first_arrival + j);
            graph->steps[step++] =
                (uint16_t)(before->time + nav_crossing(area, before->end, exit->start));
        }
    }
    return step;
}

bool nav_graph_index(NavGraph *graph, Arena *arena)
{
    graph->arrivals = ARENA_ARRAY(arena, NavArrival, graph->link_count);

    graph->arrival_links = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    if (!graph->arrivals || !graph->arrival_links) return false;
    number_arrivals(graph);

    for (size_t i = 0; i < graph->area_count; i++)
        graph->step_count += (size_t)graph->areas[i].exit_count * graph->areas[i].arrival_count;
    graph->steps = ARENA_ARRAY(arena, uint16_t, graph->step_count);
    if (!graph->steps) return false;

    uint32_t step = 0;
    for (uint32_t i = 0; i < graph->area_count; i++) step = time_steps(graph, i, step);
    return true;
}
