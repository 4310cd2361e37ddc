// Which verdicts on portals would hold however space were cut into areas.
#ifndef COMPILE_MAPS_PORTALS_PORTAL_CERTAINTY_H
#define COMPILE_MAPS_PORTALS_PORTAL_CERTAINTY_H

#include "compile/maps/portals/portals.h"

// Sets `is_certain` in each verdict. `areas` has the areas of each.
void portals_find_certain(Memory *memory, const AreaGraph *graph, PortalVerdict *verdicts,
                          const AreaList *areas, size_t count);

#endif
