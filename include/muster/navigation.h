// Finding the way over a bundle's map, or else its terrain. Part of libmuster-runtime, whose
// conventions hold here.
//
// Every point and distance in this header is in the map's own unit, as its editor shows it. That
// need not be the unit of the same bundle's worlds: muster_navigator_metres_per_unit gives it.
// Every coordinate is at most 1e9 from 0. docs/map-files.md explains areas and travel times.
//
// On a terrain the unit is the metre, an area is a cell of dry and gentle ground, and the places
// and doors are its zones. All travel is on foot, so `travel` and the z of a given point are
// ignored. A route ends at the goal's very point, and is nearly the fastest. A next hop takes as
// long to find as a route, and single areas cannot be switched off. docs/terrain.md has more.
#ifndef MUSTER_NAVIGATION_H
#define MUSTER_NAVIGATION_H

#include <muster/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a traveller may do and where it may go. Each `travel` below is some of these, joined by |.
typedef enum muster_travel {
    MUSTER_TRAVEL_WALK = 1 << 0,
    MUSTER_TRAVEL_CROUCH = 1 << 1,
    MUSTER_TRAVEL_BARRIER_JUMP = 1 << 2,
    MUSTER_TRAVEL_JUMP = 1 << 3,
    MUSTER_TRAVEL_LADDER = 1 << 4,
    MUSTER_TRAVEL_LEDGE = 1 << 5, // walking off one
    MUSTER_TRAVEL_SWIM = 1 << 6,
    MUSTER_TRAVEL_WATER_JUMP = 1 << 7,
    MUSTER_TRAVEL_TELEPORT = 1 << 8,
    MUSTER_TRAVEL_ELEVATOR = 1 << 9,
    MUSTER_TRAVEL_JUMP_PAD = 1 << 10,
    MUSTER_TRAVEL_PLATFORM = 1 << 11, // one that moves to and fro by itself
    MUSTER_TRAVEL_WATER = 1 << 12,

    // Those from here on are not in the default.
    MUSTER_TRAVEL_ROCKET_JUMP = 1 << 13,
    MUSTER_TRAVEL_BFG_JUMP = 1 << 14,
    MUSTER_TRAVEL_GRAPPLE = 1 << 15,
    MUSTER_TRAVEL_TRICK_JUMP = 1 << 16,
    MUSTER_TRAVEL_SLIME = 1 << 17,
    MUSTER_TRAVEL_LAVA = 1 << 18,
    MUSTER_TRAVEL_DO_NOT_ENTER = 1 << 19, // added for a route that starts or ends in such an area
    MUSTER_TRAVEL_BRIDGE = 1 << 20,
    MUSTER_TRAVEL_NOT_TEAM_1 = 1 << 21, // what is barred to the first team
    MUSTER_TRAVEL_NOT_TEAM_2 = 1 << 22,

    MUSTER_TRAVEL_DEFAULT = (1 << 13) - 1,
} muster_travel;

// Holds what is switched off, and all the memory that queries need: none of them allocates.
// It belongs to one thread at a time. Any number of navigators may share a bundle.
typedef struct muster_navigator muster_navigator;

typedef struct muster_navigator_options {
    muster_allocator allocator;
    size_t cache_bytes; // for muster_navigator_next_hop, which keeps one goal even if this is 0
} muster_navigator_options;

// The C library's allocator, and a cache of 4 MiB.
MUSTER_API muster_navigator_options muster_navigator_options_default(void);

// The bundle must outlive the navigator. `options` may be NULL. On failure `*navigator` is NULL.
// MUSTER_NOT_FOUND means that the bundle has neither a map nor a terrain.
MUSTER_API muster_status muster_navigator_create(const muster_bundle *bundle,
                                                 const muster_navigator_options *options,
                                                 muster_navigator **navigator);

// NULL is allowed.
MUSTER_API void muster_navigator_free(muster_navigator *navigator);

MUSTER_API double muster_navigator_metres_per_unit(const muster_navigator *navigator);

// Where things are

// Something that the map's author put there.
typedef struct muster_place {
    const char *name; // may be "", and several places may have the same
    const char *kind; // such as "info_player_deathmatch"
    muster_point point;
    uint32_t door; // for muster_navigator_set_door; 0 if it is none, or has no areas of its own
} muster_place;

// NULL past the last. Lives as long as the bundle.
MUSTER_API const muster_place *muster_navigator_place(const muster_navigator *navigator,
                                                      size_t index);

// The area that holds the point. Areas count from 1; 0 is inside a wall or off the map.
MUSTER_API uint32_t muster_navigator_area(const muster_navigator *navigator, muster_point point);

// A point, and the area that holds it.
typedef struct muster_spot {
    muster_point point;
    uint32_t area;
} muster_spot;

// Finds where a traveller can stay: at the point itself, else straight below it, else close to the
// nearest such point. MUSTER_NOT_FOUND if there is none within `reach`; so a reach of 0 asks
// whether the point is walkable.
MUSTER_API muster_status muster_navigator_locate(muster_navigator *navigator, muster_point point,
                                                 double reach, uint32_t travel, muster_spot *spot);

// Whether walking straight ahead leads from the ground under one point to that under the other:
// over slopes and steps, but past no wall, drop, or area that is barred or switched off.
MUSTER_API bool muster_navigator_can_walk(muster_navigator *navigator, muster_point from,
                                          muster_point to, uint32_t travel);

// Routes

// Finds the fastest route, which ends on entering the area of `to`. `time` may be NULL.
// MUSTER_NOT_FOUND if there is no route.
MUSTER_API muster_status muster_navigator_route(muster_navigator *navigator, muster_spot from,
                                                muster_spot to, uint32_t travel, int64_t *time);

// Gives the same time and first leg, and no more legs. It is for many travellers with few goals:
// the first call for a goal and `travel` searches the whole map, and later ones only look it up.
MUSTER_API muster_status muster_navigator_next_hop(muster_navigator *navigator, muster_spot from,
                                                   muster_spot to, uint32_t travel, int64_t *time);

// Go straight to `start`, and from there to `end` in the way that `kind` says.
typedef struct muster_leg {
    muster_travel kind;
    uint32_t area; // of `end`
    muster_point start, end;
    int64_t time; // at `end`, since the route began
} muster_leg;

// The legs of the last route or next hop; NULL past the last. There are none within one area.
// Valid until the next call on this navigator.
MUSTER_API const muster_leg *muster_navigator_leg(muster_navigator *navigator, size_t index);

// An area that is switched off, or is in a closed door, can be left but not entered. A change
// empties the cache of goals. Each is MUSTER_NOT_FOUND for a number that the map does not have.
MUSTER_API muster_status muster_navigator_set_area(muster_navigator *navigator, uint32_t area,
                                                   bool is_on);
MUSTER_API muster_status muster_navigator_set_door(muster_navigator *navigator, uint32_t door,
                                                   bool is_open);

#ifdef __cplusplus
}
#endif

#endif
