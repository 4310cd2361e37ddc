// Two breadth-first floods run over the open leaves. The first starts at the edge of the world and
// marks the outside. A spawn point or item there is a leak, and the flood's way to it is the leak's
// trail. The second starts at the entities and marks the inside. If no entity is enclosed, every
// enclosed leaf counts as inside.
#include "compile/maps/areas/leaves.h"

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
