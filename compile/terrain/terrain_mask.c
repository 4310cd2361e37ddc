#include "compile/terrain/terrain_mask.h"

#include <math.h>

#include "base/limits.h"

// The legend

static bool read_channel(const CfgValue *value, uint8_t *channel)
{
    if (value->kind == CFG_ARRAY) return false;
    const CfgScalar scalar = cfg_scalar(value);
    *channel = (uint8_t)scalar.integer;
    return scalar.type == CFG_INTEGER && scalar.integer >= 0 && scalar.integer <= UINT8_MAX;
}

static bool read_colour(const CfgValue *value, Rgb *colour)
{
    return value->kind == CFG_ARRAY && value->length == 3 &&
           read_channel(&value->items[0], &colour->red) &&
           read_channel(&value->items[1], &colour->green) &&
           read_channel(&value->items[2], &colour->blue);
}

static bool reject_colour(Diagnostics *diagnostics, Str name)
{
    diag_report(diagnostics, RULE_TERRAIN_LEGEND, name,
                "write a colour as %.*s[] = {{red, green, blue}}, each from 0 to 255",
                STR_ARG(name));
    return false;
}

static bool has_room_for(const Legend *legend, const Surface *surface, Diagnostics *diagnostics)
{
    if (legend->count == LIMIT_MASK_COLOURS) {
        diag_report(diagnostics, RULE_INPUT_LIMIT, surface->name,
                    "the legend has more colours than the limit of %d", LIMIT_MASK_COLOURS);
        return false;
    }
    for (size_t i = 0; i < legend->count; i++) {
        const Surface *other = &legend->items[i];
        if (memcmp(&other->colour, &surface->colour, sizeof(Rgb)) != 0 ||
            str_equal_nocase(other->name, surface->name)) {
            continue;
        }
        Diagnostic *diag = diag_report(diagnostics, RULE_TERRAIN_LEGEND, surface->name,
                                       "'%.*s' has the same colour as '%.*s'",
                                       STR_ARG(surface->name), STR_ARG(other->name));
        diag_note(diag, other->name, "the other is here");
        return false;
    }
    return true;
}

// A surface may have several colours.
static bool read_surface(Memory *memory, const CfgEntry *entry, Diagnostics *diagnostics,
                         Legend *legend)
{
    Surface surface = {.name = cfg_name(entry)};
    if (!cfg_is_array(entry) || entry->value.length == 0)
        return reject_colour(diagnostics, surface.name);
    for (size_t i = 0; i < entry->value.length; i++) {
        if (!read_colour(&entry->value.items[i], &surface.colour))
            return reject_colour(diagnostics, surface.name);
        if (!has_room_for(legend, &surface, diagnostics) || !VEC_PUSH(memory, legend, surface))
            return false;
    }
    return true;
}

bool legend_read(Memory *memory, const CfgFile *layers, Diagnostics *diagnostics, Legend *legend)
{
    const CfgBody *colours = cfg_own_class(cfg_own_class(&layers->root, "Legend"), "Colors");
    if (!colours || colours->count == 0) {
        diag_report(diagnostics, RULE_TERRAIN_LEGEND, (Str){layers->source->text.start, 0},
                    "this file has no colours in 'Legend >> Colors'");
        return false;
    }
    for (size_t i = 0; i < colours->count; i++) {
        if (!read_surface(memory, &colours->entries[i], diagnostics, legend)) return false;
    }
    return true;
}

// The mask
//
// Each cover looks at 3 x 3 points of the mask, so a mask may be finer or coarser than the covers,
// and its rows may come in any order.

enum {
    SAMPLES = 3,           // along each side of a cover
    HOUSE_SAMPLE = 1 << 4, // a tally has its trees in the lower half
    NEAR_COLOUR = 32,      // a colour that is further from all of the legend's is stray
    MOST_STRAY_PERCENT = 5,
};

typedef struct {
    Rgb colour;
    uint8_t tally; // what it adds to one
    bool is_stray;
} Verdict;

typedef struct {
    const CoverGrid *grid;
    const Legend *legend;
    uint32_t width, height;
    uint32_t *pixel_columns; // for each sample from the west
    uint32_t *first_samples; // for each row of pixels from the south, and one more
    uint8_t *tallies;        // for each cover
    Verdict last;            // most pixels are like their neighbour
    uint64_t stray_count;
    Rgb first_stray;
} Mask;

static int square(int value)
{
    return value * value;
}

static Verdict judge(const Legend *legend, Rgb colour)
{
    int least = INT32_MAX;
    CoverKind kind = KIND_NOTHING;
    for (size_t i = 0; i < legend->count; i++) {
        const Rgb other = legend->items[i].colour;
        const int distance = square(colour.red - other.red) + square(colour.green - other.green) +
                             square(colour.blue - other.blue);
        if (distance >= least) continue;
        least = distance;
        kind = legend->items[i].kind;
    }
    const uint8_t tally = cover_layer_of(kind) == COVER_HOUSES ? HOUSE_SAMPLE : 1;
    return (Verdict){colour, kind == KIND_NOTHING ? 0 : tally, least > square(NEAR_COLOUR)};
}

// The pixel under a sample, along a side of so many cells and pixels.
static uint32_t pixel_of(const Terrain *terrain, size_t sample, uint32_t cells, uint32_t pixels)
{
    const uint64_t halves = (2 * (uint64_t)sample + 1) << terrain->cover_shift;
    const uint64_t pixel = halves * pixels / ((uint64_t)2 * SAMPLES * cells);
    return pixel < pixels ? (uint32_t)pixel : pixels - 1;
}

// Rounding either side of the mask may put it up to a pixel out.
static bool has_proportions_of(const Terrain *terrain, uint32_t width, uint32_t height)
{
    return fabs((double)width * terrain->rows - (double)height * terrain->columns) <
           fmax(terrain->columns, terrain->rows);
}

static bool begin(void *context, uint32_t width, uint32_t height)
{
    Mask *mask = context;
    const CoverGrid *grid = mask->grid;
    const Terrain *terrain = grid->terrain;
    mask->width = width;
    mask->height = height;
    if (!has_proportions_of(terrain, width, height)) return false;
    const size_t samples_across = (size_t)grid->columns * SAMPLES;
    mask->pixel_columns = ARENA_ARRAY(grid->scratch, uint32_t, samples_across);
    mask->first_samples = ARENA_ARRAY(grid->scratch, uint32_t, (size_t)height + 1);
    mask->tallies = ARENA_ARRAY(grid->scratch, uint8_t, terrain_cover_count(terrain));
    if (grid->scratch->memory->exhausted) return false;

    for (size_t i = 0; i < samples_across; i++)
        mask->pixel_columns[i] = pixel_of(terrain, i, terrain->columns, width);
    for (size_t i = 0; i < (size_t)grid->rows * SAMPLES; i++)
        mask->first_samples[pixel_of(terrain, i, terrain->rows, height) + 1]++;
    for (size_t i = 0; i < height; i++) mask->first_samples[i + 1] += mask->first_samples[i];
    return true;
}

static void tally_row(Mask *mask, const ImageRow *row, uint8_t *tallies)
{
    for (size_t i = 0; i < (size_t)mask->grid->columns * SAMPLES; i++) {
        uint32_t pixel = mask->pixel_columns[i];
        if (row->stride > 1) {
            if (pixel % row->stride != row->first) continue;
            pixel /= row->stride;
        }
        const Rgb colour = row->pixels[pixel];
        if (memcmp(&colour, &mask->last.colour, sizeof colour) != 0)
            mask->last = judge(mask->legend, colour);
        tallies[i / SAMPLES] += mask->last.tally;
        if (mask->last.is_stray && mask->stray_count++ == 0) mask->first_stray = colour;
    }
}

static void take_row(void *context, const ImageRow *row)
{
    Mask *mask = context;
    const uint32_t *samples = &mask->first_samples[mask->height - 1 - row->y];
    for (size_t i = samples[0]; i < samples[1]; i++)
        tally_row(mask, row, mask->tallies + i / SAMPLES * mask->grid->columns);
}

static void report_strays(const Mask *mask, Str place, Diagnostics *diagnostics)
{
    const uint64_t samples = terrain_cover_count(mask->grid->terrain) * SAMPLES * SAMPLES;
    const unsigned percent = (unsigned)(mask->stray_count * 100 / samples);
    if (percent < MOST_STRAY_PERCENT) return;
    const Rgb stray = mask->first_stray;
    Diagnostic *diag = diag_report(
        diagnostics, RULE_TERRAIN_MASK_COLOUR, place,
        "%u%% of this mask has colours that are not in the legend, such as {%d, %d, %d}", percent,
        stray.red, stray.green, stray.blue);
    diag_help(diag, "each counts as the surface with the nearest colour");
}

static void report_proportions(const Mask *mask, Str place, Diagnostics *diagnostics)
{
    const Terrain *terrain = mask->grid->terrain;
    Diagnostic *diag =
        diag_report(diagnostics, RULE_TERRAIN_MASK_SIZE, place,
                    "this mask of %u x %u pixels does not fit a heightmap of %u x %u", mask->width,
                    mask->height, terrain->columns, terrain->rows);
    diag_help(diag, "it may be finer or coarser, but must have the same proportions");
}

static unsigned level_of(unsigned samples)
{
    return (samples + 1) / SAMPLES;
}

bool mask_apply(const CoverGrid *grid, const Legend *legend, Str picture, Str place,
                Diagnostics *diagnostics)
{
    Mask mask = {grid, legend, .last = judge(legend, (Rgb){0})};
    const char *fault = image_read(grid->scratch, picture, &(ImageSink){&mask, begin, take_row});
    if (grid->scratch->memory->exhausted) return false;
    if (fault) {
        diag_report(diagnostics, RULE_INPUT_DAMAGED, place, "this mask cannot be read: %s", fault);
        return false;
    }
    if (!mask.tallies) {
        report_proportions(&mask, place, diagnostics);
        return false;
    }
    report_strays(&mask, place, diagnostics);
    for (size_t i = 0; i < terrain_cover_count(grid->terrain); i++) {
        cover_raise(grid, i, COVER_TREES, level_of(mask.tallies[i] % HOUSE_SAMPLE));
        cover_raise(grid, i, COVER_HOUSES, level_of(mask.tallies[i] / HOUSE_SAMPLE));
    }
    return true;
}
