#include "output/trace.h"

#include "cli/console.h"
#include "compile/configs/history.h"
#include "output/config_json.h"
#include "output/diagnostics/formats.h"

static cJSON *describe(const Addons *addons, HistoryStep step, const Span *span)
{
    static const char *const operators[] = {
        [CFG_PROPERTY] = "=", [CFG_APPEND] = "+=", [CFG_SUBTRACT] = "-="};
    cJSON *json = cJSON_CreateObject();
    report_json_place(json, span);
    const Addon *addon = addons_author_of(addons, cfg_name(step.entry));
    if (addon && addon->patches) json_set(json, "addon", json_text(addon->name));

    Buffer path = {.memory = console_memory()};
    class_append_path(&path, step.owner);
    json_set(json, "class", json_text(buffer_text(&path)));
    buffer_free(&path);
    if (!cfg_has_value(step.entry)) {
        json_set(json, "base", json_text(step.entry->body->base));
        return json;
    }
    json_set(json, "operator", cJSON_CreateString(operators[step.entry->kind]));
    json_set(json, "value", json_from_value(&step.entry->value));
    return json;
}

cJSON *json_from_history(Assembly *assembly, const Class *holder, Found member)
{
    History steps = member.class ? class_history(console_memory(), &assembly->addons, member.class)
                                 : property_history(assembly->tree, holder, cfg_name(member.entry));
    // The notes of one finding keep their order, and get their lines worked out together.
    Diagnostic *carrier = diag_report(&assembly->diagnostics, RULE_CUSTOM, STR(""), "trace");
    for (size_t i = 0; i < steps.count; i++)
        diag_note(carrier, cfg_name(steps.items[i].entry), "set");
    diagnostics_arrange(&assembly->diagnostics);

    cJSON *history = cJSON_CreateArray();
    const DiagnosticNote *note = carrier ? carrier->notes : NULL;
    for (size_t i = 0; i < steps.count && note; i++, note = note->next)
        json_append(history, describe(&assembly->addons, steps.items[i], &note->span));
    VEC_FREE(console_memory(), &steps);
    return history;
}
