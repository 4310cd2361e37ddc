#include "parser/terrain/image.h"

#include <png.h>

#include "base/bytes.h"
#include "base/limits.h"

_Static_assert(sizeof(Rgb) == 3, "libpng takes a row of pixels as bytes");

// NULL, or why a picture of that size is refused.
static const char *image_size_fault(Arena *arena, int64_t width, int64_t height)
{
    if (width < 1 || height < 1) return "it has no pixels";
    if (width <= LIMIT_MASK_SIDE && height <= LIMIT_MASK_SIDE) return NULL;
    const char *fault =
        arena_format(arena, "it has more than the limit of %d pixels a side", LIMIT_MASK_SIDE);
    return fault ? fault : "it is too large";
}

bool is_tiff(Str bytes)
{
    // The last two are BigTIFF's.
    return str_starts_with(bytes, STR("II*")) || str_starts_with(bytes, STR("MM\0*")) ||
           str_starts_with(bytes, STR("II+")) || str_starts_with(bytes, STR("MM\0+"));
}

// Windows bitmaps that are not compressed: with a palette, or 24 or 32 bits a pixel.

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

static const char *bmp_rows_read(Arena *arena, Str bytes, const ImageSink *sink)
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

// PNG through libpng, which leaves by longjmp after an error. So all that must outlast one is in an
// arena, or in the frame of a caller.

typedef struct {
    Arena *arena;
    ByteReader input;
    const char *fault;
} Reading;

static void *allocate(png_structp png, png_alloc_size_t size)
{
    return memory_resize(png_get_mem_ptr(png), NULL, size, 1);
}

static void release(png_structp png, void *block)
{
    memory_free(png_get_mem_ptr(png), block);
}

static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void give_up(png_structp png, const char *message)
{
    Reading *reading = png_get_error_ptr(png);
    if (reading) {
        const char *kept = arena_string(reading->arena, str_from(message));
        reading->fault = kept ? kept : "memory ran out";
    }
    png_longjmp(png, 1);
}

// Reading

static void take_bytes(png_structp png, png_bytep to, size_t count)
{
    ByteReader *input = png_get_io_ptr(png);
    const Str taken = bytes_take(input, count);
    if (input->failed) png_error(png, "it is cut short");
    memcpy(to, taken.start, count);
}

// The rows and columns that each pass of an interlaced picture starts at, and moves by.
typedef struct {
    uint8_t top, left, down, across;
} Pass;

static const Pass whole_picture = {0, 0, 1, 1};
static const Pass adam7[] = {{0, 0, 8, 8}, {0, 4, 8, 8}, {4, 0, 8, 4}, {0, 2, 4, 4},
                             {2, 0, 4, 2}, {0, 1, 2, 2}, {1, 0, 2, 1}};

static void read_picture(png_structp png, png_infop info, Arena *arena, const ImageSink *sink)
{
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info);
    const uint32_t height = png_get_image_height(png, info);
    const char *fault = image_size_fault(arena, width, height);
    if (fault) png_error(png, fault);
    Rgb *pixels = ARENA_ARRAY(arena, Rgb, width);
    if (!pixels || !sink->begin(sink->context, width, height)) return;

    png_set_expand(png);
    png_set_strip_16(png);
    png_set_strip_alpha(png);
    png_set_gray_to_rgb(png);
    png_read_update_info(png, info);
    const bool is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    for (size_t i = 0; i < (is_interlaced ? COUNT_OF(adam7) : 1); i++) {
        const Pass pass = is_interlaced ? adam7[i] : whole_picture;
        for (uint32_t y = pass.top; y < height && pass.left < width; y += pass.down) {
            png_read_row(png, (png_bytep)pixels, NULL);
            sink->row(sink->context, &(ImageRow){y, pass.left, pass.across, pixels});
        }
    }
    png_read_end(png, NULL);
}

static void read_guarded(png_structp png, png_infop info, Reading *reading, const ImageSink *sink)
{
    if (setjmp(png_jmpbuf(png))) return;
    png_set_read_fn(png, &reading->input, take_bytes);
    read_picture(png, info, reading->arena, sink);
}

static const char *png_rows_read(Arena *arena, Str bytes, const ImageSink *sink)
{
    Reading reading = {arena, .input.rest = bytes};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reading, give_up,
                                               ignore_warning, arena->memory, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (info) read_guarded(png, info, &reading, sink);
    const char *fault = info ? reading.fault : "libpng cannot be started";
    png_destroy_read_struct(&png, &info, NULL);
    return fault;
}

const char *image_read(Arena *arena, Str bytes, const ImageSink *sink)
{
    if (str_starts_with(bytes, STR("\x89PNG"))) return png_rows_read(arena, bytes, sink);
    if (str_starts_with(bytes, STR("BM"))) return bmp_rows_read(arena, bytes, sink);
    return is_tiff(bytes) ? "it is a TIFF; save it as PNG or BMP" : "it is neither a PNG nor a BMP";
}

// Writing

// NOLINTNEXTLINE(readability-non-const-parameter): the type is libpng's
static void put_bytes(png_structp png, png_bytep bytes, size_t count)
{
    buffer_append(png_get_io_ptr(png), (Str){(const char *)bytes, count});
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static bool write_guarded(png_structp png, png_infop info, const Rgb *pixels, uint32_t width,
                          uint32_t height)
{
    enum { BIT_DEPTH = 8, QUICK_COMPRESSION = 2 };
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, width, height, BIT_DEPTH, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, QUICK_COMPRESSION);
    png_write_info(png, info);
    for (size_t y = 0; y < height; y++) png_write_row(png, (png_const_bytep)(pixels + y * width));
    png_write_end(png, NULL);
    return true;
}

void png_put(Buffer *out, const Rgb *pixels, uint32_t width, uint32_t height)
{
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, give_up,
                                                ignore_warning, out->memory, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, put_bytes, flush_nothing);
    if (!info || !write_guarded(png, info, pixels, width, height)) out->memory->exhausted = true;
    png_destroy_write_struct(&png, &info);
}
