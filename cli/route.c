// muster route
#include "cli/options.h"

#include "cli/console.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "output/answers.h"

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

// The options apply in the order given, so "--avoid all --allow walk" means what it says.
static bool read_travel(const Arguments *arguments, uint32_t *travel, Refusal *refusal)
{
    *travel = MUSTER_TRAVEL_DEFAULT;
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption given = arguments->options.items[i];
        if (given.option != &allow_option && given.option != &avoid_option) continue;
        uint32_t named = 0;
        if (!travel_parse(str_from(given.value), &named, refusal)) return false;
        *travel = given.option == &allow_option ? *travel | named : *travel & ~named;
    }
    return true;
}

ExitStatus route_in_bundle(const Arguments *arguments, const muster_bundle *bundle,
                           const char *from, const char *to, Route *route)
{
    RouteQuery query = {.from = from, .to = to, .off = argument_values(arguments, &off_option)};
    Refusal refusal = {.arena = arguments->arena};
    const bool is_answered = read_travel(arguments, &query.travel, &refusal) &&
                             route_find(arguments->arena, bundle, &query, route, &refusal);
    return is_answered ? STATUS_FINE : report_refusal(arguments, &refusal);
}

ExitStatus route_on_map(const Arguments *arguments, const MapModel *map, const char *from,
                        const char *to, Route *route)
{
    muster_bundle *bundle =
        bundle_of_contents(&(BundleContents){.map = map, .omits_landmarks = true});
    if (!bundle) return STATUS_CANNOT_WORK;
    const ExitStatus status = route_in_bundle(arguments, bundle, from, to, route);
    muster_bundle_free(bundle);
    return status;
}

static ExitStatus find(const Arguments *arguments, const Project *project, Route *route)
{
    const char *from = arguments->operands.items[1];
    const char *to = arguments->operands.items[2];
    const muster_bundle *bundle = named_bundle(project);
    if (bundle) return route_in_bundle(arguments, bundle, from, to, route);
    if (!is_about_terrain(project)) {
        const ExitStatus status = require_map(project);
        return status == STATUS_FINE ? route_on_map(arguments, project->map, from, to, route)
                                     : status;
    }
    muster_bundle *compiled = NULL;
    ExitStatus status = terrain_bundle(project, &bundle, &compiled);
    if (status == STATUS_FINE) status = route_in_bundle(arguments, bundle, from, to, route);
    muster_bundle_free(compiled);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    Project *project =
        open_inputs(arguments, (ProjectRequest){.paths = {arguments->operands.items, 1},
                                                .overrides.lowest = SEVERITY_WARNING,
                                                .stage = STAGE_READ});
    Route route;
    const ExitStatus status = project ? find(arguments, project, &route) : STATUS_CANNOT_WORK;
    if (status == STATUS_FINE && as_json) {
        json_print_line(stdout, route_json(&route, project->map && map_is_predicted(project->map)));
    } else if (status == STATUS_FINE) {
        Buffer text = {.memory = console_memory()};
        route_append_text(&text, arguments->arena, &route);
        print_buffer(stdout, &text);
    }
    project_free(project);
    return status;
}

const Command route_command = {
    .name = "route",
    .operands = "MAP FROM TO",
    .fewest_operands = 3,
    .most_operands = 3,
    .summary = "find the fastest way across a map or a terrain",
    .description = "Reads a Quake 3 map's .map, .bsp, .aas or .pk3, or a bundle, and lists each "
                   "move of the fastest route that a bot can take. FROM and TO are area numbers, "
                   "points written x,y,z, or entities by targetname or classname; NAME:2 is the "
                   "second of that name. Over a heightmap or a terrain's bundle the route is on "
                   "foot, and an end is x,y in metres or the name of a zone.",
    .examples = "muster route examples/halls.map info_player_deathmatch item_armor_body\n"
                "muster route examples/halls.map 128,128,24 item_armor_body --allow rocket-jump\n"
                "muster route examples/heath/heath.asc 420,380 1120,1520",
    .options = (const Option *const[]){ROUTING_OPTIONS, MAP_OPTIONS, &text_or_json_option,
                                       &config_option, NULL},
    .run = run,
};
