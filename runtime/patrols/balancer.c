#include "runtime/patrols/balancer.h"

#define SECOND ((int64_t)MICROSECONDS_PER_SECOND)
#define UPDATE_DELAY (10 * SECOND)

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
        .clock = stage->now,
        .update_due = NEVER,
        .classes = {&stage->memory, .ignores_case = true},
    };
    if (set->patrol_count > 0 && stage->terrain && stage->terrain->path_tables) {
        balancer->land.paths = paths_new(&stage->arena, stage->terrain);
        if (!balancer->land.paths) return false;
    }
    if (!players_start(&balancer->players, &stage->memory) ||
        !caps_start(&balancer->caps, &stage->arena, set))
        return false;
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
    VEC_FREE(memory, &balancer->living);
    alarms_free(&balancer->alarms, memory);
    watches_free(&balancer->watches, memory);
    soldiers_free(&balancer->soldiers, memory);
    paths_end(balancer->land.paths);
    players_free(&balancer->players, memory);
    map_free(&balancer->classes);
}

// Turns

// For a patrol that has been killed, moved or sent away.
static void wake(Balancer *balancer, const Patrol *patrol)
{
    if (balancer->is_untidy) return;
    alarms_wake(&balancer->alarms, patrol->alarm, balancer->clock);
    alarms_wake_trusting(&balancer->alarms, balancer->clock);
}

// Enough for an event from every patrol that is up, and for one to spawn.
static inline bool reserve_events(Balancer *balancer)
{
    Stage *stage = balancer->stage;
    return VEC_RESERVE(&stage->memory, &stage->events, balancer->handles.count + 1) &&
           VEC_RESERVE(&stage->memory, &balancer->handles, 1);
}

static void forget_dropped(Balancer *balancer)
{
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
}

static bool reserve_paths(const Balancer *balancer)
{
    if (!balancer->land.paths) return true;
    uint64_t legs = 0;
    for (size_t i = 0; i < balancer->roster.count; i++) {
        const Patrol *patrol = balancer->roster.items[i];
        if (patrol->record) legs += route_leg_count(&patrol->route);
    }
    return paths_reserve(balancer->land.paths, legs);
}

// Catches up with the objects that came and went, and takes the memory that turns will need. If
// that runs out, there are no alarms until a later step has caught up.
static void tidy(Balancer *balancer)
{
    Memory *memory = &balancer->stage->memory;
    const size_t most = balancer->roster.count;
    if (!alarms_clear(&balancer->alarms, memory, most) ||
        !watches_clear(&balancer->watches, &balancer->players, memory, most) ||
        !reserve_events(balancer) ||
        !VEC_RESERVE(memory, &balancer->living, most - balancer->living.count)) {
        return;
    }
    forget_dropped(balancer);
    Patrol *const *patrols = balancer->roster.items;
    if (!soldiers_enlist(&balancer->soldiers, memory, patrols, balancer->roster.count) ||
        !reserve_paths(balancer)) {
        return;
    }
    alarms_lay_out(&balancer->alarms, patrols, balancer->roster.count, balancer->clock);
    balancer->next_alarm = alarms_first_from(&balancer->alarms, balancer->clock % SECOND);
    balancer->is_untidy = false;
}

static inline bool has_its_verdict(const Balancer *balancer, const Alarm *alarm)
{
    return alarm->verdicts >> caps_verdict(&balancer->caps, alarm->category) & 1;
}

// At the balancer's clock. Without memory for its events, it is tried again in a second.
static void take_turn(Balancer *balancer, size_t index)
{
    Alarm *alarm = &balancer->alarms.list.items[index];
    const bool is_ringing = balancer->clock >= alarm->time;
    if (is_ringing || has_its_verdict(balancer, alarm)) {
        if (!reserve_events(balancer)) {
            alarm_reset(alarm, balancer->clock);
        } else if (is_ringing) {
            watches_end(&balancer->watches, &balancer->players, watch_of_alarm(index));
            patrol_take_turn(balancer, alarm->patrol, alarm);
        } else {
            patrol_face_caps(balancer, alarm->patrol, alarm);
        }
    }
    alarms_set(&balancer->alarms, index, balancer->clock);
}

// Takes the turns, from `first` up to `stop`, of those that only wait for room. They look at the
// caps once after each change.
static inline void offer_room(Balancer *balancer, int64_t second, size_t first, size_t stop)
{
    if (balancer->clock - balancer->caps.changed_at > SECOND) return;
    const Alarms *alarms = &balancer->alarms;
    for (size_t i = first; (i = alarms_next_waiting(alarms, i, stop)) < stop; i++) {
        if (!has_its_verdict(balancer, &alarms->list.items[i])) continue;
        balancer->clock = second + alarms->list.items[i].phase;
        take_turn(balancer, i);
    }
}

// Takes the turns before `end`, which is no later than the end of the clock's second.
static void take_turns(Balancer *balancer, int64_t second, int64_t end)
{
    Alarms *alarms = &balancer->alarms;
    const bool ends_second = end == second + SECOND;
    const size_t stop = ends_second ? alarms->list.count : alarms_first_from(alarms, end - second);
    for (size_t i = balancer->next_alarm; balancer->never_sleeps && i < stop; i++)
        alarms_wake(alarms, i, balancer->clock);
    alarms_take_filed(alarms, balancer->next_alarm, stop, balancer->clock);
    size_t next = balancer->next_alarm;
    for (const uint32_t *filed = alarms->filed.items;; filed++) {
        offer_room(balancer, second, next, *filed);
        if (*filed == stop) break;
        balancer->clock = second + alarms->list.items[*filed].phase;
        take_turn(balancer, *filed);
        next = *filed + 1;
    }
    balancer->next_alarm = ends_second ? 0 : stop;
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
    caps_set_players(&balancer->caps, (int32_t)balancer->online, balancer->clock);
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
        caps_set_players(&balancer->caps, (int32_t)balancer->online, balancer->clock);
    } else if (balancer->update_due == NEVER) {
        balancer->update_due = balancer->clock + UPDATE_DELAY;
    }
}

void balancer_step(Balancer *balancer)
{
    if (balancer->is_untidy) tidy(balancer);
    const int64_t now = balancer->stage->now;
    while (balancer->clock < now) {
        const int64_t second = balancer->clock - balancer->clock % SECOND;
        int64_t end = now < balancer->update_due ? now : balancer->update_due;
        if (end > balancer->quests.next_turn) end = balancer->quests.next_turn;
        if (balancer->alarms.list.count > 0) {
            if (end > second + SECOND) end = second + SECOND;
            take_turns(balancer, second, end);
        }
        balancer->clock = end;
        if (end == balancer->update_due) update(balancer);
        if (end == balancer->quests.next_turn) quests_take_turn(&balancer->quests, &balancer->caps);
    }
}

// The host

static void wake_watchers(Balancer *balancer, uint32_t online)
{
    Watches *watches = &balancer->watches;
    watches_follow(watches, &balancer->players);
    for (size_t i = 0; i < watches->broken.count; i++)
        alarms_alert(&balancer->alarms, watches->broken.items[i] - watch_of_alarm(0),
                     balancer->clock);
    if ((online == 0) != (balancer->online == 0))
        alarms_wake_all(&balancer->alarms, balancer->clock);
}

bool balancer_set_players(Balancer *balancer, uint32_t online, const muster_point *places,
                          size_t place_count)
{
    if (!players_place(&balancer->players, &balancer->stage->memory, places, place_count))
        return false;
    if (!balancer->is_untidy) wake_watchers(balancer, online);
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
    const double height = patrol_leader(patrol, balancer->clock).z;
    walk_stand(&patrol->walk, land_surface(&balancer->land, (muster_point){to.x, to.y, height}));
    patrol->is_held = true;
    soldiers_update(&balancer->soldiers, patrol, balancer->clock);
    wake(balancer, patrol);
    return MUSTER_OK;
}

static muster_status wipe_out(Balancer *balancer, Patrol *patrol)
{
    if (patrol->state == MUSTER_PATROL_LEAVING) return MUSTER_INVALID_ARGUMENT;
    walk_stand(&patrol->walk, patrol_leader(patrol, balancer->clock));
    patrol->is_dead = true;
    roster_remove_living(balancer, patrol);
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
    const bool was_living = patrol_is_living(patrol);
    patrol->is_dropped = true; // the id is its object's
    if (was_living) roster_remove_living(balancer, patrol);
    balancer->is_untidy = true;
    roster_retire_id(balancer, id);
    return MUSTER_OK;
}
