#include "parser/config/tree.h"

#include "base/maths.h"
#include "base/number.h"

Str cfg_text(const CfgValue *value)
{
    return value->is_derived ? value->derived->text : (Str){value->text, value->length};
}

Str cfg_spelling(const CfgValue *value)
{
    return value->is_derived ? value->derived->spelling : (Str){value->text, value->length};
}

Str cfg_value_place(const CfgEntry *entry)
{
    const bool is_scalar = cfg_has_value(entry) && entry->value.kind != CFG_ARRAY;
    return is_scalar ? cfg_spelling(&entry->value) : cfg_name(entry);
}

// Hexadecimal is a bit pattern, which wraps at 32 bits.
static bool parse_hexadecimal(Str text, int64_t *value)
{
    if (text.length <= 2 || !str_starts_with_nocase(text, STR("0x"))) return false;
    uint32_t bits = 0;
    for (size_t i = 2; i < text.length; i++) {
        const int digit = number_hex_digit(text.start[i]);
        if (digit < 0) return false;
        bits = bits << 4 | (uint32_t)digit;
    }
    *value = bits > INT32_MAX ? (int64_t)bits - (INT64_C(1) << 32) : bits;
    return true;
}

// db-10 is ten decibels below 1.
static bool parse_decibels(Str text, float *value)
{
    double decibels = 0;
    if (!str_starts_with(text, STR("db")) || !number_parse_double(str_skip(text, 2), &decibels)) {
        return false;
    }
    *value = (float)maths_exp(decibels / 20 * maths_log(10));
    return true;
}

CfgScalar cfg_scalar(const CfgValue *value)
{
    CfgScalar scalar = {CFG_STRING, .text = cfg_text(value)};
    if (value->kind != CFG_BARE) return scalar;

    if (number_parse_integer(scalar.text, &scalar.integer) ||
        parse_hexadecimal(scalar.text, &scalar.integer)) {
        scalar.type = CFG_INTEGER;
        scalar.real = (float)scalar.integer;
    } else if (number_parse_float(scalar.text, &scalar.real) ||
               parse_decibels(scalar.text, &scalar.real)) {
        scalar.type = CFG_FLOAT;
    }
    return scalar;
}
