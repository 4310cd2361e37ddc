#include "parser/terrain/heightmap.h"

#include "parser/terrain/fields.h"

// Exporters put either format in files of either name, so the content decides if it can.
static bool is_xyz(const Source *source)
{
    if (is_esri_grid(source->text)) return false;
    return !str_ends_with_nocase(str_from(source->location), STR(".asc")) ||
           xyz_starts_with_point(source->text);
}

bool heightmap_read(Arena *arena, const Source *source, Diagnostics *diagnostics, Heightmap *map)
{
    *map = (Heightmap){0};
    return require_text(diagnostics, source, "a heightmap") &&
           (is_xyz(source) ? xyz_read : esri_read)(arena, source->text, diagnostics, map);
}
