// What the families of links share. docs/map-files.md describes each.
#ifndef COMPILE_MAPS_REACHABILITIES_FAMILIES_H
#define COMPILE_MAPS_REACHABILITIES_FAMILIES_H

#include "compile/maps/geometry/map_space.h"
#include "compile/maps/reachabilities/floors.h"

#define HARMLESS_FALL 250.0
#define FALL_PENALTY 300

// How far a link's end lies inside its area, if there is room.
#define LINK_DEPTH 5.0

// Further than any map is high.
#define ANY_DEPTH 131072.0

typedef struct {
    uint32_t from;
    AasLink link;
} NewLink;

// Each thread has its own.
typedef struct {
    const MapSpace *space;
    const Aas *aas;
    const Floors *floors;
    Memory *memory;
    VEC(NewLink) links;
    AreaList near; // for any family to use, as is `rims`
    RimList rims;
} Linker;

static inline const AasArea *linker_area(const Linker *linker, uint32_t area)
{
    return &linker->aas->areas[area];
}

static inline bool can_stand_in(const Linker *linker, uint32_t area)
{
    return linker_area(linker, area)->presence & PRESENCE_STANDING;
}

static inline bool is_liquid(const Linker *linker, uint32_t area)
{
    return linker_area(linker, area)->flags & AREA_IS_LIQUID;
}

// Whether a link between the two would be new, and a teleporter would not take the player first.
// It sees only the latest links from `from`, so make an area's links one after the other.
bool link_is_wanted(const Linker *linker, uint32_t from, uint32_t to);

void link_add(Linker *linker, uint32_t from, AasLink link);

// A point of a floor's rim, moved just inside it.
Vec3 on_floor(const Linker *linker, uint32_t area, Vec3 point);

// A time in 1/100 s, as far as a link can hold it.
uint16_t link_time(double time);

// These make the links that leave one area. Where two would lead to the same area, the first wins.
void link_swims(Linker *linker, uint32_t area);
void link_steps(Linker *linker, uint32_t area);
void link_water_jumps(Linker *linker, uint32_t area);
void link_ladders(Linker *linker, uint32_t area);
void link_jumps(Linker *linker, uint32_t area);
void link_falls(Linker *linker, uint32_t area);

// These make the links that an entity gives, if it is of their kind.
void link_teleporter(Linker *linker, const Entity *entity);
void link_jump_pad(Linker *linker, const Entity *entity);
void link_lift(Linker *linker, const Entity *entity);
void link_bobbing(Linker *linker, const Entity *entity);

// These make the rocket jumps that lead to one place, and may repeat a link.
void link_rockets_to_item(Linker *linker, const Entity *entity);
void link_rockets_to_pad(Linker *linker, uint32_t area);

// Sets AREA_IS_ROCKET_TARGET for those places.
void flag_rocket_targets(const Level *level, Aas *aas);

#endif
