// The C library does the rounding, except when it would be slow: see read_short.
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/os/os.h"

enum {
    EXACT_FLOAT_DIGITS = 7, // every whole number of so many digits is exact
    EXACT_DOUBLE_DIGITS = 15,
    PLAIN_FROM = -6, // decimal exponents that are written without "e"
    PLAIN_TO = 15,
};

static size_t count_digits(Str text, size_t from)
{
    size_t end = from;
    while (end < text.length && is_digit(text.start[end])) end++;
    return end - from;
}

static bool is_sign(Str text, size_t at)
{
    return at < text.length && (text.start[at] == '-' || text.start[at] == '+');
}

size_t number_scan(Str text)
{
    const size_t whole = count_digits(text, 0);
    const bool has_point = whole < text.length && text.start[whole] == '.';
    const size_t fraction = has_point ? count_digits(text, whole + 1) : 0;
    if (whole + fraction == 0) return 0;

    const size_t length = whole + has_point + fraction;
    if (length == text.length || to_lower(text.start[length]) != 'e') return length;
    const size_t exponent_start = length + 1 + is_sign(text, length + 1);
    const size_t exponent = count_digits(text, exponent_start);
    return exponent > 0 ? exponent_start + exponent : length;
}

static bool read_any(Str text, bool is_float, double *value)
{
    const Str digits = str_skip(text, is_sign(text, 0));
    return digits.length > 0 && number_scan(digits) == digits.length &&
           os_parse_decimal(text, is_float, value);
}

// A decimal without an exponent, as its digits and the power of ten to divide them by.
typedef struct {
    double digits, divisor;
} Fraction;

// Most numbers are short. If a type holds both parts exactly, one division rounds correctly
// (Clinger's fast path). Heightmaps and maps are mostly such numbers, and strtod is much slower.
static bool read_short(Str text, size_t most_digits, Fraction *fraction)
{
    const Str rest = str_skip(text, is_sign(text, 0));
    if (FLT_EVAL_METHOD != 0 || rest.length > most_digits + 1) return false;
    int64_t digits = 0;
    int64_t divisor = 1;
    bool has_point = false;
    for (size_t i = 0; i < rest.length; i++) {
        if (is_digit(rest.start[i])) {
            digits = digits * 10 + (rest.start[i] - '0');
            if (has_point) divisor *= 10;
        } else if (rest.start[i] == '.' && !has_point) {
            has_point = true;
        } else {
            return false;
        }
    }
    const size_t count = rest.length - has_point;
    if (count == 0 || count > most_digits) return false;
    *fraction =
        (Fraction){text.start[0] == '-' ? -(double)digits : (double)digits, (double)divisor};
    return true;
}

bool number_parse_float(Str text, float *value)
{
    Fraction fraction;
    if (read_short(text, EXACT_FLOAT_DIGITS, &fraction)) {
        *value = (float)fraction.digits / (float)fraction.divisor;
        return true;
    }
    double rounded = 0;
    if (!read_any(text, true, &rounded)) return false;
    *value = (float)rounded;
    return true;
}

bool number_parse_double(Str text, double *value)
{
    Fraction fraction;
    if (read_short(text, EXACT_DOUBLE_DIGITS, &fraction)) {
        *value = fraction.digits / fraction.divisor;
        return true;
    }
    return read_any(text, false, value);
}

bool number_parse_integer(Str text, int64_t *value)
{
    const Str digits = str_skip(text, is_sign(text, 0));
    if (digits.length == 0 || count_digits(digits, 0) != digits.length) return false;

    int64_t magnitude = 0;
    for (size_t i = 0; i < digits.length; i++) {
        const int digit = digits.start[i] - '0';
        if (magnitude > (INT64_MAX - digit) / 10) return false;
        magnitude = magnitude * 10 + digit;
    }
    *value = text.start[0] == '-' ? -magnitude : magnitude;
    return true;
}

int number_hex_digit(char c)
{
    if (is_digit(c)) return c - '0';
    return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

// Writes digits[0].digits[1]... times ten to the `exponent`.
static NumberText lay_out(bool is_negative, Str digits, int exponent)
{
    NumberText out = {{0}};
    char *next = out.text;
    if (is_negative) *next++ = '-';

    const bool is_plain = exponent >= PLAIN_FROM && exponent <= PLAIN_TO;
    const int units = is_plain ? exponent : 0; // which digit stands before the point
    const int count = (int)digits.length;
    for (int i = units < 0 ? units : 0; i < count || i <= units; i++) {
        *next++ = (char)(i >= 0 && i < count ? digits.start[i] : '0');
        if (i == units && i + 1 < count) *next++ = '.';
    }
    if (!is_plain) snprintf(next, (size_t)(out.text + sizeof out.text - next), "e%d", exponent);
    return out;
}

NumberText number_format_rounded(double value, int digits)
{
    if (isnan(value)) return (NumberText){"nan"};
    if (isinf(value)) return value > 0 ? (NumberText){"inf"} : (NumberText){"-inf"};

    char printed[48]; // only its digits are used, since the locale chooses its decimal point
    snprintf(printed, sizeof printed, "%.*e", digits - 1, fabs(value));
    const char *exponent = strrchr(printed, 'e');
    size_t count = 0;
    for (const char *c = printed; c < exponent; c++) {
        if (is_digit(*c)) printed[count++] = *c;
    }
    while (count > 1 && printed[count - 1] == '0') count--;
    return lay_out(value < 0, (Str){printed, count}, (int)strtol(exponent + 1, NULL, 10));
}

NumberText number_format(float value)
{
    for (int digits = 1; digits < FLT_DECIMAL_DIG; digits++) {
        const NumberText text = number_format_rounded((double)value, digits);
        float read_back = 0;
        if (!number_parse_float(str_from(text.text), &read_back) || read_back == value) return text;
    }
    return number_format_rounded((double)value, FLT_DECIMAL_DIG);
}

NumberText number_format_as_float(float value)
{
    if (isinf(value)) return value > 0 ? (NumberText){"1e999"} : (NumberText){"-1e999"};
    if (value == 0 && signbit(value)) return (NumberText){"-0.0"};
    NumberText number = number_format(value);
    if (!strpbrk(number.text, ".en")) memcpy(number.text + strlen(number.text), ".0", sizeof ".0");
    return number;
}

NumberText number_format_decimals(double value, int decimals)
{
    double scale = 1;
    for (int i = 0; i < decimals; i++) scale *= 10;
    const double scaled = round(fabs(value) * scale);
    if (!(scaled < 1e18)) return number_format_rounded(value, DBL_DIG);
    if (scaled == 0) return (NumberText){"0"};

    char digits[24];
    size_t count = (size_t)snprintf(digits, sizeof digits, "%lld", (long long)scaled);
    const int exponent = (int)count - 1 - decimals;
    while (digits[count - 1] == '0') count--;
    return lay_out(value < 0, (Str){digits, count}, exponent);
}
