// XYZ: a line for each point of a grid, in any order. A first pass finds the grid, and a second
// puts the heights in it.
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "parser/terrain/fields.h"
#include "parser/terrain/heightmap.h"

enum { EASTING, NORTHING, HEIGHT, FIELD_COUNT };

#define MOST_OFF_GRID 0.1 // in cells; coordinates are rounded when they are written
#define UNSET INFINITY

typedef struct {
    Str line;
    double at[2];
    float height;
} Point;

// Along one axis.
typedef struct {
    double low, high;
    double least_move; // from one point to the next; infinite if there is none
} Spread;

typedef struct {
    size_t count;
    Spread axes[2];
    Str first_line;
} Survey;

static bool split_at(Str line, char separator, Str fields[FIELD_COUNT])
{
    for (size_t i = 0; i < FIELD_COUNT; i++) fields[i] = take_cell(&line, separator);
    return fields[HEIGHT].length > 0 && line.length == 0;
}

// A line has one kind of separator, so a decimal comma never passes for one.
static bool split(Str line, Str fields[FIELD_COUNT])
{
    const char separator = separator_of(line, FIELD_COUNT);
    return (separator && split_at(line, separator, fields)) || split_at(line, '\0', fields);
}

// A table has an empty cell where there is no data. Unless that is quoted, the separator before it
// is just past the end of the row, in the text that the row was taken from.
static bool split_without_height(Str row, Str fields[FIELD_COUNT])
{
    const char separator = separator_of(row, FIELD_COUNT - 1);
    if (!separator || (*str_end(row) != separator && !separator_of(row, FIELD_COUNT))) return false;
    fields[EASTING] = take_cell(&row, separator);
    fields[NORTHING] = take_cell(&row, separator);
    fields[HEIGHT] = take_cell(&row, separator);
    return fields[HEIGHT].length == 0 && row.length == 0;
}

static bool split_point(Str row, Str fields[FIELD_COUNT])
{
    return split(row, fields) || split_without_height(row, fields);
}

static bool is_title(Str field)
{
    return field.length > 0 &&
           (is_word_start(*field.start) || *field.start == '#' || (*field.start & 0x80));
}

// Takes off what some writers put before the points. Returns the line of titles, if there is one.
static Str take_titles(Str *text)
{
    Str rest = *text;
    Str line;
    Str fields[FIELD_COUNT];
    if (!take_first_row(&rest, &line)) return STR("");
    const bool has_titles =
        split(line, fields) && is_title(fields[EASTING]) && is_title(fields[NORTHING]);
    *text = has_titles ? rest : str_between(line.start, str_end(rest));
    return has_titles ? line : STR("");
}

bool xyz_starts_with_point(Str text)
{
    Str line;
    Str fields[FIELD_COUNT];
    double number = 0;
    take_titles(&text);
    return take_row(&text, &line) && split_point(line, fields) &&
           number_parse_double(fields[EASTING], &number);
}

// False after reporting an order of the columns that would mirror the terrain.
static bool skip_titles(Diagnostics *diagnostics, Str *text)
{
    const Str titles = take_titles(text);
    const Str word = str_leading_word(str_skip(titles, str_starts_with(titles, STR("\""))));
    if (!str_is(word, "y") && !str_starts_with_nocase(word, STR("north")) &&
        !str_starts_with_nocase(word, STR("lat")))
        return true;
    diag_report(diagnostics, RULE_TERRAIN_SYNTAX, titles,
                "the columns must be in the order easting, northing, height");
    return false;
}

// There is no header to say what stands for no data. So any impossible depth does, and so do the
// usual marks: a row of nines, and the largest value of each of GDAL's types.
static bool stands_for_no_data(float height)
{
    static const float marks[] = {
        USUAL_NO_DATA,    9999, 99999, 999999, INT16_MAX, UINT16_MAX, (float)INT32_MAX,
        (float)UINT32_MAX};
    for (size_t i = 0; fabsf(height) >= 9999 && i < COUNT_OF(marks); i++) {
        if (height == marks[i]) return true;
    }
    return height < -LIMIT_TERRAIN_HEIGHT || is_largest_float(height);
}

static bool read_height(Diagnostics *diagnostics, Str field, float *height)
{
    const bool is_number = number_parse_float(field, height);
    if (is_number ? stands_for_no_data(*height) : field.length == 0 || is_no_data_word(field)) {
        *height = NAN;
    } else if (!is_number) {
        report_not_a_number(diagnostics, field, "a height");
        return false;
    } else if (*height > LIMIT_TERRAIN_HEIGHT) {
        diag_help(diag_report(diagnostics, RULE_INPUT_LIMIT, field,
                              "this height is above the limit of %d m", LIMIT_TERRAIN_HEIGHT),
                  "if it stands for no data, write -9999 in its place");
        return false;
    }
    return true;
}

// point = easting separator northing separator height
static bool read_point(Diagnostics *diagnostics, Point *point)
{
    Str fields[FIELD_COUNT];
    if (!split_point(point->line, fields)) {
        diag_report(diagnostics, RULE_TERRAIN_SYNTAX, point->line,
                    "expected three numbers: easting, northing and height");
        return false;
    }
    return read_coordinate(diagnostics, fields[EASTING], "an easting", &point->at[EASTING]) &&
           read_coordinate(diagnostics, fields[NORTHING], "a northing", &point->at[NORTHING]) &&
           read_height(diagnostics, fields[HEIGHT], &point->height);
}

static bool survey_points(Diagnostics *diagnostics, Str rest, Survey *survey)
{
    const Spread nothing = {HUGE_VAL, -HUGE_VAL, HUGE_VAL};
    *survey = (Survey){0, {nothing, nothing}, {rest.start, 0}};
    for (Point point, last = {0}; take_row(&rest, &point.line); last = point) {
        if (!read_point(diagnostics, &point)) return false;
        if (survey->count++ == 0) {
            survey->first_line = point.line;
            last = point;
        }
        for (size_t axis = EASTING; axis <= NORTHING; axis++) {
            Spread *spread = &survey->axes[axis];
            const double move = fabs(point.at[axis] - last.at[axis]);
            if (point.at[axis] < spread->low) spread->low = point.at[axis];
            if (point.at[axis] > spread->high) spread->high = point.at[axis];
            if (move > 0 && move < spread->least_move) spread->least_move = move;
        }
    }
    return true;
}

static double points_along(double length, double cell)
{
    return round(length / cell) + 1;
}

// A whole grid of n points has (width / cell + 1)(height / cell + 1) = n, which rounded coordinates
// do not upset. If no cell fits that, the distance between neighbours leads to what is wrong.
static double find_cell(const Survey *survey, double width, double height)
{
    const double others = (double)survey->count - 1;
    const double sum = width + height;
    const double cell = (sum + sqrt(sum * sum + 4 * width * height * others)) / (2 * others);
    const bool is_whole =
        points_along(fmin(width, height), cell) >= 2 &&
        points_along(width, cell) * points_along(height, cell) == (double)survey->count;
    return is_whole ? cell
                    : fmin(survey->axes[EASTING].least_move, survey->axes[NORTHING].least_move);
}

static bool find_grid(Diagnostics *diagnostics, const Survey *survey, Heightmap *map)
{
    const Spread x = survey->axes[EASTING];
    const Spread y = survey->axes[NORTHING];
    map->cell_place = survey->first_line;
    if (!(x.low < x.high && y.low < y.high)) {
        diag_report(diagnostics, RULE_TERRAIN_GRID, survey->first_line,
                    "a grid needs points in at least two rows and two columns");
        return false;
    }
    map->cell = find_cell(survey, x.high - x.low, y.high - y.low);
    const double columns = points_along(x.high - x.low, map->cell);
    const double rows = points_along(y.high - y.low, map->cell);
    if (!(columns * rows <= 2 * (double)survey->count)) {
        Diagnostic *diag =
            diag_report(diagnostics, RULE_TERRAIN_GRID, survey->first_line,
                        "these %zu points are not a grid of square cells", survey->count);
        diag_help(diag, "resample them to one");
        return false;
    }
    if (columns > LIMIT_TERRAIN_SIDE || rows > LIMIT_TERRAIN_SIDE) {
        diag_report(diagnostics, RULE_INPUT_LIMIT, survey->first_line,
                    "this grid has more than the limit of %d heights a side", LIMIT_TERRAIN_SIDE);
        return false;
    }
    map->columns = (uint32_t)columns;
    map->rows = (uint32_t)rows;
    map->west = x.low - map->cell / 2;
    map->south = y.low - map->cell / 2;
    return true;
}

// Which of `count` cells a distance from the edge is at the centre of. False if none.
static bool find_index(double distance, double cell, uint32_t count, size_t *index)
{
    const double cells = distance / cell;
    if (!(cells >= 0 && cells < count)) return false;
    *index = (size_t)cells;
    return fabs(cells - (double)*index - 0.5) <= MOST_OFF_GRID;
}

static bool place_point(Diagnostics *diagnostics, const Point *point, const Heightmap *map)
{
    size_t column = 0;
    size_t row = 0;
    if (!find_index(point->at[EASTING] - map->west, map->cell, map->columns, &column) ||
        !find_index(point->at[NORTHING] - map->south, map->cell, map->rows, &row)) {
        diag_report(diagnostics, RULE_TERRAIN_GRID, point->line,
                    "this point is not on a grid of square cells, %s a side",
                    number_format_rounded(map->cell, 6).text);
        return false;
    }
    float *height = &map->heights[(map->rows - 1 - row) * map->columns + column];
    if (*height != UNSET) {
        diag_report(diagnostics, RULE_TERRAIN_GRID, point->line,
                    "an earlier line has this point already");
        return false;
    }
    *height = point->height;
    return true;
}

static void report_gaps(Diagnostics *diagnostics, Str text, size_t count, const Heightmap *map)
{
    size_t first = 0;
    while (map->heights[first] != UNSET) first++;
    const size_t column = first % map->columns;
    const size_t row = map->rows - 1 - first / map->columns;
    diag_report(diagnostics, RULE_TERRAIN_GRID, (Str){str_end(str_trim(text)), 0},
                "the file ends with %zu of its grid's %u x %u points; one that it lacks is %s %s",
                count, map->columns, map->rows,
                number_format_rounded(map->west + ((double)column + 0.5) * map->cell, 10).text,
                number_format_rounded(map->south + ((double)row + 0.5) * map->cell, 10).text);
}

bool xyz_read(Arena *arena, Str text, Diagnostics *diagnostics, Heightmap *map)
{
    Str rest = text;
    Survey survey;
    map->format = "XYZ grid";
    if (!skip_titles(diagnostics, &rest) || !survey_points(diagnostics, rest, &survey) ||
        !find_grid(diagnostics, &survey, map))
        return false;
    const size_t total = (size_t)map->columns * map->rows;
    map->heights = ARENA_ARRAY(arena, float, total);
    if (!map->heights) return false;
    for (size_t i = 0; i < total; i++) map->heights[i] = UNSET;

    for (Point point; take_row(&rest, &point.line);) {
        if (!read_point(diagnostics, &point) || !place_point(diagnostics, &point, map))
            return false;
    }
    if (survey.count < total) report_gaps(diagnostics, text, survey.count, map);
    return survey.count == total;
}
