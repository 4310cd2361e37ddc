// The caps on patrols and the loads that they allow, as text and as JSON.
#ifndef OUTPUT_LIMITS_H
#define OUTPUT_LIMITS_H

#include "analysis/patrol_loads.h"
#include "output/json.h"

enum { EVERY_PLAYER_COUNT = -1 };

// With that many players online, or for each range of counts up to the server's slots.
void limits_append(Buffer *out, PatrolLoads *loads, int32_t players);
cJSON *limits_describe(PatrolLoads *loads, int32_t players);

#endif
