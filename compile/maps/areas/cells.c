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

size_t cells_cut_level(Arena *arena, Cell *root, Box rectangle)
{
    if (!root->parts) {
        const Plane level = {.normal = {0, 0, 1}, .distance = rectangle.low.z};
        if (root->contents == LEAF_SOLID || !cell_split(arena, arena, root, root->shape, level))
            return 0;
        root->parts[0].contents |= LEAF_APART;
        return 2;
    }
    const Plane plane = root->plane;
    size_t count = 0;
    if (-box_lowest_along(rectangle, vec3_scale(plane.normal, -1)) > plane.distance)
        count += cells_cut_level(arena, &root->parts[0], rectangle);
    if (box_lowest_along(rectangle, plane.normal) <= plane.distance)
        count += cells_cut_level(arena, &root->parts[1], rectangle);
    return count;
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

// Ledges
//
// A bot must be able to walk anywhere in an area, so no leaf may have both ground and a gap beneath
// it. Such a leaf is split by the vertical plane, through an edge of its floor, that best separates
// the two. Its parts are then treated in the same way.

#define LEAST_EDGE 0.2

enum { DEEPEST_CUT = 64, MOST_GROUNDS_TRIED = 32, MOST_PATCHES_TRIED = 160 };

// What is beneath a cell.
typedef struct {
    Contacts patches;
    size_t ground_count;
} Floor;

static Floor floor_of(Arena *scratch, const Cell *cell)
{
    Floor floor = {0};
    for (size_t i = 0; i < cell->shape.count; i++) {
        if (face_is_floor(&cell->shape.faces[i]))
            face_find_contacts(scratch, &cell->shape.faces[i], &floor.patches);
    }
    for (size_t i = 0; i < floor.patches.count; i++)
        floor.ground_count += contact_is_solid(&floor.patches.items[i]);
    return floor;
}

// How well the plane parts ground from holes: the area that is on a side with less of the other
// kind. 0 if one side has nothing.
static double merit_of(const Floor *floor, Plane plane)
{
    double sizes[SIDE_CROSS + 1][2] = {{0}};
    for (size_t i = 0; i < floor->patches.count; i++) {
        const Contact *patch = &floor->patches.items[i];
        sizes[polygon_sides(patch->polygon, plane, AREA_GRAIN)][contact_is_solid(patch)] +=
            polygon_area(patch->polygon);
    }
    const double *front = sizes[SIDE_FRONT];
    const double *back = sizes[SIDE_BACK];
    const double *across = sizes[SIDE_CROSS];
    const double parted = front[0] * back[1] + front[1] * back[0];
    const double mixed = front[0] * front[1] + back[0] * back[1];
    return parted / (1 + parted + mixed + across[1] * (front[0] + back[0] + across[0]) * 4);
}

// The best upright plane through an edge of the ground or of a hole. False if none is of use.
static bool find_ledge(const Floor *floor, Plane *best)
{
    double most = 0;
    size_t grounds = 0;
    for (size_t i = 0;
         i < floor->patches.count && i < MOST_PATCHES_TRIED && grounds < MOST_GROUNDS_TRIED; i++) {
        const Polygon patch = floor->patches.items[i].polygon;
        grounds += contact_is_solid(&floor->patches.items[i]);
        for (size_t j = 0; j < patch.count; j++) {
            const Vec3 edge = vec3_subtract(patch.points[(j + 1) % patch.count], patch.points[j]);
            const Vec3 aside = {edge.y, -edge.x, 0};
            if (vec3_length(aside) < LEAST_EDGE) continue;
            const Plane plane = {vec3_unit(aside), vec3_dot(vec3_unit(aside), patch.points[j])};
            const double merit = merit_of(floor, plane);
            if (merit > most) *best = plane;
            most = fmax(most, merit);
        }
    }
    return most > 0;
}

static void cut_leaf(Arena *arena, Arena *scratch, Cell *cell, int depth)
{
    Floor floor = floor_of(scratch, cell);
    Plane ledge = {0};
    const bool has_ledge = floor.ground_count > 0 && floor.ground_count < floor.patches.count &&
                           depth < DEEPEST_CUT && find_ledge(&floor, &ledge);
    VEC_FREE(arena->memory, &floor.patches);
    if (!has_ledge || !cell_split(arena, arena, cell, cell->shape, ledge)) return;
    cut_leaf(arena, scratch, &cell->parts[0], depth + 1);
    cut_leaf(arena, scratch, &cell->parts[1], depth + 1);
}

void cells_cut_at_ledges(Arena *arena, Cell *root)
{
    CellList open = {0};
    cell_list_open(arena->memory, root, &open);
    for (size_t i = 0; i < open.count && !arena->memory->exhausted; i++) {
        Arena scratch = {.memory = arena->memory};
        cut_leaf(arena, &scratch, open.items[i], 0);
        arena_free(&scratch);
    }
    VEC_FREE(arena->memory, &open);
}
