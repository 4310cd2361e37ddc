#include "parser/terrain/objects.h"

#include "parser/terrain/fields.h"

// Only the place matters, but the rest tells a whole line from a damaged one.
static const char *const field_names[] = {"an easting", "a northing", "a yaw",   "a pitch",
                                          "a roll",     "a scale",    "a height"};

static bool reject_line(Diagnostics *diagnostics, Str line)
{
    diag_report(diagnostics, RULE_TERRAIN_SYNTAX, line,
                "expected an object, as \"model\";x;y;yaw;pitch;roll;scale;height;");
    return false;
}

// A spreadsheet drops the quotes when it saves the list again.
static bool take_model(Str *rest, Str *model)
{
    if (rest->start[0] != '"') {
        *model = str_trim(str_cut(rest, ';'));
        return model->length > 0 && !str_contains(*model, '"');
    }
    *rest = str_skip(*rest, 1);
    *model = str_trim(str_cut(rest, '"'));
    return model->length > 0 && str_trim(str_cut(rest, ';')).length == 0;
}

// object = model 7 * ( ";" number )
static bool read_object(Diagnostics *diagnostics, Str line, PlacedObject *object)
{
    Str rest = line;
    double numbers[COUNT_OF(field_names)];
    if (!take_model(&rest, &object->model)) return reject_line(diagnostics, line);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (rest.length == 0) return reject_line(diagnostics, line);
        if (!read_coordinate(diagnostics, str_trim(str_cut(&rest, ';')), field_names[i],
                             &numbers[i])) {
            return false;
        }
    }
    object->x = numbers[0];
    object->y = numbers[1];
    return rest.length == 0 || reject_line(diagnostics, line);
}

bool objects_read(Memory *memory, const Source *source, Diagnostics *diagnostics,
                  ObjectList *objects)
{
    if (!require_text(diagnostics, source, "an object list")) return false;
    for (Str line, rest = source->text; take_row(&rest, &line);) {
        PlacedObject object;
        if (!read_object(diagnostics, line, &object) || !VEC_PUSH(memory, objects, object))
            return false;
    }
    return true;
}
