// A Quake 3 map from above. The floors, jump pads and teleporters, entities, portals and route are
// drawn in that order, and each adds its rows to the legend. Labels go on top.
#include <assert.h>

#include "analysis/playable.h"
#include "output/plots/map_scene.h"

#define SURROUNDINGS 320.0 // shown round a chosen portal and its leak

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
    if (!scene_claim(scene, svg_project(&scene->page.view, centre), 22, 22)) return;
    const char *symbol =
        text_format(scene->arena,
                    "<circle r='10' fill='" SVG_PAPER "' stroke='#%06x' stroke-width='2'/>"
                    "<text y='4' text-anchor='middle' font-size='11'>%d</text>",
                    (unsigned)floor->colour, (int)floor->cluster);
    scene_mark(scene, &scene->labels, centre, scene_faded(scene, centre, symbol), tooltip);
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
    bool has_unplayed = false;
    bool has_water = false;
    for (size_t i = 0; i < scene->floors.count; i++) {
        const PlanFloor *floor = &scene->floors.items[i];
        if (!svg_shows(&scene->page.view, floor->bounds)) continue;
        has_portal |= floor->colour == PORTAL_FLOOR_COLOUR;
        has_hazard |= floor->colour == HAZARD_COLOUR;
        has_unlinked |= floor->colour == UNLINKED_COLOUR;
        has_unplayed |= floor->colour == BACKDROP_COLOUR;
        has_water |= floor->is_wet;
    }
    SvgPage *page = &scene->page;
    if (has_portal)
        svg_legend_row(page, svg_swatch(scene->arena, PORTAL_FLOOR_COLOUR), "In a portal");
    if (has_hazard)
        svg_legend_row(page, svg_swatch(scene->arena, HAZARD_COLOUR), "Lava, slime or hurt");
    if (has_unlinked)
        svg_legend_row(page, svg_swatch(scene->arena, UNLINKED_COLOUR), "In no cluster");
    if (has_unplayed) {
        svg_legend_row(page, svg_swatch(scene->arena, BACKDROP_COLOUR),
                       scene->floors.knows_playable ? "Out of reach; drawn under the other floors"
                                                    : "In no cluster");
    }
    if (has_water) {
        svg_legend_row(page,
                       text_format(scene->arena, "%s<path d='M-12-7h24v14h-24z' " WATER_FILL "/>",
                                   svg_swatch(scene->arena, floor_shade(svg_palette[0], 0))),
                       "Under water");
    }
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
            !scene_shows(scene, (Box){{at.x, at.y, at.z - HOVER}, at}))
            continue;
        scene_mark(scene, &scene->page.picture, at,
                   scene_faded(scene, at, entity_kinds[kind].symbol),
                   text_format(scene->arena, "%.*s at %s", STR_ARG(entity_class(entity)),
                               scene_point_text(scene, at)));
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
    const char *tooltip = text_format(scene->arena, "%s at %s", name, scene_point_text(scene, at));
    scene_label(scene, at, BADGE_ROUTE, role, tooltip);
    scene_mark(scene, &scene->labels, at, END_SYMBOL, tooltip);
    svg_legend_row(&scene->page, scene_badge(scene, BADGE_ROUTE, role), name);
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

// A portal may have a finding even where nobody can get to.
static Box whole_map(const Scene *scene)
{
    Box whole = box_join(scene->floors.bounds, scene_trigger_bounds(scene));
    for (size_t i = 0; i < scene->map->portals.count; i++) {
        const Box brush = scene->map->portals.items[i].body->hull.bounds;
        if (scene_has_height(scene, brush)) whole = box_including(whole, box_centre(brush));
    }
    return whole;
}

static Box subject_of(const Scene *scene)
{
    Box subject =
        scene->chosen ? box_grown(portal_reach(scene->chosen), SURROUNDINGS) : whole_map(scene);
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
    scene_draw_triggers(scene);
    draw_entities(scene);
    scene_draw_portals(scene);
    if (scene->route) draw_route(scene);
    buffer_append(&scene->page.picture, buffer_text(&scene->labels));
    buffer_free(&scene->labels);
    VEC_FREE(memory, &scene->taken);

    const char *title = text_format(scene->arena, "%.*s", STR_ARG(scene->map->files.name));
    if (scene->chosen)
        title = text_format(scene->arena, "%s, portal %s", title,
                            scene_brush_label(scene, scene->chosen->body));
    svg_page_finish(&scene->page, title, subtitle_of(scene), "units", out);
}

static bool refuse_heights(Arena *arena, const Aas *aas, Refusal *refusal)
{
    PlanFloors all;
    if (!floors_find(arena, aas, NULL, ALL_HEIGHTS, &all)) return false;
    if (all.count == 0) return refuse(refusal, REFUSAL_UNANSWERABLE, "the map has no floor");
    return refuse(refusal, REFUSAL_UNANSWERABLE,
                  "no floor is at those heights; they lie from %lld to %lld",
                  llround(all.items[0].height), llround(all.items[all.count - 1].height));
}

// NULL if the chosen portal is itself out of reach, so that its surroundings keep their colours.
static const bool *find_playable(const Scene *scene)
{
    const bool *is_playable = playable_areas(scene->arena, scene->map, scene->triggers);
    if (!is_playable || !scene->chosen) return is_playable;
    AreaList near = {0};
    areas_meeting(scene->arena->memory, scene->map->areas, scene->chosen->body->hull.bounds, &near);
    bool is_reached = near.count == 0;
    for (size_t i = 0; i < near.count; i++) is_reached |= is_playable[near.items[i]];
    VEC_FREE(scene->arena->memory, &near);
    return is_reached ? is_playable : NULL;
}

bool plot_map(Buffer *out, Arena *arena, const MapPlot *plot, Refusal *refusal)
{
    const Aas *aas = plot->map->areas;
    assert(aas);
    Scene scene = {.arena = arena,
                   .map = plot->map,
                   .chosen = plot->portal,
                   .route = plot->route,
                   .proposal_count = plot->proposal_count,
                   .heights = plot->heights ? *plot->heights : ALL_HEIGHTS};
    if (plot->portal && !plot->heights && !plot->route)
        scene.heights.high = portal_ceiling(plot->portal);
    if (!triggers_find(arena, plot->map, &scene.triggers)) return false;
    if (!floors_find(arena, aas, find_playable(&scene), scene.heights, &scene.floors)) return false;
    if (scene.floors.count == 0 && !plot->portal) return refuse_heights(arena, aas, refusal);
    draw(&scene, out);
    return true;
}
