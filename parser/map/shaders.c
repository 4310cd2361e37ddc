#include "parser/map/shaders.h"

#include "base/limits.h"
#include "parser/map/level.h"
#include "parser/map/tokens.h"

typedef struct {
    const char *name;
    uint32_t contents, surface_flags;
    bool clears_solid;
} SurfaceParm;

static const SurfaceParm surface_parms[] = {
    {"lava", CONTENTS_LAVA, 0, true},
    {"slime", CONTENTS_SLIME, 0, true},
    {"water", CONTENTS_WATER, 0, true},
    {"fog", CONTENTS_FOG, 0, true},
    {"areaportal", CONTENTS_AREAPORTAL, 0, true},
    {"playerclip", CONTENTS_PLAYERCLIP, 0, true},
    {"monsterclip", CONTENTS_MONSTERCLIP, 0, true},
    {"clusterportal", CONTENTS_CLUSTERPORTAL, 0, true},
    {"donotenter", CONTENTS_DONOTENTER, 0, true},
    {"botclip", CONTENTS_BOTCLIP, 0, true},
    {"origin", CONTENTS_ORIGIN, 0, true},
    {"nodrop", CONTENTS_NODROP, 0, true},
    {"nonsolid", 0, 0, true},
    {"trigger", 0, 0, true},
    {"detail", CONTENTS_DETAIL, 0, false},
    {"ladder", 0, SURFACE_LADDER, false},
};

typedef struct {
    MapLexer lexer;
    const ShaderSet *earlier; // or NULL
    Diagnostics *diagnostics;
    size_t mistakes;
    bool is_recovering; // no shader has started since the last mistake
} ShaderParser;

PRINTF_LIKE(3) static void mistake(ShaderParser *p, Str at, const char *format, ...)
{
    if (p->diagnostics && !p->is_recovering && p->mistakes++ <= LIMIT_SYNTAX_ERRORS) {
        va_list arguments;
        va_start(arguments, format);
        Diagnostic *diag =
            diag_vreport(p->diagnostics, RULE_MAP_SHADER_SYNTAX, at, format, arguments);
        va_end(arguments);
        if (p->mistakes > LIMIT_SYNTAX_ERRORS)
            diag_help(diag, "past the limit of %d mistakes, no more are listed",
                      LIMIT_SYNTAX_ERRORS);
    }
    p->is_recovering = true;
}

static bool is_at_name(const MapLexer *lexer)
{
    return !map_lexer_at(lexer, '{') && !map_lexer_at(lexer, '}') &&
           str_equal(map_lexer_peek(lexer).text, STR("{"));
}

// No directive has a slash in it, so this is a shader's name wherever it stands.
static bool is_at_path(const MapLexer *lexer)
{
    return lexer->token.starts_line && str_contains(lexer->token.text, '/') && is_at_name(lexer);
}

bool is_of_another_engine(Str text)
{
    const Str first = str_leading_word(map_lexer_new(text, false).token.text);
    return str_is(first, "Shader") || str_is(first, "shader_type");
}

bool looks_like_shaders(Str text)
{
    const MapLexer lexer = map_lexer_new(text, false);
    const Str first = lexer.token.text;
    if (lexer.token.kind != MAP_TOKEN_WORD || is_of_another_engine(text)) return false;
    return is_at_name(&lexer) || (is_word_part(first.start[0]) && str_contains(first, '/'));
}

static void apply_parm(Shader *shader, Str name)
{
    for (size_t i = 0; i < COUNT_OF(surface_parms); i++) {
        const SurfaceParm *parm = &surface_parms[i];
        if (!str_is(name, parm->name)) continue;
        shader->contents |= parm->contents;
        shader->surface_flags |= parm->surface_flags;
        if (parm->clears_solid) shader->contents &= ~CONTENTS_SOLID;
    }
}

Shader shader_derive(const Shader *base, Shader added)
{
    const uint32_t solid = base->contents & added.contents & CONTENTS_SOLID;
    added.contents = ((base->contents | added.contents) & ~CONTENTS_SOLID) | solid;
    added.surface_flags |= base->surface_flags;
    added.base = base->base;
    return added;
}

// A base replaces all that the shader has said so far.
static void apply_base(const ShaderParser *p, Shader *shader, Str name)
{
    *shader =
        (Shader){.name = shader->name, .contents = CONTENTS_SOLID, .base = shader_short_name(name)};
    const Shader *base = p->earlier ? shader_set_find(p->earlier, shader->base) : NULL;
    if (base) *shader = shader_derive(base, *shader);
}

// The lexer is at the word after the directive.
static void apply_directive(const ShaderParser *p, Shader *shader, Str directive)
{
    const Str prefix = STR("q3map_");
    if (str_is(directive, "surfaceparm")) {
        apply_parm(shader, map_token_value(p->lexer.token));
    } else if (str_is(directive, "q3map_baseShader")) {
        apply_base(p, shader, map_token_value(p->lexer.token));
    } else if (str_starts_with_nocase(directive, prefix)) {
        apply_parm(shader, str_skip(directive, prefix.length));
    }
}

// The suffix hides a definition from the game, and not from the compiler.
static Str defined_name(MapToken token)
{
    const Str name = shader_short_name(map_token_value(token));
    const char *suffix = str_find(name, STR(":q3map"));
    return suffix ? str_between(name.start, suffix) : name;
}

// shader = name "{" { directive | "{" { directive } "}" } "}"
static Shader parse_shader(ShaderParser *p)
{
    MapLexer *lexer = &p->lexer;
    Shader shader = {.name = defined_name(lexer->token), .contents = CONTENTS_SOLID};
    const Str name = map_lexer_advance(lexer);
    Str stage = {0};
    map_lexer_advance(lexer);
    while (lexer->token.kind != MAP_TOKEN_END && !is_at_path(lexer)) {
        const Str word = map_lexer_advance(lexer);
        if (str_equal(word, STR("{"))) {
            if (stage.start) mistake(p, stage, "this stage has no closing '}'");
            stage = word;
        } else if (str_equal(word, STR("}"))) {
            if (!stage.start) return shader;
            stage = (Str){0};
        } else if (!stage.start) {
            apply_directive(p, &shader, word);
        }
    }
    mistake(p, name, "the shader '%.*s' has no closing '}'", STR_ARG(name));
    return shader;
}

static void report_stray(ShaderParser *p)
{
    const Str word = p->lexer.token.text;
    if (map_lexer_at(&p->lexer, '}')) {
        mistake(p, word, "this '}' closes nothing");
    } else if (map_lexer_at(&p->lexer, '{')) {
        mistake(p, word, "this '{' has no shader's name before it");
    } else {
        mistake(p, word, "expected '{' after the shader's name '%.*s'", STR_ARG(word));
    }
}

static void keep_shader(Arena *arena, ShaderSet *set, Shader shader)
{
    shader.name.start = arena_string(arena, shader.name);
    if (shader.base.length > 0) shader.base.start = arena_string(arena, shader.base);
    shader.batch = set->batch;
    Shader *kept = arena_copy(arena, &shader, 1, sizeof shader);
    if (kept && !arena->memory->exhausted) shader_set_add(set, kept);
}

void shaders_read(Arena *arena, Str text, ShaderSet *set, Diagnostics *diagnostics)
{
    ShaderParser p = {
        .lexer = map_lexer_new(text, false), .earlier = set, .diagnostics = diagnostics};
    while (p.lexer.token.kind != MAP_TOKEN_END) {
        if (!(p.is_recovering ? is_at_path : is_at_name)(&p.lexer)) {
            report_stray(&p);
            map_lexer_advance(&p.lexer);
            continue;
        }
        p.is_recovering = false;
        const Shader shader = parse_shader(&p);
        if (set) keep_shader(arena, set, shader);
    }
}
