// A* from the goal back to the start. Without a guide or a start, it is Dijkstra's search.
#include "runtime/navigation/nav_search.h"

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

bool nav_queue_start(NavQueue *queue, Arena *arena, size_t count)
{
    *queue = (NavQueue){.entries = NAV_SCRATCH(arena, NavQueueEntry, count)};
    queue->firsts = NAV_SCRATCH(arena, uint32_t, NAV_QUEUE_SPAN);
    queue->in_use = ARENA_ARRAY(arena, uint64_t, NAV_QUEUE_WORDS);
    return queue->entries && queue->firsts && queue->in_use;
}

bool nav_search_start(NavSearch *search, Arena *arena, const NavGraph *graph, const NavGuide *guide)
{
    *search = (NavSearch){graph, .guide = guide};
    search->closures = ARENA_ARRAY(arena, uint8_t, graph->area_count);
    nav_queue_start(&search->queue, arena, graph->link_count + graph->step_count);
    search->left = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    search->bounds = NAV_SCRATCH(arena, uint16_t, graph->link_count);
    search->is_seen = ARENA_ARRAY(arena, bool, graph->area_count);
    search->seen = NAV_SCRATCH(arena, uint32_t, graph->area_count);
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
}

// How many of an area's arrivals can matter.
static ALWAYS_INLINE uint32_t arrivals_of(const Sweep *sweep, const NavArea *area)
{
    return nav_allows(MUSTER_TRAVEL_DEFAULT, sweep->travel) ? area->usual_count
                                                            : area->arrival_count;
}

// Readies an area's arrivals. No time is below NAV_BARRED, so the search needs no other test.
static ALWAYS_INLINE void see_area(Sweep *sweep, uint32_t number)
{
    NavSearch *search = sweep->search;
    const NavGraph *graph = search->graph;
    const NavArea *area = &graph->areas[number];
    search->is_seen[number] = true;
    search->seen[search->seen_count++] = number;

    const size_t first = area->first_arrival;
    const size_t end = first + arrivals_of(sweep, area);
    const uint32_t travel = search->closures[number] ? 0 : sweep->travel;
    const bool allows_usual = nav_allows(travel, graph->needs & MUSTER_TRAVEL_DEFAULT);
    for (size_t i = first + (allows_usual ? area->usual_count : 0); i < end; i++) {
        if (!nav_allows(travel, nav_link_of(graph, i)->needs)) sweep->left[i] = NAV_BARRED;
    }
    for (size_t i = first; i < end; i++) {
        search->bounds[i] =
            sweep->start_heights
                ? (uint16_t)nav_least_time(sweep->start_heights, &search->guide->heights[i])
                : 0;
    }
}

// A worse time for the same arrival stays in the queue, and is skipped when its turn comes.
static ALWAYS_INLINE void offer(Sweep *sweep, uint32_t arrival, uint32_t left)
{
    if (left >= sweep->left[arrival]) return;

    sweep->left[arrival] = left;
    nav_queue_add(&sweep->queue, arrival, left + sweep->search->bounds[arrival]);
}

static ALWAYS_INLINE void begin_at(Sweep *sweep, uint32_t goal)
{
    const NavGraph *graph = sweep->search->graph;
    const NavArea *area = &graph->areas[goal];
    const uint32_t count = arrivals_of(sweep, area);
    see_area(sweep, goal);
    for (uint32_t i = area->first_arrival; i < area->first_arrival + count; i++)
        offer(sweep, i, 1U + nav_link_of(graph, i)->time);
}

// Goes on through the keys that equal the best time, so that all the fastest routes are known.
static ALWAYS_INLINE void sweep_back(Sweep *sweep, uint32_t start, NavPoint point)
{
    const NavGraph *graph = sweep->search->graph;
    uint32_t best = LONGEST_ROUTE;
    while (sweep->queue.taken < sweep->queue.added) {
        const uint32_t taken = nav_queue_take(&sweep->queue);
        if (sweep->queue.key > best) break;
        if (sweep->left[taken] + sweep->search->bounds[taken] != sweep->queue.key) continue;
        const NavArrival arrival = graph->arrivals[taken];
        const NavArea *from = &graph->areas[arrival.from];
        const uint32_t left = sweep->left[taken];
        if (arrival.from == start) {
            const NavLink *link = nav_link_of(graph, taken);
            const uint32_t time = left + nav_crossing(from, point, link->start);
            if (time < best) best = time;
        }
        const uint32_t first = from->first_arrival;
        const uint32_t count = arrivals_of(sweep, from);
        if (!sweep->search->is_seen[arrival.from]) see_area(sweep, arrival.from);
        const uint16_t *steps = graph->steps + arrival.first_step;
        for (uint32_t i = 0; i < count; i++) offer(sweep, first + i, left + steps[i]);
    }
    nav_queue_clear(&sweep->queue);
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

const NavLink *nav_link_after(const NavGraph *graph, const uint32_t *left, const NavLink *link)
{
    const NavArea *area = &graph->areas[link->to];
    const uint32_t time = left[link->arrival] - link->time;
    const NavLink *exit = &graph->links[area->first_exit];
    while (left[exit->arrival] == NAV_BARRED || left[exit->arrival] >= time ||
           left[exit->arrival] + nav_crossing(area, link->end, exit->start) != time) {
        exit++;
    }
    return exit;
}
