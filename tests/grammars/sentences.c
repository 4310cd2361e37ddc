// Generates sentences from the files in grammars/, and has the real parsers read them.
#include "parser/json/json.h"
#include "parser/map/map_text.h"
#include "parser/map/shaders.h"
#include "parser/terrain/heightmap.h"
#include "parser/terrain/objects.h"
#include "tests/support/configs.h"

SUITE(grammars);

enum { MOST_RULES = 64, DEEPEST = 14 };

typedef struct {
    Str names[MOST_RULES];
    Str bodies[MOST_RULES];
    bool is_used[MOST_RULES];
    size_t count;
    Random random;
    Buffer out;
} Grammar;

static Str next_token(Str *rest)
{
    *rest = str_trim(*rest);
    if (str_starts_with(*rest, STR("(*"))) {
        *rest = str_between(strstr(rest->start, "*)") + 2, str_end(*rest));
        return next_token(rest);
    }
    Str token = str_leading_word(*rest);
    if (rest->length > 0 && strchr("\"'", rest->start[0])) {
        token = str_between(rest->start, strchr(rest->start + 1, rest->start[0]) + 1);
        if (strncmp(str_end(token), "..", 2) == 0) token.length += 5;
    }
    if (token.length == 0 && rest->length > 0) token.length = 1;
    *rest = str_skip(*rest, token.length);
    return token;
}

// Takes the text up to one of `stops` that is outside all brackets, and drops the stop.
static Str take_until(Str *rest, const char *stops)
{
    const char *start = rest->start;
    int depth = 0;
    for (Str token = next_token(rest); token.length > 0; token = next_token(rest)) {
        if (depth == 0 && strchr(stops, token.start[0])) return str_between(start, token.start);
        depth += (strchr("([{", token.start[0]) != NULL) - (strchr(")]}", token.start[0]) != NULL);
    }
    return str_between(start, rest->start);
}

static Grammar load(const char *name)
{
    Grammar grammar = {.random = {7}, .out.memory = test_arena()->memory};
    Str rest = read_file(text_of(SOURCE_FOLDER "/grammars/%s", name));
    for (Str rule = next_token(&rest); rule.length > 0; rule = next_token(&rest)) {
        cr_assert(grammar.count < MOST_RULES && str_is(next_token(&rest), "="));
        grammar.names[grammar.count] = rule;
        grammar.bodies[grammar.count++] = take_until(&rest, ";");
    }
    return grammar;
}

static void generate(Grammar *g, Str body, int depth, bool is_in_token);

static void generate_rule(Grammar *g, Str name, int depth)
{
    size_t i = 0;
    while (i < g->count && !str_equal(g->names[i], name)) i++;
    if (i == g->count) cr_assert_fail("there is no rule %.*s", STR_ARG(name));
    g->is_used[i] = true;
    const bool is_token = name.start[0] < 'a';
    if (str_is(name, "NAME")) buffer_push(&g->out, 'v'); // so that it is no keyword
    generate(g, g->bodies[i], is_token ? 0 : depth + 1, is_token);
}

static void generate_terminal(Grammar *g, Str token)
{
    if (token.length == 8 && token.start[3] == '.') {
        buffer_push(&g->out, (char)(token.start[1] +
                                    (int)random_below(&g->random, (size_t)token.start[6] -
                                                                      (size_t)token.start[1] + 1)));
    } else {
        buffer_append(&g->out, str_is(token, "\"\\n\"") ? STR("\n")
                                                        : (Str){token.start + 1, token.length - 2});
    }
}

static void generate_group(Grammar *g, char opener, Str inside, int depth, bool is_in_token)
{
    if (opener == '(') generate(g, inside, depth, is_in_token);
    for (int made = 0; opener != '(' && (opener == '{' || made == 0); made++) {
        if (random_below(&g->random, DEEPEST + 8) >=
            (size_t)(depth < DEEPEST ? DEEPEST - depth : 0))
            break;
        generate(g, inside, depth, is_in_token);
    }
}

// Past a depth only the first choice is taken, which in these grammars always leads to an end.
static void generate(Grammar *g, Str body, int depth, bool is_in_token)
{
    Str chosen = take_until(&body, "|");
    for (size_t seen = 2; body.length > 0 && depth < DEEPEST; seen++) {
        const Str choice = take_until(&body, "|");
        if (random_below(&g->random, seen) == 0) chosen = choice;
    }
    for (Str token = next_token(&chosen); token.length > 0; token = next_token(&chosen)) {
        if (is_word_part(token.start[0])) {
            generate_rule(g, token, depth);
        } else if (token.length > 1) {
            generate_terminal(g, token);
        } else {
            generate_group(g, token.start[0], take_until(&chosen, ")]}"), depth, is_in_token);
        }
        if (!is_in_token) buffer_push(&g->out, ' ');
    }
}

static void check_sentences(const char *name, const char *(*first_error)(const char *))
{
    Grammar grammar = load(name);
    for (int i = 0; i < 1500; i++) {
        generate_rule(&grammar, grammar.names[0], 0);
        const char *sentence = buffer_finish(&grammar.out, test_arena()).start;
        const char *error = first_error(sentence);
        if (error) cr_assert_fail("%s in:\n%s", error, sentence);
    }
    for (size_t i = 0; i < grammar.count; i++)
        cr_expect(grammar.is_used[i], "%.*s was never used", STR_ARG(grammar.names[i]));
}

static const char *first_error_among(const Diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *found = diagnostics->found.items[i];
        const bool is_syntax = rule_info(found->rule)->severity == SEVERITY_ERROR &&
                               found->rule != RULE_EXPR_DIVISION_BY_ZERO;
        if (is_syntax) return text_of("%s", found->message);
    }
    return NULL;
}

static const char *first_expression_error(const char *sentence)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    expr_parse(test_arena(), str_from(sentence), &diagnostics);
    const char *error = first_error_among(&diagnostics);
    diagnostics_free(&diagnostics);
    return error;
}

static const char *first_config_error(const char *sentence)
{
    Project *project = open_project(write_file("config.cpp", sentence), STAGE_READ);
    const char *error = first_error_among(&project->diagnostics);
    project_free(project);
    return error;
}

static const char *first_json_error(const char *sentence)
{
    const Source *source = source_new(test_arena(), "a.json", str_from(sentence));
    Diagnostics diagnostics = {.arena = test_arena()};
    diagnostics_track_source(&diagnostics, source);
    json_parse(test_arena(), source, &diagnostics);
    const char *error = first_error_among(&diagnostics);
    diagnostics_free(&diagnostics);
    return error;
}

static const char *first_map_error(const char *sentence)
{
    const Source *source = source_new(test_arena(), "a.map", str_from(sentence));
    Diagnostics diagnostics = {.arena = test_arena()};
    Level level;
    map_text_read(test_arena(), source, &level, &diagnostics);
    const char *error = first_error_among(&diagnostics);
    diagnostics_free(&diagnostics);
    return error;
}

static const char *first_shader_error(const char *sentence)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    shaders_read(test_arena(), str_from(sentence), NULL, &diagnostics);
    const char *error = diagnostics.found.count > 0 ? diagnostics.found.items[0]->message : NULL;
    diagnostics_free(&diagnostics);
    return error;
}

Test(grammars, json_from_the_grammar_parses)
{
    check_sentences("json.ebnf", first_json_error);
}

Test(grammars, expressions_from_the_grammar_parse)
{
    check_sentences("expression.ebnf", first_expression_error);
}

Test(grammars, configs_from_the_grammar_parse)
{
    check_sentences("class-config.ebnf", first_config_error);
}

Test(grammars, maps_from_the_grammar_parse)
{
    check_sentences("map.ebnf", first_map_error);
}

Test(grammars, shaders_from_the_grammar_parse)
{
    check_sentences("shader.ebnf", first_shader_error);
}

// A grammar cannot count heights or keep them in range, so other faults are let pass.
static const char *terrain_syntax_error(Diagnostics *diagnostics)
{
    const Diagnostic *first = diagnostics->found.count > 0 ? diagnostics->found.items[0] : NULL;
    diagnostics_free(diagnostics);
    return first && first->rule == RULE_TERRAIN_SYNTAX ? first->message : NULL;
}

static const char *first_heightmap_error(const char *sentence)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    heightmap_read(test_arena(), source_new(test_arena(), "a.xyz", str_from(sentence)),
                   &diagnostics, &(Heightmap){0});
    return terrain_syntax_error(&diagnostics);
}

static const char *first_object_error(const char *sentence)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    ObjectList objects = {0};
    objects_read(test_arena()->memory, source_new(test_arena(), "a.txt", str_from(sentence)),
                 &diagnostics, &objects);
    VEC_FREE(test_arena()->memory, &objects);
    return terrain_syntax_error(&diagnostics);
}

Test(grammars, heightmaps_and_object_lists_from_the_grammar_parse)
{
    check_sentences("heightmap.ebnf", first_heightmap_error);
    check_sentences("object-list.ebnf", first_object_error);
}
