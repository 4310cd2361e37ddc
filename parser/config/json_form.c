#include "parser/config/json_form.h"

#include "base/limits.h"
#include "base/number.h"
#include "parser/json/json.h"

const JsonKeyForm json_key_forms[CFG_DELETE + 1] = {
    [CFG_PROPERTY] = {"", ""},      [CFG_APPEND] = {"", " +="}, [CFG_SUBTRACT] = {"", " -="},
    [CFG_CLASS] = {"", ""},         [CFG_EXTERNAL] = {"", ""},  [CFG_IMPORT] = {"import ", ""},
    [CFG_DELETE] = {"delete ", ""},
};

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    CfgFile *file;
} Reader;

static void reject(Reader *r, const JsonValue *json, const char *why)
{
    if (!r->file->is_malformed)
        diag_report(r->diagnostics, RULE_CONFIG_SYNTAX, json_value_spelling(json), "%s", why);
    r->file->is_malformed = true;
}

static bool is_eval(const JsonValue *json)
{
    if (json_value_kind(json) != JSON_OBJECT || json_value_count(json) != 1) return false;
    const JsonValue *only = json_value_child(json, 0);
    return str_is(json_value_key(only), JSON_EVAL_KEY) && json_value_kind(only) == JSON_STRING;
}

static CfgValue read_value(Reader *r, const JsonValue *json)
{
    if (json_value_kind(json) == JSON_ARRAY) {
        CfgValue *items = ARENA_ARRAY(r->arena, CfgValue, json_value_count(json));
        for (size_t i = 0; items && i < json_value_count(json); i++)
            items[i] = read_value(r, json_value_child(json, i));
        return (CfgValue){CFG_ARRAY, .length = items ? (uint32_t)json_value_count(json) : 0,
                          .items = items};
    }
    const Str text =
        is_eval(json) ? json_value_text(json_value_child(json, 0)) : json_value_text(json);
    if (json_value_kind(json) != JSON_STRING && json_value_kind(json) != JSON_NUMBER &&
        !is_eval(json)) {
        reject(r, json, "a config's values are numbers, strings and arrays");
    }
    if (str_contains(text, '\0')) reject(r, json, "a config's strings cannot hold a NUL");
    const CfgValueKind kind = json_value_kind(json) == JSON_OBJECT
                                  ? CFG_UNEVALUATED
                                  : (json_value_kind(json) == JSON_STRING ? CFG_QUOTED : CFG_BARE);
    return (CfgValue){(uint8_t)kind, .length = (uint32_t)text.length, .text = text.start};
}

// Strips the words of its kind off the name.
static CfgEntryKind kind_of(const JsonValue *json, Str *name)
{
    for (CfgEntryKind kind = 0; kind <= CFG_DELETE; kind++) {
        const Str before = str_from(json_key_forms[kind].before);
        const Str after = str_from(json_key_forms[kind].after);
        if (before.length + after.length == 0 || !str_starts_with(*name, before) ||
            !str_ends_with_nocase(*name, after))
            continue;
        *name = (Str){name->start + before.length, name->length - before.length - after.length};
        return kind;
    }
    if (json_value_kind(json) == JSON_NULL) return CFG_EXTERNAL;
    return json_value_kind(json) == JSON_OBJECT && !is_eval(json) ? CFG_CLASS : CFG_PROPERTY;
}

static void read_constants(Reader *r, const JsonValue *json)
{
    CfgConstant *constants = ARENA_ARRAY(r->arena, CfgConstant, json_value_count(json));
    for (size_t i = 0; constants && i < json_value_count(json); i++) {
        int64_t value = 0;
        if (!number_parse_integer(json_value_spelling(json_value_child(json, i)), &value) ||
            value != (int32_t)value) {
            reject(r, json_value_child(json, i), "an enum's values are 32-bit integers");
        }
        constants[i] = (CfgConstant){json_value_key(json_value_child(json, i)), (int32_t)value};
    }
    r->file->constants = constants;
    r->file->constant_count = constants ? json_value_count(json) : 0;
}

static void read_body(Reader *r, const JsonValue *json, CfgBody *body);

static CfgEntry read_entry(Reader *r, const JsonValue *json)
{
    Str name = json_value_key(json);
    const CfgEntryKind kind = kind_of(json, &name);
    if (name.length == 0 || name.length > LIMIT_NAME_BYTES || str_contains(name, '\0'))
        reject(r, json, "this entry's key is no name");
    CfgEntry entry = {name.start, (uint16_t)name.length, .kind = (uint8_t)kind};
    if (cfg_has_value(&entry)) entry.value = read_value(r, json);
    if ((kind == CFG_APPEND || kind == CFG_SUBTRACT) && json_value_kind(json) != JSON_ARRAY)
        reject(r, json, "+= and -= take an array");
    if (kind != CFG_CLASS) return entry;

    CfgBody *body = ARENA_NEW(r->arena, CfgBody);
    if (body) read_body(r, json, body);
    entry.body = body;
    return entry;
}

static void read_body(Reader *r, const JsonValue *json, CfgBody *body)
{
    const bool is_root = body == &r->file->root;
    CfgEntry *entries = ARENA_ARRAY(r->arena, CfgEntry, json_value_count(json));
    body->entries = entries;
    for (size_t i = 0; entries && i < json_value_count(json); i++) {
        const JsonValue *child = json_value_child(json, i);
        if (!is_root && json_value_kind(child) == JSON_STRING &&
            str_is(json_value_key(child), JSON_BASE_KEY)) {
            body->base = json_value_text(child);
        } else if (is_root && json_value_kind(child) == JSON_OBJECT &&
                   str_is(json_value_key(child), JSON_ENUM_KEY)) {
            read_constants(r, child);
        } else {
            entries[body->count++] = read_entry(r, child);
        }
    }
}

const CfgFile *cfg_read_json(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Reader r = {arena, diagnostics, ARENA_NEW(arena, CfgFile)};
    if (!r.file) return NULL;
    diagnostics_track_source(diagnostics, source);
    const JsonDocument document = json_parse(arena, source, diagnostics);
    const JsonValue *json = document.has_faults ? NULL : document.root;
    *r.file = (CfgFile){source, source->text, .is_malformed = !json};
    if (json && json_value_kind(json) != JSON_OBJECT) reject(&r, json, "a config is a JSON object");
    if (json && json_value_kind(json) == JSON_OBJECT) read_body(&r, json, &r.file->root);
    return arena->memory->exhausted ? NULL : r.file;
}
