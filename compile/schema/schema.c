#include "compile/schema/schema.h"

#include <float.h>
#include <math.h>

#include "base/number.h"

// Keys

size_t schema_find_key(const SchemaObject *object, Str name, size_t previous)
{
    size_t id = previous == NO_KEY ? 0 : previous + 1;
    for (size_t tried = 0; name.length > 0 && tried < object->key_count; tried++, id++) {
        if (id == object->key_count) id = 0;
        const SchemaKey *key = &object->keys[id];
        if (key->name[0] == name.start[0] && object_has_key(object, key) &&
            str_equal(name, str_from(key->name)))
            return id;
    }
    return NO_KEY;
}

static size_t member_count(const JsonValue *json)
{
    return json && json_value_kind(json) == JSON_OBJECT ? json_value_count(json) : 0;
}

void schema_read_members(const SchemaObject *object, const JsonValue *json,
                         const JsonValue **members)
{
    size_t id = NO_KEY;
    for (size_t i = 0; i < member_count(json); i++) {
        const JsonValue *member = json_value_child(json, i);
        id = schema_find_key(object, json_value_key(member), id);
        if (id != NO_KEY && !members[id]) members[id] = member;
    }
}

const JsonValue *schema_member(const JsonValue *json, Str name)
{
    for (size_t i = 0; i < member_count(json); i++) {
        const JsonValue *member = json_value_child(json, i);
        if (str_equal(json_value_key(member), name)) return member;
    }
    return NULL;
}

const JsonValue *schema_version_member(const JsonSchema *schema, const JsonValue *root)
{
    return schema->version_key ? schema_member(root, str_from(schema->version_key)) : NULL;
}

int32_t schema_version(const JsonSchema *schema, const JsonValue *root)
{
    const JsonValue *stated = schema_version_member(schema, root);
    if (stated && schema_type_fit(stated, TYPE_INT) <= FIT_ODD)
        return (int32_t)schema_value(stated).number;
    return schema->hooks.guess_version ? schema->hooks.guess_version(root) : schema->version;
}

Placeholder schema_placeholder(const JsonSchema *schema, const SchemaObject *object, size_t key)
{
    const SchemaHooks *hooks = &schema_for_object(schema, object)->hooks;
    return hooks->placeholder ? hooks->placeholder(object, key) : (Placeholder){0};
}

// Values

static double number_of(const JsonValue *json)
{
    if (json_value_kind(json) == JSON_BOOL) return str_equal(json_value_text(json), STR("true"));
    double number = 0;
    if (json_value_kind(json) == JSON_NUMBER) number_parse_double(json_value_text(json), &number);
    return number;
}

// `number` is as JSON spells it, so an exponent is found from the end.
static bool has_exponent(Str number)
{
    const char *at = str_end(number) - 1;
    while (at > number.start && is_digit(*at)) at--;
    return at > number.start && *at != '.';
}

bool schema_is_plain_fraction(const JsonValue *json)
{
    const Str text = json_value_text(json);
    return json_value_kind(json) == JSON_NUMBER && text.length > 2 && text.start[0] == '0' &&
           text.start[1] == '.' && !has_exponent(text);
}

static TypeFit number_fit(const JsonValue *json, KeyType type)
{
    // Most numbers are too short to be too large, and need not be converted.
    enum { FLOAT_DIGITS = 38, INT_DIGITS = 9 };
    const Str text = json_value_text(json);
    const bool is_short = type == TYPE_FLOAT
                              ? text.length <= FLOAT_DIGITS
                              : text.length <= INT_DIGITS && !str_contains(text, '.');
    if (is_short && !has_exponent(text)) return FIT_EXACT;

    const double number = number_of(json);
    if (type == TYPE_FLOAT) return fabs(number) <= (double)FLT_MAX ? FIT_EXACT : FIT_TOO_LARGE;
    if (number < INT32_MIN || number > INT32_MAX) return FIT_TOO_LARGE;
    if (number != floor(number)) return FIT_WRONG;
    int64_t whole = 0;
    return number_parse_integer(json_value_text(json), &whole) ? FIT_EXACT : FIT_ODD;
}

TypeFit schema_type_fit(const JsonValue *json, KeyType type)
{
    switch (json_value_kind(json)) {
    case JSON_NUMBER: return type <= TYPE_FLOAT ? number_fit(json, type) : FIT_WRONG;
    case JSON_BOOL: return type == TYPE_BOOL ? FIT_EXACT : (type == TYPE_INT ? FIT_ODD : FIT_WRONG);
    case JSON_STRING: return type == TYPE_STRING ? FIT_EXACT : FIT_WRONG;
    case JSON_ARRAY: return type == TYPE_ARRAY || type == TYPE_POSITION ? FIT_EXACT : FIT_WRONG;
    case JSON_OBJECT: return type == TYPE_MAP || type == TYPE_OBJECT ? FIT_EXACT : FIT_WRONG;
    case JSON_NULL: return type > TYPE_STRING ? FIT_ODD : FIT_WRONG;
    default: return FIT_WRONG;
    }
}

SchemaValue schema_value(const JsonValue *json)
{
    if (!json) return (SchemaValue){.text = STR(""), .is_absent = true};
    const Str text = json_value_kind(json) == JSON_STRING ? json_value_text(json) : STR("");
    return (SchemaValue){.number = number_of(json), .text = text, .origin = json};
}

bool schema_read_position(const JsonValue *json, float axes[3])
{
    if (json_value_kind(json) != JSON_ARRAY || json_value_count(json) != 3) return false;
    for (size_t i = 0; i < 3; i++) {
        const JsonValue *axis = json_value_child(json, i);
        const double number = json_value_kind(axis) == JSON_NUMBER ? number_of(axis) : HUGE_VAL;
        if (fabs(number) > LIMIT_MAGNITUDE) return false;
        axes[i] = (float)number;
    }
    return true;
}

size_t name_list_find(const NameList *list, Str name, size_t fallback)
{
    for (size_t i = 0; list->names[i]; i++) {
        if (list->matching >= NAMES_CLASSES ? str_is(name, list->names[i])
                                            : str_equal(name, str_from(list->names[i])))
            return i;
    }
    return fallback;
}
