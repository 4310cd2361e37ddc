// The portals in the picture of a map, and the ways round those that were dropped.
#include "output/plots/map_scene.h"

#include "compile/maps/geometry/winding.h"
#include "compile/maps/map_twins.h"
#include "compile/maps/portals/clusters.h"

#define LEAK_STYLE "fill='none' stroke='" SVG_ALARM "' stroke-width='2.2' stroke-dasharray='6 3'"
#define LEAK_CASING "fill='none' stroke='#fff' stroke-width='4'"
#define CAUSE_SYMBOL                                                              \
    "<circle r='6.5' fill='#fff' stroke='" SVG_ALARM "' stroke-width='2'/><path " \
    "d='M-3-3l6 6m0-6l-6 6' stroke='" SVG_ALARM "' stroke-width='2'/>"
#define AUTOMATIC_SYMBOL                                                              \
    "<path d='M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z' fill='" SVG_PAPER "' stroke='" SVG_INK \
    "' stroke-width='1.4'/>"

enum { MOST_VERDICTS_LISTED = 32 };

// The number that `muster advise` gives the brush, or -1 if it is the map's own.
static ptrdiff_t proposal_number(const Scene *scene, const Body *body)
{
    const PortalVerdicts *portals = &scene->map->portals;
    for (size_t i = 0; i < scene->proposal_count; i++) {
        if (portals->items[portals->count - scene->proposal_count + i].body == body)
            return (ptrdiff_t)i;
    }
    return -1;
}

const char *scene_brush_label(const Scene *scene, const Body *body)
{
    const ptrdiff_t proposal = proposal_number(scene, body);
    if (proposal >= 0) return text_format(scene->arena, "+%d", (int)proposal);
    const MapSpace *source = scene->map->source;
    const Brush *brush = body->brush;
    if (source && source != scene->map->judged) {
        const Body *twin = body_twin(body, source);
        if (!twin) return text_format(scene->arena, "b%u", (unsigned)brush->number);
        brush = twin->brush;
    }
    if (!source || brush->entity == 0)
        return text_format(scene->arena, "%u", (unsigned)brush->number);
    return text_format(scene->arena, "%u:%u", (unsigned)brush->entity, (unsigned)brush->number);
}

const PortalVerdict *plot_find_portal(Arena *arena, const MapModel *map, const char *label)
{
    const Scene scene = {.arena = arena, .map = map};
    const Str wanted = str_skip(str_from(label), strncmp(label, "0:", 2) == 0 ? 2 : 0);
    for (size_t i = 0; i < map->portals.count; i++) {
        const PortalVerdict *verdict = &map->portals.items[i];
        if (str_is(wanted, scene_brush_label(&scene, verdict->body))) return verdict;
    }
    return NULL;
}

Box portal_reach(const PortalVerdict *verdict)
{
    Box reach = verdict->body->hull.bounds;
    for (size_t i = 0; i < verdict->trail_length; i++)
        reach = box_including(reach, verdict->trail[i]);
    return portal_cause_has_place(verdict) ? box_including(reach, verdict->at) : reach;
}

double portal_ceiling(const PortalVerdict *verdict)
{
    double highest = fmin(verdict->body->hull.bounds.high.z - 1,
                          verdict->body->hull.bounds.low.z + STANDING_BOX.high.z);
    for (size_t i = 0; i < verdict->trail_length; i++) highest = fmax(highest, verdict->trail[i].z);
    return ceil(highest);
}

// Short enough for a row of the legend.
static const char *cause_text(const Scene *scene, const PortalVerdict *v)
{
    const char *at = scene_point_text(scene, v->at);
    switch (v->cause) {
    case PORTAL_VALID: return "works";
    case PORTAL_NEEDS_AUTOMATIC:
        return text_format(scene->arena, "needs %s's own portal at %s", map_areas_maker(scene->map),
                           at);
    case PORTAL_HAS_NO_AREA: return "it has no area";
    case PORTAL_HAS_NO_REACHABILITY: return "no bot can stand in it";
    case PORTAL_IS_UNUSED: return "no route leads through it";
    case PORTAL_IS_HATCH: return "it is a hatch";
    case PORTAL_IS_ONE_SIDED: return "it is entered from one side only";
    case PORTAL_TOUCHES_PORTAL: return text_format(scene->arena, "it touches the portal at %s", at);
    case PORTAL_HAS_THIRD_CLUSTER: return "it touches a third cluster";
    case PORTAL_IS_BYPASSED_BY_REACHABILITY:
        return text_format(scene->arena, "a %s from %s", travel_name(v->reach->type), at);
    case PORTAL_IS_BYPASSED_BY_OPENING: return text_format(scene->arena, "an opening at %s", at);
    case PORTAL_IS_BYPASSED_BY_PORTAL:
        return text_format(scene->arena, "a way round through portal %s",
                           scene_brush_label(scene, v->culprit));
    case PORTAL_IS_UNEXPLAINED: break;
    }
    return "it is not between two clusters";
}

static const char *tooltip_of(const Scene *scene, const PortalVerdict *v)
{
    const char *portal =
        text_format(scene->arena, "Clusterportal %s at %s", scene_brush_label(scene, v->body),
                    scene_point_text(scene, box_centre(v->body->hull.bounds)));
    if (v->cause == PORTAL_VALID) return text_format(scene->arena, "%s works", portal);
    return text_format(scene->arena, "%s %s %s", portal,
                       portal_works(v) ? "works, but" : "is dropped:", cause_text(scene, v));
}

static BadgeKind badge_of(const Scene *scene, const PortalVerdict *verdict)
{
    if (proposal_number(scene, verdict->body) >= 0) return BADGE_PROPOSED;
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
        if (floor->is_backdrop || !area_is_doorway_portal(area) ||
            !svg_shows(&scene->page.view, (Box){at, at}))
            continue;
        scene_mark(scene, &scene->page.picture, at, scene_faded(scene, at, AUTOMATIC_SYMBOL),
                   text_format(scene->arena, "A portal that %s added in a doorway, at %s",
                               map_areas_maker(scene->map), scene_point_text(scene, at)));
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
    svg_open_group(out, text_format(scene->arena, "The way round portal %s",
                                    scene_brush_label(scene, verdict->body)));
    svg_draw(out, &path, LEAK_CASING);
    svg_draw(out, &path, LEAK_STYLE);
    svg_close_group(out);
    svg_path_free(&path);
}

static void list_causes(Scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->map->portals.count; i++) {
        const PortalVerdict *v = &scene->map->portals.items[i];
        if (!is_explained(scene, v) || (v->cause == PORTAL_VALID && !scene->chosen)) continue;
        if (count == 0) svg_legend_heading(&scene->page, "Verdicts");
        if (++count > MOST_VERDICTS_LISTED) continue;
        svg_legend_row(&scene->page,
                       scene_badge(scene, badge_of(scene, v), scene_brush_label(scene, v->body)),
                       cause_text(scene, v));
    }
    if (count <= MOST_VERDICTS_LISTED) return;
    svg_legend_row(
        &scene->page, "",
        text_format(scene->arena, "and %zu more, in the tooltips", count - MOST_VERDICTS_LISTED));
}

void scene_draw_portals(Scene *scene)
{
    const size_t automatic = mark_automatic_portals(scene);
    const PortalVerdict *portals = scene->map->portals.items;
    const size_t count = scene->map->portals.count;
    size_t brushes = 0;
    size_t working = 0;
    size_t proposed = 0;
    bool has_leak = false;
    bool has_cause = false;
    for (size_t i = 0; i < count; i++) {
        if (!is_shown(scene, &portals[i])) continue;
        draw_brush(scene, &portals[i]);
        brushes++;
        working += portal_works(&portals[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const PortalVerdict *v = &portals[i];
        if (!is_explained(scene, v)) continue;
        if (v->trail_length > 0) draw_leak(scene, v);
        has_leak |= v->trail_length > 0;
        // Another portal that is to blame has its own mark.
        if (!portal_cause_has_place(v) ||
            (!scene->chosen && v->cause == PORTAL_IS_BYPASSED_BY_PORTAL))
            continue;
        scene_mark(scene, &scene->labels, v->at, CAUSE_SYMBOL, tooltip_of(scene, v));
        scene_claim(scene, svg_project(&scene->page.view, v->at), 14, 14);
        has_cause = true;
    }
    for (size_t i = 0; i < count; i++) {
        const PortalVerdict *v = &portals[i];
        if (!is_shown(scene, v)) continue;
        scene_label(scene, box_centre(v->body->hull.bounds), badge_of(scene, v),
                    scene_brush_label(scene, v->body), tooltip_of(scene, v));
        proposed += badge_of(scene, v) == BADGE_PROPOSED;
    }
    if (automatic + brushes == 0) return;

    svg_legend_heading(&scene->page, "Portals");
    scene_key(scene, proposed, scene_badge(scene, BADGE_PROPOSED, "+n"),
              "Brush n of muster advise");
    scene_key(scene, working - proposed, scene_badge(scene, BADGE_WORKING, "n"), "Brush n works");
    scene_key(scene, brushes - working, scene_badge(scene, BADGE_DROPPED, "n"),
              "Brush n is dropped");
    scene_key(scene, automatic, AUTOMATIC_SYMBOL,
              text_format(scene->arena, "Added by %s", map_areas_maker(scene->map)));
    if (has_leak) {
        svg_legend_row(&scene->page,
                       "<path d='M-16 0h32' " LEAK_CASING "/><path d='M-16 0h32' " LEAK_STYLE "/>",
                       "The way round a portal");
    }
    if (has_cause) svg_legend_row(&scene->page, CAUSE_SYMBOL, "Where the cause is");
    list_causes(scene);
}
