// The words for a route over a terrain. The first two return false after reporting a mistake.
#ifndef CLI_ROUTE_ROUTE_TERRAIN_H
#define CLI_ROUTE_ROUTE_TERRAIN_H

#include "cli/route/routing.h"

// An end that cannot be walked on moves to the nearest ground that can, if that is close.
bool terrain_end_find(const Router *router, const char *word, RouteEnd *end);

bool terrain_zone_close(const Router *router, const char *word);

// In metres, over the ground as seen from above.
double terrain_route_length(const Route *route);

void terrain_route_print(const Router *router, const Route *route);

#endif
