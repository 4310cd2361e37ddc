#include "cli/trace.h"

#include "cli/check/report.h"
#include "cli/config_json.h"
#include "cli/console.h"
#include "compile/configs/members.h"

typedef struct {
    const CfgEntry *entry;
    const Class *owner;
} Step;

typedef VEC(Step) Steps;

// The earlier entries are those that the merge recorded as replaced.
static void add_property_steps(const ClassTree *tree, const Class *owner, const CfgEntry *latest,
                               Steps *steps)
{
    const size_t first = steps->count;
    for (size_t i = 0; i < tree->facts.count; i++) {
        const MergeFact *fact = &tree->facts.items[i];
        if (fact->kind != FACT_OVERRIDDEN || fact->class != owner ||
            !str_equal_nocase(cfg_name(fact->entry), cfg_name(latest)))
            continue;
        if (steps->count == first) VEC_PUSH(console_memory(), steps, (Step){fact->other, owner});
        VEC_PUSH(console_memory(), steps, (Step){fact->entry, owner});
    }
    if (steps->count == first) VEC_PUSH(console_memory(), steps, (Step){latest, owner});
}

// From the furthest base inwards.
static void add_inherited_steps(const ClassTree *tree, const Class *holder, Str name, Steps *steps)
{
    VEC(const Class *) chain = {0};
    for (const Class *class = holder; class; class = class->base)
        VEC_PUSH(console_memory(), &chain, class);
    for (size_t i = chain.count; i-- > 0;) {
        const Member *member = members_get(chain.items[i], name);
        if (member && cfg_has_value(member->entry))
            add_property_steps(tree, chain.items[i], member->entry, steps);
    }
    VEC_FREE(console_memory(), &chain);
}

// The entry that stands for `class` in one config, or NULL.
static const CfgEntry *header_in(const CfgBody *root, const Class *class)
{
    const CfgEntry *outer = class->outer->outer ? header_in(root, class->outer) : NULL;
    const CfgBody *body = outer ? outer->body : (class->outer->outer ? NULL : root);
    for (size_t i = 0; body && i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind == CFG_CLASS && str_equal_nocase(cfg_name(entry), class_name(class)))
            return entry;
    }
    return NULL;
}

static void add_class_steps(const Addons *addons, const Class *class, Steps *steps)
{
    for (size_t i = 0; class->outer && i < addons->all.count; i++) {
        const CfgEntry *header = header_in(&addons->all.items[i]->file->root, class);
        if (header) VEC_PUSH(console_memory(), steps, (Step){header, class->outer});
    }
}

static cJSON *describe(const Addons *addons, Step step, const Span *span)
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
    Steps steps = {0};
    if (member.class) {
        add_class_steps(&assembly->addons, member.class, &steps);
    } else {
        add_inherited_steps(assembly->tree, holder, cfg_name(member.entry), &steps);
    }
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
