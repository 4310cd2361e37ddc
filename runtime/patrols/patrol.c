// The life of one patrol.
#include "runtime/patrols/balancer.h"

static void ring_by(Alarm *alarm, int64_t time)
{
    alarm->time = time < alarm->time ? time : alarm->time;
}

typedef enum { IN_THREE_DIMENSIONS, HORIZONTALLY } Measuring;

// A distance that is on the same side of `inner` and of `outer` as that from the leader to the
// nearest of those who trigger it. The alarm is set to ring before that can have changed.
static double proximity_distance(Balancer *balancer, Patrol *patrol, Alarm *alarm, float inner,
                                 float outer, Measuring measuring)
{
    if (balancer->options.players_everywhere) // but not in a range that has no extent
        return balancer->online > 0 && outer > 0 ? (double)outer : HUGE_VAL;

    Trigger trigger = {.centre = patrol_leader(patrol, balancer->clock),
                       .speed = (float)walk_speed(&patrol->walk),
                       .inner = inner,
                       .outer = outer};
    if (measuring == HORIZONTALLY || patrol->route.lacks_height)
        trigger.centre.z = MUSTER_ON_GROUND;
    const uint32_t watch = watch_of_alarm(patrol->alarm);
    Sighting seen =
        watches_begin(&balancer->watches, &balancer->players, watch, &trigger, balancer->clock);
    if (patrol->route.table->is_triggered_by_ai && seen.nearest >= (double)inner) {
        watches_end(&balancer->watches, &balancer->players, watch);
        seen = soldiers_sight(&balancer->soldiers, patrol, &trigger, seen.nearest, balancer->clock,
                              &patrol->soldier_hint);
        if (seen.ends > balancer->clock) alarms_trust(&balancer->alarms, patrol->alarm);
    }
    ring_by(alarm, seen.ends);
    return seen.nearest;
}

#define SECOND ((int64_t)MICROSECONDS_PER_SECOND)
#define SHORTEST_LEAVE (5 * SECOND) // and up to a second more

// An assumption. In one server's logs, patrols that were wiped out with a player always in range
// came back after 1,914 to 2,085 s.
#define BODIES_LAST (SECOND * 60 * 32)

static void enter(const Balancer *balancer, Patrol *patrol, muster_patrol_state state)
{
    if (state == patrol->state) return;
    record_count(patrol->record, patrol->state, -1, balancer->clock);
    record_count(patrol->record, state, 1, balancer->clock);
    patrol->state = state;
}

muster_patrol patrol_describe(const Balancer *balancer, Patrol *patrol)
{
    const muster_patrol_summary *entry = &patrol->record->summary;
    const PatrolTable *table = patrol->route.table;
    const muster_point leader = patrol_leader(patrol, balancer->clock);
    const Walk *walk = &patrol->walk;
    const PatrolShape shape = patrol->id != 0 ? patrol->shape : table->shape;
    return (muster_patrol){.id = patrol->id,
                           .index = entry->index,
                           .name = entry->name,
                           .category = entry->category,
                           .leader = leader,
                           .facing_x = walk->facing.x,
                           .facing_y = walk->facing.y,
                           .speed = point_distance(walk->from, walk->to) > 0 ? walk_speed(walk) : 0,
                           .soldiers = patrol->soldiers,
                           .is_leaving = patrol->state == MUSTER_PATROL_LEAVING,
                           .spawns_in_contamination = table->spawns_in_contamination,
                           .faction = table->faction.start,
                           .loadout = table->loadout.start,
                           .units = table->units,
                           .formation = formation_of_patrol(shape, 1).name,
                           .waypoints = &patrol->route};
}

void patrol_announce(const Balancer *balancer, Patrol *patrol, muster_event_kind kind)
{
    const muster_patrol_summary *entry = &patrol->record->summary;
    const muster_point at = patrol_leader(patrol, balancer->clock);
    muster_event event = {kind, balancer->clock, patrol->id,   entry->name, at.x,
                          at.y, entry->category, entry->index, NULL};
    // A category that is still full without this patrol was over its own cap.
    if (kind == MUSTER_EVENT_PATROL_LEAVE)
        event.cap = caps_verdict(&balancer->caps, patrol->category) == MUSTER_PATROL_AT_OWN_CAP
                        ? entry->category
                        : "Global";
    VEC_PUSH(&balancer->stage->memory, &balancer->stage->events, event);
}

static bool is_alone(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    const PatrolTable *table = patrol->route.table;
    const float radius = table->despawn_radius;
    const Measuring measuring = table->is_triggered_by_ai ? HORIZONTALLY : IN_THREE_DIMENSIONS;
    return proximity_distance(balancer, patrol, alarm, radius, radius, measuring) > (double)radius;
}

// Coming

static bool host_refuses(const Balancer *balancer, Patrol *patrol)
{
    if (!balancer->options.may_spawn) return false;
    const muster_patrol described = patrol_describe(balancer, patrol);
    return !balancer->options.may_spawn(balancer->stage->host.user, &described);
}

// It takes no number from the patrol's stream, so the formation has no effect on its other luck.
PatrolShape patrol_draw_shape(const Patrol *patrol)
{
    if (patrol->route.table->shape != SHAPE_RANDOM) return patrol->route.table->shape;
    Random aside = {random_mix(patrol->random.state ^ patrol->route.key)};
    return (PatrolShape)random_between(&aside, SHAPE_VEE, SHAPE_RANDOM - 1);
}

static void spawn(Balancer *balancer, Patrol *patrol)
{
    const PatrolTable *table = patrol->route.table;
    patrol->id = roster_new_id(balancer, patrol);
    patrol->soldiers =
        random_between(&patrol->random, table->fewest_soldiers, table->most_soldiers);
    patrol->shape = patrol_draw_shape(patrol);
    patrol->timer = 0;
    patrol->was_alone = patrol->is_held = false;
    patrol->record->summary.spawns++;
    walk_begin(&patrol->walk, &patrol->route, balancer->clock);
    roster_add_living(balancer, patrol);
    caps_count(&balancer->caps, patrol->category, 1, 0, balancer->clock);
    caps_count_soldiers(&balancer->caps, patrol->category, patrol->soldiers, balancer->clock);
    patrol_announce(balancer, patrol, MUSTER_EVENT_PATROL_SPAWN);
}

void patrol_face_caps(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    const muster_patrol_state verdict = caps_verdict(&balancer->caps, patrol->category);
    if (verdict != MUSTER_PATROL_UP) {
        alarm->verdicts = (uint16_t) ~(1U << verdict);
        enter(balancer, patrol, verdict);
        return;
    }
    alarm_reset(alarm, balancer->clock);
    enter(balancer, patrol,
          host_refuses(balancer, patrol) ? MUSTER_PATROL_REFUSED : MUSTER_PATROL_UP);
    if (patrol->state == MUSTER_PATROL_UP) spawn(balancer, patrol);
}

static void try_to_spawn(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    // Areas do not move, and a start is drawn again only after a wipe-out. So it needs no alarm.
    if (patrol->route.is_blocked) {
        enter(balancer, patrol, MUSTER_PATROL_IN_DANGER);
        return;
    }
    const float inner = patrol->route.table->min_distance;
    const float outer = patrol->route.table->max_distance;
    const double distance =
        proximity_distance(balancer, patrol, alarm, inner, outer, IN_THREE_DIMENSIONS);
    if (distance > (double)outer) {
        enter(balancer, patrol, MUSTER_PATROL_NO_PLAYER_NEAR);
    } else if (distance < (double)inner) {
        enter(balancer, patrol, MUSTER_PATROL_PLAYER_TOO_NEAR);
    } else {
        patrol_face_caps(balancer, patrol, alarm);
    }
}

// Going

void patrol_leave(Balancer *balancer, Patrol *patrol)
{
    enter(balancer, patrol, MUSTER_PATROL_LEAVING);
    caps_count(&balancer->caps, patrol->category, 0, 1, balancer->clock);
    patrol->due = balancer->clock + SHORTEST_LEAVE +
                  random_between(&patrol->random, 0, MICROSECONDS_PER_SECOND);
    patrol->record->summary.leaves++;
    walk_stand(&patrol->walk, patrol_leader(patrol, balancer->clock));
    patrol_announce(balancer, patrol, MUSTER_EVENT_PATROL_LEAVE);
}

void patrol_despawn(Balancer *balancer, Patrol *patrol)
{
    walk_stand(&patrol->walk, patrol_leader(patrol, balancer->clock));
    patrol_announce(balancer, patrol, MUSTER_EVENT_PATROL_DESPAWN);
    caps_count(&balancer->caps, patrol->category, -1,
               patrol->state == MUSTER_PATROL_LEAVING ? -1 : 0, balancer->clock);
    if (!patrol->is_dead)
        caps_count_soldiers(&balancer->caps, patrol->category, -(int64_t)patrol->soldiers,
                            balancer->clock);
    roster_retire_id(balancer, patrol->id);
    const bool was_living = patrol_is_living(patrol);
    patrol->id = 0;
    patrol->soldiers = 0;
    if (was_living) roster_remove_living(balancer, patrol);
}

static void wait_to_respawn(const Balancer *balancer, Patrol *patrol, int64_t wait)
{
    patrol->due = balancer->clock + wait;
    enter(balancer, patrol, MUSTER_PATROL_WAITING_TO_RESPAWN);
}

static void end_life(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    const PatrolTable *table = patrol->route.table;
    patrol_despawn(balancer, patrol);
    alarm_reset(alarm, balancer->clock);
    if (table->respawn_time == NEVER_RETURNS) {
        enter(balancer, patrol, MUSTER_PATROL_NEVER_RETURNS);
    } else if (patrol->is_dead) {
        patrol->due = balancer->clock + BODIES_LAST;
        enter(balancer, patrol, MUSTER_PATROL_WIPED_OUT);
    } else if (table->persists) {
        wait_to_respawn(balancer, patrol, 0);
    } else {
        patrol->walk = walk_at_start(&patrol->route, &patrol->random);
        wait_to_respawn(balancer, patrol, table->respawn_time * SECOND);
    }
}

// Ticks

// The timer runs on each tick that finds the patrol alone or dead. Those that were slept through
// would have found what the one before them did.
static void run_timer(const Balancer *balancer, Patrol *patrol, bool runs)
{
    if (patrol->was_alone) patrol->timer += balancer->clock - PATROL_TICK - patrol->last_tick;
    if (runs) patrol->timer += PATROL_TICK;
    patrol->was_alone = runs;
    patrol->last_tick = balancer->clock;
}

// If it has not, the alarm is set for when it will have.
static bool has_timer_run_out(const Balancer *balancer, const Patrol *patrol, Alarm *alarm)
{
    const int64_t left = patrol->route.table->despawn_time * SECOND - patrol->timer;
    if (left > 0) ring_by(alarm, balancer->clock + left);
    return left <= 0;
}

static bool is_due(const Balancer *balancer, const Patrol *patrol, Alarm *alarm)
{
    if (balancer->clock < patrol->due) ring_by(alarm, patrol->due);
    return balancer->clock >= patrol->due;
}

static void tick_while_up(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    if (patrol->is_dead) {
        run_timer(balancer, patrol, true);
        end_life(balancer, patrol, alarm);
    } else if (patrol->state == MUSTER_PATROL_LEAVING) {
        if (is_due(balancer, patrol, alarm)) end_life(balancer, patrol, alarm);
    } else {
        run_timer(balancer, patrol, is_alone(balancer, patrol, alarm));
        if (patrol->was_alone && has_timer_run_out(balancer, patrol, alarm))
            end_life(balancer, patrol, alarm);
    }
}

static void tick_while_wiped_out(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    run_timer(balancer, patrol, true);
    if (!has_timer_run_out(balancer, patrol, alarm)) return;
    const bool has_bodies = !is_due(balancer, patrol, alarm);
    if (has_bodies && !is_alone(balancer, patrol, alarm)) return;

    const int64_t respawn_time = patrol->route.table->respawn_time * SECOND;
    patrol->is_dead = false;
    route_draw_start(&patrol->route, &patrol->random);
    patrol->walk = walk_at_start(&patrol->route, &patrol->random);
    wait_to_respawn(balancer, patrol, patrol->timer >= respawn_time ? 0 : respawn_time);
    alarm_reset(alarm, balancer->clock);
}

// In these states only every fifth turn counts, and is a tick.
static bool goes_by_ticks(muster_patrol_state state)
{
    return state == MUSTER_PATROL_UP || state == MUSTER_PATROL_LEAVING ||
           state == MUSTER_PATROL_WIPED_OUT;
}

static void tick(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    if ((balancer->clock - patrol->first_turn) % PATROL_TICK != 0) {
        ring_by(alarm, balancer->clock);
    } else if (patrol->state == MUSTER_PATROL_WIPED_OUT) {
        tick_while_wiped_out(balancer, patrol, alarm);
    } else {
        tick_while_up(balancer, patrol, alarm);
    }
    alarm->rings_at_ticks = goes_by_ticks(patrol->state);
}

void patrol_take_turn(Balancer *balancer, Patrol *patrol, Alarm *alarm)
{
    alarm_reset(alarm, NEVER);
    switch (patrol->state) {
    case MUSTER_PATROL_NEVER_RETURNS: break;
    case MUSTER_PATROL_UP:
    case MUSTER_PATROL_LEAVING:
    case MUSTER_PATROL_WIPED_OUT: tick(balancer, patrol, alarm); break;
    case MUSTER_PATROL_WAITING_TO_RESPAWN:
        if (is_due(balancer, patrol, alarm)) try_to_spawn(balancer, patrol, alarm);
        break;
    default:
        if (balancer->clock < patrol->first_turn) {
            ring_by(alarm, patrol->first_turn);
        } else {
            try_to_spawn(balancer, patrol, alarm);
        }
    }
}
