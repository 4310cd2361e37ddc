// Sets up the patrols of entries and objects, and gives them their ids.
#include <assert.h>

#include "runtime/patrols/balancer.h"
#include "runtime/patrols/entries.h"

// Entries

// `object` tells the entry's objects apart, and is 0 for a waypoint patrol.
static Random stream_of(const Balancer *balancer, const PatrolRecord *record, uint64_t object)
{
    const uint64_t seed = random_mix(balancer->stage->host.seed + RANDOM_GAMMA);
    return (Random){random_mix(seed ^ random_mix(record->stream + object))};
}

static bool passes_chance(const PatrolTable *table, Random *random)
{
    return random_unit(random) < (double)table->chance;
}

bool roster_passes_chance(const Balancer *balancer, const PatrolRecord *record, uint64_t object)
{
    Random random = stream_of(balancer, record, object);
    return passes_chance(record->table, &random);
}

Patrol *roster_enrol(Balancer *balancer)
{
    Memory *memory = &balancer->stage->memory;
    if (!VEC_RESERVE(memory, &balancer->roster, 1)) return NULL;
    Patrol *patrol = memory_zeroed(memory, 1, sizeof *patrol);
    if (patrol) balancer->roster.items[balancer->roster.count++] = patrol;
    balancer->is_untidy = true;
    return patrol;
}

static void set_up(Balancer *balancer, Patrol *patrol, PatrolRecord *record, Random random,
                   muster_point origin, double heading)
{
    const int64_t start =
        balancer->clock > PATROL_SET_UP_TIME ? balancer->clock : PATROL_SET_UP_TIME;
    patrol->record = record;
    patrol->category = caps_category(&balancer->caps, record->table->category);
    patrol->state = MUSTER_PATROL_STARTING;
    patrol->first_turn = start + random_between(&random, 0, MICROSECONDS_PER_SECOND - 1);
    patrol->route = route_lay(&balancer->land, record->table, origin, heading, &random);
    patrol->walk = walk_at_start(&patrol->route, &random);
    patrol->random = random;
}

// The class lists the entry unless that can never be used. Entries come last to first.
static void join_class(Balancer *balancer, PatrolRecord *record, bool is_usable)
{
    ObjectClass *class = map_get(&balancer->classes, record->table->object_class);
    if (!class) class = ARENA_NEW(&balancer->stage->arena, ObjectClass);
    if (!class || !map_put(&balancer->classes, record->table->object_class, class)) return;
    if (!class->name.start) class->name = record->table->object_class;
    if (!is_usable) return;
    record->next_of_class = class->first;
    class->first = record;
}

static muster_patrol_state start_entry(Balancer *balancer, PatrolRecord *record)
{
    const PatrolTable *table = record->table;
    if (!balancer->set->is_enabled) return MUSTER_PATROL_DISABLED;
    if (table->is_refused) return MUSTER_PATROL_INVALID;
    if (table->object_class.length > 0) return MUSTER_PATROL_NO_OBJECT;
    Random random = stream_of(balancer, record, 0);
    if (!passes_chance(table, &random)) return MUSTER_PATROL_LOST_CHANCE;

    Patrol *patrol = roster_enrol(balancer);
    if (patrol) set_up(balancer, patrol, record, random, (muster_point){0}, 0);
    return MUSTER_PATROL_STARTING;
}

bool roster_start(Balancer *balancer)
{
    const PatrolSet *set = balancer->set;
    balancer->records = ARENA_ARRAY(&balancer->stage->arena, PatrolRecord, set->patrol_count);
    if (!balancer->records) return false;
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *table = &set->patrols[i];
        PatrolRecord *record = &balancer->records[i];
        record->table = table;
        record->summary =
            (muster_patrol_summary){table->index, table->name.start,
                                    caps_category(&balancer->caps, table->category)->shown.name,
                                    .object_class = table->object_class.start};
    }
    if (!streams_assign(&balancer->stage->memory, balancer->records, set->patrol_count))
        return false;
    for (size_t i = 0; i < set->patrol_count; i++) {
        PatrolRecord *record = &balancer->records[i];
        record_count(record, start_entry(balancer, record), 1, balancer->clock);
    }
    for (size_t i = set->patrol_count; i-- > 0;) {
        PatrolRecord *record = &balancer->records[i];
        if (record->table->object_class.length > 0)
            join_class(balancer, record, record->tallies[MUSTER_PATROL_NO_OBJECT].count > 0);
    }
    return !balancer->stage->memory.exhausted;
}

// Objects

void roster_count_object(const Balancer *balancer, const Patrol *patrol, int32_t change)
{
    ObjectClass *class = patrol->object_class;
    const bool is_only_one = class->object_count == (change > 0 ? 0 : 1);
    class->object_count += (uint32_t)change;
    muster_patrol_state others = MUSTER_PATROL_LOST_CHANCE;
    for (PatrolRecord *record = class->first; record; record = record->next_of_class) {
        const bool is_taker = record == patrol->record;
        record_count(record, is_taker ? patrol->state : others, change, balancer->clock);
        if (is_only_one) record_count(record, MUSTER_PATROL_NO_OBJECT, -change, balancer->clock);
        if (is_taker) others = MUSTER_PATROL_OBJECT_TAKEN;
    }
}

ObjectClass *roster_class_of(Balancer *balancer, Str name)
{
    ObjectClass *class = map_get(&balancer->classes, name);
    if (class) return class;
    const char *copy = arena_string(&balancer->stage->arena, name);
    class = copy ? ARENA_NEW(&balancer->stage->arena, ObjectClass) : NULL;
    if (class) class->name = (Str){copy, name.length};
    return class;
}

void roster_offer_object(Balancer *balancer, Patrol *patrol)
{
    const ObjectPlace *object = &patrol->object;
    for (PatrolRecord *entry = patrol->object_class->first; entry && !patrol->record;
         entry = entry->next_of_class) {
        Random random = stream_of(balancer, entry, object->key);
        if (passes_chance(entry->table, &random))
            set_up(balancer, patrol, entry, random, object->at, object->heading);
    }
}

muster_status roster_add_object(Balancer *balancer, Str class_name, muster_point at, double heading,
                                uint64_t *id)
{
    ObjectClass *class = map_get(&balancer->classes, class_name);
    if (!class) return MUSTER_NOT_FOUND;
    if (balancer->roster.count >= LIMIT_COUNT) return MUSTER_LIMIT_REACHED;
    if (!VEC_RESERVE(&balancer->stage->memory, &balancer->handles, 1)) return MUSTER_OUT_OF_MEMORY;
    Patrol *patrol = roster_enrol(balancer);
    if (!patrol) return MUSTER_OUT_OF_MEMORY;

    patrol->object_class = class;
    const uint64_t key = streams_object_key(at, balancer->clock);
    class->repeats = key == class->last_key ? class->repeats + 1 : 0;
    class->last_key = key;
    patrol->object = (ObjectPlace){.at = at, .heading = heading, .key = key + class->repeats};
    roster_offer_object(balancer, patrol);
    roster_count_object(balancer, patrol, 1);
    *id = patrol->object_id = roster_new_id(balancer, patrol);
    return MUSTER_OK;
}

void roster_forget_object(Balancer *balancer, Patrol *patrol)
{
    roster_count_object(balancer, patrol, -1);
    memory_free(&balancer->stage->memory, patrol);
}

// Ids

uint64_t roster_new_id(Balancer *balancer, Patrol *patrol)
{
    const uint64_t id = ++balancer->stage->last_id;
    balancer->handles.items[balancer->handles.count++] = (Handle){id, patrol};
    return id;
}

static Handle *find_handle(const Balancer *balancer, uint64_t id)
{
    return find_by_id(balancer->handles.items, balancer->handles.count, sizeof(Handle), id);
}

// Dead handles are swept once they are the majority, so each costs a constant time.
void roster_retire_id(Balancer *balancer, uint64_t id)
{
    Handle *retired = find_handle(balancer, id);
    if (retired) retired->patrol = NULL;
    if (++balancer->dead_handles <= balancer->handles.count / 2) return;

    Handle *handles = balancer->handles.items;
    size_t kept = 0;
    for (size_t i = 0; i < balancer->handles.count; i++) {
        if (handles[i].patrol) handles[kept++] = handles[i];
    }
    balancer->handles.count = kept;
    balancer->dead_handles = 0;
}

Patrol *roster_find(const Balancer *balancer, uint64_t id)
{
    const Handle *handle = find_handle(balancer, id);
    return handle ? handle->patrol : NULL;
}

Patrol *roster_find_living(const Balancer *balancer, uint64_t id)
{
    Patrol *patrol = roster_find(balancer, id);
    return patrol && patrol->id == id && patrol_is_living(patrol) ? patrol : NULL;
}

// The living

void roster_add_living(Balancer *balancer, Patrol *patrol)
{
    assert(patrol_is_living(patrol) && VEC_HAS_ROOM(&balancer->living, 1));
    patrol->rank = (uint32_t)balancer->living.count++;
    balancer->living.items[patrol->rank] = patrol;
    soldiers_update(&balancer->soldiers, patrol, balancer->clock);
}

void roster_remove_living(Balancer *balancer, Patrol *patrol)
{
    assert(!patrol_is_living(patrol) && balancer->living.items[patrol->rank] == patrol);
    Patrol *last = balancer->living.items[--balancer->living.count];
    last->rank = patrol->rank;
    balancer->living.items[last->rank] = last;
    soldiers_update(&balancer->soldiers, patrol, balancer->clock);
}
