// Each grounded area is tested once, in the order of the numbers. Its open faces are sorted into
// two planes, and any face in a third ends the test. A corridor is recognised by the bounds of its
// open faces instead: some stretch between them has none.
#include "compile/maps/portals/doorways.h"

#include "compile/maps/portals/clusters.h"

#define PARALLEL 0.99999 // a cosine
#define TOUCHING 0.25
#define WIDEST_CORRIDOR 256.0

enum { MOST_PLAIN_MEMBERS = 2, MOST_OPEN_FACES = 256 };

typedef struct {
    AreaList faces, beyond;
} Opening;

typedef struct {
    Memory *memory;
    Aas *aas;
    uint32_t contents; // that a doorway gets
    AreaList members;
    Opening openings[2];
} Doorway;

static void add_once(Memory *memory, AreaList *list, uint32_t item)
{
    if (!area_list_has(list, item)) VEC_PUSH(memory, list, item);
}

static void list_members(Doorway *d, uint32_t area)
{
    const AasArea *areas = d->aas->areas;
    d->members.count = 0;
    VEC_PUSH(d->memory, &d->members, area);
    for (size_t i = 0; i < areas[area].face_count; i++) {
        const uint32_t other = area_side(d->aas, area, i).beyond;
        if (other && areas[other].presence < areas[area].presence)
            add_once(d->memory, &d->members, other);
    }
}

static bool is_in_plane(const Aas *aas, const Opening *opening, const AasFace *face)
{
    if (opening->faces.count == 0) return true;
    const Plane plane = aas->planes[aas->faces[opening->faces.items[0]].plane];
    return fabs(vec3_dot(plane.normal, aas->planes[face->plane].normal)) > PARALLEL &&
           fabs(plane_offset(plane, face_corner(aas, face, 0))) < TOUCHING;
}

// False if it leads to a candidate, or is in a third plane.
static bool add_open_face(Doorway *d, const AasFace *face, uint32_t other)
{
    Opening *opening = &d->openings[!is_in_plane(d->aas, &d->openings[0], face)];
    if (area_is_candidate(&d->aas->areas[other]) || !is_in_plane(d->aas, opening, face))
        return false;
    VEC_PUSH(d->memory, &opening->faces, (uint32_t)(face - d->aas->faces));
    add_once(d->memory, &opening->beyond, other);
    return opening->faces.count <= MOST_OPEN_FACES;
}

static bool find_openings(Doorway *d)
{
    for (size_t i = 0; i < 2; i++) d->openings[i].faces.count = d->openings[i].beyond.count = 0;
    for (size_t i = 0; i < d->members.count; i++) {
        const uint32_t area = d->members.items[i];
        for (size_t j = 0; j < d->aas->areas[area].face_count; j++) {
            const Side side = area_side(d->aas, area, j);
            const AasFace *face = side.face;
            const uint32_t other = side.beyond;
            const bool is_open = other && !area_list_has(&d->members, other);
            if (is_open && !add_open_face(d, face, other)) return false;
        }
    }
    return d->openings[1].beyond.count > 0;
}

// Moves those that can be reached from the first to the start of the list.
static bool are_connected(const Aas *aas, AreaList *areas)
{
    size_t reached = 1;
    for (size_t i = 0; i < reached && reached < areas->count; i++) {
        const uint32_t area = areas->items[i];
        for (size_t j = 0; j < aas->areas[area].face_count; j++) {
            const uint32_t other = area_side(aas, area, j).beyond;
            const size_t place = area_list_find(areas, other);
            if (place < reached || place == areas->count) continue;
            areas->items[place] = areas->items[reached];
            areas->items[reached++] = other;
        }
    }
    return reached == areas->count;
}

// Whether a face of the opening has an edge in the plane of the other.
static bool reaches(const Aas *aas, const Opening *opening, const Opening *other)
{
    const Plane plane = aas->planes[aas->faces[other->faces.items[0]].plane];
    for (size_t i = 0; i < opening->faces.count; i++) {
        const AasFace *face = &aas->faces[opening->faces.items[i]];
        for (size_t j = 0; j < face->edge_count; j++) {
            if (fabs(plane_offset(plane, face_corner(aas, face, j))) < TOUCHING &&
                fabs(plane_offset(plane, face_corner(aas, face, j + 1))) < TOUCHING)
                return true;
        }
    }
    return false;
}

static bool is_doorway(Doorway *d)
{
    Opening *sides = d->openings;
    return find_openings(d) && are_connected(d->aas, &sides[0].beyond) &&
           are_connected(d->aas, &sides[1].beyond) &&
           !(reaches(d->aas, &sides[0], &sides[1]) && reaches(d->aas, &sides[1], &sides[0]));
}

// Corridors

static Box face_bounds(const Aas *aas, const AasFace *face)
{
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < face->edge_count; i++)
        bounds = box_including(bounds, face_corner(aas, face, i));
    return bounds;
}

// Whether some stretch along the axis lies between openings, and has none itself.
static bool has_blind_stretch(const Box *openings, size_t count, int axis)
{
    for (size_t i = 0; i < count; i++) {
        const double start = vec3_at(openings[i].high, axis);
        double end = HUGE_VAL;
        for (size_t j = 0; j < count; j++) {
            if (vec3_at(openings[j].high, axis) > start + TOUCHING)
                end = fmin(end, vec3_at(openings[j].low, axis));
        }
        if (end < HUGE_VAL && end > start + TOUCHING) return true;
    }
    return false;
}

static bool is_corridor(const Doorway *d)
{
    const Aas *aas = d->aas;
    const uint32_t area = d->members.items[0];
    Box openings[MOST_OPEN_FACES];
    size_t count = 0;
    for (size_t i = 0; i < aas->areas[area].face_count; i++) {
        const Side side = area_side(aas, area, i);
        const AasFace *face = side.face;
        const uint32_t other = side.beyond;
        if (!other || area_list_has(&d->members, other)) continue;
        if (count == MOST_OPEN_FACES || area_is_drawn_candidate(&aas->areas[other])) return false;
        openings[count++] = face_bounds(aas, face);
    }
    const Vec3 size = vec3_subtract(aas->areas[area].bounds.high, aas->areas[area].bounds.low);
    return (size.y <= WIDEST_CORRIDOR && has_blind_stretch(openings, count, 0)) ||
           (size.x <= WIDEST_CORRIDOR && has_blind_stretch(openings, count, 1));
}

static void mark_area(Doorway *d, uint32_t number)
{
    AasArea *area = &d->aas->areas[number];
    if (!(area->flags & AREA_IS_GROUNDED) || area_is_candidate(area)) return;
    list_members(d, number);
    if (d->memory->exhausted || d->members.count > MOST_OPEN_FACES) return;
    const bool is_found = is_doorway(d);
    if (is_found || is_corridor(d)) area->contents |= AREA_ROUTEPORTAL;
    if (!is_found || d->members.count > MOST_PLAIN_MEMBERS) return;
    for (size_t i = 0; i < d->members.count; i++) {
        d->aas->areas[d->members.items[i]].contents |= d->contents;
    }
}

void areas_mark_doorways(Memory *memory, Aas *aas, uint32_t contents)
{
    Doorway d = {.memory = memory, .aas = aas, .contents = contents};
    for (uint32_t i = 1; i < aas->area_count && !memory->exhausted; i++) mark_area(&d, i);
    for (size_t i = 0; i < 2; i++) {
        VEC_FREE(memory, &d.openings[i].faces);
        VEC_FREE(memory, &d.openings[i].beyond);
    }
    VEC_FREE(memory, &d.members);
}
