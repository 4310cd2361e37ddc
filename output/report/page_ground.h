// What a report's replay is drawn over.
#ifndef OUTPUT_REPORT_PAGE_GROUND_H
#define OUTPUT_REPORT_PAGE_GROUND_H

#include "compile/maps/map_model.h"
#include "output/json.h"
#include "runtime/tables.h"

// Appends at most 4 MB of SVG elements, in the ground's unit and with y pointing south, and says
// what they show. `map` is NULL unless the bundle was made from it.
cJSON *ground_draw(Buffer *out, Arena *arena, const muster_bundle *bundle, const MapModel *map);

#endif
