// Gives linked areas their portals and clusters, in the form of an .aas.
#ifndef COMPILE_MAPS_AREAS_AREA_CLUSTERS_H
#define COMPILE_MAPS_AREAS_AREA_CLUSTERS_H

#include "compile/maps/portals/clusters.h"

// False if memory ran out, or there are too many candidates.
bool areas_store_clusters(Arena *arena, Aas *aas);

#endif
