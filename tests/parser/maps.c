// The text of maps and shaders.
#include "parser/map/contents.h"
#include "parser/map/map_text.h"
#include "tests/support/configs.h"
#include "tests/support/map_files.h"

SUITE(map_text);

#define PLANE "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) "
#define FACE PLANE "a/b 0 0 0 1 1\n"
#define COLUMN(x) "( ( " x " 0 0 0 0 ) ( " x " 1 0 0 0 ) ( " x " 2 0 0 0 ) )\n"
#define PATCH                                                                                  \
    "{\npatchDef2\n{\na/b\n( 5 3 0 0 0 )\n(\n" COLUMN("0") COLUMN("1") COLUMN("2") COLUMN("3") \
        COLUMN("4") ")\n}\n}\n"

static const char every_form[] =
    "// entity 0\n" WORLDSPAWN "{\n" FACE FACE "}\n" PATCH "{\nbrushDef\n{\n" PLANE
    "( ( 1 0 0 ) ( 0 -1.#IND00 -nan ) ) a/c 134217728 0 0\n}\n}\n}\n"
    "{\n\"classname\" \"func_door\"\n\"message\" \"a // { b\"\n{\n" PLANE
    "{fence [ 1 0 0 0 ] [ 0 -1 0 1e-05 ] 0 1 1 // Valve\n}\n}\n"
    "{\n\"classname\" \"light\"\n\"origin\" \"0 0 8\"\n}\n";

typedef struct {
    Level level;
    size_t count;
    const char *findings; // "line: message", a line each
} Parsed;

static Parsed describe(Diagnostics *diagnostics, Level level)
{
    diagnostics_arrange(diagnostics);
    Parsed parsed = {level, diagnostics->found.count, ""};
    for (size_t i = 0; i < parsed.count; i++) {
        const Diagnostic *found = diagnostics->found.items[i];
        parsed.findings = text_of("%s%s%u: %s", parsed.findings, i ? "\n" : "",
                                  found->span.start.line, found->message);
    }
    diagnostics_free(diagnostics);
    return parsed;
}

static Parsed parse(const char *text)
{
    const Source *source = source_new(test_arena(), "a.map", str_from(text));
    Diagnostics diagnostics = {.arena = test_arena()};
    diagnostics_track_source(&diagnostics, source);
    Level level;
    map_text_read(test_arena(), source, &level, &diagnostics);
    return describe(&diagnostics, level);
}

static const char *mistakes_in(const char *text)
{
    return parse(text).findings;
}

Test(map_text, every_form_of_brush_and_patch_is_read)
{
    const Parsed parsed = parse(every_form);
    const Level *level = &parsed.level;
    expect_text(parsed.findings, "");
    cr_assert(level->entity_count == 3 && level->brush_count == 3 && level->patch_count == 1);
    cr_expect(!level->is_incomplete && level->entities[0].patch_count == 1);
    cr_expect(level->entities[1].first_brush == 2 && level->entities[1].brush_count == 1);
    cr_expect(str_is(entity_value(&level->entities[1], "MESSAGE"), "a // { b"));

    const Brush *brushes = level->brushes;
    cr_expect(brushes[0].side_count == 2 && brushes[0].contents == 0);
    cr_expect(brushes[1].number == 2, "editors count the patch too");
    cr_expect(brushes[1].contents == CONTENTS_DETAIL && str_is(brushes[1].sides[0].shader, "a/c"));
    cr_expect(brushes[2].entity == 1 && brushes[2].number == 0);
    cr_expect(str_is(brushes[2].sides[0].shader, "{fence"));
    for (size_t i = 0; i < 3; i++)
        cr_expect(brushes[i].sides[0].plane.normal.z == 1 &&
                  brushes[i].sides[0].plane.distance == 64);

    const Patch *patch = &level->patches[0];
    cr_assert(patch->width == 5 && patch->height == 3);
    cr_expect(patch->points[2 * 5 + 3].x == 3 && patch->points[2 * 5 + 3].y == 2);
}

Test(map_text, points_on_one_line_give_no_normal)
{
    const Parsed parsed =
        parse(WORLDSPAWN "{\n( 0 0 0 ) ( .1 .2 .3 ) ( .3 .6 .9 ) a 0 0 0 1 1\n}\n}");
    cr_assert(parsed.count == 0 && parsed.level.brush_count == 1);
    cr_expect(vec3_length(parsed.level.brushes[0].sides[0].plane.normal) == 0);
}

Test(map_text, a_mistake_is_named_where_it_is)
{
    expect_cases(
        mistakes_in, {"", "1: this map has no entities, not even a worldspawn"},
        {"Version 2\n{\n}", "1: this map is for Doom 3 or Quake 4, and muster reads Quake 3's"},
        {"{\"version\":3}\n{\n}\n",
         "1: this is no Quake 3 map, which starts with '{' and a key in quotes"},
        {WORLDSPAWN "\"a\" \"b\n\"c\" \"d\"\n}", "3: this string has no closing quote"},
        {WORLDSPAWN "\"a\" \"two\nlines\"\n}", ""},
        {WORLDSPAWN "\"a\"\n}", "3: expected a value in quotes before the end of the line"},
        {WORLDSPAWN "{\n" FACE "{\n" FACE "}\n}", "3: this brush has no closing '}'"},
        {WORLDSPAWN "{\n\"a\" \"b\"\n}", "1: this entity has no closing '}'"},
        {WORLDSPAWN "}\n{\n" FACE "}\n}", "4: this brush is in no entity"},
        {WORLDSPAWN "{\n" PLANE "a 0 0 0 0,5 1\n}\n}", "4: expected a number, not '0,5'"},
        {WORLDSPAWN "{\n( 1e99 0 0 )\n}\n}", "4: this number is beyond the limit of 1000000000"},
        {WORLDSPAWN "{\n" PLANE "a 0 0", "4: expected a number, but the file ends here"},
        {WORLDSPAWN "{\npatchDef2\n{\na\n( 4 3 0 0 0 )\n(\n)\n}\n}\n}",
         "7: a patch has an odd number of points each way, and at least 3"},
        {WORLDSPAWN "{\nbrushDef3\n{\n( 0 0 1 0 )\n}\n}\n}",
         "4: 'brushDef3' is not of Quake 3, which has brushDef and patchDef2"});
}

Test(map_text, reading_goes_on_without_the_faulty_brush)
{
    const Parsed parsed =
        parse(WORLDSPAWN "{\n( x\n" FACE "}\n{\n" FACE "}\n{\n" FACE PLANE "\n}\n}\n{\n}\n");
    cr_expect(parsed.count == 2 && parsed.level.is_incomplete, "%s", parsed.findings);
    cr_assert(parsed.level.brush_count == 1 && parsed.level.entity_count == 2);
    cr_expect(parsed.level.brushes[0].number == 1);
}

static void expect_one_finding_at_most(const char *text, bool must_be_found)
{
    const Parsed parsed = parse(text);
    cr_expect(parsed.count <= 1 && parsed.count >= must_be_found, "%s\nin:\n%s", parsed.findings,
              text);
}

Test(map_text, any_token_lost_or_doubled_and_any_cut_is_one_finding)
{
    const char *text = strchr(every_form, '{');
    for (const char *at = text; *at; at++) {
        const int before = (int)(at - text);
        expect_one_finding_at_most(text_of("%.*s", before, text), false);
        if (is_space(*at) || (at > text && !is_space(at[-1]))) continue;
        const int length = (int)strcspn(at, " \n");
        const bool is_brace = length == 1 && strchr("{}", *at) && at[1] == '\n';
        expect_one_finding_at_most(text_of("%.*s%s", before, text, at + length), is_brace);
        expect_one_finding_at_most(text_of("%.*s%.*s %s", before, text, length, at, at), is_brace);
    }
}

Test(map_text, other_programs_maps_are_told_apart)
{
    cr_expect(looks_like_map_text(str_from(every_form)));
    cr_expect(!looks_like_map_text(STR("{\n  \"version\" : 3,")));
    cr_expect(!looks_like_map_text(STR("{\n global: muster_*;\n};")));
    cr_expect(!looks_like_map_text(STR("Archive member included to satisfy reference")));
    cr_expect(looks_like_shaders(STR("// Pools\ntextures/a/b\n{")));
    cr_expect(!looks_like_shaders(STR("Shader \"Custom/Water\"\n{")));
    cr_expect(!looks_like_shaders(STR("shader_type spatial;")));
}

static const char *shader_mistakes_in(const char *text)
{
    const Source *source = source_new(test_arena(), "a.shader", str_from(text));
    Diagnostics diagnostics = {.arena = test_arena()};
    diagnostics_track_source(&diagnostics, source);
    ShaderSet set = shader_set_new(test_arena()->memory);
    shaders_read(test_arena(), source->text, &set, &diagnostics);
    const Shader *last = shader_set_find(&set, STR("Z/Last"));
    cr_expect(last && last->contents == CONTENTS_FOG, "the last shader is lost in:\n%s", text);
    shader_set_free(&set);
    return describe(&diagnostics, (Level){0}).findings;
}

#define LAST "\ntextures/z/last\n{\nsurfaceParm FOG\n{\nsurfaceparm lava\n}\n}"

Test(map_text, a_mistake_in_a_shader_is_one_finding_and_loses_no_other)
{
    expect_cases(shader_mistakes_in, {"/* a/b { */ a/b { { map a/c } } // }" LAST, ""},
                 {"a/b\n{\ncull none" LAST, "1: the shader 'a/b' has no closing '}'"},
                 {"a/b\n{\n{\nmap a/c\n{\n}\n}" LAST, "3: this stage has no closing '}'"},
                 {"a/b\n{\n}\n}" LAST, "4: this '}' closes nothing"},
                 {"a/b\nnopicmip\n{\n}\n}" LAST, "1: expected '{' after the shader's name 'a/b'"});
}

// In hexadecimal, with "?" for a guess.
static const char *contents_of(const char *first, const char *other, const ShaderSources *sources)
{
    Level level = parse(text_of(WORLDSPAWN "%s}", cube_text(first, other))).level;
    level_apply_shaders(&level, sources);
    return text_of("%x%s", level.brushes[0].contents, level.guesses_contents ? "?" : "");
}

Test(map_text, shaders_give_contents_and_mixed_faces_no_false_solid)
{
    ShaderSet set = shader_set_new(test_arena()->memory);
    shaders_read(test_arena(),
                 STR("textures/a/hot { surfaceparm lava surfaceparm fog }\n"
                     "textures/a/hot { }\ntextures/common/hint { }"),
                 &set, NULL);
    const ShaderSources none = {0};
    const ShaderSources given = {.given = &set};
    const ShaderSources tree = {.tree = &set};
    expect_text(contents_of("COMMON/ClusterPortal", "common/nodraw", &none), "100000");
    expect_text(contents_of("common/caulk", "common/clip", &none), "10000");
    expect_text(contents_of("common/hint", "common/skip", &none), "0");
    expect_text(contents_of("common/caulk", "a/hot", &none), "1?");
    expect_text(contents_of("common/caulk", "a/hot", &given), "48");
    expect_text(contents_of("common/hint", "a/wall", &given), "1");
    expect_text(contents_of("common/caulk", "common/nodraw", &none), "1");
    expect_text(contents_of("common/nodraw", "common/caulk", &none), "0");
    expect_text(contents_of("a/hot.tga", "a/hot.tga", &given), "48");
    expect_text(contents_of("liquids/lavahell", "liquids/lavahell", &given), "8?");
    expect_text(contents_of("sfx/beam", "sfx/beam", &tree), "1?");
    expect_text(contents_of("a/wall", "a/water", &tree), "1?");
    expect_text(contents_of("a/wall", "a/wall", &tree), "1");
    expect_text(contents_of("a/wall", "liquids/calm", &tree), "20?");
    expect_text(contents_of("a/wall", "a/lava_rock", &given), "1");
    shader_set_free(&set);
}

// Of a/x.
static const char *defined_by(const char *shaders)
{
    ShaderSet set = shader_set_new(test_arena()->memory);
    shaders_read(test_arena(), str_from(shaders), &set, NULL);
    const char *contents = contents_of("a/x", "a/x", &(ShaderSources){.given = &set});
    shader_set_free(&set);
    return contents;
}

#define FOGGY "textures/a/base { surfaceparm fog }\n"
#define BASED_ON(name) "q3map_baseShader textures/" name "\n"

Test(map_text, a_shader_means_what_it_does_to_q3map2)
{
    expect_cases(
        defined_by, {"textures/a/x:q3map { surfaceparm fog }\ntextures/a/x { }", "40"},
        {"textures/a/x { q3map_nonsolid }", "0"}, {"textures/a/x { Q3MAP_playerclip }", "10000"},
        {"textures/a/x { surfaceparm trigger }", "0"},
        {"textures/a/x {\n# surfaceparm fog\n; surfaceparm lava\nsurfaceparm water;\n}", "20"},
        {FOGGY "textures/a/x { " BASED_ON("a/base") "surfaceparm water }", "60"},
        {FOGGY "textures/a/x { surfaceparm water " BASED_ON("a/base") "}", "40"},
        {FOGGY "textures/a/y { " BASED_ON("a/base") "}\ntextures/a/x { " BASED_ON("a/y") "}", "40"},
        {"textures/a/x { " BASED_ON("a/base") "}\n" FOGGY, "1"},
        {"textures/a/x { " BASED_ON("a/x") "}", "1"},
        {"textures/a/x { " BASED_ON("common/clip") "}", "10000"},
        {"textures/a/x { " BASED_ON("liquids/calm") "}", "20?"});
}

#define MATRIX_FACE PLANE "( ( 1 0 0 ) ( 0 1 0 ) ) a/b 0 0 0\n"

Test(map_text, comments_and_editors_keys_are_skipped)
{
    const Parsed parsed =
        parse("; one\n# two {\n" WORLDSPAWN "\"a\" \"b;#c\" # three\n{\nbrushDef\n{\n"
              "\"group\" \"steps\"\n" MATRIX_FACE "group steps\n" MATRIX_FACE "}\n};four\n"
              "{\npatchDef2\n{\na/b\n( 3 3 0 0 0 )\n(\n" COLUMN("0") COLUMN("1")
                  COLUMN("2") ")\n\"group\" \"arch\"\n}\n}\n}\n");
    expect_text(parsed.findings, "");
    cr_assert(parsed.level.brush_count == 1 && parsed.level.patch_count == 1);
    cr_expect(parsed.level.brushes[0].side_count == 2 && parsed.level.entities[0].pair_count == 2);
    cr_expect(str_is(entity_value(&parsed.level.entities[0], "a"), "b;#c"));
}

#define KEY(key, value) "\"" key "\" \"" value "\"\n"
#define OMITTED KEY("_tb_layer_omit_from_export", "1")
#define BRUSH "{\n" FACE "}\n"
#define CONTAINER(type, id, keys) \
    "{\n" KEY("classname", "func_group") KEY("_tb_type", type) KEY("_tb_id", id) keys BRUSH "}\n"
#define LIGHT(keys) "{\n" KEY("classname", "light") keys "}\n"

// For each entity: "-" if it is omitted, and else its brushes and patches.
static const char *exported(const char *text)
{
    const Level level = parse(text).level;
    const char *counts = "";
    size_t total = 0;
    for (const Entity *e = level.entities; e < level.entities + level.entity_count; e++) {
        counts = e->is_omitted ? text_of("%s-", counts)
                               : text_of("%s%u", counts, e->brush_count + e->patch_count);
        total += e->brush_count + e->patch_count;
        cr_expect(e->brush_count == 0 ||
                  &level.entities[level.brushes[e->first_brush].entity] == e);
    }
    cr_expect(total == level.brush_count + level.patch_count);
    return counts;
}

Test(map_text, a_layer_that_is_not_exported_is_left_out_with_all_in_it)
{
    expect_cases(exported,
                 {WORLDSPAWN BRUSH "}\n" CONTAINER("_tb_layer", "1", OMITTED PATCH) CONTAINER(
                      "_tb_group", "2", KEY("_tb_layer", "1")) LIGHT(KEY("_tb_group", "2"))
                      LIGHT(KEY("_tb_layer", "1")) CONTAINER("_tb_layer", "3", PATCH) LIGHT(""),
                  "1----20"},
                 {WORLDSPAWN OMITTED BRUSH "}\n" LIGHT("") CONTAINER("_tb_layer", "1", "")
                      LIGHT(KEY("_tb_layer", "1")),
                  "0-10"},
                 {WORLDSPAWN "}\n" CONTAINER("_tb_layer", "1", OMITTED)
                      CONTAINER("_tb_group", "2", KEY("_tb_group", "2")),
                  "0-1"});
}
