// What the parts of a map's picture share. Each part draws on the page and adds to its legend.
#ifndef CLI_PLOT_PLOT_SCENE_H
#define CLI_PLOT_PLOT_SCENE_H

#include "cli/plot/plot_floors.h"
#include "cli/route/routing.h"
#include "compile/maps/map_model.h"

#define FAINT "opacity='.45'"

typedef struct {
    Arena *arena;
    const MapModel *map;
    const PortalVerdict *chosen; // the only portal to explain; or NULL
    const Route *route;          // or NULL
    Heights heights;
    PlanFloors floors;
    SvgPage page;
    Buffer labels;      // go on top of all else
    VEC(SvgRect) taken; // by them
    bool has_faint_marks;
} Scene;

// Formats text in the scene's arena; "" if memory ran out.
PRINTF_LIKE(2) const char *scene_text(const Scene *scene, const char *format, ...);

// As the findings write it.
const char *scene_point_text(const Scene *scene, Vec3 point);

// Whether something that stands on the ground, with these bounds, is in the picture.
bool scene_shows(const Scene *scene, Box box);

typedef enum { BADGE_WORKING, BADGE_DROPPED, BADGE_ROUTE } BadgeKind;

// A short text of our own on a plate, as a symbol.
const char *scene_badge(const Scene *scene, BadgeKind kind, const char *text);

// Puts a badge where there is room near `at`, with a line to there.
void scene_label(Scene *scene, Vec3 at, BadgeKind kind, const char *text, const char *tooltip);

// Keeps later labels off a rectangle round `at`. False if some of it is taken already.
bool scene_claim(Scene *scene, SvgPoint at, double width, double height);

// Draws a symbol with a tooltip, in the page's picture or among the labels.
void scene_mark(const Scene *scene, Buffer *layer, Vec3 at, const char *symbol,
                const char *tooltip);

// The symbol, made faint if a higher floor hides that place.
const char *scene_faded(Scene *scene, Vec3 at, const char *symbol);

// The parts

void plot_clusters(Scene *scene);
void plot_entities(Scene *scene);
void plot_portals(Scene *scene);
void plot_route(Scene *scene);

// The brush's number in the findings: "12", or "3:12" for one of entity 3 in a .map. If there
// is a .map and it lacks the brush, "b12" is number 12 of the .bsp.
const char *portal_label(const Scene *scene, const PortalVerdict *verdict);

// The portal, its cause and the way round it.
Box portal_reach(const PortalVerdict *verdict);

#endif
