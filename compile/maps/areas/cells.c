// A cell keeps its faces, and each face points to the subtree on its other side. A split clips the
// faces and gives both parts the cross-section as a new face. To find a cell's neighbours, a face
// is pushed down that subtree and split at each plane, until every part has one leaf beyond it.
#include "compile/maps/areas/cells.h"

#include <assert.h>

// Shapes are cut all but exactly, so that neighbours agree about where they meet.
#define ROUNDING 1e-6
#define LEAST_CONTACT 0.01 // units across

CellShape shape_of_box(Arena *arena, Box box)
{
    enum { SIDES = 6 };
    CellFace faces[SIDES] = {0};
    for (size_t i = 0; i < SIDES; i++) {
        const Vec3 normal = vec3_on_axis((int)i / 2, i % 2 ? 1 : -1);
        faces[i].plane = (Plane){normal, vec3_dot(normal, i % 2 ? box.high : box.low)};
    }
    Winding windings[SIDES];
    for (size_t i = 0; i < SIDES; i++) {
        winding_of_plane(&windings[i], faces[i].plane);
        for (size_t j = 0; j < SIDES; j++) winding_clip(&windings[i], faces[j].plane, ROUNDING);
        faces[i].polygon = winding_view(&windings[i]);
    }
    return shape_copy(arena, (CellShape){faces, SIDES});
}

CellShape shape_copy(Arena *arena, CellShape shape)
{
    CellFace *faces = arena_copy(arena, shape.faces, shape.count, sizeof *faces);
    for (size_t i = 0; faces && i < shape.count; i++)
        faces[i].polygon = polygon_copy(arena, faces[i].polygon);
    return (CellShape){faces, arena->memory->exhausted ? 0 : shape.count};
}

static Polygon cross_section(Arena *arena, CellShape shape, Plane plane)
{
    Winding section;
    winding_of_plane(&section, plane);
    for (size_t i = 0; i < shape.count; i++) winding_clip(&section, shape.faces[i].plane, ROUNDING);
    return polygon_copy(arena, winding_view(&section));
}

bool cell_split(Arena *arena, Arena *scratch, Cell *cell, CellShape shape, Plane plane)
{
    assert(!cell->parts);
    unsigned sides = SIDE_ON;
    for (size_t i = 0; i < shape.count && sides != SIDE_CROSS; i++)
        sides |= polygon_sides(shape.faces[i].polygon, plane, AREA_GRAIN);
    if (sides != SIDE_CROSS) return false;
    const Polygon section = cross_section(scratch, shape, plane);
    Cell *parts = ARENA_ARRAY(arena, Cell, 2);
    CellFace *storage = ARENA_ARRAY(scratch, CellFace, 2 * (shape.count + 1));
    if (section.count == 0 || !parts || !storage) return false;

    CellFace *faces[] = {storage, storage + shape.count + 1};
    size_t counts[] = {0, 0};
    for (size_t i = 0; i < shape.count; i++) {
        CellFace face = shape.faces[i];
        Winding halves[2];
        sides = polygon_sides(face.polygon, plane, ROUNDING);
        if (sides == SIDE_CROSS) polygon_split(face.polygon, plane, ROUNDING, halves);
        for (size_t side = 0; side < 2; side++) {
            if (sides == SIDE_CROSS)
                face.polygon = polygon_copy(scratch, winding_view(&halves[side]));
            if (sides & 1U << side) faces[side][counts[side]++] = face;
        }
    }
    faces[0][counts[0]++] =
        (CellFace){.polygon = section, .plane = plane_reversed(plane), .beyond = &parts[1]};
    faces[1][counts[1]++] = (CellFace){.polygon = section, .plane = plane, .beyond = &parts[0]};
    for (size_t side = 0; side < 2; side++)
        parts[side] = (Cell){.shape = {faces[side], counts[side]}, .contents = cell->contents};
    *cell = (Cell){.parts = parts, .plane = plane};
    return true;
}

Vec3 shape_centre(CellShape shape)
{
    Vec3 sum = {0};
    for (size_t i = 0; i < shape.count; i++)
        sum = vec3_add(sum, polygon_centre(shape.faces[i].polygon));
    return vec3_scale(sum, 1 / fmax((double)shape.count, 1));
}

Box shape_bounds(CellShape shape)
{
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < shape.count; i++)
        bounds = box_join(bounds, polygon_bounds(shape.faces[i].polygon));
    return bounds;
}

const Cell *cell_at(const Cell *root, Vec3 point)
{
    while (root->parts) root = &root->parts[plane_offset(root->plane, point) <= 0];
    return root;
}

void cell_list_open(Memory *memory, Cell *root, CellList *open)
{
    if (root->parts) {
        cell_list_open(memory, &root->parts[0], open);
        cell_list_open(memory, &root->parts[1], open);
    } else if (root->contents != LEAF_SOLID) {
        root->number = (uint32_t)open->count;
        VEC_PUSH(memory, open, root);
    }
}

// Moves a contact down to a leaf, and appends what is cut off on the way.
static void push_down(Arena *arena, Contacts *contacts, size_t index)
{
    Contact contact = contacts->items[index];
    while (contact.beyond && contact.beyond->parts) {
        const Cell *cell = contact.beyond;
        const PlaneSides sides = polygon_sides(contact.polygon, cell->plane, LEAST_CONTACT);
        const bool goes_behind = sides == SIDE_ON
                                     ? vec3_dot(contact.face->plane.normal, cell->plane.normal) < 0
                                     : sides == SIDE_BACK;
        contact.beyond = &cell->parts[goes_behind];
        if (sides != SIDE_CROSS) continue;
        Winding halves[2];
        polygon_split(contact.polygon, cell->plane, LEAST_CONTACT, halves);
        contact.polygon = polygon_copy(arena, winding_view(&halves[0]));
        VEC_PUSH(arena->memory, contacts,
                 (Contact){.polygon = polygon_copy(arena, winding_view(&halves[1])),
                           .face = contact.face,
                           .beyond = &cell->parts[1]});
    }
    contacts->items[index] = contact;
}

void face_find_contacts(Arena *arena, const CellFace *face, Contacts *contacts)
{
    const size_t first = contacts->count;
    if (polygon_area(face->polygon) < LEAST_CONTACT * LEAST_CONTACT) return;
    VEC_PUSH(arena->memory, contacts,
             (Contact){.polygon = face->polygon, .face = face, .beyond = face->beyond});
    for (size_t i = first; i < contacts->count; i++) push_down(arena, contacts, i);
}
