// What the searches for each type of reachability share.
#ifndef COMPILE_MAPS_REACHABILITIES_BUILDER_H
#define COMPILE_MAPS_REACHABILITIES_BUILDER_H

#include "compile/maps/geometry/map_space.h"
#include "compile/maps/reachabilities/floors.h"

#define HARMLESS_FALL 250.0
#define FALL_PENALTY 300

// How far a reachability's end lies inside its area, if there is room.
#define REACH_DEPTH 5.0

// Further than any map is high.
#define ANY_DEPTH 131072.0

typedef struct {
    uint32_t from;
    AasReachability reach;
} NewReach;

// Each thread has its own.
typedef struct {
    const MapSpace *space;
    const Aas *aas;
    const Floors *floors;
    Memory *memory;
    VEC(NewReach) reachabilities;
    AreaList near; // scratch for any search, as is `edges`
    FloorEdges edges;
} ReachBuilder;

static inline const AasArea *builder_area(const ReachBuilder *builder, uint32_t area)
{
    return &builder->aas->areas[area];
}

static inline bool can_stand_in(const ReachBuilder *builder, uint32_t area)
{
    return builder_area(builder, area)->presence & PRESENCE_STANDING;
}

static inline bool is_liquid(const ReachBuilder *builder, uint32_t area)
{
    return builder_area(builder, area)->flags & AREA_IS_LIQUID;
}

// Whether a reachability between the two would be new, and a teleporter would not take the player
// first. It sees only the latest reachabilities from `from`, so make an area's reachabilities one
// after the other.
bool reach_is_wanted(const ReachBuilder *builder, uint32_t from, uint32_t to);

void reach_add(ReachBuilder *builder, uint32_t from, AasReachability reach);

// A point of a floor's edge, moved just inside it.
Vec3 on_floor(const ReachBuilder *builder, uint32_t area, Vec3 point);

// A time in 1/100 s, as far as a reachability can hold it.
uint16_t travel_time(double time);

// These add the reachabilities that leave one area. Where two would lead to the same area, the
// first wins.
void add_swims(ReachBuilder *builder, uint32_t area);
void add_steps(ReachBuilder *builder, uint32_t area);
void add_water_jumps(ReachBuilder *builder, uint32_t area);
void add_ladders(ReachBuilder *builder, uint32_t area);
void add_jumps(ReachBuilder *builder, uint32_t area);
void add_falls(ReachBuilder *builder, uint32_t area);

// These add the reachabilities that an entity gives, if it is of their kind.
void add_teleporter(ReachBuilder *builder, const Entity *entity);
void add_jump_pad(ReachBuilder *builder, const Entity *entity);
void add_elevator(ReachBuilder *builder, const Entity *entity);
void add_bobbing(ReachBuilder *builder, const Entity *entity);

// These add the rocket jumps that lead to one place, and may repeat a reachability.
void add_rocket_jumps_to_item(ReachBuilder *builder, const Entity *entity);
void add_rocket_jumps_to_pad(ReachBuilder *builder, uint32_t area);

// Sets AREA_IS_ROCKET_TARGET for those places.
void flag_rocket_targets(const Level *level, Aas *aas);

#endif
