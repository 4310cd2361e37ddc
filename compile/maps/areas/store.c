// The BSP tree becomes the nodes, without the splits that merging has undone. The contacts between
// two areas, or an area and solid, are sorted by plane; those of one plane become one face if they
// are convex together, and a face each if not. Planes are stored once, in opposite pairs.
#include "compile/maps/areas/leaves.h"

#include <stdlib.h>

#include "base/map.h"

#define SIZE_SLACK 0.5 // square units

// A contact, as a part of a face.
typedef struct {
    AasFace face;
    const Contact *contact;
    size_t order;
} Piece;

typedef struct {
    int64_t rounded[4];
    uint32_t number;
} PlaneKey;

typedef struct {
    Memory *memory;
    Arena scratch;
    const Solids *solids;
    const uint32_t *area_of; // each leaf
    AasArea *areas;
    Map plane_keys;
    VEC(Plane) planes;
    VEC(AasNode) nodes;
    VEC(Piece) pieces;
    VEC(AasFace) faces;
    VEC(Vec3) vertices; // those of a face follow each other, and the edge n starts at the vertex n
} Store;

// Planes and nodes

static bool faces_backwards(Vec3 normal)
{
    return vec3_at(normal, vec3_longest_axis(normal)) < 0;
}

static uint32_t plane_number(Store *s, Plane plane)
{
    const bool is_reversed = faces_backwards(plane.normal);
    if (is_reversed) plane = plane_reversed(plane);
    PlaneKey key = {{(int64_t)(plane.normal.x * 1e7), (int64_t)(plane.normal.y * 1e7),
                     (int64_t)(plane.normal.z * 1e7), (int64_t)(plane.distance * 1e3)},
                    (uint32_t)s->planes.count};
    const PlaneKey *known = map_get(&s->plane_keys, (Str){(char *)key.rounded, sizeof key.rounded});
    if (known) return known->number + is_reversed;
    PlaneKey *kept = arena_copy(&s->scratch, &key, 1, sizeof key);
    if (kept) map_put(&s->plane_keys, (Str){(char *)kept->rounded, sizeof kept->rounded}, kept);
    VEC_PUSH(s->memory, &s->planes, plane);
    VEC_PUSH(s->memory, &s->planes, plane_reversed(plane));
    return key.number + is_reversed;
}

static uint32_t area_of(const Store *s, const Cell *leaf)
{
    return leaf->contents == LEAF_SOLID ? 0 : s->area_of[leaf->number];
}

// Returns the cell as a node's child. A plane with the same on both sides is left out.
static int32_t store_node(Store *s, const Cell *cell)
{
    if (!cell->parts) return -(int32_t)area_of(s, cell);
    const size_t number = s->nodes.count;
    if (!VEC_PUSH(s->memory, &s->nodes, (AasNode){0})) return 0;
    const int32_t front = store_node(s, &cell->parts[0]);
    const int32_t back = store_node(s, &cell->parts[1]);
    if (front == back && number > 1) {
        s->nodes.count--;
        return front;
    }
    const uint32_t plane = plane_number(s, cell->plane);
    s->nodes.items[number] =
        plane & 1 ? (AasNode){plane ^ 1, {back, front}} : (AasNode){plane, {front, back}};
    return (int32_t)number;
}

// Faces

static uint32_t face_flags(const Store *s, const Cell *cell, const Contact *contact)
{
    if (contact_is_open(contact)) {
        const int wet = (cell->contents & AREA_LIQUID ? 1 : 0) +
                        (contact->beyond->contents & AREA_LIQUID ? 1 : 0);
        return wet == 2 ? FACE_LIQUID : wet == 1 ? FACE_LIQUID_SURFACE : 0;
    }
    if (face_is_floor(contact->face)) return FACE_SOLID | FACE_GROUND;
    const bool is_ladder = solids_have_ladder_at(s->solids, polygon_centre(contact->polygon),
                                                 plane_reversed(contact->face->plane).normal);
    return is_ladder ? FACE_SOLID | FACE_LADDER : FACE_SOLID;
}

static void add_leaf(Store *s, const Leaf *leaf)
{
    const Cell *cell = leaf->cell;
    const uint32_t number = area_of(s, cell);
    AasArea *area = &s->areas[number];
    area->bounds = box_join(area->bounds, shape_bounds(cell->shape));
    area->contents = cell->contents & ~(LEAF_CROUCH | LEAF_APART);
    area->presence = PRESENCE_CROUCHED | (cell->contents & LEAF_CROUCH ? 0 : PRESENCE_STANDING);
    area->flags |= cell->contents & AREA_LIQUID ? AREA_IS_LIQUID : 0;
    for (size_t i = 0; i < leaf->contact_count; i++) {
        const Contact *contact = &leaf->contacts[i];
        const uint32_t other = area_of(s, contact->beyond);
        if (contact_is_open(contact) && other <= number) continue;
        const AasFace face = {.plane = plane_number(s, contact->face->plane) ^ 1,
                              .flags = face_flags(s, cell, contact),
                              .areas = {number, other}};
        area->flags |= (face.flags & FACE_GROUND ? AREA_IS_GROUNDED : 0) |
                       (face.flags & FACE_LADDER ? AREA_IS_LADDER : 0);
        VEC_PUSH(s->memory, &s->pieces,
                 (Piece){.face = face, .contact = contact, .order = s->pieces.count});
    }
}

static int compare_faces(const AasFace *a, const AasFace *b)
{
    const uint32_t keys[][2] = {{a->areas[0], b->areas[0]},
                                {a->areas[1], b->areas[1]},
                                {a->plane, b->plane},
                                {a->flags, b->flags}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static int compare_pieces(const void *a, const void *b)
{
    const Piece *left = a;
    const Piece *right = b;
    const int order = compare_faces(&left->face, &right->face);
    return order ? order : (left->order > right->order) - (left->order < right->order);
}

// Makes one face of the pieces, if they are convex together.
static bool add_face(Store *s, const Piece *pieces, size_t count)
{
    const size_t first = s->vertices.count;
    double size = 0;
    for (size_t i = 0; i < count; i++) {
        const Polygon polygon = pieces[i].contact->polygon;
        size += polygon_area(polygon);
        for (size_t j = 0; j < polygon.count; j++)
            VEC_PUSH(s->memory, &s->vertices, polygon.points[j]);
    }
    const Polygon cloud = {s->vertices.items + first, s->vertices.count - first};
    s->vertices.count = first;
    Winding outline;
    if (!winding_convex_hull(&outline, pieces->contact->face->plane.normal, cloud) ||
        winding_area(&outline) > size + SIZE_SLACK)
        return false;
    AasFace face = pieces->face;
    face.first_edge = (uint32_t)first;
    face.edge_count = (uint32_t)outline.count;
    for (size_t i = 0; i < outline.count; i++) VEC_PUSH(s->memory, &s->vertices, outline.points[i]);
    return VEC_PUSH(s->memory, &s->faces, face);
}

static void add_faces(Store *s)
{
    const Piece *pieces = s->pieces.items;
    const size_t count = s->pieces.count;
    if (count > 0) qsort(s->pieces.items, count, sizeof *pieces, compare_pieces);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_faces(&pieces[first].face, &pieces[end].face) == 0) end++;
        if (add_face(s, &pieces[first], end - first)) continue;
        for (size_t i = first; i < end; i++) add_face(s, &pieces[i], 1);
    }
}

// Indexes

static void index_edges(Arena *arena, Aas *aas)
{
    aas->edge_count = aas->edge_index_count = aas->vertex_count;
    aas->edges = ARENA_ARRAY(arena, AasEdge, aas->edge_count);
    aas->edge_index = ARENA_ARRAY(arena, int32_t, aas->edge_count);
    for (size_t i = 1; aas->edges && aas->edge_index && i < aas->face_count; i++) {
        const AasFace *face = &aas->faces[i];
        for (uint32_t j = 0; j < face->edge_count; j++) {
            const uint32_t edge = face->first_edge + j;
            aas->edges[edge] = (AasEdge){{edge, face->first_edge + (j + 1) % face->edge_count}};
            aas->edge_index[edge] = (int32_t)edge;
        }
    }
}

static void index_faces(Arena *arena, Aas *aas)
{
    for (size_t i = 1; i < aas->face_count; i++) {
        aas->areas[aas->faces[i].areas[0]].face_count++;
        aas->areas[aas->faces[i].areas[1]].face_count++;
    }
    aas->areas[0].face_count = 0;
    for (size_t i = 1; i < aas->area_count; i++) {
        aas->areas[i].first_face = aas->face_index_count;
        aas->face_index_count += aas->areas[i].face_count;
        aas->areas[i].face_count = 0;
    }
    aas->face_index = ARENA_ARRAY(arena, int32_t, aas->face_index_count);
    for (int32_t i = 1; aas->face_index && i < (int32_t)aas->face_count; i++) {
        for (size_t side = 0; side < 2 && aas->faces[i].areas[side]; side++) {
            AasArea *area = &aas->areas[aas->faces[i].areas[side]];
            aas->face_index[area->first_face + area->face_count++] = side ? -i : i;
        }
    }
}

static Vec3 centre_of(const Aas *aas, const AasArea *area)
{
    Vec3 sum = {0};
    double count = 0;
    for (size_t i = area->first_face; i < area->first_face + area->face_count; i++) {
        const AasFace *face = &aas->faces[abs(aas->face_index[i])];
        for (size_t j = 0; j < face->edge_count; j++)
            sum = vec3_add(sum, aas->vertices[face->first_edge + j]);
        count += face->edge_count;
    }
    return count > 0 ? vec3_scale(sum, 1 / count) : box_centre(area->bounds);
}

#define HAND_OVER(arena, vec, array, number) \
    ((number) = (uint32_t)(vec).count, (array) = arena_adopt(arena, (vec).items))

bool areas_store(Arena *arena, const Solids *solids, const Leaves *leaves, Merging merging,
                 Aas *aas)
{
    Memory *memory = arena->memory;
    AasArea *areas = ARENA_ARRAY(arena, AasArea, merging.area_count);
    if (!areas) return false;
    Store s = {.memory = memory,
               .scratch = {.memory = memory},
               .solids = solids,
               .area_of = merging.areas,
               .areas = areas,
               .plane_keys.memory = memory};
    for (size_t i = 1; i < merging.area_count; i++) areas[i].bounds = EMPTY_BOX;
    VEC_PUSH(memory, &s.nodes, (AasNode){0});
    VEC_PUSH(memory, &s.faces, (AasFace){0});
    VEC_PUSH(memory, &s.vertices, (Vec3){0});
    store_node(&s, leaves->root);
    for (size_t i = 0; i < leaves->count; i++) {
        if (leaves->items[i].is_inside) add_leaf(&s, &leaves->items[i]);
    }
    if (!memory->exhausted) add_faces(&s);
    VEC_FREE(memory, &s.pieces);
    map_free(&s.plane_keys);
    arena_free(&s.scratch);

    *aas = (Aas){.areas = areas, .area_count = merging.area_count};
    HAND_OVER(arena, s.planes, aas->planes, aas->plane_count);
    HAND_OVER(arena, s.nodes, aas->nodes, aas->node_count);
    HAND_OVER(arena, s.faces, aas->faces, aas->face_count);
    HAND_OVER(arena, s.vertices, aas->vertices, aas->vertex_count);
    if (!memory->exhausted) index_edges(arena, aas);
    if (!memory->exhausted) index_faces(arena, aas);
    for (size_t i = 1; !memory->exhausted && i < aas->area_count; i++)
        areas[i].centre = centre_of(aas, &areas[i]);
    return !memory->exhausted;
}
