// The floors of a map's picture: the number on each cluster, and what the colours mean.
#include "cli/console.h"
#include "cli/plot/plot_colours.h"
#include "cli/plot/plot_scene.h"

enum { MOST_LISTED = 10, SHADE_STEPS = 5 };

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
        Site site = {floor, .size = area_shape_size(floor->shape)};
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
        scene_text(scene,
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
            scene_text(scene, "Cluster %d: %u area%s, %u portal%s", (int)floor->cluster,
                       (unsigned)order[i]->area_count, plural(order[i]->area_count),
                       (unsigned)order[i]->portal_count, plural(order[i]->portal_count));
        write_number(scene, floor, text);
        if (++shown <= MOST_LISTED)
            svg_legend_row(&scene->page, svg_swatch(scene->arena, floor->colour), text);
    }
    if (shown > MOST_LISTED)
        svg_legend_row(&scene->page, "", scene_text(scene, "and %zu more", shown - MOST_LISTED));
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
        ramp = scene_text(scene, "%s<rect x='%d' y='-7' width='8' height='14' fill='#%06x'/>", ramp,
                          8 * i - 4 * SHADE_STEPS,
                          (unsigned)floor_shade(svg_palette[0], i / (SHADE_STEPS - 1.0)));
    }
    svg_legend_row(&scene->page, ramp,
                   scene_text(scene, "Lighter is higher: z from %ld to %ld", lround(shaded.low),
                              lround(shaded.high)));
}

void plot_clusters(Scene *scene)
{
    floors_draw(&scene->page.picture, &scene->floors, &scene->page.view);
    svg_legend_heading(&scene->page, "Floors");
    list_clusters(scene);
    explain_surfaces(scene);
    explain_shades(scene);
}
