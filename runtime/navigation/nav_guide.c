#include "runtime/navigation/nav_guide.h"

NavGuide *nav_guide_new(const NavGraph *graph, Arena *arena)
{
    NavGuide *guide = ARENA_NEW(arena, NavGuide);
    uint64_t *marks = ARENA_ARRAY(arena, uint64_t, graph->area_count);
    char *room = arena_zeroed(arena, (size_t)graph->link_count + 1, sizeof(NavHeights));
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
