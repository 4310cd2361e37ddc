#include "output/plots/server_figures.h"

#include <stdlib.h>

#include "base/map.h"
#include "output/plots/relief.h"
#include "parser/terrain/image.h"
#include "runtime/patrols/paths.h"

enum { DARK = 0x14181f, WHITE = 0xffffff, GREY = 0xa3adba, MOST_RINGS = 1000 };

#define MOST_REACH 1000.0 // metres that a circle adds to the bounds; some are wider than any map

// clang-format off
const FigureStyle figure_styles[FIGURE_KIND_COUNT] = {
    [FIGURE_SAFE_ZONE] = {
        .name = "safe zone", .shape = FIGURE_DISC, .colour = 0x2fd6a0, .fill = 0.22,
        .strokes = {{.width = 1.5, .opacity = 1}}},
    [FIGURE_NO_GO] = {
        .name = "no-go area", .shape = FIGURE_DISC, .colour = 0xff4d5e, .fill = 0.3,
        .strokes = {{.width = 1.5, .opacity = 1}}},
    [FIGURE_HEAT] = {
        .name = "geyser, hot spring or volcanic area", .shape = FIGURE_DISC, .colour = 0xff8040,
        .fill = 0.4, .strokes = {{.width = 1.5, .opacity = 1}}},
    [FIGURE_GAS] = {
        .name = "gas", .shape = FIGURE_DISC, .colour = 0xc6e02b, .fill = 0.4,
        .strokes = {{.width = 1.2, .opacity = 1}}},
    [FIGURE_RING] = {
        .name = "trigger ring: a player in it spawns the patrol", .shape = FIGURE_DISC,
        .fill = 0.08, .strokes = {{.width = 0.8, .opacity = 0.6}}},
    [FIGURE_EVENT_SITE] = {
        .name = "where an event can put a patrol's object", .shape = FIGURE_SQUARES,
        .strokes = {{.width = 4.5, .opacity = 0.85}, {.width = 2.5, .opacity = 1, .colour = DARK}}},
    [FIGURE_OBJECT] = {
        .name = "a building or an area that can have a patrol", .shape = FIGURE_SQUARES,
        .strokes = {{.width = 6, .opacity = 1, .colour = DARK}, {.width = 4.5, .opacity = 1}}},
    [FIGURE_ROUTE] = {
        .name = "route", .shape = FIGURE_LINE,
        .strokes = {{.width = 3.6, .opacity = 0.7, .colour = DARK}, {.width = 1.6, .opacity = 1}}},
    [FIGURE_OTHER_STARTS] = {
        .name = "another waypoint that it can start at", .shape = FIGURE_DOTS,
        .strokes = {{.width = 3.5, .opacity = 0.9}}},
    [FIGURE_ROAMING_START] = {
        .name = "start of a patrol that roams", .shape = FIGURE_DOTS,
        .strokes = {{.width = 11, .opacity = 1, .colour = DARK}, {.width = 8.5, .opacity = 1},
                    {.width = 4, .opacity = 1, .colour = DARK}}},
    [FIGURE_START] = {
        .name = "start", .shape = FIGURE_DOTS,
        .strokes = {{.width = 10, .opacity = 1, .colour = DARK}, {.width = 7.5, .opacity = 1}}},
    [FIGURE_BLOCKED_START] = {
        .name = "start in danger: no spawn there", .shape = FIGURE_DOTS, .colour = 0xe5233d,
        .strokes = {{.width = 15, .opacity = 1, .colour = DARK},
                    {.width = 12.5, .opacity = 1, .colour = WHITE}, {.width = 9, .opacity = 1}}},
};
// clang-format on

// None is like the colour of an area.
static const Colour category_colours[MOST_CATEGORY_KEYS] = {
    0x56b4e9, 0xf5b133, 0xf08fc0, 0xa48bff, 0xcfd6e0, 0xc49a6c, 0x7fe3e8, 0x5f7ff5, GREY};

typedef struct {
    Arena *arena;
    const PatrolSet *set;
    Box region;
    VEC(Figure) kinds[FIGURE_KIND_COUNT];
    ServerFigures result;
    bool *is_shown;         // by patrol
    const Terrain *terrain; // or NULL
    Arena scratch;
    Paths *paths; // made for the first route
} Builder;

static void add(Builder *b, Figure figure)
{
    Box box = EMPTY_BOX;
    for (size_t i = 0; i < figure.point_count; i++)
        box = box_including(box, figure_point(&figure, i));
    if (!box_is_empty(b->region) && !boxes_meet(box_grown(box, figure.radius), b->region)) return;
    b->result.bounds = box_join(b->result.bounds, box_grown(box, fmin(figure.radius, MOST_REACH)));
    if (figure.kind == FIGURE_RING && b->kinds[FIGURE_RING].count == MOST_RINGS) {
        b->result.rings_left_out++;
    } else {
        VEC_PUSH(b->arena->memory, &b->kinds[figure.kind], figure);
    }
    if (figure.patrol && figure.kind != FIGURE_RING)
        b->is_shown[figure.patrol - b->set->patrols] = true;
}

static void add_area(Builder *b, const WorldArea *area)
{
    static const FigureKind kinds[WORLD_AREA_KIND_COUNT] = {[WORLD_GAS] = FIGURE_GAS,
                                                            [WORLD_HEAT] = FIGURE_HEAT,
                                                            [WORLD_NO_GO] = FIGURE_NO_GO,
                                                            [WORLD_SAFE_ZONE] = FIGURE_SAFE_ZONE};
    add(b, (Figure){.kind = kinds[area->kind],
                    .points = area->points,
                    .point_count = area->point_count,
                    .radius = (double)area->radius,
                    .area = area});
}

static void add_point(Builder *b, FigureKind kind, const PatrolTable *patrol, const Waypoint *at)
{
    add(b, (Figure){.kind = kind, .points = at, .point_count = 1, .patrol = patrol});
}

static bool is_blocked(const Builder *b, const PatrolTable *patrol, const Waypoint *at)
{
    return !patrol->spawns_in_contamination &&
           dangerous_area_at(&b->set->world, (double)at->x, (double)at->y);
}

// Turns a route's waypoints into the corners of its paths. Those that it cannot get to are skipped.
static Figure on_terrain(Builder *b, Figure route)
{
    Memory *memory = b->arena->memory;
    if (!b->paths && !memory->exhausted) b->paths = paths_new(&b->scratch, b->terrain);
    if (!b->paths) return route;
    VEC(Waypoint) corners = {0};
    VEC_PUSH(memory, &corners, route.points[0]);
    Point at = {(double)route.points[0].x, (double)route.points[0].y};
    for (size_t i = 1; i < (size_t)route.point_count + route.is_closed; i++) {
        const Vec3 goal = figure_point(&route, i % route.point_count);
        const Path path = paths_find(b->paths, at, (Point){goal.x, goal.y});
        for (size_t j = 0; j < path.count; j++) {
            at = path.corners[j];
            VEC_PUSH(memory, &corners, (Waypoint){(float)at.x, (float)at.y, 0});
        }
    }
    if (!arena_adopt(b->arena, corners.items)) return route;
    route.points = corners.items;
    route.point_count = (uint32_t)corners.count;
    route.is_closed = false;
    return route;
}

static void add_waypoint_patrol(Builder *b, const PatrolTable *patrol)
{
    const Behaviour behaviour = patrol->behaviour;
    const bool roams = behaviour == BEHAVIOUR_ROAMING || behaviour == BEHAVIOUR_ROAMING_LOCAL;
    const bool walks = !roams && patrol_walks(patrol);
    const Waypoint *waypoints = patrol->waypoints;
    add(b, (Figure){.kind = FIGURE_RING,
                    .points = waypoints,
                    .point_count = 1,
                    .radius = (double)patrol->max_distance,
                    .hole = (double)patrol->min_distance,
                    .patrol = patrol});
    if (patrol->waypoint_count > 1 && (walks || patrol->starts_anywhere)) {
        const Figure figure = {.kind = walks ? FIGURE_ROUTE : FIGURE_OTHER_STARTS,
                               .points = waypoints,
                               .point_count = patrol->waypoint_count,
                               .is_closed = behaviour == BEHAVIOUR_LOOP ||
                                            behaviour == BEHAVIOUR_HALT_OR_LOOP,
                               .patrol = patrol};
        add(b, walks && b->terrain ? on_terrain(b, figure) : figure);
    }
    if (!is_blocked(b, patrol, waypoints))
        add_point(b, roams ? FIGURE_ROAMING_START : FIGURE_START, patrol, waypoints);
    for (size_t i = 0; i < (patrol->starts_anywhere ? patrol->waypoint_count : 1); i++) {
        if (is_blocked(b, patrol, &waypoints[i]))
            add_point(b, FIGURE_BLOCKED_START, patrol, &waypoints[i]);
    }
}

// `takers` has, for each class, the first entry that can spawn. Its colour stands for them all.
// A site that several supplies share is drawn once.
static void add_sites(Builder *b, const Map *takers, Map *placed)
{
    const ServerWorld *world = &b->set->world;
    bool *is_drawn = ARENA_ARRAY(b->arena, bool, world->site_count);
    for (size_t i = 0; is_drawn && i < world->supply_count; i++) {
        const ObjectSupply *supply = &world->supplies[i];
        const PatrolTable *taker = map_get(takers, b->set->patrols[supply->patrol].object_class);
        if (!taker || supply->count == 0 || supply->site_count == 0) continue;
        map_put(placed, taker->object_class, (void *)taker);
        if (is_drawn[supply->first_site]) continue;
        is_drawn[supply->first_site] = true;
        const FigureKind kind =
            supply->source == OBJECTS_OF_EVENTS ? FIGURE_EVENT_SITE : FIGURE_OBJECT;
        for (size_t j = 0; j < supply->site_count; j++)
            add_point(b, kind, taker, &world->sites[supply->first_site + j].at);
    }
}

static void add_patrols(Builder *b)
{
    const PatrolSet *set = b->set;
    Map takers = {.memory = b->arena->memory, .ignores_case = true};
    Map placed = takers;
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        if (patrol_never_spawns(patrol)) {
            b->result.switched_off++;
        } else if (patrol->object_class.length == 0) {
            add_waypoint_patrol(b, patrol);
            b->result.outside += !b->is_shown[i];
        } else if (!map_get(&takers, patrol->object_class)) {
            map_put(&takers, patrol->object_class, (void *)patrol);
        }
    }
    add_sites(b, &takers, &placed);
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        b->result.unplaced += patrol->object_class.length > 0 && !patrol_never_spawns(patrol) &&
                              !map_get(&placed, patrol->object_class);
    }
    map_free(&takers);
    map_free(&placed);
}

// Colours

typedef struct {
    uint32_t slot; // a category, or one past them all for the patrols that have none
    size_t entries, shown;
} Tally;

static uint32_t slot_of(const PatrolSet *set, const PatrolTable *patrol)
{
    return patrol->category == NO_CATEGORY ? set->category_count : patrol->category;
}

static int compare_tallies(const void *a, const void *b)
{
    const Tally *left = a;
    const Tally *right = b;
    if (left->entries != right->entries) return left->entries > right->entries ? -1 : 1;
    return (left->slot > right->slot) - (left->slot < right->slot);
}

// Returns a colour for each slot, or NULL. They go by all the entries that can spawn, so that they
// are the same in every region.
static const Colour *choose_colours(Builder *b)
{
    const PatrolSet *set = b->set;
    const size_t count = (size_t)set->category_count + 1;
    Tally *tallies = ARENA_ARRAY(b->arena, Tally, count);
    Colour *colours = ARENA_ARRAY(b->arena, Colour, count);
    if (!tallies || !colours) return NULL;
    for (uint32_t i = 0; i < count; i++) tallies[i].slot = i;
    for (size_t i = 0; i < set->patrol_count; i++) {
        Tally *tally = &tallies[slot_of(set, &set->patrols[i])];
        tally->entries += !patrol_never_spawns(&set->patrols[i]);
        tally->shown += b->is_shown[i];
    }
    qsort(tallies, count, sizeof *tallies, compare_tallies);
    CategoryKey rest = {.name = STR("other categories"), .colour = GREY};
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = tallies[i].slot;
        const bool is_own = i + 1 < MOST_CATEGORY_KEYS;
        colours[slot] = is_own ? category_colours[i] : rest.colour;
        if (!is_own) rest.entries += tallies[i].shown;
        if (!is_own || tallies[i].shown == 0) continue;
        b->result.keys[b->result.key_count++] = (CategoryKey){
            .name = slot < set->category_count ? set->categories[slot].name : STR("only Global"),
            .colour = colours[slot],
            .entries = tallies[i].shown};
    }
    if (rest.entries > 0) b->result.keys[b->result.key_count++] = rest;
    return colours;
}

static bool encloses(const Figure *ring, Box box)
{
    const Vec3 centre = figure_point(ring, 0);
    const Vec3 farthest = {fmax(centre.x - box.low.x, box.high.x - centre.x),
                           fmax(centre.y - box.low.y, box.high.y - centre.y), 0};
    return vec3_length(farthest) < ring->radius;
}

// Rings lie over each other, so each is the fainter the more there are, and wide ones are hollow.
static void soften_ring(Builder *b, Figure *ring)
{
    const Box shown = box_is_empty(b->region) ? b->result.bounds : b->region;
    const double side = fmax(shown.high.x - shown.low.x, shown.high.y - shown.low.y);
    const double share = fmin(1, sqrt(20 / (double)b->kinds[FIGURE_RING].count));
    ring->strength = share;
    ring->fill = ring->radius > side / 6 ? 0 : ring->fill * share;
    b->result.enclosing_rings += encloses(ring, shown);
}

static void join_kinds(Builder *b, const Colour *colours)
{
    size_t total = 0;
    for (size_t kind = 0; kind < FIGURE_KIND_COUNT; kind++) total += b->kinds[kind].count;
    Figure *items = ARENA_ARRAY(b->arena, Figure, total);
    for (size_t kind = 0; items && kind < FIGURE_KIND_COUNT; kind++) {
        b->result.counts[kind] = b->kinds[kind].count;
        for (size_t i = 0; i < b->kinds[kind].count; i++) {
            Figure *figure = &items[b->result.count++];
            *figure = b->kinds[kind].items[i];
            figure->strength = 1;
            figure->fill = figure_styles[kind].fill;
            if (kind == FIGURE_RING) soften_ring(b, figure);
            figure->colour = figure_styles[kind].colour;
            if (!figure->colour) figure->colour = colours[slot_of(b->set, figure->patrol)];
        }
    }
    b->result.items = items;
}

ServerFigures server_figures(Arena *arena, const PatrolSet *set, const Terrain *terrain, Box region)
{
    Builder b = {.arena = arena,
                 .set = set,
                 .region = region,
                 .terrain = terrain,
                 .scratch.memory = arena->memory,
                 .result.bounds = EMPTY_BOX,
                 .is_shown = ARENA_ARRAY(arena, bool, set->patrol_count)};
    if (!b.is_shown) return b.result;
    for (size_t i = 0; i < set->world.area_count; i++) add_area(&b, &set->world.areas[i]);
    add_patrols(&b);
    paths_end(b.paths);
    arena_free(&b.scratch);
    const Colour *colours = choose_colours(&b);
    if (colours) join_kinds(&b, colours);
    for (size_t kind = 0; kind < FIGURE_KIND_COUNT; kind++) VEC_FREE(arena->memory, &b.kinds[kind]);
    return b.result;
}

// As SVG. A dot is the cap of a line without length, so that it keeps its size in a replay's zoom.

static void trace_circle(Buffer *data, SvgPoint centre, double radius)
{
    const NumberText r = svg_number(radius);
    const NumberText y = svg_number(centre.y);
    const double rounded = round(radius * 10) / 10;
    const double x = round(centre.x * 10) / 10;
    buffer_format(data, "M%s %sA%s %s 0 0 0 %s %sA%s %s 0 0 0 %s %sz", svg_number(x - rounded).text,
                  y.text, r.text, r.text, svg_number(x + rounded).text, y.text, r.text, r.text,
                  svg_number(x - rounded).text, y.text);
}

static void trace(Buffer *data, const Figure *figure, const SvgView *view)
{
    const FigureShape shape = figure_styles[figure->kind].shape;
    if (shape == FIGURE_DISC && figure->point_count == 1) {
        const SvgPoint centre = svg_project(view, figure_point(figure, 0));
        trace_circle(data, centre, figure->radius * view->scale);
        if (figure->hole > 0) trace_circle(data, centre, figure->hole * view->scale);
        return;
    }
    const bool is_joined = shape == FIGURE_DISC || shape == FIGURE_LINE;
    for (size_t i = 0; i < figure->point_count; i++) {
        const SvgPoint at = svg_project(view, figure_point(figure, i));
        buffer_format(data, "%c%s %s%s", is_joined && i > 0 ? 'L' : 'M', svg_number(at.x).text,
                      svg_number(at.y).text, is_joined ? "" : "h.01");
    }
    if (shape == FIGURE_DISC || (is_joined && figure->is_closed)) buffer_push(data, 'z');
}

void figure_draw(Buffer *out, const Figure *figure, const SvgView *view)
{
    const FigureStyle *style = &figure_styles[figure->kind];
    Buffer data = {.memory = out->memory};
    trace(&data, figure, view);
    for (const Stroke *stroke = style->strokes; stroke->width > 0; stroke++) {
        buffer_format(out, "<path stroke='#%06x' stroke-width='%s' ",
                      (unsigned)(stroke->colour ? stroke->colour : figure->colour),
                      svg_number(stroke->width).text);
        if (stroke->opacity * figure->strength < 1) {
            buffer_format(out, "stroke-opacity='%s' ",
                          number_format_decimals(stroke->opacity * figure->strength, 2).text);
        }
        if (style->shape == FIGURE_DISC) {
            buffer_format(out, "fill='#%06x' fill-opacity='%s' fill-rule='evenodd'",
                          (unsigned)figure->colour, number_format_decimals(figure->fill, 3).text);
        } else {
            buffer_format(out, "fill='none' stroke-linecap='%s'%s",
                          style->shape == FIGURE_SQUARES ? "square" : "round",
                          style->shape == FIGURE_LINE ? " stroke-linejoin='round'" : "");
        }
        buffer_format(out, " d='%s'/>\n", buffer_terminated(&data));
    }
    buffer_free(&data);
}

// The admin's picture

static bool accept_size(void *context, uint32_t width, uint32_t height)
{
    (void)context;
    (void)width;
    (void)height;
    return true;
}

static void skip_row(void *context, const ImageRow *row)
{
    (void)context;
    (void)row;
}

// A JPEG or a WebP is only passed on to the browser, so its start is all that is looked at.
const char *map_picture_identify(Arena *arena, MapPicture *picture)
{
    enum { RIFF_HEADER_BYTES = 8 };
    const Str file = picture->file;
    if (str_starts_with(file, STR("\xff\xd8\xff"))) {
        picture->type = "jpeg";
    } else if (str_starts_with(file, STR("RIFF")) && file.length > RIFF_HEADER_BYTES &&
               str_starts_with(str_skip(file, RIFF_HEADER_BYTES), STR("WEBP"))) {
        picture->type = "webp";
    } else if (str_starts_with(file, STR("\x89PNG")) || str_starts_with(file, STR("BM"))) {
        picture->type = file.start[0] == 'B' ? "bmp" : "png";
        return image_read(arena, file, &(ImageSink){.begin = accept_size, .row = skip_row});
    }
    return picture->type ? NULL : "it is not a PNG, JPEG, WebP or BMP";
}

void veil_draw(Buffer *out, SvgRect rect)
{
    Arena scratch = {.memory = out->memory};
    svg_rect(out, rect,
             text_format(&scratch, "fill='#%06x' fill-opacity='%s'", (unsigned)SERVER_GROUND,
                         svg_number(GROUND_VEIL).text));
    arena_free(&scratch);
}

void map_picture_draw(Buffer *out, const MapPicture *picture, const SvgView *view)
{
    const SvgPoint corner = svg_project(view, (Vec3){0, picture->size, 0});
    const double side = picture->size * view->scale;
    const SvgRect rect = {corner.x, corner.y, side, side};
    svg_image(out, rect, picture->type, picture->file);
    veil_draw(out, rect);
}
