// Writing SVG: text, paths, colours, and a page with a title, a legend and a scale bar.
// Styles are attributes, so that any part can also stand inside an HTML file.
#ifndef OUTPUT_PLOTS_SVG_H
#define OUTPUT_PLOTS_SVG_H

#include "base/buffer.h"
#include "base/geometry.h"
#include "output/prose.h"

// Colours

typedef uint32_t Colour; // 0xRRGGBB

#define SVG_PAPER "#14181f"
#define SVG_INK "#f2f4f7"
#define SVG_FAINT_INK "#a3adba"
#define SVG_ALARM "#e5233d"

// Five of Okabe and Ito's colours for the colour-blind, and a violet; none is like SVG_ALARM. Once
// they are shaded, the two that are half the palette apart are the easiest to confuse.
enum { SVG_PALETTE_SIZE = 6 };
extern const Colour svg_palette[SVG_PALETTE_SIZE];

Colour colour_between(Colour from, Colour to, double share);

// Geometry

// In pixels, from the top left.
typedef struct {
    double x, y;
} SvgPoint;

typedef struct {
    double x, y, width, height;
} SvgRect;

// The world from above, with north up.
typedef struct {
    SvgRect frame;
    Vec3 centre;  // what the middle of the frame shows
    double scale; // pixels to a unit
} SvgView;

SvgPoint svg_project(const SvgView *view, Vec3 point);

// Whether any of the box is in the frame.
bool svg_shows(const SvgView *view, Box box);

// The least of 1, 2 or 5 times a power of ten that cuts `length` into at most so many parts.
double svg_grid_spacing(double length, int most_parts);

// To a tenth of a pixel.
NumberText svg_number(double value);

// Elements

// Appends any bytes so that they are text, in an element or an attribute, of XML or HTML.
void svg_escape(Buffer *out, Str text);

// Here and below, `style` is attributes of our own, and `text` is escaped.
void svg_text(Buffer *out, SvgPoint at, const char *style, const char *text);
void svg_rect(Buffer *out, SvgRect rect, const char *style);

// Fonts vary, so this errs on the wide side.
double svg_text_width(const char *text, double font_size);

// With an ellipsis in the place of all past so many characters.
const char *svg_cut_short(Arena *arena, Str text, size_t most_characters);

// A group with a tooltip.
void svg_open_group(Buffer *out, const char *text);
void svg_close_group(Buffer *out);

// Draws `symbol`, which is elements round 0,0.
void svg_symbol(Buffer *out, SvgPoint at, const char *symbol);

// Collects the data of one path. Start one as (SvgPath){.data.memory = memory}.
typedef struct {
    Buffer data;
    SvgPoint pen;
} SvgPath;

void svg_move(SvgPath *path, SvgPoint to);
void svg_line(SvgPath *path, SvgPoint to);
void svg_polyline(SvgPath *path, const SvgView *view, const Vec3 *points, size_t count);
void svg_polygon(SvgPath *path, const SvgView *view, const Vec3 *points, size_t count);

// Writes the element, unless the path is empty. The attributes are formatted.
PRINTF_LIKE(3) void svg_draw(Buffer *out, const SvgPath *path, const char *style, ...);

// Leaves it empty, to be used again.
void svg_path_free(SvgPath *path);

// Pages: the title on top, the picture over its scale bar, the legend to the right

typedef struct {
    SvgView view;
    Buffer picture; // is cut off at the frame
    Buffer legend;
    double legend_height;
    char north; // the name of the axis that points up
} SvgPage;

// A page whose view holds `subject`.
SvgPage svg_page_start(Memory *memory, Box subject);

void svg_legend_heading(SvgPage *page, const char *text);

// `symbol` may be 44 pixels wide and 16 high. Text that is too long for the row is cut short.
void svg_legend_row(SvgPage *page, const char *symbol, const char *text);

// A square of one colour, as a symbol.
const char *svg_swatch(Arena *arena, Colour colour);

// Appends the whole document to `out`, and frees the page. `unit` is for the scale bar.
void svg_page_finish(SvgPage *page, const char *title, const char *subtitle, const char *unit,
                     Buffer *out);

#endif
