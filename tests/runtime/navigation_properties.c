// Holds the router to a plain Dijkstra's search, which reads the .aas tables for itself.
#include <muster/navigation.h>

#include "runtime/navigation/nav_search.h"
#include "runtime/tables.h"
#include "tests/runtime/nav_plans.h"

SUITE(navigation_properties);

enum { MAPS = 24, QUERIES = 150, TICK = 10000 };

static const struct {
    TravelType type;
    uint32_t flag;
} kinds[] = {
    {TRAVEL_WALK, MUSTER_TRAVEL_WALK},         {TRAVEL_JUMP, MUSTER_TRAVEL_JUMP},
    {TRAVEL_LEDGE, MUSTER_TRAVEL_LEDGE},       {TRAVEL_LADDER, MUSTER_TRAVEL_LADDER},
    {TRAVEL_TELEPORT, MUSTER_TRAVEL_TELEPORT}, {TRAVEL_ROCKET_JUMP, MUSTER_TRAVEL_ROCKET_JUMP},
    {TRAVEL_GRAPPLE, MUSTER_TRAVEL_GRAPPLE},   {TRAVEL_JUMP_PAD, MUSTER_TRAVEL_JUMP_PAD},
};

typedef struct {
    const Aas *aas;
    bool *is_off; // by area
    muster_spot from, to;
    uint32_t travel;
} Query;

// A search takes an area's arrivals eight at a time, with times in 16 bits. So this sends many
// links to a few areas, and makes some links and crossings as slow as they can be.
static void strain(Random *random, Aas *aas)
{
    for (size_t i = 0; i < aas->reachability_count / 4; i++) {
        AasReachability *link =
            &aas->reachabilities[1 + random_below(random, aas->reachability_count - 1)];
        if (i % 2 == 0) link->to = 1 + (uint32_t)random_below(random, 3);
        if (i % 3 == 0) link->time = (uint16_t)(INT16_MAX - random_below(random, 2));
        if (i % 9 == 0) link->end.z += 200000;
    }
}

// A grid has many routes of equal time. Half of the maps then get odd links on top.
static Aas *random_map(Random *random, bool is_odd)
{
    static const char cells[] = "..........##~x124";
    const size_t width = 3 + random_below(random, 12);
    char *plan = ARENA_ARRAY(test_arena(), char, (width + 1) * 9 + 1);
    for (size_t i = 0; i < (width + 1) * 9; i++)
        plan[i] =
            (char)(i % (width + 1) == width ? '\n' : cells[random_below(random, sizeof cells - 1)]);
    Aas *aas = plan_areas(plan);
    for (size_t i = 0; is_odd && i < aas->reachability_count / 6; i++) {
        AasReachability *link =
            &aas->reachabilities[1 + random_below(random, aas->reachability_count - 1)];
        link->type = kinds[random_below(random, COUNT_OF(kinds))].type;
        link->time = (uint16_t)random_below(random, i % 8 == 0 ? 32000 : 40);
        link->not_teams = i % 7 == 0;
        link->end.x += random_unit(random) * 200;
        if (i % 4 == 0) link->to = 1 + (uint32_t)random_below(random, aas->area_count - 1);
        if (i % 5 == 0) aas->areas[link->to].presence = PRESENCE_CROUCHED;
        if (i % 9 == 0) aas->areas[link->to].contents |= AREA_LAVA;
    }
    return aas;
}

static bool is_usable(const Query *query, const AasReachability *link)
{
    const AasArea *areas = query->aas->areas;
    const uint32_t contents = areas[link->to].contents;
    uint32_t needs = link->not_teams ? MUSTER_TRAVEL_NOT_TEAM_1 : 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        needs |= kinds[i].type == link->type ? kinds[i].flag : 0;
    if (contents & (AREA_WATER | AREA_LAVA))
        needs |= contents & AREA_WATER ? MUSTER_TRAVEL_WATER : MUSTER_TRAVEL_LAVA;
    if (contents & ~areas[query->from.area].contents & ~areas[query->to.area].contents &
        AREA_DONOTENTER)
        needs |= MUSTER_TRAVEL_DO_NOT_ENTER;
    return !query->is_off[link->to] && (needs & ~query->travel) == 0;
}

static int64_t crossing(const AasArea *area, Vec3 from, Vec3 to)
{
    const float x = (float)to.x - (float)from.x;
    const float y = (float)to.y - (float)from.y;
    const float z = (float)to.z - (float)from.z;
    const float upright = area->flags & AREA_IS_LIQUID ? 1 : 0.33F;
    const float pace = area->presence & PRESENCE_STANDING ? upright : 1.3F;
    return (int64_t)fminf(INT16_MAX, fmaxf(1, sqrtf(x * x + y * y + z * z) * pace));
}

// 0 if there is no route.
static int64_t plain_time(const Query *query)
{
    const Aas *aas = query->aas;
    int64_t *times =
        ARENA_ARRAY(test_arena(), int64_t, aas->reachability_count); // -1 once it is done
    const muster_point start = query->from.point;
    AasReachability last = {.end = {start.x, start.y, start.z}, .to = query->from.area};
    int64_t time = 1;
    while (last.to != query->to.area) {
        const AasArea *area = &aas->areas[last.to];
        for (size_t i = area->first_reachability;
             i < area->first_reachability + area->reachability_count; i++) {
            const AasReachability *link = &aas->reachabilities[i];
            const int64_t later = time + crossing(area, last.end, link->start) + link->time;
            if (is_usable(query, link) && (times[i] == 0 || later < times[i])) times[i] = later;
        }
        size_t next = 0;
        for (size_t i = 1; i < aas->reachability_count; i++) {
            if (times[i] > 0 && (next == 0 || times[i] < times[next])) next = i;
        }
        if (next == 0) return 0;
        last = aas->reachabilities[next];
        time = times[next];
        times[next] = -1;
    }
    return time;
}

static muster_spot random_spot(Random *random, const Aas *aas, size_t choices)
{
    const uint32_t area = 1 + (uint32_t)random_below(random, choices);
    const Vec3 centre = aas->areas[area].centre;
    return (muster_spot){{centre.x + (double)random_below(random, 3) * 9, centre.y, centre.z},
                         area};
}

static uint32_t random_travel(Random *random)
{
    const uint32_t bits = (uint32_t)random_bits(random);
    const uint32_t choices[] = {MUSTER_TRAVEL_DEFAULT, MUSTER_TRAVEL_DEFAULT | bits,
                                (MUSTER_TRAVEL_DEFAULT & bits) | MUSTER_TRAVEL_WALK, bits};
    return choices[random_below(random, COUNT_OF(choices))];
}

static bool are_same(const muster_leg *a, const muster_leg *b)
{
    if (!a || !b) return a == b;
    return a->kind == b->kind && a->area == b->area && a->time == b->time &&
           a->start.x == b->start.x && a->start.y == b->start.y;
}

// Each leg must be a usable link, and their times must add up.
static void check_legs(const Query *query, muster_navigator *navigator)
{
    const muster_point start = query->from.point;
    AasReachability last = {.end = {start.x, start.y, start.z}, .to = query->from.area};
    int64_t time = TICK;
    for (size_t i = 0; muster_navigator_leg(navigator, i); i++) {
        const muster_leg *leg = muster_navigator_leg(navigator, i);
        const AasArea *area = &query->aas->areas[last.to];
        const AasReachability *link = &query->aas->reachabilities[area->first_reachability];
        const AasReachability *end = link + area->reachability_count;
        while (link < end && !(link->to == leg->area && link->start.x == leg->start.x &&
                               link->start.y == leg->start.y)) {
            link++;
        }
        if (link == end || !is_usable(query, link)) cr_assert_fail("leg %zu is not allowed", i);
        time += (crossing(area, last.end, link->start) + link->time) * TICK;
        if (time != leg->time) cr_assert_fail("leg %zu has the wrong time", i);
        last = *link;
    }
    if (last.to != query->to.area) cr_assert_fail("the legs stop short");
}

// The first navigator has landmarks. Returns whether there is a route.
static bool check_query(const Query *query, muster_navigator *const *navigators)
{
    const int64_t expected = plain_time(query) * TICK;
    int64_t times[3];
    for (size_t i = 0; i < 2; i++)
        muster_navigator_route(navigators[i], query->from, query->to, query->travel, &times[i]);
    if (expected > 0) check_legs(query, navigators[0]);
    bool is_same = true;
    for (size_t i = 0; muster_navigator_leg(navigators[0], i); i++)
        is_same &= are_same(muster_navigator_leg(navigators[0], i),
                            muster_navigator_leg(navigators[1], i));
    muster_navigator_next_hop(navigators[1], query->from, query->to, query->travel, &times[2]);
    is_same &=
        are_same(muster_navigator_leg(navigators[0], 0), muster_navigator_leg(navigators[1], 0));
    cr_assert(is_same && times[0] == expected && times[1] == expected && times[2] == expected,
              "from %u to %u", (unsigned)query->from.area, (unsigned)query->to.area);
    return expected > 0;
}

static size_t check_map(Random *random, const Aas *aas)
{
    muster_bundle *bundles[2];
    muster_navigator *navigators[2];
    muster_navigator_options options = muster_navigator_options_default();
    options.cache_bytes =
        (size_t)aas->reachability_count * 16; // a few goals, so that some are evicted
    for (size_t i = 0; i < 2; i++) {
        const Str bytes = plan_bundle(aas, NULL, i == 0);
        cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundles[i], NULL) ==
                  MUSTER_OK);
        cr_assert(muster_navigator_create(bundles[i], &options, &navigators[i]) == MUSTER_OK);
    }
    Query query = {aas, .is_off = ARENA_ARRAY(test_arena(), bool, aas->area_count)};
    size_t routes = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        query.from = random_spot(random, aas, aas->area_count - 1);
        query.to = random_spot(random, aas, i % 2 ? 4 : aas->area_count - 1);
        query.travel = random_travel(random);
        routes += check_query(&query, navigators);
        if (i % 12 != 11) continue;
        const uint32_t area = query.from.area;
        query.is_off[area] = !query.is_off[area];
        for (size_t j = 0; j < 2; j++)
            muster_navigator_set_area(navigators[j], area, !query.is_off[area]);
    }
    for (size_t i = 0; i < 2; i++) {
        muster_navigator_free(navigators[i]);
        muster_bundle_free(bundles[i]);
    }
    return routes;
}

Test(navigation_properties, routes_are_the_fastest_and_the_same_with_or_without_landmarks)
{
    Random random = random_stream(5, STR("routes"));
    size_t routes = 0;
    for (size_t i = 0; i < MAPS; i++) routes += check_map(&random, random_map(&random, i % 2));
    cr_expect(routes > MAPS * QUERIES / 4 && routes < MAPS * QUERIES * 3 / 4, "%zu routes", routes);
}

Test(navigation_properties, so_they_are_with_crowded_areas_and_the_slowest_links)
{
    Random random = random_stream(6, STR("routes"));
    size_t routes = 0;
    for (size_t i = 0; i < MAPS / 2; i++) {
        Aas *aas = random_map(&random, i % 2);
        strain(&random, aas);
        routes += check_map(&random, aas);
    }
    cr_expect(routes > MAPS / 2 * QUERIES / 4, "%zu routes", routes);
}

// The speed of routes rests on this. Without hill climbing the bounds are under 98% of the time.
Test(navigation_properties, landmarks_bound_routes_through_rooms_closely)
{
    enum { ROOM = 7, WIDTH = 4 * ROOM, HEIGHT = 2 * ROOM, PAIRS = 400 };
    char plan[(WIDTH + 1) * HEIGHT + 1] = "";
    for (size_t i = 0; i < sizeof plan - 1; i++) {
        const size_t x = i % (WIDTH + 1);
        const size_t y = i / (WIDTH + 1);
        const bool is_wall = (x % ROOM == 0 && y % ROOM != 2) || (y % ROOM == 0 && x % ROOM != 4);
        plan[i] = (char)(x == WIDTH ? '\n' : (is_wall ? '#' : '.'));
    }
    const Str bytes = plan_bundle(plan_areas(plan), NULL, true);
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    const NavGraph *graph = &bundle->map->graph;
    const NavHeights *heights = bundle->map->guide->heights;
    NavSearch search;
    cr_assert(nav_search_start(&search, test_arena(), graph, NULL));
    uint32_t *left = ARENA_ARRAY(test_arena(), uint32_t, graph->link_count);

    Random random = random_stream(7, STR("routes"));
    int64_t times = 0;
    int64_t bounds = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        const size_t from = random_below(&random, graph->link_count);
        const uint32_t goal = graph->links[random_below(&random, graph->link_count)].to;
        nav_search_all(&search, (NavGoal){goal, graph->needs}, left);
        const NavArea *area = &graph->areas[goal];
        int64_t bound = left[from];
        for (size_t to = area->first_arrival; to < area->first_arrival + area->arrival_count;
             to++) {
            const int64_t by_it = (int64_t)left[to] + nav_least_time(&heights[from], &heights[to]);
            if (by_it < bound) bound = by_it;
        }
        times += left[from];
        bounds += bound;
    }
    cr_expect(bounds * 1000 >= times * 985, "%g of the time", (double)bounds / (double)times);
    muster_bundle_free(bundle);
}
