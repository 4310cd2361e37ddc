#include "parser/terrain/objects.h"

#include "base/number.h"
#include "parser/terrain/fields.h"
#include "parser/text.h"

// Only the place matters, but the rest tells a whole line from a damaged one.
static const char *const field_names[] = {"an easting", "a northing", "a yaw",   "a pitch",
                                          "a roll",     "a scale",    "a height"};

static bool reject_line(Diagnostics *diagnostics, Str line)
{
    diag_report(diagnostics, RULE_TERRAIN_SYNTAX, line,
                "expected an object, as \"model\";x;y;yaw;pitch;roll;scale;height;");
    return false;
}

typedef struct {
    Str model;
    Str numbers[COUNT_OF(field_names)];
} Cells;

// A spreadsheet that saves the list again chooses its own separator and quotes.
static bool split(Str line, Cells *cells)
{
    const char separator = separator_of(line, 1 + COUNT_OF(cells->numbers));
    if (!separator) return false;
    cells->model = take_cell(&line, separator);
    for (size_t i = 0; i < COUNT_OF(cells->numbers); i++)
        cells->numbers[i] = take_cell(&line, separator);
    return cells->model.length > 0 && !str_contains(cells->model, '"') && line.length == 0;
}

static bool is_row_of_titles(Str line)
{
    Cells cells;
    if (!split(line, &cells)) return false;
    for (size_t i = 0; i < COUNT_OF(cells.numbers); i++) {
        const Str cell = cells.numbers[i];
        if (cell.length == 0 || !(is_word_start(cell.start[0]) || cell.start[0] & 0x80))
            return false;
    }
    return true;
}

static bool take_first_object(Str *rest, Str *line)
{
    return take_first_row(rest, line) && (!is_row_of_titles(*line) || take_row(rest, line));
}

bool looks_like_objects(Str text)
{
    Str line;
    Cells cells;
    double number = 0;
    bool is_object = take_first_object(&text, &line) && split(line, &cells);
    for (size_t i = 0; is_object && i < COUNT_OF(cells.numbers); i++)
        is_object = number_parse_double(cells.numbers[i], &number);
    return is_object;
}

// object = model 7 * ( separator number )
static bool read_object(Diagnostics *diagnostics, Str line, PlacedObject *object)
{
    Cells cells;
    double numbers[COUNT_OF(field_names)];
    if (!split(line, &cells)) return reject_line(diagnostics, line);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!read_coordinate(diagnostics, cells.numbers[i], field_names[i], &numbers[i]))
            return false;
    }
    *object = (PlacedObject){.model = cells.model, .x = numbers[0], .y = numbers[1]};
    // Otherwise the scenario's patterns could miss the model.
    return text_check_utf8(diagnostics, RULE_TERRAIN_SYNTAX, cells.model, SKIP_NOTHING);
}

bool objects_read(Memory *memory, const Source *source, Diagnostics *diagnostics,
                  ObjectList *objects)
{
    Str rest = source->text;
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(diagnostics, RULE_INPUT_NOT_TEXT, source);
        return false;
    }
    Str line;
    for (bool has_line = take_first_object(&rest, &line); has_line;
         has_line = take_row(&rest, &line)) {
        PlacedObject object;
        if (!read_object(diagnostics, line, &object) || !VEC_PUSH(memory, objects, object))
            return false;
    }
    return true;
}
