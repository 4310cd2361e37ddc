// The picture of a map while it is drawn: what its parts share, and those that have a file each.
#ifndef OUTPUT_PLOTS_MAP_SCENE_H
#define OUTPUT_PLOTS_MAP_SCENE_H

#include "analysis/triggers.h"
#include "output/plots/plots.h"

#define FAINT "opacity='.45'"
#define HOVER 64.0 // how far above its floor a mapper may put an entity
#define TELEPORTER_INK "#ffa8f0"

typedef struct {
    Arena *arena;
    const MapModel *map;
    const PortalVerdict *chosen; // the only portal to explain; or NULL
    const Route *route;          // or NULL
    size_t proposal_count;       // as in MapPlot
    Heights heights;
    PlanFloors floors;
    Triggers triggers;
    SvgPage page;
    Buffer labels;      // go on top of all else
    VEC(SvgRect) taken; // by them
    bool has_faint_marks;
} Scene;

// Marks and labels

typedef enum {
    BADGE_WORKING,
    BADGE_DROPPED,
    BADGE_PROPOSED,
    BADGE_ROUTE,
    BADGE_ENTRANCE,
    BADGE_EXIT
} BadgeKind;

// As the findings write it.
const char *scene_point_text(const Scene *scene, Vec3 point);

// Whether something that stands on the ground, with these bounds, is at the heights that are drawn.
static inline bool scene_has_height(const Scene *scene, Box box)
{
    return box.low.z <= scene->heights.high && box.high.z >= scene->heights.low;
}

// Whether it is in the frame too.
static inline bool scene_shows(const Scene *scene, Box box)
{
    return scene_has_height(scene, box) && svg_shows(&scene->page.view, box);
}

// A short text of our own on a plate, as a symbol.
const char *scene_badge(const Scene *scene, BadgeKind kind, const char *text);

// Keeps later labels off a rectangle round `at`. False if some of it is taken already.
bool scene_claim(Scene *scene, SvgPoint at, double width, double height);

// Puts a badge where there is room near `at`, with a line to there.
void scene_label(Scene *scene, Vec3 at, BadgeKind kind, const char *text, const char *tooltip);

// Draws a symbol with a tooltip, in the page's picture or among the labels.
void scene_mark(const Scene *scene, Buffer *layer, Vec3 at, const char *symbol,
                const char *tooltip);

// The symbol, made faint if a higher floor hides that place.
const char *scene_faded(Scene *scene, Vec3 at, const char *symbol);

// A row of the legend with a count, unless that is 0.
void scene_key(Scene *scene, size_t count, const char *symbol, const char *meaning);

// Portals

// See plot_find_portal.
const char *scene_brush_label(const Scene *scene, const Body *body);

// The portal, its cause and the way round it.
Box portal_reach(const PortalVerdict *verdict);

// The height above which floors would only hide that.
double portal_ceiling(const PortalVerdict *verdict);

void scene_draw_portals(Scene *scene);

// Jump pads and teleporters

// Of those at the heights that are drawn, and the places where they set players down.
Box scene_trigger_bounds(const Scene *scene);

void scene_draw_triggers(Scene *scene);

#endif
