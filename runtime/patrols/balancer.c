#include "runtime/patrols/balancer.h"

#include <stdlib.h>

#define UPDATE_DELAY (10 * (int64_t)MICROSECONDS_PER_SECOND)

bool balancer_start(Balancer *balancer, Stage *stage, const PatrolSet *set,
                    const muster_balancer_options *options)
{
    *balancer = (Balancer){
        .stage = stage,
        .set = set,
        .options = *options,
        .land = {.locations = set->locations,
                 .location_count = set->location_count,
                 .world = &set->world,
                 .terrain = stage->terrain,
                 .ground = options->ground,
                 .user = stage->host.user},
        .update_due = NEVER,
        .classes = {&stage->memory, .ignores_case = true},
    };
    if (!caps_start(&balancer->caps, &stage->arena, set)) return false;
    balancer->quests =
        (Quests){.category = caps_category(&balancer->caps, set->quest), .next_turn = NEVER};
    return roster_start(balancer);
}

void balancer_end(Balancer *balancer)
{
    if (!balancer->stage) return;
    Memory *memory = &balancer->stage->memory;
    for (size_t i = 0; i < balancer->roster.count; i++)
        memory_free(memory, balancer->roster.items[i]);
    VEC_FREE(memory, &balancer->roster);
    VEC_FREE(memory, &balancer->handles);
    VEC_FREE(memory, &balancer->alarms);
    players_free(&balancer->players, memory);
    map_free(&balancer->classes);
}

// Alarms

static void wake(Balancer *balancer, const Patrol *patrol)
{
    if (!balancer->is_untidy) balancer->alarms.items[patrol->alarm].time = 0;
}

static void wake_all(Balancer *balancer)
{
    for (size_t i = 0; i < balancer->alarms.count; i++) balancer->alarms.items[i].time = 0;
}

static int compare_phases(const void *a, const void *b)
{
    const Alarm *left = a;
    const Alarm *right = b;
    if (left->phase != right->phase) return left->phase < right->phase ? -1 : 1;
    return left->patrol->alarm < right->patrol->alarm ? -1 : 1;
}

// The index of the first alarm whose phase is not before `phase`, or the count.
static size_t first_alarm_from(const Balancer *balancer, int64_t phase)
{
    size_t low = 0;
    size_t high = balancer->alarms.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (balancer->alarms.items[middle].phase < phase) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Gives every patrol an alarm that is ringing. There must be room for them.
static void lay_out_alarms(Balancer *balancer)
{
    Alarm *alarms = balancer->alarms.items;
    size_t count = 0;
    for (size_t i = 0; i < balancer->roster.count; i++) {
        Patrol *patrol = balancer->roster.items[i];
        if (!patrol->record) continue;
        patrol->alarm = count; // for now, the order among equal phases
        alarms[count++] = (Alarm){.phase = (int32_t)(patrol->first_turn % MICROSECONDS_PER_SECOND),
                                  .patrol = patrol};
    }
    if (count > 0) qsort(alarms, count, sizeof *alarms, compare_phases);
    balancer->alarms.count = count;
    for (size_t i = 0; i < count; i++) alarms[i].patrol->alarm = i;
    balancer->next_alarm = first_alarm_from(balancer, balancer->clock % MICROSECONDS_PER_SECOND);
}

// Enough for an event from every patrol that is up, and for one to spawn.
static inline bool reserve_events(Balancer *balancer)
{
    Stage *stage = balancer->stage;
    return VEC_RESERVE(&stage->memory, &stage->events, balancer->handles.count + 1) &&
           VEC_RESERVE(&stage->memory, &balancer->handles, 1);
}

// Catches up with the objects that came and went. If memory runs out, there are no alarms until a
// later step does.
static void tidy(Balancer *balancer)
{
    balancer->alarms.count = 0;
    if (!VEC_RESERVE(&balancer->stage->memory, &balancer->alarms, balancer->roster.count) ||
        !reserve_events(balancer)) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < balancer->roster.count; i++) {
        Patrol *patrol = balancer->roster.items[i];
        if (patrol->is_dropped) {
            if (patrol->id != 0) patrol_despawn(balancer, patrol);
            roster_forget_object(balancer, patrol);
        } else {
            balancer->roster.items[kept++] = patrol;
        }
    }
    balancer->roster.count = kept;
    lay_out_alarms(balancer);
    balancer->is_untidy = false;
}

// `latest` is no earlier than the turn, so that the alarm is never late.
static bool is_in_reach(const Alarm *alarm, double travel, double latest)
{
    const double walk = alarm->speed * latest;
    return walk + *alarm->odometer >= alarm->near_reach || walk + travel >= alarm->far_reach;
}

// Takes the turns before `end`, which is no later than the end of the clock's second.
static void take_turns(Balancer *balancer, int64_t second, int64_t end)
{
    const double travel = balancer->never_sleeps ? HUGE_VAL : balancer->players.travel;
    Alarm *alarms = balancer->alarms.items;
    const size_t stop = first_alarm_from(balancer, end - second);
    for (size_t i = balancer->next_alarm; i < stop; i++) {
        Alarm *alarm = &alarms[i];
        const int64_t time = second + alarm->phase;
        if (time >= alarm->time || is_in_reach(alarm, travel, (double)end)) {
            balancer->clock = time;
            if (reserve_events(balancer)) patrol_take_turn(balancer, alarm->patrol, alarm);
        } else if (alarm->verdicts >> caps_verdict(&balancer->caps, alarm->category) & 1) {
            balancer->clock = time;
            if (reserve_events(balancer)) patrol_face_caps(balancer, alarm->patrol, alarm);
        }
    }
    balancer->next_alarm = end == second + MICROSECONDS_PER_SECOND ? 0 : stop;
    balancer->clock = end;
}

// Caps

// Reads the player count, and sends the earliest patrols away until the rest fit. Quest patrols
// are made while the server runs, so they come last.
static void update(Balancer *balancer)
{
    if (!reserve_events(balancer)) {
        balancer->update_due += UPDATE_DELAY;
        return;
    }
    balancer->update_due = NEVER;
    caps_set_players(&balancer->caps, (int32_t)balancer->online);
    for (size_t i = 0; i < balancer->roster.count; i++) {
        Patrol *patrol = balancer->roster.items[i];
        if (patrol->id == 0 || patrol->state != MUSTER_PATROL_UP || patrol->is_dead ||
            caps_room(&balancer->caps, patrol->category) >= 0) {
            continue;
        }
        patrol_leave(balancer, patrol);
        wake(balancer, patrol);
    }
    quests_shed(&balancer->quests, &balancer->caps, balancer->clock);
}

// Changes within the delay share one update.
static void ask_for_update(Balancer *balancer)
{
    if (balancer->clock == 0) {
        caps_set_players(&balancer->caps, (int32_t)balancer->online);
    } else if (balancer->update_due == NEVER) {
        balancer->update_due = balancer->clock + UPDATE_DELAY;
    }
}

void balancer_step(Balancer *balancer)
{
    if (balancer->is_untidy) tidy(balancer);
    const int64_t now = balancer->stage->now;
    while (balancer->clock < now) {
        const int64_t second = balancer->clock - balancer->clock % MICROSECONDS_PER_SECOND;
        int64_t end = now < balancer->update_due ? now : balancer->update_due;
        if (end > balancer->quests.next_turn) end = balancer->quests.next_turn;
        if (balancer->alarms.count > 0 && end > second + MICROSECONDS_PER_SECOND)
            end = second + MICROSECONDS_PER_SECOND;
        take_turns(balancer, second, end);
        if (end == balancer->update_due) update(balancer);
        if (end == balancer->quests.next_turn) quests_take_turn(&balancer->quests, &balancer->caps);
    }
}

// The host

bool balancer_set_players(Balancer *balancer, uint32_t online, const muster_point *places,
                          size_t place_count)
{
    const size_t old_place_count = balancer->players.odometers.count;
    if (!players_place(&balancer->players, &balancer->stage->memory, places, place_count))
        return false;
    if (place_count != old_place_count || (online == 0) != (balancer->online == 0))
        wake_all(balancer);
    if (online != balancer->online) {
        balancer->online = online;
        ask_for_update(balancer);
    }
    return true;
}

muster_status balancer_move(Balancer *balancer, uint64_t id, Point to)
{
    Patrol *patrol = roster_find_living(balancer, id);
    if (!patrol) return MUSTER_NOT_FOUND;
    if (!is_host_number(to.x) || !is_host_number(to.y)) return MUSTER_INVALID_ARGUMENT;
    const double height = patrol_leader(balancer, patrol).z;
    walk_stand(&patrol->walk, land_surface(&balancer->land, (muster_point){to.x, to.y, height}));
    wake(balancer, patrol);
    return MUSTER_OK;
}

static muster_status wipe_out(Balancer *balancer, Patrol *patrol)
{
    if (patrol->state == MUSTER_PATROL_LEAVING) return MUSTER_INVALID_ARGUMENT;
    walk_stand(&patrol->walk, patrol_leader(balancer, patrol));
    patrol->is_dead = true;
    caps_count_soldiers(&balancer->caps, patrol->category, -(int64_t)patrol->soldiers,
                        balancer->clock);
    patrol->record->summary.wipe_outs++;
    wake(balancer, patrol);
    return MUSTER_OK;
}

muster_status balancer_remove(Balancer *balancer, uint64_t id)
{
    Patrol *patrol = roster_find_living(balancer, id);
    if (patrol) return wipe_out(balancer, patrol);

    patrol = roster_find(balancer, id);
    if (!patrol || patrol->id == id) return MUSTER_NOT_FOUND;
    patrol->is_dropped = true; // the id is its object's
    balancer->is_untidy = true;
    roster_retire_id(balancer, id);
    return MUSTER_OK;
}
