// What can be counted is not stored, so it cannot disagree with the patrols: a restored patrol is
// counted into its category and its records as one that has just appeared. The sums over time that
// this disturbs come last, and overwrite the disturbance.
#include "runtime/snapshots/patrols.h"

#include <stdlib.h>

#define NO_ENTRY UINT32_MAX

// A waypoint is the sum of a few numbers that are each within LIMIT_MAGNITUDE.
#define FURTHEST (10.0 * LIMIT_MAGNITUDE)

// Metres a second, with room for other paces than today's.
#define SLOWEST_LEADER 0.5
#define FASTEST_LEADER 50.0

enum { PLAYER_BYTES = 12, SMALLEST_PATROL = 14, MOST_RING_WAYPOINTS = 64 };

static void transfer_past(Transfer *transfer, int64_t *time, int64_t now)
{
    transfer_i64(transfer, time, 0, now);
}

static void transfer_deadline(Transfer *transfer, int64_t *time, int64_t now)
{
    transfer_i64(transfer, time, 0, now + LONGEST_DELAY);
}

// Players

static bool is_player_place(muster_point at)
{
    return is_host_point((muster_point){at.x, at.y, at.z == MUSTER_ON_GROUND ? 0 : at.z});
}

static muster_point transfer_player(Transfer *transfer, const Players *players, size_t index)
{
    float place[3] = {0};
    if (!transfer->is_restoring) {
        const PlayerBlock *block = &players->blocks.items[index / PLAYER_LANES];
        const size_t lane = index % PLAYER_LANES;
        place[0] = block->x[lane];
        place[1] = block->y[lane];
        place[2] = block->has_height[lane] != 0 ? block->z[lane] : (float)MUSTER_ON_GROUND;
    }
    for (size_t i = 0; i < COUNT_OF(place); i++) transfer_f32(transfer, &place[i]);
    const muster_point at = {(double)place[0], (double)place[1], (double)place[2]};
    transfer_require(transfer, is_player_place(at), "a player's place is out of range");
    return at;
}

static void transfer_players(Transfer *transfer, Balancer *balancer)
{
    Memory *memory = &balancer->stage->memory;
    transfer_u32(transfer, &balancer->online, MOST_PLAYERS);
    transfer_i64(transfer, &balancer->update_due, balancer->clock, NEVER);
    const size_t count =
        transfer_count(transfer, balancer->players.count, LIMIT_COUNT, PLAYER_BYTES);
    muster_point *places =
        transfer->is_restoring ? memory_zeroed(memory, count, sizeof *places) : NULL;
    for (size_t i = 0; i < count; i++) {
        const muster_point at = transfer_player(transfer, &balancer->players, i);
        if (places) places[i] = at;
    }
    if (transfer->is_restoring && transfer_require_memory(transfer, places != NULL)) {
        transfer_require_memory(transfer,
                                balancer_set_players(balancer, balancer->online, places, count));
    }
    memory_free(memory, places);
}

// One patrol

static void transfer_route(Transfer *transfer, PatrolRoute *route)
{
    const uint32_t listed = route->table->waypoint_count;
    transfer_flag(transfer, &route->lacks_height);
    transfer_flag(transfer, &route->is_blocked);
    TRANSFER_XYZ(transfer, &route->origin, LIMIT_MAGNITUDE);
    transfer_direction(transfer, &route->forward.x, &route->forward.y);
    transfer_bits(transfer, &route->key);
    transfer_u32(transfer, &route->count, listed > 0 ? listed : MOST_RING_WAYPOINTS);
    transfer_u32(transfer, &route->start, UINT32_MAX);
    transfer_require(transfer, route->count >= listed && route->start < route->count,
                     "a patrol has other waypoints than its entry");
}

static void transfer_stretch(Transfer *transfer, Walk *walk, int64_t now)
{
    TRANSFER_XY(transfer, &walk->origin, FURTHEST);
    TRANSFER_XYZ(transfer, &walk->goal, FURTHEST);
    transfer_past(transfer, &walk->set_off, now);
    transfer_u32(transfer, &walk->corner, UINT32_MAX);
    transfer_flag(transfer, &walk->is_last_stretch);
    TRANSFER_XYZ(transfer, &walk->to, FURTHEST);
    transfer_past(transfer, &walk->departs, now);
    transfer_require(transfer, walk->speed > 0, "a leader walks without a speed");

    const double seconds = (double)(walk->arrives - walk->departs) / MICROSECONDS_PER_SECOND;
    const double rounding = 1.000001;
    transfer_require(transfer,
                     point_distance(walk->from, walk->to) <= walk->speed * seconds * rounding,
                     "a leader goes faster than its speed");
}

// A walk is saved only after it has caught up, so no snapshot can ask for years of catching up.
static void transfer_walk(Transfer *transfer, Patrol *patrol, int64_t now)
{
    Walk *walk = &patrol->walk;
    if (!transfer->is_restoring) patrol_leader(patrol, now);
    walk->behaviour = (Behaviour)transfer_choice(transfer, walk->behaviour, BEHAVIOUR_COUNT);
    transfer_bits(transfer, &walk->random.state);
    transfer_u32(transfer, &walk->target, patrol->route.count - 1);
    transfer_flag(transfer, &walk->is_backwards);
    TRANSFER_XYZ(transfer, &walk->from, FURTHEST);
    transfer_direction(transfer, &walk->facing.x, &walk->facing.y);
    transfer_f64(transfer, &walk->speed, 0, FASTEST_LEADER);
    transfer_require(transfer, walk->speed == 0 || walk->speed >= SLOWEST_LEADER,
                     "a leader is too slow ever to arrive");
    transfer_i64(transfer, &walk->arrives, now + 1, NEVER);
    if (walk->arrives == NEVER) {
        walk_stand(walk, walk->from);
    } else {
        transfer_require(transfer, patrol->id != 0, "a patrol walks that is not up");
        transfer_stretch(transfer, walk, now);
    }
}

// While the timer runs, what is stored is the time at which it stood at 0. That does not depend on
// how many ticks the patrol has slept through.
static void transfer_timer(Transfer *transfer, Patrol *patrol, int64_t now)
{
    transfer_flag(transfer, &patrol->was_alone);
    int64_t time = patrol->was_alone ? patrol->last_tick - patrol->timer : patrol->timer;
    transfer_past(transfer, &time, now);
    if (transfer->is_restoring) *(patrol->was_alone ? &patrol->last_tick : &patrol->timer) = time;
}

static bool is_possible(const Patrol *patrol, int64_t now)
{
    const bool has_begun = patrol->first_turn <= now;
    switch (patrol->state) {
    case MUSTER_PATROL_STARTING: return patrol->id == 0 && !patrol->is_dead;
    case MUSTER_PATROL_UP: return has_begun && patrol->id != 0;
    case MUSTER_PATROL_LEAVING: return has_begun && patrol->id != 0 && !patrol->is_dead;
    case MUSTER_PATROL_WIPED_OUT: return has_begun && patrol->id == 0 && patrol->is_dead;
    case MUSTER_PATROL_NEVER_RETURNS: return patrol->id == 0;
    case MUSTER_PATROL_LOST_CHANCE: // these are states of entries
    case MUSTER_PATROL_NO_OBJECT:
    case MUSTER_PATROL_OBJECT_TAKEN:
    case MUSTER_PATROL_INVALID:
    case MUSTER_PATROL_DISABLED: return false;
    default: return has_begun && patrol->id == 0 && !patrol->is_dead;
    }
}

// For a patrol that has an entry.
static void transfer_life(Transfer *transfer, Patrol *patrol, int64_t now)
{
    patrol->state =
        (muster_patrol_state)transfer_choice(transfer, patrol->state, PATROL_STATE_COUNT);
    transfer_flag(transfer, &patrol->is_dead);
    transfer_counter(transfer, &patrol->id);
    if (patrol->id != 0) {
        transfer_u32(transfer, &patrol->soldiers, LIMIT_COUNT); // its entry's may have changed
        transfer_flag(transfer, &patrol->is_held);
        patrol->shape = (PatrolShape)transfer_choice(transfer, patrol->shape, SHAPE_RANDOM);
    }
    if (patrol_is_living(patrol)) transfer_u32(transfer, &patrol->rank, LIMIT_COUNT);
    transfer_deadline(transfer, &patrol->first_turn, now);
    transfer_deadline(transfer, &patrol->due, now);
    transfer_timer(transfer, patrol, now);
    transfer_bits(transfer, &patrol->random.state);
    transfer_require(transfer, is_possible(patrol, now), "a patrol's state is impossible");
    transfer_route(transfer, &patrol->route);
    transfer_walk(transfer, patrol, now);
}

static void transfer_object(Transfer *transfer, Patrol *patrol)
{
    ObjectPlace *object = &patrol->object;
    transfer_counter(transfer, &patrol->object_id);
    transfer_flag(transfer, &patrol->is_dropped);
    TRANSFER_XYZ(transfer, &object->at, -MUSTER_ON_GROUND);
    transfer_require(transfer, is_player_place(object->at), "an object's place is out of range");
    transfer_f64(transfer, &object->heading, -LIMIT_MAGNITUDE, LIMIT_MAGNITUDE);
    transfer_bits(transfer, &object->key);
}

// False if the bundle has no such patrol.
static bool link_patrol(Balancer *balancer, Patrol *patrol, uint32_t entry, const char *class_name)
{
    if (entry == NO_ENTRY) return patrol->object_class != NULL;
    if (entry >= balancer->set->patrol_count) return false;

    PatrolRecord *record = &balancer->records[entry];
    const PatrolTable *table = record->table;
    patrol->record = record;
    patrol->category = caps_category(&balancer->caps, table->category);
    patrol->route = (PatrolRoute){.land = &balancer->land, .table = table};
    if (!balancer->set->is_enabled || table->is_refused ||
        !str_equal_nocase(table->object_class, str_from(class_name))) {
        return false;
    }
    return patrol->object_class || record->tallies[MUSTER_PATROL_LOST_CHANCE].count == 1;
}

static void transfer_patrol(Transfer *transfer, Balancer *balancer, Patrol *patrol)
{
    uint32_t entry = patrol->record ? (uint32_t)(patrol->record - balancer->records) : NO_ENTRY;
    transfer_u32(transfer, &entry, UINT32_MAX);
    const char *class_name =
        transfer_text(transfer, patrol->object_class ? patrol->object_class->name.start : "");
    if (transfer->is_restoring && *class_name) {
        patrol->object_class = roster_class_of(balancer, str_from(class_name));
        if (!transfer_require_memory(transfer, patrol->object_class != NULL)) return;
    }
    if (transfer->is_restoring &&
        !transfer_require(transfer, link_patrol(balancer, patrol, entry, class_name),
                          "a patrol is not one of the bundle's")) {
        return;
    }
    if (patrol->object_class) transfer_object(transfer, patrol);
    if (patrol->record) transfer_life(transfer, patrol, balancer->clock);
}

// The roster

static void move_tally(const Balancer *balancer, PatrolRecord *record, muster_patrol_state from,
                       muster_patrol_state to)
{
    record_count(record, from, -1, balancer->clock);
    record_count(record, to, 1, balancer->clock);
}

// Leaves each waypoint entry of a new balancer as if it had lost its chance.
static void dismiss_patrols(Balancer *balancer)
{
    for (; balancer->roster.count > 0; balancer->roster.count--) {
        Patrol *patrol = balancer->roster.items[balancer->roster.count - 1];
        move_tally(balancer, patrol->record, patrol->state, MUSTER_PATROL_LOST_CHANCE);
        memory_free(&balancer->stage->memory, patrol);
    }
}

static void add_handle(Transfer *transfer, Balancer *balancer, uint64_t id, Patrol *patrol)
{
    Stage *stage = balancer->stage;
    transfer_require(transfer, id != 0 && id <= stage->last_id, "an id was never given out");
    transfer_require_memory(transfer,
                            VEC_PUSH(&stage->memory, &balancer->handles, (Handle){id, patrol}));
}

static void count_in(Transfer *transfer, Balancer *balancer, Patrol *patrol)
{
    if (patrol->object_class) {
        roster_count_object(balancer, patrol, 1);
        if (!patrol->is_dropped) add_handle(transfer, balancer, patrol->object_id, patrol);
    } else {
        move_tally(balancer, patrol->record, MUSTER_PATROL_LOST_CHANCE, patrol->state);
    }
    if (patrol->id == 0) return;
    add_handle(transfer, balancer, patrol->id, patrol);
    caps_count(&balancer->caps, patrol->category, 1, patrol->state == MUSTER_PATROL_LEAVING,
               balancer->clock);
    if (!patrol->is_dead)
        caps_count_soldiers(&balancer->caps, patrol->category, patrol->soldiers, balancer->clock);
}

// A tie is a fault, so its order does not show.
static int compare_handles(const void *a, const void *b)
{
    const Handle *left = a;
    const Handle *right = b;
    return (left->id > right->id) - (left->id < right->id);
}

static void sort_handles(Transfer *transfer, Balancer *balancer)
{
    Handle *handles = balancer->handles.items;
    const size_t count = balancer->handles.count;
    if (count > 0) qsort(handles, count, sizeof *handles, compare_handles);
    for (size_t i = 1; i < count; i++)
        transfer_require(transfer, handles[i - 1].id != handles[i].id, "an id is used twice");
}

static void list_living(Transfer *transfer, Balancer *balancer)
{
    Patrol *const *patrols = balancer->roster.items;
    size_t count = 0;
    for (size_t i = 0; i < balancer->roster.count; i++) count += patrol_is_living(patrols[i]);
    if (!transfer_require_memory(transfer,
                                 VEC_RESERVE(&balancer->stage->memory, &balancer->living, count))) {
        return;
    }
    Patrol **living = balancer->living.items;
    while (balancer->living.count < count) living[balancer->living.count++] = NULL;
    for (size_t i = 0; i < balancer->roster.count; i++) {
        const uint32_t rank = patrols[i]->rank;
        if (patrol_is_living(patrols[i]) &&
            transfer_require(transfer, rank < count && !living[rank],
                             "its list of the living patrols is wrong")) {
            living[rank] = patrols[i];
        }
    }
}

static void restore_patrols(Transfer *transfer, Balancer *balancer, size_t count)
{
    dismiss_patrols(balancer);
    for (size_t i = 0; i < count; i++) {
        Patrol *patrol = roster_enrol(balancer);
        if (!transfer_require_memory(transfer, patrol != NULL)) return;
        transfer_patrol(transfer, balancer, patrol);
        if (!transfer_is_sound(transfer)) return;
        count_in(transfer, balancer, patrol);
    }
    sort_handles(transfer, balancer);
    list_living(transfer, balancer);
}

static void transfer_roster(Transfer *transfer, Balancer *balancer)
{
    const size_t count =
        transfer_count(transfer, balancer->roster.count, UINT32_MAX, SMALLEST_PATROL);
    if (transfer->is_restoring) {
        restore_patrols(transfer, balancer, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        transfer_patrol(transfer, balancer, balancer->roster.items[i]);
}

// Caps and records

static void transfer_quests(Transfer *transfer, Balancer *balancer)
{
    Quests *quests = &balancer->quests;
    transfer_u32(transfer, &quests->wanted, LIMIT_COUNT);
    transfer_u32(transfer, &quests->staying, quests->wanted);
    transfer_u32(transfer, &quests->leaving, LIMIT_COUNT - quests->staying);
    transfer_deadline(transfer, &quests->gone_at, balancer->clock);
    transfer_i64(transfer, &quests->next_turn, balancer->clock, NEVER);
    if (!transfer->is_restoring) return;
    caps_count(&balancer->caps, quests->category, (int32_t)(quests->staying + quests->leaving),
               (int32_t)quests->leaving, balancer->clock);
}

static void transfer_category(Transfer *transfer, Category *category, int64_t now)
{
    muster_category *shown = &category->shown;
    int64_t cap = shown->cap;
    transfer_i64(transfer, &cap, NO_LIMIT, INT32_MAX);
    category_set_cap(category, (int32_t)cap);
    transfer_u32(transfer, &shown->peak, UINT32_MAX);
    transfer_counter(transfer, &shown->peak_soldiers);
    transfer_require(transfer, shown->up <= shown->peak && shown->soldiers <= shown->peak_soldiers,
                     "a category is above its peak");
    transfer_f64(transfer, &category->up_over_time, 0, LARGEST_SUM);
    transfer_f64(transfer, &category->soldiers_over_time, 0, LARGEST_SUM);
    transfer_past(transfer, &category->summed_until, now);
}

// Most entries have been in few states, so a set of bits says which tallies follow.
static void transfer_tallies(Transfer *transfer, StateTally *tallies, int64_t now)
{
    uint32_t summed = 0;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++)
        summed |= (uint32_t)(tallies[i].summed_until > 0) << i;
    transfer_u32(transfer, &summed, (1U << PATROL_STATE_COUNT) - 1);
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        if (summed >> i & 1) {
            transfer_f64(transfer, &tallies[i].spent, 0, LARGEST_SUM);
            transfer_past(transfer, &tallies[i].summed_until, now);
        } else {
            tallies[i] = (StateTally){.count = tallies[i].count};
        }
    }
}

static void transfer_record(Transfer *transfer, const Balancer *balancer, PatrolRecord *record)
{
    transfer_counter(transfer, &record->summary.spawns);
    transfer_counter(transfer, &record->summary.leaves);
    transfer_counter(transfer, &record->summary.wipe_outs);
    transfer_tallies(transfer, record->tallies, balancer->clock);

    // A class goes with the entry that it has its name from.
    const Str class_name = record->table->object_class;
    ObjectClass *class = map_get(&balancer->classes, class_name);
    if (!class || class->name.start != class_name.start) return;
    transfer_bits(transfer, &class->last_key);
    transfer_counter(transfer, &class->repeats);
}

void transfer_balancer(Transfer *transfer, Balancer *balancer)
{
    balancer->clock = balancer->stage->now;
    transfer_players(transfer, balancer);
    transfer_roster(transfer, balancer);
    transfer_quests(transfer, balancer);
    for (size_t i = 0; i < balancer->caps.count; i++)
        transfer_category(transfer, &balancer->caps.categories[i], balancer->clock);
    for (size_t i = 0; i < balancer->set->patrol_count; i++)
        transfer_record(transfer, balancer, &balancer->records[i]);
}
