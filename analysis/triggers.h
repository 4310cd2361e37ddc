// A map's jump pads and teleporters, and where each takes a player.
#ifndef ANALYSIS_TRIGGERS_H
#define ANALYSIS_TRIGGERS_H

#include "compile/maps/map_model.h"

typedef enum { TRIGGER_JUMP_PAD, TRIGGER_TELEPORTER } TriggerKind;

typedef enum {
    TRIGGER_ARRIVES,        // on a floor, in a liquid, or in another trigger
    TRIGGER_NEEDS_STEERING, // a player falls back on to the pad unless he steers, as bots do
    TRIGGER_RETURNS,        // the same, but bots know of nowhere to steer to
    TRIGGER_KILLS,          // the flight ends in lava, slime, a trigger_hurt or the void
    TRIGGER_LEADS_NOWHERE,  // it has no target that the game can use
} TriggerOutcome;

typedef struct {
    TriggerKind kind;
    TriggerOutcome outcome;
    Box bounds;
    Vec3 end; // a player's origin
    Vec3 top; // of the flight from a pad that needs steering or returns
} Trigger;

// Whether a player gets to `end`, and plays on from there.
static inline bool trigger_has_exit(const Trigger *trigger)
{
    return trigger->outcome == TRIGGER_ARRIVES || trigger->outcome == TRIGGER_NEEDS_STEERING;
}

typedef struct {
    const Trigger *items;
    size_t count;
} Triggers;

// They come from the entities, so they include those that bots do not know of. An .aas alone has
// only its reachabilities to go by. A teleporter is listed once for each of its destinations.
// The map must have areas. False if memory ran out.
bool triggers_find(Arena *arena, const MapModel *map, Triggers *triggers);

#endif
