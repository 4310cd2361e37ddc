// Prints the JSON Schema of AIPatrolSettings.json, from the table that muster reads the file by.
#include <cjson/cJSON.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "compile/dayz/patrol_keys.h"

static cJSON *add_type(cJSON *schema, const char *type)
{
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *add_items(cJSON *schema)
{
    return cJSON_AddObjectToObject(add_type(schema, "array"), "items");
}

static void add_flags(cJSON *schema, const NameList *list)
{
    Memory memory = {0};
    Buffer pattern = {.memory = &memory};
    buffer_append(&pattern, STR("^( *("));
    for (size_t i = 0; list->names[i]; i++) buffer_format(&pattern, "%s|", list->names[i]);
    buffer_append(&pattern, STR(") *(\\||$))*$"));
    cJSON_AddStringToObject(schema, "pattern", buffer_terminated(&pattern));
    buffer_free(&pattern);
}

// An open list gives examples, which editors complete without refusing other names.
static void add_names(cJSON *schema, const NameList *list)
{
    const bool is_closed = list->matching == NAMES_EXACT || list->matching == NAMES_CLASSES;
    cJSON *names = cJSON_AddArrayToObject(schema, is_closed ? "enum" : "examples");
    if (is_closed && list->may_be_empty && *list->names[0])
        cJSON_AddItemToArray(names, cJSON_CreateString(""));
    for (size_t i = 0; list->names[i]; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(list->names[i]));
    if (list->matching == NAMES_FLAGS) add_flags(schema, list);
}

static void add_number(cJSON *schema, const PatrolKey *key, KeyLevel level)
{
    const bool inherits = level == IN_PATROL && key->inherits != INHERITS_NEVER;
    cJSON_AddNumberToObject(schema, "default",
                            inherits ? key_inheriting_value(key) : key->built_in);
    if (!key_has_range(key)) return;
    const bool takes_negatives = (inherits || key->defers) && key->inherits != INHERITS_AT_MINUS_2;
    if (!takes_negatives) cJSON_AddNumberToObject(schema, "minimum", key->low);
    if (key->high < LIMIT_MAGNITUDE) cJSON_AddNumberToObject(schema, "maximum", key->high);
}

static void add_position(cJSON *schema)
{
    add_type(add_items(schema), "number");
    cJSON_AddNumberToObject(schema, "minItems", 3);
    cJSON_AddNumberToObject(schema, "maxItems", 3);
}

static void add_shape(cJSON *schema, const PatrolKey *key, KeyLevel level)
{
    switch (key->type) {
    case TYPE_BOOL:
        cJSON_AddRawToObject(schema, "enum", "[0, 1, false, true]");
        add_number(schema, key, level);
        break;
    case TYPE_INT: add_number(add_type(schema, "integer"), key, level); break;
    case TYPE_FLOAT: add_number(add_type(schema, "number"), key, level); break;
    case TYPE_STRING:
        cJSON_AddStringToObject(add_type(schema, "string"), "default",
                                key->built_in_text ? key->built_in_text : "");
        if (key->names) add_names(schema, key->names);
        break;
    case TYPE_STRINGS: add_type(add_items(schema), "string"); break;
    case TYPE_WAYPOINTS: add_position(add_items(schema)); break;
    case TYPE_PATROLS:
        cJSON_AddStringToObject(add_items(schema), "$ref", "#/definitions/patrol");
        break;
    case TYPE_CATEGORIES:
        schema = cJSON_AddObjectToObject(add_type(schema, "object"), "additionalProperties");
        cJSON_AddStringToObject(add_items(schema), "$ref", "#/definitions/range");
        break;
    }
}

static void add_description(cJSON *schema, const PatrolKey *key, KeyLevel level)
{
    Memory memory = {0};
    Buffer text = {.memory = &memory};
    if (key->until > 0) {
        buffer_format(&text, "Ignored from version %d; use %s.", (int)key->until,
                      patrol_keys[key->successor].name);
        cJSON_AddStringToObject(schema, "deprecationMessage", buffer_terminated(&text));
        buffer_push(&text, ' ');
    }
    buffer_append(&text, str_from(key->description));
    if (level == IN_PATROL && key->inherits != INHERITS_NEVER)
        buffer_format(&text, " %.0f takes the file's value.", key_inheriting_value(key));
    if (level == IN_FILE && key->defers)
        buffer_append(&text, STR(" -1 takes the value in AISettings.json."));
    cJSON_AddStringToObject(schema, "description", buffer_terminated(&text));
    buffer_free(&text);
}

static cJSON *add_block(cJSON *schema, KeyLevel level)
{
    cJSON_AddFalseToObject(add_type(schema, "object"), "additionalProperties");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    for (PatrolKeyId id = 0; id < PATROL_KEY_COUNT; id++) {
        const PatrolKey *key = &patrol_keys[id];
        if (!(key->level & level)) continue;
        cJSON *property = cJSON_AddObjectToObject(properties, key->name);
        add_description(property, key, level);
        add_shape(property, key, level);
    }
    return properties;
}

int main(void)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", "AIPatrolSettings.json of DayZ Expansion");
    cJSON_AddStringToObject(schema, "$comment",
                            "Written by 'make docs' from compile/dayz/patrol_keys.c.");
    cJSON_AddRawToObject(schema, "required", "[\"m_Version\"]");
    add_type(cJSON_AddObjectToObject(add_block(schema, IN_FILE), "$schema"), "string");
    cJSON *definitions = cJSON_AddObjectToObject(schema, "definitions");
    add_block(cJSON_AddObjectToObject(definitions, "patrol"), IN_PATROL);
    add_block(cJSON_AddObjectToObject(definitions, "range"), IN_RANGE);

    char *text = cJSON_Print(schema);
    const bool is_printed = text && puts(text) >= 0 && fflush(stdout) == 0;
    cJSON_free(text);
    cJSON_Delete(schema);
    return !is_printed;
}
