// A floor is the ground faces of one area, kept as the list of their edges. A uniform grid, with
// about as many squares as there are floors, finds those near a place, so that no search has to
// compare every pair of areas.
#include "compile/maps/reachabilities/floors.h"

#include <stdlib.h>

#define SHORTEST_EDGE 0.05
#define ON_LINE 0.1

enum { BATCH_SIZE = 256 };

// Faces

void face_winding(const Aas *aas, const AasFace *face, Winding *winding)
{
    winding->count =
        face->edge_count < WINDING_MOST_POINTS ? face->edge_count : WINDING_MOST_POINTS;
    for (size_t i = 0; i < winding->count; i++) winding->points[i] = face_corner(aas, face, i);
}

Vec3 area_step_inside(const Aas *aas, uint32_t area, Vec3 point, Vec3 direction, double distance)
{
    const uint32_t count = aas->areas[area].face_count;
    for (uint32_t i = 0; i < count; i++) {
        const Side side = area_side(aas, area, i);
        const double approach = -vec3_dot(side.plane.normal, direction);
        if (approach > 0.001 && !(side.face->flags & FACE_GROUND && direction.z == 0))
            distance = fmin(distance, fmax(plane_offset(side.plane, point), 0) / approach / 2);
    }
    point = vec3_along(point, direction, distance);
    for (uint32_t i = 0; i < count; i++) {
        const Side side = area_side(aas, area, i);
        if (side.face->flags & FACE_GROUND && side.plane.normal.z > 0)
            point.z += fmax(CLEARANCE - plane_offset(side.plane, point) / side.plane.normal.z, 0);
    }
    return point;
}

// Edges

void face_edges(Memory *memory, const Aas *aas, const AasFace *face, FloorEdges *edges)
{
    Winding winding;
    face_winding(aas, face, &winding);
    const Vec3 centre = polygon_centre(winding_view(&winding));
    for (size_t i = 0; i < face->edge_count; i++) {
        const Vec3 from = face_corner(aas, face, i);
        const Vec3 to = face_corner(aas, face, (i + 1) % face->edge_count);
        const Vec3 way = flattened(vec3_subtract(to, from));
        const double length = vec3_length(way);
        if (length < SHORTEST_EDGE) continue;
        const Vec3 right = {way.y / length, -way.x / length, 0};
        const int32_t edge = aas->edge_index[face->first_edge + i];
        const bool is_reversed = vec3_dot(right, vec3_subtract(centre, from)) > 0;
        VEC_PUSH(
            memory, edges,
            is_reversed
                ? (FloorEdge){.from = to,
                              .to = from,
                              .outwards = vec3_scale(right, -1),
                              .length = length,
                              .number = -edge}
                : (FloorEdge){
                      .from = from, .to = to, .outwards = right, .length = length, .number = edge});
    }
}

static double rise_at(const FloorEdge *near, const FloorEdge *far, double along, Vec3 *at)
{
    *at = vec3_between(near->from, near->to, along / near->length);
    return edge_nearest(far, *at).z - at->z;
}

bool edges_overlap(const FloorEdge *near, const FloorEdge *far, EdgeOverlap *overlap)
{
    if (vec3_dot(near->outwards, far->outwards) > -0.99) return false;
    const Vec3 forwards = {-near->outwards.y, near->outwards.x, 0};
    double low = fmax(vec3_dot(forwards, vec3_subtract(far->to, near->from)), 0);
    double high = fmin(vec3_dot(forwards, vec3_subtract(far->from, near->from)), near->length);
    const double length = high - low;
    if (length < SHORTEST_EDGE) return false;

    // The very ends may touch a wall.
    low += fmin(length / 4, 0.5);
    high -= fmin(length / 4, 0.5);
    Vec3 ends[2];
    const double rises[2] = {rise_at(near, far, low, &ends[0]), rise_at(near, far, high, &ends[1])};
    for (size_t i = 0; i < 2; i++) {
        if (fabs(vec3_dot(far->outwards, vec3_subtract(ends[i], far->from))) > ON_LINE)
            return false;
    }
    const double change = rises[0] - rises[1];
    const double fraction = fabs(change) < 1 ? 0.5 : fmin(fmax(rises[0] / change, 0), 1);
    *overlap = (EdgeOverlap){.at = vec3_between(ends[0], ends[1], fraction),
                             .rise = rises[0] - fraction * change,
                             .length = length,
                             .ends = {ends[0], ends[1]},
                             .end_rises = {rises[0], rises[1]}};
    return true;
}

// The grid

#define LEAST_SQUARE 64.0

typedef struct {
    uint32_t left, right, bottom, top; // all included
} Squares;

static uint32_t square_at(double offset, double square, uint32_t count)
{
    const double index = offset / square;
    if (index <= 0) return 0;
    return index < count ? (uint32_t)index : count - 1;
}

static Squares squares_under(const FloorGrid *grid, Box box)
{
    box = box_moved(box, vec3_scale(grid->corner, -1));
    return (Squares){.left = square_at(box.low.x, grid->square, grid->columns),
                     .right = square_at(box.high.x, grid->square, grid->columns),
                     .bottom = square_at(box.low.y, grid->square, grid->rows),
                     .top = square_at(box.high.y, grid->square, grid->rows)};
}

// Advances `next` for each square of each floor, and lists the floor there if there is a list yet.
static void distribute(const FloorGrid *grid, const AreaList *areas, uint32_t *next,
                       uint32_t *listed)
{
    for (size_t i = 0; i < areas->count; i++) {
        const Squares squares = squares_under(grid, grid->floors[areas->items[i]].bounds);
        for (uint32_t row = squares.bottom; row <= squares.top; row++) {
            for (uint32_t column = squares.left; column <= squares.right; column++) {
                const uint32_t place = next[row * grid->columns + column]++;
                if (listed) listed[place] = areas->items[i];
            }
        }
    }
}

// Of the floors of those areas. False if memory ran out.
static bool floor_grid_build(Arena *arena, const Floor *floors, const AreaList *areas,
                             FloorGrid *grid)
{
    Box bounds = areas->count > 0 ? EMPTY_BOX : (Box){0};
    for (size_t i = 0; i < areas->count; i++)
        bounds = box_join(bounds, floors[areas->items[i]].bounds);
    const Vec3 size = vec3_subtract(bounds.high, bounds.low);
    const double square = fmax(fmax(size.x, size.y) / sqrt((double)areas->count + 1), LEAST_SQUARE);
    *grid = (FloorGrid){.floors = floors,
                        .corner = bounds.low,
                        .square = square,
                        .columns = (uint32_t)(size.x / square) + 1,
                        .rows = (uint32_t)(size.y / square) + 1};
    const size_t count = (size_t)grid->columns * grid->rows;
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, count + 2);
    if (!first) return false;
    distribute(grid, areas, first + 2, NULL);
    for (size_t i = 0; i < count; i++) first[i + 2] += first[i + 1];
    uint32_t *listed = ARENA_ARRAY(arena, uint32_t, first[count + 1]);
    if (!listed) return false;
    distribute(grid, areas, first + 1, listed);
    grid->first = first;
    grid->listed = listed;
    return true;
}

// A floor in several of the squares is taken in the first of them.
static bool is_first_square(Squares own, Squares asked, uint32_t column, uint32_t row)
{
    return (column == asked.left || column == own.left) &&
           (row == asked.bottom || row == own.bottom);
}

void floors_meeting(Memory *memory, const FloorGrid *grid, Box box, AreaList *found)
{
    found->count = 0;
    const Squares asked = squares_under(grid, box);
    for (uint32_t row = asked.bottom; row <= asked.top; row++) {
        for (uint32_t column = asked.left; column <= asked.right; column++) {
            const uint32_t *first = &grid->first[row * grid->columns + column];
            for (uint32_t i = first[0]; i < first[1]; i++) {
                const Box *bounds = &grid->floors[grid->listed[i]].bounds;
                if (boxes_meet(*bounds, box) &&
                    is_first_square(squares_under(grid, *bounds), asked, column, row))
                    VEC_PUSH(memory, found, grid->listed[i]);
            }
        }
    }
}

// Floors

bool is_ledge(const Aas *aas, Vec3 point, Vec3 heading)
{
    const Trace fall =
        area_drop(aas, STANDING, raised(vec3_add(point, heading), 1), BARRIER_HEIGHT + 1);
    return fall.area != 0 &&
           (!trace_has_landed(aas, &fall) || aas->areas[fall.area].contents & AREA_DEADLY);
}

static bool has_ledge(const Aas *aas, const FloorEdge *edge)
{
    const double end = fmin(0.5 / edge->length, 0.5);
    const double fractions[] = {0.5, end, 1 - end};
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        if (is_ledge(aas, vec3_between(edge->from, edge->to, fractions[i]), edge->outwards))
            return true;
    }
    return false;
}

static Floor survey_floor(Arena *arena, const Aas *aas, uint32_t area, FloorEdges *edges)
{
    Floor floor = {.bounds = EMPTY_BOX};
    double largest = -1;
    edges->count = 0;
    for (uint32_t i = 0; i < aas->areas[area].face_count; i++) {
        const AasFace *face = area_side(aas, area, i).face;
        if (!(face->flags & FACE_GROUND)) continue;
        Winding winding;
        face_winding(aas, face, &winding);
        const double size = winding_area(&winding);
        if (size > largest) floor.centre = polygon_centre(winding_view(&winding));
        largest = fmax(largest, size);
        floor.bounds = box_join(floor.bounds, polygon_bounds(winding_view(&winding)));
        face_edges(arena->memory, aas, face, edges);
    }
    if (edges->count > 0)
        floor.edges = arena_copy(arena, edges->items, edges->count, sizeof(FloorEdge));
    floor.edge_count = floor.edges ? (uint32_t)edges->count : 0;
    for (size_t i = 0; i < floor.edge_count && !floor.has_ledge; i++)
        floor.has_ledge = has_ledge(aas, &floor.edges[i]);
    return floor;
}

typedef struct {
    const Aas *aas;
    Floor *floors;
} Survey;

static void survey_batch(void *context, size_t index, Arena *arena)
{
    const Survey *survey = context;
    FloorEdges edges = {0};
    const uint32_t first = 1 + (uint32_t)index * BATCH_SIZE;
    for (uint32_t area = first; area < first + BATCH_SIZE && area < survey->aas->area_count; area++)
        survey->floors[area] = survey_floor(arena, survey->aas, area, &edges);
    VEC_FREE(arena->memory, &edges);
}

bool floors_survey(Arena *arena, const Aas *aas, const Workers *workers, Floors *floors)
{
    Survey survey = {aas, ARENA_ARRAY(arena, Floor, aas->area_count)};
    if (!survey.floors ||
        !workers_run(workers, arena, aas->area_count / BATCH_SIZE + 1, survey_batch, &survey))
        return false;
    AreaList all = {0};
    AreaList with_ledges = {0};
    for (uint32_t area = 1; area < aas->area_count; area++) {
        if (survey.floors[area].edge_count > 0) VEC_PUSH(arena->memory, &all, area);
        if (survey.floors[area].has_ledge) VEC_PUSH(arena->memory, &with_ledges, area);
    }
    floors->of = survey.floors;
    const bool is_done = floor_grid_build(arena, floors->of, &all, &floors->all) &&
                         floor_grid_build(arena, floors->of, &with_ledges, &floors->with_ledges);
    VEC_FREE(arena->memory, &all);
    VEC_FREE(arena->memory, &with_ledges);
    return is_done;
}
