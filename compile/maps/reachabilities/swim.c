// Links that leave areas which need no floor: swims, water jumps and ladders.
#include "compile/maps/reachabilities/families.h"

#define TINY_VOLUME 800.0
#define WATER_JUMP_HEIGHT (18 - STANDING_BOX.low.z)
#define WATER_JUMP_DEPTH 15.0
#define UPRIGHT 0.1 // the most that such a face's normal points up or down

static double area_volume(const Aas *aas, uint32_t area)
{
    double volume = 0;
    for (uint32_t i = 0; i < aas->areas[area].face_count; i++) {
        const Side side = area_side(aas, area, i);
        Winding winding;
        face_winding(aas, side.face, &winding);
        volume += winding_area(&winding) * plane_offset(side.plane, aas->areas[area].centre) / 3;
    }
    return volume;
}

// Through the middle of an open face.
static AasLink link_through(const Aas *aas, uint32_t area, const Side *side, TravelType type)
{
    Winding winding;
    face_winding(aas, side->face, &winding);
    const Vec3 centre = polygon_centre(winding_view(&winding));
    const Vec3 inwards = side->plane.normal;
    return (AasLink){area_step_inside(aas, area, centre, inwards, CLEARANCE),
                     area_step_inside(aas, side->beyond, centre, vec3_scale(inwards, -1), 2),
                     side->beyond, type, .face = side->number < 0 ? -side->number : side->number};
}

void link_swims(Linker *linker, uint32_t area)
{
    if (!is_liquid(linker, area)) return;
    for (uint32_t i = 0; i < linker_area(linker, area)->face_count; i++) {
        const Side side = area_side(linker->aas, area, i);
        if (!link_is_wanted(linker, area, side.beyond) || !is_liquid(linker, side.beyond) ||
            !can_stand_in(linker, side.beyond))
            continue;
        AasLink link = link_through(linker->aas, area, &side, TRAVEL_SWIM);
        // An area is liquid where any of the box is wet, but he swims only where his middle is.
        if (!space_find(linker->space, (Box){link.start, link.start}, MATTER_LIQUID,
                        -2 * CLEARANCE))
            continue;
        link.time = area_volume(linker->aas, side.beyond) < TINY_VOLUME ? 201 : 1;
        link_add(linker, area, link);
    }
}

// Getting out at the top

typedef struct {
    TravelType type;
    uint16_t time;
    double height; // the most by which the floor may be above the area
    double depth;  // how far on to the floor it leads
} Climb;

static void climb_to(Linker *linker, uint32_t area, const Rim *rim, uint32_t to, Climb climb)
{
    const Aas *aas = linker->aas;
    const Floor *floor = &linker->floors->of[to];
    for (uint32_t i = 0; i < floor->rim_count; i++) {
        Seam seam;
        if (!rims_meet(rim, &floor->rims[i], &seam) || seam.rise >= climb.height ||
            !link_is_wanted(linker, area, to))
            continue;
        const Vec3 edge = raised(seam.at, seam.rise);
        const Vec3 above = vec3_along(raised(edge, 2 * CLEARANCE), rim->outwards, -CLEARANCE);
        const Trace down = area_drop(aas, CROUCHING, above, fmax(seam.rise + 3 * CLEARANCE, 0));
        if (down.area != area) continue;
        link_add(linker, area,
                 (AasLink){down.at, area_step_inside(aas, to, edge, rim->outwards, climb.depth), to,
                           climb.type, .time = climb.time, .edge = floor->rims[i].edge});
    }
}

// A swimmer rises through a roof that has a link. Just under the surface there may be liquid areas
// that are too shallow for one, and he has to get out from below those.
static bool is_highest_roof(const Linker *linker, uint32_t area, const Side *side)
{
    return side->plane.normal.z < -UPRIGHT && (!side->beyond || !is_liquid(linker, side->beyond) ||
                                               link_is_wanted(linker, area, side->beyond));
}

// To the floors beside the area's roof.
static void climb_out(Linker *linker, uint32_t area, Climb climb)
{
    linker->rims.count = 0;
    for (uint32_t i = 0; i < linker_area(linker, area)->face_count; i++) {
        const Side side = area_side(linker->aas, area, i);
        if (is_highest_roof(linker, area, &side))
            face_rims(linker->memory, linker->aas, side.face, &linker->rims);
    }
    if (linker->rims.count == 0) return;
    Box reach = box_grown(linker_area(linker, area)->bounds, CLEARANCE);
    reach.high.z += climb.height;
    floors_meeting(linker->memory, &linker->floors->all, reach, &linker->near);
    for (size_t i = 0; i < linker->near.count; i++) {
        if (!can_stand_in(linker, linker->near.items[i])) continue;
        for (size_t j = 0; j < linker->rims.count; j++)
            climb_to(linker, area, &linker->rims.items[j], linker->near.items[i], climb);
    }
}

void link_water_jumps(Linker *linker, uint32_t area)
{
    if (is_liquid(linker, area) && can_stand_in(linker, area))
        climb_out(linker, area,
                  (Climb){TRAVEL_WATER_JUMP, 400, WATER_JUMP_HEIGHT, WATER_JUMP_DEPTH});
}

// Ladders

static bool has_ladder(const Aas *aas, uint32_t area)
{
    for (uint32_t i = 0; i < aas->areas[area].face_count; i++) {
        if (area_side(aas, area, i).face->flags & FACE_LADDER) return true;
    }
    return false;
}

void link_ladders(Linker *linker, uint32_t area)
{
    const uint16_t time = 10;
    if (!has_ladder(linker->aas, area)) return;
    for (uint32_t i = 0; i < linker_area(linker, area)->face_count; i++) {
        const Side side = area_side(linker->aas, area, i);
        if (!link_is_wanted(linker, area, side.beyond) || !has_ladder(linker->aas, side.beyond))
            continue;
        AasLink link = link_through(linker->aas, area, &side, TRAVEL_LADDER);
        link.time = time;
        link_add(linker, area, link);
    }
    climb_out(linker, area, (Climb){TRAVEL_LADDER, time, STEP_HEIGHT, LINK_DEPTH});
}
