// textDocument/hover
#include "lsp/hover.h"

#include "base/path.h"

void hover_place(Buffer *out, Cursor *cursor, Str place)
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

    buffer_append(out, STR("Macro"));
    hover_place(out, cursor, macro->name);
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
    if (subject.macro) {
        hover_definition(out, cursor, subject.macro);
        hover_expansion(out, cursor, &subject);
    } else if (subject.entry) {
        hover_entry(out, cursor, &subject);
    }
    const ConfigExpression *expression = config_subject_expression(cursor, &subject);
    if (expression && expression->expr) hover_expression(out, cursor, expression);
}

static cJSON *hover_json(const Question *question, Str text)
{
    cJSON *hover = cJSON_CreateObject();
    cJSON *contents = json_set_object(hover, "contents");
    json_set(contents, "kind",
             json_text(question->abilities.shows_markdown ? STR("markdown") : STR("plaintext")));
    json_set(contents, "value", json_text(text));
    return hover;
}

cJSON *answer_hover(const Question *question)
{
    const DocumentKind kind = question->document->kind;
    Cursor cursor;
    if (!cursor_start(&cursor, question, kind == DOCUMENT_CONFIG)) return NULL;
    Buffer text = {.memory = question->arena->memory};
    if (kind == DOCUMENT_CONFIG) {
        hover_config(&text, &cursor);
    } else {
        hover_json_key(&text, &cursor);
    }

    cJSON *hover = text.count > 0 ? hover_json(question, buffer_text(&text)) : NULL;
    buffer_free(&text);
    cursor_free(&cursor);
    return hover;
}
