// A formation's slots as a table and as JSON.
#ifndef OUTPUT_FORMATION_H
#define OUTPUT_FORMATION_H

#include "analysis/formation.h"
#include "output/json.h"

// A row for each member, or without members for each slot.
void formation_append_text(Buffer *out, Arena *arena, const FormationSlots *slots);

cJSON *formation_json(const FormationSlots *slots);

#endif
