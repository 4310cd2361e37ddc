// Pictures of maps, terrains, servers and formations. Each function appends a whole file.
#ifndef OUTPUT_PLOTS_PLOTS_H
#define OUTPUT_PLOTS_PLOTS_H

#include "analysis/formation.h"
#include "analysis/habitat.h"
#include "analysis/route.h"
#include "compile/maps/map_model.h"
#include "output/plots/floors.h"
#include "output/plots/server_figures.h"

typedef struct {
    const MapModel *map;         // it must have areas
    const PortalVerdict *portal; // the only one to explain, in close-up; or NULL
    const Route *route;          // or NULL
    const Heights *heights;      // NULL for all floors but those that would hide `portal`
    size_t proposal_count;       // the map's last so many clusterportals are muster's advice
} MapPlot;

// As SVG. It refuses if there is no floor to draw.
bool plot_map(Buffer *out, Arena *arena, const MapPlot *plot, Refusal *refusal);

// The portal that has this label in the picture, or NULL. A label is the brush's number in the
// findings: "12", or "3:12" for one of entity 3 in a .map. If there is a .map and it lacks the
// brush, "b12" is number 12 of the .bsp.
const PortalVerdict *plot_find_portal(Arena *arena, const MapModel *map, const char *label);

typedef struct {
    const char *name; // the title, unless there is a habitat
    Raster raster;
    const HabitatMap *habitat; // of the same raster; or NULL
    const Route *route;        // or NULL
} TerrainPlot;

void plot_terrain(Buffer *out, Arena *arena, const TerrainPlot *plot);

// Only the relief and the habitat, with no grid, legend or route.
void plot_terrain_png(Buffer *out, const TerrainPlot *plot);

typedef struct {
    Str name; // the title
    const PatrolSet *set;
    MapPicture picture;     // it lies over any terrain
    const Terrain *terrain; // or NULL
    Box region;             // empty for the whole map, or failing that for all that is drawn
    uint32_t pixels;        // along the longer side of a relief or a PNG
} ServerPlot;

// What the plot shows. This and the next two refuse if there is nothing to draw.
bool server_plot_region(const ServerPlot *plot, Box *shown, Refusal *refusal);

// The PNG has no coordinates, names or legend.
bool plot_server(Buffer *out, const ServerPlot *plot, Refusal *refusal);
bool plot_server_png(Buffer *out, const ServerPlot *plot, Refusal *refusal);

// As SVG.
void plot_formation(Buffer *out, const FormationSlots *slots);

#endif
