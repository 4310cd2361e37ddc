// A generated server on a map the size of Chernarus, with the mod's default distances and times.
#ifndef BENCH_PATROLS_SERVER_H
#define BENCH_PATROLS_SERVER_H

#include <muster/runtime.h>

#include "base/random.h"

enum { PLAYERS = 100 };

typedef struct {
    uint32_t patrols;
    uint32_t ranges; // in each category
    bool has_caps;   // that keep down about half of the patrols which have a player in range
    bool is_triggered_by_ai; // and half of them have no MinDistRadius, so that most do spawn
} ServerSize;

// Global is its first category. The caller frees it.
muster_bundle *server_bundle(ServerSize size);

typedef enum {
    HABIT_STEADY,   // they walk, jog or sprint all the way to a goal, and every twentieth drives
    HABIT_RESTLESS, // they change speed or stop every few seconds, and any may drive to a goal
} Habit;

// Players go from goal to goal. Now and then one dies and comes back elsewhere, and the last one
// logs off or on.
typedef struct {
    Habit habit;
    muster_point places[PLAYERS];
    muster_point strides[PLAYERS];
    uint32_t strides_left[PLAYERS];
    muster_point goals[PLAYERS]; // of the restless
    bool drives[PLAYERS];
    uint32_t online, seconds;
    Random random;
} Crowd;

Crowd crowd_start(Habit habit);

// By one second.
void crowd_move(Crowd *crowd);

#endif
