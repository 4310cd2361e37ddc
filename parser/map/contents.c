#include "parser/map/contents.h"

static const struct {
    const char *name;
    uint32_t contents;
} common_shaders[] = {
    {"antiportal", 0},
    {"areaportal", CONTENTS_AREAPORTAL},
    {"botclip", CONTENTS_BOTCLIP},
    {"caulk", CONTENTS_SOLID},
    {"clip", CONTENTS_PLAYERCLIP},
    {"clusterportal", CONTENTS_CLUSTERPORTAL},
    {"cushion", CONTENTS_SOLID},
    {"donotenter", CONTENTS_DONOTENTER},
    {"full_clip", CONTENTS_PLAYERCLIP},
    {"hint", 0},
    {"hintskip", 0},
    {"invisible", CONTENTS_SOLID},
    {"lightgrid", CONTENTS_DETAIL},
    {"metalclip", CONTENTS_PLAYERCLIP},
    {"mirror1", CONTENTS_SOLID},
    {"mirror2", CONTENTS_SOLID},
    {"missileclip", CONTENTS_PLAYERCLIP},
    {"nodraw", 0},
    {"nodrawnonsolid", 0},
    {"nodrop", CONTENTS_NODROP},
    {"origin", CONTENTS_ORIGIN},
    {"portal", CONTENTS_SOLID},
    {"slick", CONTENTS_SOLID},
    {"terrain", CONTENTS_SOLID},
    {"terrain2", CONTENTS_SOLID},
    {"trigger", CONTENTS_SOLID},
    {"weapclip", CONTENTS_SOLID},
};

typedef struct {
    const ShaderSources *sources;
    Shader last;  // faces mostly come in runs of one shader
    Str doubtful; // the first name for which solid is only a guess
    bool has_telling_doubt;
} Lookup;

static bool find_in(const ShaderSet *set, Shader *shader)
{
    const Shader *found = set ? shader_set_find(set, shader->name) : NULL;
    if (found) *shader = *found;
    return found != NULL;
}

static bool find_common(Shader *shader)
{
    const Str folder = STR("common/");
    if (!str_starts_with_nocase(shader->name, folder)) return false;
    for (size_t i = 0; i < COUNT_OF(common_shaders); i++) {
        if (!str_is(str_skip(shader->name, folder.length), common_shaders[i].name)) continue;
        shader->contents = common_shaders[i].contents;
        return true;
    }
    return false;
}

static bool suggests_fluid(Str name)
{
    static const char *const words[] = {"liquid", "water", "lava", "slime", "fog"};
    for (; name.length > 0; name = str_skip(name, 1)) {
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (str_starts_with_nocase(name, str_from(words[i]))) return true;
        }
    }
    return false;
}

// A plain image needs no definition. But a tree seldom holds the game's own shaders, and a .bsp may
// be older than its source, so with only those a name like a fluid's is still in doubt.
static void note_undefined(Lookup *lookup, Str name)
{
    const ShaderSources *sources = lookup->sources;
    if (sources->given || lookup->has_telling_doubt) return;
    lookup->has_telling_doubt = suggests_fluid(name);
    const bool has_none = !sources->tree && !sources->compiled;
    if (lookup->has_telling_doubt || (has_none && !lookup->doubtful.start)) lookup->doubtful = name;
}

static Shader look_up(Lookup *lookup, Str name)
{
    if (lookup->last.name.start && str_equal_nocase(name, lookup->last.name)) return lookup->last;
    const ShaderSources *sources = lookup->sources;
    Shader shader = {name, .contents = CONTENTS_SOLID};
    if (find_in(sources->given, &shader) || find_in(sources->tree, &shader) || find_common(&shader))
        return lookup->last = shader;

    if (find_in(sources->compiled, &shader)) {
        shader.contents &= ~CONTENTS_DETAIL; // there it is a brush's, and not the shader's
    } else if (str_is(name, "common/skip")) {
        shader.contents = 0; // solid where the game does not define it, which nobody means
    } else {
        note_undefined(lookup, name);
    }
    return lookup->last = shader;
}

// Where a brush's faces differ, the compilers do too. This is the order of the one that makes the
// fewest solids; among equals, the first face decides.
static int precedence(uint32_t contents)
{
    static const uint32_t ranks[] = {
        CONTENTS_AREAPORTAL | CONTENTS_MONSTERCLIP | CONTENTS_CLUSTERPORTAL | CONTENTS_DONOTENTER |
            CONTENTS_BOTCLIP | CONTENTS_ORIGIN | CONTENTS_NODROP,
        CONTENTS_PLAYERCLIP,
        CONTENTS_FOG,
        CONTENTS_LAVA | CONTENTS_SLIME | CONTENTS_WATER,
    };
    for (int i = (int)COUNT_OF(ranks); i-- > 0;) {
        if (contents & ranks[i]) return i + 2;
    }
    return contents & CONTENTS_SOLID ? 0 : 1;
}

Str level_apply_shaders(Level *level, const ShaderSources *sources)
{
    Lookup lookup = {.sources = sources};
    for (uint32_t i = 0; i < level->brush_count; i++) {
        Brush *brush = &level->brushes[i];
        uint32_t contents = CONTENTS_SOLID;
        for (uint32_t j = 0; j < brush->side_count; j++) {
            const Shader shader = look_up(&lookup, brush->sides[j].shader);
            brush->sides[j].surface_flags = shader.surface_flags;
            if (j == 0 || precedence(shader.contents) > precedence(contents))
                contents = shader.contents;
        }
        brush->contents |= contents;
    }
    for (uint32_t i = 0; i < level->patch_count; i++)
        level->patches[i].contents = look_up(&lookup, level->patches[i].shader).contents;
    level->guesses_contents = lookup.doubtful.start != NULL;
    return lookup.doubtful;
}
