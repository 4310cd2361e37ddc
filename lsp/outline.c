// textDocument/documentSymbol
#include "lsp/outline.h"

#include "base/unicode.h"

// Editors' JSON readers have limits on nesting too.
enum { DEEPEST_SYMBOL = 48, LONGEST_LABEL = 120 };

typedef struct {
    const Question *question;
    const Source *source;
    Locator locator;
} Writer;

// On one line, with each run of white space as one blank.
static cJSON *label_json(Memory *memory, Str text)
{
    Buffer label = {.memory = memory};
    Str rest = str_trim(text);
    while (rest.length > 0 && label.count < LONGEST_LABEL) {
        const uint32_t c = unicode_take(&rest);
        if (c > ' ' || (label.count > 0 && label.items[label.count - 1] != ' '))
            unicode_append(&label, c > ' ' ? c : ' ');
    }
    if (rest.length > 0) buffer_append(&label, STR("..."));
    cJSON *json = json_text(buffer_text(&label));
    buffer_free(&label);
    return json;
}

static Location location_of(Writer *writer, Str text)
{
    return locator_find(&writer->locator, (Span){writer->source, .text = text});
}

static cJSON *symbol_json(Writer *writer, const Symbol *symbol)
{
    const Question *question = writer->question;
    Memory *memory = question->arena->memory;
    const Location whole = {question->document->path, location_of(writer, symbol->whole).range};
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name",
             label_json(memory, str_trim(symbol->name).length > 0 ? symbol->name : STR("\"\"")));
    json_set(json, "kind", json_count(symbol->kind));
    if (!question->abilities.nests_symbols) {
        json_set(json, "location", location_json(&question->workspace->documents, whole));
        return json;
    }
    if (symbol->detail.length > 0) json_set(json, "detail", label_json(memory, symbol->detail));
    json_set(json, "range", range_json(whole.range));
    json_set(json, "selectionRange", range_json(location_of(writer, symbol->heart).range));
    return json;
}

static cJSON *symbols_json(Writer *writer, const Symbols *symbols)
{
    cJSON *top = cJSON_CreateArray();
    cJSON *parents[DEEPEST_SYMBOL] = {0};
    for (size_t i = 0; i < symbols->symbols.count; i++) {
        const Symbol *symbol = &symbols->symbols.items[i];
        const size_t depth = writer->question->abilities.nests_symbols ? symbol->depth : 0;
        if (depth >= DEEPEST_SYMBOL) continue;
        cJSON *list = top;
        if (depth > 0) list = cJSON_GetObjectItemCaseSensitive(parents[depth - 1], "children");
        if (!list && depth > 0) list = json_set_array(parents[depth - 1], "children");
        parents[depth] = json_append(list, symbol_json(writer, symbol));
    }
    return top;
}

cJSON *answer_outline(const Question *question)
{
    static void (*const readers[])(Symbols *) = {
        [DOCUMENT_CONFIG] = outline_config,     [DOCUMENT_JSON] = outline_patrols,
        [DOCUMENT_MAP] = outline_entities,      [DOCUMENT_SHADERS] = outline_shaders,
        [DOCUMENT_SCENARIO] = outline_settings, [DOCUMENT_SETTINGS] = outline_settings};
    Document *document = question->document;
    if (document->kind == DOCUMENT_FOREIGN) return NULL;
    const Source *source = source_new(question->arena, document->path, document_bytes(document));
    if (!source || source->encoding == ENCODING_BINARY) return NULL;

    Symbols symbols = {question->arena, .source = source};
    readers[document->kind](&symbols);
    Writer writer = {question, source,
                     locator_new(question->arena, &question->workspace->documents)};
    cJSON *json = symbols_json(&writer, &symbols);
    locator_free(&writer.locator);
    VEC_FREE(question->arena->memory, &symbols.symbols);
    return json;
}
