// json-schema NAME    prints the JSON Schema of one kind of file, from the schema that checks it
// json-schema         lists the names
#include <cjson/cJSON.h>
#include <math.h>
#include <stdio.h>

#include "base/buffer.h"
#include "project/kinds.h"

static cJSON *add_type(cJSON *out, const char *type)
{
    cJSON_AddStringToObject(out, "type", type);
    return out;
}

static cJSON *add_items(cJSON *out)
{
    return cJSON_AddObjectToObject(add_type(out, "array"), "items");
}

static void add_flags(cJSON *out, const NameList *list)
{
    Memory memory = {0};
    Buffer pattern = {.memory = &memory};
    buffer_append(&pattern, STR("^( *("));
    for (size_t i = 0; list->names[i]; i++) buffer_format(&pattern, "%s|", list->names[i]);
    buffer_append(&pattern, STR(") *(\\||$))*$"));
    cJSON_AddStringToObject(out, "pattern", buffer_terminated(&pattern));
    buffer_free(&pattern);
}

// An open list gives examples, which editors complete without refusing other names.
static void add_names(cJSON *out, const NameList *list)
{
    const bool is_closed = list->matching == NAMES_EXACT || list->matching == NAMES_CLASSES;
    cJSON *names = cJSON_AddArrayToObject(out, is_closed ? "enum" : "examples");
    if (is_closed && list->may_be_empty && *list->names[0])
        cJSON_AddItemToArray(names, cJSON_CreateString(""));
    for (size_t i = 0; list->names[i]; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(list->names[i]));
    if (list->matching == NAMES_FLAGS) add_flags(out, list);
}

static void add_number(cJSON *out, const SchemaKey *key, Placeholder placeholder)
{
    cJSON_AddNumberToObject(out, "default",
                            placeholder.meaning ? placeholder.usual : key->built_in);
    if (!key_has_range(key)) return;
    const double low = placeholder.meaning ? fmin(key->low, placeholder.low) : key->low;
    if (isfinite(low)) cJSON_AddNumberToObject(out, "minimum", low);
    if (key->high < LIMIT_MAGNITUDE) cJSON_AddNumberToObject(out, "maximum", key->high);
}

// Each object is written once and referred to, so a schema that refers to itself has an end.
static void add_reference(cJSON *out, const JsonSchema *schema, const SchemaObject *object)
{
    char target[128] = "#";
    if (object != schema->root.object)
        snprintf(target, sizeof target, "#/definitions/%s", object->definition);
    cJSON_AddStringToObject(out, "$ref", target);
}

static void add_shape(cJSON *out, const JsonSchema *schema, const SchemaKey *key,
                      Placeholder placeholder)
{
    const Placeholder none = {0};
    switch (key->type) {
    case TYPE_BOOL:
        cJSON_AddRawToObject(out, "enum", "[0, 1, false, true]");
        add_number(out, key, placeholder);
        break;
    case TYPE_INT: add_number(add_type(out, "integer"), key, placeholder); break;
    case TYPE_FLOAT: add_number(add_type(out, "number"), key, placeholder); break;
    case TYPE_STRING:
        add_type(out, "string");
        if (!key->plural)
            cJSON_AddStringToObject(out, "default", key->built_in_text ? key->built_in_text : "");
        if (key->names) add_names(out, key->names);
        break;
    case TYPE_POSITION:
        add_type(add_items(out), "number");
        cJSON_AddNumberToObject(out, "minItems", 3);
        cJSON_AddNumberToObject(out, "maxItems", 3);
        break;
    case TYPE_ARRAY: add_shape(add_items(out), schema, key->item, none); break;
    case TYPE_MAP:
        out = cJSON_AddObjectToObject(add_type(out, "object"), "additionalProperties");
        add_shape(out, schema, key->item, none);
        break;
    case TYPE_OBJECT: add_reference(out, schema, key->object); break;
    }
}

static void add_description(cJSON *out, const SchemaObject *object, const SchemaKey *key,
                            Placeholder placeholder)
{
    Memory memory = {0};
    Buffer text = {.memory = &memory};
    if (key->until > 0) {
        buffer_format(&text, "Ignored from version %d; use %s.", (int)key->until,
                      object->keys[key->successor].name);
        cJSON_AddStringToObject(out, "deprecationMessage", buffer_terminated(&text));
        buffer_push(&text, ' ');
    }
    buffer_append(&text, str_from(key->description));
    if (placeholder.meaning)
        buffer_format(&text, " %.0f %s.", placeholder.usual, placeholder.meaning);
    cJSON_AddStringToObject(out, "description", buffer_terminated(&text));
    buffer_free(&text);
}

// Returns its properties.
static cJSON *add_object(cJSON *out, const JsonSchema *schema, const SchemaObject *object)
{
    cJSON *required = cJSON_AddArrayToObject(out, "required");
    cJSON_AddBoolToObject(add_type(out, "object"), "additionalProperties", schema->gains_keys);
    cJSON *properties = cJSON_AddObjectToObject(out, "properties");
    for (size_t id = 0; id < object->key_count; id++) {
        const SchemaKey *key = &object->keys[id];
        if (!object_has_key(object, key)) continue;
        const Placeholder placeholder = schema_placeholder(schema, object, id);
        cJSON *property = cJSON_AddObjectToObject(properties, key->name);
        add_description(property, object, key, placeholder);
        add_shape(property, schema, key, placeholder);
        if (key->is_required) cJSON_AddItemToArray(required, cJSON_CreateString(key->name));
    }
    if (cJSON_GetArraySize(required) == 0) cJSON_DeleteItemFromObject(out, "required");
    return properties;
}

// No validator reads this keyword. It is what an editor's settings need beside the schema's path.
static void add_file_patterns(cJSON *out, const JsonSchema *schema)
{
    cJSON *patterns = cJSON_AddArrayToObject(out, "fileMatch");
    for (Str rest = str_from(schema->file_patterns); rest.length > 0;) {
        const Str pattern = str_cut(&rest, ' ');
        char text[128];
        snprintf(text, sizeof text, "%.*s", STR_ARG(pattern));
        cJSON_AddItemToArray(patterns, cJSON_CreateString(text));
    }
}

static bool print_schema(const JsonSchema *schema)
{
    cJSON *out = cJSON_CreateObject();
    cJSON_AddStringToObject(out, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(out, "title", schema->title);
    cJSON_AddStringToObject(out, "$comment", "Written by 'make docs' from muster's table of keys.");
    add_file_patterns(out, schema);
    if (schema->root.object) {
        cJSON *properties = add_object(out, schema, schema->root.object);
        add_type(cJSON_AddObjectToObject(properties, "$schema"), "string");
    } else {
        add_shape(out, schema, &schema->root, (Placeholder){0});
    }
    cJSON *definitions = cJSON_AddObjectToObject(out, "definitions");
    for (const SchemaObject *const *object = schema->objects; *object; object++) {
        if (*object != schema->root.object)
            add_object(cJSON_AddObjectToObject(definitions, (*object)->definition), schema,
                       *object);
    }

    char *text = cJSON_Print(out);
    const bool is_printed = text && puts(text) >= 0 && fflush(stdout) == 0;
    cJSON_free(text);
    cJSON_Delete(out);
    return is_printed;
}

int main(int argc, char **argv)
{
    for (FileKind kind = 0; kind < KIND_COUNT; kind++) {
        const JsonSchema *schema = file_kinds[kind].schema;
        if (schema && argc < 2) puts(schema->name);
        if (schema && argc == 2 && strcmp(argv[1], schema->name) == 0) return !print_schema(schema);
    }
    if (argc >= 2) fputs("usage: json-schema [NAME]; without one, it lists the names\n", stderr);
    return argc >= 2;
}
