// textDocument/documentSymbol. The symbols come from the document's text alone, so no check is
// waited for. Each format gives a flat list with depths, which is then nested if the editor can
// show that.
#include "base/unicode.h"
#include "lsp/request.h"
#include "lsp/skim.h"
#include "parser/map/tokens.h"
#include "parser/settings/settings_tree.h"

typedef struct {
    SymbolKind kind;
    Str name, detail; // any text
    Str whole;        // in the source
    Str selection;    // within that: what the editor selects
    size_t depth;     // it belongs to the last symbol before it that is less deep
} Symbol;

typedef struct {
    Arena *arena;
    const Source *source;
    VEC(Symbol) symbols;
} Symbols;

static void symbols_add(Symbols *symbols, Symbol symbol)
{
    VEC_PUSH(symbols->arena->memory, &symbols->symbols, symbol);
}

// Class configs: classes, properties and macros, named as they are written.

#define NO_SYMBOL SIZE_MAX

static Symbol symbol_of(Statement statement, size_t depth)
{
    static const SymbolKind kinds[] = {[SKIM_CLASS] = SYMBOL_CLASS,
                                       [SKIM_DECLARATION] = SYMBOL_INTERFACE,
                                       [SKIM_PROPERTY] = SYMBOL_PROPERTY,
                                       [SKIM_MACRO] = SYMBOL_CONSTANT};
    return (Symbol){.kind = kinds[statement.kind],
                    .name = statement.name,
                    .detail = statement.detail,
                    .whole = statement.whole,
                    .selection = statement.name,
                    .depth = depth};
}

typedef struct {
    Symbols *symbols;
    VEC(size_t) braces;       // for each '{' that is open, its class or NO_SYMBOL
    VEC(size_t) conditionals; // for each #if that is open, how many braces were
    size_t depth;
} Nesting;

static void close_braces(Nesting *n, size_t remaining, const char *end)
{
    while (n->braces.count > remaining) {
        const size_t class = n->braces.items[--n->braces.count];
        if (class >= n->symbols->symbols.count) continue;
        Str *whole = &n->symbols->symbols.items[class].whole;
        *whole = str_between(whole->start, end);
        n->depth--;
    }
}

static void take_statement(Nesting *n, Statement s)
{
    Memory *memory = n->symbols->arena->memory;
    const size_t open = n->braces.count;
    const size_t conditionals = n->conditionals.count;
    switch (s.kind) {
    case SKIM_IF: VEC_PUSH(memory, &n->conditionals, open); break;
    case SKIM_ENDIF: n->conditionals.count -= conditionals > 0; break;
    case SKIM_ELSE: // each branch may open the same class in its own way
        if (conditionals > 0)
            close_braces(n, n->conditionals.items[conditionals - 1], s.whole.start);
        break;
    case SKIM_BRACE: VEC_PUSH(memory, &n->braces, NO_SYMBOL); break;
    case SKIM_CLOSE: close_braces(n, open - (open > 0), str_end(s.whole)); break;
    case SKIM_CLASS:
        VEC_PUSH(memory, &n->braces, n->symbols->symbols.count);
        symbols_add(n->symbols, symbol_of(s, n->depth++));
        break;
    default:
        if (open == 0 || n->braces.items[open - 1] != NO_SYMBOL)
            symbols_add(n->symbols, symbol_of(s, n->depth));
    }
}

static void outline_config(Symbols *symbols)
{
    Nesting nesting = {.symbols = symbols};
    Str rest = symbols->source->text;
    for (Statement s = skim_next(&rest); s.kind != SKIM_END; s = skim_next(&rest))
        take_statement(&nesting, s);
    close_braces(&nesting, 0, rest.start);
    VEC_FREE(symbols->arena->memory, &nesting.braces);
    VEC_FREE(symbols->arena->memory, &nesting.conditionals);
}

// Patrol settings: the file's keys, with the categories and the patrols under theirs.

static void add_json(Symbols *symbols, const JsonValue *json, Str name, Str detail, size_t depth)
{
    const JsonKind kind = json_value_kind(json);
    const Str key = json_value_key_spelling(json);
    const Str spelling = json_value_spelling(json);
    const Str selection = key.length > 0 ? key : (Str){spelling.start, 0};
    const bool is_in_order =
        selection.start <= spelling.start && str_end(selection) <= str_end(spelling);
    const Str whole = is_in_order ? str_between(selection.start, str_end(spelling)) : selection;
    const SymbolKind symbol =
        kind == JSON_OBJECT ? SYMBOL_OBJECT : (kind == JSON_ARRAY ? SYMBOL_ARRAY : SYMBOL_PROPERTY);
    symbols_add(symbols, (Symbol){.kind = symbol,
                                  .name = name,
                                  .detail = kind < JSON_ARRAY ? spelling : detail,
                                  .whole = whole,
                                  .selection = selection,
                                  .depth = depth});
}

static void add_patrol(Symbols *symbols, const PatrolFile *file, const PatrolBlock *patrol)
{
    Str name = patrol_written(patrol, KEY_NAME).text;
    if (name.length == 0) name = patrol_upgraded(file, patrol, KEY_OBJECT_CLASS).text;
    const char *number = arena_format(symbols->arena, "patrol %lu", (unsigned long)patrol->index);
    if (name.length == 0 && number) name = str_from(number);
    add_json(symbols, patrol->json, name, patrol_written(patrol, KEY_FACTION).text, 1);
}

static void add_setting_member(Symbols *symbols, const PatrolFile *file, const JsonValue *member)
{
    const PatrolKeyId key = patrol_key_named(json_value_key(member), IN_FILE);
    add_json(symbols, member, json_value_key(member), STR(""), 0);
    if (key == PATROL_KEY_COUNT || file->top.members[key] != member) return;
    for (size_t i = 0; key == KEY_CATEGORIES && i < file->category_count; i++) {
        const JsonValue *category = file->categories[i].json;
        add_json(symbols, category, json_value_key(category), STR(""), 1);
    }
    for (size_t i = 0; is_patrol_list(key) && i < file->patrol_count; i++) {
        const PatrolBlock *patrol = &file->patrols[i];
        if (str_encloses(json_value_spelling(member), json_value_spelling(patrol->json)))
            add_patrol(symbols, file, patrol);
    }
}

static void outline_patrols(Symbols *symbols)
{
    Diagnostics ignored = {.arena = symbols->arena};
    const JsonDocument document = json_parse(symbols->arena, symbols->source, &ignored);
    diagnostics_free(&ignored);
    const PatrolFile *file =
        has_patrol_keys(document.root) ? patrol_file_read(symbols->arena, document) : NULL;
    for (size_t i = 0; file && file->top.members && i < json_value_count(document.root); i++)
        add_setting_member(symbols, file, json_value_child(document.root, i));
}

// Maps and shaders

// From a '{' to its '}'. An entity is named after its keys.
static Symbol take_block(MapLexer *lexer)
{
    Symbol block = {
        .kind = SYMBOL_OBJECT, .name = STR("entity"), .selection = map_lexer_advance(lexer)};
    for (size_t depth = 1; depth > 0 && lexer->token.kind != MAP_TOKEN_END;) {
        const MapToken token = lexer->token;
        depth += map_lexer_at(lexer, '{');
        depth -= map_lexer_at(lexer, '}');
        map_lexer_advance(lexer);
        if (depth > 1 || token.kind != MAP_TOKEN_STRING || !token.starts_line) continue;
        if (str_is(map_token_value(token), "classname")) block.name = map_token_value(lexer->token);
        if (str_is(map_token_value(token), "targetname"))
            block.detail = map_token_value(lexer->token);
    }
    block.whole = str_between(block.selection.start, str_end(lexer->previous));
    return block;
}

static void outline_entities(Symbols *symbols)
{
    MapLexer lexer = map_lexer_new(symbols->source->text, false);
    while (lexer.token.kind != MAP_TOKEN_END) {
        if (map_lexer_at(&lexer, '{')) {
            symbols_add(symbols, take_block(&lexer));
        } else {
            map_lexer_advance(&lexer);
        }
    }
}

static void outline_shaders(Symbols *symbols)
{
    MapLexer lexer = map_lexer_new(symbols->source->text, false);
    while (lexer.token.kind != MAP_TOKEN_END) {
        const Str name = map_lexer_advance(&lexer);
        if (!map_lexer_at(&lexer, '{')) continue;
        const Str whole = str_between(name.start, str_end(take_block(&lexer).whole));
        symbols_add(
            symbols,
            (Symbol){.kind = SYMBOL_OBJECT, .name = name, .whole = whole, .selection = name});
    }
}

// Scenarios and muster.conf

static void outline_settings(Symbols *symbols)
{
    Diagnostics ignored = {.arena = symbols->arena};
    const Setting *root =
        settings_tree_parse(symbols->arena, symbols->source, RULE_SCENARIO_SYNTAX, &ignored);
    diagnostics_free(&ignored);
    for (size_t i = 0; root && i < root->child_count; i++) {
        const Setting *setting = &root->children[i];
        const Str detail = setting->kind == SETTING_STRING ? setting->text : STR("");
        symbols_add(symbols, (Symbol){.kind = SYMBOL_PROPERTY,
                                      .name = setting->name,
                                      .detail = detail,
                                      .whole = setting->place,
                                      .selection = setting->place});
    }
}

// The response

// Editors' JSON readers have limits on nesting too.
enum { DEEPEST_SYMBOL = 48, LONGEST_LABEL = 120 };

typedef struct {
    const Request *request;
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
    return locator_find(&writer->locator, (Span){.source = writer->source, .text = text});
}

static cJSON *symbol_json(Writer *writer, const Symbol *symbol)
{
    const Request *request = writer->request;
    Memory *memory = request->arena->memory;
    const Location whole = {request->document->path, location_of(writer, symbol->whole).range};
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name",
             label_json(memory, str_trim(symbol->name).length > 0 ? symbol->name : STR("\"\"")));
    json_set(json, "kind", json_count(symbol->kind));
    if (!request->capabilities.nests_symbols) {
        json_set(json, "location",
                 location_json(request->arena, &request->workspace->documents, whole));
        return json;
    }
    if (symbol->detail.length > 0) json_set(json, "detail", label_json(memory, symbol->detail));
    json_set(json, "range", range_json(whole.range));
    json_set(json, "selectionRange", range_json(location_of(writer, symbol->selection).range));
    return json;
}

static cJSON *symbols_json(Writer *writer, const Symbols *symbols)
{
    cJSON *top = cJSON_CreateArray();
    cJSON *parents[DEEPEST_SYMBOL] = {0};
    for (size_t i = 0; i < symbols->symbols.count; i++) {
        const Symbol *symbol = &symbols->symbols.items[i];
        const size_t depth = writer->request->capabilities.nests_symbols ? symbol->depth : 0;
        if (depth >= DEEPEST_SYMBOL) continue;
        cJSON *list = top;
        if (depth > 0) list = cJSON_GetObjectItemCaseSensitive(parents[depth - 1], "children");
        if (!list && depth > 0) list = json_set_array(parents[depth - 1], "children");
        parents[depth] = json_append(list, symbol_json(writer, symbol));
    }
    return top;
}

cJSON *handle_document_symbol(const Request *request)
{
    static void (*const readers[])(Symbols *) = {
        [UNIT_CONFIG] = outline_config,     [UNIT_JSON] = outline_patrols,
        [UNIT_MAP] = outline_entities,      [UNIT_SHADERS] = outline_shaders,
        [UNIT_SCENARIO] = outline_settings, [UNIT_SETTINGS] = outline_settings};
    Document *document = request->document;
    if (!readers[document->type]) return NULL;
    const Source *source = source_new(request->arena, document->path, document_bytes(document));
    if (!source || source->encoding == ENCODING_BINARY) return NULL;

    Symbols symbols = {.arena = request->arena, .source = source};
    readers[document->type](&symbols);
    Writer writer = {.request = request,
                     .source = source,
                     .locator = locator_new(request->arena, &request->workspace->documents)};
    cJSON *json = symbols_json(&writer, &symbols);
    locator_free(&writer.locator);
    VEC_FREE(request->arena->memory, &symbols.symbols);
    return json;
}
