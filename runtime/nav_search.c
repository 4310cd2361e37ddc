// A* from the goal back to the start. Without a guide or a start, it is Dijkstra's search.
#include "runtime/nav_search.h"

// 248 days. A search gives up here, before its sums can wrap.
#define LONGEST_ROUTE ((uint32_t)INT32_MAX)

_Static_assert(2 * NAV_LONGEST_MOVE + NAV_HIGHEST < NAV_QUEUE_SPAN, "a step must fit the queue");

// One search. It is a local variable with its own copy of the queue, so that the compiler can keep
// it in registers.
typedef struct {
    NavSearch *search;
    NavQueue queue;
    uint32_t *left;
    uint32_t travel;
    const NavHeights *start_heights; // NULL if it is not guided
} Sweep;

static void fill_unreached(uint32_t *left, size_t count)
{
    memset(left, 0xFF, count * sizeof *left);
}

bool nav_search_start(NavSearch *search, Arena *arena, const NavGraph *graph, const NavGuide *guide)
{
    *search = (NavSearch){graph, .guide = guide, .queue.none = graph->link_count};
    search->closures = ARENA_ARRAY(arena, uint8_t, graph->area_count);
    search->queue.entries = ARENA_ARRAY(arena, NavQueueEntry, (size_t)graph->link_count + 1);
    search->queue.firsts = ARENA_ARRAY(arena, uint32_t, NAV_QUEUE_SPAN);
    search->queue.in_use = ARENA_ARRAY(arena, uint64_t, NAV_QUEUE_WORDS);
    search->left = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    search->bounds = ARENA_ARRAY(arena, uint16_t, graph->link_count);
    search->is_seen = ARENA_ARRAY(arena, bool, graph->area_count);
    search->seen = ARENA_ARRAY(arena, uint32_t, graph->area_count);
    if (arena->memory->exhausted) return false;
    fill_unreached(search->left, graph->link_count);
    return true;
}

static void forget_last_search(NavSearch *search)
{
    for (size_t i = 0; i < search->seen_count; i++) {
        const NavArea *area = &search->graph->areas[search->seen[i]];
        fill_unreached(search->left + area->first_arrival, area->arrival_count);
        search->is_seen[search->seen[i]] = false;
    }
    search->seen_count = 0;
    nav_queue_clear(&search->queue);
}

// Readies an area's arrivals. No time is below NAV_BARRED, so the search needs no other test.
static ALWAYS_INLINE void see_area(Sweep *sweep, uint32_t area, size_t first, size_t count)
{
    NavSearch *search = sweep->search;
    search->is_seen[area] = true;
    search->seen[search->seen_count++] = area;
    const uint32_t travel = search->closures[area] ? 0 : sweep->travel;
    for (size_t i = first; i < first + count; i++) {
        sweep->left[i] =
            nav_allows(travel, search->graph->arrival_needs[i]) ? NAV_UNREACHED : NAV_BARRED;
        search->bounds[i] =
            sweep->start_heights
                ? (uint16_t)nav_least_time(sweep->start_heights, &search->guide->heights[i])
                : 0;
    }
}

static ALWAYS_INLINE void offer(Sweep *sweep, uint32_t arrival, uint32_t left)
{
    const uint32_t known = sweep->left[arrival];
    if (left >= known) return;
    const uint32_t bound = sweep->search->bounds[arrival];
    if (known != NAV_UNREACHED) nav_queue_remove(&sweep->queue, arrival, known + bound);
    sweep->left[arrival] = left;
    nav_queue_add(&sweep->queue, arrival, left + bound);
}

static ALWAYS_INLINE void begin_at(Sweep *sweep, uint32_t goal)
{
    const NavGraph *graph = sweep->search->graph;
    const NavArea *area = &graph->areas[goal];
    see_area(sweep, goal, area->first_arrival, area->arrival_count);
    for (uint32_t i = area->first_arrival; i < area->first_arrival + area->arrival_count; i++)
        offer(sweep, i, 1U + graph->links[graph->arrival_links[i]].time);
}

// Goes on through the keys that equal the best time, so that all the fastest routes are known.
static ALWAYS_INLINE void sweep_back(Sweep *sweep, uint32_t start, NavPoint point)
{
    const NavGraph *graph = sweep->search->graph;
    uint32_t best = LONGEST_ROUTE;
    while (sweep->queue.count > 0) {
        const uint32_t taken = nav_queue_take(&sweep->queue);
        if (sweep->queue.key > best) break;
        const NavArrival arrival = graph->arrivals[taken];
        const uint32_t left = sweep->left[taken];
        if (arrival.from == start) {
            const NavLink *link = &graph->links[graph->arrival_links[taken]];
            const uint32_t time = left + nav_crossing(&graph->areas[start], point, link->start);
            if (time < best) best = time;
        }
        if (!sweep->search->is_seen[arrival.from])
            see_area(sweep, arrival.from, arrival.first_before, arrival.before_count);
        const uint16_t *steps = graph->steps + arrival.first_step;
        for (uint32_t i = 0; i < arrival.before_count; i++)
            offer(sweep, arrival.first_before + i, left + steps[i]);
    }
}

void nav_search_all(NavSearch *search, NavGoal goal, uint32_t *left)
{
    forget_last_search(search);
    fill_unreached(left, search->graph->link_count);
    Sweep sweep = {search, search->queue, left, goal.travel, NULL};
    begin_at(&sweep, goal.area);
    sweep_back(&sweep, 0, (NavPoint){0});
}

const uint32_t *nav_search_from(NavSearch *search, NavGoal goal, uint32_t area, NavPoint point)
{
    forget_last_search(search);
    Sweep sweep = {search, search->queue, search->left, goal.travel, NULL};
    NavHeights heights;
    if (search->guide) {
        if (nav_guide_rules_out(search->guide, area, goal.area, goal.travel)) return search->left;
        heights = nav_guide_heights(search->guide, search->graph, area, point, goal.travel);
        sweep.start_heights = &heights;
    }
    begin_at(&sweep, goal.area);
    sweep_back(&sweep, area, point);
    return search->left;
}

NavExit nav_best_exit(const NavGraph *graph, const uint32_t *left, uint32_t area, NavPoint point)
{
    const NavArea *within = &graph->areas[area];
    NavExit best = {NULL, LONGEST_ROUTE};
    for (size_t i = 0; i < within->exit_count; i++) {
        const NavLink *link = &graph->links[within->first_exit + i];
        if (!nav_is_time(left[link->arrival])) continue;
        const uint32_t time = left[link->arrival] + nav_crossing(within, point, link->start);
        if (time < best.left) best = (NavExit){link, time};
    }
    return best;
}
