// An upright plane is put through each floor, across x and across y. The areas that it cuts are
// flooded through the faces that it cuts, which gives the *section*: all of the plane that a player
// can move in from there. If that is small, walls surround it, and a brush over it seals the
// passage.
#include "compile/maps/portals/passages.h"

#include <stdlib.h>

#include "compile/maps/portals/clusters.h"

// Shapes

enum { SAMPLES = 8 }; // along each edge of a face

// Sample `index` of the face that looks along `axis`, one unit outside the box.
static Vec3 sample_of(Box box, int axis, bool is_high, int index)
{
    Vec3 point =
        vec3_on_axis(axis, is_high ? vec3_at(box.high, axis) + 1 : vec3_at(box.low, axis) - 1);
    const int cells[] = {index % SAMPLES, index / SAMPLES};
    for (int i = 0; i < 2; i++) {
        const int other = (axis + 1 + i) % 3;
        const double size = vec3_at(box.high, other) - vec3_at(box.low, other);
        point = vec3_add(point, vec3_on_axis(other, vec3_at(box.low, other) +
                                                        size * (cells[i] + 0.5) / SAMPLES));
    }
    return point;
}

static bool is_in(const MapSpace *space, Vec3 point, unsigned matter)
{
    return space_find(space, (Box){point, point}, matter, -0.01) != NULL;
}

bool portal_faces_differ(const MapSpace *space, Box box, int thin_axis, Vec3 *at)
{
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const Vec3 front = sample_of(box, thin_axis, true, i);
        const Vec3 back = sample_of(box, thin_axis, false, i);
        const bool is_front_blocked = is_in(space, front, MATTER_OBSTACLE);
        *at = is_front_blocked ? front : back;
        if (is_front_blocked != is_in(space, back, MATTER_OBSTACLE)) return true;
    }
    return false;
}

// A wide doorway may take several portal brushes side by side.
bool portal_frame_has_gap(const MapSpace *space, Box box, int thin_axis, Vec3 *at)
{
    for (int i = 0; i < 4 * SAMPLES * SAMPLES; i++) {
        const int face = i / (SAMPLES * SAMPLES);
        *at = sample_of(box, (thin_axis + 1 + face / 2) % 3, face % 2, i % (SAMPLES * SAMPLES));
        if (!is_in(space, *at, MATTER_OBSTACLE | MATTER_CLUSTERPORTAL)) return true;
    }
    return false;
}

// Sections

#define WIDEST_PASSAGE 768.0 // and highest
#define GRID 8.0
#define OFF_GRID 0.375   // keeps the plane clear of corners
#define STRIDE 128.0     // between the planes through one long floor
#define LEAST_FLOOR 16.0 // for a player's origin, between two portals
#define ROUNDING 0.25

enum {
    MOST_STRIDES = 2, // to each side of a floor's centre
    MOST_PASSAGES = 1024,
};

typedef struct {
    Memory *memory;
    const MapSpace *space;
    const Aas *aas;
    uint32_t *marks; // for each area, the last section that reached it
    uint32_t section_number;
    AreaList section;
    PassageList found;
} Finder;

// Empty if the plane misses it.
static Box cut_of_face(const Aas *aas, const AasFace *face, Plane plane)
{
    Box cut = EMPTY_BOX;
    Vec3 from = face_corner(aas, face, 0);
    for (size_t i = 1; i <= face->edge_count; i++) {
        const Vec3 to = face_corner(aas, face, i);
        const double before = plane_offset(plane, from);
        const double after = plane_offset(plane, to);
        if ((before > 0) != (after > 0))
            cut = box_including(cut, vec3_between(from, to, before / (before - after)));
        from = to;
    }
    return cut;
}

// The room that players' bodies take in the section. Empty if that is too large, or has something
// in it that a portal must keep clear of.
static Box measure_section(Finder *f, uint32_t start, Plane plane)
{
    Box room = EMPTY_BOX;
    f->marks[start] = ++f->section_number;
    f->section.count = 0;
    VEC_PUSH(f->memory, &f->section, start);
    for (size_t i = 0; i < f->section.count; i++) {
        const AasArea *area = &f->aas->areas[f->section.items[i]];
        if (area->contents & AREA_TRIGGER || area->cluster < 0) return EMPTY_BOX;
        const Box body = area->presence & PRESENCE_STANDING ? STANDING_BOX : CROUCHED_BOX;
        for (size_t j = 0; j < area->face_count; j++) {
            const Side side = area_side(f->aas, f->section.items[i], j);
            const Box cut = cut_of_face(f->aas, side.face, plane);
            if (box_is_empty(cut)) continue;
            room = box_join(room, box_join(box_moved(body, cut.low), box_moved(body, cut.high)));
            if (side.beyond == 0 || f->marks[side.beyond] == f->section_number) continue;
            f->marks[side.beyond] = f->section_number;
            VEC_PUSH(f->memory, &f->section, side.beyond);
        }
        const Vec3 size = vec3_subtract(room.high, room.low);
        if (vec3_at(size, vec3_longest_axis(size)) > WIDEST_PASSAGE) return EMPTY_BOX;
    }
    return room;
}

// Outwards, but never to -0.
static Box on_whole_units(Box box)
{
    box = box_grown(box, -ROUNDING);
    return (Box){{floor(box.low.x) + 0, floor(box.low.y) + 0, floor(box.low.z) + 0},
                 {ceil(box.high.x) + 0, ceil(box.high.y) + 0, ceil(box.high.z) + 0}};
}

static void try_plane(Finder *f, uint32_t area, int axis, double place)
{
    const Plane plane = {.normal = vec3_on_axis(axis, 1), .distance = place + OFF_GRID};
    const Box room = measure_section(f, area, plane);
    if (box_is_empty(room)) return;
    const double low = place - PORTAL_THICKNESS / 2 - vec3_at(room.low, axis);
    const double high = place + PORTAL_THICKNESS / 2 - vec3_at(room.high, axis);
    const Box box = {vec3_along(room.low, plane.normal, low),
                     vec3_along(room.high, plane.normal, high)};
    VEC_PUSH(f->memory, &f->found, (Passage){.box = on_whole_units(box), .thin_axis = axis});
}

static void try_floor(Finder *f, uint32_t area, int axis)
{
    const Box bounds = f->aas->areas[area].bounds;
    const double centre = GRID * round(vec3_at(box_centre(bounds), axis) / GRID);
    for (int i = -MOST_STRIDES; i <= MOST_STRIDES; i++) {
        const double place = centre + i * STRIDE;
        if (place > vec3_at(bounds.low, axis) && place + OFF_GRID < vec3_at(bounds.high, axis))
            try_plane(f, area, axis, place);
    }
}

// Choosing

static double opening_of(const Passage *passage)
{
    const Vec3 size = vec3_subtract(passage->box.high, passage->box.low);
    return size.x * size.y * size.z / PORTAL_THICKNESS;
}

static int compare_passages(const void *a, const void *b)
{
    const Passage *sides[] = {a, b};
    double keys[2][8];
    for (size_t i = 0; i < 2; i++) {
        keys[i][0] = !sides[i]->is_plain;
        keys[i][1] = opening_of(sides[i]);
        for (int axis = 0; axis < 3; axis++) {
            keys[i][2 + axis] = vec3_at(sides[i]->box.low, axis);
            keys[i][5 + axis] = vec3_at(sides[i]->box.high, axis);
        }
    }
    for (size_t i = 0; i < COUNT_OF(keys[0]); i++) {
        if (keys[0][i] != keys[1][i]) return keys[0][i] < keys[1][i] ? -1 : 1;
    }
    return sides[0]->thin_axis - sides[1]->thin_axis;
}

// What no other portal may reach into.
static Box clearance_of(const Passage *passage)
{
    const Vec3 gap =
        vec3_on_axis(passage->thin_axis, STANDING_BOX.high.x - STANDING_BOX.low.x + LEAST_FLOOR);
    return box_grown((Box){vec3_subtract(passage->box.low, gap), vec3_add(passage->box.high, gap)},
                     -ROUNDING);
}

static bool is_crowded(const Passage *passage, const PassageList *others)
{
    for (size_t i = 0; i < others->count; i++) {
        if (boxes_meet(clearance_of(passage), others->items[i].box) ||
            boxes_meet(clearance_of(&others->items[i]), passage->box))
            return true;
    }
    return false;
}

// Many floors give the same passage, and each is judged once.
static void judge_shapes(Finder *f)
{
    PassageList *found = &f->found;
    qsort(found->items, found->count, sizeof(Passage), compare_passages);
    Passage previous = {0};
    size_t count = 0;
    for (size_t i = 0; i < found->count; i++) {
        Passage passage = found->items[i];
        if (compare_passages(&passage, &previous) == 0) continue;
        previous = passage;
        if (space_find(f->space, clearance_of(&passage), MATTER_CLUSTERPORTAL | MATTER_AREAPORTAL,
                       0))
            continue;
        Vec3 at;
        passage.is_plain = !portal_frame_has_gap(f->space, passage.box, passage.thin_axis, &at) &&
                           !portal_faces_differ(f->space, passage.box, passage.thin_axis, &at);
        found->items[count++] = passage;
    }
    found->count = count;
    qsort(found->items, count, sizeof(Passage), compare_passages);
}

void passages_find(Memory *memory, const MapSpace *space, const Aas *aas, uint32_t largest,
                   PassageList *passages)
{
    Finder f = {.memory = memory,
                .space = space,
                .aas = aas,
                .marks = memory_zeroed(memory, aas->area_count, sizeof(uint32_t))};
    for (uint32_t i = 1; f.marks && i < aas->area_count; i++) {
        const AasArea *area = &aas->areas[i];
        if (area->cluster <= 0 || aas->clusters[area->cluster].area_count <= largest ||
            !(area->flags & (AREA_IS_GROUNDED | AREA_IS_LIQUID)))
            continue;
        try_floor(&f, i, 0);
        try_floor(&f, i, 1);
    }
    if (f.found.count > 0) judge_shapes(&f);
    for (size_t i = 0; i < f.found.count && passages->count < MOST_PASSAGES; i++) {
        if (!is_crowded(&f.found.items[i], passages)) VEC_PUSH(memory, passages, f.found.items[i]);
    }
    memory_free(memory, f.marks);
    VEC_FREE(memory, &f.section);
    VEC_FREE(memory, &f.found);
}
