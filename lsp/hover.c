// textDocument/hover. In a class config it shows where a class or a value comes from, what a macro
// expands to, and the values that an expression can take.
#include "lsp/hover.h"

#include "base/path.h"
#include "base/unicode.h"
#include "compile/configs/arrays.h"
#include "compile/configs/history.h"
#include "eval/analysis.h"
#include "lsp/config_subject.h"
#include "lsp/targets.h"
#include "parser/config/write.h"

enum { MOST_LISTED = 12 };
enum { LONGEST_SPAN = 160, LONGEST_BLOCK = 2000, SHORTEST_FENCE = 3 };

// Markdown

void markdown_paragraph(Buffer *out)
{
    if (out->count > 0) buffer_append(out, STR("\n\n"));
}

static Str first_characters(Str text, size_t most)
{
    Str rest = text;
    for (; most > 0 && rest.length > 0; most--) unicode_take(&rest);
    return str_between(text.start, rest.start);
}

static size_t longest_run_of_backticks(Str text)
{
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.length; i++) {
        run = text.start[i] == '`' ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

void markdown_code(Buffer *out, Str text)
{
    const Str shown = first_characters(text, LONGEST_SPAN);
    const size_t backticks = longest_run_of_backticks(shown);
    const size_t padding = backticks > 0 || shown.length == 0;
    buffer_repeat(out, '`', backticks + 1);
    buffer_repeat(out, ' ', padding);
    for (Str rest = shown; rest.length > 0;) {
        const uint32_t c = unicode_take(&rest);
        unicode_append(out, c < ' ' ? ' ' : c);
    }
    if (shown.length < text.length) buffer_append(out, STR("..."));
    buffer_repeat(out, ' ', padding);
    buffer_repeat(out, '`', backticks + 1);
}

void markdown_code_block(Buffer *out, const char *language, Str text)
{
    const Str shown = first_characters(text, LONGEST_BLOCK);
    const size_t fence = SHORTEST_FENCE + longest_run_of_backticks(shown);
    markdown_paragraph(out);
    buffer_repeat(out, '`', fence);
    buffer_format(out, "%s\n", language);
    for (Str rest = shown; rest.length > 0;) {
        const uint32_t c = unicode_take(&rest);
        if (c >= ' ' || c == '\n' || c == '\t') unicode_append(out, c);
    }
    buffer_append(out, shown.length < text.length ? STR("...\n") : STR("\n"));
    buffer_repeat(out, '`', fence);
}

// Entries

// Appends " (folder/file:line)", or as much of that as the place has.
static void append_place(Buffer *out, Cursor *cursor, Str place)
{
    const Span span = cursor_span_of(cursor, place);
    const Location location = locator_find(&cursor->locator, span);
    if (!location.path) return;

    // Every addon has a config.cpp, so the name alone would say little.
    const Str path = str_from(location.path);
    const Str folder = path_folder(path); // not a part of the path, if that has no folder
    const Str shown =
        folder.start == path.start ? str_between(path_name(folder).start, str_end(path)) : path;
    const bool has_lines = !span.source->member && span.source->encoding != ENCODING_BINARY;
    const char *text = arena_format(cursor->arena, "%.*s:%lu", (int)shown.length, shown.start,
                                    location.range.start.line + 1UL);
    buffer_append(out, STR(" ("));
    markdown_code(out, has_lines && text ? str_from(text) : shown);
    buffer_push(out, ')');
}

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
    append_place(out, cursor, cfg_name(step.entry));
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
        append_place(out, cursor, class_name(base));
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
            append_place(out, cursor, name);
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

// Expressions

static void append_extreme(Buffer *out, Arena *arena, Analysis *analysis, bool is_highest)
{
    const Extreme extreme = analysis_extreme(analysis, expr_root(analysis->expr), is_highest);
    const char *when = witness_describe(arena, analysis->expr, &extreme.witness);
    const NumberText bound = number_format(extreme.bound);
    if (extreme.reached != extreme.bound) {
        buffer_format(out, "\n- never %s %s", is_highest ? "above" : "below", bound.text);
    } else {
        buffer_format(out, "\n- %s %s%s%s", is_highest ? "highest" : "lowest", bound.text,
                      *when ? ", when " : "", when);
    }
}

static void append_range(Buffer *out, Arena *arena, const Expr *expr)
{
    Interval domain[LIMIT_EXPRESSION_VARIABLES];
    markdown_paragraph(out);
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (variable_range(expr->variables[i], &domain[i])) continue;
        buffer_append(out, STR("The range of this expression is not known, since that of "));
        markdown_code(out, expr->variables[i]);
        buffer_append(out, STR(" is not."));
        return;
    }
    Analysis analysis;
    if (analysis_start(&analysis, arena->memory, expr, domain)) {
        buffer_append(out, STR("The range of this expression:"));
        append_extreme(out, arena, &analysis, false);
        append_extreme(out, arena, &analysis, true);
        if (analysis_bounds(&analysis, expr_root(expr)).may_be_nan)
            buffer_append(out, STR("\n- not proved to be always a number"));
    }
    analysis_end(&analysis);
}

static void append_variable(Buffer *out, const Expr *expr, Str word)
{
    Interval range;
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (!str_equal_nocase(word, expr->variables[i]) || !variable_range(word, &range)) continue;
        markdown_paragraph(out);
        markdown_code(out, word);
        buffer_format(out, " is from %s to %s.", number_format(range.low).text,
                      number_format(range.high).text);
    }
}

static void hover_expression(Buffer *out, const Cursor *cursor, const ConfigExpression *expression)
{
    if (expression->expr->variable_count == 0) return;
    append_variable(out, expression->expr, cursor_word(cursor));
    append_range(out, cursor->arena, expression->expr);
}

// Macros

static void hover_definition(Buffer *out, Cursor *cursor, const Macro *macro)
{
    Buffer text = {.memory = out->memory};
    buffer_append(&text, STR("#define "));
    buffer_append(&text, macro->name);
    if (macro->takes_arguments) buffer_push(&text, '(');
    for (size_t i = 0; i < macro->parameter_count; i++) {
        const bool is_rest = macro->is_variadic && i + 1 == macro->parameter_count;
        if (i > 0) buffer_push(&text, ',');
        buffer_append(&text, is_rest ? STR("...") : macro->parameters[i]);
    }
    buffer_append(&text, macro->takes_arguments ? STR(") ") : STR(" "));
    buffer_append(&text, macro->body);

    markdown_paragraph(out);
    buffer_append(out, STR("Macro"));
    append_place(out, cursor, macro->name);
    markdown_code_block(out, "cpp", str_trim(buffer_text(&text)));
    buffer_free(&text);
}

static void hover_expansion(Buffer *out, const Cursor *cursor, const ConfigSubject *subject)
{
    const Str word = cursor_word(cursor);
    if (!subject->reading.is_call || (subject->macro->takes_arguments && *str_end(word) != '('))
        return;
    Buffer text = {.memory = out->memory};
    markdown_paragraph(out);
    if (!reading_expand(subject->origins, subject->reading.setting, word.start, &text)) {
        buffer_append(out, STR("Its expansion is too large to show."));
    } else if (str_trim(buffer_text(&text)).length == 0) {
        buffer_append(out, STR("Expands to nothing."));
    } else {
        buffer_append(out, STR("Expands to"));
        markdown_code_block(out, "cpp", str_trim(buffer_text(&text)));
    }
    buffer_free(&text);
}

static void hover_config(Buffer *out, Cursor *cursor)
{
    const ConfigSubject subject = config_subject_at(cursor);
    if (subject.included) markdown_code(out, str_from(subject.included->location));
    hover_string(out, cursor, &subject);
    if (subject.macro) {
        hover_definition(out, cursor, subject.macro);
        hover_expansion(out, cursor, &subject);
    } else if (subject.entry) {
        if (cfg_has_value(subject.entry)) hover_property(out, cursor, &subject);
        if (subject.class) hover_class(out, cursor, subject.class);
    }
    const ConfigExpression *expression = config_subject_expression(cursor, &subject);
    if (expression && expression->expr) hover_expression(out, cursor, expression);
}

static cJSON *hover_json(const Request *request, Str text)
{
    cJSON *hover = cJSON_CreateObject();
    cJSON *contents = json_set_object(hover, "contents");
    json_set(contents, "kind",
             json_text(request->capabilities.shows_markdown ? STR("markdown") : STR("plaintext")));
    json_set(contents, "value", json_text(text));
    return hover;
}

cJSON *handle_hover(const Request *request)
{
    const UnitType type = request->document->type;
    Cursor cursor;
    if (!cursor_start(&cursor, request, type == UNIT_CONFIG)) return NULL;
    Buffer text = {.memory = request->arena->memory};
    if (type == UNIT_CONFIG) {
        hover_config(&text, &cursor);
    } else {
        hover_json_key(&text, &cursor);
    }

    cJSON *hover = text.count > 0 ? hover_json(request, buffer_text(&text)) : NULL;
    buffer_free(&text);
    cursor_free(&cursor);
    return hover;
}
