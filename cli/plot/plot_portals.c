// The portals of a map's picture, and the ways round those that were dropped.
#include "cli/plot/plot_scene.h"
#include "compile/maps/geometry/winding.h"
#include "compile/maps/map_twins.h"

#define LEAK_STYLE "fill='none' stroke='" SVG_ALARM "' stroke-width='2.2' stroke-dasharray='6 3'"
#define LEAK_CASING "fill='none' stroke='#fff' stroke-width='4'"
#define CAUSE_SYMBOL                                                              \
    "<circle r='6.5' fill='#fff' stroke='" SVG_ALARM "' stroke-width='2'/><path " \
    "d='M-3-3l6 6m0-6l-6 6' stroke='" SVG_ALARM "' stroke-width='2'/>"
#define AUTOMATIC_SYMBOL                                                              \
    "<path d='M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z' fill='" SVG_PAPER "' stroke='" SVG_INK \
    "' stroke-width='1.4'/>"

enum { MOST_LISTED = 32 };

static const char *body_label(const Scene *scene, const Body *body)
{
    const MapSpace *source = scene->map->source;
    const Brush *brush = body->brush;
    if (source && source != scene->map->judged) {
        const Body *twin = body_twin(body, source);
        if (!twin) return scene_text(scene, "b%u", (unsigned)brush->number);
        brush = twin->brush;
    }
    if (!source || brush->entity == 0) return scene_text(scene, "%u", (unsigned)brush->number);
    return scene_text(scene, "%u:%u", (unsigned)brush->entity, (unsigned)brush->number);
}

const char *portal_label(const Scene *scene, const PortalVerdict *verdict)
{
    return body_label(scene, verdict->body);
}

Box portal_reach(const PortalVerdict *verdict)
{
    Box reach = verdict->body->hull.bounds;
    for (size_t i = 0; i < verdict->trail_length; i++)
        reach = box_including(reach, verdict->trail[i]);
    return portal_cause_has_place(verdict) ? box_including(reach, verdict->at) : reach;
}

// Short enough for a row of the legend.
static const char *cause_text(const Scene *scene, const PortalVerdict *v)
{
    const char *at = scene_point_text(scene, v->at);
    switch (v->cause) {
    case PORTAL_SOUND: return "works";
    case PORTAL_LEANS_ON_AUTOMATIC: return scene_text(scene, "needs bspc's own portal at %s", at);
    case PORTAL_HAS_NO_AREA: return "it has no area";
    case PORTAL_HAS_NO_LINK: return "no bot can stand in it";
    case PORTAL_IS_HATCH: return "it is a hatch";
    case PORTAL_IS_ONE_SIDED: return "it is entered from one side only";
    case PORTAL_TOUCHES_PORTAL: return scene_text(scene, "it touches the portal at %s", at);
    case PORTAL_HAS_THIRD_CLUSTER: return "it touches a third cluster";
    case PORTAL_IS_BYPASSED_BY_LINK:
        return scene_text(scene, "a %s from %s", travel_name(v->link->type), at);
    case PORTAL_IS_BYPASSED_BY_OPENING: return scene_text(scene, "an opening at %s", at);
    case PORTAL_IS_BYPASSED_BY_PORTAL:
        return scene_text(scene, "a way round through portal %s", body_label(scene, v->culprit));
    case PORTAL_IS_UNEXPLAINED: break;
    }
    return "it is not between two clusters";
}

static const char *tooltip_of(const Scene *scene, const PortalVerdict *v)
{
    const char *portal = scene_text(scene, "Clusterportal %s at %s", portal_label(scene, v),
                                    scene_point_text(scene, box_centre(v->body->hull.bounds)));
    if (v->cause == PORTAL_SOUND) return scene_text(scene, "%s works", portal);
    return scene_text(scene, "%s %s %s", portal,
                      portal_works(v) ? "works, but" : "is dropped:", cause_text(scene, v));
}

static BadgeKind badge_of(const PortalVerdict *verdict)
{
    return portal_works(verdict) ? BADGE_WORKING : BADGE_DROPPED;
}

// A brush that ends at the lowest height belongs to the floor below.
static bool is_shown(const Scene *scene, const PortalVerdict *verdict)
{
    Box bounds = verdict->body->hull.bounds;
    bounds.high.z -= 1;
    return verdict == scene->chosen || scene_shows(scene, bounds);
}

static bool is_explained(const Scene *scene, const PortalVerdict *verdict)
{
    return scene->chosen ? verdict == scene->chosen : is_shown(scene, verdict);
}

// Returns how many there are.
static size_t mark_automatic_portals(Scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->floors.count; i++) {
        const PlanFloor *floor = &scene->floors.items[i];
        const AasArea *area = &scene->map->areas->areas[floor->area];
        const Vec3 at = polygon_centre(floor->shape);
        if (area->cluster >= 0 || !(area->contents & AREA_ROUTEPORTAL) ||
            !svg_shows(&scene->page.view, (Box){at, at}))
            continue;
        scene_mark(
            scene, &scene->page.picture, at, scene_faded(scene, at, AUTOMATIC_SYMBOL),
            scene_text(scene, "A portal that bspc added, at %s", scene_point_text(scene, at)));
        count++;
    }
    return count;
}

static void trace_brush(SvgPath *path, const SvgView *view, const Hull *hull)
{
    for (size_t i = 0; i < hull->face_count; i++) {
        if (hull->planes[i].normal.z <= 0) continue;
        Winding face;
        winding_of_plane(&face, hull->planes[i]);
        for (size_t j = 0; j < hull->face_count; j++) {
            if (j != i) winding_clip(&face, hull->planes[j], 0.01);
        }
        svg_polygon(path, view, face.points, face.count);
    }
}

static void draw_brush(Scene *scene, const PortalVerdict *verdict)
{
    Buffer *out = &scene->page.picture;
    const char *fill = portal_works(verdict) ? SVG_INK : SVG_ALARM;
    SvgPath path = {.data.memory = out->memory};
    trace_brush(&path, &scene->page.view, &verdict->body->hull);
    svg_open_group(out, tooltip_of(scene, verdict));
    svg_draw(out, &path, "fill='none' stroke='" SVG_PAPER "' stroke-width='4'");
    svg_draw(out, &path, "fill='%s' fill-opacity='.7' stroke='%s' stroke-width='2'", fill, fill);
    svg_close_group(out);
    svg_path_free(&path);
    scene_claim(scene, svg_project(&scene->page.view, box_centre(verdict->body->hull.bounds)), 14,
                14);
}

static void draw_leak(Scene *scene, const PortalVerdict *verdict)
{
    Buffer *out = &scene->page.picture;
    SvgPath path = {.data.memory = out->memory};
    svg_polyline(&path, &scene->page.view, verdict->trail, verdict->trail_length);
    svg_open_group(out, scene_text(scene, "The way round portal %s", portal_label(scene, verdict)));
    svg_draw(out, &path, LEAK_CASING);
    svg_draw(out, &path, LEAK_STYLE);
    svg_close_group(out);
    svg_path_free(&path);
}

static void mark_cause(Scene *scene, const PortalVerdict *verdict)
{
    scene_mark(scene, &scene->labels, verdict->at, CAUSE_SYMBOL, tooltip_of(scene, verdict));
    scene_claim(scene, svg_project(&scene->page.view, verdict->at), 14, 14);
}

static void label_brush(Scene *scene, const PortalVerdict *verdict)
{
    scene_label(scene, box_centre(verdict->body->hull.bounds), badge_of(verdict),
                portal_label(scene, verdict), tooltip_of(scene, verdict));
}

static bool leaks(const Scene *scene, const PortalVerdict *verdict)
{
    return is_explained(scene, verdict) && verdict->trail_length > 0;
}

static bool has_marked_cause(const Scene *scene, const PortalVerdict *verdict)
{
    // Another portal that is to blame has its own mark.
    return is_explained(scene, verdict) && portal_cause_has_place(verdict) &&
           (scene->chosen || verdict->cause != PORTAL_IS_BYPASSED_BY_PORTAL);
}

static bool is_shown_working(const Scene *scene, const PortalVerdict *verdict)
{
    return is_shown(scene, verdict) && portal_works(verdict);
}

typedef bool PortalTest(const Scene *scene, const PortalVerdict *verdict);

// Returns how many pass the test. `act` may be NULL.
static size_t for_portals(Scene *scene, PortalTest *test,
                          void (*act)(Scene *scene, const PortalVerdict *verdict))
{
    size_t count = 0;
    for (size_t i = 0; i < scene->map->portals.count; i++) {
        const PortalVerdict *verdict = &scene->map->portals.items[i];
        if (!test(scene, verdict)) continue;
        if (act) act(scene, verdict);
        count++;
    }
    return count;
}

static void list_causes(Scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->map->portals.count; i++) {
        const PortalVerdict *v = &scene->map->portals.items[i];
        if (!is_explained(scene, v) || (v->cause == PORTAL_SOUND && !scene->chosen)) continue;
        if (count == 0) svg_legend_heading(&scene->page, "Verdicts");
        if (++count > MOST_LISTED) continue;
        svg_legend_row(&scene->page, scene_badge(scene, badge_of(v), portal_label(scene, v)),
                       cause_text(scene, v));
    }
    if (count <= MOST_LISTED) return;
    svg_legend_row(&scene->page, "",
                   scene_text(scene, "and %zu more, in the tooltips", count - MOST_LISTED));
}

static void add_key(Scene *scene, size_t count, const char *symbol, const char *meaning)
{
    if (count > 0)
        svg_legend_row(&scene->page, symbol, scene_text(scene, "%s (%zu)", meaning, count));
}

void plot_portals(Scene *scene)
{
    const size_t automatic = mark_automatic_portals(scene);
    const size_t brushes = for_portals(scene, is_shown, draw_brush);
    const size_t working = for_portals(scene, is_shown_working, NULL);
    const size_t leaking = for_portals(scene, leaks, draw_leak);
    const size_t causes = for_portals(scene, has_marked_cause, mark_cause);
    for_portals(scene, is_shown, label_brush);
    if (automatic + brushes == 0) return;

    svg_legend_heading(&scene->page, "Portals");
    add_key(scene, working, scene_badge(scene, BADGE_WORKING, "n"), "Brush n works");
    add_key(scene, brushes - working, scene_badge(scene, BADGE_DROPPED, "n"), "Brush n is dropped");
    add_key(scene, automatic, AUTOMATIC_SYMBOL, "Added by bspc");
    if (leaking > 0) {
        svg_legend_row(&scene->page,
                       "<path d='M-16 0h32' " LEAK_CASING "/><path d='M-16 0h32' " LEAK_STYLE "/>",
                       "The way round a portal");
    }
    if (causes > 0) svg_legend_row(&scene->page, CAUSE_SYMBOL, "Where the cause is");
    list_causes(scene);
}
