#include "compile/maps/portals/division.h"

#include "compile/maps/portals/clusters.h"
#include "tests/support/budget.h"
#include "tests/support/support.h"

SUITE(division);

enum { SIDE = 24, AREAS = SIDE * SIDE + 1, PITCH = 96, LARGEST = 100, MOST_LINKS = 16 };

// Ground of SIDE by SIDE square areas

typedef struct {
    AasArea areas[AREAS];
    AasReachability links[AREAS][MOST_LINKS];
} Ground;

static uint32_t square(int x, int y)
{
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? 0 : (uint32_t)(1 + x + y * SIDE);
}

static AasReachability *add_link(Ground *g, uint32_t from, uint32_t to, TravelType type)
{
    AasArea *area = &g->areas[from];
    if (!from || !to || from == to || area->reachability_count == MOST_LINKS) return NULL;
    const Vec3 middle = vec3_between(area->centre, g->areas[to].centre, 0.5);
    const bool is_walk = type == TRAVEL_WALK;
    AasReachability *reach = &g->links[from][area->reachability_count++];
    *reach = (AasReachability){.start = is_walk ? middle : area->centre,
                               .end = is_walk ? middle : g->areas[to].centre,
                               .to = to,
                               .type = type,
                               .time = is_walk ? 1 : 300};
    return reach;
}

static void link_both_ways(Ground *g, uint32_t a, uint32_t b)
{
    add_link(g, a, b, TRAVEL_WALK);
    add_link(g, b, a, TRAVEL_WALK);
}

static Ground *bare_ground(void)
{
    Ground *g = ARENA_NEW(test_arena(), Ground);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            g->areas[square(x, y)] = (AasArea){.centre = {x * PITCH, y * PITCH, 0},
                                               .presence = PRESENCE_STANDING | PRESENCE_CROUCHED};
    }
    return g;
}

static Ground *open_ground(void)
{
    Ground *g = bare_ground();
    for (int i = 0; i < SIDE * SIDE; i++) {
        link_both_ways(g, square(i % SIDE, i / SIDE), square(i % SIDE + 1, i / SIDE));
        link_both_ways(g, square(i % SIDE, i / SIDE), square(i % SIDE, i / SIDE + 1));
    }
    return g;
}

// With walls, ledges, hazards, and ways that lead far or need a permit.
static Ground *rough_ground(Random *random)
{
    static const TravelType far[] = {TRAVEL_TELEPORT, TRAVEL_JUMP_PAD, TRAVEL_ROCKET_JUMP,
                                     TRAVEL_GRAPPLE};
    Ground *g = bare_ground();
    const size_t walls = random_below(random, 40);
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        const int x = i / 2 % SIDE;
        const int y = i / 2 / SIDE;
        const uint32_t ends[] = {square(x, y), square(x + i % 2, y + 1 - i % 2)};
        const size_t draw = random_below(random, 100);
        if (draw < 10) add_link(g, ends[draw % 2], ends[!(draw % 2)], TRAVEL_LEDGE);
        if (draw >= 10 + walls) link_both_ways(g, ends[0], ends[1]);
        if (draw % 16 == 0) add_link(g, ends[0], square(x + 2, y - 1), TRAVEL_JUMP);
    }
    const size_t grapples = random_below(random, 2) * 1000;
    for (size_t i = 0; i < 30 + grapples; i++) {
        const uint32_t from = random_between(random, 1, AREAS - 1);
        AasReachability *reach = add_link(g, from, random_between(random, 1, AREAS - 1),
                                          i < 30 ? far[i % COUNT_OF(far)] : TRAVEL_GRAPPLE);
        if (reach && i < 4) reach->not_teams = 1;
        if (i < 20) g->areas[random_between(random, 1, AREAS - 1)].contents = AREA_LAVA;
    }
    return g;
}

static Aas *clustered(const Ground *g)
{
    Aas *aas = ARENA_NEW(test_arena(), Aas);
    *aas = (Aas){.areas = arena_copy(test_arena(), g->areas, AREAS, sizeof(AasArea)),
                 .reachabilities =
                     ARENA_ARRAY(test_arena(), AasReachability, (size_t)AREAS * MOST_LINKS),
                 .area_count = AREAS,
                 .reachability_count = 1};
    for (size_t i = 1; i < AREAS; i++) {
        aas->areas[i].first_reachability = aas->reachability_count;
        for (size_t j = 0; j < g->areas[i].reachability_count; j++)
            aas->reachabilities[aas->reachability_count++] = g->links[i][j];
    }
    cr_assert(areas_store_clusters(test_arena(), aas));
    return aas;
}

static Aas *divided(const Ground *g, uint32_t largest)
{
    Aas *aas = clustered(g);
    cr_assert(clusters_divide(test_arena(), aas, &(Level){0}, largest));
    return aas;
}

// The game's rules, for whether it finds a route at all

typedef struct {
    AreaGraph graph;
    unsigned permits;
} Router;

enum { MAY_ROCKET = 1, MAY_GRAPPLE = 2, MAY_BURN = 4, IS_TEAM_2 = 8, ALL_PERMITS = 15 };

static Router router_of(const Aas *aas, unsigned permits)
{
    Router router = {.permits = permits};
    cr_assert(area_graph_build(test_arena(), aas, &router.graph));
    return router;
}

static bool may_take(const Router *r, const AasReachability *reach)
{
    const unsigned needs = (reach->type == TRAVEL_ROCKET_JUMP ? MAY_ROCKET : 0) |
                           (reach->type == TRAVEL_GRAPPLE ? MAY_GRAPPLE : 0) |
                           (r->graph.aas->areas[reach->to].contents & AREA_LAVA ? MAY_BURN : 0) |
                           (reach->not_teams ? IS_TEAM_2 : 0);
    return (needs & ~r->permits) == 0;
}

// Marks the areas that lead to the goal within a cluster, or anywhere if that is 0.
static void fill_table(const Router *r, uint32_t cluster, uint32_t goal, bool leads[AREAS])
{
    const Aas *aas = r->graph.aas;
    uint32_t queue[AREAS] = {goal};
    memset(leads, 0, AREAS);
    leads[goal] = true;
    for (size_t next = 0, count = 1; next < count; next++) {
        for (uint32_t i = r->graph.first_in[queue[next]]; i < r->graph.first_in[queue[next] + 1];
             i++) {
            const uint32_t from = r->graph.sources[r->graph.incoming[i]];
            const int32_t home = aas->areas[from].cluster;
            if (leads[from] || !may_take(r, &aas->reachabilities[r->graph.incoming[i]]) ||
                (cluster && home > 0 && home != (int32_t)cluster))
                continue;
            if (cluster && !membership_has(area_membership(aas, from), cluster))
                cr_assert_fail("the table of cluster %u is spoilt by portal %u", cluster, from);
            leads[queue[count++] = from] = true;
        }
    }
}

// Each portal that is found is followed into its other cluster. A goal that is a portal is followed
// only into its front, but serves the starts in both its clusters.
static void find_starts(const Router *r, uint32_t goal, bool is_routed[AREAS])
{
    const Aas *aas = r->graph.aas;
    const Membership home = area_membership(aas, goal);
    uint32_t queue[AREAS][2] = {{home.clusters[0], goal}};
    bool leads[AREAS];
    memset(is_routed, 0, AREAS);
    is_routed[goal] = true;
    for (size_t next = 0, count = 1; next < count; next++) {
        fill_table(r, queue[next][0], queue[next][1], leads);
        for (uint32_t i = 1; i < AREAS; i++) {
            if (!leads[i] || is_routed[i]) continue;
            is_routed[i] = true;
            const Membership pair = area_membership(aas, i);
            if (!membership_is_portal(pair)) continue;
            queue[count][0] = pair.clusters[pair.clusters[0] == queue[next][0]];
            queue[count++][1] = i;
        }
    }
    if (!membership_is_portal(home)) return;
    fill_table(r, home.clusters[1], goal, leads);
    for (uint32_t i = 1; i < AREAS; i++) is_routed[i] |= leads[i] && aas->areas[i].cluster > 0;
}

static void expect_same_routes(const Aas *before, const Aas *after, unsigned permits)
{
    const Router links = router_of(before, permits);
    const Router game = router_of(after, permits);
    for (uint32_t goal = 1; goal < AREAS; goal++) {
        if (before->areas[goal].reachability_count == 0) continue;
        bool is_linked[AREAS];
        bool is_routed[AREAS];
        fill_table(&links, 0, goal, is_linked);
        find_starts(&game, goal, is_routed);
        if (after->areas[goal].reachability_count == 0 || memcmp(is_linked, is_routed, AREAS) != 0)
            cr_assert_fail("a route to area %u is lost, with permits %u", goal, permits);
    }
}

// Each member has a number of its own, and those with reachabilities come first.
static bool is_numbered_well(const Aas *aas, uint32_t number)
{
    const AasCluster *cluster = &aas->clusters[number];
    bool is_taken[AREAS] = {0};
    uint32_t members = 0;
    uint32_t portals = 0;
    for (uint32_t i = 1; i < AREAS; i++) {
        const AasArea *area = &aas->areas[i];
        if (!membership_has(area_membership(aas, i), number)) continue;
        uint32_t index = area->index_in_cluster;
        if (area->cluster < 0) {
            const AasPortal *portal = &aas->portals[-area->cluster];
            index = portal->indexes_in_clusters[portal->clusters[0] != number];
            if (portal->area != i || portal->clusters[0] == portal->clusters[1] ||
                aas->portal_index[cluster->first_portal + portals++] != (uint32_t)-area->cluster)
                return false;
        }
        if (index >= cluster->area_count || is_taken[index] ||
            (index < cluster->reachable_area_count) != (area->reachability_count > 0))
            return false;
        is_taken[index] = true;
        members++;
    }
    return members > 0 && members == cluster->area_count && portals == cluster->portal_count;
}

static void expect_valid(const Aas *aas, uint32_t largest)
{
    cr_expect(largest_cluster_size(aas) <= largest, "%u areas", largest_cluster_size(aas));
    cr_expect(aas->portal_index_count == 2 * (aas->portal_count - 1));
    for (uint32_t i = 1; i < aas->cluster_count; i++) cr_expect(is_numbered_well(aas, i));
}

// The tests

Test(division, the_game_finds_every_route_that_the_reachabilities_give)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Random random = random_stream(seed, STR("ground"));
        const Ground *ground = rough_ground(&random);
        const Aas *before = clustered(ground);
        const Aas *after = divided(ground, LARGEST);
        cr_assert(largest_cluster_size(before) > LARGEST);
        expect_valid(after, LARGEST);
        expect_same_routes(before, after, 0);
        expect_same_routes(before, after, random_between(&random, 1, ALL_PERMITS));
    }
}

Test(division, open_ground_gets_far_fewer_portals_than_would_seal_it)
{
    const Aas *aas = divided(open_ground(), LARGEST);
    expect_valid(aas, LARGEST);
    expect_same_routes(clustered(open_ground()), aas, 0);
    size_t on_borders = 0;
    for (uint32_t i = 1; i < AREAS - 1; i++)
        on_borders += i % SIDE != 0 && aas->areas[i].cluster > 0 && aas->areas[i + 1].cluster > 0 &&
                      aas->areas[i].cluster != aas->areas[i + 1].cluster;
    cr_expect(aas->cluster_count <= 12 && aas->portal_count < on_borders, "%u, %u, %zu",
              aas->cluster_count, aas->portal_count, on_borders);
}

Test(division, clusters_that_are_small_enough_are_left_alone)
{
    const Aas *aas = divided(open_ground(), AREAS - 1);
    cr_expect(aas->cluster_count == 2 && aas->portal_count == 1);
}

// Two halves, joined only by the square at the middle of the wall between them.
static Ground *walled_ground(uint32_t door)
{
    Ground *g = bare_ground();
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        const int x = i / 2 % SIDE;
        const int y = i / 2 / SIDE;
        if (x != SIDE / 2 && x + i % 2 != SIDE / 2)
            link_both_ways(g, square(x, y), square(x + i % 2, y + 1 - i % 2));
    }
    link_both_ways(g, door, door - 1);
    link_both_ways(g, door, door + 1);
    g->areas[door].contents = AREA_CLUSTERPORTAL | AREA_VIEWPORTAL;
    return g;
}

Test(division, a_mapper_s_portal_stays_and_his_dropped_ones_stay_dropped)
{
    const uint32_t door = square(SIDE / 2, SIDE / 2);
    Ground *ground = walled_ground(door);
    for (int y = 1; y < SIDE; y += 2) {
        for (int x = 0; x < SIDE / 2 - 2; x += 2)
            ground->areas[square(x, y)].contents = AREA_VIEWPORTAL;
    }
    const Aas *aas = divided(ground, LARGEST);
    expect_valid(aas, LARGEST);
    expect_same_routes(clustered(ground), aas, 0);
    cr_expect(aas->areas[door].cluster < 0 && !area_is_dividing_portal(&aas->areas[door]));
    for (uint32_t i = 1; i < AREAS; i++) {
        if (i == door) continue;
        cr_expect(aas->areas[i].contents == ground->areas[i].contents);
        cr_expect(aas->areas[i].cluster >= 0 || !area_is_candidate(&aas->areas[i]));
    }
}

Test(division, a_portal_of_bspc_s_rule_no_longer_leads_into_a_third_cluster)
{
    const uint32_t door = square(SIDE / 2, SIDE / 2);
    const uint32_t cell[] = {square(SIDE / 2, 0), square(SIDE / 2, 1)};
    Ground *ground = walled_ground(door);
    link_both_ways(ground, cell[0], cell[1]);
    add_link(ground, door, cell[0], TRAVEL_LEDGE);
    const Aas *aas = divided(ground, AREAS);
    cr_expect(aas->areas[door].cluster < 0);
    expect_same_routes(clustered(ground), aas, 0);
}

Test(division, a_teleporter_with_more_areas_than_a_cluster_needs_few_portals)
{
    enum { TRIGGER_ROWS = 5 };
    Ground *ground = bare_ground();
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        if (y < TRIGGER_ROWS) {
            add_link(ground, square(x, y), square(SIDE / 2, SIDE / 2), TRAVEL_TELEPORT);
            continue;
        }
        link_both_ways(ground, square(x, y), square(x + 1, y));
        link_both_ways(ground, square(x, y), square(x, y + 1));
    }
    const Aas *aas = divided(ground, LARGEST);
    expect_valid(aas, LARGEST);
    expect_same_routes(clustered(ground), aas, 0);
    for (uint32_t i = 1; i <= TRIGGER_ROWS * SIDE; i++) cr_expect(aas->areas[i].cluster > 0);
}

Test(division, any_allocation_may_fail)
{
    Random random = random_stream(1, STR("ground"));
    const Ground *ground = rough_ground(&random);
    for (size_t failing = 1;; failing++) {
        Budget budget = {.failing_call = failing};
        Memory memory = {fail_once, .user = &budget};
        Arena arena = {.memory = &memory};
        const bool is_done = clusters_divide(&arena, clustered(ground), &(Level){0}, LARGEST);
        arena_free(&arena);
        cr_assert(budget.live_blocks == 0 && is_done == (budget.calls < failing), "%zu", failing);
        if (is_done) break;
    }
}
