// From the words of a command line to a route: what `route` prints and `plot` draws.
#ifndef CLI_ROUTE_ROUTING_H
#define CLI_ROUTE_ROUTING_H

#include "cli/inputs.h"
#include "runtime/navigation/nav_map.h"

extern const Option allow_option, avoid_option, off_option;

#define ROUTING_OPTIONS &allow_option, &avoid_option, &off_option

typedef struct {
    const Arguments *arguments;
    const NavMap *map;
    const Terrain *terrain; // only if there is no map
    muster_navigator *navigator;
    muster_bundle *compiled; // if the input was not a bundle
} Router;

typedef struct {
    muster_spot spot;
    const char *label; // such as "weapon_railgun:2"; "" for an area
} RouteEnd;

typedef struct {
    RouteEnd from, to;
    uint32_t travel;
    bool exists;
    int64_t time;
    muster_leg *legs; // in the arena of the arguments
    size_t leg_count;
} Route;

// Each of these two reports why, if the status is not STATUS_FINE. Close the router in any case.
ExitStatus router_open(Router *router, const Arguments *arguments, const Project *project);

// For a router that has only its arguments yet. The bundle must outlive it.
ExitStatus router_open_bundle(Router *router, const muster_bundle *bundle);
ExitStatus router_open_map(Router *router, const MapModel *map);

// An end is an area's number, "x,y,z", or a targetname or classname with an optional ":N";
// on a terrain it is "x,y" or the name of a zone.
// It obeys ROUTING_OPTIONS. That no route exists is a result, not a failure.
ExitStatus router_find(Router *router, const char *from, const char *to, Route *route);

void router_close(Router *router);

// What --allow and --avoid call one muster_travel.
const char *travel_word(uint32_t flag);

// "x,y,z" in whole units, as an end may be written.
const char *point_word(Arena *arena, muster_point point);

#endif
