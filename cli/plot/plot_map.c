// A Quake 3 map's picture: what the options ask for, and the page as a whole.
#include "base/limits.h"
#include "cli/console.h"
#include "cli/needs.h"
#include "cli/plot/plot.h"
#include "cli/plot/plot_scene.h"

#define SURROUNDINGS 320.0 // shown round a chosen portal and its leak

const Option heights_option = {"heights", 0, "LOW:HIGH",
                               "draw only the floors with z in this range; either may be left out"};
const Option portal_option = {"portal", 0, "BRUSH",
                              "zoom in on the clusterportal of this number, and the way round it"};
const Option from_option = {"from", 0, "PLACE",
                            "draw the fastest route from an area, x,y,z or entity"};
const Option to_option = {"to", 0, "PLACE", "where that route ends"};

static bool parse_height(Str text, double *height)
{
    return text.length == 0 ||
           (number_parse_double(text, height) && fabs(*height) <= LIMIT_MAGNITUDE);
}

static bool choose_heights(Scene *scene, const Arguments *arguments)
{
    const char *given = argument_value(arguments, &heights_option, ":");
    Str high = str_from(given);
    const Str low = str_cut(&high, ':');
    if (strchr(given, ':') && parse_height(low, &scene->heights.low) &&
        parse_height(high, &scene->heights.high) && scene->heights.low <= scene->heights.high)
        return true;
    usage_error(arguments, "--heights takes LOW:HIGH, such as -64:128 or :128, not '%s'", given);
    return false;
}

static bool choose_portal(Scene *scene, const Arguments *arguments)
{
    const char *given = argument_value(arguments, &portal_option, NULL);
    if (!given) return true;
    const Str wanted = str_skip(str_from(given), strncmp(given, "0:", 2) == 0 ? 2 : 0);
    for (size_t i = 0; i < scene->map->portals.count; i++) {
        const PortalVerdict *verdict = &scene->map->portals.items[i];
        if (!str_is(wanted, portal_label(scene, verdict))) continue;
        scene->chosen = verdict;
        return true;
    }
    if (scene->map->judged)
        complain("brush '%s' is not a clusterportal; 'muster inspect' lists them", given);
    else
        complain("--portal needs the .bsp or .map that the .aas was made for");
    return false;
}

// Floors above all of the way round would only hide it.
static double ceiling_of(const PortalVerdict *verdict)
{
    double highest = fmin(verdict->body->hull.bounds.high.z - 1,
                          verdict->body->hull.bounds.low.z + STANDING_BOX.high.z);
    for (size_t i = 0; i < verdict->trail_length; i++) highest = fmax(highest, verdict->trail[i].z);
    return ceil(highest);
}

static ExitStatus find_route(const Arguments *arguments, const Project *project, Router *router,
                             Route *route)
{
    const char *from = argument_value(arguments, &from_option, NULL);
    const char *to = argument_value(arguments, &to_option, NULL);
    if (!from || !to) return usage_error(arguments, "a route needs both --from and --to");
    const ExitStatus status = router_open_map(router, project->map);
    return status == STATUS_FINE ? router_find(router, from, to, route) : status;
}

static bool wants_route(const Arguments *arguments)
{
    return argument_first_given(arguments, (const Option *[]){&from_option, &to_option,
                                                              ROUTING_OPTIONS, NULL}) != NULL;
}

static Box subject_of(const Scene *scene)
{
    Box subject =
        scene->chosen ? box_grown(portal_reach(scene->chosen), SURROUNDINGS) : scene->floors.bounds;
    const Route *route = scene->route;
    if (!route) return subject;
    for (size_t i = 0; i < route->leg_count; i++)
        subject = box_including(subject, vec3_from_host(route->legs[i].end));
    subject = box_including(subject, vec3_from_host(route->from.spot.point));
    return box_including(subject, vec3_from_host(route->to.spot.point));
}

static void append_count(Buffer *out, const char *before, size_t count, const char *noun)
{
    buffer_format(out, "%s%zu %s%s", before, count, noun, plural(count));
}

static const char *subtitle_of(const Scene *scene)
{
    const MapModel *map = scene->map;
    size_t dropped = 0;
    for (size_t i = 0; i < map->portals.count; i++)
        dropped += !portal_works(&map->portals.items[i]);
    Buffer text = {.memory = scene->arena->memory};
    append_count(&text, "", map->areas->area_count - 1, "area");
    append_count(&text, ", ", map->areas->cluster_count - 1, "cluster");
    if (map->judged) append_count(&text, "; ", map->portals.count, "clusterportal");
    if (map->portals.count > 0) buffer_format(&text, ", %zu dropped", dropped);
    if (map_is_predicted(map)) buffer_append(&text, STR(", as predicted from muster's own areas"));
    if (map->is_stale) buffer_append(&text, STR("; the .aas was made for another .bsp"));
    const Heights heights = scene->heights;
    if (isfinite(heights.low) || isfinite(heights.high))
        buffer_append(&text, STR(". Floors with z"));
    if (isfinite(heights.low)) buffer_format(&text, " from %s", svg_number(heights.low).text);
    if (isfinite(heights.high)) buffer_format(&text, " up to %s", svg_number(heights.high).text);
    buffer_push(&text, '.');
    return buffer_finish(&text, scene->arena).start;
}

static void draw(Scene *scene, Buffer *out)
{
    Memory *memory = scene->arena->memory;
    scene->page = svg_page_start(memory, subject_of(scene));
    scene->labels = (Buffer){.memory = memory};
    plot_clusters(scene);
    plot_entities(scene);
    plot_portals(scene);
    if (scene->route) plot_route(scene);
    buffer_append(&scene->page.picture, buffer_text(&scene->labels));
    buffer_free(&scene->labels);
    VEC_FREE(memory, &scene->taken);

    const char *title = scene_text(scene, "%.*s", STR_ARG(scene->map->files.name));
    if (scene->chosen)
        title = scene_text(scene, "%s, portal %s", title, portal_label(scene, scene->chosen));
    svg_page_finish(&scene->page, title, subtitle_of(scene), "units", out);
}

static ExitStatus prepare(Scene *scene, const Arguments *arguments)
{
    if (!choose_heights(scene, arguments) || !choose_portal(scene, arguments))
        return STATUS_CANNOT_WORK;
    const bool has_heights = argument_is_given(arguments, &heights_option);
    if (scene->chosen && !has_heights && !wants_route(arguments))
        scene->heights.high = ceiling_of(scene->chosen);
    if (!floors_find(scene->arena, scene->map->areas, scene->heights, &scene->floors))
        return STATUS_CANNOT_WORK;
    if (scene->floors.count > 0 || scene->chosen) return STATUS_FINE;

    PlanFloors all;
    if (!floors_find(scene->arena, scene->map->areas, ALL_HEIGHTS, &all)) return STATUS_CANNOT_WORK;
    if (all.count == 0) {
        complain("the map has no floor");
    } else {
        complain("no floor is at those heights; they lie from %ld to %ld",
                 lround(all.items[0].height), lround(all.items[all.count - 1].height));
    }
    return STATUS_CANNOT_WORK;
}

ExitStatus plot_map(const Arguments *arguments, const Project *project, Buffer *out)
{
    Scene scene = {arguments->arena, project->map, .heights = ALL_HEIGHTS};
    Router router = {.arguments = arguments};
    Route route;
    ExitStatus status = require_map(project);
    if (status == STATUS_FINE) status = prepare(&scene, arguments);
    if (status == STATUS_FINE && wants_route(arguments)) {
        status = find_route(arguments, project, &router, &route);
        scene.route = &route;
    }
    if (status == STATUS_FINE) draw(&scene, out);
    router_close(&router);
    return status;
}
