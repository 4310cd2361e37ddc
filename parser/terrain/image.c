#include "parser/terrain/image.h"

#include "base/limits.h"

_Static_assert(sizeof(Rgb) == 3, "libpng takes a row of pixels as bytes");

const char *image_size_fault(Arena *arena, int64_t width, int64_t height)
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

const char *image_read(Arena *arena, Str bytes, const ImageSink *sink)
{
    if (str_starts_with(bytes, STR("\x89PNG"))) return png_rows_read(arena, bytes, sink);
    if (str_starts_with(bytes, STR("BM"))) return bmp_rows_read(arena, bytes, sink);
    return is_tiff(bytes) ? "it is a TIFF; save it as PNG or BMP" : "it is neither a PNG nor a BMP";
}
