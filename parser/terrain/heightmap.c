#include "parser/terrain/heightmap.h"

#include "parser/terrain/image.h"
#include "parser/text.h"

// Exporters put either format in files of either name, so the content decides if it can.
static bool is_xyz(const Source *source)
{
    if (is_esri_grid(source->text)) return false;
    return !str_ends_with_nocase(str_from(source->location), STR(".asc")) ||
           xyz_starts_with_point(source->text);
}

bool looks_like_heightmap(const Source *source)
{
    if (source->fault && source->fault->is_binary) return is_tiff(source->bytes);
    return is_esri_grid(source->text) || xyz_starts_with_point(source->text);
}

static void report_binary(Diagnostics *diagnostics, const Source *source)
{
    if (!is_tiff(source->bytes)) {
        text_report_unreadable(diagnostics, RULE_INPUT_NOT_TEXT, source);
        return;
    }
    Diagnostic *diag = diag_report(diagnostics, RULE_INPUT_NOT_TEXT, (Str){source->text.start, 0},
                                   "this is a TIFF or GeoTIFF, and not the text of a heightmap");
    diag_help(
        diag,
        "convert it to an ESRI ASCII grid, as with 'gdal_translate -of AAIGrid in.tif out.asc'");
}

bool heightmap_read(Arena *arena, const Source *source, Diagnostics *diagnostics, Heightmap *map)
{
    *map = (Heightmap){0};
    if (source->encoding == ENCODING_BINARY) {
        report_binary(diagnostics, source);
        return false;
    }
    return (is_xyz(source) ? xyz_read : esri_read)(arena, source->text, diagnostics, map);
}
