#include "output/config_json.h"

#include <math.h>
#include <stdio.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "compile/configs/arrays.h"
#include "compile/configs/history.h"
#include "output/diagnostics/formats.h"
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

// `*room` is how many more members may be printed.
static bool fits(Memory *memory, const Class *class, int depth, size_t *room)
{
    if (!class || class->is_external) return true;
    if (depth > LIMIT_NESTING) return false;
    FoundList members = {0};
    class_collect(memory, class, &members);
    bool does_fit = members.count <= *room;
    if (does_fit) *room -= members.count;
    for (size_t i = 0; does_fit && i < members.count; i++)
        does_fit = fits(memory, members.items[i].class, depth + 1, room);
    VEC_FREE(memory, &members);
    return does_fit && !memory->exhausted;
}

bool member_is_printable(Memory *memory, Found member)
{
    size_t room = LIMIT_PRINTED_MEMBERS;
    return fits(memory, member.class, 0, &room);
}

bool member_is_utf8(Arena *arena, Found member)
{
    if (!member.class) {
        const CfgValue value = property_value(arena, member);
        return cfg_value_is_utf8(&value);
    }
    FoundList members = {0};
    if (!member.class->is_external) class_collect(arena->memory, member.class, &members);
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < members.count; i++)
        is_valid = member_is_utf8(arena, members.items[i]);
    VEC_FREE(arena->memory, &members);
    return is_valid;
}

cJSON *json_from_member(Memory *memory, Found member)
{
    if (!member.class) {
        Arena scratch = {.memory = memory};
        const CfgValue value = property_value(&scratch, member);
        cJSON *json = from_value(&value, false);
        arena_free(&scratch);
        return json;
    }
    if (member.class->is_external) return cJSON_CreateNull();

    cJSON *object = cJSON_CreateObject();
    FoundList members = {0};
    class_collect(memory, member.class, &members);
    for (size_t i = 0; i < members.count; i++) {
        json_set_text_key(object, cfg_name(members.items[i].entry),
                          json_from_member(memory, members.items[i]));
    }
    VEC_FREE(memory, &members);
    return object;
}

static void set_member(Memory *memory, cJSON *object, JsonKeyForm form, Str name, cJSON *value)
{
    Buffer key = {.memory = memory};
    buffer_append(&key, str_from(form.before));
    unicode_append_valid(&key, name);
    buffer_append(&key, str_from(form.after));
    json_set(object, buffer_terminated(&key), value);
    buffer_free(&key);
}

static cJSON *fill_from_body(Memory *memory, cJSON *object, const CfgBody *body)
{
    if (body->base.length > 0) json_set(object, JSON_BASE_KEY, json_text(body->base));
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        cJSON *value = cfg_has_value(entry) ? from_value(&entry->value, true)
                       : entry->kind == CFG_CLASS
                           ? fill_from_body(memory, cJSON_CreateObject(), entry->body)
                           : cJSON_CreateNull();
        set_member(memory, object, json_key_forms[entry->kind], cfg_name(entry), value);
    }
    return object;
}

cJSON *json_from_file(Memory *memory, const CfgFile *file)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *constants = file->constant_count > 0 ? json_set_object(root, JSON_ENUM_KEY) : NULL;
    for (size_t i = 0; i < file->constant_count; i++) {
        set_member(memory, constants, json_key_forms[CFG_PROPERTY], file->constants[i].name,
                   cJSON_CreateNumber(file->constants[i].value));
    }
    return fill_from_body(memory, root, &file->root);
}

// History

static cJSON *describe_step(Memory *memory, const Addons *addons, HistoryStep step,
                            const Span *span)
{
    static const char *const operators[] = {
        [CFG_PROPERTY] = "=", [CFG_APPEND] = "+=", [CFG_SUBTRACT] = "-="};
    cJSON *json = cJSON_CreateObject();
    json_set_span(json, span);
    const Addon *addon = addons_author_of(addons, cfg_name(step.entry));
    if (addon && addon->patches) json_set(json, "addon", json_text(addon->name));

    Buffer path = {.memory = memory};
    class_append_path(&path, step.owner);
    json_set(json, "class", json_text(buffer_text(&path)));
    buffer_free(&path);
    if (!cfg_has_value(step.entry)) {
        json_set(json, "base", json_text(step.entry->body->base));
        return json;
    }
    json_set(json, "operator", cJSON_CreateString(operators[step.entry->kind]));
    json_set(json, "value", from_value(&step.entry->value, false));
    return json;
}

cJSON *json_from_history(Memory *memory, Assembly *assembly, const Class *holder, Found member)
{
    History steps = member.class ? class_history(memory, &assembly->addons, member.class)
                                 : property_history(assembly->tree, holder, cfg_name(member.entry));
    // The notes of one finding keep their order, and get their lines worked out together.
    Diagnostic *carrier = diag_report(&assembly->diagnostics, RULE_CUSTOM, STR(""), "trace");
    for (size_t i = 0; i < steps.count; i++)
        diag_note(carrier, cfg_name(steps.items[i].entry), "set");
    diagnostics_arrange(&assembly->diagnostics);

    cJSON *history = cJSON_CreateArray();
    const DiagnosticNote *note = carrier ? carrier->notes : NULL;
    for (size_t i = 0; i < steps.count && note; i++, note = note->next)
        json_append(history, describe_step(memory, &assembly->addons, steps.items[i], &note->span));
    VEC_FREE(memory, &steps);
    return history;
}
