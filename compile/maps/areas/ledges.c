// A bot must be able to walk anywhere in an area, so no leaf may have both ground and a gap beneath
// it. Such a leaf is split by the vertical plane, through an edge of its floor, that best separates
// the two. Its parts are then treated in the same way.
#include "compile/maps/areas/cells.h"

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
