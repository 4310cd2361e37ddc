// Tells a sleeping patrol when the players may no longer be where it saw them.
//
// A patrol's trigger cuts the map into rings round its leader. Its *watch* is the ring that the
// nearest player, its *suspect*, is in. While the suspect stays in that ring, and nobody else
// enters the ring's hole, the patrol would see what it saw. So each player has two distances that
// it can go unnoticed:
//
// - Its *leeway*, before it can leave a ring whose suspect it is. Those are few, and on a list. A
//   ring that leaves it little room is *tight*, and is looked at after each placing instead.
// - Its *leash*, before it can enter another hole. That takes a search of the holes, but is longer,
//   since a player who comes nearer than a suspect takes its place.
//
// Only distances count, and never speeds. So it does not matter how evenly the players move, or how
// often the host places them. All this decides how much work is done, but never a result.
#ifndef RUNTIME_PATROLS_WATCHES_H
#define RUNTIME_PATROLS_WATCHES_H

#include "runtime/patrols/players.h"

typedef enum {
    WATCH_WITHOUT_SUSPECT, // or it has ended
    WATCH_ROOMY,           // it is on its suspect's list
    WATCH_TIGHT,           // its suspect is so near an edge that it is looked at after each placing
} WatchState;

// Both radii have a margin for rounding, and for the leader's own walk.
typedef struct {
    End centre;
    float inner, outer; // -INFINITY if the ring has no hole, and INFINITY if it has no edge
    uint32_t suspect;   // once it has ended, a hint for the next sighting
    WatchState state;
    uint32_t next, previous; // on its suspect's list; 0 at the ends
    uint32_t tight;          // its index among the tight ones
} Watch;

// They are numbered from 1. All zero, there are none.
typedef struct {
    VEC(Watch) list;      // by number; writes to the one before the first are never read
    VEC(Slabs) holes;     // by number too, and each widened by the longest leash
    VEC(uint32_t) tight;  // numbers, as are the next two
    VEC(uint32_t) found;  // scratch
    VEC(uint32_t) broken; // see watches_follow
} Watches;

// Makes so many, which have all ended. Nothing that was derived before is read. False if memory ran
// out, and then this must succeed before anything else.
bool watches_clear(Watches *watches, Players *players, Memory *memory, size_t count);
void watches_free(Watches *watches, Memory *memory);

// Two circles round a leader.
typedef struct {
    muster_point centre; // distances are horizontal where the z of either end is MUSTER_ON_GROUND
    float speed;         // that the centre does not exceed
    float inner, outer;
} Trigger;

// Unless the watch breaks, `nearest` crosses neither circle before `ends`.
typedef struct {
    double nearest; // or another distance that is on the same side of both circles
    int64_t ends;
} Sighting;

// Looks for the nearest player, and begins a watch that has ended.
Sighting watches_begin(Watches *watches, Players *players, uint32_t number, const Trigger *trigger,
                       int64_t now);

// It may have ended already.
void watches_end(Watches *watches, Players *players, uint32_t number);

// Call this after each placing of the players. It ends the watches that they may have broken, and
// lists their numbers in `broken`.
void watches_follow(Watches *watches, Players *players);

#endif
