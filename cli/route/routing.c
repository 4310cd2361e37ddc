#include "cli/route/routing.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "cli/bundles.h"
#include "cli/console.h"
#include "cli/needs.h"
#include "cli/route/route_ends.h"
#include "runtime/tables.h"

const Option allow_option = {"allow", 0, "KINDS",
                             "also travel in these ways: any that --avoid takes, rocket-jump, "
                             "bfg-jump, grapple, trick-jump, slime, lava, do-not-enter, bridge, "
                             "not-team-1, not-team-2, or all"};
const Option avoid_option = {
    "avoid", 0, "KINDS",
    "do not travel in these ways: walk, crouch, barrier-jump, jump, ladder, ledge, swim, "
    "water-jump, teleport, elevator, jump-pad, platform, water"};
const Option off_option = {"off", 0, "PLACE",
                           "close this door, or switch off this area or the one there; may repeat"};

static const struct {
    uint32_t flags;
    const char *name;
} travel_names[] = {
    {MUSTER_TRAVEL_WALK, "walk"},
    {MUSTER_TRAVEL_CROUCH, "crouch"},
    {MUSTER_TRAVEL_BARRIER_JUMP, "barrier-jump"},
    {MUSTER_TRAVEL_JUMP, "jump"},
    {MUSTER_TRAVEL_LADDER, "ladder"},
    {MUSTER_TRAVEL_LEDGE, "ledge"},
    {MUSTER_TRAVEL_SWIM, "swim"},
    {MUSTER_TRAVEL_WATER_JUMP, "water-jump"},
    {MUSTER_TRAVEL_TELEPORT, "teleport"},
    {MUSTER_TRAVEL_ELEVATOR, "elevator"},
    {MUSTER_TRAVEL_JUMP_PAD, "jump-pad"},
    {MUSTER_TRAVEL_PLATFORM, "platform"},
    {MUSTER_TRAVEL_WATER, "water"},
    {MUSTER_TRAVEL_ROCKET_JUMP, "rocket-jump"},
    {MUSTER_TRAVEL_BFG_JUMP, "bfg-jump"},
    {MUSTER_TRAVEL_GRAPPLE, "grapple"},
    {MUSTER_TRAVEL_TRICK_JUMP, "trick-jump"},
    {MUSTER_TRAVEL_SLIME, "slime"},
    {MUSTER_TRAVEL_LAVA, "lava"},
    {MUSTER_TRAVEL_DO_NOT_ENTER, "do-not-enter"},
    {MUSTER_TRAVEL_BRIDGE, "bridge"},
    {MUSTER_TRAVEL_NOT_TEAM_1, "not-team-1"},
    {MUSTER_TRAVEL_NOT_TEAM_2, "not-team-2"},
    {NAV_ALL_TRAVEL, "all"},
};

const char *travel_word(uint32_t flag)
{
    for (size_t i = 0; i < COUNT_OF(travel_names); i++) {
        if (travel_names[i].flags == flag) return travel_names[i].name;
    }
    return "";
}

// 0 after reporting that there is no such name.
static uint32_t travel_named(const Arguments *arguments, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(travel_names); i++) {
        if (str_is(name, travel_names[i].name)) return travel_names[i].flags;
        suggest_consider(&suggestion, str_from(travel_names[i].name));
    }
    usage_error(arguments, "there is no way of travel '%.*s'%s", STR_ARG(name),
                did_you_mean(arguments->arena, "", suggestion.best));
    return 0;
}

// The options apply in the order given, so "--avoid all --allow walk" means what it says.
static bool read_travel(const Arguments *arguments, uint32_t *travel)
{
    *travel = MUSTER_TRAVEL_DEFAULT;
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption given = arguments->options.items[i];
        if (given.option != &allow_option && given.option != &avoid_option) continue;
        Str rest = str_from(given.value);
        do {
            const uint32_t flags = travel_named(arguments, str_trim(str_cut(&rest, ',')));
            if (flags == 0) return false;
            *travel = given.option == &allow_option ? *travel | flags : *travel & ~flags;
        } while (rest.length > 0);
    }
    return true;
}

ExitStatus router_open_bundle(Router *router, const muster_bundle *bundle)
{
    muster_navigator_options options = muster_navigator_options_default();
    options.cache_bytes = 0;
    const muster_status status = muster_navigator_create(bundle, &options, &router->navigator);
    router->map = bundle->map;
    router->terrain = bundle->map ? NULL : bundle->terrain;
    if (status == MUSTER_OK) return STATUS_FINE;
    complain("%s", status == MUSTER_NOT_FOUND ? "there is no map in the bundle, and no terrain"
                                              : muster_status_text(status));
    return STATUS_CANNOT_WORK;
}

ExitStatus router_open_map(Router *router, const MapModel *map)
{
    router->compiled = bundle_of_contents(&(BundleContents){.map = map, .omits_landmarks = true});
    return router->compiled ? router_open_bundle(router, router->compiled) : STATUS_CANNOT_WORK;
}

ExitStatus router_open(Router *router, const Arguments *arguments, const Project *project)
{
    *router = (Router){.arguments = arguments};
    if (named_bundle(project)) return router_open_bundle(router, named_bundle(project));
    if (is_about_terrain(project)) {
        const muster_bundle *bundle = NULL;
        const ExitStatus status = terrain_bundle(project, &bundle, &router->compiled);
        return status == STATUS_FINE ? router_open_bundle(router, bundle) : status;
    }
    const ExitStatus status = require_map(project);
    return status == STATUS_FINE ? router_open_map(router, project->map) : status;
}

ExitStatus router_find(Router *router, const char *from, const char *to, Route *route)
{
    *route = (Route){0};
    if (!read_travel(router->arguments, &route->travel) ||
        !route_end_find(router, from, &route->from) || !route_end_find(router, to, &route->to)) {
        return STATUS_CANNOT_WORK;
    }
    const StringList off = argument_values(router->arguments, &off_option);
    for (size_t i = 0; i < off.count; i++) {
        if (!route_end_switch_off(router, off.items[i])) return STATUS_CANNOT_WORK;
    }
    const muster_status status = muster_navigator_route(
        router->navigator, route->from.spot, route->to.spot, route->travel, &route->time);
    if (status == MUSTER_LIMIT_REACHED) {
        complain("the route has more legs than the limit of %d", LIMIT_TERRAIN_LEGS);
        return STATUS_FAULTY_INPUT;
    }
    route->exists = status == MUSTER_OK;
    while (muster_navigator_leg(router->navigator, route->leg_count)) route->leg_count++;
    route->legs = ARENA_ARRAY(router->arguments->arena, muster_leg, route->leg_count);
    if (!route->legs) return STATUS_CANNOT_WORK;
    for (size_t i = 0; i < route->leg_count; i++)
        route->legs[i] = *muster_navigator_leg(router->navigator, i);
    return STATUS_FINE;
}

void router_close(Router *router)
{
    muster_navigator_free(router->navigator);
    muster_bundle_free(router->compiled);
}
