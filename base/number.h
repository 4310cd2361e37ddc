// Numbers to and from text, correctly rounded and the same in every locale.
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/str.h"

// The length of the unsigned decimal that `text` starts with (3, 0.5, .5, 3., 1e-002), or 0.
size_t number_scan(Str text);

// Each takes the whole of `text` or fails. A sign may lead. Too large a decimal gives infinity.
bool number_parse_float(Str text, float *value);
bool number_parse_double(Str text, double *value);
bool number_parse_integer(Str text, int64_t *value);

// The value of a hexadecimal digit, or -1.
int number_hex_digit(char c);

typedef struct {
    char text[32];
} NumberText;

// The fewest digits that read back as `value`; also "inf", "-inf" and "nan".
NumberText number_format(float value);

// The same, but never like an integer: "2.0", "-0.0", and "1e999" for infinity.
NumberText number_format_as_float(float value);

// At most `digits` significant digits, from 1 to 17.
NumberText number_format_rounded(double value, int digits);

// At most `decimals` digits after the point, from 0 to 6, and no trailing zeros.
NumberText number_format_decimals(double value, int decimals);

#endif
