#include "output/config_json.h"

#include <math.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "cli/console.h"
#include "compile/configs/arrays.h"
#include "parser/config/json_form.h"

// With `is_exact`, floats and unevaluated scripts can be told from integers and strings.
static cJSON *from_value(const CfgValue *value, bool is_exact)
{
    if (value->kind == CFG_ARRAY) {
        cJSON *array = cJSON_CreateArray();
        for (size_t i = 0; i < value->length; i++)
            json_append(array, from_value(&value->items[i], is_exact));
        return array;
    }
    const CfgScalar scalar = cfg_scalar(value);
    if (is_exact && value->kind == CFG_UNEVALUATED) {
        cJSON *script = cJSON_CreateObject();
        json_set(script, JSON_EVAL_KEY, json_text(scalar.text));
        return script;
    }
    if (scalar.type == CFG_STRING) return json_text(scalar.text);
    if (scalar.type == CFG_FLOAT) {
        return json_number(
            (is_exact || isinf(scalar.real) ? number_format_as_float : number_format)(scalar.real));
    }
    NumberText digits;
    snprintf(digits.text, sizeof digits.text, "%lld", (long long)scalar.integer);
    return json_number(digits);
}

cJSON *json_from_value(const CfgValue *value)
{
    return from_value(value, false);
}

static cJSON *from_property(Found property)
{
    Arena scratch = {.memory = console_memory()};
    const CfgValue value = property_value(&scratch, property);
    cJSON *json = json_from_value(&value);
    arena_free(&scratch);
    return json;
}

// `*room` counts members down.
static bool fits(const Class *class, int depth, size_t *room)
{
    if (!class || class->is_external) return true;
    if (depth > LIMIT_NESTING) return false;
    FoundList members = {0};
    class_collect(console_memory(), class, &members);
    bool does_fit = members.count <= *room;
    if (does_fit) *room -= members.count;
    for (size_t i = 0; does_fit && i < members.count; i++)
        does_fit = fits(members.items[i].class, depth + 1, room);
    VEC_FREE(console_memory(), &members);
    return does_fit && !console_memory()->exhausted;
}

bool member_is_printable(Found member)
{
    size_t room = LIMIT_PRINTED_MEMBERS;
    return fits(member.class, 0, &room);
}

cJSON *json_from_member(Found member)
{
    if (!member.class) return from_property(member);
    if (member.class->is_external) return cJSON_CreateNull();

    cJSON *object = cJSON_CreateObject();
    FoundList members = {0};
    class_collect(console_memory(), member.class, &members);
    for (size_t i = 0; i < members.count; i++) {
        json_set_text_key(object, cfg_name(members.items[i].entry),
                          json_from_member(members.items[i]));
    }
    VEC_FREE(console_memory(), &members);
    return object;
}

static void set_member(cJSON *object, JsonKeyForm form, Str name, cJSON *value)
{
    Buffer key = {.memory = console_memory()};
    buffer_append(&key, str_from(form.before));
    unicode_append_valid(&key, name);
    buffer_append(&key, str_from(form.after));
    json_set(object, buffer_terminated(&key), value);
    buffer_free(&key);
}

static cJSON *fill_from_body(cJSON *object, const CfgBody *body)
{
    if (body->base.length > 0) json_set(object, JSON_BASE_KEY, json_text(body->base));
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        cJSON *value = cfg_has_value(entry) ? from_value(&entry->value, true)
                       : entry->kind == CFG_CLASS
                           ? fill_from_body(cJSON_CreateObject(), entry->body)
                           : cJSON_CreateNull();
        set_member(object, json_key_forms[entry->kind], cfg_name(entry), value);
    }
    return object;
}

cJSON *json_from_file(const CfgFile *file)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *constants =
        file->constant_count > 0 ? json_set(root, JSON_ENUM_KEY, cJSON_CreateObject()) : NULL;
    for (size_t i = 0; i < file->constant_count; i++) {
        set_member(constants, json_key_forms[CFG_PROPERTY], file->constants[i].name,
                   cJSON_CreateNumber(file->constants[i].value));
    }
    return fill_from_body(root, &file->root);
}
