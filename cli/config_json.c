#include "cli/config_json.h"

#include <math.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "cli/console.h"
#include "compile/arrays.h"

cJSON *json_from_value(const CfgValue *value)
{
    if (value->kind == CFG_ARRAY) {
        cJSON *array = cJSON_CreateArray();
        for (size_t i = 0; i < value->length; i++)
            json_append(array, json_from_value(&value->items[i]));
        return array;
    }
    const CfgScalar scalar = cfg_scalar(value);
    if (scalar.type == CFG_STRING || !isfinite(scalar.real)) return json_text(scalar.text);
    if (scalar.type == CFG_FLOAT) return json_number(number_format(scalar.real));
    NumberText digits;
    snprintf(digits.text, sizeof digits.text, "%lld", (long long)scalar.integer);
    return json_number(digits);
}

static cJSON *from_property(Found property)
{
    Arena scratch = {.memory = console_memory()};
    const CfgValue value = property_value(&scratch, property);
    cJSON *json = json_from_value(&value);
    arena_free(&scratch);
    return json;
}

// `*room` counts members down, and is 0 once either limit has been reached.
static cJSON *from_member(Found member, int depth, size_t *room)
{
    if (!member.class) return from_property(member);
    if (member.class->is_external) return cJSON_CreateNull();
    if (depth > LIMIT_NESTING) *room = 0;

    cJSON *object = cJSON_CreateObject();
    FoundList members = {0};
    Buffer name = {.memory = console_memory()};
    class_collect(name.memory, member.class, &members);
    for (size_t i = 0; i<members.count && * room> 0; i++) {
        --*room;
        name.count = 0;
        unicode_append_valid(&name, cfg_name(members.items[i].entry));
        json_set(object, buffer_terminated(&name), from_member(members.items[i], depth + 1, room));
    }
    buffer_free(&name);
    VEC_FREE(name.memory, &members);
    return object;
}

cJSON *json_from_member(Found member)
{
    size_t room = LIMIT_PRINTED_MEMBERS;
    cJSON *json = from_member(member, 0, &room);
    if (room > 0) return json;
    cJSON_Delete(json);
    return NULL;
}
