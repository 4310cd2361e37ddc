#include "cli/output_kinds.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/limits.h"
#include "base/number.h"
#include "parser/config/binary.h"
#include "parser/map/aas.h"
#include "parser/terrain/image.h"
#include "project/findings/baseline.h"
#include "runtime/bundle_format.h"

#define CONFIG_STAMP "// Written by muster convert; checksum "
#define BRUSHES_STAMP "// Written by muster advise; checksum "

typedef struct {
    char text[sizeof CONFIG_STAMP "01234567\n"];
} Stamp;

static Stamp stamp_for(const char *start, Str text)
{
    Stamp stamp;
    snprintf(stamp.text, sizeof stamp.text, "%s%08x\n", start, (unsigned)bytes_crc32(text));
    return stamp;
}

static void append_stamp(Buffer *text, const char *start)
{
    if (text->count > 0 && text->items[text->count - 1] != '\n') buffer_push(text, '\n');
    const Stamp stamp = stamp_for(start, buffer_text(text));
    buffer_append(text, str_from(stamp.text));
}

void stamp_config_text(Buffer *text)
{
    append_stamp(text, CONFIG_STAMP);
}

void stamp_brushes(Buffer *text)
{
    append_stamp(text, BRUSHES_STAMP);
}

static bool is_stamped(Str bytes, const char *start)
{
    const size_t stamp_length = strlen(stamp_for(start, STR("")).text);
    if (bytes.length < stamp_length) return false;
    const Str text = {bytes.start, bytes.length - stamp_length};
    const Str last_line = str_skip(bytes, text.length);
    if (!str_starts_with(last_line, str_from(start))) return false;
    const Stamp stamp = stamp_for(start, text);
    return str_equal(last_line, str_from(stamp.text));
}

static bool has_only_lines(Str bytes, bool (*is_wanted)(Str line))
{
    while (bytes.length > 0) {
        if (!is_wanted(str_cut(&bytes, '\n'))) return false;
    }
    return true;
}

// cJSON puts a tab after each key. Neither people nor the games do, and editors reformat it away.
static bool is_printed_json_line(Str line)
{
    const size_t length = line.length;
    while (str_starts_with(line, STR("\t"))) line = str_skip(line, 1);
    if (str_starts_with(line, STR("}")) || str_equal(line, STR("{"))) return true;
    return line.length < length && str_starts_with(line, STR("\"")) && str_find(line, STR("\":\t"));
}

static bool is_event(Str line)
{
    return str_starts_with(str_cut(&line, ','), STR("{\"t\":")) &&
           str_starts_with(line, STR("\"event\":\"")) && str_find(line, STR(",\"x\":"));
}

static bool is_point(Str line)
{
    line = str_trim(line);
    double coordinate = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (!number_parse_double(str_cut(&line, ' '), &coordinate)) return false;
    }
    return line.length == 0;
}

// A drawing program that saves the picture again writes another first line.
static bool is_plotted_svg(Str bytes)
{
    const Str first_line = str_cut(&bytes, '\n');
    return str_starts_with(first_line, STR("<svg xmlns='http://www.w3.org/2000/svg' width='")) &&
           str_find(first_line, STR("' font-family='Helvetica,Arial,sans-serif' fill='"));
}

static bool is_report(Str bytes)
{
    return str_starts_with(bytes, STR("<!doctype html>\n")) &&
           str_find(bytes, STR(" - muster</title>\n")) &&
           str_find(bytes, STR("<script type='application/json' id='data'>"));
}

typedef struct {
    Arena *arena;
    Rgb *pixels;
    uint32_t width, height;
} Picture;

static bool start_picture(void *context, uint32_t width, uint32_t height)
{
    Picture *picture = context;
    if (width > LIMIT_TERRAIN_SIDE || height > LIMIT_TERRAIN_SIDE) return false;
    picture->pixels = ARENA_ARRAY(picture->arena, Rgb, (size_t)width * height);
    picture->width = width;
    picture->height = height;
    return picture->pixels != NULL;
}

static void keep_row(void *context, const ImageRow *row)
{
    const Picture *picture = context;
    Rgb *kept = picture->pixels + (size_t)row->y * picture->width;
    for (uint32_t x = row->first; x < picture->width; x += row->stride) kept[x] = row->pixels[x];
}

// It is muster's if writing its pixels again gives the same bytes. A mark in the file would not do:
// paint programs keep those, and a plot is a natural start for a mask.
static bool is_plotted_png(Memory *memory, Str bytes)
{
    Arena scratch = {.memory = memory};
    Picture picture = {.arena = &scratch};
    const ImageSink sink = {.context = &picture, .begin = start_picture, .row = keep_row};
    Buffer again = {.memory = memory};
    if (!image_read(&scratch, bytes, &sink) && picture.pixels)
        png_put(&again, picture.pixels, picture.width, picture.height);
    const bool is_same = again.count > 0 && str_equal(buffer_text(&again), bytes);
    buffer_free(&again);
    arena_free(&scratch);
    return is_same;
}

bool is_output_of_kind(Memory *memory, Str bytes, OutputKind kind)
{
    switch (kind) {
    case OUTPUT_BUNDLE: return str_starts_with(bytes, BUNDLE_MAGIC);
    case OUTPUT_AAS: return str_starts_with(bytes, AAS_MAGIC);
    case OUTPUT_CONFIG_TEXT: return is_stamped(bytes, CONFIG_STAMP);
    case OUTPUT_BRUSHES: return is_stamped(bytes, BRUSHES_STAMP);
    case OUTPUT_CONFIG_BINARY: return str_starts_with(bytes, RAP_MAGIC);
    case OUTPUT_CONFIG_JSON:
        return str_starts_with(bytes, STR("{\n")) && has_only_lines(bytes, is_printed_json_line);
    case OUTPUT_SVG: return is_plotted_svg(bytes);
    case OUTPUT_PNG: return is_plotted_png(memory, bytes);
    case OUTPUT_REPORT: return is_report(bytes);
    case OUTPUT_EVENTS: return has_only_lines(bytes, is_event);
    case OUTPUT_BASELINE: return is_baseline(memory, bytes);
    case OUTPUT_POINT_FILE: return has_only_lines(bytes, is_point);
    }
    return false;
}

const char *output_kind_name(OutputKind kind)
{
    static const char *const names[] = {
        [OUTPUT_BUNDLE] = "a bundle",
        [OUTPUT_AAS] = "an .aas",
        [OUTPUT_CONFIG_TEXT] = "unedited text from 'muster convert'",
        [OUTPUT_BRUSHES] = "an unedited .map from 'muster advise'",
        [OUTPUT_CONFIG_BINARY] = "a binary config",
        [OUTPUT_CONFIG_JSON] = "JSON from 'muster convert'",
        [OUTPUT_SVG] = "an SVG picture from 'muster plot'",
        [OUTPUT_PNG] = "a PNG picture from 'muster plot'",
        [OUTPUT_REPORT] = "a report from 'muster run'",
        [OUTPUT_EVENTS] = "a list of events from 'muster run'",
        [OUTPUT_BASELINE] = "a baseline that this version of muster knows",
        [OUTPUT_POINT_FILE] = "a point file",
    };
    return names[kind];
}
