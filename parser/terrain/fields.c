#include "parser/terrain/fields.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"

bool take_line(Str *rest, Str *line)
{
    while (rest->length > 0) {
        *line = str_trim(str_cut(rest, '\n'));
        if (line->length > 0) return true;
    }
    return false;
}

bool take_row(Str *rest, Str *row)
{
    while (take_line(rest, row)) {
        while (row->length > 0 && (str_end(*row)[-1] == ';' || str_end(*row)[-1] == ',' ||
                                   is_space(str_end(*row)[-1])))
            row->length--;
        if (row->length > 0) return true;
    }
    return false;
}

bool is_nan_word(Str word)
{
    return str_is(word, "nan") || str_is(word, "-nan") || str_is(word, "-nan(ind)") ||
           str_is(word, "1.#qnan");
}

static bool has_decimal_comma(Str text)
{
    for (size_t i = 1; i + 1 < text.length; i++) {
        if (text.start[i] == ',' && is_digit(text.start[i - 1]) && is_digit(text.start[i + 1]))
            return true;
    }
    return false;
}

void report_not_a_number(Diagnostics *diagnostics, Str field, const char *what)
{
    Diagnostic *diag = diag_report(diagnostics, RULE_TERRAIN_SYNTAX, field,
                                   "expected %s, but '%.*s' is not a number", what, STR_ARG(field));
    if (has_decimal_comma(field))
        diag_help(diag, "if that is a decimal comma, export the file again with decimal points");
}

bool read_coordinate(Diagnostics *diagnostics, Str field, const char *what, double *value)
{
    if (!number_parse_double(field, value)) {
        report_not_a_number(diagnostics, field, what);
        return false;
    }
    if (fabs(*value) <= LIMIT_MAGNITUDE) return true;
    diag_report(diagnostics, RULE_INPUT_LIMIT, field,
                "this is further from 0 than the limit of %d for %s", LIMIT_MAGNITUDE, what);
    return false;
}

bool require_text(Diagnostics *diagnostics, const Source *source, const char *what)
{
    if (source->encoding != ENCODING_BINARY) return true;
    diag_report(diagnostics, RULE_INPUT_NOT_TEXT, (Str){source->text.start, 0},
                "this is binary data, and not the text of %s", what);
    return false;
}
