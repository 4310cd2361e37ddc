#include "lsp/json_subject.h"

JsonSubject json_subject_at(const Cursor *cursor)
{
    const Unit *unit = cursor->unit;
    const JsonSchema *schema = file_kinds[unit->kind].schema;
    if (!schema) return (JsonSubject){.key = NO_KEY};
    JsonDocument document = {0};
    if (unit->type == UNIT_JSON) document = unit->json;
    if (unit->type == UNIT_PATROLS && unit->patrols.file) document = unit->patrols.file->document;
    return json_subject_in(cursor->arena, schema, document, cursor->at);
}

static bool is_on(const char *at, Str text)
{
    return str_encloses(text, (Str){at, 0});
}

// The child whose key or value has the place in it, or NULL.
static const JsonValue *child_at(const JsonValue *json, const char *at)
{
    for (size_t i = 0; i < json_value_count(json); i++) {
        const JsonValue *child = json_value_child(json, i);
        if (is_on(at, json_value_key_spelling(child)) || is_on(at, json_value_spelling(child)))
            return child;
    }
    return NULL;
}

JsonSubject json_subject_in(Arena *arena, const JsonSchema *schema, JsonDocument document,
                            const char *at)
{
    JsonSubject subject = {.schema = schema,
                           .document = document,
                           .block.version = schema_version(schema, document.root),
                           .key = NO_KEY};
    const SchemaKey *key = &schema->root;
    const SchemaKey *holder = NULL;
    for (const JsonValue *json = document.root;
         json && key && is_on(at, json_value_spelling(json));) {
        const JsonValue *child = child_at(json, at);
        if (key->object && json_value_kind(json) == JSON_OBJECT) {
            const SchemaObject *object = key->object;
            const JsonValue **members = ARENA_ARRAY(arena, const JsonValue *, object->key_count);
            if (!members) break;
            schema_read_members(object, json, members);
            subject.schema = schema_for_object(schema, object);
            if (subject.schema != schema) subject.block.version = subject.schema->version;
            subject.block = (SchemaBlock){.object = object,
                                          .json = json,
                                          .members = members,
                                          .holder = holder,
                                          .version = subject.block.version};
            const size_t id =
                child ? schema_find_key(object, json_value_key(child), NO_KEY) : NO_KEY;
            if (child && (json_value_kind(child) < JSON_ARRAY ||
                          is_on(at, json_value_key_spelling(child)))) {
                subject.member = child;
                subject.key = id;
                break;
            }
            key = holder = id == NO_KEY ? NULL : &object->keys[id];
        } else {
            key = key->item;
        }
        json = child;
    }
    return subject;
}
