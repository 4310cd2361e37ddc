// Where a class or a value comes from.
#include "lsp/hover.h"

#include "compile/configs/arrays.h"
#include "compile/configs/history.h"
#include "parser/config/write.h"

enum { MOST_LISTED = 12 };

static void append_class(Buffer *out, const Class *class)
{
    Buffer path = {.memory = out->memory};
    class_append_path(&path, class);
    markdown_code(out, buffer_text(&path));
    buffer_free(&path);
}

static void write_property(Buffer *out, const CfgEntry *entry, CfgEntryKind kind,
                           const CfgValue *value)
{
    static const char *const operators[] = {
        [CFG_PROPERTY] = " = ", [CFG_APPEND] = " += ", [CFG_SUBTRACT] = " -= "};
    buffer_append(out, cfg_name(entry));
    if (value->kind == CFG_ARRAY) buffer_append(out, STR("[]"));
    buffer_append(out, str_from(operators[kind]));
    cfg_write_value(out, value);
}

// An item of a list: the entry, and where it stands.
static void append_step(Buffer *out, Cursor *cursor, HistoryStep step)
{
    Buffer text = {.memory = out->memory};
    write_property(&text, step.entry, (CfgEntryKind)step.entry->kind, &step.entry->value);
    buffer_append(out, STR("\n- "));
    markdown_code(out, buffer_text(&text));
    if (step.owner->outer) {
        buffer_append(out, STR(" in "));
        markdown_code(out, class_name(step.owner));
    }
    hover_place(out, cursor, cfg_name(step.entry));
    buffer_free(&text);
}

static void append_steps(Buffer *out, Cursor *cursor, const char *heading, const HistoryStep *steps,
                         size_t count)
{
    if (count == 0) return;
    markdown_paragraph(out);
    buffer_append(out, str_from(heading));
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) append_step(out, cursor, steps[i]);
    if (count > MOST_LISTED) buffer_format(out, "\n- and %zu more", count - MOST_LISTED);
}

// Properties

static void append_value(Buffer *out, const Cursor *cursor, Found property)
{
    const CfgValue value = property_value(cursor->arena, property);
    const bool lacks_start =
        property.entry->kind != CFG_PROPERTY && !class_is_known(property.owner);
    Buffer text = {.memory = out->memory};
    if (lacks_start) {
        write_property(&text, property.entry, (CfgEntryKind)property.entry->kind,
                       &property.entry->value);
    } else {
        write_property(&text, property.entry, CFG_PROPERTY, &value);
    }
    buffer_push(&text, ';');
    markdown_code_block(out, "cpp", buffer_text(&text));
    buffer_free(&text);
}

static void reverse(HistoryStep *steps, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const HistoryStep first = steps[i];
        steps[i] = steps[count - 1 - i];
        steps[count - 1 - i] = first;
    }
}

static void append_history(Buffer *out, Cursor *cursor, const ConfigSubject *subject)
{
    const CfgEntry *entry = subject->entry;
    History history = property_history(subject->tree, subject->holder, cfg_name(entry));
    size_t own = 0;
    while (own < history.count && history.items[own].entry->name != entry->name) own++;
    if (own < history.count) {
        reverse(history.items, own);
        append_steps(out, cursor, "This entry is changed later by:", history.items + own + 1,
                     history.count - own - 1);
        append_steps(out, cursor,
                     entry->kind == CFG_PROPERTY ? "Overrides:" : "Builds on:", history.items, own);
    } else {
        append_steps(out, cursor, "This entry is a repeat. What counts is:", history.items,
                     history.count);
    }
    VEC_FREE(subject->tree->arena->memory, &history);
}

static void hover_property(Buffer *out, Cursor *cursor, const ConfigSubject *subject)
{
    const Found property = class_find(subject->holder, cfg_name(subject->entry));
    if (!property.entry || !cfg_has_value(property.entry)) return;
    if (subject->holder->outer) append_class(out, subject->holder);
    append_value(out, cursor, property);
    append_history(out, cursor, subject);
}

// Classes

static void append_bases(Buffer *out, Cursor *cursor, const Class *class)
{
    if (!class->base) return;
    markdown_paragraph(out);
    buffer_append(out, STR("Inherits from:"));
    const Class *base = class->base;
    for (size_t listed = 0; base && listed < MOST_LISTED; base = base->base, listed++) {
        buffer_append(out, STR("\n- "));
        markdown_code(out, class_name(base));
        hover_place(out, cursor, class_name(base));
        if (base->is_external) buffer_append(out, STR(", only declared"));
    }
    if (base) buffer_append(out, STR("\n- and more"));
}

static void append_inherited(Buffer *out, Cursor *cursor, const Class *class)
{
    FoundList members = {0};
    History inherited = {0};
    class_collect(out->memory, class, &members);
    for (size_t i = members.count; i-- > 0;) {
        const Found member = members.items[i];
        if (member.owner != class && cfg_has_value(member.entry))
            VEC_PUSH(out->memory, &inherited, (HistoryStep){member.entry, member.owner});
    }
    append_steps(out, cursor, "Inherited values:", inherited.items, inherited.count);
    VEC_FREE(out->memory, &inherited);
    VEC_FREE(out->memory, &members);
}

static void append_headers(Buffer *out, Cursor *cursor, const Class *class)
{
    if (!cursor->assembly) return;
    History headers = class_history(out->memory, &cursor->assembly->addons, class);
    if (headers.count > 1) {
        markdown_paragraph(out);
        buffer_format(out, "Stated by %zu configs, in this order:", headers.count);
        for (size_t i = 0; i < headers.count && i < MOST_LISTED; i++) {
            const Str name = cfg_name(headers.items[i].entry);
            const Addon *addon = addons_author_of(&cursor->assembly->addons, name);
            buffer_append(out, STR("\n- "));
            markdown_code(out, addon && addon->patches ? addon->name : name);
            hover_place(out, cursor, name);
        }
        if (headers.count > MOST_LISTED) buffer_append(out, STR("\n- and more"));
    }
    VEC_FREE(out->memory, &headers);
}

static void hover_class(Buffer *out, Cursor *cursor, const Class *class)
{
    buffer_append(out, STR("class "));
    append_class(out, class);
    if (class->is_external) {
        markdown_paragraph(out);
        buffer_append(out, STR("Only declared: the config that defines it is not loaded."));
    }
    append_headers(out, cursor, class);
    append_bases(out, cursor, class);
    append_inherited(out, cursor, class);
}

void hover_entry(Buffer *out, Cursor *cursor, const ConfigSubject *subject)
{
    if (cfg_has_value(subject->entry)) hover_property(out, cursor, subject);
    if (subject->class) hover_class(out, cursor, subject->class);
}
