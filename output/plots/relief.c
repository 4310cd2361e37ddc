// Hill shading. A pixel takes its colour from its altitude and cover, and its light from its slope,
// as if the sun stood in the north-west. The overlay, the contour lines and the coast go on top.
#include "output/plots/relief.h"

#include "base/os/workers.h"
#include "parser/terrain/image.h"

#define OVERLAY_OPACITY 0.88F
#define OVERLAY_SHADING 0.7F // weaker, so that its classes can still be told apart
#define CONTOUR_SHADE 0.22F

const ReliefColours natural_relief = {.shallows = 0x4a93b8,
                                      .deeps = 0x14304f,
                                      .coast = 0xe9dfb8,
                                      .lowland = 0x86a862,
                                      .upland = 0xd9c9a0,
                                      .trees = 0x2f6139,
                                      .houses = 0x6e3f52};
const ReliefColours muted_relief = {.shallows = 0x28425c,
                                    .deeps = 0x152233,
                                    .coast = 0xc9d3de,
                                    .lowland = 0x5b6268,
                                    .upland = 0x80858a,
                                    .trees = 0x33473f,
                                    .houses = 0xa9a6ad};

double relief_contour_interval(const Terrain *terrain)
{
    enum { MOST_LINES = 12 };
    static const double intervals[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000};
    const double top = terrain->extent.highest - terrain->extent.sea_level;
    size_t i = 0;
    while (i + 1 < COUNT_OF(intervals) && intervals[i] * MOST_LINES < top) i++;
    return intervals[i];
}

// Slopes are drawn steeper on gentle land, which would otherwise look flat.
static float exaggeration_for(const Terrain *terrain)
{
    enum { SAMPLES = 64 };
    const double typical_slope = 0.3;
    const double cell = terrain->extent.cell;
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        const size_t row = i / SAMPLES;
        const double x = (double)(i % SAMPLES) * terrain->extent.east / SAMPLES;
        const double y = (double)row * terrain->extent.north / SAMPLES;
        const double altitude = terrain_altitude(terrain, x, y);
        if (altitude < 0) continue;
        sum += fabs(terrain_altitude(terrain, x + cell, y + cell) - altitude) / cell;
        count++;
    }
    return sum > 0 ? (float)fmin(fmax(typical_slope * (double)count / sum, 1), 8) : 1;
}

// Colours

typedef struct {
    float red, green, blue;
} Paint;

static Paint paint_of(Colour colour)
{
    return (Paint){(float)(colour >> 16), (float)(colour >> 8 & 0xFF), (float)(colour & 0xFF)};
}

static Paint mixed(Paint from, Paint to, float share)
{
    return (Paint){from.red + (to.red - from.red) * share,
                   from.green + (to.green - from.green) * share,
                   from.blue + (to.blue - from.blue) * share};
}

// `light` goes from -1 for black to 1 for white.
static Paint lit(Paint paint, float light)
{
    return light < 0 ? mixed(paint, paint_of(0), -light) : mixed(paint, paint_of(0xFFFFFF), light);
}

// The last bit cannot be seen, and as noise it would make the file much larger.
static uint8_t channel_of(float value)
{
    return (uint8_t)value & 0xFE;
}

// Painting

typedef struct {
    const Raster *raster;
    const ReliefColours *colours;
    const Overlay *overlay;
    float deepest, highest; // from the sea, and not 0
    float contour_interval;
    float exaggeration;
    size_t reach; // in pixels, to the altitudes that a slope is taken from
    Rgb *pixels;
} Painter;

// What the ground is like at a pixel.
typedef struct {
    float altitude;
    float east, north; // slopes
    float rise;        // of the steepest line, in metres a pixel
} Ground;

// From the north-west, and 0 on level ground.
static float light_at(const Painter *p, Ground ground)
{
    const float east = ground.east * p->exaggeration;
    const float north = ground.north * p->exaggeration;
    const float facing = (1 + 0.7F * (east - north)) / sqrtf(1 + east * east + north * north);
    if (facing >= 1) return (facing - 1) * 0.7F;
    return facing > 0 ? (facing - 1) * 0.65F : -0.65F;
}

// How much of a pixel a line covers that is so many metres above or below it.
static float line_cover(Ground ground, float metres)
{
    const float distance = fabsf(metres);
    return distance < ground.rise ? 1 - distance / ground.rise : 0;
}

static float contour_cover(const Painter *p, Ground ground)
{
    const int nearest = (int)(ground.altitude / p->contour_interval + 0.5F);
    const bool is_crowded = ground.rise * 2 > p->contour_interval;
    if (nearest < 1 || is_crowded) return 0;
    return line_cover(ground, ground.altitude - (float)nearest * p->contour_interval);
}

static Paint base_colour(const Painter *p, Ground ground, size_t column, size_t row)
{
    const ReliefColours *colours = p->colours;
    if (ground.altitude < 0) {
        return mixed(paint_of(colours->shallows), paint_of(colours->deeps),
                     sqrtf(ground.altitude / p->deepest));
    }
    const Buildup buildup =
        terrain_buildup(p->raster->terrain, raster_x(p->raster, column), raster_y(p->raster, row));
    Paint paint =
        mixed(paint_of(colours->lowland), paint_of(colours->upland), ground.altitude / p->highest);
    paint = mixed(paint, paint_of(colours->trees), buildup.trees);
    return mixed(paint, paint_of(colours->houses), buildup.houses);
}

static Rgb colour_at(const Painter *p, Ground ground, size_t column, size_t row)
{
    const float light = light_at(p, ground) * (ground.altitude < 0 ? 0.4F : 1);
    Paint paint = lit(base_colour(p, ground, column, row), light);
    const uint8_t class = p->overlay ? p->overlay->classes[row * p->raster->width + column] : 0;
    if (class > 0) {
        paint = mixed(paint, lit(paint_of(p->overlay->colours[class]), light * OVERLAY_SHADING),
                      OVERLAY_OPACITY);
    }
    paint = lit(paint, -CONTOUR_SHADE * contour_cover(p, ground));
    paint = mixed(paint, paint_of(class > 0 ? p->colours->deeps : p->colours->coast),
                  line_cover(ground, ground.altitude));
    return (Rgb){channel_of(paint.red), channel_of(paint.green), channel_of(paint.blue)};
}

// The altitudes of a band, with a margin of `reach` all round. NULL if memory ran out.
static float *altitudes_around(const Painter *p, size_t top, Arena *arena)
{
    const Raster *raster = p->raster;
    const size_t width = raster->width + 2 * p->reach;
    const size_t height = BAND_ROWS + 2 * p->reach;
    const double west = raster_x(raster, 0) - (double)p->reach * raster->across;
    const double north = raster_y(raster, top) + (double)p->reach * raster->down;
    float *altitudes = arena_zeroed(arena, width * height, sizeof(float));
    for (size_t row = 0; altitudes && row < height; row++) {
        for (size_t column = 0; column < width; column++) {
            altitudes[row * width + column] =
                (float)terrain_altitude(raster->terrain, west + (double)column * raster->across,
                                        north - (double)row * raster->down);
        }
    }
    return altitudes;
}

static void paint_band(void *context, size_t band, Arena *arena)
{
    const Painter *p = context;
    const Raster *raster = p->raster;
    const size_t top = band * BAND_ROWS;
    const float *altitudes = altitudes_around(p, top, arena);
    const size_t width = raster->width + 2 * p->reach;
    const float per_metre = (float)(1 / (2 * (double)p->reach * raster->across));
    for (size_t row = top; altitudes && row < top + BAND_ROWS && row < raster->height; row++) {
        const float *here = &altitudes[(row - top + p->reach) * width + p->reach];
        for (size_t column = 0; column < raster->width; column++, here++) {
            Ground ground = {.altitude = *here,
                             .east = (here[p->reach] - *(here - p->reach)) * per_metre,
                             .north =
                                 (*(here - p->reach * width) - here[p->reach * width]) * per_metre};
            ground.rise = sqrtf(ground.east * ground.east + ground.north * ground.north) *
                          (float)raster->across;
            p->pixels[row * raster->width + column] = colour_at(p, ground, column, row);
        }
    }
    arena_free(arena);
}

void relief_draw(Buffer *out, const Raster *raster, const ReliefColours *colours,
                 const Overlay *overlay)
{
    const muster_extent *extent = &raster->terrain->extent;
    Arena arena = {.memory = out->memory};
    Painter painter = {
        .raster = raster,
        .colours = colours,
        .overlay = overlay,
        .deepest = (float)fmin(extent->lowest - extent->sea_level, -1),
        .highest = (float)fmax(extent->highest - extent->sea_level, 1),
        .contour_interval = (float)relief_contour_interval(raster->terrain),
        .exaggeration = exaggeration_for(raster->terrain),
        .reach = (size_t)fmin(fmax(round(extent->cell / raster->across), 1), BAND_ROWS),
        .pixels = ARENA_ARRAY(&arena, Rgb, (size_t)raster->width * raster->height),
    };
    if (painter.pixels &&
        workers_run(&(Workers){0}, &arena, raster_bands(raster), paint_band, &painter)) {
        png_put(out, painter.pixels, raster->width, raster->height);
    }
    arena_free(&arena);
}

void relief_png(Buffer *out, const muster_terrain *terrain, uint32_t pixels)
{
    const Raster raster = raster_of(terrain, pixels);
    relief_draw(out, &raster, &natural_relief, NULL);
}

static void append_base64(Buffer *out, Str bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.length; at += 3) {
        const size_t count = bytes.length - at < 3 ? bytes.length - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)bytes.start[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++) buffer_push(out, digits[bits >> (18 - 6 * i) & 63]);
        buffer_repeat(out, '=', 3 - count);
    }
}

void svg_image(Buffer *out, SvgRect rect, const char *type, Str file)
{
    buffer_format(out,
                  "<image x='%s' y='%s' width='%s' height='%s' preserveAspectRatio='none' "
                  "href='data:image/%s;base64,",
                  svg_number(rect.x).text, svg_number(rect.y).text, svg_number(rect.width).text,
                  svg_number(rect.height).text, type);
    append_base64(out, file);
    buffer_append(out, STR("'/>\n"));
}
