// ESRI ASCII grids: a header, and then the heights from north to south.
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "parser/terrain/fields.h"
#include "parser/terrain/heightmap.h"

typedef enum { COLUMNS, ROWS, WEST, SOUTH, CELL, CELL_HEIGHT, NO_DATA, FIELD_COUNT } HeaderField;

typedef struct {
    const char *name;
    HeaderField field;
    bool is_centre; // of the south-west cell, and not its corner
} HeaderKey;

// The usual name of a field comes first.
static const HeaderKey keys[] = {
    {"ncols", COLUMNS, false},        {"nrows", ROWS, false},      {"xllcorner", WEST, false},
    {"xllcenter", WEST, true},        {"yllcorner", SOUTH, false}, {"yllcenter", SOUTH, true},
    {"cellsize", CELL, false},        {"dx", CELL, false},         {"dy", CELL_HEIGHT, false},
    {"NODATA_value", NO_DATA, false},
};

typedef struct {
    HeaderKey key; // without a name if the header lacks it
    Str value;
} HeaderEntry;

typedef struct {
    Diagnostics *diagnostics;
    Heightmap *map;
    Str rest;
    HeaderEntry header[FIELD_COUNT];
    float no_data;
    size_t count, room; // heights
} Reader;

static const HeaderKey *find_key(Str name)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (str_is(name, keys[i].name)) return &keys[i];
    }
    return NULL;
}

bool is_esri_grid(Str text)
{
    return find_key(take_word(&text)) != NULL && !str_starts_with(str_trim(text), STR("="));
}

// The header

static void report_unknown_key(const Reader *r, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        suggest_consider(&suggestion, str_from(keys[i].name));
    diag_suggest(diag_report(r->diagnostics, RULE_TERRAIN_SYNTAX, name,
                             "'%.*s' is not a key of an ESRI grid's header", STR_ARG(name)),
                 suggestion.best);
}

// header = { key value newline }
static bool read_entries(Reader *r)
{
    Str line;
    for (Str ahead = r->rest; take_line(&ahead, &line); r->rest = ahead) {
        const Str name = take_word(&line);
        if (!is_word_start(name.start[0]) || is_no_data_word(name)) break;
        const HeaderKey *key = find_key(name);
        if (!key) {
            report_unknown_key(r, name);
            return false;
        }
        HeaderEntry *entry = &r->header[key->field];
        if (entry->key.name) {
            diag_report(r->diagnostics, RULE_TERRAIN_SYNTAX, name, "the header has '%s' already",
                        entry->key.name);
            return false;
        }
        *entry = (HeaderEntry){*key, str_trim(line)};
    }
    return true;
}

static bool has_required_entries(const Reader *r, Str text)
{
    for (size_t i = 0; keys[i].field <= CELL; i++) {
        if (r->header[keys[i].field].key.name) continue;
        Diagnostic *diag = diag_report(r->diagnostics, RULE_TERRAIN_SYNTAX, take_word(&text),
                                       "the header of this grid has no '%s'", keys[i].name);
        diag_help(diag, "it needs ncols, nrows, xllcorner, yllcorner and cellsize");
        return false;
    }
    return true;
}

static bool read_side(const Reader *r, HeaderField field, uint32_t *side)
{
    const HeaderEntry entry = r->header[field];
    double value = 0;
    if (!number_parse_double(entry.value, &value) || value < 1 || value != floor(value)) {
        diag_report(r->diagnostics, RULE_TERRAIN_SYNTAX, entry.value,
                    "'%s' must be a whole number from 1", entry.key.name);
        return false;
    }
    if (value > LIMIT_TERRAIN_SIDE) {
        diag_report(r->diagnostics, RULE_INPUT_LIMIT, entry.value,
                    "this is more than the limit of %d heights a side", LIMIT_TERRAIN_SIDE);
        return false;
    }
    *side = (uint32_t)value;
    return true;
}

static bool read_cell(const Reader *r)
{
    Heightmap *map = r->map;
    const HeaderEntry height = r->header[r->header[CELL_HEIGHT].key.name ? CELL_HEIGHT : CELL];
    double cell_height = 0;
    map->cell_place = r->header[CELL].value;
    if (!read_coordinate(r->diagnostics, map->cell_place, "a cell size", &map->cell) ||
        !read_coordinate(r->diagnostics, height.value, "a cell size", &cell_height)) {
        return false;
    }
    if (map->cell > 0 && fabs(cell_height - map->cell) * map->rows < map->cell / 2) return true;
    diag_report(r->diagnostics, RULE_TERRAIN_CELL_SIZE, height.value,
                map->cell > 0 ? "the cells are not square; resample the grid"
                              : "a cell size must be more than 0");
    return false;
}

static bool read_edge(const Reader *r, HeaderField field, double *edge)
{
    if (!read_coordinate(r->diagnostics, r->header[field].value, "a coordinate", edge))
        return false;
    if (r->header[field].key.is_centre) *edge -= r->map->cell / 2;
    return true;
}

static bool read_no_data(Reader *r)
{
    const HeaderEntry entry = r->header[NO_DATA];
    r->no_data = entry.key.name ? NAN : USUAL_NO_DATA;
    if (!entry.key.name || is_no_data_word(entry.value) ||
        number_parse_float(entry.value, &r->no_data))
        return true;
    report_not_a_number(r->diagnostics, entry.value, "the value that stands for no data");
    return false;
}

// The heights

static bool read_height(const Reader *r, Str word, float *height)
{
    const bool is_number = number_parse_float(word, height);
    if (is_number ? *height == r->no_data || is_largest_float(*height) : is_no_data_word(word)) {
        *height = NAN;
    } else if (!is_number) {
        report_not_a_number(r->diagnostics, word, "a height");
        return false;
    } else if (fabsf(*height) > LIMIT_TERRAIN_HEIGHT) {
        Diagnostic *diag = diag_report(r->diagnostics, RULE_INPUT_LIMIT, word,
                                       "this height is further from 0 than the limit of %d m",
                                       LIMIT_TERRAIN_HEIGHT);
        diag_help(diag, "if it stands for no data, give it as NODATA_value in the header");
        return false;
    }
    return true;
}

// Heights past the last are counted, but not kept.
static bool read_line(Reader *r, Str line)
{
    for (; line.length > 0; r->count++) {
        float height = 0;
        if (!read_height(r, take_word(&line), &height)) return false;
        if (r->count < r->room) r->map->heights[r->count] = height;
    }
    return true;
}

// The format lets lines break anywhere, but a writer keeps to one width. Returns that width, which
// is a whole row unless the grid is plainly wrapped.
static size_t line_width(const Heightmap *map, Str rest)
{
    Str line = STR("");
    size_t words = 0;
    size_t lines = take_line(&rest, &line);
    while (take_word(&line).length > 0) words++;
    while (words != map->columns && take_line(&rest, &line)) lines++;
    const bool has_swapped_sides = words == map->rows && lines == map->columns;
    return lines == map->rows || has_swapped_sides ? map->columns : words;
}

static void report_ragged(const Reader *r, Str line, size_t found, size_t width)
{
    const Heightmap *map = r->map;
    Diagnostic *diag =
        diag_report(r->diagnostics, RULE_TERRAIN_GRID, take_word(&line),
                    "this line has %zu height%s, but %s %zu", found, found == 1 ? "" : "s",
                    width == map->columns ? "'ncols' is" : "the first has", width);
    if (found == map->rows && found == r->count) diag_help(diag, "are ncols and nrows swapped?");
}

// heights = { height }
static bool read_heights(Reader *r)
{
    const Heightmap *map = r->map;
    const size_t total = (size_t)map->columns * map->rows;
    const size_t width = line_width(map, r->rest);
    Str line;
    Str end = r->header[ROWS].value;
    while (take_line(&r->rest, &line)) {
        const size_t before = r->count;
        if (before >= total) {
            diag_report(r->diagnostics, RULE_TERRAIN_GRID, take_word(&line),
                        "the grid goes on after the %u rows that 'nrows' states", map->rows);
            return false;
        }
        if (!read_line(r, line)) return false;
        const size_t found = r->count - before;
        const bool may_be_short = r->count % map->columns == 0 || str_trim(r->rest).length == 0;
        if (found > width || (found < width && !may_be_short)) {
            report_ragged(r, line, found, width);
            return false;
        }
        end = (Str){str_end(line), 0};
    }
    if (r->count == total) return true;
    diag_report(r->diagnostics, RULE_TERRAIN_GRID, end,
                "the grid ends after %zu heights, but %u columns and %u rows make %zu", r->count,
                map->columns, map->rows, total);
    return false;
}

bool esri_read(Arena *arena, Str text, Diagnostics *diagnostics, Heightmap *map)
{
    Reader r = {diagnostics, map, .rest = text};
    map->format = "ESRI ASCII grid";
    if (!read_entries(&r) || !has_required_entries(&r, text) ||
        !read_side(&r, COLUMNS, &map->columns) || !read_side(&r, ROWS, &map->rows) ||
        !read_cell(&r) || !read_edge(&r, WEST, &map->west) || !read_edge(&r, SOUTH, &map->south) ||
        !read_no_data(&r)) {
        return false;
    }
    // A header alone must not be able to ask for much memory.
    const size_t most_in_text = r.rest.length / 2 + 1;
    r.room = (size_t)map->columns * map->rows;
    if (r.room > most_in_text) r.room = most_in_text;
    map->heights = arena_adopt(arena, memory_resize(arena->memory, NULL, r.room, sizeof(float)));
    return map->heights && read_heights(&r);
}
