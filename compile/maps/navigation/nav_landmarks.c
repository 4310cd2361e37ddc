// Chooses the landmarks of the runtime's A* search, whose lower bounds come from the triangle
// inequality (ALT). Many sites, spread over the map, are tried. The choice is greedy: each time it
// takes the site that adds most to the lower bounds between a sample of links.
#include "base/random.h"
#include "compile/maps/navigation/nav_map.h"
#include "runtime/navigation/nav_search.h"

enum {
    SITES = 128, // each gives two candidates: the times to it, and those from it
    WIDE_SITES = 16,
    WIDE_LANDMARKS = 2, // for travellers who may do more than the default
    SAMPLES = 384,      // links; every pair of them is judged
    SAMPLE_BLOCK = 64,  // a loop of a known length is one that compilers vectorise
    RANDOM_SITE_EVERY = 4,
    LINK_TRIES = 64,
    HUBS = 32,
    HUB_TRIES = 4096,
};

typedef struct {
    uint32_t area;
    bool is_outward;
    int16_t heights[SAMPLES];
} Candidate;

typedef struct {
    const NavGraph *graph;
    NavGuide *guide;
    NavGraph reversed; // its arrivals are numbered as the graph's links are
    NavSearch inward, outward;
    Random random;
    uint32_t *left;    // by arrival of either graph
    uint32_t *times;   // by link: to or from the last site that was measured
    uint32_t *nearest; // by link: to or from any site so far
    uint32_t samples[SAMPLES];
    size_t judged; // of those, in whole blocks: a small map needs no more than it has links
    Candidate candidates[2 * SITES];
    int16_t bounds[SAMPLES][SAMPLES]; // from the landmarks so far
} Survey;

static bool reverse(NavGraph *reversed, Arena *arena, const NavGraph *graph)
{
    *reversed = (NavGraph){.areas = ARENA_ARRAY(arena, NavArea, graph->area_count),
                           .links = ARENA_ARRAY(arena, NavLink, graph->link_count),
                           .area_count = graph->area_count,
                           .link_count = graph->link_count};
    if (!reversed->areas || !reversed->links) return false;
    for (size_t i = 0; i < graph->area_count; i++) {
        const NavArea *area = &graph->areas[i];
        reversed->areas[i] = (NavArea){.pace = area->pace, .exit_count = area->arrival_count};
    }
    for (size_t i = 0; i < graph->link_count; i++) {
        const NavLink *link = nav_link_of(graph, i);
        reversed->links[i] = (NavLink){.start = link->end,
                                       .end = link->start,
                                       .to = graph->arrivals[i].from,
                                       .needs = link->needs,
                                       .time = link->time};
    }
    return nav_graph_index(reversed, arena);
}

// Times the way between an area and the start of each link. Both graphs' tables are indexed here by
// the graph's arrivals, which are the reversed graph's links.
static void measure(Survey *survey, uint32_t area, bool is_outward, uint32_t travel)
{
    nav_search_all(is_outward ? &survey->outward : &survey->inward, (NavGoal){area, travel},
                   survey->left);
    for (size_t i = 0; i < survey->graph->link_count; i++) {
        const NavLink *backwards = &survey->reversed.links[i];
        const uint32_t left = survey->left[is_outward ? backwards->arrival : i];
        survey->times[i] =
            nav_is_time(left) ? left - (is_outward ? backwards->time : 0) : NAV_UNREACHED;
    }
}

static int16_t height_of(uint32_t time, bool is_outward)
{
    const int capped = time < NAV_HIGHEST ? (int)time : NAV_HIGHEST;
    return (int16_t)(is_outward ? capped : NAV_HIGHEST - capped);
}

// One that the default travel allows, unless those are very rare.
static uint32_t random_link(Survey *survey)
{
    const NavGraph *graph = survey->graph;
    uint32_t link = 0;
    for (size_t tries = 0; tries < LINK_TRIES; tries++) {
        link = (uint32_t)(random_bits(&survey->random) % graph->link_count);
        if (nav_allows(MUSTER_TRAVEL_DEFAULT, nav_link_of(graph, link)->needs)) break;
    }
    return link;
}

// Landmarks

// The farthest from those so far; now and then any, so that every large island gets some.
static uint32_t next_site(Survey *survey, size_t number)
{
    size_t link = random_link(survey);
    uint32_t farthest = 0;
    for (size_t i = 0; number % RANDOM_SITE_EVERY != 0 && i < survey->graph->link_count; i++) {
        if (survey->nearest[i] == NAV_UNREACHED || survey->nearest[i] <= farthest) continue;
        farthest = survey->nearest[i];
        link = i;
    }
    return survey->graph->arrivals[link].from;
}

static void try_sites(Survey *survey, size_t count, uint32_t travel)
{
    const size_t link_count = survey->graph->link_count;
    memset(survey->nearest, 0xFF, link_count * sizeof *survey->nearest);
    uint32_t site = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        Candidate *candidate = &survey->candidates[i];
        if (i % 2 == 0) site = next_site(survey, i / 2);
        *candidate = (Candidate){.area = site, .is_outward = i % 2 == 0};
        measure(survey, site, candidate->is_outward, travel);
        for (size_t j = 0; j < link_count; j++) {
            if (survey->times[j] < survey->nearest[j]) survey->nearest[j] = survey->times[j];
        }
        for (size_t j = 0; j < SAMPLES; j++) {
            candidate->heights[j] =
                height_of(survey->times[survey->samples[j]], candidate->is_outward);
        }
    }
}

// A rise of more than half the range only says that there is no route, which the marks know.
static int16_t useful_rise(const Candidate *candidate, size_t from, size_t to)
{
    const int16_t rise = (int16_t)(candidate->heights[to] - candidate->heights[from]);
    return (int16_t)(rise > NAV_HIGHEST / 2 ? 0 : rise);
}

static int32_t gain_in_block(const Survey *survey, const Candidate *candidate, size_t from,
                             size_t first)
{
    int32_t gain = 0;
    for (size_t i = 0; i < SAMPLE_BLOCK; i++) {
        const int16_t rise = useful_rise(candidate, from, first + i);
        const int16_t bound = survey->bounds[from][first + i];
        gain += (int16_t)((rise > bound ? rise : bound) - bound);
    }
    return gain;
}

static int64_t gain_of(const Survey *survey, const Candidate *candidate)
{
    int64_t gain = 0;
    for (size_t from = 0; from < survey->judged; from++) {
        for (size_t first = 0; first < survey->judged; first += SAMPLE_BLOCK)
            gain += gain_in_block(survey, candidate, from, first);
    }
    return gain;
}

static const Candidate *best_candidate(const Survey *survey, size_t count)
{
    const Candidate *best = survey->candidates;
    int64_t best_gain = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t gain = gain_of(survey, &survey->candidates[i]);
        if (gain <= best_gain) continue;
        best = &survey->candidates[i];
        best_gain = gain;
    }
    return best;
}

static void adopt(Survey *survey, const Candidate *candidate, size_t landmark, uint32_t travel)
{
    for (size_t from = 0; from < survey->judged; from++) {
        for (size_t to = 0; to < survey->judged; to++) {
            const int16_t rise = useful_rise(candidate, from, to);
            if (rise > survey->bounds[from][to]) survey->bounds[from][to] = rise;
        }
    }
    measure(survey, candidate->area, candidate->is_outward, travel);
    survey->guide->landmark_travel[landmark] = travel;
    for (size_t i = 0; i < survey->graph->link_count; i++)
        survey->guide->heights[i].by[landmark] = height_of(survey->times[i], candidate->is_outward);
}

static void pick_landmarks(Survey *survey, size_t first, size_t end, size_t sites, uint32_t travel)
{
    if (sites > survey->graph->area_count) sites = survey->graph->area_count;
    try_sites(survey, sites, travel);
    for (size_t i = first; i < end; i++)
        adopt(survey, best_candidate(survey, 2 * sites), i, travel);
}

// Marks

// Sets `bit` for every area that a search from the hub comes to.
static void mark_reached(Survey *survey, NavSearch *search, uint32_t hub, uint64_t bit)
{
    nav_search_all(search, (NavGoal){hub, survey->guide->mark_travel}, survey->left);
    for (size_t i = 0; i < search->seen_count; i++) survey->guide->marks[search->seen[i]] |= bit;
}

// The low half says which hubs reach an area, and the high half which it does not reach. A hub is
// drawn from each strongly connected part that has none yet, so large parts come first.
static void mark_areas(Survey *survey)
{
    const NavGraph *graph = survey->graph;
    uint64_t *marks = survey->guide->marks;
    size_t hubs = 0;
    for (size_t tries = 0; tries < HUB_TRIES && hubs < HUBS; tries++) {
        const uint32_t hub = graph->arrivals[random_link(survey)].from;
        if (marks[hub] & marks[hub] >> HUBS) continue;
        mark_reached(survey, &survey->outward, hub, (uint64_t)1 << hubs);
        mark_reached(survey, &survey->inward, hub, (uint64_t)1 << (HUBS + hubs));
        hubs++;
    }
    for (size_t i = 0; i < graph->area_count; i++) marks[i] ^= UINT64_MAX << HUBS;
}

static bool start_survey(Survey *survey, Arena *arena)
{
    const NavGraph *graph = survey->graph;
    survey->random = random_stream(0, STR("landmarks"));
    for (size_t i = 0; i < SAMPLES; i++) survey->samples[i] = random_link(survey);
    while (survey->judged < SAMPLES && survey->judged < graph->link_count)
        survey->judged += SAMPLE_BLOCK;
    survey->left = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    survey->times = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    survey->nearest = ARENA_ARRAY(arena, uint32_t, graph->link_count);
    return reverse(&survey->reversed, arena, graph) &&
           nav_search_start(&survey->inward, arena, graph, NULL) &&
           nav_search_start(&survey->outward, arena, &survey->reversed, NULL);
}

const NavGuide *nav_guide_build(Arena *arena, const NavGraph *graph)
{
    NavGuide *guide = nav_guide_new(graph, arena);
    if (!guide || graph->link_count == 0) return guide;
    Survey *survey = ARENA_NEW(arena, Survey);
    if (!survey) return NULL;
    survey->graph = graph;
    survey->guide = guide;
    if (!start_survey(survey, arena)) return NULL;

    guide->mark_travel = MUSTER_TRAVEL_DEFAULT;
    mark_areas(survey);
    const size_t wide = nav_allows(MUSTER_TRAVEL_DEFAULT, graph->needs) ? 0 : WIDE_LANDMARKS;
    if (wide > 0) pick_landmarks(survey, 0, wide, WIDE_SITES, NAV_ALL_TRAVEL);
    pick_landmarks(survey, wide, NAV_LANDMARKS, SITES, MUSTER_TRAVEL_DEFAULT);
    return guide;
}
