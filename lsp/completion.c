// textDocument/completion
#include "lsp/completion.h"

#include "lsp/class_names.h"
#include "lsp/config_subject.h"
#include "lsp/skim.h"
#include "lsp/targets.h"

void add_completion(Completions *completions, CompletionKind kind, Str name, const char *detail)
{
    Cursor *cursor = &completions->cursor;
    const char *text = arena_format(cursor->arena, "%s%.*s%s", completions->before,
                                    (int)name.length, name.start, completions->after);
    if (!text || name.length == 0) return;
    const Span replaced = {.source = cursor->source, .text = completions->replaced};

    cJSON *item = json_append(completions->items, cJSON_CreateObject());
    json_set(item, "label", json_text(name));
    json_set(item, "kind", json_count(kind));
    if (detail) json_set(item, "detail", json_text(str_from(detail)));
    cJSON *edit = json_set_object(item, "textEdit");
    json_set(edit, "range", range_json(locator_find(&cursor->locator, replaced).range));
    json_set(edit, "newText", json_text(str_from(text)));
}

// In a class config: the variables of the expression that is being written.

typedef VEC(Str) Names;

// The classes that are open at the end of the text, and then the property. Empty unless the text
// ends within a value.
static Names path_at_end(Memory *memory, Str text)
{
    Names path = {0};
    for (Statement s = skim_next(&text); s.kind != SKIM_END; s = skim_next(&text)) {
        if (s.kind == SKIM_CLASS || s.kind == SKIM_BRACE || s.is_open)
            VEC_PUSH(memory, &path, s.name);
        if (s.kind == SKIM_CLOSE && path.count > 0) path.count--;
        if (s.is_open) return path;
    }
    path.count = 0;
    return path;
}

// Half-typed text may not parse, or have no rule applied to it. This needs only what precedes it.
static const ExprContext *context_by_path(const Cursor *cursor, Str before)
{
    Memory *memory = cursor->arena->memory;
    Names path = path_at_end(memory, before);
    const ExprContext *context =
        context_at_path(settings_contexts(cursor->unit->settings), path.items, path.count);
    VEC_FREE(memory, &path);
    return context;
}

static void add_variables(Completions *completions, const ExprContext *context)
{
    for (Str rest = str_from(context->variables); rest.length > 0;) {
        Str item = str_cut(&rest, ' ');
        const bool is_numbered = str_contains(item, '#');
        const Str name = str_cut(&item, '#');
        const char *detail = is_numbered ? "followed by a number" : NULL;
        Interval range;
        if (variable_range(name, &range)) {
            detail = arena_format(completions->cursor.arena, "from %s to %s",
                                  number_format(range.low).text, number_format(range.high).text);
        }
        add_completion(completions, COMPLETION_VARIABLE, name, detail);
    }
}

static const ExprContext *context_at(const Cursor *cursor)
{
    const ConfigSubject subject = config_subject_at(cursor);
    // A macro call that is still open stops the preprocessor, which leaves only the file's own
    // text.
    if (!subject.origins)
        return context_by_path(cursor, str_between(cursor->source->text.start, cursor->at));
    if (!subject.reading.setting) return NULL;
    const ConfigExpression *expression =
        subject.part == ON_VALUE ? config_subject_expression(cursor, &subject) : NULL;
    if (expression) return expression->context;
    return context_by_path(
        cursor, str_between(subject.origins->output.start, subject.reading.output.start));
}

// Editors ask whenever a quote is typed.
static bool follows_closing_quote(const Cursor *cursor)
{
    size_t quotes = 0;
    for (const char *c = cursor->at; c > cursor->source->text.start && c[-1] != '\n'; c--)
        quotes += c[-1] == '"';
    return quotes > 0 && quotes % 2 == 0 && cursor->at[-1] == '"';
}

static void add_class_names(Completions *completions)
{
    const Cursor *cursor = &completions->cursor;
    const ConfigSubject subject = config_subject_at(cursor);
    if (subject.origins && !subject.reading.setting) return;
    const Str before =
        subject.origins ? str_between(subject.origins->output.start, subject.reading.output.start)
                        : str_between(cursor->source->text.start, cursor->at);
    Names path = path_at_end(cursor->arena->memory, before);
    complete_class_names(completions, path.items, path.count);
    VEC_FREE(cursor->arena->memory, &path);
}

static void complete_config(Completions *completions)
{
    if (follows_closing_quote(&completions->cursor)) return;
    const ExprContext *context = context_at(&completions->cursor);
    if (context) add_variables(completions, context);
    if (!context) add_class_names(completions);
    if (!context) complete_references(completions);
}

cJSON *handle_completion(const Request *request)
{
    const UnitType type = request->document->type;
    Completions completions = {.request = request, .before = "", .after = ""};
    if (!cursor_start(&completions.cursor, request, false)) return NULL;
    completions.items = cJSON_CreateArray();
    completions.replaced = cursor_word(&completions.cursor);
    (type == UNIT_CONFIG ? complete_config : complete_json)(&completions);
    cursor_free(&completions.cursor);
    return completions.items;
}
