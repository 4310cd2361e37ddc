// PNG through libpng, which leaves by longjmp after an error. So all that must outlast one is in an
// arena, or in the frame of a caller.
#include <png.h>

#include "base/bytes.h"
#include "parser/terrain/image.h"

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

const char *png_rows_read(Arena *arena, Str bytes, const ImageSink *sink)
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
