#include "analysis/route.h"

#include "tests/runtime/nav_plans.h"

SUITE(route_queries);

// Areas 1 to 4. Only a rocket jump leads up to the last.
static bool ask(RouteQuery query, Route *route, Refusal *refusal)
{
    const Str bytes = plan_bundle(plan_areas("...4\n"), NULL, false);
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    query.travel = MUSTER_TRAVEL_DEFAULT;
    *refusal = (Refusal){.arena = test_arena()};
    const bool is_answered = route_find(test_arena(), bundle, &query, route, refusal);
    muster_bundle_free(bundle);
    return is_answered;
}

Test(route_queries, a_route_outlives_its_bundle)
{
    Route route;
    Refusal refusal;
    cr_assert(ask((RouteQuery){.from = "1", .to = "3"}, &route, &refusal));
    cr_assert(route_exists(&route) && route.leg_count == 2);
    cr_expect(route.legs[0].area == 2 && route.legs[1].area == 3);
}

Test(route_queries, no_route_is_an_answer_that_names_the_obstacle)
{
    Route route;
    Refusal refusal;
    cr_assert(ask((RouteQuery){.from = "1", .to = "4"}, &route, &refusal));
    cr_expect(route.obstacle == OBSTACLE_TRAVEL);
    cr_expect(route.missing_travel == MUSTER_TRAVEL_ROCKET_JUMP);

    const char *off[] = {"2"};
    cr_assert(ask((RouteQuery){.from = "1", .to = "3", .off = {off, 1}}, &route, &refusal));
    cr_expect(route.obstacle == OBSTACLE_DISCONNECTED_OR_OFF);
}

Test(route_queries, a_malformed_end_and_a_missing_one_are_refused_differently)
{
    Route route;
    Refusal refusal;
    cr_assert(!ask((RouteQuery){.from = "1,2", .to = "3"}, &route, &refusal));
    cr_expect(refusal.kind == REFUSAL_MALFORMED);
    expect_contains(refusal.message, "a point is three numbers");

    cr_assert(!ask((RouteQuery){.from = "1", .to = "9"}, &route, &refusal));
    cr_expect(refusal.kind == REFUSAL_UNANSWERABLE);
    expect_contains(refusal.message, "there is no area 9");
}
