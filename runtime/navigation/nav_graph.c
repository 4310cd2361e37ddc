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
        graph->arrivals[exit->arrival] = (NavArrival){from, area->first_arrival, step};
        for (size_t j = 0; j < area->arrival_count; j++) {
            const NavLink *before = nav_link_of(graph, area->first_arrival + j);
            const uint16_t time =
                (uint16_t)(before->time + nav_crossing(area, before->end, exit->start));
            if (time > graph->longest_step) graph->longest_step = time;
            graph->steps[step++] = time;
        }
    }
    return step;
}

bool nav_graph_index(NavGraph *graph, Arena *arena)
{
    graph->arrivals = ARENA_ARRAY(arena, NavArrival, (size_t)graph->link_count + NAV_LANES);
    graph->arrival_links = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    if (!graph->arrivals || !graph->arrival_links) return false;
    number_arrivals(graph);

    for (size_t i = 0; i < graph->area_count; i++)
        graph->step_count += (size_t)graph->areas[i].exit_count * graph->areas[i].arrival_count;
    graph->steps = ARENA_ARRAY(arena, uint16_t, graph->step_count + NAV_LANES);
    if (!graph->steps) return false;

    uint32_t step = 0;
    for (uint32_t i = 0; i < graph->area_count; i++) step = time_steps(graph, i, step);
    return true;
}

// The guide

NavGuide *nav_guide_new(const NavGraph *graph, Arena *arena)
{
    NavGuide *guide = ARENA_NEW(arena, NavGuide);
    uint64_t *marks = ARENA_ARRAY(arena, uint64_t, graph->area_count);
    char *room = arena_zeroed(arena, (size_t)graph->link_count + NAV_LANES + 1, sizeof(NavHeights));
    if (!guide || !marks || !room) return NULL;
    void *aligned = room + (sizeof(NavHeights) - (uintptr_t)room % sizeof(NavHeights));
    *guide = (NavGuide){aligned, .marks = marks};
    return guide;
}

// The same heights, but so high for the landmarks that do not hold that they bound nothing.
static NavHeights only_for(const NavGuide *guide, NavHeights heights, uint32_t travel)
{
    for (size_t i = 0; i < NAV_LANDMARKS; i++) {
        if (!nav_allows(guide->landmark_travel[i], travel)) heights.by[i] = NAV_HIGHEST;
    }
    return heights;
}

static bool rises_gently_to(const NavGuide *guide, const NavGraph *graph, size_t link)
{
    const NavArrival *arrival = &graph->arrivals[link];
    const NavArea *from = &graph->areas[arrival->from];
    for (size_t i = 0; i < from->arrival_count; i++) {
        const size_t before = from->first_arrival + i;
        const int step = graph->steps[arrival->first_step + i];
        if (nav_least_time(&guide->heights[before], &guide->heights[link]) <= step) continue;
        const NavHeights binding =
            only_for(guide, guide->heights[before],
                     nav_link_of(graph, before)->needs | nav_link_of(graph, link)->needs);
        if (nav_least_time(&binding, &guide->heights[link]) > step) return false;
    }
    return true;
}

bool nav_guide_is_valid(const NavGuide *guide, const NavGraph *graph)
{
    for (size_t i = 0; i < graph->link_count; i++) {
        const NavLink *link = nav_link_of(graph, i);
        if (nav_guide_rules_out(guide, graph->arrivals[i].from, link->to, link->needs) ||
            !rises_gently_to(guide, graph, i)) {
            return false;
        }
    }
    return true;
}

bool nav_guide_rules_out(const NavGuide *guide, uint32_t from, uint32_t to, uint32_t travel)
{
    return nav_allows(guide->mark_travel, travel) && (guide->marks[from] & ~guide->marks[to]) != 0;
}

NavHeights nav_guide_heights(const NavGuide *guide, const NavGraph *graph, uint32_t area,
                             NavPoint point, uint32_t travel)
{
    const NavArea *within = &graph->areas[area];
    NavHeights heights = {{0}};
    for (size_t i = 0; i < within->exit_count; i++) {
        const NavLink *exit = &graph->links[within->first_exit + i];
        if (!nav_allows(travel, exit->needs)) continue;
        const int16_t crossing = (int16_t)nav_crossing(within, point, exit->start);
        for (size_t j = 0; j < NAV_LANDMARKS; j++) {
            const int16_t height = (int16_t)(guide->heights[exit->arrival].by[j] - crossing);
            if (height > heights.by[j]) heights.by[j] = height;
        }
    }
    return only_for(guide, heights, travel);
}
