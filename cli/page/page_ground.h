// What a report's replay is drawn over.
#ifndef CLI_PAGE_PAGE_GROUND_H
#define CLI_PAGE_PAGE_GROUND_H

#include "cli/json.h"
#include "compile/maps/map_model.h"
#include "runtime/tables.h"

// Appends at most 4 MB of SVG elements, in the ground's unit and with y pointing south, and says
// what they show. `map` is NULL unless the bundle was made from it.
cJSON *ground_draw(Buffer *out, Arena *arena, const muster_bundle *bundle, const MapModel *map);

#endif
