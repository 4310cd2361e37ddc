// Moving a player's origin through the areas, where it is a point and a wall is a plane.
#ifndef COMPILE_MAPS_REACHABILITIES_TRACE_H
#define COMPILE_MAPS_REACHABILITIES_TRACE_H

#include "compile/maps/area_graph.h"
#include "compile/maps/geometry/physics.h"

// Far enough from a plane to be on one side of it for certain.
#define CLEARANCE 0.125

// Further than any map is high.
#define ANY_DEPTH 131072.0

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

// To whatever is below a point that a mapper placed, however far.
static inline Trace drop_to_floor(const Aas *aas, Vec3 point)
{
    return area_drop(aas, CROUCHING, clear_of_floor(aas, point), ANY_DEPTH);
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

#endif
