// The lines and numbers that the text formats of terrains are made of.
#ifndef PARSER_TERRAIN_FIELDS_H
#define PARSER_TERRAIN_FIELDS_H

#include "base/diagnostic.h"

// Takes the next line that is not blank off `rest`, and trims it. False at the end.
bool take_line(Str *rest, Str *line);

// The same, without the separators with which a spreadsheet pads short and empty rows.
bool take_row(Str *rest, Str *row);

// Takes the next run of characters other than white space off `rest`. Empty at the end.
static inline Str take_word(Str *rest)
{
    const char *const end = str_end(*rest);
    const char *start = rest->start;
    while (start < end && is_space(*start)) start++;
    const char *stop = start;
    while (stop < end && !is_space(*stop)) stop++;
    *rest = str_between(stop, end);
    return str_between(start, stop);
}

// The same as take_row, for the first row of a file. It skips Excel's "sep=;".
bool take_first_row(Str *rest, Str *row);

// Which of ';', a tab and ',' parts the row into `count` cells or more, or '\0' if none does.
char separator_of(Str row, size_t count);

// Takes the next cell off `row`, without blanks and quotes round it. With '\0' as the separator,
// cells are words.
Str take_cell(Str *row, char separator);

// The ways in which C libraries, R and spreadsheets print a number that is missing or infinite.
bool is_no_data_word(Str word);

// GDAL marks gaps with the largest float of either sign, which writers round in different ways.
static inline bool is_largest_float(float value)
{
    return value > 1e30F || value < -1e30F;
}

// `what` is such as "a height".
void report_not_a_number(Diagnostics *diagnostics, Str field, const char *what);

// False after reporting that the field is not a number, or too large for a place on Earth.
bool read_coordinate(Diagnostics *diagnostics, Str field, const char *what, double *value);

#endif
