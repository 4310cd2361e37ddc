// What the searches for each type of reachability share.
#ifndef COMPILE_MAPS_REACHABILITIES_BUILDER_H
#define COMPILE_MAPS_REACHABILITIES_BUILDER_H

#include "compile/maps/areas/area_build.h"
#include "compile/maps/reachabilities/floors.h"

#define HARMLESS_FALL 250.0
#define FALL_PENALTY 300
#define SHAFT_PENALTY 500 // for a way that a lift may block, or that it may carry him off

// How far a reachability's end lies inside its area, if there is room.
#define REACH_DEPTH 5.0

typedef struct {
    uint32_t from;
    AasReachability reach;
} NewReach;

// Where a player's origin is if he touches a func_plat: as it waits, and anywhere on its way.
typedef struct {
    Box resting, shaft;
} Lift;

typedef VEC(Lift) Lifts;

void lifts_list(Memory *memory, const MapSpace *space, Lifts *lifts);

// Each thread has its own.
typedef struct {
    const MapSpace *space;
    AreaStyle style;
    double gravity; // bspc does not read the map's
    const Aas *aas;
    const Floors *floors;
    const Lifts *lifts;   // none if bspc is imitated
    const bool *has_item; // by area
    Memory *memory;
    VEC(NewReach) reachabilities;
    AreaList near; // scratch for any search, as is `edges`
    FloorEdges edges;
} ReachBuilder;

static inline const AasArea *builder_area(const ReachBuilder *builder, uint32_t area)
{
    return &builder->aas->areas[area];
}

static inline bool is_for_bots(const ReachBuilder *builder)
{
    return builder->style != AREAS_LIKE_BSPC;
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

// The same, moved up to `distance` towards the floor's centre.
Vec3 floor_inset(const ReachBuilder *builder, uint32_t area, Vec3 point, double distance);

// The point of an area's floor that is above or below `point`, or else nearest to it.
Vec3 floor_nearest(const ReachBuilder *builder, uint32_t area, Vec3 point);

// A time in 1/100 s, as far as a reachability can hold it.
uint16_t travel_time(double time);

// The height of the origin of a player who stands on the waiting lift that fills `point`; or else
// the point's own.
double height_on_lift(const ReachBuilder *builder, Vec3 point);

// Whether the point is over a lift's shaft, and no higher than the lift goes.
bool is_in_shaft(const ReachBuilder *builder, Vec3 point);

// These add the reachabilities that leave one area. Where two would lead to the same area, the
// first wins.
void add_swims(ReachBuilder *builder, uint32_t area);
void add_steps(ReachBuilder *builder, uint32_t area);
void add_water_jumps(ReachBuilder *builder, uint32_t area);
void add_ladders(ReachBuilder *builder, uint32_t area);
void add_jumps(ReachBuilder *builder, uint32_t area);
void add_falls(ReachBuilder *builder, uint32_t area);
void add_grapples(ReachBuilder *builder, uint32_t area);

// Adds a fall that is straight down, and was found by a trace. It is `height` deep, and bspc adds
// `worst` to the time of a very long one.
void add_drop(ReachBuilder *builder, uint32_t from, AasReachability reach, double height,
              int worst);

// The areas with those contents that a trigger made, in order.
void list_trigger_areas(const ReachBuilder *builder, const Entity *trigger, uint32_t contents,
                        AreaList *areas);

// Whether the area is in such a list.
bool trigger_has_area(const AreaList *areas, uint32_t area);

// The same reachability from each of the areas, with a start in the middle of each.
void add_from_all(ReachBuilder *builder, const AreaList *areas, AasReachability reach);

// These add the reachabilities that an entity gives, if it is of their kind.
void add_teleporter(ReachBuilder *builder, const Entity *entity);
void add_jump_pad(ReachBuilder *builder, const Entity *entity);
void add_rehearsed_jump_pad(ReachBuilder *builder, const Entity *entity);
void add_elevator(ReachBuilder *builder, const Entity *entity);
void add_bobbing(ReachBuilder *builder, const Entity *entity);

// These add the rocket jumps that lead to one place, and may repeat a reachability.
void add_rocket_jumps_to_item(ReachBuilder *builder, const Entity *entity);
void add_rocket_jumps_to_pad(ReachBuilder *builder, uint32_t area);

// Sets AREA_IS_ROCKET_TARGET for those places.
void flag_rocket_targets(const Level *level, Aas *aas);

// A bot who starts in an area without reachabilities never moves, even for an item beside him. So a
// spawn point's area gets a walk to itself, which is stored only if it has nothing else.
void add_walk_on_the_spot(ReachBuilder *builder, const Entity *entity);

#endif
