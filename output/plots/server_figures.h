// What there is to see of a DayZ server from above, as one list of figures. The SVG, the PNG and
// the report's replay all draw that list, each figure in the style of its kind.
#ifndef OUTPUT_PLOTS_SERVER_FIGURES_H
#define OUTPUT_PLOTS_SERVER_FIGURES_H

#include "output/plots/svg.h"
#include "runtime/patrols/patrol_tables.h"
#include "runtime/terrain/terrain.h"

// In the order that they are drawn in.
typedef enum {
    FIGURE_SAFE_ZONE,
    FIGURE_NO_GO,
    FIGURE_HEAT,
    FIGURE_GAS,
    FIGURE_RING, // this and all that follow belong to a patrol
    FIGURE_EVENT_SITE,
    FIGURE_OBJECT,
    FIGURE_ROUTE,
    FIGURE_OTHER_STARTS,
    FIGURE_ROAMING_START,
    FIGURE_START,
    FIGURE_BLOCKED_START,
    FIGURE_KIND_COUNT,
} FigureKind;

typedef enum {
    FIGURE_DISC, // round one point, with any hole; or the polygon of several
    FIGURE_LINE,
    FIGURE_DOTS, // one at each point, as wide as the stroke
    FIGURE_SQUARES,
} FigureShape;

typedef struct {
    double width; // in pixels, whatever the scale; 0 ends a list
    double opacity;
    Colour colour; // 0 for the figure's own
} Stroke;

enum { MOST_STROKES = 3 };

typedef struct {
    const char *name; // for a legend
    FigureShape shape;
    Colour colour; // 0 for that of the patrol's category
    double fill;   // the opacity of a disc
    Stroke strokes[MOST_STROKES + 1];
} FigureStyle;

extern const FigureStyle figure_styles[FIGURE_KIND_COUNT];

typedef struct {
    FigureKind kind;
    Colour colour;
    double strength; // multiplies the opacities of its strokes
    double fill;
    const Waypoint *points;
    uint32_t point_count;
    bool is_closed; // of a line
    double radius, hole;
    const PatrolTable *patrol; // one of these two is NULL
    const WorldArea *area;
} Figure;

typedef struct {
    Str name;
    Colour colour;
    size_t entries;
} CategoryKey;

enum { MOST_CATEGORY_KEYS = 9 }; // the last stands for all the rest

typedef struct {
    const Figure *items; // in the order of their kinds
    size_t count;
    size_t counts[FIGURE_KIND_COUNT];
    Box bounds;
    CategoryKey keys[MOST_CATEGORY_KEYS]; // those with the most entries first
    size_t key_count;
    size_t switched_off, unplaced, outside; // entries that are not drawn
    size_t rings_left_out;
    size_t enclosing_rings; // whose outer edge is beyond every corner
} ServerFigures;

// Those that reach into `region`; all of them if that is empty. Routes follow their paths over
// `terrain`, unless that is NULL.
ServerFigures server_figures(Arena *arena, const PatrolSet *set, const Terrain *terrain,
                             Box region);

static inline Vec3 figure_point(const Figure *figure, size_t index)
{
    return (Vec3){(double)figure->points[index].x, (double)figure->points[index].y, 0};
}

// As SVG paths.
void figure_draw(Buffer *out, const Figure *figure, const SvgView *view);

// The colour of bare ground. A picture or a relief is veiled in it, so that the figures stand out.
enum { SERVER_GROUND = 0x1b212b };
#define GROUND_VEIL 0.5

void veil_draw(Buffer *out, SvgRect rect);

// An admin's own picture of the whole map, with north up.
typedef struct {
    double size;      // of the square map, in metres; 0 if that is not known
    const char *type; // "png", "jpeg", "webp" or "bmp"; NULL if there is no picture
    Str file;
} MapPicture;

// Sets the type from the file. Returns NULL, or what is wrong with that.
const char *map_picture_identify(Arena *arena, MapPicture *picture);

void map_picture_draw(Buffer *out, const MapPicture *picture, const SvgView *view);

#endif
