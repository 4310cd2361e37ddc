// A server as a bare PNG. Each shape is painted row by row, over only the pixels that it can reach,
// and covers a pixel by how far its edge is from that pixel's centre.
#include "output/plots/plots.h"
#include "output/plots/relief.h"
#include "parser/terrain/image.h"

// Strokes are as wide as in the SVG, when that is scaled to the same size.
#define PIXELS_OF_SVG 928.0

typedef struct {
    Rgb *pixels;
    uint32_t width, height;
    SvgView view;
    double zoom;  // of strokes
    bool *parity; // of a polygon's edges at each pixel of a row
} Canvas;

typedef struct {
    Colour colour;
    double opacity;
} Paint;

// Pixels from `first` up to, but not including, `end`.
typedef struct {
    uint32_t first, end;
} Run;

static Run run_of(double low, double high, uint32_t size)
{
    return (Run){(uint32_t)fmin(fmax(floor(low), 0), size),
                 (uint32_t)fmin(fmax(ceil(high), 0), size)};
}

static uint8_t blended(uint8_t from, Colour to, double share)
{
    return (uint8_t)lround(from + ((double)(to & 0xff) - from) * share);
}

// `depth` is how many pixels its centre is inside the shape.
static void paint_pixel(Canvas *canvas, uint32_t x, uint32_t y, Paint paint, double depth)
{
    if (depth <= -0.5) return;
    const double share = paint.opacity * (depth < 0.5 ? depth + 0.5 : 1);
    Rgb *pixel = &canvas->pixels[(size_t)y * canvas->width + x];
    *pixel = (Rgb){blended(pixel->red, paint.colour >> 16, share),
                   blended(pixel->green, paint.colour >> 8, share),
                   blended(pixel->blue, paint.colour, share)};
}

// Shapes

// All from `inner` to `outer` pixels from the centre.
static void paint_band(Canvas *canvas, SvgPoint centre, double inner, double outer, Paint paint)
{
    const Run rows = run_of(centre.y - outer - 1, centre.y + outer + 1, canvas->height);
    const Run columns = run_of(centre.x - outer - 1, centre.x + outer + 1, canvas->width);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        const double down = y + 0.5 - centre.y;
        const double half_hole =
            inner > 1 ? sqrt(fmax((inner - 1) * (inner - 1) - down * down, 0)) - 1 : 0;
        const Run hole = run_of(centre.x - half_hole, centre.x + half_hole, canvas->width);
        for (uint32_t x = columns.first; x < columns.end; x++) {
            if (half_hole > 0 && x >= hole.first && x + 1 < hole.end) x = hole.end - 1;
            const double across = x + 0.5 - centre.x;
            const double distance = sqrt(across * across + down * down);
            paint_pixel(canvas, x, y, paint,
                        inner > 0 ? fmin(outer - distance, distance - inner) : outer - distance);
        }
    }
}

static void paint_square(Canvas *canvas, SvgPoint centre, double reach, Paint paint)
{
    const Run rows = run_of(centre.y - reach - 1, centre.y + reach + 1, canvas->height);
    const Run columns = run_of(centre.x - reach - 1, centre.x + reach + 1, canvas->width);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        for (uint32_t x = columns.first; x < columns.end; x++) {
            paint_pixel(canvas, x, y, paint,
                        reach - fmax(fabs(x + 0.5 - centre.x), fabs(y + 0.5 - centre.y)));
        }
    }
}

static double share_within(double share)
{
    return fmin(fmax(share, 0), 1);
}

static void paint_segment(Canvas *canvas, SvgPoint from, SvgPoint to, double reach, Paint paint)
{
    const SvgPoint way = {to.x - from.x, to.y - from.y};
    const double squared = fmax(way.x * way.x + way.y * way.y, 1e-9);
    const double margin = reach + 1;
    const Run rows =
        run_of(fmin(from.y, to.y) - margin, fmax(from.y, to.y) + margin, canvas->height);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        const double down = y + 0.5 - from.y;
        const double one = way.y == 0 ? 0 : way.x * share_within((down - margin) / way.y);
        const double other = way.y == 0 ? way.x : way.x * share_within((down + margin) / way.y);
        const Run columns = run_of(from.x + fmin(one, other) - margin,
                                   from.x + fmax(one, other) + margin, canvas->width);
        for (uint32_t x = columns.first; x < columns.end; x++) {
            const double across = x + 0.5 - from.x;
            const double along = share_within((across * way.x + down * way.y) / squared);
            const SvgPoint gap = {across - along * way.x, down - along * way.y};
            paint_pixel(canvas, x, y, paint, reach - sqrt(gap.x * gap.x + gap.y * gap.y));
        }
    }
}

static SvgPoint point_of(const Canvas *canvas, const Figure *figure, size_t index)
{
    return svg_project(&canvas->view, figure_point(figure, index % figure->point_count));
}

// Its outline hides that its edges are not smooth.
static void paint_polygon(Canvas *canvas, const Figure *figure, Paint paint)
{
    for (uint32_t y = 0; y < canvas->height; y++) {
        bool is_crossed = false;
        for (size_t i = 0; i < figure->point_count; i++) {
            const SvgPoint from = point_of(canvas, figure, i);
            const SvgPoint to = point_of(canvas, figure, i + 1);
            if ((from.y <= y + 0.5) == (to.y <= y + 0.5)) continue;
            const double x = from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y);
            const uint32_t column = run_of(x + 0.5, x, canvas->width).first;
            if (column < canvas->width) canvas->parity[column] ^= true;
            is_crossed = true;
        }
        bool is_inside = false;
        for (uint32_t x = 0; is_crossed && x < canvas->width; x++) {
            is_inside ^= canvas->parity[x];
            canvas->parity[x] = false;
            if (is_inside) paint_pixel(canvas, x, y, paint, 1);
        }
    }
}

// Figures

static void paint_stroke(Canvas *canvas, const Figure *figure, double reach, Paint paint)
{
    const FigureShape shape = figure_styles[figure->kind].shape;
    const double radii[] = {figure->radius * canvas->view.scale, figure->hole * canvas->view.scale};
    for (size_t i = 0; i < figure->point_count; i++) {
        const SvgPoint at = point_of(canvas, figure, i);
        if (shape == FIGURE_DOTS) {
            paint_band(canvas, at, 0, reach, paint);
        } else if (shape == FIGURE_SQUARES) {
            paint_square(canvas, at, reach, paint);
        } else if (figure->point_count == 1) {
            for (size_t j = 0; j < COUNT_OF(radii) && radii[j] > 0; j++)
                paint_band(canvas, at, radii[j] - reach, radii[j] + reach, paint);
        } else if (i + 1 < figure->point_count || figure->is_closed || shape == FIGURE_DISC) {
            paint_segment(canvas, at, point_of(canvas, figure, i + 1), reach, paint);
        }
    }
}

static void paint_figure(Canvas *canvas, const Figure *figure)
{
    const FigureStyle *style = &figure_styles[figure->kind];
    const Paint fill = {figure->colour, figure->fill};
    if (style->shape == FIGURE_DISC && figure->point_count > 1) {
        paint_polygon(canvas, figure, fill);
    } else if (style->shape == FIGURE_DISC) {
        paint_band(canvas, point_of(canvas, figure, 0), figure->hole * canvas->view.scale,
                   figure->radius * canvas->view.scale, fill);
    }
    for (const Stroke *stroke = style->strokes; stroke->width > 0; stroke++) {
        const Paint paint = {stroke->colour ? stroke->colour : figure->colour,
                             stroke->opacity * figure->strength};
        paint_stroke(canvas, figure, stroke->width * canvas->zoom / 2, paint);
    }
}

// The ground. Each pixel takes the nearest of the picture's.

typedef struct {
    Canvas *canvas;
    SvgRect rect; // where the picture lies
    uint32_t width, height;
} Backdrop;

static bool start_backdrop(void *context, uint32_t width, uint32_t height)
{
    Backdrop *backdrop = context;
    backdrop->width = width;
    backdrop->height = height;
    return true;
}

static void paint_backdrop_row(void *context, const ImageRow *row)
{
    const Backdrop *b = context;
    Canvas *canvas = b->canvas;
    const double thickness = b->rect.height / b->height;
    const Run rows = run_of(ceil(b->rect.y + row->y * thickness - 0.5),
                            b->rect.y + (row->y + 1.0) * thickness - 0.5, canvas->height);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        for (uint32_t x = 0; x < canvas->width; x++) {
            const double column = (x + 0.5 - b->rect.x) / b->rect.width * b->width;
            if (column < 0 || column >= b->width || (uint32_t)column % row->stride != row->first)
                continue;
            canvas->pixels[(size_t)y * canvas->width + x] =
                row->pixels[(uint32_t)column / row->stride];
            paint_pixel(canvas, x, y, (Paint){SERVER_GROUND, GROUND_VEIL}, 1);
        }
    }
}

// `size` is of what the file shows, in metres.
static void paint_backdrop(Canvas *canvas, Arena *arena, Str file, Vec3 size)
{
    const SvgPoint corner = svg_project(&canvas->view, (Vec3){0, size.y, 0});
    Backdrop backdrop = {
        .canvas = canvas,
        .rect = {corner.x, corner.y, size.x * canvas->view.scale, size.y * canvas->view.scale}};
    image_read(
        arena, file,
        &(ImageSink){.context = &backdrop, .begin = start_backdrop, .row = paint_backdrop_row});
}

static void paint_ground(Canvas *canvas, Arena *arena, const ServerPlot *plot)
{
    const Rgb ground = {SERVER_GROUND >> 16, SERVER_GROUND >> 8 & 0xff, SERVER_GROUND & 0xff};
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++) canvas->pixels[i] = ground;
    const MapPicture *picture = &plot->picture;
    if (picture->type) {
        paint_backdrop(canvas, arena, picture->file, (Vec3){picture->size, picture->size, 0});
    } else if (plot->terrain) {
        const muster_extent *extent = &plot->terrain->extent;
        Buffer png = {.memory = arena->memory};
        relief_png(&png, plot->terrain, plot->pixels);
        paint_backdrop(canvas, arena, buffer_text(&png), (Vec3){extent->east, extent->north, 0});
        buffer_free(&png);
    }
}

bool plot_server_png(Buffer *out, const ServerPlot *plot, Refusal *refusal)
{
    const char *type = plot->picture.type;
    if (type && strcmp(type, "png") != 0 && strcmp(type, "bmp") != 0) {
        return refuse(refusal, REFUSAL_MALFORMED,
                      "a PNG is drawn over a PNG or a BMP; convert the picture, or write an SVG");
    }
    Box shown;
    if (!server_plot_region(plot, &shown, refusal)) return false;
    Arena *arena = refusal->arena;
    const Vec3 size = vec3_subtract(shown.high, shown.low);
    const double scale = plot->pixels / fmax(size.x, size.y);
    Canvas canvas = {.width = (uint32_t)fmax(round(size.x * scale), 1),
                     .height = (uint32_t)fmax(round(size.y * scale), 1),
                     .zoom = plot->pixels / PIXELS_OF_SVG};
    canvas.view = (SvgView){
        .frame = {0, 0, canvas.width, canvas.height}, .centre = box_centre(shown), .scale = scale};
    canvas.pixels = ARENA_ARRAY(arena, Rgb, (size_t)canvas.width * canvas.height);
    canvas.parity = ARENA_ARRAY(arena, bool, canvas.width);
    if (!canvas.pixels || !canvas.parity) return false;

    paint_ground(&canvas, arena, plot);
    const ServerFigures figures = server_figures(arena, plot->set, plot->terrain, shown);
    for (size_t i = 0; i < figures.count; i++) paint_figure(&canvas, &figures.items[i]);
    png_put(out, canvas.pixels, canvas.width, canvas.height);
    return true;
}
