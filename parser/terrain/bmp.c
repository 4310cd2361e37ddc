// Windows bitmaps that are not compressed: with a palette, or 24 or 32 bits a pixel.
#include "base/bytes.h"
#include "parser/terrain/image.h"

enum {
    FILE_HEADER_BYTES = 14,
    INFO_HEADER_BYTES = 40, // later versions only add to it
    PLAIN = 0,
    BIT_FIELDS = 3,
    PALETTE_BITS = 8,
};

static const char cut_short[] = "it is cut short";

typedef struct {
    int64_t width, height;
    bool starts_at_top;
    uint16_t bits;
    uint8_t offsets[3]; // of red, green and blue in a pixel
    Rgb palette[1 << PALETTE_BITS];
    uint32_t colour_count;
    Str pixels;
} Bitmap;

static ByteReader reader_at(Str bytes, size_t offset)
{
    ByteReader reader = {.rest = bytes};
    bytes_take(&reader, offset);
    return reader;
}

static const char *read_palette(ByteReader reader, Bitmap *bitmap)
{
    const uint32_t most = 1U << bitmap->bits;
    if (bitmap->colour_count == 0 || bitmap->colour_count > most) bitmap->colour_count = most;
    for (size_t i = 0; i < bitmap->colour_count; i++) {
        const uint32_t entry = bytes_u32(&reader);
        bitmap->palette[i] = (Rgb){(uint8_t)(entry >> 16), (uint8_t)(entry >> 8), (uint8_t)entry};
    }
    return reader.failed ? cut_short : NULL;
}

// False unless each colour is a whole byte.
static bool read_bit_fields(ByteReader reader, Bitmap *bitmap)
{
    for (size_t i = 0; i < COUNT_OF(bitmap->offsets); i++) {
        const uint32_t mask = bytes_u32(&reader);
        uint8_t offset = 0;
        while (offset < sizeof mask && mask != 0xFFU << 8 * offset) offset++;
        if (offset == sizeof mask) return false;
        bitmap->offsets[i] = offset;
    }
    return true;
}

static const char *read_headers(Str bytes, Bitmap *bitmap)
{
    ByteReader reader = reader_at(bytes, FILE_HEADER_BYTES - sizeof(uint32_t));
    const ByteReader pixels = reader_at(bytes, bytes_u32(&reader));
    const uint32_t header_bytes = bytes_u32(&reader);
    bitmap->width = (int32_t)bytes_u32(&reader);
    const int64_t height = (int32_t)bytes_u32(&reader);
    bytes_u16(&reader); // planes
    bitmap->bits = bytes_u16(&reader);
    const uint32_t compression = bytes_u32(&reader);
    bytes_take(&reader, 3 * sizeof(uint32_t)); // the pixels' size, and the resolution
    bitmap->colour_count = bytes_u32(&reader);
    bytes_u32(&reader); // important colours
    if (reader.failed || pixels.failed) return cut_short;
    if (header_bytes < INFO_HEADER_BYTES) return "it is an OS/2 bitmap; save it as PNG";

    bitmap->starts_at_top = height < 0;
    bitmap->height = height < 0 ? -height : height;
    bitmap->pixels = pixels.rest;
    const unsigned bits = bitmap->bits;
    if (compression == PLAIN && (bits == 1 || bits == 4 || bits == PALETTE_BITS))
        return read_palette(reader_at(bytes, (size_t)FILE_HEADER_BYTES + header_bytes), bitmap);
    if (compression == PLAIN && (bits == 24 || bits == 32)) return NULL;
    if (compression == BIT_FIELDS && bits == 32 && read_bit_fields(reader, bitmap)) return NULL;
    return "it is compressed, or has less than 8 bits for each colour; save it as PNG";
}

// False if a pixel is not in the palette.
static bool decode_row(const Bitmap *bitmap, const uint8_t *row, Rgb *pixels)
{
    const size_t bits = bitmap->bits;
    const uint8_t *offsets = bitmap->offsets;
    for (size_t x = 0; x < (size_t)bitmap->width; x++) {
        const uint8_t *pixel = row + x * bits / 8;
        if (bits > PALETTE_BITS) {
            pixels[x] = (Rgb){pixel[offsets[0]], pixel[offsets[1]], pixel[offsets[2]]};
            continue;
        }
        const unsigned index = (unsigned)*pixel >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
        if (index >= bitmap->colour_count) return false;
        pixels[x] = bitmap->palette[index];
    }
    return true;
}

const char *bmp_rows_read(Arena *arena, Str bytes, const ImageSink *sink)
{
    Bitmap bitmap = {.offsets = {2, 1, 0}};
    const char *fault = read_headers(bytes, &bitmap);
    if (!fault) fault = image_size_fault(arena, bitmap.width, bitmap.height);
    if (fault) return fault;

    const uint32_t width = (uint32_t)bitmap.width;
    const uint32_t height = (uint32_t)bitmap.height;
    const size_t row_bytes = ((size_t)width * bitmap.bits + 31) / 32 * 4;
    if (bitmap.pixels.length / row_bytes < height) return cut_short;
    Rgb *pixels = ARENA_ARRAY(arena, Rgb, width);
    if (!pixels || !sink->begin(sink->context, width, height)) return NULL;
    for (uint32_t i = 0; i < height; i++) {
        if (!decode_row(&bitmap, (const uint8_t *)bitmap.pixels.start + i * row_bytes, pixels))
            return "a pixel is not in its palette";
        const uint32_t y = bitmap.starts_at_top ? i : height - 1 - i;
        sink->row(sink->context, &(ImageRow){y, 0, 1, pixels});
    }
    return NULL;
}
