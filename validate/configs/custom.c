#include "validate/configs/custom.h"

#include "parser/config/write.h"

typedef struct {
    CustomRule *rule;
    Diagnostics *diagnostics;
    Buffer path;
    Buffer number;
} Checker;

// A pattern that is not given matches everything.
static bool matches(Checker *c, size_t which, Str subject)
{
    Pattern *pattern = c->rule->patterns[which];
    if (!pattern || c->rule->has_run_away) return !pattern;
    const PatternOutcome outcome = pattern_search(pattern, subject);
    c->rule->has_run_away = outcome == PATTERN_GAVE_UP;
    return outcome == PATTERN_MATCHES;
}

static void report(const Checker *c, Str at)
{
    if (c->rule->has_run_away) return;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_CUSTOM, at, "%s", c->rule->message);
    if (!diag) return;
    diag->custom_name = c->rule->name;
    diag->severity = c->rule->severity;
}

// Each item of an array is judged by itself.
static void check_value(Checker *c, const CfgValue *value)
{
    if (value->kind == CFG_ARRAY) {
        for (size_t i = 0; i < value->length; i++) check_value(c, &value->items[i]);
        return;
    }
    c->number.count = 0;
    if (value->kind > CFG_ARRAY) cfg_write_value(&c->number, value);
    const Str text = value->kind > CFG_ARRAY ? buffer_text(&c->number) : cfg_text(value);
    const bool has_required = c->rule->patterns[CUSTOM_REQUIRED] != NULL;
    if (matches(c, CUSTOM_VALUE, text) && !(has_required && matches(c, CUSTOM_REQUIRED, text)))
        report(c, cfg_spelling(value));
}

static void check_body(Checker *c, const CfgBody *body, Str class_name)
{
    Pattern *const *patterns = c->rule->patterns;
    const bool judges_values = patterns[CUSTOM_VALUE] || patterns[CUSTOM_REQUIRED];
    const bool judges_properties = judges_values || patterns[CUSTOM_PROPERTY];
    const bool is_chosen = matches(c, CUSTOM_CLASS, buffer_text(&c->path));
    if (is_chosen && !judges_properties && class_name.length > 0) report(c, class_name);

    const size_t length = c->path.count;
    for (size_t i = 0; i < body->count && !c->rule->has_run_away; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind == CFG_CLASS) {
            if (length > 0) buffer_append(&c->path, STR(" >> "));
            buffer_append(&c->path, cfg_name(entry));
            check_body(c, entry->body, cfg_name(entry));
            c->path.count = length;
        } else if (is_chosen && judges_properties && cfg_has_value(entry) &&
                   matches(c, CUSTOM_PROPERTY, cfg_name(entry))) {
            if (judges_values) check_value(c, &entry->value);
            if (!judges_values) report(c, cfg_name(entry));
        }
    }
}

void check_custom(CustomRule *rule, const CfgFile *file, Diagnostics *diagnostics)
{
    Memory *memory = diagnostics->arena->memory;
    Checker c = {rule, diagnostics, {.memory = memory}, {.memory = memory}};
    check_body(&c, &file->root, STR(""));
    buffer_free(&c.path);
    buffer_free(&c.number);
}
