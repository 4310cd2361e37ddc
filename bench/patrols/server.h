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

// Players walk, jog or sprint from goal to goal, and every twentieth drives. Now and then one dies
// and comes back elsewhere, and the last one logs off or on.
typedef struct {
    muster_point places[PLAYERS];
    muster_point strides[PLAYERS];
    uint32_t strides_left[PLAYERS];
    uint32_t online, seconds;
    Random random;
} Crowd;

Crowd crowd_start(void);

// By one second.
void crowd_move(Crowd *crowd);

#endif
