#include "parser/config/tree.h"

#include <math.h>

#include "base/bytes.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/unicode.h"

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

static CfgScalar stored_number(const CfgValue *value)
{
    ByteReader reader = {.rest = cfg_text(value)};
    if (value->kind == CFG_STORED_FLOAT)
        return (CfgScalar){CFG_FLOAT, .real = bytes_f32(&reader), .text = STR("")};
    const int64_t integer =
        value->length == 8 ? (int64_t)bytes_u64(&reader) : (int32_t)bytes_u32(&reader);
    return (CfgScalar){CFG_INTEGER, integer, (float)integer, STR("")};
}

CfgScalar cfg_scalar(const CfgValue *value)
{
    CfgScalar scalar = {CFG_STRING, .text = cfg_text(value)};
    if (value->kind >= CFG_STORED_INTEGER) return stored_number(value);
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

bool cfg_value_is_utf8(const CfgValue *value)
{
    if (value->kind != CFG_ARRAY) return !unicode_first_invalid(cfg_scalar(value).text);
    for (size_t i = 0; i < value->length; i++) {
        if (!cfg_value_is_utf8(&value->items[i])) return false;
    }
    return true;
}

bool cfg_values_equal(const CfgValue *a, const CfgValue *b)
{
    if (a->kind == CFG_ARRAY || b->kind == CFG_ARRAY) {
        bool is_equal = a->kind == b->kind && a->length == b->length;
        for (size_t i = 0; is_equal && i < a->length; i++)
            is_equal = cfg_values_equal(&a->items[i], &b->items[i]);
        return is_equal;
    }
    const CfgScalar x = cfg_scalar(a);
    const CfgScalar y = cfg_scalar(b);
    if (x.type != y.type || (a->kind == CFG_UNEVALUATED) != (b->kind == CFG_UNEVALUATED))
        return false;
    if (x.type == CFG_STRING) return str_equal(x.text, y.text);
    return x.integer == y.integer && (x.real == y.real || (isnan(x.real) && isnan(y.real)));
}

const CfgEntry *cfg_first_difference(const CfgBody *a, const CfgBody *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const CfgEntry *x = &a->entries[i];
        const CfgEntry *y = i < b->count ? &b->entries[i] : NULL;
        if (!y || x->kind != y->kind || !str_equal(cfg_name(x), cfg_name(y))) return x;
        if (cfg_has_value(x) && !cfg_values_equal(&x->value, &y->value)) return x;
        if (x->kind != CFG_CLASS) continue;
        if (!str_equal(x->body->base, y->body->base)) return x;
        const CfgEntry *inner = cfg_first_difference(x->body, y->body);
        if (inner) return inner;
    }
    return b->count > a->count ? &b->entries[a->count] : NULL;
}

const CfgEntry *cfg_own_entry(const CfgBody *body, const char *name)
{
    const Str wanted = str_from(name);
    for (size_t i = 0; body && i < body->count; i++) {
        if (str_equal_nocase(cfg_name(&body->entries[i]), wanted)) return &body->entries[i];
    }
    return NULL;
}

const CfgBody *cfg_own_class(const CfgBody *body, const char *name)
{
    const CfgEntry *entry = cfg_own_entry(body, name);
    return entry && entry->kind == CFG_CLASS ? entry->body : NULL;
}
