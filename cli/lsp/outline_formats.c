// The symbols of each format.
#include "cli/lsp/outline.h"

#include "cli/lsp/skim.h"
#include "parser/map/tokens.h"
#include "parser/settings/settings_tree.h"

// Class configs

#define NO_SYMBOL SIZE_MAX

static Symbol symbol_of(Statement statement, size_t depth)
{
    static const SymbolKind kinds[] = {[SKIM_CLASS] = SYMBOL_CLASS,
                                       [SKIM_DECLARATION] = SYMBOL_INTERFACE,
                                       [SKIM_PROPERTY] = SYMBOL_PROPERTY,
                                       [SKIM_MACRO] = SYMBOL_CONSTANT};
    return (Symbol){kinds[statement.kind], statement.name, statement.detail,
                    statement.whole,       statement.name, depth};
}

// Returns whether there was a class to end.
static bool end_class(Symbols *symbols, size_t index, const char *end)
{
    if (index >= symbols->symbols.count) return false;
    Str *whole = &symbols->symbols.items[index].whole;
    *whole = str_between(whole->start, end);
    return true;
}

void outline_config(Symbols *symbols)
{
    Memory *memory = symbols->arena->memory;
    VEC(size_t) open = {0}; // for each '{', its class or NO_SYMBOL
    size_t depth = 0;
    Str rest = symbols->source->text;
    for (Statement s = skim_next(&rest); s.kind != SKIM_END; s = skim_next(&rest)) {
        const bool is_in_other_braces = open.count > 0 && open.items[open.count - 1] == NO_SYMBOL;
        if (s.kind == SKIM_CLOSE) {
            if (open.count > 0) depth -= end_class(symbols, open.items[--open.count], rest.start);
        } else if (s.kind == SKIM_BRACE) {
            VEC_PUSH(memory, &open, NO_SYMBOL);
        } else if (s.kind == SKIM_CLASS) {
            VEC_PUSH(memory, &open, symbols->symbols.count);
            symbols_add(symbols, symbol_of(s, depth++));
        } else if (!is_in_other_braces) {
            symbols_add(symbols, symbol_of(s, depth));
        }
    }
    while (open.count > 0) end_class(symbols, open.items[--open.count], rest.start);
    VEC_FREE(memory, &open);
}

// Patrol settings

static void add_json(Symbols *symbols, const JsonValue *json, Str name, Str detail, size_t depth)
{
    const JsonKind kind = json_value_kind(json);
    const Str key = json_value_key_spelling(json);
    const Str spelling = json_value_spelling(json);
    const Str heart = key.length > 0 ? key : (Str){spelling.start, 0};
    const bool is_in_order = heart.start <= spelling.start && str_end(heart) <= str_end(spelling);
    const Str whole = is_in_order ? str_between(heart.start, str_end(spelling)) : heart;
    const SymbolKind symbol =
        kind == JSON_OBJECT ? SYMBOL_OBJECT : (kind == JSON_ARRAY ? SYMBOL_ARRAY : SYMBOL_PROPERTY);
    symbols_add(symbols,
                (Symbol){symbol, name, kind < JSON_ARRAY ? spelling : detail, whole, heart, depth});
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
    for (size_t i = 0; patrol_keys[key].type == TYPE_PATROLS && i < file->patrol_count; i++) {
        const PatrolBlock *patrol = &file->patrols[i];
        if (str_encloses(json_value_spelling(member), json_value_spelling(patrol->json)))
            add_patrol(symbols, file, patrol);
    }
}

void outline_patrols(Symbols *symbols)
{
    Diagnostics unheard = {.arena = symbols->arena};
    const JsonDocument document = json_parse(symbols->arena, symbols->source, &unheard);
    diagnostics_free(&unheard);
    const PatrolFile *file =
        has_patrol_keys(document.root) ? patrol_file_read(symbols->arena, document) : NULL;
    for (size_t i = 0; file && file->top.members && i < json_value_count(document.root); i++)
        add_setting_member(symbols, file, json_value_child(document.root, i));
}

// Maps and shaders

// From a '{' to its '}'. An entity is named after its keys.
static Symbol take_block(MapLexer *lexer)
{
    Symbol block = {SYMBOL_OBJECT, STR("entity"), STR(""), .heart = map_lexer_advance(lexer)};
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
    block.whole = str_between(block.heart.start, str_end(lexer->previous));
    return block;
}

void outline_entities(Symbols *symbols)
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

void outline_shaders(Symbols *symbols)
{
    MapLexer lexer = map_lexer_new(symbols->source->text, false);
    while (lexer.token.kind != MAP_TOKEN_END) {
        const Str name = map_lexer_advance(&lexer);
        if (!map_lexer_at(&lexer, '{')) continue;
        const Str whole = str_between(name.start, str_end(take_block(&lexer).whole));
        symbols_add(symbols, (Symbol){SYMBOL_OBJECT, name, STR(""), whole, .heart = name});
    }
}

// Scenarios and muster.conf

void outline_settings(Symbols *symbols)
{
    Diagnostics unheard = {.arena = symbols->arena};
    const Setting *root =
        settings_tree_parse(symbols->arena, symbols->source, RULE_SCENARIO_SYNTAX, &unheard);
    diagnostics_free(&unheard);
    for (size_t i = 0; root && i < root->child_count; i++) {
        const Setting *setting = &root->children[i];
        const Str detail = setting->kind == SETTING_STRING ? setting->text : STR("");
        symbols_add(symbols, (Symbol){SYMBOL_PROPERTY, setting->name, detail, setting->place,
                                      .heart = setting->place});
    }
}
