#include "output/plots/floors.h"

#include <stdlib.h>

#include "compile/maps/area_graph.h"
#include "compile/maps/entities.h"

// Floors are painted in layers. Two that are above each other never share one, since a crouching
// player is taller than this.
#define LAYER_HEIGHT 32.0
#define LEAST_SHADED_RANGE 128.0
#define OUTLIER_SHARE 0.03 // of the ground, at either end of the heights

#define WATER_PATTERN                                                                 \
    "<pattern id='muster-water' width='12' height='7' patternUnits='userSpaceOnUse'>" \
    "<path d='M0 3.5q3-3 6 0t6 0' stroke='#fff' stroke-opacity='.45'/></pattern>"

// Several times the floors of the largest real map. It keeps floors_cover quick on any file.
enum { MOST_COVERING = 16384 };

// The colours of clusters

#define NEARBY 128.0

// What it costs to give a cluster the colour of another, or one like it.
enum {
    COST_ELSEWHERE = 1,
    COST_NEARBY = 1 << 8,
    COST_JOINED_ALIKE = 1 << 16,
    COST_JOINED = 1 << 24
};

// Only the largest clusters are looked at for being nearby, so that the work stays linear.
enum { MOST_RIVALS = 128 };

typedef struct {
    const Aas *aas;
    const AasCluster **order;
    const Box *bounds;
    Colour *colours; // 0 until chosen
} Colouring;

static int compare_sizes(const void *left, const void *right)
{
    const AasCluster *a = *(const AasCluster *const *)left;
    const AasCluster *b = *(const AasCluster *const *)right;
    if (a->area_count != b->area_count) return a->area_count > b->area_count ? -1 : 1;
    return (a > b) - (a < b);
}

const AasCluster **clusters_by_size(Arena *arena, const Aas *aas)
{
    const AasCluster **order = ARENA_ARRAY(arena, const AasCluster *, aas->cluster_count);
    if (!order || aas->cluster_count == 0) return order;
    for (size_t i = 1; i < aas->cluster_count; i++) order[i - 1] = &aas->clusters[i];
    qsort(order, aas->cluster_count - 1, sizeof(const AasCluster *), compare_sizes);
    return order;
}

static bool are_near(Box a, Box b)
{
    a.low.z = -HUGE_VAL;
    a.high.z = HUGE_VAL;
    return boxes_meet(box_grown(a, NEARBY), b);
}

static uint64_t cost_of(const Colouring *c, size_t rank, size_t choice)
{
    const Colour colour = svg_palette[choice];
    const Colour alike = svg_palette[(choice + SVG_PALETTE_SIZE / 2) % SVG_PALETTE_SIZE];
    const Aas *aas = c->aas;
    const AasCluster *cluster = c->order[rank];
    const size_t number = (size_t)(cluster - aas->clusters);
    uint64_t cost = 0;
    for (size_t i = 0; i < cluster->portal_count; i++) {
        const AasPortal *portal = &aas->portals[aas->portal_index[cluster->first_portal + i]];
        const Colour beyond = c->colours[portal->clusters[portal->clusters[0] == number]];
        if (beyond == colour) cost += COST_JOINED;
        if (beyond == alike) cost += COST_JOINED_ALIKE;
    }
    for (size_t i = 0; i < rank && i < MOST_RIVALS; i++) {
        const ptrdiff_t other = c->order[i] - aas->clusters;
        if (c->colours[other] != colour) continue;
        cost += are_near(c->bounds[number], c->bounds[other]) ? COST_NEARBY : COST_ELSEWHERE;
    }
    return cost;
}

// Greedy graph colouring, from the largest cluster down. As far as the palette allows, two clusters
// that share a portal differ, and then two that are close or above each other. The result is by the
// cluster's number; NULL if memory ran out.
static const Colour *colour_clusters(Arena *arena, const Aas *aas)
{
    const Colouring c = {.aas = aas,
                         .order = clusters_by_size(arena, aas),
                         .bounds = cluster_bounds(arena, aas),
                         .colours = ARENA_ARRAY(arena, Colour, aas->cluster_count)};
    if (!c.order || !c.bounds || !c.colours) return NULL;
    for (size_t rank = 0; rank + 1 < aas->cluster_count; rank++) {
        Colour best = 0;
        uint64_t least = UINT64_MAX;
        for (size_t i = 0; i < SVG_PALETTE_SIZE; i++) {
            const uint64_t cost = cost_of(&c, rank, i);
            if (cost >= least) continue;
            best = svg_palette[i];
            least = cost;
        }
        c.colours[c.order[rank] - aas->clusters] = best;
    }
    return c.colours;
}

// Finding floors

static double ground_under(Vec3 origin)
{
    return round(origin.z + STANDING_BOX.low.z);
}

// Such floors are neither shaded nor outlined, and the picture need not hold them.
static bool is_plain(Colour colour)
{
    return colour == HAZARD_COLOUR || colour == BACKDROP_COLOUR;
}

static int compare_floors(const void *left, const void *right)
{
    const PlanFloor *a = left;
    const PlanFloor *b = right;
    if (a->height != b->height) return a->height < b->height ? -1 : 1;
    return (a->area > b->area) - (a->area < b->area);
}

// One tower or pit must not use up all the shades.
static Heights usual_heights(const PlanFloors *floors)
{
    double total = 0;
    for (size_t i = 0; i < floors->count; i++)
        total += floors->items[i].cluster > 0 ? area_shape_size(floors->items[i].shape) : 0;
    Heights heights = {0};
    double below = 0;
    for (size_t i = 0; i < floors->count; i++) {
        const PlanFloor *floor = &floors->items[i];
        if (floor->cluster == 0) continue;
        if (below <= total * OUTLIER_SHARE) heights.low = floor->height;
        if (below <= total * (1 - OUTLIER_SHARE)) heights.high = floor->height;
        below += area_shape_size(floor->shape);
    }
    return heights;
}

static PlanFloor floor_of(const Aas *aas, const Colour *cluster_colours, const bool *is_playable,
                          uint32_t number, Polygon shape)
{
    const AasArea *area = &aas->areas[number];
    PlanFloor floor = {.shape = shape,
                       .bounds = polygon_bounds(shape),
                       .area = number,
                       .height = ground_under(polygon_centre(shape)),
                       .colour = HAZARD_COLOUR};
    floor.is_backdrop = is_playable ? !is_playable[number] : area->cluster == 0;
    if (area->contents & AREA_DEADLY) return floor;
    floor.colour = floor.is_backdrop ? BACKDROP_COLOUR : UNLINKED_COLOUR;
    if (floor.is_backdrop || area->cluster == 0) return floor;
    floor.cluster = area->cluster > 0 ? area->cluster : 0;
    floor.colour = area->cluster > 0 ? cluster_colours[area->cluster] : PORTAL_FLOOR_COLOUR;
    floor.is_wet = (area->contents & AREA_WATER) != 0;
    return floor;
}

bool floors_find(Arena *arena, const Aas *aas, const bool *is_playable, Heights heights,
                 PlanFloors *floors)
{
    const Polygon *shapes = area_shapes_build(arena, aas, AREA_IS_GROUNDED);
    const Colour *colours = colour_clusters(arena, aas);
    PlanFloor *items = ARENA_ARRAY(arena, PlanFloor, aas->area_count);
    if (!shapes || !colours || !items) return false;

    *floors = (PlanFloors){
        .aas = aas, .items = items, .bounds = EMPTY_BOX, .knows_playable = is_playable != NULL};
    Box backdrop = EMPTY_BOX;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (shapes[i].count == 0) continue;
        const PlanFloor floor = floor_of(aas, colours, is_playable, i, shapes[i]);
        if (ground_under(floor.bounds.high) < heights.low ||
            ground_under(floor.bounds.low) > heights.high)
            continue;
        items[floors->count++] = floor;
        Box *whole = is_plain(floor.colour) ? &backdrop : &floors->bounds;
        *whole = box_join(*whole, floor.bounds);
    }
    if (box_is_empty(floors->bounds)) floors->bounds = backdrop;
    qsort(items, floors->count, sizeof *items, compare_floors);
    floors->shaded = usual_heights(floors);
    return true;
}

bool floors_cover(const PlanFloors *floors, Vec3 point)
{
    for (size_t i = 0; i < floors->count && i < MOST_COVERING; i++) {
        const PlanFloor *floor = &floors->items[floors->count - 1 - i];
        if (floor->height <= point.z) break;
        if (floor->is_backdrop) continue;
        if (ground_under(floor->bounds.low) > point.z && area_shape_covers(floor->shape, point))
            return true;
    }
    return false;
}

// Drawing floors

Colour floor_shade(Colour colour, double share)
{
    const Colour darkest = colour_between(colour, 0x1c222b, 0.45);
    return colour_between(darkest, colour_between(colour, 0xffffff, 0.3), share);
}

static double layer_of(const PlanFloor *floor)
{
    return round(floor->height / LAYER_HEIGHT);
}

static double share_of(const PlanFloors *floors, double height)
{
    const double range = fmax(floors->shaded.high - floors->shaded.low, LEAST_SHADED_RANGE);
    return fmax(fmin(1 - (floors->shaded.high - height) / range, 1), 0);
}

typedef struct {
    Buffer *out;
    const PlanFloors *floors;
    const SvgView *view;
    const PlanFloor *first, *end;
    bool is_backdrop; // it takes only those floors, or else only the others
} Layer;

static bool is_seen(const Layer *layer, const PlanFloor *floor)
{
    return floor->is_backdrop == layer->is_backdrop && svg_shows(layer->view, floor->bounds);
}

// A stroke of the same colour closes the seams between areas.
static void fill(const Layer *layer, Colour colour)
{
    SvgPath path = {.data.memory = layer->out->memory};
    for (const PlanFloor *floor = layer->first; floor < layer->end; floor++) {
        if (floor->colour == colour && is_seen(layer, floor))
            svg_polygon(&path, layer->view, floor->shape.points, floor->shape.count);
    }
    const double share = share_of(layer->floors, layer_of(layer->first) * LAYER_HEIGHT);
    const unsigned shade = is_plain(colour) ? colour : floor_shade(colour, share);
    svg_draw(layer->out, &path, "fill='#%06x' stroke='#%06x'", shade, shade);
    svg_path_free(&path);
}

static void trace_borders(const Layer *layer, SvgPath *walls, SvgPath *ledges)
{
    ShapeEdgeList borders = {0};
    for (const PlanFloor *floor = layer->first; floor < layer->end; floor++) {
        if (!is_plain(floor->colour) && is_seen(layer, floor))
            area_shape_borders(layer->out->memory, layer->floors->aas, floor->shape, &borders);
    }
    for (size_t i = 0; i < borders.count; i++) {
        const ShapeEdge border = borders.items[i];
        svg_polyline(border.is_ledge ? ledges : walls, layer->view,
                     (Vec3[]){border.from, border.to}, 2);
    }
    VEC_FREE(layer->out->memory, &borders);
}

static void draw_layer(const Layer *layer)
{
    SvgPath walls = {.data.memory = layer->out->memory};
    SvgPath ledges = walls;
    trace_borders(layer, &walls, &ledges);
    svg_draw(layer->out, &ledges, "stroke='#000' stroke-opacity='.22' stroke-width='7'");
    fill(layer, HAZARD_COLOUR);
    for (size_t i = 0; i < SVG_PALETTE_SIZE; i++) fill(layer, svg_palette[i]);
    fill(layer, UNLINKED_COLOUR);
    fill(layer, PORTAL_FLOOR_COLOUR);
    SvgPath water = {.data.memory = layer->out->memory};
    for (const PlanFloor *floor = layer->first; floor < layer->end; floor++) {
        if (floor->is_wet && is_seen(layer, floor))
            svg_polygon(&water, layer->view, floor->shape.points, floor->shape.count);
    }
    svg_draw(layer->out, &water, WATER_FILL);
    svg_path_free(&water);
    svg_draw(layer->out, &ledges, "stroke='" SVG_PAPER "' stroke-opacity='.6'");
    svg_draw(layer->out, &walls, "stroke='" SVG_PAPER "' stroke-width='1.2'");
    svg_path_free(&walls);
    svg_path_free(&ledges);
}

void floors_draw(Buffer *out, const PlanFloors *floors, const SvgView *view)
{
    buffer_format(out, "<g fill='none' stroke-width='.8' stroke-linejoin='round' "
                       "stroke-linecap='round'>" WATER_PATTERN "\n");
    const PlanFloor *end = floors->items + floors->count;
    Layer layer = {.out = out,
                   .floors = floors,
                   .view = view,
                   .first = floors->items,
                   .end = end,
                   .is_backdrop = true};
    if (floors->count > 0) {
        fill(&layer, BACKDROP_COLOUR);
        fill(&layer, HAZARD_COLOUR);
    }
    layer.is_backdrop = false;
    for (layer.end = layer.first; layer.first < end; layer.first = layer.end) {
        while (layer.end < end && layer_of(layer.end) == layer_of(layer.first)) layer.end++;
        draw_layer(&layer);
    }
    svg_close_group(out);
}
