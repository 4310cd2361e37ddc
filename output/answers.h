// The answers of analysis/, as text for people and as JSON.
#ifndef OUTPUT_ANSWERS_H
#define OUTPUT_ANSWERS_H

#include "analysis/evaluation.h"
#include "analysis/formation.h"
#include "analysis/patrol_loads.h"
#include "analysis/route.h"
#include "output/json.h"

// Expressions

// Appends what a compiled evaluation asks for: its bytecode, its lowest and highest value with
// witnesses, a table of its sweeps, or else its one value. Returns NULL, or why it cannot.
const char *evaluation_append(Buffer *out, const Evaluation *e);

// Formations

// A row for each member, or without members for each slot.
void formation_append_text(Buffer *out, Arena *arena, const FormationSlots *slots);

cJSON *formation_json(const FormationSlots *slots);

// The caps on patrols, and the loads that they allow

enum { EVERY_PLAYER_COUNT = -1 };

// With that many players online, or for each range of counts up to the server's slots.
void limits_append(Buffer *out, PatrolLoads *loads, int32_t players);
cJSON *limits_describe(PatrolLoads *loads, int32_t players);

// Routes

// Lists the legs, or says why there is no route.
void route_append_text(Buffer *out, Arena *arena, const Route *route);

// `is_predicted` says that muster built the map's areas itself.
cJSON *route_json(const Route *route, bool is_predicted);

#endif
