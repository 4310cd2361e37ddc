// What the user may write for a place on a map. Each function returns false after reporting why
// the word names none.
#ifndef CLI_ROUTE_ROUTE_ENDS_H
#define CLI_ROUTE_ROUTE_ENDS_H

#include "cli/route/routing.h"

bool route_end_find(const Router *router, const char *word, RouteEnd *end);

// Closes the doors that the word names. For anything else, switches off the area that it is in.
bool route_end_switch_off(const Router *router, const char *word);

#endif
