// Swims, water jumps and ladders, none of which needs a floor to start from. Two liquid areas, or
// two with a ladder, are joined through the middle of the face that they share. To get out at the
// top, the edges of an area's ceiling are matched with those of the floors beside it.
#include "compile/maps/reachabilities/builder.h"

#define TINY_VOLUME 800.0
#define WATER_JUMP_HEIGHT (18 - STANDING_BOX.low.z)
#define HIGHEST_BANK 19.0 // above the surface, that a bot really gets on to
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
static AasReachability reach_through(const Aas *aas, uint32_t area, const Side *side,
                                     TravelType type)
{
    Winding winding;
    face_winding(aas, side->face, &winding);
    const Vec3 centre = polygon_centre(winding_view(&winding));
    const Vec3 inwards = side->plane.normal;
    return (AasReachability){
        .start = area_step_inside(aas, area, centre, inwards, CLEARANCE),
        .end = area_step_inside(aas, side->beyond, centre, vec3_scale(inwards, -1), 2),
        .to = side->beyond,
        .type = type,
        .face = side->number < 0 ? -side->number : side->number};
}

void add_swims(ReachBuilder *builder, uint32_t area)
{
    if (!is_liquid(builder, area)) return;
    for (uint32_t i = 0; i < builder_area(builder, area)->face_count; i++) {
        const Side side = area_side(builder->aas, area, i);
        if (!reach_is_wanted(builder, area, side.beyond) || !is_liquid(builder, side.beyond) ||
            !can_stand_in(builder, side.beyond))
            continue;
        AasReachability reach = reach_through(builder->aas, area, &side, TRAVEL_SWIM);
        // An area is liquid where any of the box is wet, but swimming needs a wet origin.
        if (!space_find(builder->space, (Box){reach.start, reach.start}, MATTER_LIQUID,
                        -2 * CLEARANCE))
            continue;
        reach.time = area_volume(builder->aas, side.beyond) < TINY_VOLUME ? 201 : 1;
        reach_add(builder, area, reach);
    }
}

// Getting out at the top

typedef struct {
    TravelType type;
    uint16_t time;
    double height; // the most by which the floor may be above the area
    double depth;  // how far on to the floor it leads
} Climb;

static void climb_to(ReachBuilder *builder, uint32_t area, const FloorEdge *edge, uint32_t to,
                     Climb climb)
{
    const Aas *aas = builder->aas;
    const Floor *floor = &builder->floors->of[to];
    for (uint32_t i = 0; i < floor->edge_count; i++) {
        EdgeOverlap overlap;
        if (!edges_overlap(edge, &floor->edges[i], &overlap) || overlap.rise >= climb.height ||
            !reach_is_wanted(builder, area, to))
            continue;
        const Vec3 top = raised(overlap.at, overlap.rise);
        const Vec3 above = vec3_along(raised(top, 2 * CLEARANCE), edge->outwards, -CLEARANCE);
        const Trace down = area_drop(aas, CROUCHING, above, fmax(overlap.rise + 3 * CLEARANCE, 0));
        if (down.area != area) continue;
        if (is_for_bots(builder) && overlap.rise >= HIGHEST_BANK &&
            !is_liquid(builder, area_at(aas, raised(above, -HIGHEST_BANK))))
            continue;
        reach_add(
            builder, area,
            (AasReachability){.start = down.at,
                              .end = area_step_inside(aas, to, top, edge->outwards, climb.depth),
                              .to = to,
                              .type = climb.type,
                              .time = climb.time,
                              .edge = floor->edges[i].number});
    }
}

// A swimmer rises through a ceiling that has a reachability. Just under the surface there may be
// liquid areas that are too shallow for one, and the way out starts from below those.
static bool is_highest_ceiling(const ReachBuilder *builder, uint32_t area, const Side *side)
{
    return side->plane.normal.z < -UPRIGHT && (!side->beyond || !is_liquid(builder, side->beyond) ||
                                               reach_is_wanted(builder, area, side->beyond));
}

// To the floors beside the area's ceiling.
static void climb_out(ReachBuilder *builder, uint32_t area, Climb climb)
{
    builder->edges.count = 0;
    for (uint32_t i = 0; i < builder_area(builder, area)->face_count; i++) {
        const Side side = area_side(builder->aas, area, i);
        if (is_highest_ceiling(builder, area, &side))
            face_edges(builder->memory, builder->aas, side.face, &builder->edges);
    }
    if (builder->edges.count == 0) return;
    Box range = box_grown(builder_area(builder, area)->bounds, CLEARANCE);
    range.high.z += climb.height;
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count; i++) {
        if (!can_stand_in(builder, builder->near.items[i])) continue;
        for (size_t j = 0; j < builder->edges.count; j++)
            climb_to(builder, area, &builder->edges.items[j], builder->near.items[i], climb);
    }
}

void add_water_jumps(ReachBuilder *builder, uint32_t area)
{
    if (is_liquid(builder, area) && can_stand_in(builder, area))
        climb_out(builder, area,
                  (Climb){.type = TRAVEL_WATER_JUMP,
                          .time = 400,
                          .height = WATER_JUMP_HEIGHT,
                          .depth = WATER_JUMP_DEPTH});
}

// Ladders

static bool has_ladder(const Aas *aas, uint32_t area)
{
    for (uint32_t i = 0; i < aas->areas[area].face_count; i++) {
        if (area_side(aas, area, i).face->flags & FACE_LADDER) return true;
    }
    return false;
}

void add_ladders(ReachBuilder *builder, uint32_t area)
{
    const uint16_t time = 10;
    if (!has_ladder(builder->aas, area)) return;
    for (uint32_t i = 0; i < builder_area(builder, area)->face_count; i++) {
        const Side side = area_side(builder->aas, area, i);
        if (!reach_is_wanted(builder, area, side.beyond) || !has_ladder(builder->aas, side.beyond))
            continue;
        AasReachability reach = reach_through(builder->aas, area, &side, TRAVEL_LADDER);
        reach.time = time;
        reach_add(builder, area, reach);
    }
    climb_out(
        builder, area,
        (Climb){.type = TRAVEL_LADDER, .time = time, .height = STEP_HEIGHT, .depth = REACH_DEPTH});
}
