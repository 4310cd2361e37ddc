// A Quake 3 map from above. The floors, entities, portals and route are drawn in that order, and
// each adds its rows to the legend. Labels go on top, each in the nearest place that is still free.
#include <assert.h>

#include "base/maths.h"
#include "compile/maps/geometry/winding.h"
#include "compile/maps/map_twins.h"
#include "output/plots/plots.h"

#define FAINT "opacity='.45'"
#define SURROUNDINGS 320.0 // shown round a chosen portal and its leak

typedef struct {
    Arena *arena;
    const MapModel *map;
    const PortalVerdict *chosen; // the only portal to explain; or NULL
    const Route *route;          // or NULL
    Heights heights;
    PlanFloors floors;
    SvgPage page;
    Buffer labels;      // go on top of all else
    VEC(SvgRect) taken; // by them
    bool has_faint_marks;
} Scene;

// Marks and labels

#define BADGE_HEIGHT 16.0
#define BADGE_FONT_SIZE 11.0
#define RING_SPACING 16.0

// Beyond MOST_CLAIMS no label has room anyway, and the search for it would take ever longer.
enum { RINGS = 6, DIRECTIONS = 12, MOST_CLAIMS = 1024 };

typedef enum { BADGE_WORKING, BADGE_DROPPED, BADGE_ROUTE } BadgeKind;

// They differ in shape and lightness, and not in hue alone.
static const struct {
    const char *plate, *ink;
    int radius;
} badges[] = {[BADGE_WORKING] = {SVG_INK, SVG_PAPER, 8},
              [BADGE_DROPPED] = {SVG_ALARM, "#fff", 0},
              [BADGE_ROUTE] = {SVG_PAPER, SVG_INK, 4}};

// As the findings write it.
static const char *point_text(const Scene *scene, Vec3 point)
{
    return text_format(scene->arena, "%lld %lld %lld", llround(point.x), llround(point.y),
                       llround(point.z));
}

// Whether something that stands on the ground, with these bounds, is in the picture.
static bool shows_box(const Scene *scene, Box box)
{
    return box.low.z <= scene->heights.high && box.high.z >= scene->heights.low &&
           svg_shows(&scene->page.view, box);
}

static double badge_width(const char *text)
{
    return round(svg_text_width(text, BADGE_FONT_SIZE)) + 10;
}

// A short text of our own on a plate, as a symbol.
static const char *badge(const Scene *scene, BadgeKind kind, const char *text)
{
    const double width = badge_width(text);
    return text_format(scene->arena,
                       "<rect x='%s' y='-8' width='%.0f' height='%.0f' rx='%d' fill='%s' "
                       "stroke='%s'/><text y='4' text-anchor='middle' font-size='%.0f' "
                       "font-weight='bold' fill='%s'>%s</text>",
                       svg_number(-width / 2).text, width, BADGE_HEIGHT, badges[kind].radius,
                       badges[kind].plate, badges[kind].ink, BADGE_FONT_SIZE, badges[kind].ink,
                       text);
}

static bool overlap(SvgRect a, SvgRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// Keeps later labels off a rectangle round `at`. False if some of it is taken already.
static bool claim(Scene *scene, SvgPoint at, double width, double height)
{
    const SvgRect frame = scene->page.view.frame;
    const SvgRect rect = {at.x - width / 2, at.y - height / 2, width, height};
    if (scene->taken.count >= MOST_CLAIMS || rect.x < frame.x || rect.y < frame.y ||
        rect.x + width > frame.x + frame.width || rect.y + height > frame.y + frame.height)
        return false;
    for (size_t i = 0; i < scene->taken.count; i++) {
        if (overlap(rect, scene->taken.items[i])) return false;
    }
    return VEC_PUSH(scene->arena->memory, &scene->taken, rect);
}

static SvgPoint find_room(Scene *scene, SvgPoint near, double width)
{
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const double angle = 30 + 360.0 * i / DIRECTIONS;
            const double reach = ring * RING_SPACING;
            const SvgPoint at = {near.x + maths_cos(angle) * (reach + width / 2),
                                 near.y - maths_sin(angle) * (reach + BADGE_HEIGHT / 2)};
            if (claim(scene, at, width + 4, BADGE_HEIGHT + 4)) return at;
        }
    }
    return near;
}

// Puts a badge where there is room near `at`, with a line to there.
static void add_label(Scene *scene, Vec3 at, BadgeKind kind, const char *text, const char *tooltip)
{
    const SvgPoint from = svg_project(&scene->page.view, at);
    const SvgPoint to = find_room(scene, from, badge_width(text));
    SvgPath leader = {.data.memory = scene->arena->memory};
    svg_move(&leader, from);
    svg_line(&leader, to);
    svg_draw(&scene->page.picture, &leader, "stroke='" SVG_PAPER "' stroke-width='2.6'");
    svg_draw(&scene->page.picture, &leader, "stroke='" SVG_INK "'");
    svg_path_free(&leader);
    svg_open_group(&scene->labels, tooltip);
    svg_symbol(&scene->labels, to, badge(scene, kind, text));
    svg_close_group(&scene->labels);
}

// Draws a symbol with a tooltip, in the page's picture or among the labels.
static void add_mark(const Scene *scene, Buffer *layer, Vec3 at, const char *symbol,
                     const char *tooltip)
{
    svg_open_group(layer, tooltip);
    svg_symbol(layer, svg_project(&scene->page.view, at), symbol);
    svg_close_group(layer);
}

// The symbol, made faint if a higher floor hides that place.
static const char *faded(Scene *scene, Vec3 at, const char *symbol)
{
    if (!floors_cover(&scene->floors, at)) return symbol;
    scene->has_faint_marks = true;
    return text_format(scene->arena, "<g " FAINT ">%s</g>", symbol);
}

// Floors

enum { MOST_CLUSTERS_LISTED = 10, SHADE_STEPS = 5 };

// Where a cluster's number goes: on its largest floor that no other hides, if there is one.
typedef struct {
    const PlanFloor *floor; // NULL if none is in the picture
    double size;
    bool is_open;
} Site;

static const Site *find_sites(const Scene *scene)
{
    Site *sites = ARENA_ARRAY(scene->arena, Site, scene->map->areas->cluster_count);
    for (size_t i = 0; sites && i < scene->floors.count; i++) {
        const PlanFloor *floor = &scene->floors.items[i];
        if (floor->cluster == 0 || !svg_shows(&scene->page.view, floor->bounds)) continue;
        Site *best = &sites[floor->cluster];
        Site site = {.floor = floor, .size = area_shape_size(floor->shape)};
        if (best->is_open && site.size <= best->size) continue;
        const Vec3 centre = polygon_centre(floor->shape);
        site.is_open = svg_shows(&scene->page.view, (Box){centre, centre}) &&
                       !floors_cover(&scene->floors, centre);
        if (site.is_open || (!best->is_open && site.size > best->size)) *best = site;
    }
    return sites;
}

static void write_number(Scene *scene, const PlanFloor *floor, const char *tooltip)
{
    const Vec3 centre = polygon_centre(floor->shape);
    if (!claim(scene, svg_project(&scene->page.view, centre), 22, 22)) return;
    const char *symbol =
        text_format(scene->arena,
                    "<circle r='10' fill='" SVG_PAPER "' stroke='#%06x' stroke-width='2'/>"
                    "<text y='4' text-anchor='middle' font-size='11'>%d</text>",
                    (unsigned)floor->colour, (int)floor->cluster);
    add_mark(scene, &scene->labels, centre, faded(scene, centre, symbol), tooltip);
}

static void list_clusters(Scene *scene)
{
    const Aas *aas = scene->map->areas;
    const AasCluster **order = clusters_by_size(scene->arena, aas);
    const Site *sites = find_sites(scene);
    size_t shown = 0;
    for (size_t i = 0; order && sites && i + 1 < aas->cluster_count; i++) {
        const PlanFloor *floor = sites[order[i] - aas->clusters].floor;
        if (!floor) continue;
        const char *text =
            text_format(scene->arena, "Cluster %d: %u area%s, %u portal%s", (int)floor->cluster,
                        (unsigned)order[i]->area_count, plural(order[i]->area_count),
                        (unsigned)order[i]->portal_count, plural(order[i]->portal_count));
        write_number(scene, floor, text);
        if (++shown <= MOST_CLUSTERS_LISTED)
            svg_legend_row(&scene->page, svg_swatch(scene->arena, floor->colour), text);
    }
    if (shown > MOST_CLUSTERS_LISTED)
        svg_legend_row(&scene->page, "",
                       text_format(scene->arena, "and %zu more", shown - MOST_CLUSTERS_LISTED));
}

static void explain_surfaces(Scene *scene)
{
    bool has_portal = false;
    bool has_hazard = false;
    bool has_unlinked = false;
    bool has_water = false;
    for (size_t i = 0; i < scene->floors.count; i++) {
        const PlanFloor *floor = &scene->floors.items[i];
        if (!svg_shows(&scene->page.view, floor->bounds)) continue;
        has_portal |= floor->colour == PORTAL_FLOOR_COLOUR;
        has_hazard |= floor->colour == HAZARD_COLOUR;
        has_unlinked |= floor->colour == UNLINKED_COLOUR;
        has_water |= floor->is_wet;
    }
    SvgPage *page = &scene->page;
    if (has_portal)
        svg_legend_row(page, svg_swatch(scene->arena, PORTAL_FLOOR_COLOUR), "In a portal");
    if (has_hazard)
        svg_legend_row(page, svg_swatch(scene->arena, HAZARD_COLOUR), "Lava, slime or hurt");
    if (has_unlinked)
        svg_legend_row(page, svg_swatch(scene->arena, UNLINKED_COLOUR), "In no cluster");
    if (has_water)
        svg_legend_row(page, "<path d='M-12-7h24v14h-24z' " WATER_FILL "/>", "Under water");
}

static void explain_shades(Scene *scene)
{
    const Heights shaded = scene->floors.shaded;
    if (shaded.low == shaded.high) return;
    const char *ramp = "";
    for (int i = 0; i < SHADE_STEPS; i++) {
        ramp =
            text_format(scene->arena, "%s<rect x='%d' y='-7' width='8' height='14' fill='#%06x'/>",
                        ramp, 8 * i - 4 * SHADE_STEPS,
                        (unsigned)floor_shade(svg_palette[0], i / (SHADE_STEPS - 1.0)));
    }
    svg_legend_row(&scene->page, ramp,
                   text_format(scene->arena, "Lighter is higher: z from %lld to %lld",
                               llround(shaded.low), llround(shaded.high)));
}

// Entities

#define OUTLINED " stroke='" SVG_PAPER "'/>"
#define SPAWN_SYMBOL "<path d='M0-6l5.5 10h-11z' fill='" SVG_INK "'" OUTLINED
#define HOVER 64.0 // how far above its floor a mapper may put an entity

static bool is_weapon(const Entity *entity)
{
    return str_starts_with_nocase(entity_class(entity), STR("weapon_"));
}

static bool is_flag(const Entity *entity)
{
    return entity_is_item(entity) && str_ends_with_nocase(entity_class(entity), STR("flag"));
}

static bool is_other_item(const Entity *entity)
{
    return entity_is_item(entity) && !is_weapon(entity) && !is_flag(entity);
}

// Later ones are drawn over earlier ones.
static const struct {
    const char *name;
    bool (*holds)(const Entity *entity);
    const char *symbol;
} entity_kinds[] = {
    {"Item", is_other_item, "<circle r='2.6' fill='" SVG_FAINT_INK "'" OUTLINED},
    {"Weapon", is_weapon, "<path d='M-4-4h8v8h-8z' fill='" SVG_INK "'" OUTLINED},
    {"Spawn point", entity_is_spawn_point, SPAWN_SYMBOL},
    {"Flag", is_flag, "<path d='M-5 8v-16h13l-3 4.5 3 4.5h-10v7z' fill='" SVG_INK "'" OUTLINED},
};

// Returns whether there were any.
static bool mark_kind(Scene *scene, const Level *level, size_t kind)
{
    bool has_any = false;
    for (size_t i = 0; i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        const Vec3 at = entity_origin(entity);
        if (!entity_kinds[kind].holds(entity) ||
            !shows_box(scene, (Box){{at.x, at.y, at.z - HOVER}, at}))
            continue;
        add_mark(scene, &scene->page.picture, at, faded(scene, at, entity_kinds[kind].symbol),
                 text_format(scene->arena, "%.*s at %s", STR_ARG(entity_class(entity)),
                             point_text(scene, at)));
        has_any = true;
    }
    return has_any;
}

static void draw_entities(Scene *scene)
{
    const Level *level = scene->map->judged ? scene->map->judged->level : NULL;
    size_t listed = 0;
    for (size_t kind = 0; level && kind < COUNT_OF(entity_kinds); kind++) {
        if (!mark_kind(scene, level, kind)) continue;
        if (listed++ == 0) svg_legend_heading(&scene->page, "Entities");
        svg_legend_row(&scene->page, entity_kinds[kind].symbol, entity_kinds[kind].name);
    }
    if (scene->has_faint_marks)
        svg_legend_row(&scene->page, "<g " FAINT ">" SPAWN_SYMBOL "</g>",
                       "Faint: under a higher floor");
}

// Portals, and the ways round those that were dropped

#define LEAK_STYLE "fill='none' stroke='" SVG_ALARM "' stroke-width='2.2' stroke-dasharray='6 3'"
#define LEAK_CASING "fill='none' stroke='#fff' stroke-width='4'"
#define CAUSE_SYMBOL                                                              \
    "<circle r='6.5' fill='#fff' stroke='" SVG_ALARM "' stroke-width='2'/><path " \
    "d='M-3-3l6 6m0-6l-6 6' stroke='" SVG_ALARM "' stroke-width='2'/>"
#define AUTOMATIC_SYMBOL                                                              \
    "<path d='M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z' fill='" SVG_PAPER "' stroke='" SVG_INK \
    "' stroke-width='1.4'/>"

enum { MOST_VERDICTS_LISTED = 32 };

static const char *body_label(const Scene *scene, const Body *body)
{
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
        if (str_is(wanted, body_label(&scene, verdict->body))) return verdict;
    }
    return NULL;
}

// The portal, its cause and the way round it.
static Box portal_reach(const PortalVerdict *verdict)
{
    Box reach = verdict->body->hull.bounds;
    for (size_t i = 0; i < verdict->trail_length; i++)
        reach = box_including(reach, verdict->trail[i]);
    return portal_cause_has_place(verdict) ? box_including(reach, verdict->at) : reach;
}

// Short enough for a row of the legend.
static const char *cause_text(const Scene *scene, const PortalVerdict *v)
{
    const char *at = point_text(scene, v->at);
    switch (v->cause) {
    case PORTAL_VALID: return "works";
    case PORTAL_NEEDS_AUTOMATIC:
        return text_format(scene->arena, "needs bspc's own portal at %s", at);
    case PORTAL_HAS_NO_AREA: return "it has no area";
    case PORTAL_HAS_NO_REACHABILITY: return "no bot can stand in it";
    case PORTAL_IS_HATCH: return "it is a hatch";
    case PORTAL_IS_ONE_SIDED: return "it is entered from one side only";
    case PORTAL_TOUCHES_PORTAL: return text_format(scene->arena, "it touches the portal at %s", at);
    case PORTAL_HAS_THIRD_CLUSTER: return "it touches a third cluster";
    case PORTAL_IS_BYPASSED_BY_REACHABILITY:
        return text_format(scene->arena, "a %s from %s", travel_name(v->reach->type), at);
    case PORTAL_IS_BYPASSED_BY_OPENING: return text_format(scene->arena, "an opening at %s", at);
    case PORTAL_IS_BYPASSED_BY_PORTAL:
        return text_format(scene->arena, "a way round through portal %s",
                           body_label(scene, v->culprit));
    case PORTAL_IS_UNEXPLAINED: break;
    }
    return "it is not between two clusters";
}

static const char *tooltip_of(const Scene *scene, const PortalVerdict *v)
{
    const char *portal =
        text_format(scene->arena, "Clusterportal %s at %s", body_label(scene, v->body),
                    point_text(scene, box_centre(v->body->hull.bounds)));
    if (v->cause == PORTAL_VALID) return text_format(scene->arena, "%s works", portal);
    return text_format(scene->arena, "%s %s %s", portal,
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
    return verdict == scene->chosen || shows_box(scene, bounds);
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
        add_mark(
            scene, &scene->page.picture, at, faded(scene, at, AUTOMATIC_SYMBOL),
            text_format(scene->arena, "A portal that bspc added, at %s", point_text(scene, at)));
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
    claim(scene, svg_project(&scene->page.view, box_centre(verdict->body->hull.bounds)), 14, 14);
}

static void draw_leak(Scene *scene, const PortalVerdict *verdict)
{
    Buffer *out = &scene->page.picture;
    SvgPath path = {.data.memory = out->memory};
    svg_polyline(&path, &scene->page.view, verdict->trail, verdict->trail_length);
    svg_open_group(out, text_format(scene->arena, "The way round portal %s",
                                    body_label(scene, verdict->body)));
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
        svg_legend_row(&scene->page, badge(scene, badge_of(v), body_label(scene, v->body)),
                       cause_text(scene, v));
    }
    if (count <= MOST_VERDICTS_LISTED) return;
    svg_legend_row(
        &scene->page, "",
        text_format(scene->arena, "and %zu more, in the tooltips", count - MOST_VERDICTS_LISTED));
}

static void add_key(Scene *scene, size_t count, const char *symbol, const char *meaning)
{
    if (count > 0)
        svg_legend_row(&scene->page, symbol, text_format(scene->arena, "%s (%zu)", meaning, count));
}

static void draw_portals(Scene *scene)
{
    const size_t automatic = mark_automatic_portals(scene);
    const PortalVerdict *portals = scene->map->portals.items;
    const size_t count = scene->map->portals.count;
    size_t brushes = 0;
    size_t working = 0;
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
        add_mark(scene, &scene->labels, v->at, CAUSE_SYMBOL, tooltip_of(scene, v));
        claim(scene, svg_project(&scene->page.view, v->at), 14, 14);
        has_cause = true;
    }
    for (size_t i = 0; i < count; i++) {
        const PortalVerdict *v = &portals[i];
        if (is_shown(scene, v))
            add_label(scene, box_centre(v->body->hull.bounds), badge_of(v),
                      body_label(scene, v->body), tooltip_of(scene, v));
    }
    if (automatic + brushes == 0) return;

    svg_legend_heading(&scene->page, "Portals");
    add_key(scene, working, badge(scene, BADGE_WORKING, "n"), "Brush n works");
    add_key(scene, brushes - working, badge(scene, BADGE_DROPPED, "n"), "Brush n is dropped");
    add_key(scene, automatic, AUTOMATIC_SYMBOL, "Added by bspc");
    if (has_leak) {
        svg_legend_row(&scene->page,
                       "<path d='M-16 0h32' " LEAK_CASING "/><path d='M-16 0h32' " LEAK_STYLE "/>",
                       "The way round a portal");
    }
    if (has_cause) svg_legend_row(&scene->page, CAUSE_SYMBOL, "Where the cause is");
    list_causes(scene);
}

// The route

#define CASING "fill='none' stroke-linecap='round' stroke='" SVG_PAPER "' stroke-width='6.5'"
#define ON_FOOT "fill='none' stroke-linecap='round' stroke='#fff' stroke-width='3'"
#define OFF_FOOT ON_FOOT " stroke-dasharray='.1 6'"
#define END_SYMBOL "<circle r='5' fill='#fff' stroke='" SVG_PAPER "' stroke-width='2'/>"
#define KEY(style) "<path d='M-15 0h31' " style "/>"

static bool is_on_foot(const muster_leg *leg)
{
    return (leg->kind & (MUSTER_TRAVEL_WALK | MUSTER_TRAVEL_CROUCH | MUSTER_TRAVEL_SWIM)) != 0;
}

static void draw_legs(Scene *scene)
{
    Buffer *out = &scene->page.picture;
    SvgPath on_foot = {.data.memory = out->memory};
    SvgPath off_foot = on_foot;
    const Route *route = scene->route;
    const SvgView *view = &scene->page.view;
    Vec3 at = vec3_from_host(route->from.spot.point);
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        const Vec3 start = vec3_from_host(leg->start);
        svg_polyline(&on_foot, view, (Vec3[]){at, start}, 2);
        at = vec3_from_host(leg->end);
        svg_polyline(is_on_foot(leg) ? &on_foot : &off_foot, view, (Vec3[]){start, at}, 2);
    }
    svg_polyline(&on_foot, view, (Vec3[]){at, vec3_from_host(route->to.spot.point)}, 2);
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
        *end->label ? end->label : text_format(scene->arena, "area %u", (unsigned)end->spot.area);
    const char *tooltip = text_format(scene->arena, "%s at %s", name, point_text(scene, at));
    add_label(scene, at, BADGE_ROUTE, role, tooltip);
    add_mark(scene, &scene->labels, at, END_SYMBOL, tooltip);
    svg_legend_row(&scene->page, badge(scene, BADGE_ROUTE, role), name);
}

static void draw_route(Scene *scene)
{
    const Route *route = scene->route;
    const NumberText seconds =
        number_format_decimals((double)route->time / MICROSECONDS_PER_SECOND, 2);
    svg_legend_heading(&scene->page,
                       route_exists(route)
                           ? text_format(scene->arena, "Fastest route: %s s", seconds.text)
                           : "There is no route");
    if (route_exists(route)) draw_legs(scene);
    mark_end(scene, &route->from, "from");
    mark_end(scene, &route->to, "to");
}

// The page

// Floors above all of the way round would only hide it.
static double ceiling_of(const PortalVerdict *verdict)
{
    double highest = fmin(verdict->body->hull.bounds.high.z - 1,
                          verdict->body->hull.bounds.low.z + STANDING_BOX.high.z);
    for (size_t i = 0; i < verdict->trail_length; i++) highest = fmax(highest, verdict->trail[i].z);
    return ceil(highest);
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
    floors_draw(&scene->page.picture, &scene->floors, &scene->page.view);
    svg_legend_heading(&scene->page, "Floors");
    list_clusters(scene);
    explain_surfaces(scene);
    explain_shades(scene);
    draw_entities(scene);
    draw_portals(scene);
    if (scene->route) draw_route(scene);
    buffer_append(&scene->page.picture, buffer_text(&scene->labels));
    buffer_free(&scene->labels);
    VEC_FREE(memory, &scene->taken);

    const char *title = text_format(scene->arena, "%.*s", STR_ARG(scene->map->files.name));
    if (scene->chosen)
        title = text_format(scene->arena, "%s, portal %s", title,
                            body_label(scene, scene->chosen->body));
    svg_page_finish(&scene->page, title, subtitle_of(scene), "units", out);
}

static bool refuse_heights(Arena *arena, const Aas *aas, Refusal *refusal)
{
    PlanFloors all;
    if (!floors_find(arena, aas, ALL_HEIGHTS, &all)) return false;
    if (all.count == 0) return refuse(refusal, REFUSAL_UNANSWERABLE, "the map has no floor");
    return refuse(refusal, REFUSAL_UNANSWERABLE,
                  "no floor is at those heights; they lie from %lld to %lld",
                  llround(all.items[0].height), llround(all.items[all.count - 1].height));
}

bool plot_map(Buffer *out, Arena *arena, const MapPlot *plot, Refusal *refusal)
{
    const Aas *aas = plot->map->areas;
    assert(aas);
    Scene scene = {.arena = arena,
                   .map = plot->map,
                   .chosen = plot->portal,
                   .route = plot->route,
                   .heights = plot->heights ? *plot->heights : ALL_HEIGHTS};
    if (plot->portal && !plot->heights && !plot->route)
        scene.heights.high = ceiling_of(plot->portal);
    if (!floors_find(arena, aas, scene.heights, &scene.floors)) return false;
    if (scene.floors.count == 0 && !plot->portal) return refuse_heights(arena, aas, refusal);
    draw(&scene, out);
    return true;
}
