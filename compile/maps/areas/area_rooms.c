#include "compile/maps/areas/area_rooms.h"

enum { ROOMS_IN_A_STEP = 512 };

static void find_contacts(void *context, size_t index, Arena *arena)
{
    const Rooms *rooms = context;
    Contacts found = {0};
    const size_t first = index * ROOMS_IN_A_STEP;
    for (size_t i = first; i < first + ROOMS_IN_A_STEP && i < rooms->count; i++) {
        Room *room = &rooms->items[i];
        found.count = 0;
        for (size_t j = 0; j < room->cell->shape.count; j++)
            face_find_contacts(arena, &room->cell->shape.faces[j], &found);
        room->contacts = arena_copy(arena, found.items, found.count, sizeof(Contact));
        room->contact_count = found.count;
    }
    VEC_FREE(arena->memory, &found);
}

// An entity is mostly too near a floor or a wall to be a player's origin. So this looks for a
// player who has it in his box. NULL if there is no room for one.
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
        if (cell->marks != MARK_SOLID) return cell;
    }
    return NULL;
}

// How a flood got to a room.
typedef struct {
    const Contact *through; // NULL if it began there
    uint32_t from;
    bool is_reached;
} Arrival;

typedef struct {
    Rooms *rooms;
    Arrival *arrivals;
    uint32_t *queue;
    size_t head, tail;
} Flood;

static void reach(Flood *f, uint32_t room, const Contact *through, uint32_t from)
{
    if (f->arrivals[room].is_reached) return;
    f->arrivals[room] = (Arrival){through, from, true};
    f->queue[f->tail++] = room;
}

static void spread(Flood *f)
{
    for (; f->head < f->tail; f->head++) {
        const Room *room = &f->rooms->items[f->queue[f->head]];
        for (size_t i = 0; i < room->contact_count; i++) {
            const Contact *contact = &room->contacts[i];
            if (contact_is_open(contact))
                reach(f, contact->beyond->number, contact, f->queue[f->head]);
        }
    }
}

static void flood_the_void(Flood *f)
{
    for (uint32_t i = 0; i < f->rooms->count; i++) {
        const Room *room = &f->rooms->items[i];
        for (size_t j = 0; j < room->contact_count; j++) {
            if (!room->contacts[j].beyond) reach(f, i, &room->contacts[j], i);
        }
    }
    spread(f);
}

static Leak leak_from(Arena *arena, const Flood *f, const Entity *entity, uint32_t room)
{
    VEC(Vec3) trail = {0};
    VEC_PUSH(arena->memory, &trail, entity_origin(entity));
    for (bool is_out = false; !is_out; room = f->arrivals[room].from) {
        const Contact *through = f->arrivals[room].through;
        VEC_PUSH(arena->memory, &trail, polygon_centre(through->polygon));
        is_out = !through->beyond;
    }
    return (Leak){entity, arena_adopt(arena, trail.items), trail.count};
}

static void flood_from_entities(Arena *arena, Flood *f, const Level *level)
{
    Rooms *rooms = f->rooms;
    const size_t outside = f->tail;
    for (size_t i = 1; i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        const Cell *cell = cell_of_entity(rooms->root, entity);
        if (!cell) continue;
        const bool is_outside = f->arrivals[cell->number].through != NULL;
        if (is_outside && !rooms->leak.entity &&
            (entity_is_spawn_point(entity) || entity_is_item(entity)))
            rooms->leak = leak_from(arena, f, entity, cell->number);
        reach(f, cell->number, NULL, 0);
    }
    spread(f);
    const bool is_empty = f->tail == outside;
    for (uint32_t i = 0; is_empty && i < rooms->count; i++) reach(f, i, NULL, 0);
    for (size_t i = outside; i < f->tail; i++) rooms->items[f->queue[i]].is_inside = true;
}

bool rooms_find(Arena *arena, Cell *root, const Level *level, const Workers *workers, Rooms *rooms)
{
    CellList open = {0};
    cell_list_open(arena->memory, root, &open);
    *rooms = (Rooms){root, ARENA_ARRAY(arena, Room, open.count), .count = open.count};
    for (size_t i = 0; rooms->items && i < open.count; i++) rooms->items[i].cell = open.items[i];
    VEC_FREE(arena->memory, &open);

    Flood flood = {rooms, ARENA_ARRAY(arena, Arrival, rooms->count),
                   .queue = ARENA_ARRAY(arena, uint32_t, rooms->count)};
    if (arena->memory->exhausted ||
        !workers_run(workers, arena, rooms->count / ROOMS_IN_A_STEP + 1, find_contacts, rooms))
        return false;
    flood_the_void(&flood);
    flood_from_entities(arena, &flood, level);
    return !arena->memory->exhausted;
}
