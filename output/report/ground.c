// The ground that a report's replay is drawn over: a relief, a picture, a floor plan, or nothing;
// and on it what `muster plot` draws of a server.
#include <stdlib.h>

#include "output/plots/floors.h"
#include "output/plots/relief.h"
#include "output/report/parts.h"

enum {
    MOST_BYTES = 4000000,
    MOST_PNG_BYTES = 2500000, // as text, it is a third longer
    MOST_FIGURE_BYTES = 600000,
    RELIEF_PIXELS = 1536,
    PLAN_PIXELS = 2000, // along the longer side; they are placed to a tenth
    MOST_BOXES = 30000,
};

static cJSON *describe_box(Box box)
{
    cJSON *sides = cJSON_CreateObject();
    json_set(sides, "west", json_number(length_text(box.low.x)));
    json_set(sides, "south", json_number(length_text(box.low.y)));
    json_set(sides, "east", json_number(length_text(box.high.x)));
    json_set(sides, "north", json_number(length_text(box.high.y)));
    return sides;
}

static cJSON *describe(const char *kind, Box box)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString(kind));
    if (!box_is_empty(box)) json_set(json, "box", describe_box(box));
    return json;
}

static cJSON *describe_zones(const Terrain *terrain)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < terrain->zone_count; i++) {
        const TerrainZone *zone = &terrain->zones[i];
        const Box box = {.low = {(double)zone->west, (double)zone->south, 0},
                         .high = {(double)zone->east, (double)zone->north, 0}};
        json_set(json_append(list, describe_box(box)), "radius",
                 json_number(number_format(zone->radius)));
    }
    return list;
}

static bool is_island(const muster_terrain *terrain)
{
    enum { SAMPLES = 64 }; // along each edge
    const muster_extent *extent = muster_terrain_extent(terrain);
    double highest = -HUGE_VAL;
    for (int i = 0; i <= SAMPLES; i++) {
        const double x = extent->east * i / SAMPLES;
        const double y = extent->north * i / SAMPLES;
        highest = fmax(highest, fmax(muster_terrain_height(terrain, x, 0),
                                     muster_terrain_height(terrain, x, extent->north)));
        highest = fmax(highest, fmax(muster_terrain_height(terrain, 0, y),
                                     muster_terrain_height(terrain, extent->east, y)));
    }
    return highest < extent->sea_level;
}

// Rough ground compresses badly, and gets fewer pixels.
static cJSON *draw_relief(Buffer *out, const muster_terrain *terrain)
{
    const muster_extent *extent = muster_terrain_extent(terrain);
    Buffer png = {.memory = out->memory};
    uint32_t pixels = RELIEF_PIXELS;
    do {
        png.count = 0;
        relief_png(&png, terrain, pixels);
        pixels = pixels * 2 / 3;
    } while (png.count > MOST_PNG_BYTES);
    svg_image(out, (SvgRect){0, -extent->north, extent->east, extent->north}, "png",
              buffer_text(&png));
    buffer_free(&png);
    cJSON *json = describe("terrain", (Box){.high = {extent->east, extent->north, 0}});
    json_set(json, "zones", describe_zones(terrain));
    if (is_island(terrain)) json_set(json, "sea", json_count(natural_relief.deeps));
    return json;
}

// Opens a group that turns the pixels of the view back into the map's unit.
static SvgView open_plan(Buffer *out, Box box)
{
    const double size = fmax(fmax(box.high.x - box.low.x, box.high.y - box.low.y), 1);
    const SvgView view = {{-PLAN_PIXELS, -PLAN_PIXELS, 2 * PLAN_PIXELS, 2 * PLAN_PIXELS},
                          box_centre(box),
                          PLAN_PIXELS / size};
    buffer_format(out, "<g transform='translate(%s %s) scale(%s)'>",
                  length_text(view.centre.x).text, length_text(-view.centre.y).text,
                  length_text(1 / view.scale).text);
    return view;
}

// All clusters are grey, which leaves the colours to those who walk on them. NULL if the plan is
// empty or too large.
static cJSON *draw_floors(Buffer *out, Arena *arena, const Aas *aas)
{
    PlanFloors floors;
    if (!floors_find(arena, aas, NULL, ALL_HEIGHTS, &floors) || floors.count == 0) return NULL;
    PlanFloor *grey = ARENA_ARRAY(arena, PlanFloor, floors.count);
    if (!grey) return NULL;
    for (size_t i = 0; i < floors.count; i++) {
        grey[i] = floors.items[i];
        if (grey[i].cluster > 0) grey[i].colour = PORTAL_FLOOR_COLOUR;
    }
    floors.items = grey;

    const size_t start = out->count;
    const SvgView view = open_plan(out, floors.bounds);
    floors_draw(out, &floors, &view);
    svg_close_group(out);
    if (out->count - start <= MOST_BYTES) return describe("floors", floors.bounds);
    out->count = start;
    return NULL;
}

static int compare_heights(const void *left, const void *right)
{
    const NavShape *a = *(const NavShape *const *)left;
    const NavShape *b = *(const NavShape *const *)right;
    if (a->low.z != b->low.z) return a->low.z < b->low.z ? -1 : 1;
    return (a > b) - (a < b);
}

// A bundle has no outlines, only the box around each area. One that no reachability leaves is a
// roof.
static cJSON *draw_boxes(Buffer *out, Arena *arena, const NavMap *map)
{
    const NavShape **shapes = ARENA_ARRAY(arena, const NavShape *, map->graph.area_count);
    size_t count = 0;
    Box bounds = EMPTY_BOX;
    for (size_t i = 1; shapes && i < map->graph.area_count && count < MOST_BOXES; i++) {
        const NavShape *shape = &map->shapes[i];
        if (!(shape->flags & NAV_CAN_STAY) || map->graph.areas[i].exit_count == 0) continue;
        shapes[count++] = shape;
        bounds = box_join(bounds, (Box){nav_vec3(shape->low), nav_vec3(shape->high)});
    }
    if (count == 0) return describe("flat", EMPTY_BOX);
    qsort(shapes, count, sizeof *shapes, compare_heights);

    const SvgView view = open_plan(out, bounds);
    const double lowest = (double)shapes[0]->low.z;
    const double range = (double)shapes[count - 1]->low.z - lowest;
    for (size_t i = 0; i < count; i++) {
        const Vec3 low = nav_vec3(shapes[i]->low);
        const Vec3 high = nav_vec3(shapes[i]->high);
        const Vec3 corners[] = {low, {high.x, low.y, 0}, high, {low.x, high.y, 0}};
        const unsigned shade =
            floor_shade(PORTAL_FLOOR_COLOUR, range > 0 ? (low.z - lowest) / range : 1);
        SvgPath path = {.data.memory = out->memory};
        svg_polygon(&path, &view, corners, COUNT_OF(corners));
        svg_draw(out, &path, "fill='#%06x' stroke='#%06x'", shade, shade);
        svg_path_free(&path);
    }
    svg_close_group(out);
    return describe("boxes", bounds);
}

// A server

static void add_key(cJSON *keys, Str name, Colour colour, const char *shape)
{
    cJSON *key = json_append_object(keys);
    json_set(key, "name", json_name(name));
    json_set(key, "colour", json_count(colour));
    json_set(key, "shape", cJSON_CreateString(shape));
}

static void describe_keys(const ServerFigures *figures, FigureKind end, cJSON *keys)
{
    enum { NEUTRAL = 0x8fa3ad };
    static const struct {
        FigureKind kind;
        const char *name, *shape;
    } rows[] = {{FIGURE_GAS, "gas", "dot"},
                {FIGURE_HEAT, "hot area", "dot"},
                {FIGURE_NO_GO, "no-go area", "dot"},
                {FIGURE_SAFE_ZONE, "safe zone", "dot"},
                {FIGURE_BLOCKED_START, "start in danger", "lens"},
                {FIGURE_START, "start", "dot"},
                {FIGURE_ROAMING_START, "start of a roamer", "lens"},
                {FIGURE_ROUTE, "route", "line"},
                {FIGURE_RING, "trigger ring", "ring"},
                {FIGURE_OBJECT, "object", ""},
                {FIGURE_EVENT_SITE, "place of an event", "frame"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Colour colour = figure_styles[rows[i].kind].colour;
        if (rows[i].kind < end && figures->counts[rows[i].kind] > 0)
            add_key(keys, str_from(rows[i].name), colour ? colour : NEUTRAL, rows[i].shape);
    }
    for (size_t i = 0; end > FIGURE_ROUTE && i < figures->key_count; i++)
        add_key(keys, figures->keys[i].name, figures->keys[i].colour, "line");
}

// Where the figures take too much room, the patrols' are left out, and then all.
static void draw_figures(Buffer *out, const ServerFigures *figures, cJSON *json)
{
    static const FigureKind ends[] = {FIGURE_KIND_COUNT, FIGURE_RING, FIGURE_SAFE_ZONE};
    const size_t start = out->count;
    for (size_t attempt = 0; attempt < COUNT_OF(ends); attempt++) {
        out->count = start;
        for (size_t i = 0; i < figures->count && out->count - start <= MOST_FIGURE_BYTES; i++) {
            if (figures->items[i].kind < ends[attempt])
                figure_draw(out, &figures->items[i], &(SvgView){.scale = 1});
        }
        if (out->count - start > MOST_FIGURE_BYTES) continue;
        describe_keys(figures, ends[attempt], json_set_array(json, "keys"));
        json_set(json, "is_partial", cJSON_CreateBool(attempt > 0 || figures->rings_left_out > 0));
        return;
    }
}

static cJSON *draw_server(Buffer *out, Arena *arena, const PlayCast *cast,
                          const MapPicture *picture)
{
    const muster_terrain *terrain = muster_bundle_terrain(cast->bundle);
    const ServerFigures figures = server_figures(arena, cast->patrols, terrain, EMPTY_BOX);
    cJSON *json = NULL;
    if (picture->type) {
        map_picture_draw(out, picture, &(SvgView){.scale = 1});
        json = describe("picture", (Box){.high = {picture->size, picture->size, 0}});
        if (terrain) json_set(json, "zones", describe_zones(terrain));
    } else {
        json = terrain ? draw_relief(out, terrain) : describe("flat", figures.bounds);
    }
    if (figures.count > 0) draw_figures(out, &figures, json);
    return json;
}

cJSON *ground_draw(Buffer *out, Arena *arena, const PlayCast *cast, const MapModel *map,
                   const MapPicture *picture)
{
    const muster_bundle *bundle = cast->bundle;
    if (cast->patrols && !bundle->map) return draw_server(out, arena, cast, picture);
    const muster_terrain *terrain = muster_bundle_terrain(bundle);
    if (terrain) return draw_relief(out, terrain);
    if (!bundle->map) return describe("flat", EMPTY_BOX);
    cJSON *plan = map && map->areas ? draw_floors(out, arena, map->areas) : NULL;
    return plan ? plan : draw_boxes(out, arena, bundle->map);
}
