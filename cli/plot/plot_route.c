// The route of a map's picture.
#include "cli/plot/plot_scene.h"
#include "runtime/tables.h"

#define CASING "fill='none' stroke-linecap='round' stroke='" SVG_PAPER "' stroke-width='6.5'"
#define ON_FOOT "fill='none' stroke-linecap='round' stroke='#fff' stroke-width='3'"
#define OFF_FOOT ON_FOOT " stroke-dasharray='.1 6'"
#define END_SYMBOL "<circle r='5' fill='#fff' stroke='" SVG_PAPER "' stroke-width='2'/>"
#define KEY(style) "<path d='M-15 0h31' " style "/>"

static bool is_on_foot(const muster_leg *leg)
{
    return (leg->kind & (MUSTER_TRAVEL_WALK | MUSTER_TRAVEL_CROUCH | MUSTER_TRAVEL_SWIM)) != 0;
}

static void trace_legs(const Route *route, const SvgView *view, SvgPath *on_foot, SvgPath *off_foot)
{
    Vec3 at = vec3_from_host(route->from.spot.point);
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        const Vec3 start = vec3_from_host(leg->start);
        svg_polyline(on_foot, view, (Vec3[]){at, start}, 2);
        at = vec3_from_host(leg->end);
        svg_polyline(is_on_foot(leg) ? on_foot : off_foot, view, (Vec3[]){start, at}, 2);
    }
    svg_polyline(on_foot, view, (Vec3[]){at, vec3_from_host(route->to.spot.point)}, 2);
}

static void draw_legs(Scene *scene)
{
    Buffer *out = &scene->page.picture;
    SvgPath on_foot = {.data.memory = out->memory};
    SvgPath off_foot = on_foot;
    trace_legs(scene->route, &scene->page.view, &on_foot, &off_foot);
    svg_draw(out, &off_foot, CASING " stroke-opacity='.6'");
    svg_draw(out, &on_foot, CASING);
    svg_draw(out, &off_foot, OFF_FOOT);
    svg_draw(out, &on_foot, ON_FOOT);
    svg_legend_row(&scene->page, KEY(ON_FOOT), "Walking or swimming");
    if (off_foot.data.count > 0)
        svg_legend_row(&scene->page, KEY(OFF_FOOT), "A jump, fall, ride or teleport");
    svg_path_free(&on_foot);
    svg_path_free(&off_foot);
}

static void mark_end(Scene *scene, const RouteEnd *end, const char *role)
{
    const Vec3 at = vec3_from_host(end->spot.point);
    const char *name =
        *end->label ? end->label : scene_text(scene, "area %u", (unsigned)end->spot.area);
    const char *tooltip = scene_text(scene, "%s at %s", name, scene_point_text(scene, at));
    scene_label(scene, at, BADGE_ROUTE, role, tooltip);
    scene_mark(scene, &scene->labels, at, END_SYMBOL, tooltip);
    svg_legend_row(&scene->page, scene_badge(scene, BADGE_ROUTE, role), name);
}

void plot_route(Scene *scene)
{
    const Route *route = scene->route;
    const NumberText seconds =
        number_format_decimals((double)route->time / MICROSECONDS_PER_SECOND, 2);
    svg_legend_heading(&scene->page, route->exists
                                         ? scene_text(scene, "Fastest route: %s s", seconds.text)
                                         : "There is no route");
    if (route->exists) draw_legs(scene);
    mark_end(scene, &route->from, "from");
    mark_end(scene, &route->to, "to");
}
