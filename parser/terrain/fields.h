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

// The ways in which C libraries print a number that is none.
bool is_nan_word(Str word);

// `what` is such as "a height".
void report_not_a_number(Diagnostics *diagnostics, Str field, const char *what);

// False after reporting that the field is not a number, or too large for a place on Earth.
bool read_coordinate(Diagnostics *diagnostics, Str field, const char *what, double *value);

// False after reporting that the source is not text.
bool require_text(Diagnostics *diagnostics, const Source *source, const char *what);

#endif
