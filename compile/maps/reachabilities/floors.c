#include "compile/maps/reachabilities/floors.h"

#include <stdlib.h>

#define SHORTEST_RIM 0.05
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

// Rims

void face_rims(Memory *memory, const Aas *aas, const AasFace *face, RimList *rims)
{
    Winding winding;
    face_winding(aas, face, &winding);
    const Vec3 centre = polygon_centre(winding_view(&winding));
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

bool is_brink(const Aas *aas, Vec3 point, Vec3 heading)
{
    const Trace fall =
        area_drop(aas, STANDING, raised(vec3_add(point, heading), 1), BARRIER_HEIGHT + 1);
    return fall.area != 0 &&
           (!trace_has_landed(aas, &fall) || aas->areas[fall.area].contents & AREA_DEADLY);
}

static bool has_brink(const Aas *aas, const Rim *rim)
{
    const double end = fmin(0.5 / rim->length, 0.5);
    const double shares[] = {0.5, end, 1 - end};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        if (is_brink(aas, vec3_between(rim->from, rim->to, shares[i]), rim->outwards)) return true;
    }
    return false;
}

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
        if (size > largest) floor.centre = polygon_centre(winding_view(&winding));
        largest = fmax(largest, size);
        floor.bounds = box_join(floor.bounds, winding_bounds(&winding));
        face_rims(arena->memory, aas, face, rims);
    }
    if (rims->count > 0) floor.rims = arena_copy(arena, rims->items, rims->count, sizeof(Rim));
    floor.rim_count = floor.rims ? (uint32_t)rims->count : 0;
    for (size_t i = 0; i < floor.rim_count && !floor.has_brink; i++)
        floor.has_brink = has_brink(aas, &floor.rims[i]);
    return floor;
}

typedef struct {
    const Aas *aas;
    Floor *floors;
} Survey;

static void survey_batch(void *context, size_t index, Arena *arena)
{
    const Survey *survey = context;
    RimList rims = {0};
    const uint32_t first = 1 + (uint32_t)index * BATCH_SIZE;
    for (uint32_t area = first; area < first + BATCH_SIZE && area < survey->aas->area_count; area++)
        survey->floors[area] = survey_floor(arena, survey->aas, area, &rims);
    VEC_FREE(arena->memory, &rims);
}

bool floors_survey(Arena *arena, const Aas *aas, const Workers *workers, Floors *floors)
{
    Survey survey = {aas, ARENA_ARRAY(arena, Floor, aas->area_count)};
    if (!survey.floors ||
        !workers_run(workers, arena, aas->area_count / BATCH_SIZE + 1, survey_batch, &survey))
        return false;
    AreaList all = {0};
    AreaList with_brinks = {0};
    for (uint32_t area = 1; area < aas->area_count; area++) {
        if (survey.floors[area].rim_count > 0) VEC_PUSH(arena->memory, &all, area);
        if (survey.floors[area].has_brink) VEC_PUSH(arena->memory, &with_brinks, area);
    }
    floors->of = survey.floors;
    const bool is_done = floor_grid_build(arena, floors->of, &all, &floors->all) &&
                         floor_grid_build(arena, floors->of, &with_brinks, &floors->with_brinks);
    VEC_FREE(arena->memory, &all);
    VEC_FREE(arena->memory, &with_brinks);
    return is_done;
}
