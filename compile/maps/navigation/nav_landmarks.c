// Builds the guide of the runtime's A* search, whose lower bounds come from the triangle inequality
// (ALT). nav_graph.h says what heights and marks are.
//
// Landmarks are judged by the bounds that they give between a sample of pairs of links. They start
// as the times to or from sites, which are chosen greedily among many random ones.
//
// Such a landmark gives the true time only for routes that lead straight to or from its site. But
// any heights will do that rise no faster than time passes, so hill climbing then improves them. A
// move keeps the heights of some links, the anchors, and makes all others as high, or as low, as
// the anchors allow. Heights that fall towards a doorway and rise behind it, for example, give the
// true time of every route through it. This leaves a search about a third of its work.
#include "base/random.h"
#include "compile/maps/navigation/nav_map.h"
#include "runtime/navigation/nav_search.h"

enum {
    WIDE_LANDMARKS = 2, // for travellers who may do more than the default

    // Each site gives two candidates: the times to it, and those from it.
    FEWEST_SITES = 16,
    MOST_SITES = 160,
    SITE_LEVEL = NAV_HIGHEST / 4, // which leaves moves room on both sides

    MOST_PAIRS = 32768,
    PAIRS_PER_NODE = 4,
    PAIR_BLOCK = 64, // a loop of a known length is one that compilers vectorise

    // A site, or a round of moves, is two searches over all arcs and nodes. So many of those are
    // spent for each landmark, which takes the same time on any large map. A small one needs less.
    SITE_WORK = 500000,
    CLIMBING_WORK = 1400000,
    NODES_PER_ROUND = 16,

    SHORTEST_RUN_SHIFT = 4,
    RUN_SHIFTS = 6,

    HUBS = 32,
    HUB_TRIES = 4096,
};

// The network
//
// Its nodes are the links that some travel allows, in the order of their arrivals, and its arcs are
// the steps between them.

typedef enum { FORWARD, BACKWARD } Direction;

typedef struct {
    uint32_t *first; // by node, and one more
    uint32_t *ends;
    uint16_t *times;
} Arcs;

#define NO_NODE UINT32_MAX

typedef struct {
    uint32_t *nodes; // by arrival
    uint32_t node_count, arc_count;
    Arcs arcs[2]; // by Direction
} Network;

static bool allocate_arcs(Arcs *arcs, Arena *arena, size_t node_count, size_t arc_count)
{
    *arcs = (Arcs){.first = ARENA_ARRAY(arena, uint32_t, node_count + 1),
                   .ends = NAV_SCRATCH(arena, uint32_t, arc_count),
                   .times = NAV_SCRATCH(arena, uint16_t, arc_count)};
    return arcs->first && arcs->ends && arcs->times;
}

static void add_backward_arcs(Network *network, const NavGraph *graph)
{
    const Arcs *arcs = &network->arcs[BACKWARD];
    for (size_t link = 0; link < graph->link_count; link++) {
        if (network->nodes[link] == NO_NODE) continue;
        const NavArrival *arrival = &graph->arrivals[link];
        const NavArea *from = &graph->areas[arrival->from];
        for (size_t i = 0; i < from->arrival_count; i++) {
            const uint32_t before = network->nodes[from->first_arrival + i];
            if (before == NO_NODE) continue;
            arcs->ends[network->arc_count] = before;
            arcs->times[network->arc_count++] = graph->steps[arrival->first_step + i];
        }
        arcs->first[network->nodes[link] + 1] = network->arc_count;
    }
}

// A counting sort of the backward arcs by their ends.
static void add_forward_arcs(Network *network)
{
    const Arcs *backward = &network->arcs[BACKWARD];
    const Arcs *arcs = &network->arcs[FORWARD];
    for (size_t i = 0; i < network->arc_count; i++) arcs->first[backward->ends[i]]++;
    for (size_t i = 0; i < network->node_count; i++) arcs->first[i + 1] += arcs->first[i];
    for (uint32_t node = 0; node < network->node_count; node++) {
        for (size_t i = backward->first[node]; i < backward->first[node + 1]; i++) {
            const uint32_t place = --arcs->first[backward->ends[i]];
            arcs->ends[place] = node;
            arcs->times[place] = backward->times[i];
        }
    }
}

static bool build_network(Network *network, Arena *arena, const NavGraph *graph, uint32_t travel)
{
    *network = (Network){.nodes = ARENA_ARRAY(arena, uint32_t, graph->link_count)};
    if (!network->nodes) return false;
    for (size_t i = 0; i < graph->link_count; i++) {
        const bool is_allowed = nav_allows(travel, nav_link_of(graph, i)->needs);
        network->nodes[i] = is_allowed ? network->node_count++ : NO_NODE;
    }
    if (!allocate_arcs(&network->arcs[BACKWARD], arena, network->node_count, graph->step_count) ||
        !allocate_arcs(&network->arcs[FORWARD], arena, network->node_count, graph->step_count)) {
        return false;
    }
    add_backward_arcs(network, graph);
    add_forward_arcs(network);
    return true;
}

// The survey

// A landmark, or a candidate for one.
typedef struct {
    int16_t *heights; // by node
    int16_t *rises;   // by pair
} Landmark;

typedef struct {
    uint32_t from, to;
} Pair;

typedef struct {
    Network network;
    NavQueue queue;
    Random random;
    Landmark landmarks[NAV_LANDMARKS];
    size_t landmark_count;
    Landmark trial;

    Pair *pairs;
    size_t pair_count; // in whole blocks
    int16_t *floors;   // by pair: 0, or NAV_HIGHEST for one that does not count, so it never gains
    int16_t *bounds;   // by pair: from all landmarks but the one that is being judged

    int16_t *levels;   // by node
    int32_t *balances; // by run of nodes
} Survey;

static uint32_t random_node(Survey *survey)
{
    return (uint32_t)(random_bits(&survey->random) % survey->network.node_count);
}

static bool toss(Survey *survey)
{
    return random_bits(&survey->random) & 1;
}

static void fill_highest(int16_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) values[i] = NAV_HIGHEST;
}

static bool allocate_landmark(Landmark *landmark, Arena *arena, const Survey *survey)
{
    *landmark = (Landmark){.heights = ARENA_ARRAY(arena, int16_t, survey->network.node_count),
                           .rises = ARENA_ARRAY(arena, int16_t, survey->pair_count)};
    return landmark->heights && landmark->rises;
}

static bool start_survey(Survey *survey, Arena *arena)
{
    const size_t node_count = survey->network.node_count;
    while (survey->pair_count < MOST_PAIRS && survey->pair_count < PAIRS_PER_NODE * node_count)
        survey->pair_count += PAIR_BLOCK;
    survey->pairs = ARENA_ARRAY(arena, Pair, survey->pair_count);
    survey->floors = ARENA_ARRAY(arena, int16_t, survey->pair_count);
    survey->bounds = ARENA_ARRAY(arena, int16_t, survey->pair_count);
    survey->levels = ARENA_ARRAY(arena, int16_t, node_count);
    survey->balances = ARENA_ARRAY(arena, int32_t, (node_count >> SHORTEST_RUN_SHIFT) + 2);
    allocate_landmark(&survey->trial, arena, survey);
    for (size_t i = 0; i < survey->landmark_count; i++)
        allocate_landmark(&survey->landmarks[i], arena, survey);
    nav_queue_start(&survey->queue, arena, survey->network.arc_count);
    if (arena->memory->exhausted) return false;

    fill_highest(survey->floors, survey->pair_count);
    for (size_t i = 0; i < survey->pair_count; i++) {
        survey->pairs[i].from = random_node(survey);
        survey->pairs[i].to = random_node(survey);
    }
    return true;
}

// Extending heights
//
// A level is a height, turned upside down when going backward, so that both directions are the same
// search. Anchors start with their levels, and other nodes with NAV_HIGHEST.

// Turns a height into a level, or a level into a height.
static int16_t turned(int16_t value, Direction direction)
{
    return (int16_t)(direction == FORWARD ? value : NAV_HIGHEST - value);
}

static ALWAYS_INLINE void relax_arcs(const Arcs *arcs, int16_t *levels, NavQueue *queue,
                                     uint32_t node)
{
    const int level = levels[node];
    const size_t last = arcs->first[node + 1];
    for (size_t i = arcs->first[node]; i < last; i++) {
        const int reached = level + arcs->times[i];
        const uint32_t end = arcs->ends[i];
        if (reached >= levels[end]) continue;
        levels[end] = (int16_t)reached;
        nav_queue_add(queue, end, (uint32_t)reached);
        PREFETCH(&arcs->ends[arcs->first[end]]);
        PREFETCH(&arcs->times[arcs->first[end]]);
    }
}

// Dijkstra's search from all anchors at once, whose result becomes the trial.
static void extend(Survey *survey, Direction direction)
{
    const Arcs arcs = survey->network.arcs[direction];
    const uint32_t node_count = survey->network.node_count;
    int16_t *levels = survey->levels;
    int16_t *heights = survey->trial.heights;
    NavQueue queue = survey->queue;

    memcpy(heights, levels, node_count * sizeof *levels); // which remembers the anchors
    for (uint32_t node = 0; node < node_count; node++) {
        if (heights[node] < NAV_HIGHEST) relax_arcs(&arcs, levels, &queue, node);
    }
    while (queue.taken < queue.added) {
        const uint32_t node = nav_queue_take(&queue);
        if ((uint32_t)levels[node] == queue.key) relax_arcs(&arcs, levels, &queue, node);
    }
    nav_queue_clear(&queue);

    for (size_t node = 0; node < node_count; node++)
        heights[node] = turned(levels[node], direction);
    for (size_t i = 0; i < survey->pair_count; i++) {
        const Pair pair = survey->pairs[i];
        survey->trial.rises[i] = (int16_t)(heights[pair.to] - heights[pair.from]);
    }
}

// Judging

static void raise_block(int16_t *restrict bounds, const int16_t *restrict rises)
{
    for (size_t i = 0; i < PAIR_BLOCK; i++)
        bounds[i] = (int16_t)(rises[i] > bounds[i] ? rises[i] : bounds[i]);
}

// Sets the bounds that a landmark has to beat.
static void leave_out(Survey *survey, const Landmark *judged)
{
    memcpy(survey->bounds, survey->floors, survey->pair_count * sizeof *survey->bounds);
    for (size_t i = 0; i < survey->landmark_count; i++) {
        if (&survey->landmarks[i] == judged) continue;
        for (size_t first = 0; first < survey->pair_count; first += PAIR_BLOCK)
            raise_block(survey->bounds + first, survey->landmarks[i].rises + first);
    }
}

static int32_t gain_in_block(const int16_t *bounds, const int16_t *rises)
{
    int32_t gain = 0;
    for (size_t i = 0; i < PAIR_BLOCK; i++)
        gain += (int16_t)((rises[i] > bounds[i] ? rises[i] : bounds[i]) - bounds[i]);
    return gain;
}

static int64_t gain_of(const Survey *survey, const int16_t *rises)
{
    int64_t gain = 0;
    for (size_t first = 0; first < survey->pair_count; first += PAIR_BLOCK)
        gain += gain_in_block(survey->bounds + first, rises + first);
    return gain;
}

static void adopt_trial(Survey *survey, Landmark *landmark)
{
    const Landmark spare = *landmark;
    *landmark = survey->trial;
    survey->trial = spare;
}

// How many sites, or rounds of moves, the work pays for.
static size_t affordable(const Survey *survey, size_t work)
{
    const Network *network = &survey->network;
    const size_t count =
        survey->landmark_count * work / ((size_t)network->arc_count + network->node_count);
    const size_t enough = network->node_count / NODES_PER_ROUND;
    return count < enough ? count : enough;
}

// Choosing sites

// False if memory ran out.
static bool measure(Survey *survey, Arena *arena, Landmark *candidate, uint32_t site,
                    Direction direction)
{
    if (!allocate_landmark(candidate, arena, survey)) return false;
    fill_highest(survey->levels, survey->network.node_count);
    survey->levels[site] = SITE_LEVEL;
    extend(survey, direction);
    adopt_trial(survey, candidate);
    return true;
}

// Only pairs that are known to have a route count. The others could gain without limit.
static void admit_connected_pairs(Survey *survey, const Landmark *to_site,
                                  const Landmark *from_site)
{
    for (size_t i = 0; i < survey->pair_count; i++) {
        const Pair pair = survey->pairs[i];
        if (to_site->heights[pair.from] > 0 && from_site->heights[pair.to] < NAV_HIGHEST)
            survey->floors[i] = 0;
    }
}

static const Landmark *best_candidate(const Survey *survey, const Landmark *candidates,
                                      size_t count)
{
    const Landmark *best = candidates;
    int64_t best_gain = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t gain = gain_of(survey, candidates[i].rises);
        if (gain <= best_gain) continue;
        best = &candidates[i];
        best_gain = gain;
    }
    return best;
}

// False if memory ran out.
static bool choose_sites(Survey *survey, Arena *arena, size_t site_count)
{
    Landmark candidates[2 * MOST_SITES];
    for (size_t i = 0; i < site_count; i++) {
        const uint32_t site = random_node(survey);
        Landmark *both = &candidates[2 * i];
        if (!measure(survey, arena, &both[FORWARD], site, FORWARD) ||
            !measure(survey, arena, &both[BACKWARD], site, BACKWARD)) {
            return false;
        }
        admit_connected_pairs(survey, &both[BACKWARD], &both[FORWARD]);
    }
    for (size_t i = 0; i < survey->landmark_count; i++) {
        const Landmark *landmark = &survey->landmarks[i];
        leave_out(survey, landmark);
        const Landmark *best = best_candidate(survey, candidates, 2 * site_count);
        memcpy(landmark->heights, best->heights, survey->network.node_count * sizeof(int16_t));
        memcpy(landmark->rises, best->rises, survey->pair_count * sizeof(int16_t));
    }
    return true;
}

// Hill climbing

// Anchors one side of a cut through the map. The cut is a contour of any landmark.
static void anchor_one_side(Survey *survey, const Landmark *landmark, Direction direction)
{
    const size_t other = (size_t)(random_bits(&survey->random) % survey->landmark_count);
    const int16_t *contours = survey->landmarks[other].heights;
    const int16_t cut = contours[random_node(survey)];
    const bool keeps_lower = toss(survey);
    for (size_t i = 0; i < survey->network.node_count; i++) {
        const bool is_anchor = (contours[i] < cut) == keeps_lower;
        survey->levels[i] =
            (int16_t)(is_anchor ? turned(landmark->heights[i], direction) : NAV_HIGHEST);
    }
}

// Takes the pairs that a landmark bounds best. To raise the rest of the map, it anchors the places
// where more of them start than end, and to lower it the opposite. A place is a run of nodes, which
// lie close together because areas are numbered along the map's tree.
static void anchor_by_balance(Survey *survey, const Landmark *landmark, Direction direction)
{
    const size_t node_count = survey->network.node_count;
    const unsigned shift =
        SHORTEST_RUN_SHIFT + (unsigned)(random_bits(&survey->random) % RUN_SHIFTS);
    const size_t offset = (size_t)(random_bits(&survey->random) % (1U << shift));
    int32_t *balances = survey->balances;
    memset(balances, 0, ((node_count >> shift) + 2) * sizeof *balances);
    for (size_t i = 0; i < survey->pair_count; i++) {
        if (landmark->rises[i] < survey->bounds[i]) continue;
        balances[(survey->pairs[i].from + offset) >> shift]++;
        balances[(survey->pairs[i].to + offset) >> shift]--;
    }
    for (size_t i = 0; i < node_count; i++) {
        const int32_t balance = balances[(i + offset) >> shift];
        const bool is_anchor = direction == FORWARD ? balance > 0 : balance < 0;
        survey->levels[i] =
            (int16_t)(is_anchor ? turned(landmark->heights[i], direction) : NAV_HIGHEST);
    }
}

typedef void Anchoring(Survey *survey, const Landmark *landmark, Direction direction);

static void try_move(Survey *survey, Landmark *landmark, Anchoring *anchor)
{
    const Direction direction = toss(survey) ? FORWARD : BACKWARD;
    anchor(survey, landmark, direction);
    extend(survey, direction);
    if (gain_of(survey, survey->trial.rises) > gain_of(survey, landmark->rises))
        adopt_trial(survey, landmark);
}

static void climb(Survey *survey)
{
    const size_t rounds = affordable(survey, CLIMBING_WORK);
    for (size_t i = 0; i < rounds; i++) {
        Landmark *landmark = &survey->landmarks[i % survey->landmark_count];
        leave_out(survey, landmark);
        try_move(survey, landmark, anchor_one_side);
        try_move(survey, landmark, anchor_by_balance);
    }
}

// Landmarks

// Some of a guide's landmarks, which hold for the same travel.
typedef struct {
    size_t first, count;
    uint32_t travel;
} LandmarkSet;

// A link that the travel does not allow may have any height. That of the link before it takes the
// least room in a bundle.
static void copy_heights(NavGuide *guide, const NavGraph *graph, const Survey *survey, size_t first)
{
    uint32_t node = 0;
    for (size_t i = 0; i < graph->link_count; i++) {
        const uint32_t arrival = graph->links[i].arrival;
        if (survey->network.nodes[arrival] != NO_NODE) node = survey->network.nodes[arrival];
        for (size_t j = 0; j < survey->landmark_count; j++)
            guide->heights[arrival].by[first + j] = survey->landmarks[j].heights[node];
    }
}

static bool survey_set(NavGuide *guide, Arena *scratch, const NavGraph *graph, LandmarkSet set)
{
    for (size_t i = 0; i < set.count; i++) guide->landmark_travel[set.first + i] = set.travel;
    Survey survey = {.random = random_stream(0, STR("landmarks")), .landmark_count = set.count};
    if (!build_network(&survey.network, scratch, graph, set.travel)) return false;
    if (survey.network.node_count == 0) return true;

    size_t sites = affordable(&survey, SITE_WORK);
    sites = sites < FEWEST_SITES ? FEWEST_SITES : (sites > MOST_SITES ? MOST_SITES : sites);
    if (!start_survey(&survey, scratch) || !choose_sites(&survey, scratch, sites)) return false;
    climb(&survey);
    copy_heights(guide, graph, &survey, set.first);
    return true;
}

static bool add_landmarks(NavGuide *guide, Memory *memory, const NavGraph *graph, LandmarkSet set)
{
    Arena scratch = {.memory = memory};
    const bool is_done = survey_set(guide, &scratch, graph, set);
    arena_free(&scratch);
    return is_done;
}

// Marks

// Sets `bit` for every area that the default travel leads to from a hub, or from there to the hub.
static void flood(uint64_t *marks, uint32_t *stack, const NavGraph *graph, uint32_t hub,
                  Direction direction, uint64_t bit)
{
    marks[hub] |= bit;
    stack[0] = hub;
    for (size_t depth = 1; depth > 0;) {
        const NavArea *area = &graph->areas[stack[--depth]];
        const size_t count = direction == FORWARD ? area->exit_count : area->usual_count;
        for (size_t i = 0; i < count; i++) {
            const NavLink *link = direction == FORWARD
                                      ? &graph->links[area->first_exit + i]
                                      : nav_link_of(graph, area->first_arrival + i);
            const uint32_t next =
                direction == FORWARD ? link->to : graph->arrivals[link->arrival].from;
            if (marks[next] & bit || !nav_allows(MUSTER_TRAVEL_DEFAULT, link->needs)) continue;
            marks[next] |= bit;
            stack[depth++] = next;
        }
    }
}

// The low half says which hubs reach an area, and the high half which it does not reach. A hub is
// drawn from each strongly connected part that has none yet, so large parts come first.
static bool add_marks(NavGuide *guide, Arena *arena, const NavGraph *graph)
{
    uint32_t *stack = NAV_SCRATCH(arena, uint32_t, graph->area_count);
    if (!stack) return false;
    uint64_t *marks = guide->marks;
    Random random = random_stream(0, STR("hubs"));
    size_t hubs = 0;
    for (size_t tries = 0; tries < HUB_TRIES && hubs < HUBS; tries++) {
        const NavLink *link = &graph->links[random_bits(&random) % graph->link_count];
        const uint32_t hub = graph->arrivals[link->arrival].from;
        if (!nav_allows(MUSTER_TRAVEL_DEFAULT, link->needs) || marks[hub] & marks[hub] >> HUBS)
            continue;
        flood(marks, stack, graph, hub, FORWARD, (uint64_t)1 << hubs);
        flood(marks, stack, graph, hub, BACKWARD, (uint64_t)1 << (HUBS + hubs));
        hubs++;
    }
    for (size_t i = 0; i < graph->area_count; i++) marks[i] ^= UINT64_MAX << HUBS;
    guide->mark_travel = MUSTER_TRAVEL_DEFAULT;
    return true;
}

const NavGuide *nav_guide_build(Arena *arena, const NavGraph *graph)
{
    NavGuide *guide = nav_guide_new(graph, arena);
    if (!guide || graph->link_count == 0) return guide;

    const LandmarkSet wide = {
        .count = nav_allows(MUSTER_TRAVEL_DEFAULT, graph->needs) ? 0 : WIDE_LANDMARKS,
        .travel = NAV_ALL_TRAVEL};
    const LandmarkSet usual = {
        .first = wide.count, .count = NAV_LANDMARKS - wide.count, .travel = MUSTER_TRAVEL_DEFAULT};
    const bool is_done = add_marks(guide, arena, graph) &&
                         (wide.count == 0 || add_landmarks(guide, arena->memory, graph, wide)) &&
                         add_landmarks(guide, arena->memory, graph, usual);
    return is_done ? guide : NULL;
}
