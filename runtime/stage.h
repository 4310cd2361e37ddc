// What the systems of one world share: the clock, the camera, the host and the events.
#ifndef RUNTIME_STAGE_H
#define RUNTIME_STAGE_H

#include "base/map.h"
#include "runtime/tables.h"

typedef struct {
    double x, y;
} Point;

typedef VEC(muster_event) EventList;

typedef struct {
    Memory memory;
    Arena arena;
    muster_world_options host;
    const Terrain *terrain; // or NULL
    Hills hills;
    int64_t now;
    muster_camera camera;
    EventList events;
    EventList held; // those of reloads, which the next step starts with; their text is in the arena
    uint64_t last_id;

    VEC(Str) variables;
    Map variables_by_name; // to their index, as a uint32_t
    float *environment;    // as last sampled
} Stage;

enum { STANDARD_VARIABLE_COUNT = MUSTER_CAMERA_DEPTH + 1 };

// As configs spell them, in the order of muster_variable.
extern const char *const standard_variable_names[STANDARD_VARIABLE_COUNT];

// The place of a variable in the environment. A new name is added, so call this only while the
// world is being set up.
uint32_t stage_variable_index(Stage *stage, Str name);

// Asks the terrain and then the host, and leaves the answer in `environment`.
void stage_sample(Stage *stage, Point at);

// Exchanges `events` and `held`.
static inline void stage_swap_events(Stage *stage)
{
    const EventList held = stage->held;
    stage->held = stage->events;
    stage->events = held;
}

// False if memory ran out.
bool stage_announce(Stage *stage, muster_event_kind kind, uint64_t id, Str name, Point at);

#endif
