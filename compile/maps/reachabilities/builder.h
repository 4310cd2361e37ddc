// What the searches for each type of reachability share.
#ifndef COMPILE_MAPS_REACHABILITIES_BUILDER_H
#define COMPILE_MAPS_REACHABILITIES_BUILDER_H

#include "compile/maps/area_graph.h"
#include "compile/maps/areas/area_build.h"
#include "compile/maps/geometry/winding.h"

// Moving a player's origin through the areas, where it is a point and a wall is a plane.

// Far enough from a plane to be on one side of it for certain.
#define CLEARANCE 0.125

static inline Vec3 raised(Vec3 point, double height)
{
    return (Vec3){point.x, point.y, point.z + height};
}

static inline Vec3 flattened(Vec3 way)
{
    return (Vec3){way.x, way.y, 0};
}

static inline double level_distance(Vec3 from, Vec3 to)
{
    return vec3_length(flattened(vec3_subtract(to, from)));
}

// Level, and of length 1 unless the one is straight above the other.
static inline Vec3 heading_to(Vec3 from, Vec3 to)
{
    return vec3_unit(flattened(vec3_subtract(to, from)));
}

static inline Vec3 right_of(Vec3 heading)
{
    return (Vec3){heading.y, -heading.x, 0};
}

// Mappers leave a point level with a floor, or a little into it. This lifts it out, if it can.
Vec3 clear_of_floor(const Aas *aas, Vec3 point);

// A mover is blocked by an area without its presence, and stops just inside one that has any
// of the contents `stops_in`.
typedef struct {
    uint32_t presence, stops_in;
} Mover;

#define CROUCHING ((Mover){PRESENCE_CROUCHED, 0})
#define STANDING ((Mover){PRESENCE_STANDING, 0})

typedef enum { TRACE_CLEAR, TRACE_BLOCKED, TRACE_STOPPED } TraceEnd;

typedef struct {
    TraceEnd end;
    Vec3 at;
    uint32_t area;   // of `at`; 0 if it was blocked from the start
    double fraction; // of the way
    Vec3 normal;     // of what blocked it
    uint32_t passed; // the contents of the areas on the way
} Trace;

Trace area_trace(const Aas *aas, Mover mover, Vec3 from, Vec3 to);

// Straight down, by at most `depth`.
static inline Trace area_drop(const Aas *aas, Mover mover, Vec3 from, double depth)
{
    return area_trace(aas, mover, from, raised(from, -depth));
}

// Whether it ended on a floor that a player can stand on.
bool trace_has_landed(const Aas *aas, const Trace *trace);

typedef struct {
    Mover mover;
    Vec3 at, velocity;
    double most_seconds;
    uint32_t leaves; // contents that stop the mover only once it has been clear of them
    Vec3 steering;   // the level velocity that is kept up, if any
} Trajectory;

typedef struct {
    uint32_t area; // 0 if the mover neither landed nor stopped in time
    Vec3 at;
    uint32_t passed; // the contents of the areas on the way
} Landing;

// Follows a player through the air and along the walls that he meets.
Landing area_fly(const Aas *aas, Trajectory flight);

// The time from going up at `speed` to coming down at `height`; below 0 if that is never reached.
double seconds_in_air(double gravity, double speed, double height);

// The floors of a map's areas: their outlines, and which are near a place.

void face_winding(const Aas *aas, const AasFace *face, Winding *winding);

// From a point at the area's border, `distance` along `direction`, or half-way through the area if
// that is less. The point is then lifted clear of the floor.
Vec3 area_step_inside(const Aas *aas, uint32_t area, Vec3 point, Vec3 direction, double distance);

// An edge of a face that is not vertical. From above, the face is on its left.
typedef struct {
    Vec3 from, to;
    Vec3 outwards;  // level, and of length 1
    double length;  // from above
    int32_t number; // as in the edge index
} FloorEdge;

typedef VEC(FloorEdge) FloorEdges;

void face_edges(Memory *memory, const Aas *aas, const AasFace *face, FloorEdges *edges);

// The point of the edge that is nearest from above.
static inline Vec3 edge_nearest(const FloorEdge *edge, Vec3 point)
{
    const double along =
        (point.y - edge->from.y) * edge->outwards.x - (point.x - edge->from.x) * edge->outwards.y;
    if (along <= 0) return edge->from;
    return along >= edge->length ? edge->to
                                 : vec3_between(edge->from, edge->to, along / edge->length);
}

// Where two edges run along each other, seen from above, with their faces on opposite sides.
typedef struct {
    Vec3 at;     // on the first, where the two are nearest in height
    double rise; // to the second
    double length;
    Vec3 ends[2]; // on the first
    double end_rises[2];
} EdgeOverlap;

bool edges_overlap(const FloorEdge *near, const FloorEdge *far, EdgeOverlap *overlap);

// Whether there is open space with no safe floor near below, one `heading` on from the point.
bool is_ledge(const Aas *aas, Vec3 point, Vec3 heading);

typedef struct {
    const FloorEdge *edges; // none if the area has no floor
    uint32_t edge_count;
    bool has_ledge;
    Box bounds;
    Vec3 centre; // of its largest face
} Floor;

// Squares, each with a list of the floors that reach into it, seen from above.
typedef struct {
    const Floor *floors;
    Vec3 corner;
    double square;
    uint32_t columns, rows;
    const uint32_t *first, *listed;
} FloorGrid;

// Replaces `found` with the areas whose floors' bounds meet the box.
void floors_meeting(Memory *memory, const FloorGrid *grid, Box box, AreaList *found);

typedef struct {
    const Floor *of; // each area
    FloorGrid all, with_ledges;
} Floors;

// False if memory ran out.
bool floors_survey(Arena *arena, const Aas *aas, const Workers *workers, Floors *floors);

// The searches

#define HARMLESS_FALL 250.0
#define FALL_PENALTY 300
#define SHAFT_PENALTY 500 // for a way that a lift may block, or that it may carry him off

// How far a reachability's end lies inside its area, if there is room.
#define REACH_DEPTH 5.0

// Further than any map is high.
#define ANY_DEPTH 131072.0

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
    const Lifts *lifts; // none if bspc is imitated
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

// What "bot_notteam" says, as AasReachability holds it.
uint8_t barred_teams(const Entity *entity);

// The areas with those contents that a trigger made, in order.
void list_trigger_areas(const ReachBuilder *builder, const Entity *trigger, uint32_t contents,
                        AreaList *areas);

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

// A bot who starts in an area without reachabilities never moves, even for an item beside him. So a
// spawn point's area gets a walk to itself, which is stored only if it has nothing else.
void add_walk_on_the_spot(ReachBuilder *builder, const Entity *entity);

// Leaves the areas that bots do not mean to go to with just a way out. A map without spawn points
// and items stays as it is. False if memory ran out.
bool reachabilities_prune(Arena *scratch, const Level *level, Aas *aas);

// Sets AREA_IS_ROCKET_TARGET for those places.
void flag_rocket_targets(const Level *level, Aas *aas);

#endif
