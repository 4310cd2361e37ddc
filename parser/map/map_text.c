#include "parser/map/map_text.h"

#include "base/limits.h"
#include "base/number.h"
#include "parser/map/tokens.h"
#include "parser/text.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    MapLexer lexer;
    size_t mistakes;
    bool is_recovering; // nothing has been read soundly since the last mistake
    bool has_given_up;

    VEC(Entity) entities; // the last is being read
    VEC(Brush) brushes;
    VEC(Patch) patches;
    VEC(EntityPair) pairs; // of that entity
    uint32_t primitives;   // its brushes and patches so far, which editors number together
    VEC(BrushSide) sides;  // of the brush being read
    VEC(Vec3) points;      // of the patch being read
} MapParser;

// NULL if it only follows from the last mistake.
PRINTF_LIKE(3) static Diagnostic *map_mistake(MapParser *p, Str at, const char *format, ...)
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

// Reports that the token is not `what`. Returns false.
static bool map_expected(MapParser *p, const char *what)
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

// Takes the '}' that closes `open`, or reports that `what` is not closed.
static void map_close(MapParser *p, Str open, const char *what)
{
    if (map_lexer_match(&p->lexer, '}')) return;
    Diagnostic *diag = map_mistake(p, open, "this %s has no closing '}'", what);
    diag_note(diag, p->lexer.previous,
              p->lexer.token.kind == MAP_TOKEN_END ? "the file ends after this"
                                                   : "it should have ended by here");
}

// Brushes and patches

// The square of the sine of the least angle at which three points still make a plane.
#define LEAST_SINE_SQUARED 1e-24

static bool is_keyword(Str word)
{
    return str_starts_with(word, STR("brushDef")) || str_starts_with(word, STR("patchDef")) ||
           str_equal(word, STR("terrainDef"));
}

// Whether a brush or a patch goes on with this token after its '{'.
static bool starts_primitive(MapToken token)
{
    return str_starts_with(token.text, STR("(")) || is_keyword(token.text);
}

static bool expect(MapParser *p, char c)
{
    return map_lexer_match(&p->lexer, c) || map_expected(p, (const char[]){'\'', c, '\'', '\0'});
}

static bool take_number(MapParser *p, double *value)
{
    const Str text = p->lexer.token.text;
    if (!number_parse_double(text, value)) return map_expected(p, "a number");
    if (fabs(*value) > LIMIT_COORDINATE) {
        map_mistake(p, text, "this number is beyond the limit of %d", LIMIT_COORDINATE);
        return false;
    }
    map_lexer_advance(&p->lexer);
    return true;
}

// Editors also save what their C library prints for a failed division, such as -nan and 1.#INF,
// and the compilers take that.
static bool is_texture_number(Str text)
{
    if (str_starts_with(text, STR("-")) || str_starts_with(text, STR("+")))
        text = str_skip(text, 1);
    return (text.length > 0 && number_scan(text) == text.length) ||
           str_starts_with_nocase(text, STR("nan")) || str_is(text, "inf") ||
           str_starts_with(text, STR("1.#"));
}

static bool skip_texture_numbers(MapParser *p, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_texture_number(p->lexer.token.text)) return map_expected(p, "a number");
        map_lexer_advance(&p->lexer);
    }
    return true;
}

static bool skip_group(MapParser *p, char open, size_t count, char close)
{
    return expect(p, open) && skip_texture_numbers(p, count) && expect(p, close);
}

// point = "(" x y z { number } ")"
static bool parse_point(MapParser *p, size_t extra_numbers, Vec3 *point)
{
    return expect(p, '(') && take_number(p, &point->x) && take_number(p, &point->y) &&
           take_number(p, &point->z) && skip_texture_numbers(p, extra_numbers) && expect(p, ')');
}

static bool parse_plane(MapParser *p, Plane *plane)
{
    Vec3 points[3];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        if (!parse_point(p, 0, &points[i])) return false;
    }
    const Vec3 a = vec3_subtract(points[0], points[1]);
    const Vec3 b = vec3_subtract(points[2], points[1]);
    const Vec3 normal = vec3_cross(a, b);
    *plane = (Plane){0};
    if (vec3_dot(normal, normal) > LEAST_SINE_SQUARED * vec3_dot(a, a) * vec3_dot(b, b)) {
        plane->normal = vec3_unit(normal);
        plane->distance = vec3_dot(plane->normal, points[1]);
    }
    return true;
}

static bool take_shader(MapParser *p, Str *shader)
{
    const MapLexer *lexer = &p->lexer;
    if (lexer->token.kind == MAP_TOKEN_END || map_lexer_at(lexer, '(') || map_lexer_at(lexer, '}'))
        return map_expected(p, "the name of a shader");
    *shader = map_token_value(lexer->token);
    map_lexer_advance(&p->lexer);
    return true;
}

// matrix = "(" "(" a b c ")" "(" d e f ")" ")"
static bool skip_matrix(MapParser *p)
{
    bool is_valid = expect(p, '(');
    for (int row = 0; row < 2; row++) is_valid = is_valid && skip_group(p, '(', 3, ')');
    return is_valid && expect(p, ')');
}

// alignment = ( xoffset yoffset | axis axis ) rotation xscale yscale
static bool skip_alignment(MapParser *p)
{
    if (!map_lexer_at(&p->lexer, '[')) return skip_texture_numbers(p, 5);
    bool is_valid = true;
    for (int axis = 0; axis < 2; axis++) is_valid = is_valid && skip_group(p, '[', 4, ']');
    return is_valid && skip_texture_numbers(p, 3);
}

static bool is_at_face_end(const MapParser *p)
{
    return p->lexer.token.starts_line || map_lexer_at(&p->lexer, '}');
}

// face = plane ( shader alignment | matrix shader ) [ contents flags value ]
static bool parse_face(MapParser *p, bool has_matrix, Brush *brush)
{
    BrushSide side = {0};
    if (!parse_plane(p, &side.plane) || (has_matrix && !skip_matrix(p)) ||
        !take_shader(p, &side.shader) || (!has_matrix && !skip_alignment(p)))
        return false;
    if (!is_at_face_end(p)) {
        int64_t contents = 0;
        if (number_parse_integer(p->lexer.token.text, &contents))
            brush->contents |= (uint32_t)contents & CONTENTS_DETAIL;
        if (!skip_texture_numbers(p, 3)) return false;
        if (!is_at_face_end(p)) return map_expected(p, "the end of the line");
    }
    p->is_recovering = false;
    return VEC_PUSH(p->arena->memory, &p->sides, side);
}

static bool is_at_brace_or_end(const MapParser *p)
{
    return map_lexer_at(&p->lexer, '}') || map_lexer_at(&p->lexer, '{') ||
           p->lexer.token.kind == MAP_TOKEN_END || p->has_given_up;
}

// Editors keep keys of their own in a brushDef or a patchDef2, and the compiler skips them.
static void skip_editor_keys(MapLexer *lexer)
{
    while (lexer->token.kind != MAP_TOKEN_END && !strchr("(){}", lexer->token.text.start[0])) {
        MapLexer ahead = *lexer;
        map_lexer_advance(&ahead);
        if (ahead.token.starts_line || ahead.token.kind == MAP_TOKEN_OPEN_STRING) return;
        map_lexer_advance(&ahead);
        if (!ahead.token.starts_line && lexer->token.kind != MAP_TOKEN_STRING) return;
        *lexer = ahead;
    }
}

static bool has_another_face(MapParser *p, bool has_matrix)
{
    if (has_matrix) skip_editor_keys(&p->lexer);
    return !is_at_brace_or_end(p) && p->lexer.token.kind != MAP_TOKEN_STRING;
}

static void parse_faces(MapParser *p, bool has_matrix, Brush brush)
{
    MapLexer *lexer = &p->lexer;
    bool is_valid = true;
    p->sides.count = 0;
    while (has_another_face(p, has_matrix)) {
        const MapToken first = lexer->token;
        if (!map_lexer_at(lexer, '('))
            map_mistake(p, first.text, "expected a face's '(' or '}', not '%.*s'",
                        STR_ARG(first.text));
        if (parse_face(p, has_matrix, &brush)) continue;
        is_valid = false;
        if (!lexer->token.starts_line || lexer->token.text.start == first.text.start)
            map_lexer_skip_line(lexer);
    }
    if (!is_valid || !map_lexer_at(lexer, '}')) return;
    brush.sides = arena_copy(p->arena, p->sides.items, p->sides.count, sizeof *p->sides.items);
    brush.side_count = (uint32_t)p->sides.count;
    if (brush.sides) VEC_PUSH(p->arena->memory, &p->brushes, brush);
}

static bool take_patch_size(MapParser *p, uint32_t *size)
{
    const Str text = p->lexer.token.text;
    double value = 0;
    if (!take_number(p, &value)) return false;
    *size = value >= 3 ? (uint32_t)value : 0;
    if (*size == value && *size % 2 == 1) return true;
    map_mistake(p, text, "a patch has an odd number of points each way, and at least 3");
    return false;
}

// column = "(" { point } ")"
static bool parse_column(MapParser *p, uint32_t height)
{
    if (!expect(p, '(')) return false;
    for (uint32_t i = 0; i < height; i++) {
        Vec3 point;
        if (!parse_point(p, 2, &point) || !VEC_PUSH(p->arena->memory, &p->points, point))
            return false;
    }
    return expect(p, ')');
}

// patch = shader "(" width height 0 0 0 ")" "(" { column } ")" { pair }
static bool parse_patch(MapParser *p, Patch patch)
{
    p->points.count = 0;
    bool is_valid = take_shader(p, &patch.shader) && expect(p, '(') &&
                    take_patch_size(p, &patch.width) && take_patch_size(p, &patch.height) &&
                    skip_texture_numbers(p, 3) && expect(p, ')') && expect(p, '(');
    for (uint32_t i = 0; is_valid && i < patch.width; i++) is_valid = parse_column(p, patch.height);
    if (!is_valid || !expect(p, ')')) return false;
    p->is_recovering = false;
    skip_editor_keys(&p->lexer);

    Vec3 *rows = ARENA_ARRAY(p->arena, Vec3, p->points.count);
    for (size_t i = 0; rows && i < p->points.count; i++)
        rows[i % patch.height * patch.width + i / patch.height] = p->points.items[i];
    patch.points = rows;
    if (rows && VEC_PUSH(p->arena->memory, &p->patches, patch))
        p->entities.items[patch.entity].patch_count++;
    return true;
}

// definition = ( "brushDef" "{" { face | pair } "}" | "patchDef2" "{" patch "}" )
static void parse_definition(MapParser *p, Brush brush)
{
    const Str keyword = map_lexer_advance(&p->lexer);
    const bool is_brush = str_equal(keyword, STR("brushDef"));
    if (!is_brush && !str_equal(keyword, STR("patchDef2"))) {
        Diagnostic *diag =
            map_mistake(p, keyword, "'%.*s' is not of Quake 3, which has brushDef and patchDef2",
                        STR_ARG(keyword));
        diag_help(diag, "save the map in a Quake 3 format; the rest of it is not read");
        p->has_given_up = true;
        return;
    }
    const bool is_open = expect(p, '{');
    if (is_brush) {
        parse_faces(p, true, brush);
    } else if (!is_open || !parse_patch(p, (Patch){brush.place, .entity = brush.entity}) ||
               !(is_at_brace_or_end(p) || map_expected(p, "'}'"))) {
        while (!is_at_brace_or_end(p)) map_lexer_advance(&p->lexer);
    }
    map_close(p, keyword, is_brush ? "brushDef" : "patchDef2");
}

// Reads a brush or a patch from after its '{'.
// primitive = "{" ( { face } | definition ) "}"
static void map_parse_primitive(MapParser *p, Str open)
{
    const Brush brush = {open, .entity = (uint32_t)p->entities.count - 1,
                         .number = p->primitives++};
    const MapToken first = p->lexer.token;
    const MapToken second = map_lexer_peek(&p->lexer);
    if (is_keyword(first.text)) {
        parse_definition(p, brush);
    } else if (first.kind == MAP_TOKEN_WORD && is_word_start(first.text.start[0]) &&
               str_equal(second.text, STR("{"))) {
        map_mistake(p, first.text, "expected brushDef or patchDef2, not '%.*s'",
                    STR_ARG(first.text));
        map_lexer_advance(&p->lexer);
        map_lexer_advance(&p->lexer);
        while (!is_at_brace_or_end(p)) map_lexer_advance(&p->lexer);
        map_lexer_match(&p->lexer, '}');
    } else {
        parse_faces(p, false, brush);
    }
    map_close(p, open, str_starts_with(first.text, STR("patchDef")) ? "patch" : "brush");
}

// Entities, and the way back into the text after a mistake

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
