// Pictures: PNG and BMP to read, and PNG to write. A mask may have more pixels than fit in memory,
// so they are handed over a row at a time.
#ifndef PARSER_TERRAIN_IMAGE_H
#define PARSER_TERRAIN_IMAGE_H

#include "base/buffer.h"

typedef struct {
    uint8_t red, green, blue;
} Rgb;

// The pixels of row `y` from `first` on, every `stride`. An interlaced row comes in several parts.
typedef struct {
    uint32_t y; // from the top
    uint32_t first, stride;
    const Rgb *pixels;
} ImageRow;

typedef struct {
    void *context;
    // Returns false to stop, which is no fault.
    bool (*begin)(void *context, uint32_t width, uint32_t height);
    void (*row)(void *context, const ImageRow *row);
} ImageSink;

// Returns NULL, or what is wrong with the picture. Transparency is ignored.
const char *image_read(Arena *arena, Str bytes, const ImageSink *sink);

bool is_tiff(Str bytes);

// Appends a PNG of the pixels, which start at the top.
void png_put(Buffer *out, const Rgb *pixels, uint32_t width, uint32_t height);

#endif
