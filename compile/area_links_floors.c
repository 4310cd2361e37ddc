#include "compile/area_links_floors.h"

#include <stdlib.h>

#define SHORTEST_RIM 0.05
#define ON_LINE 0.1
#define LEAST_SQUARE 64.0

// Faces

Side area_side(const Aas *aas, uint32_t area, uint32_t index)
{
    const int32_t number = aas->face_index[aas->areas[area].first_face + index];
    const AasFace *face = &aas->faces[abs(number)];
    const Plane plane = aas->planes[face->plane];
    return (Side){face, number, number < 0 ? plane_reversed(plane) : plane,
                  face->areas[number > 0]};
}

static Vec3 face_corner(const Aas *aas, const AasFace *face, size_t index)
{
    const int32_t edge = aas->edge_index[face->first_edge + index];
    return aas->vertices[aas->edges[abs(edge)].vertices[edge < 0]];
}

void face_winding(const Aas *aas, const AasFace *face, Winding *winding)
{
    winding->count =
        face->edge_count < WINDING_MOST_POINTS ? face->edge_count : WINDING_MOST_POINTS;
    for (size_t i = 0; i < winding->count; i++) winding->points[i] = face_corner(aas, face, i);
}

Vec3 winding_centre(const Winding *winding)
{
    Vec3 sum = {0};
    for (size_t i = 0; i < winding->count; i++) sum = vec3_add(sum, winding->points[i]);
    return winding->count > 0 ? vec3_scale(sum, 1 / (double)winding->count) : sum;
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

// Rims

void face_rims(Memory *memory, const Aas *aas, const AasFace *face, RimList *rims)
{
    Winding winding;
    face_winding(aas, face, &winding);
    const Vec3 centre = winding_centre(&winding);
    for (size_t i = 0; i < face->edge_count; i++) {
        const Vec3 from = face_corner(aas, face, i);
        const Vec3 to = face_corner(aas, face, (i + 1) % face->edge_count);
        const Vec3 way = flattened(vec3_subtract(to, from));
        const double length = vec3_length(way);
        if (length < SHORTEST_RIM) continue;
        const Vec3 right = {way.y / length, -way.x / length, 0};
        const int32_t edge = aas->edge_index[face->first_edge + i];
        const bool is_reversed = vec3_dot(right, vec3_subtract(centre, from)) > 0;
        VEC_PUSH(memory, rims,
                 is_reversed ? (Rim){to, from, vec3_scale(right, -1), length, -edge}
                             : (Rim){from, to, right, length, edge});
    }
}

static double rise_at(const Rim *near, const Rim *far, double along, Vec3 *at)
{
    *at = vec3_between(near->from, near->to, along / near->length);
    return rim_nearest(far, *at).z - at->z;
}

bool rims_meet(const Rim *near, const Rim *far, Seam *seam)
{
    if (vec3_dot(near->outwards, far->outwards) > -0.99) return false;
    const Vec3 forwards = {-near->outwards.y, near->outwards.x, 0};
    double low = fmax(vec3_dot(forwards, vec3_subtract(far->to, near->from)), 0);
    double high = fmin(vec3_dot(forwards, vec3_subtract(far->from, near->from)), near->length);
    const double length = high - low;
    if (length < SHORTEST_RIM) return false;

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
    const double share = fabs(change) < 1 ? 0.5 : fmin(fmax(rises[0] / change, 0), 1);
    *seam = (Seam){vec3_between(ends[0], ends[1], share), rises[0] - share * change, length};
    return true;
}

// Floors

static Floor survey_floor(Arena *arena, const Aas *aas, uint32_t area, RimList *rims)
{
    Floor floor = {.bounds = EMPTY_BOX};
    double largest = -1;
    rims->count = 0;
    for (uint32_t i = 0; i < aas->areas[area].face_count; i++) {
        const AasFace *face = area_side(aas, area, i).face;
        if (!(face->flags & FACE_GROUND)) continue;
        Winding winding;
        face_winding(aas, face, &winding);
        const double size = winding_area(&winding);
        if (size > largest) floor.centre = winding_centre(&winding);
        largest = fmax(largest, size);
        floor.bounds = box_join(floor.bounds, winding_bounds(&winding));
        face_rims(arena->memory, aas, face, rims);
    }
    if (rims->count > 0) floor.rims = arena_copy(arena, rims->items, rims->count, sizeof(Rim));
    floor.rim_count = floor.rims ? (uint32_t)rims->count : 0;
    return floor;
}

typedef struct {
    uint32_t left, right, bottom, top; // all included
} Squares;

static uint32_t square_at(double offset, double square, uint32_t count)
{
    const double index = offset / square;
    if (index <= 0) return 0;
    return index < count ? (uint32_t)index : count - 1;
}

static Squares squares_under(const Floors *floors, Box box)
{
    box = box_moved(box, vec3_scale(floors->corner, -1));
    return (Squares){square_at(box.low.x, floors->square, floors->columns),
                     square_at(box.high.x, floors->square, floors->columns),
                     square_at(box.low.y, floors->square, floors->rows),
                     square_at(box.high.y, floors->square, floors->rows)};
}

// Advances `next` for each square of each floor, and lists the floor there if there is a list yet.
static void deal_out(const Floors *floors, uint32_t area_count, uint32_t *next, uint32_t *listed)
{
    for (uint32_t area = 1; area < area_count; area++) {
        if (floors->of[area].rim_count == 0) continue;
        const Squares squares = squares_under(floors, floors->of[area].bounds);
        for (uint32_t row = squares.bottom; row <= squares.top; row++) {
            for (uint32_t column = squares.left; column <= squares.right; column++) {
                const uint32_t place = next[row * floors->columns + column]++;
                if (listed) listed[place] = area;
            }
        }
    }
}

static bool lay_grid(Arena *arena, uint32_t area_count, Box bounds, Floors *floors)
{
    const Vec3 size = vec3_subtract(bounds.high, bounds.low);
    floors->corner = bounds.low;
    floors->square = fmax(fmax(size.x, size.y) / sqrt(area_count + 1), LEAST_SQUARE);
    floors->columns = (uint32_t)(size.x / floors->square) + 1;
    floors->rows = (uint32_t)(size.y / floors->square) + 1;
    const size_t count = (size_t)floors->columns * floors->rows;
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, count + 2);
    if (!first) return false;
    deal_out(floors, area_count, first + 2, NULL);
    for (size_t i = 0; i < count; i++) first[i + 2] += first[i + 1];
    uint32_t *listed = ARENA_ARRAY(arena, uint32_t, first[count + 1]);
    if (!listed) return false;
    deal_out(floors, area_count, first + 1, listed);
    floors->first = first;
    floors->listed = listed;
    return true;
}

bool floors_survey(Arena *arena, const Aas *aas, Floors *floors)
{
    Floor *all = ARENA_ARRAY(arena, Floor, aas->area_count);
    if (!all) return false;
    RimList rims = {0};
    Box bounds = EMPTY_BOX;
    for (uint32_t area = 1; area < aas->area_count; area++) {
        all[area] = survey_floor(arena, aas, area, &rims);
        bounds = box_join(bounds, all[area].bounds);
    }
    VEC_FREE(arena->memory, &rims);
    *floors = (Floors){.of = all};
    return lay_grid(arena, aas->area_count, box_is_empty(bounds) ? (Box){0} : bounds, floors);
}

// A floor in several of the squares is taken in the first of them.
static bool is_first_square(const Floors *floors, Box bounds, Squares asked, uint32_t column,
                            uint32_t row)
{
    const Squares own = squares_under(floors, bounds);
    return (column == asked.left || column == own.left) &&
           (row == asked.bottom || row == own.bottom);
}

void floors_meeting(Memory *memory, const Floors *floors, Box box, AreaList *found)
{
    found->count = 0;
    const Squares asked = squares_under(floors, box);
    for (uint32_t row = asked.bottom; row <= asked.top; row++) {
        for (uint32_t column = asked.left; column <= asked.right; column++) {
            const uint32_t *first = &floors->first[row * floors->columns + column];
            for (uint32_t i = first[0]; i < first[1]; i++) {
                const Box bounds = floors->of[floors->listed[i]].bounds;
                if (boxes_meet(bounds, box) && is_first_square(floors, bounds, asked, column, row))
                    VEC_PUSH(memory, found, floors->listed[i]);
            }
        }
    }
}
