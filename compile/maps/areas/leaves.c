#include "compile/maps/areas/leaves.h"

#include <stdlib.h>

// Flooding
//
// Two breadth-first floods run over the open leaves. The first starts at the edge of the world and
// marks the outside. A spawn point or item there is a leak, and the flood's way to it is the leak's
// trail. The second starts at the entities and marks the inside. If no entity is enclosed, every
// enclosed leaf counts as inside.

enum { LEAVES_IN_A_STEP = 512 };

static void find_contacts(void *context, size_t index, Arena *arena)
{
    const Leaves *leaves = context;
    Contacts found = {0};
    const size_t first = index * LEAVES_IN_A_STEP;
    for (size_t i = first; i < first + LEAVES_IN_A_STEP && i < leaves->count; i++) {
        Leaf *leaf = &leaves->items[i];
        found.count = 0;
        for (size_t j = 0; j < leaf->cell->shape.count; j++)
            face_find_contacts(arena, &leaf->cell->shape.faces[j], &found);
        leaf->contacts = arena_copy(arena, found.items, found.count, sizeof(Contact));
        leaf->contact_count = found.count;
    }
    VEC_FREE(arena->memory, &found);
}

// An entity is mostly too near a floor or a wall to be a player's origin. So this looks for a
// player whose box holds it. NULL if no player fits there.
static const Cell *cell_of_entity(const Cell *root, const Entity *entity)
{
    static const double asides[] = {0, 14.5, -14.5};
    static const double ups[] = {0.25, 24.25, 12, -15.5};
    if (entity->brush_count > 0 || !entity_value(entity, "origin").start) return NULL;
    const Vec3 origin = entity_origin(entity);
    const size_t width = COUNT_OF(asides);
    for (size_t i = 0; i < width * width * COUNT_OF(ups); i++) {
        const size_t column = i / COUNT_OF(ups);
        const Vec3 shift = {asides[column % width], asides[column / width], ups[i % COUNT_OF(ups)]};
        const Cell *cell = cell_at(root, vec3_add(origin, shift));
        if (cell->contents != LEAF_SOLID) return cell;
    }
    return NULL;
}

// How a flood got to a leaf.
typedef struct {
    const Contact *through; // NULL if it began there
    uint32_t from;
    bool is_reached;
} Arrival;

typedef struct {
    Leaves *leaves;
    Arrival *arrivals;
    uint32_t *queue;
    size_t head, tail;
} Flood;

static void reach(Flood *f, uint32_t leaf, const Contact *through, uint32_t from)
{
    if (f->arrivals[leaf].is_reached) return;
    f->arrivals[leaf] = (Arrival){.through = through, .from = from, .is_reached = true};
    f->queue[f->tail++] = leaf;
}

static void spread(Flood *f)
{
    for (; f->head < f->tail; f->head++) {
        const Leaf *leaf = &f->leaves->items[f->queue[f->head]];
        for (size_t i = 0; i < leaf->contact_count; i++) {
            const Contact *contact = &leaf->contacts[i];
            if (contact_is_open(contact))
                reach(f, contact->beyond->number, contact, f->queue[f->head]);
        }
    }
}

static void flood_the_void(Flood *f)
{
    for (uint32_t i = 0; i < f->leaves->count; i++) {
        const Leaf *leaf = &f->leaves->items[i];
        for (size_t j = 0; j < leaf->contact_count; j++) {
            if (!leaf->contacts[j].beyond) reach(f, i, &leaf->contacts[j], i);
        }
    }
    spread(f);
}

static Leak leak_from(Arena *arena, const Flood *f, const Entity *entity, uint32_t leaf)
{
    VEC(Vec3) trail = {0};
    VEC_PUSH(arena->memory, &trail, entity_origin(entity));
    for (bool is_out = false; !is_out; leaf = f->arrivals[leaf].from) {
        const Contact *through = f->arrivals[leaf].through;
        VEC_PUSH(arena->memory, &trail, polygon_centre(through->polygon));
        is_out = !through->beyond;
    }
    return (Leak){
        .entity = entity, .trail = arena_adopt(arena, trail.items), .trail_length = trail.count};
}

static void flood_from_entities(Arena *arena, Flood *f, const Level *level)
{
    Leaves *leaves = f->leaves;
    const size_t outside = f->tail;
    for (size_t i = 1; i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        const Cell *cell = cell_of_entity(leaves->root, entity);
        if (!cell) continue;
        const bool is_outside = f->arrivals[cell->number].through != NULL;
        if (is_outside && !leaves->leak.entity &&
            (entity_is_spawn_point(entity) || entity_is_item(entity)))
            leaves->leak = leak_from(arena, f, entity, cell->number);
        reach(f, cell->number, NULL, 0);
    }
    spread(f);
    const bool is_empty = f->tail == outside;
    for (uint32_t i = 0; is_empty && i < leaves->count; i++) reach(f, i, NULL, 0);
    for (size_t i = outside; i < f->tail; i++) leaves->items[f->queue[i]].is_inside = true;
}

bool leaves_find(Arena *arena, Cell *root, const Level *level, const Workers *workers,
                 Leaves *leaves)
{
    CellList open = {0};
    cell_list_open(arena->memory, root, &open);
    *leaves =
        (Leaves){.root = root, .items = ARENA_ARRAY(arena, Leaf, open.count), .count = open.count};
    for (size_t i = 0; leaves->items && i < open.count; i++) leaves->items[i].cell = open.items[i];
    VEC_FREE(arena->memory, &open);

    Flood flood = {.leaves = leaves,
                   .arrivals = ARENA_ARRAY(arena, Arrival, leaves->count),
                   .queue = ARENA_ARRAY(arena, uint32_t, leaves->count)};
    if (arena->memory->exhausted ||
        !workers_run(workers, arena, leaves->count / LEAVES_IN_A_STEP + 1, find_contacts, leaves))
        return false;
    flood_the_void(&flood);
    flood_from_entities(arena, &flood, level);
    return !arena->memory->exhausted;
}

// Merging
//
// Greedy merging, with a union-find forest of leaves. Two groups that share a face are joined if
// each lies behind all the other's remaining planes, so that the result is convex, and if that does
// not put ground and a gap under one area. The shared faces are tried again until nothing changes.

#define BULGE 0.2        // how far an area may reach beyond one of its own sides
#define PARALLEL 0.99999 // a cosine

enum { HAS_GROUND = 1, HAS_GAP = 2 };

typedef struct {
    Plane plane; // faces outwards
    unsigned beneath;
} Side;

// Some leaves that are convex together. Only the root of a group describes it.
typedef struct {
    uint32_t parent;
    uint32_t changed_at; // on the count of joins
    unsigned beneath;
    VEC(Side) sides;
    VEC(Vec3) corners;
} Group;

// Where two leaves with the same contents meet.
typedef struct {
    const Contact *contact;
    uint32_t leaf;
    uint32_t tried_at;
    double size;
} Seam;

typedef struct {
    Memory *memory;
    const Leaves *leaves;
    Group *groups;
    VEC(Seam) seams;
    uint32_t clock;
} Merger;

static uint32_t root_of(const Merger *m, uint32_t leaf)
{
    Group *groups = m->groups;
    while (groups[leaf].parent != leaf)
        leaf = groups[leaf].parent = groups[groups[leaf].parent].parent;
    return leaf;
}

// Groups

static bool are_alike(Plane a, Plane b, Vec3 near)
{
    return vec3_dot(a.normal, b.normal) > PARALLEL &&
           fabs(plane_offset(a, near) - plane_offset(b, near)) < AREA_GRAIN;
}

static void add_side(Memory *memory, Group *group, Side side)
{
    group->beneath |= side.beneath;
    for (size_t i = 0; i < group->sides.count; i++) {
        Side *known = &group->sides.items[i];
        if (vec3_distance(known->plane.normal, side.plane.normal) > 1e-6 ||
            fabs(known->plane.distance - side.plane.distance) > AREA_GRAIN)
            continue;
        known->beneath |= side.beneath;
        return;
    }
    VEC_PUSH(memory, &group->sides, side);
}

static void add_corner(Memory *memory, Group *group, Vec3 corner)
{
    for (size_t i = 0; i < group->corners.count; i++) {
        const Vec3 gap = vec3_subtract(group->corners.items[i], corner);
        if (vec3_dot(gap, gap) < 1e-4) return;
    }
    VEC_PUSH(memory, &group->corners, corner);
}

static void start_group(Merger *m, uint32_t number)
{
    const Leaf *leaf = &m->leaves->items[number];
    Group *group = &m->groups[number];
    for (size_t i = 0; i < leaf->contact_count; i++) {
        const Contact *contact = &leaf->contacts[i];
        const unsigned beneath = contact_is_solid(contact) ? HAS_GROUND : HAS_GAP;
        add_side(m->memory, group,
                 (Side){contact->face->plane, face_is_floor(contact->face) ? beneath : 0});
        if (contact_is_open(contact) && contact->beyond->number > number &&
            contact->beyond->contents == leaf->cell->contents &&
            m->leaves->items[contact->beyond->number].is_inside)
            VEC_PUSH(m->memory, &m->seams,
                     (Seam){.contact = contact,
                            .leaf = number,
                            .tried_at = 0,
                            .size = polygon_area(contact->polygon)});
    }
    for (size_t i = 0; i < leaf->cell->shape.count; i++) {
        const Polygon face = leaf->cell->shape.faces[i].polygon;
        for (size_t j = 0; j < face.count; j++) add_corner(m->memory, group, face.points[j]);
    }
}

static void free_group(Memory *memory, Group *group)
{
    VEC_FREE(memory, &group->sides);
    VEC_FREE(memory, &group->corners);
}

// Joining

// Whether `other` is behind all the sides of `group` but the seam. Adds what is beneath those.
static bool encloses(const Group *group, const Group *other, Plane seam, Vec3 near,
                     unsigned *beneath)
{
    const Polygon corners = {other->corners.items, other->corners.count};
    for (size_t i = 0; i < group->sides.count; i++) {
        const Side *side = &group->sides.items[i];
        if (are_alike(side->plane, seam, near)) continue;
        if (polygon_sides(corners, side->plane, BULGE) & SIDE_FRONT) return false;
        *beneath |= side->beneath;
    }
    return true;
}

static bool is_corner(const Group *group, Vec3 point)
{
    size_t count = 0;
    for (size_t i = 0; i < group->sides.count; i++)
        count += plane_offset(group->sides.items[i].plane, point) > -2 * BULGE;
    return count >= 3;
}

static void join(Merger *m, const uint32_t roots[2], const Plane seams[2], Vec3 near)
{
    Group joined = {.parent = roots[0], .changed_at = ++m->clock};
    for (size_t i = 0; i < 2; i++) {
        const Group *part = &m->groups[roots[i]];
        for (size_t j = 0; j < part->sides.count; j++) {
            if (!are_alike(part->sides.items[j].plane, seams[i], near))
                add_side(m->memory, &joined, part->sides.items[j]);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        Group *part = &m->groups[roots[i]];
        for (size_t j = 0; j < part->corners.count; j++) {
            if (is_corner(&joined, part->corners.items[j]))
                add_corner(m->memory, &joined, part->corners.items[j]);
        }
        free_group(m->memory, part);
        part->parent = roots[0];
    }
    m->groups[roots[0]] = joined;
}

static void try_seam(Merger *m, Seam *seam, int least_grounded)
{
    const uint32_t roots[] = {root_of(m, seam->leaf), root_of(m, seam->contact->beyond->number)};
    const Group *a = &m->groups[roots[0]];
    const Group *b = &m->groups[roots[1]];
    const int grounded = (a->beneath & HAS_GROUND ? 1 : 0) + (b->beneath & HAS_GROUND ? 1 : 0);
    if (a == b || grounded < least_grounded ||
        (seam->tried_at > a->changed_at && seam->tried_at > b->changed_at))
        return;
    seam->tried_at = m->clock + 1;
    const Plane seams[] = {seam->contact->face->plane, plane_reversed(seam->contact->face->plane)};
    const Vec3 near = seam->contact->polygon.points[0];
    unsigned beneath = 0;
    if (encloses(a, b, seams[0], near, &beneath) && encloses(b, a, seams[1], near, &beneath) &&
        beneath != (HAS_GROUND | HAS_GAP))
        join(m, roots, seams, near);
}

static int compare_seams(const void *a, const void *b)
{
    const Seam *left = a;
    const Seam *right = b;
    if (left->size != right->size) return left->size > right->size ? -1 : 1;
    if (left->leaf != right->leaf) return left->leaf < right->leaf ? -1 : 1;
    return (left->contact > right->contact) - (left->contact < right->contact);
}

// Wide seams go first, and floors before the air, which leaves few areas to walk through.
static void join_all(Merger *m)
{
    if (m->seams.count > 0) qsort(m->seams.items, m->seams.count, sizeof(Seam), compare_seams);
    for (int least_grounded = 2; least_grounded >= 0; least_grounded--) {
        for (uint32_t before = UINT32_MAX; before != m->clock;) {
            before = m->clock;
            for (size_t i = 0; i < m->seams.count; i++)
                try_seam(m, &m->seams.items[i], least_grounded);
        }
    }
}

// Numbering

typedef struct {
    double size;
    uint32_t root;
} Ranked;

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *left = a;
    const Ranked *right = b;
    if (left->size != right->size) return left->size < right->size ? -1 : 1;
    return (left->root > right->root) - (left->root < right->root);
}

static double size_of(const Group *group)
{
    const Box bounds = polygon_bounds((Polygon){group->corners.items, group->corners.count});
    const Vec3 size = vec3_subtract(bounds.high, bounds.low);
    return round(size.x * size.y);
}

// Candidates for a portal are dropped in the order of their numbers. With the smallest floors
// first, that order stays when a map is moved or turned, and a small leftover goes before a
// portal's main part.
static Merging number_areas(Arena *arena, const Merger *m)
{
    const size_t leaf_count = m->leaves->count;
    uint32_t *areas = ARENA_ARRAY(arena, uint32_t, leaf_count);
    Ranked *ranks = ARENA_ARRAY(arena, Ranked, leaf_count);
    if (!areas || !ranks) return (Merging){0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < leaf_count; i++) {
        if (m->leaves->items[i].is_inside && root_of(m, i) == i)
            ranks[count++] = (Ranked){size_of(&m->groups[i]), i};
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (uint32_t i = 0; i < count; i++) areas[ranks[i].root] = i + 1;
    for (uint32_t i = 0; i < leaf_count; i++) areas[i] = areas[root_of(m, i)];
    return (Merging){areas, count + 1};
}

bool leaves_merge(Arena *arena, const Leaves *leaves, Merging *merging)
{
    Merger m = {.memory = arena->memory,
                .leaves = leaves,
                .groups = ARENA_ARRAY(arena, Group, leaves->count)};
    if (!m.groups) return false;
    for (uint32_t i = 0; i < leaves->count; i++) {
        m.groups[i].parent = i;
        if (leaves->items[i].is_inside) start_group(&m, i);
    }
    join_all(&m);
    *merging = number_areas(arena, &m);
    for (size_t i = 0; i < leaves->count; i++) free_group(m.memory, &m.groups[i]);
    VEC_FREE(m.memory, &m.seams);
    return !m.memory->exhausted;
}
