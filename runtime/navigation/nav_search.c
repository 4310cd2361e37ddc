// A* from the goal back to the start. Without a guide or a start, it is Dijkstra's search.
//
// A link's key is its time left, less 1, plus a lower bound on the time to get to it. Links are
// settled in the order of their keys, and each offers a key to all arrivals in the area that it
// leaves. Most of those are never settled. So the search handles them eight at a time, as a
// *batch*, and the queue holds batches, by the lowest key that waits in them. Along a good route
// the key stays the same, and such links go on a stack without passing through the queue.
#include "runtime/navigation/nav_search.h"

#include "runtime/navigation/nav_lanes.h"

// 248 days. A search gives up here, before its sums can wrap.
#define LONGEST_ROUTE ((uint32_t)INT32_MAX)

// A *wait* is a key in 16 bits: DUE, plus how far it lies above some base.
enum {
    PAST = 0, // for a key below the base, and for a link that cannot be taken: no offer beats it
    DUE = 1,
    LONGEST_WAIT = UINT16_MAX,
};

_Static_assert(DUE + 2 * NAV_LONGEST_MOVE <= LONGEST_WAIT, "a step must fit a wait");
_Static_assert((int)LONGEST_WAIT < NAV_QUEUE_SPAN, "a wait must fit the queue");

// Batches count from 1. A *label* names a lane of one: batch * NAV_LANES + lane.
enum { NO_BATCH = 0, NO_LABEL = 0 };

#define NO_KEY UINT32_MAX

struct NavBatch {
    uint16_t waits[NAV_LANES];
    uint16_t bounds[NAV_LANES];
    uint32_t nexts[NAV_LANES]; // the label of the link to take after each; NO_LABEL at the goal
    uint32_t lefts[NAV_LANES]; // of those that have made their offers
    uint32_t base;             // of the waits
    uint32_t key;              // the lowest that waits, or NO_KEY
    uint32_t area, first_arrival;
    uint8_t usable;  // the lanes that are links which the traveller can take
    uint8_t settled; // those whose keys have come
    bool is_last;    // of its area, whose batches follow each other
};

// Lanes that are settled, and have yet to make their offers.
struct NavDue {
    uint32_t batch;
    uint32_t lanes;
};

// One search. It is a local variable with its own copies, so that the compiler can keep them in
// registers.
typedef struct {
    const NavSearch *search;
    NavQueue queue;
    NavBatch *batches;
    uint32_t batch_count;
    NavDue *due; // the top of a stack
    uint32_t travel;
    bool is_default;                 // it allows the same links as the default travel
    const NavHeights *start_heights; // NULL if it is not guided
} Sweep;

// What a settled link offers the arrivals in the area that it leaves.
typedef struct {
    uint32_t label;
    uint16_t bound;
    const uint16_t *steps;
} Offer;

// The best way out of the start so far.
typedef struct {
    uint32_t label;
    uint32_t time;
} Departure;

bool nav_queue_start(NavQueue *queue, Arena *arena, size_t count)
{
    *queue = (NavQueue){.entries = NAV_SCRATCH(arena, NavQueueEntry, count)};
    queue->firsts = NAV_SCRATCH(arena, uint32_t, NAV_QUEUE_SPAN);
    queue->in_use = ARENA_ARRAY(arena, uint64_t, NAV_QUEUE_WORDS);
    return queue->entries && queue->firsts && queue->in_use;
}

bool nav_search_start(NavSearch *search, Arena *arena, const NavGraph *graph, const NavGuide *guide)
{
    *search = (NavSearch){.graph = graph, .guide = guide};
    search->closures = ARENA_ARRAY(arena, uint8_t, graph->area_count);
    nav_queue_start(&search->queue, arena, 2 * (size_t)graph->link_count + graph->step_count);
    search->batches =
        NAV_SCRATCH(arena, NavBatch, graph->link_count / NAV_LANES + graph->area_count);
    search->due = NAV_SCRATCH(arena, NavDue, (size_t)graph->link_count + 1);
    search->first_batches = ARENA_ARRAY(arena, uint32_t, graph->area_count);
    return !arena->memory->exhausted;
}

static ALWAYS_INLINE Sweep new_sweep(const NavSearch *search, uint32_t travel)
{
    return (Sweep){.search = search,
                   .queue = search->queue,
                   .batches = search->batches,
                   .due = search->due,
                   .travel = travel,
                   .is_default = travel == (search->graph->needs & MUSTER_TRAVEL_DEFAULT)};
}

static ALWAYS_INLINE uint32_t link_number(const Sweep *sweep, uint32_t label)
{
    const uint32_t arrival = sweep->batches[label / NAV_LANES].first_arrival + label % NAV_LANES;
    return sweep->search->graph->arrival_links[arrival];
}

// Batches

// A batch's waits with the queue's key as their base.
static ALWAYS_INLINE Lanes waits_from_now(const Sweep *sweep, const NavBatch *batch)
{
    const uint32_t passed = sweep->queue.key - batch->base;
    return lanes_excess(lanes_load(batch->waits),
                        lanes_all(passed < LONGEST_WAIT ? (uint16_t)passed : LONGEST_WAIT));
}

// Gives a batch its waits from now. It settles the lanes that are due, and queues it for the
// others. An older key of the batch stays in the queue, and is skipped when its turn comes.
static ALWAYS_INLINE void set_waits(Sweep *sweep, uint32_t number, Lanes waits)
{
    NavBatch *batch = &sweep->batches[number];
    const uint32_t now = sweep->queue.key;
    lanes_store(batch->waits, waits);
    batch->base = now;

    const uint32_t due = lanes_equal_to(waits, DUE) & ~(uint32_t)batch->settled;
    batch->settled |= (uint8_t)due;
    sweep->due[1] = (NavDue){number, due};
    sweep->due += due != 0;

    // PAST and DUE wrap round, and so come out above any wait that is still to run.
    const uint32_t least = lanes_least(lanes_subtract(waits, lanes_all(DUE + 1))) + 1U;
    const uint32_t key = least < LONGEST_WAIT ? now + least : NO_KEY;
    if (key != batch->key && key != NO_KEY) nav_queue_add(&sweep->queue, number, key);
    batch->key = key;
}

static ALWAYS_INLINE Lanes offered_waits(Offer offer, Lanes bounds)
{
    const Lanes reached = lanes_add(lanes_load(offer.steps), bounds);
    return lanes_add(reached, lanes_all((uint16_t)(DUE - offer.bound)));
}

// A bound that is capped is still one, and this cap keeps every offer within a wait.
static ALWAYS_INLINE Lanes bounds_of(const Sweep *sweep, uint32_t first_arrival)
{
    const NavSearch *search = sweep->search;
    if (!sweep->start_heights) return lanes_all(0);
    const Lanes cap = lanes_all((uint16_t)(LONGEST_WAIT - DUE - search->graph->longest_step));
    const NavHeights *heights = &search->guide->heights[first_arrival];
    return lanes_min(lanes_least_times(sweep->start_heights, heights), cap);
}

static uint32_t allowed_lanes(const NavGraph *graph, uint32_t travel, uint32_t first_arrival,
                              uint32_t count)
{
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < count; i++)
        lanes |= (uint32_t)nav_allows(travel, nav_link_of(graph, first_arrival + i)->needs) << i;
    return lanes;
}

// How many of an area's arrivals can matter.
static ALWAYS_INLINE uint32_t arrivals_of(const Sweep *sweep, uint32_t number)
{
    const NavArea *area = &sweep->search->graph->areas[number];
    if (sweep->search->closures[number]) return 0;
    return nav_allows(MUSTER_TRAVEL_DEFAULT, sweep->travel) ? area->usual_count
                                                            : area->arrival_count;
}

// Makes the next batch of an area, of which `remaining` arrivals are in none yet.
static ALWAYS_INLINE void add_batch(Sweep *sweep, uint32_t area, uint32_t first_arrival,
                                    uint32_t remaining, Offer offer)
{
    const uint32_t count = remaining < NAV_LANES ? remaining : NAV_LANES;
    const uint32_t usable = sweep->is_default ? (1U << count) - 1
                                              : allowed_lanes(sweep->search->graph, sweep->travel,
                                                              first_arrival, count);
    const Lanes bounds = bounds_of(sweep, first_arrival);

    NavBatch *batch = &sweep->batches[++sweep->batch_count];
    lanes_store(batch->bounds, bounds);
    for (size_t i = 0; i < NAV_LANES; i++) batch->nexts[i] = offer.label;
    batch->key = NO_KEY;
    batch->area = area;
    batch->first_arrival = first_arrival;
    batch->usable = (uint8_t)usable;
    batch->settled = 0;
    batch->is_last = remaining <= NAV_LANES;
    set_waits(sweep, sweep->batch_count, lanes_keep(offered_waits(offer, bounds), usable));
}

// Makes the first offer to an area.
static ALWAYS_INLINE void enter(Sweep *sweep, NavArrival arrival, Offer offer)
{
    const uint32_t count = arrivals_of(sweep, arrival.from);
    if (count > 0) sweep->search->first_batches[arrival.from] = sweep->batch_count + 1;
    for (uint32_t done = 0; done < count; done += NAV_LANES, offer.steps += NAV_LANES)
        add_batch(sweep, arrival.from, arrival.first_before + done, count - done, offer);
}

// The goal is not crossed, so there a step is the link alone.
static ALWAYS_INLINE void enter_goal(Sweep *sweep, uint32_t goal)
{
    const NavGraph *graph = sweep->search->graph;
    const uint32_t count = arrivals_of(sweep, goal);
    if (count > 0) sweep->search->first_batches[goal] = sweep->batch_count + 1;
    for (uint32_t done = 0; done < count; done += NAV_LANES) {
        const uint32_t first = graph->areas[goal].first_arrival + done;
        uint16_t steps[NAV_LANES] = {0};
        for (uint32_t i = 0; i < NAV_LANES && i < count - done; i++)
            steps[i] = nav_link_of(graph, first + i)->time;
        add_batch(sweep, goal, first, count - done, (Offer){.label = NO_LABEL, .steps = steps});
    }
}

// Makes a further offer to a batch. Of two ways that are as fast, the lower link wins.
static ALWAYS_INLINE void improve(Sweep *sweep, uint32_t number, Offer offer)
{
    NavBatch *batch = &sweep->batches[number];
    const Lanes waits = waits_from_now(sweep, batch);
    const Lanes offered = offered_waits(offer, lanes_load(batch->bounds));
    uint32_t no_worse = lanes_equal_to(lanes_excess(offered, waits), 0) & batch->usable;
    if (no_worse == 0) return;

    const uint32_t no_better = lanes_equal_to(lanes_excess(waits, offered), 0);
    for (; no_worse != 0; no_worse &= no_worse - 1) {
        const uint32_t lane = lowest_bit(no_worse);
        const bool is_tie = no_better >> lane & 1;
        if (!is_tie || link_number(sweep, offer.label) < link_number(sweep, batch->nexts[lane]))
            batch->nexts[lane] = offer.label;
    }
    set_waits(sweep, number, lanes_min(waits, offered));
}

// The search

static ALWAYS_INLINE uint32_t take_due(Sweep *sweep)
{
    const NavDue top = *sweep->due;
    const uint32_t others = top.lanes & (top.lanes - 1);
    sweep->due->lanes = others;
    sweep->due -= others == 0;
    return top.batch * NAV_LANES + lowest_bit(top.lanes);
}

// Goes on to the next key. False if there is none, or if a route by it would be slower than `time`.
// Keys that equal it are still wanted, so that all the fastest routes are compared.
static ALWAYS_INLINE bool advance(Sweep *sweep, uint32_t time)
{
    while (sweep->queue.taken < sweep->queue.added) {
        const uint32_t number = nav_queue_take(&sweep->queue);
        if (sweep->queue.key >= time) break;
        if (sweep->batches[number].key != sweep->queue.key) continue;
        set_waits(sweep, number, waits_from_now(sweep, &sweep->batches[number]));
        return true;
    }
    return false;
}

// The processor cannot predict whether the area has batches yet, so this fetches for both cases.
static ALWAYS_INLINE void prefetch_area(const Sweep *sweep, NavArrival arrival)
{
    const NavGraph *graph = sweep->search->graph;
    PREFETCH(&graph->steps[arrival.first_step]);
    PREFETCH(&graph->areas[arrival.from].usual_count);
    PREFETCH(&graph->arrivals[arrival.first_before]);
    PREFETCH(&graph->arrivals[arrival.first_before + NAV_LANES / 2]);
    if (!sweep->start_heights) return;
#pragma GCC unroll 4
    for (size_t i = 0; i < NAV_LANES / 2; i++)
        PREFETCH(&sweep->search->guide->heights[arrival.first_before + i]);
}

static ALWAYS_INLINE void make_offer(Sweep *sweep, NavArrival arrival, Offer offer)
{
    prefetch_area(sweep, arrival);
    uint32_t number = sweep->search->first_batches[arrival.from];
    if (number == NO_BATCH) {
        enter(sweep, arrival, offer);
        return;
    }
    do {
        improve(sweep, number, offer);
        offer.steps += NAV_LANES;
    } while (!sweep->batches[number++].is_last);
}

static ALWAYS_INLINE Departure better_departure(const Sweep *sweep, Departure best, Departure other)
{
    const bool wins_tie = other.time == best.time && best.label != NO_LABEL &&
                          link_number(sweep, other.label) < link_number(sweep, best.label);
    return other.time < best.time || wins_tie ? other : best;
}

// `lefts`, unless it is NULL, gets the time left of each arrival that is settled.
static ALWAYS_INLINE Departure sweep_back(Sweep *sweep, uint32_t goal, uint32_t start,
                                          NavPoint point, uint32_t *lefts)
{
    const NavSearch *search = sweep->search;
    const NavGraph *graph = search->graph;
    Departure best = {NO_LABEL, LONGEST_ROUTE};
    enter_goal(sweep, goal);
    while (sweep->due != search->due || advance(sweep, best.time)) {
        const uint32_t label = take_due(sweep);
        NavBatch *batch = &sweep->batches[label / NAV_LANES];
        const uint32_t link = batch->first_arrival + label % NAV_LANES;
        const uint16_t bound = batch->bounds[label % NAV_LANES];
        const uint32_t left = 1 + sweep->queue.key - bound;
        const NavArrival arrival = graph->arrivals[link];
        batch->lefts[label % NAV_LANES] = left;
        if (lefts) lefts[link] = left;
        if (arrival.from == start) {
            const uint32_t crossing =
                nav_crossing(&graph->areas[start], point, nav_link_of(graph, link)->start);
            best = better_departure(sweep, best, (Departure){label, left + crossing});
        }
        make_offer(
            sweep, arrival,
            (Offer){.label = label, .bound = bound, .steps = &graph->steps[arrival.first_step]});
    }
    nav_queue_clear(&sweep->queue);
    for (size_t i = 1; i <= sweep->batch_count; i++)
        search->first_batches[sweep->batches[i].area] = NO_BATCH;
    return best;
}

void nav_search_all(NavSearch *search, NavGoal goal, uint32_t *left)
{
    memset(left, 0, search->graph->link_count * sizeof *left);
    Sweep sweep = new_sweep(search, goal.travel);
    sweep_back(&sweep, goal.area, 0, (NavPoint){0}, left);
}

// `passed` is the time from the start of the route to that of the link.
static NavLeg leg_of(const NavGraph *graph, uint32_t link, uint32_t passed)
{
    return (NavLeg){link, 1 + passed + graph->links[link].time};
}

NavRoute nav_search_route(NavSearch *search, NavGoal goal, uint32_t area, NavPoint point,
                          NavLeg *legs)
{
    const NavGraph *graph = search->graph;
    Sweep sweep = new_sweep(search, goal.travel);
    NavHeights heights;
    if (search->guide) {
        if (nav_guide_rules_out(search->guide, area, goal.area, goal.travel)) return (NavRoute){0};
        heights = nav_guide_heights(search->guide, graph, area, point, goal.travel);
        sweep.start_heights = &heights;
    }
    const Departure best = sweep_back(&sweep, goal.area, area, point, NULL);
    if (best.label == NO_LABEL) return (NavRoute){0};

    size_t count = 0;
    for (uint32_t label = best.label; label != NO_LABEL;) {
        const NavBatch *batch = &sweep.batches[label / NAV_LANES];
        legs[count++] =
            leg_of(graph, link_number(&sweep, label), best.time - batch->lefts[label % NAV_LANES]);
        label = batch->nexts[label % NAV_LANES];
    }
    return (NavRoute){best.time, count};
}

NavRoute nav_next_hop(const NavGraph *graph, const uint32_t *left, uint32_t area, NavPoint point,
                      NavLeg *leg)
{
    const NavArea *within = &graph->areas[area];
    uint32_t best_time = LONGEST_ROUTE;
    uint32_t best = 0;
    for (uint32_t i = within->first_exit; i < within->first_exit + within->exit_count; i++) {
        const NavLink *link = &graph->links[i];
        if (left[link->arrival] == 0) continue;
        const uint32_t time = left[link->arrival] + nav_crossing(within, point, link->start);
        if (time >= best_time) continue;
        best_time = time;
        best = i;
    }
    if (best_time == LONGEST_ROUTE) return (NavRoute){0};
    *leg = leg_of(graph, best, best_time - left[graph->links[best].arrival]);
    return (NavRoute){best_time, 1};
}
