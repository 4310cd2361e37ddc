// Entities, and the way back into the text after a mistake.
#include "parser/map/map_text.h"

#include "base/limits.h"
#include "parser/map/layers.h"
#include "parser/map/map_parser.h"
#include "parser/text.h"

static bool is_string(MapToken token)
{
    return token.kind == MAP_TOKEN_STRING || token.kind == MAP_TOKEN_OPEN_STRING;
}

static bool is_finished(const MapParser *p)
{
    return p->lexer.token.kind == MAP_TOKEN_END || p->has_given_up || p->arena->memory->exhausted;
}

bool looks_like_map_text(Str text)
{
    MapLexer lexer = map_lexer_new(text, false);
    if (!map_lexer_match(&lexer, '{')) return false;
    if (map_lexer_match(&lexer, '{')) return starts_primitive(lexer.token);
    if (!is_string(lexer.token)) return false;
    map_lexer_advance(&lexer);
    return lexer.token.kind != MAP_TOKEN_END && lexer.token.text.start[0] != ':';
}

Diagnostic *map_mistake(MapParser *p, Str at, const char *format, ...)
{
    if (p->is_recovering || p->has_given_up) return NULL;
    p->is_recovering = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(p->diagnostics, RULE_MAP_SYNTAX, at, format, arguments);
    va_end(arguments);
    if (p->mistakes++ == LIMIT_SYNTAX_ERRORS) {
        p->has_given_up = true;
        diag_help(diag, "past the limit of %d mistakes, the rest is not read", LIMIT_SYNTAX_ERRORS);
    }
    return diag;
}

bool map_expected(MapParser *p, const char *what)
{
    const MapToken token = p->lexer.token;
    const Str gap = {str_end(p->lexer.previous), 0};
    if (token.kind == MAP_TOKEN_END) {
        map_mistake(p, gap, "expected %s, but the file ends here", what);
    } else if (token.starts_line) {
        map_mistake(p, gap, "expected %s before the end of the line", what);
    } else {
        map_mistake(p, token.text, "expected %s, not '%.*s'", what, STR_ARG(token.text));
    }
    return false;
}

void map_close(MapParser *p, Str open, const char *what)
{
    if (map_lexer_match(&p->lexer, '}')) return;
    Diagnostic *diag = map_mistake(p, open, "this %s has no closing '}'", what);
    diag_note(diag, p->lexer.previous,
              p->lexer.token.kind == MAP_TOKEN_END ? "the file ends after this"
                                                   : "it should have ended by here");
}

static bool take_string(MapParser *p, Str *value)
{
    const MapToken token = p->lexer.token;
    if (token.kind == MAP_TOKEN_OPEN_STRING)
        map_mistake(p, str_trim(token.text), "this string has no closing quote");
    *value = map_token_value(token);
    map_lexer_advance(&p->lexer);
    return token.kind == MAP_TOKEN_STRING;
}

// pair = string string, on one line
static void parse_pair(MapParser *p)
{
    MapLexer *lexer = &p->lexer;
    EntityPair pair;
    const bool is_valid =
        take_string(p, &pair.key) && (is_string(lexer->token) && !lexer->token.starts_line
                                          ? take_string(p, &pair.value)
                                          : map_expected(p, "a value in quotes"));
    if (is_valid) {
        VEC_PUSH(p->arena->memory, &p->pairs, pair);
        p->is_recovering = false;
    } else if (!lexer->token.starts_line) {
        map_lexer_skip_line(lexer);
    }
}

// entity = "{" { pair | brush | patch } "}", from after the brace
static void parse_entity_body(MapParser *p)
{
    MapLexer *lexer = &p->lexer;
    while (!is_finished(p) && !map_lexer_at(lexer, '}')) {
        const MapToken token = lexer->token;
        if (is_string(token)) {
            parse_pair(p);
        } else if (map_lexer_at(lexer, '{')) {
            const MapToken next = map_lexer_peek(lexer);
            if (is_string(next)) break; // the next entity
            map_lexer_advance(lexer);
            if (map_lexer_at(lexer, '{')) {
                map_mistake(p, token.text, "this '{' opens nothing");
            } else {
                map_parse_primitive(p, token.text);
            }
        } else if (starts_primitive(token)) {
            map_mistake(p, token.text, "this brush has no opening '{'");
            map_parse_primitive(p, token.text);
        } else {
            map_mistake(p, token.text, "expected a key in quotes, a brush or '}', not '%.*s'",
                        STR_ARG(token.text));
            map_lexer_skip_line(lexer);
        }
    }
    map_close(p, p->entities.items[p->entities.count - 1].place, "entity");
}

static void finish_entity(MapParser *p)
{
    if (p->entities.count == 0) return;
    Entity *entity = &p->entities.items[p->entities.count - 1];
    entity->pairs = arena_copy(p->arena, p->pairs.items, p->pairs.count, sizeof *p->pairs.items);
    entity->pair_count = entity->pairs ? (uint32_t)p->pairs.count : 0;
    entity->brush_count = (uint32_t)p->brushes.count - entity->first_brush;
    p->pairs.count = 0;
    p->primitives = 0;
}

static void parse_entity(MapParser *p, Str open)
{
    finish_entity(p);
    const Entity entity = {open, .first_brush = (uint32_t)p->brushes.count};
    if (VEC_PUSH(p->arena->memory, &p->entities, entity)) parse_entity_body(p);
}

// map = { entity }
static void parse_map(MapParser *p)
{
    MapLexer *lexer = &p->lexer;
    while (!is_finished(p)) {
        const MapToken token = lexer->token;
        const bool is_open = map_lexer_at(lexer, '{');
        if (starts_primitive(is_open ? map_lexer_peek(lexer) : token)) {
            diag_help(map_mistake(p, token.text, "this brush is in no entity"),
                      "look above it for a '}' too many or a '{' too few");
            if (p->entities.count > 0) {
                parse_entity_body(p);
            } else {
                parse_entity(p, token.text);
            }
        } else if (is_open) {
            map_lexer_advance(lexer);
            parse_entity(p, token.text);
        } else if (is_string(token)) {
            map_mistake(p, token.text, "this entity has no opening '{'");
            parse_entity(p, token.text);
        } else {
            map_mistake(p, token.text, "expected the '{' of an entity, not '%.*s'",
                        STR_ARG(token.text));
            map_lexer_skip_line(lexer);
        }
    }
    finish_entity(p);
}

// False after reporting a file in which there is no Quake 3 map to look for.
static bool is_worth_parsing(MapParser *p, const Source *source)
{
    const Str first = p->lexer.token.text;
    const Str start = {source->text.start, 0};
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(p->diagnostics, RULE_MAP_SYNTAX, source);
        p->mistakes++;
    } else if (p->lexer.token.kind == MAP_TOKEN_END) {
        map_mistake(p, start, "this map has no entities, not even a worldspawn");
    } else if (str_equal(first, STR("Version"))) {
        map_mistake(p, first, "this map is for Doom 3 or Quake 4, and muster reads Quake 3's");
    } else if (!looks_like_map_text(source->text) &&
               !str_find(source->text, STR("\"classname\" "))) {
        map_mistake(p, first, "this is no Quake 3 map, which starts with '{' and a key in quotes");
    }
    return p->mistakes == 0;
}

void map_text_read(Arena *arena, const Source *source, Level *level, Diagnostics *diagnostics)
{
    MapParser p = {arena, diagnostics, .lexer = map_lexer_new(source->text, false)};
    if (is_worth_parsing(&p, source)) {
        text_check_utf8(diagnostics, RULE_INPUT_NOT_UTF8, source->text, SKIP_C_COMMENTS);
        parse_map(&p);
    }

    *level = (Level){{source->text.start, 0}, .is_incomplete = p.mistakes > 0};
    level->entities = arena_adopt(arena, p.entities.items);
    level->brushes = arena_adopt(arena, p.brushes.items);
    level->patches = arena_adopt(arena, p.patches.items);
    if (!arena->memory->exhausted) {
        level->entity_count = (uint32_t)p.entities.count;
        level->brush_count = (uint32_t)p.brushes.count;
        level->patch_count = (uint32_t)p.patches.count;
    }
    if (level->entity_count > 0) level->place = level->entities[0].place;
    level_omit_layers(arena->memory, level);
    VEC_FREE(arena->memory, &p.pairs);
    VEC_FREE(arena->memory, &p.sides);
    VEC_FREE(arena->memory, &p.points);
}
