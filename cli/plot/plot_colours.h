// A colour for each of a map's clusters.
#ifndef CLI_PLOT_PLOT_COLOURS_H
#define CLI_PLOT_PLOT_COLOURS_H

#include "cli/plot/svg.h"
#include "parser/map/aas.h"

// The clusters, without the dummy, from the largest down. NULL if memory ran out.
const AasCluster **clusters_by_size(Arena *arena, const Aas *aas);

// From svg_palette, by the cluster's number. As far as the colours go round, two that share a
// portal differ, and then two that are close or above each other. NULL if memory ran out.
const Colour *colour_clusters(Arena *arena, const Aas *aas);

#endif
