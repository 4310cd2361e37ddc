// A map's floors from above, as SVG: coloured by cluster, and lighter the higher they are. Those
// that nobody plays on are a backdrop, which hides nothing however high it is.
#ifndef OUTPUT_PLOTS_FLOORS_H
#define OUTPUT_PLOTS_FLOORS_H

#include "compile/maps/area_shapes.h"
#include "output/plots/svg.h"

// Heights are those of the ground, as the editor shows it.
typedef struct {
    double low, high;
} Heights;

#define ALL_HEIGHTS ((Heights){-HUGE_VAL, HUGE_VAL})

#define HAZARD_COLOUR 0x3b2026
#define BACKDROP_COLOUR 0x2a303a
#define UNLINKED_COLOUR 0x76808e // played on, but in no cluster
#define PORTAL_FLOOR_COLOUR 0xc4cad2
#define WATER_FILL "fill='url(#muster-water)'" // once floors have been drawn

typedef struct {
    Polygon shape;
    Box bounds; // of the shape
    uint32_t area;
    double height;
    int32_t cluster; // 0 for a portal, a hazard, the backdrop, and a floor without reachabilities
    Colour colour;   // before shading
    bool is_wet, is_backdrop;
} PlanFloor;

typedef struct {
    const Aas *aas;
    const PlanFloor *items; // from the lowest up
    size_t count;
    Box bounds;     // without hazards and the backdrop, which can be as wide as the sky
    Heights shaded; // where the darkest and the lightest shade are reached
    bool knows_playable;
} PlanFloors;

// Finds the floors within `heights`. `is_playable` is by area; if it is NULL, the backdrop is the
// floors that are in no cluster. False if memory ran out.
bool floors_find(Arena *arena, const Aas *aas, const bool *is_playable, Heights heights,
                 PlanFloors *floors);

// Whether a floor hides the point from above.
bool floors_cover(const PlanFloors *floors, Vec3 point);

// Appends one group that needs nothing else in the document.
void floors_draw(Buffer *out, const PlanFloors *floors, const SvgView *view);

// The clusters, without the dummy, from the largest down. NULL if memory ran out.
const AasCluster **clusters_by_size(Arena *arena, const Aas *aas);

// `share` is 0 for the lowest floors and 1 for the highest.
Colour floor_shade(Colour colour, double share);

#endif
