// A route as a table and as JSON.
#ifndef OUTPUT_ROUTE_H
#define OUTPUT_ROUTE_H

#include "analysis/route.h"
#include "output/json.h"

// Lists the legs, or says why there is no route.
void route_append_text(Buffer *out, Arena *arena, const Route *route);

// `is_predicted` says that muster built the map's areas itself.
cJSON *route_json(const Route *route, bool is_predicted);

#endif
