// DayZ Expansion's patrols and their load balancing. docs/balancer.md gives the model.
//
// Each patrol has a turn once a second, at its own phase. Most turns would change nothing, so each
// one ends by setting an alarm for the first that could, and those in between are skipped. If the
// turn looked at the players, it also leaves a watch on them, which can wake the patrol sooner.
#ifndef RUNTIME_PATROLS_BALANCER_H
#define RUNTIME_PATROLS_BALANCER_H

#include "runtime/patrols/alarms.h"
#include "runtime/patrols/soldiers.h"
#include "runtime/patrols/watches.h"

// An id that the host knows: a patrol that is up, or an object.
typedef struct {
    uint64_t id;    // first, for find_by_id
    Patrol *patrol; // NULL once the id is dead
} Handle;

typedef struct {
    // Fixed when the world is made, but for the cache in `land.paths`.
    Stage *stage;
    const PatrolSet *set;
    muster_balancer_options options;
    Land land;
    bool never_sleeps; // takes every turn afresh, to show that sleeping changes nothing

    // State.
    int64_t clock; // every turn before this has been taken
    Players players;
    uint32_t online;
    Caps caps;
    Quests quests;
    int64_t update_due; // or NEVER
    PatrolRecord *records;
    Map classes;          // to their ObjectClass
    VEC(Patrol *) roster; // in order of creation
    VEC(Handle) handles;  // in order of id
    size_t dead_handles;

    // Derived. While the roster is untidy, the next step starts by building the last four anew.
    bool is_untidy;
    VEC(Patrol *) living; // by rank; it has room for all that have an alarm
    Alarms alarms;
    size_t next_alarm;
    Watches watches;
    SoldierTree soldiers;
} Balancer;

// False if memory ran out. Call balancer_end either way.
bool balancer_start(Balancer *balancer, Stage *stage, const PatrolSet *set,
                    const muster_balancer_options *options);
void balancer_end(Balancer *balancer);

// Catches up with the stage's clock.
void balancer_step(Balancer *balancer);

// False if memory ran out.
bool balancer_set_players(Balancer *balancer, uint32_t online, const muster_point *places,
                          size_t place_count);

// As muster_world_move and muster_world_remove.
muster_status balancer_move(Balancer *balancer, uint64_t id, Point to);
muster_status balancer_remove(Balancer *balancer, uint64_t id);

// patrol_reload.c
//
// Gives a balancer that has just been started the patrols and objects of one that ran on other
// settings, and announces those that go. `old` does not change, and its leaders must have been
// asked for their places at the present time. False if memory ran out. The players are left to the
// caller.
bool balancer_take_over(Balancer *balancer, const Balancer *old, Arena *scratch);

// patrol.c
//
// The life of one patrol. All of this happens at the balancer's clock.
// Each function that announces needs room for one more event, and a turn for a handle as well.

// Takes a turn, and sets the alarm for the next one that could change anything.
void patrol_take_turn(Balancer *balancer, Patrol *patrol, Alarm *alarm);

// The rest of a turn, for a patrol that is ready and known to be triggered.
void patrol_face_caps(Balancer *balancer, Patrol *patrol, Alarm *alarm);

// For a living patrol in the state MUSTER_PATROL_UP.
void patrol_leave(Balancer *balancer, Patrol *patrol);

// For one that has an id.
void patrol_despawn(Balancer *balancer, Patrol *patrol);

// Only adds the event.
void patrol_announce(const Balancer *balancer, Patrol *patrol, muster_event_kind kind);

// Its entry's formation, with any choice made.
PatrolShape patrol_draw_shape(const Patrol *patrol);

muster_patrol patrol_describe(const Balancer *balancer, Patrol *patrol);

// roster.c
//
// Which patrols a balancer has: those of waypoint entries, and those of the host's objects.

// Sets up the records and the waypoint patrols. False if memory ran out.
bool roster_start(Balancer *balancer);

// Adds a patrol that is all zero. NULL if memory ran out.
Patrol *roster_enrol(Balancer *balancer);

// `object` is the key of an ObjectPlace. The answer is the same each time.
bool roster_passes_chance(const Balancer *balancer, const PatrolRecord *record, uint64_t object);

// The class for an object that is there already. If a reload has taken that class out of the
// bundle, the object gets one of its own, without entries. NULL if memory ran out.
ObjectClass *roster_class_of(Balancer *balancer, Str name);

// Sets the patrol up for the first entry of its object's class that passes its Chance, if any does.
void roster_offer_object(Balancer *balancer, Patrol *patrol);

// Counts an object in or out, in the record of each entry of its class.
void roster_count_object(const Balancer *balancer, const Patrol *patrol, int32_t change);

// As muster_world_add_object, with sound arguments.
muster_status roster_add_object(Balancer *balancer, Str class_name, muster_point at, double heading,
                                uint64_t *id);

// Takes the object of a patrol that is not up out of the records, and frees the patrol.
void roster_forget_object(Balancer *balancer, Patrol *patrol);

// Needs room for one more handle.
uint64_t roster_new_id(Balancer *balancer, Patrol *patrol);
void roster_retire_id(Balancer *balancer, uint64_t id);

// The patrol that has this id, or whose object has. Or NULL.
Patrol *roster_find(const Balancer *balancer, uint64_t id);

// The same, but only for a patrol that is up and alive.
Patrol *roster_find_living(const Balancer *balancer, uint64_t id);

// Tell the list of the living and the tree of soldiers of a patrol that has just become one of
// them, or has just ceased to be.
void roster_add_living(Balancer *balancer, Patrol *patrol);
void roster_remove_living(Balancer *balancer, Patrol *patrol);

#endif
