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

bool take_first_row(Str *rest, Str *row)
{
    return take_row(rest, row) &&
           (!str_starts_with_nocase(*row, STR("sep=")) || take_row(rest, row));
}

// Where the first `separator` outside quotes is, or the row's length.
static size_t cell_length(Str row, char separator)
{
    bool is_quoted = false;
    size_t length = 0;
    for (; length < row.length && (is_quoted || row.start[length] != separator); length++)
        is_quoted ^= row.start[length] == '"';
    return length;
}

char separator_of(Str row, size_t count)
{
    for (const char *separator = ";\t,"; *separator; separator++) {
        if (!str_contains(row, *separator)) continue;
        size_t cells = 1;
        for (Str rest = row; cells < count; cells++) {
            const size_t length = cell_length(rest, *separator);
            if (length == rest.length) break;
            rest = str_skip(rest, length + 1);
        }
        if (cells == count) return *separator;
    }
    return '\0';
}

Str take_cell(Str *row, char separator)
{
    Str cell;
    if (separator) {
        const size_t length = cell_length(*row, separator);
        cell = str_trim((Str){row->start, length});
        *row = str_skip(*row, length + (length < row->length));
    } else {
        cell = take_word(row);
    }
    // A spreadsheet that keeps a cell's own quotes doubles them, and adds a pair.
    while (cell.length >= 2 && cell.start[0] == '"' && str_end(cell)[-1] == '"')
        cell = str_trim((Str){cell.start + 1, cell.length - 2});
    return cell;
}

bool is_no_data_word(Str word)
{
    static const char *const words[] = {"nan", "nan(ind)", "inf", "infinity", "na", "#n/a", "null"};
    if (word.length > 0 && (word.start[0] == '-' || word.start[0] == '+')) word = str_skip(word, 1);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (str_is(word, words[i])) return true;
    }
    return str_starts_with(word, STR("1.#"));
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
