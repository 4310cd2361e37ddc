// A terrain's page: the picture with its grid, zones and route, and the legend.
#include "output/plots/plots.h"
#include "output/plots/relief.h"

#define GRID "fill='none' stroke='#fff' stroke-opacity='.13'"
#define TICK "font-size='10' fill='" SVG_FAINT_INK "'"
#define CLOSED_ZONE \
    "fill='" SVG_ALARM "' fill-opacity='.35' stroke='" SVG_ALARM "' stroke-width='1.5'"
#define OPEN_ZONE "fill='none' stroke='#fff' stroke-width='1.5' stroke-dasharray='4 3'"
#define CASING "fill='none' stroke-linecap='round' stroke='" SVG_PAPER "' stroke-width='5.5'"
#define WALK "fill='none' stroke-linecap='round' stroke='#fff' stroke-width='2.5'"
#define END_SYMBOL "<circle r='5' fill='#fff' stroke='" SVG_PAPER "' stroke-width='2'/>"
#define LABEL "font-size='12' font-weight='bold' text-anchor='middle'"
#define LINE_KEY(style) "<path d='M-15 0h31' " style "/>"
#define AREA_KEY(style) "<rect x='-12' y='-6' width='24' height='12' " style "/>"

typedef struct {
    Arena *arena;
    const TerrainPlot *plot;
    const Terrain *terrain;
    SvgPage svg;
} Page;

// The picture

// Each gets ever lighter, so it also reads without colour. Warm colours on the sea would look like
// land, so a habitat that is mostly there has cool ones.
static const Colour land_ramp[MOST_HABITAT_CLASSES] = {0x7d3c82, 0xab4778, 0xd05c66,
                                                       0xe97f52, 0xf4a850, 0xf8d271};
static const Colour sea_ramp[MOST_HABITAT_CLASSES] = {0x6b4cb8, 0x5470d0, 0x3d94d4,
                                                      0x35b3cb, 0x55cdc0, 0x97e3c5};

// The classes are spread over the whole ramp. `level` counts from 1.
static Colour class_colour(const HabitatMap *habitat, size_t level)
{
    const Colour *ramp = habitat->is_mostly_at_sea ? sea_ramp : land_ramp;
    const size_t last = MOST_HABITAT_CLASSES - 1;
    const size_t steps = habitat->class_count - 1;
    return ramp[steps > 0 ? ((level - 1) * last + steps / 2) / steps : last];
}

static const ReliefColours *relief_colours(const TerrainPlot *plot)
{
    return plot->habitat ? &muted_relief : &natural_relief;
}

void plot_terrain_png(Buffer *out, const TerrainPlot *plot)
{
    const HabitatMap *habitat = plot->habitat;
    Colour colours[MOST_HABITAT_CLASSES + 1] = {0};
    for (size_t level = 1; habitat && level <= habitat->class_count; level++)
        colours[level] = class_colour(habitat, level);
    relief_draw(out, &plot->raster, relief_colours(plot),
                habitat ? &(Overlay){.classes = habitat->classes, .colours = colours} : NULL);
}

// The page

static SvgPoint project(const Page *page, double x, double y)
{
    return svg_project(&page->svg.view, (Vec3){x, y, 0});
}

static void swatch_row(Page *page, Colour colour, const char *text)
{
    svg_legend_row(&page->svg, svg_swatch(page->arena, colour), text);
}

static void draw_label(Page *page, SvgPoint at, const char *text)
{
    svg_text(&page->svg.picture, at, LABEL " stroke='" SVG_PAPER "' stroke-width='3'", text);
    svg_text(&page->svg.picture, at, LABEL, text);
}

// The ground

static void draw_image(Page *page)
{
    Buffer *out = &page->svg.picture;
    const SvgPoint low = project(page, 0, page->terrain->extent.north);
    const SvgPoint high = project(page, page->terrain->extent.east, 0);
    Buffer png = {.memory = out->memory};
    plot_terrain_png(&png, page->plot);
    svg_image(out, (SvgRect){low.x, low.y, high.x - low.x, high.y - low.y}, "png",
              buffer_text(&png));
    buffer_free(&png);
}

static const char *tick_text(const Page *page, double spacing, double metres)
{
    return spacing >= 1000 ? text_format(page->arena, "%.0f km", metres / 1000)
                           : text_format(page->arena, "%.0f", metres);
}

static void draw_grid(Page *page)
{
    const muster_extent *extent = &page->terrain->extent;
    const double spacing = svg_grid_spacing(fmax(extent->east, extent->north), 12);
    Buffer *out = &page->svg.picture;
    SvgPath lines = {.data.memory = out->memory};
    for (int i = 0; i * spacing <= extent->east; i++) {
        const SvgPoint foot = project(page, i * spacing, 0);
        svg_move(&lines, foot);
        svg_line(&lines, project(page, i * spacing, extent->north));
        svg_text(out, (SvgPoint){foot.x, foot.y + 15}, TICK " text-anchor='middle'",
                 tick_text(page, spacing, i * spacing));
    }
    for (int i = 1; i * spacing <= extent->north; i++) {
        const SvgPoint foot = project(page, 0, i * spacing);
        svg_move(&lines, foot);
        svg_line(&lines, project(page, extent->east, i * spacing));
        svg_text(out, (SvgPoint){foot.x - 3, foot.y + 3}, TICK " text-anchor='end'",
                 tick_text(page, spacing, i * spacing));
    }
    svg_draw(out, &lines, GRID);
    svg_path_free(&lines);
}

static bool has_cover(const Terrain *terrain, CoverLayer layer)
{
    for (size_t i = 0; i < terrain_cover_count(terrain); i++) {
        if (cover_level(terrain->covers[i], layer) > 0) return true;
    }
    return false;
}

static void describe_ground(Page *page)
{
    const muster_extent *extent = &page->terrain->extent;
    const ReliefColours *colours = relief_colours(page->plot);
    svg_legend_heading(&page->svg, page->plot->habitat ? "Elsewhere" : "Ground");
    if (extent->highest >= extent->sea_level) {
        swatch_row(page, colours->lowland,
                   text_format(page->arena, "Land, to %.0f m; a contour every %.0f m",
                               extent->highest - extent->sea_level,
                               relief_contour_interval(page->terrain)));
    }
    if (has_cover(page->terrain, COVER_TREES)) swatch_row(page, colours->trees, "Trees");
    if (has_cover(page->terrain, COVER_HOUSES)) swatch_row(page, colours->houses, "Houses");
    if (extent->lowest < extent->sea_level) {
        swatch_row(
            page, colours->shallows,
            text_format(page->arena, "Sea, to %.0f m deep", extent->sea_level - extent->lowest));
    }
}

// The habitat

static const char *area_text(const Page *page, size_t pixels)
{
    const Raster *raster = &page->plot->raster;
    const double hectares = (double)pixels * raster->across * raster->down / 1e4;
    return hectares < 100
               ? text_format(page->arena, "%s ha", number_format_rounded(hectares, 2).text)
               : text_format(page->arena, "%s km²", number_format_rounded(hectares / 100, 3).text);
}

static void describe_habitat(Page *page)
{
    const HabitatMap *map = page->plot->habitat;
    svg_legend_heading(&page->svg, "Animals wanted in a testing circle");
    if (map->class_count == 0) svg_legend_row(&page->svg, "", "None, anywhere");
    for (size_t level = map->class_count; level > 0; level--) {
        const uint32_t low = map->least + (uint32_t)(level - 1) * map->counts_per_class;
        const uint32_t high =
            level == map->class_count ? map->most : low + map->counts_per_class - 1;
        const char *counts =
            low == high ? text_format(page->arena, "%u", (unsigned)low)
                        : text_format(page->arena, "%u to %u", (unsigned)low, (unsigned)high);
        if (map->pixels[level] == 0) continue;
        swatch_row(
            page, class_colour(map, level),
            text_format(page->arena, "%s, on %s", counts, area_text(page, map->pixels[level])));
    }
}

static void describe_rings(Page *page)
{
    const HabitatQuery *query = page->plot->habitat->query;
    svg_legend_heading(&page->svg, "Spawned by");
    for (size_t i = 0; i < query->world->ring_count; i++) {
        const RingTable *ring = &query->world->rings[i];
        for (size_t j = 0; j < ring->species_count; j++) {
            if (ring->species[j].kind != query->kind) continue;
            svg_legend_row(&page->svg, "",
                           text_format(page->arena, "%s: circles of %s m, %s m from the camera",
                                       ring->name.start, number_format(ring->circle_radius).text,
                                       number_format(ring->spawn_radius).text));
        }
    }
}

static const char *weather_text(const Page *page)
{
    static const char *const usual[] = {"night", "rain", "windy"};
    const Bindings fixed = page->plot->habitat->query->fixed;
    Buffer text = {.memory = page->arena->memory};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (!bindings_find(fixed, str_from(usual[i]))) buffer_format(&text, ", %s 0", usual[i]);
    }
    for (size_t i = 0; i < fixed.count; i++) {
        const Binding *variable = &fixed.items[i];
        if (bindings_find(fixed, variable->name) != variable) continue;
        buffer_format(&text, ", %.*s %s", STR_ARG(variable->name),
                      number_format((float)variable->from).text);
    }
    const Str all = buffer_finish(&text, page->arena);
    return all.length > 0 ? all.start + STR(", ").length : "";
}

// Zones and the route

static void draw_zone(Page *page, const TerrainZone *zone)
{
    const double radius = (double)zone->radius;
    const SvgPoint low = project(page, (double)zone->west - radius, (double)zone->north + radius);
    const SvgPoint high = project(page, (double)zone->east + radius, (double)zone->south - radius);
    svg_rect(&page->svg.picture, (SvgRect){low.x, low.y, high.x - low.x, high.y - low.y},
             text_format(page->arena, "rx='%s' %s", svg_number(radius * page->svg.view.scale).text,
                         zone->starts_open ? OPEN_ZONE : CLOSED_ZONE));
    if (zone->name.length > 0)
        draw_label(page, (SvgPoint){(low.x + high.x) / 2, low.y - 6}, zone->name.start);
}

static void draw_zones(Page *page)
{
    size_t open = 0;
    for (size_t i = 0; i < page->terrain->zone_count; i++) {
        draw_zone(page, &page->terrain->zones[i]);
        open += page->terrain->zones[i].starts_open;
    }
    if (open < page->terrain->zone_count)
        svg_legend_row(&page->svg, AREA_KEY(CLOSED_ZONE), "A zone that starts closed");
    if (open > 0) svg_legend_row(&page->svg, AREA_KEY(OPEN_ZONE), "A zone that starts open");
}

static void mark_end(Page *page, const RouteEnd *end, const char *role)
{
    const SvgPoint at = project(page, end->spot.point.x, end->spot.point.y);
    svg_symbol(&page->svg.picture, at, END_SYMBOL);
    draw_label(page, (SvgPoint){at.x, at.y + 20},
               text_format(page->arena, "%s %s", role, end->label));
}

static void draw_route(Page *page, const Route *route)
{
    SvgPath line = {.data.memory = page->svg.picture.memory};
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        if (i == 0) svg_move(&line, project(page, leg->start.x, leg->start.y));
        svg_line(&line, project(page, leg->end.x, leg->end.y));
    }
    svg_draw(&page->svg.picture, &line, CASING);
    svg_draw(&page->svg.picture, &line, WALK);
    svg_path_free(&line);
    mark_end(page, &route->from, "from");
    mark_end(page, &route->to, "to");
    svg_legend_heading(&page->svg, route_exists(route) ? "Route" : "There is no route");
    if (!route_exists(route)) return;
    svg_legend_row(&page->svg, LINE_KEY(WALK),
                   text_format(page->arena, "%.0f m, walked in %.0f s", route->length,
                               (double)route->time / MICROSECONDS_PER_SECOND));
}

void plot_terrain(Buffer *out, Arena *arena, const TerrainPlot *plot)
{
    const HabitatQuery *query = plot->habitat ? plot->habitat->query : NULL;
    const muster_extent *extent = &plot->raster.terrain->extent;
    Page page = {.arena = arena,
                 .plot = plot,
                 .terrain = plot->raster.terrain,
                 .svg =
                     svg_page_start(out->memory, (Box){.high = {extent->east, extent->north, 0}})};
    draw_image(&page);
    draw_grid(&page);
    if (query) describe_habitat(&page);
    describe_ground(&page);
    if (!query || plot->route) draw_zones(&page);
    if (query) describe_rings(&page);
    if (plot->route) draw_route(&page, plot->route);

    const char *title = plot->name;
    const char *subtitle =
        text_format(arena, "%.0f × %.0f m, with a height every %s m", extent->east, extent->north,
                    number_format(page.terrain->cell).text);
    if (query) {
        const size_t pixels = (size_t)plot->raster.width * plot->raster.height;
        title = text_format(arena, "%s on %s", query->world->kinds[query->kind].name.start,
                            query->world->name.start);
        subtitle =
            text_format(arena, "A habitat of %s, with %s",
                        area_text(&page, pixels - plot->habitat->pixels[0]), weather_text(&page));
    }
    svg_page_finish(&page.svg, title, subtitle, "m", out);
}
