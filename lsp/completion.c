// textDocument/completion
#include "lsp/completion.h"

void offer(Offers *offers, OfferKind kind, Str name, const char *detail)
{
    Cursor *cursor = &offers->cursor;
    const char *text = arena_format(cursor->arena, "%s%.*s%s", offers->before, (int)name.length,
                                    name.start, offers->after);
    if (!text || name.length == 0) return;
    const Span replaced = {cursor->source, .text = offers->replaced};

    cJSON *item = json_append(offers->items, cJSON_CreateObject());
    json_set(item, "label", json_text(name));
    json_set(item, "kind", json_count(kind));
    if (detail) json_set(item, "detail", json_text(str_from(detail)));
    cJSON *edit = json_set_object(item, "textEdit");
    json_set(edit, "range", range_json(locator_find(&cursor->locator, replaced).range));
    json_set(edit, "newText", json_text(str_from(text)));
}

cJSON *answer_completion(const Question *question)
{
    const DocumentKind kind = question->document->kind;
    Offers offers = {question, .before = "", .after = ""};
    if (!cursor_start(&offers.cursor, question, false)) return NULL;
    offers.items = cJSON_CreateArray();
    offers.replaced = cursor_word(&offers.cursor);
    (kind == DOCUMENT_CONFIG ? complete_config : complete_json)(&offers);
    cursor_free(&offers.cursor);
    return offers.items;
}
