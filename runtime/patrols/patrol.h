// One patrol of a running world.
#ifndef RUNTIME_PATROLS_PATROL_H
#define RUNTIME_PATROLS_PATROL_H

#include "runtime/patrols/caps.h"
#include "runtime/patrols/patrol_record.h"
#include "runtime/patrols/walk.h"

// Each patrol has a turn once a second. While it is up, only every so many count, and are its
// ticks.
enum { TURNS_PER_TICK = 5 };
#define PATROL_TICK (TURNS_PER_TICK * (int64_t)MICROSECONDS_PER_SECOND)

// The entries that belong to one class of object. All but the first two fields are state.
typedef struct {
    Str name; // as the last of them spells it
    PatrolRecord *first;
    uint64_t last_key; // of the object that was added last
    uint64_t repeats;  // how many in a row have had that key
    uint32_t object_count;
} ObjectClass;

// An object as the host added it, so that a reload can offer it to other entries.
typedef struct {
    muster_point at;
    double heading;
    uint64_t key; // tells it from the others of its class
} ObjectPlace;

// One for each waypoint entry that is set up, and one for each object.
typedef struct {
    // Links, which follow from its entry and from the class of its object.
    PatrolRecord *record; // NULL for an object that no entry took
    Category *category;
    ObjectClass *object_class; // or NULL

    // State.
    muster_patrol_state state;
    uint64_t id; // while it is counted as up; otherwise 0
    uint32_t soldiers;
    PatrolShape shape; // as drawn, while it has an id
    uint32_t rank;     // its index among the living, while it is one of them
    bool is_dead;      // the host said so, and it still counts until its next tick
    bool was_alone;    // at its last tick
    bool is_dropped;   // its object is gone
    bool is_held;      // the host has moved it since it spawned
    int64_t first_turn, last_tick;
    int64_t timer; // towards DespawnTime
    int64_t due;   // the end of leaving, of its bodies, or of waiting to respawn
    Random random;
    Walk walk;
    PatrolRoute route;
    uint64_t object_id; // or 0
    ObjectPlace object; // all zero for a waypoint patrol

    // Derived: its indices in the alarms, unless the roster is untidy, and in the tree of soldiers.
    uint32_t alarm, leaf;
    uint32_t soldier_hint; // see soldiers_sight
} Patrol;

// Each alarm has one, and they are numbered from 1.
static inline uint32_t watch_of_alarm(size_t alarm)
{
    return (uint32_t)alarm + 1;
}

// Whether it is up, and has soldiers in the world.
static inline bool patrol_is_living(const Patrol *patrol)
{
    return patrol->id != 0 && !patrol->is_dead && !patrol->is_dropped;
}

// For one that is living, unless it is killed or sent away first.
static inline int64_t patrol_earliest_despawn(const Patrol *patrol, int64_t now)
{
    if (patrol->state == MUSTER_PATROL_LEAVING) return patrol->due;
    const int64_t timer_runs_from = patrol->was_alone ? patrol->last_tick : now - PATROL_TICK;
    return timer_runs_from - patrol->timer +
           patrol->route.table->despawn_time * (int64_t)MICROSECONDS_PER_SECOND;
}

// Starts to load what a turn reads first. With many patrols, it has left the cache since the last.
static ALWAYS_INLINE void patrol_prefetch(const Patrol *patrol)
{
    PREFETCH(&patrol->state);
    PREFETCH(&patrol->last_tick);
    PREFETCH(&patrol->walk.from);
    PREFETCH(&patrol->walk.arrives);
    PREFETCH(&patrol->route.is_blocked);
}

// The same for what it points to, once that has had time to come.
static ALWAYS_INLINE void patrol_prefetch_entry(const Patrol *patrol)
{
    PREFETCH(&patrol->route.table->is_triggered_by_ai);
    PREFETCH(&patrol->route.table->waypoints);
    PREFETCH(&patrol->record->tallies[patrol->state]);
    PREFETCH(&patrol->record->tallies[MUSTER_PATROL_PLAYER_TOO_NEAR]);
    PREFETCH(&patrol->record->tallies[MUSTER_PATROL_AT_GLOBAL_CAP]);
}

// For a patrol that is not up, where it would spawn.
static inline muster_point patrol_leader(Patrol *patrol, int64_t now)
{
    return walk_position(&patrol->walk, &patrol->route, now);
}

#endif
