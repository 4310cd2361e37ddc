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
    {"lavacaulk", CONTENTS_LAVA},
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
    {"slimecaulk", CONTENTS_SLIME},
    {"terrain", CONTENTS_SOLID},
    {"terrain2", CONTENTS_SOLID},
    {"trigger", CONTENTS_SOLID},
    {"watercaulk", CONTENTS_WATER},
    {"weapclip", CONTENTS_SOLID},
};

enum { DEEPEST_BASE = 16 };

typedef struct {
    Shader shader;
    bool is_guessed;
} Answer;

typedef struct {
    const ShaderSources *sources;
    Str last_name; // faces mostly come in runs of one shader
    Answer last;
    Str doubtful; // the first name that was guessed, or else the first that is like a liquid's
    bool has_telling_doubt;
    bool may_hide_liquid;
} Lookup;

static const Shader *find_in(const ShaderSet *set, Str name)
{
    return set ? shader_set_find(set, name) : NULL;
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

static bool has_word(Str name, const char *word)
{
    for (; name.length > 0; name = str_skip(name, 1)) {
        if (str_starts_with_nocase(name, str_from(word))) return true;
    }
    return false;
}

static bool suggests_fluid(Str name)
{
    static const char *const words[] = {"liquid", "water", "lava", "slime", "fog"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (has_word(name, words[i])) return true;
    }
    return false;
}

static bool is_in_folder(Str name, const char *folder)
{
    return str_starts_with_nocase(name, str_from(folder));
}

static uint32_t guess_contents(Str name)
{
    if (!is_in_folder(name, "liquids/")) return CONTENTS_SOLID;
    if (has_word(name, "lava")) return CONTENTS_LAVA;
    return has_word(name, "slime") ? CONTENTS_SLIME : CONTENTS_WATER;
}

// These folders of the game hold little but shaders.
static bool is_in_stock_folder(Str name)
{
    return is_in_folder(name, "liquids/") || is_in_folder(name, "sfx/") ||
           is_in_folder(name, "common/");
}

// A plain image needs no definition, so a name without one is solid unless shaders are missing. The
// game's own often are, and a .bsp may be older than its source.
static bool may_lack_definition(const ShaderSources *sources, Str name)
{
    const ShaderSet *given = sources->given;
    const ShaderSet *tree = sources->tree;
    const bool has_stock = (given && given->has_liquids) || (tree && tree->has_liquids);
    if ((tree && tree->has_gaps) || (!has_stock && is_in_stock_folder(name))) return true;
    return !given && (suggests_fluid(name) || (!tree && !sources->compiled));
}

static Answer guess(Lookup *lookup, Shader shader, Str asked)
{
    const bool is_telling = suggests_fluid(shader.name);
    if (!lookup->doubtful.start || (is_telling && !lookup->has_telling_doubt))
        lookup->doubtful = asked;
    lookup->has_telling_doubt |= is_telling;
    shader.contents = guess_contents(shader.name);
    lookup->may_hide_liquid |= is_telling && shader.contents == CONTENTS_SOLID;
    return (Answer){.shader = shader, .is_guessed = true};
}

// `asked` is the name in the map: `name` itself, or one that has it as its base.
static Answer resolve(Lookup *lookup, Str name, Str asked, int depth)
{
    const ShaderSources *sources = lookup->sources;
    const ShaderSet *const sets[] = {sources->given, sources->tree};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const Shader *defined = find_in(sets[i], name);
        if (!defined) continue;
        // To the compiler, a base that it has not yet read is a plain image.
        const Shader *later = defined->base.length > 0 ? find_in(sets[i], defined->base) : NULL;
        if (defined->base.length == 0 || (later && later->batch == defined->batch) ||
            depth == DEEPEST_BASE)
            return (Answer){.shader = *defined};
        Answer answer = resolve(lookup, defined->base, asked, depth + 1);
        answer.shader = shader_derive(&answer.shader, *defined);
        return answer;
    }

    Shader shader = {.name = name, .contents = CONTENTS_SOLID};
    if (find_common(&shader)) return (Answer){.shader = shader};
    const Shader *compiled = find_in(sources->compiled, name);
    if (compiled) {
        shader = *compiled;
        shader.contents &= ~CONTENTS_DETAIL; // there it is a brush's, and not the shader's
    } else if (str_is(name, "common/skip")) {
        shader.contents = 0; // solid where the game does not define it, which nobody means
    } else if (may_lack_definition(sources, name)) {
        return guess(lookup, shader, asked);
    }
    return (Answer){.shader = shader};
}

// The compiler takes "a/b.tga" for "a/b".
static Str without_extension(Str name)
{
    for (size_t i = name.length; i-- > 1 && name.start[i] != '/';) {
        if (name.start[i] == '.') return (Str){name.start, i};
    }
    return name;
}

static Answer look_up(Lookup *lookup, Str name)
{
    if (!lookup->last_name.start || !str_equal_nocase(name, lookup->last_name))
        lookup->last = resolve(lookup, without_extension(name), name, 0);
    lookup->last_name = name;
    return lookup->last;
}

// Where a brush's faces differ, the compilers do too: some go by the first face, and some rank
// them. A face with contents of its own was put there on purpose, so it ranks as in the latter. One
// that is merely not solid, such as nodraw on the back of a wall, counts only if it is the first.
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
        if (contents & ranks[i]) return i + 1;
    }
    return 0;
}

static void apply_to_brush(Lookup *lookup, Brush *brush)
{
    uint32_t contents = CONTENTS_SOLID;
    uint32_t solid_faces = 0;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        const Answer answer = look_up(lookup, brush->sides[i].shader);
        brush->sides[i].surface_flags = answer.shader.surface_flags;
        brush->is_guessed |= answer.is_guessed;
        solid_faces += (answer.shader.contents & CONTENTS_SOLID) != 0;
        if (i == 0 || precedence(answer.shader.contents) > precedence(contents))
            contents = answer.shader.contents;
    }
    brush->is_mixed = solid_faces > 0 && solid_faces < brush->side_count;
    brush->contents |= contents;
}

Str level_apply_shaders(Level *level, const ShaderSources *sources)
{
    Lookup lookup = {.sources = sources};
    for (uint32_t i = 0; i < level->brush_count; i++) apply_to_brush(&lookup, &level->brushes[i]);
    for (uint32_t i = 0; i < level->patch_count; i++)
        level->patches[i].contents = look_up(&lookup, level->patches[i].shader).shader.contents;
    level->guesses_contents = lookup.doubtful.start != NULL;
    level->may_hide_liquid = lookup.may_hide_liquid;
    return lookup.doubtful;
}

static bool may_be_wall(const Brush *brush)
{
    return brush->is_mixed && !(brush->contents & CONTENTS_SOLID);
}

const Level *level_with_mixed_brushes_solid(Arena *arena, const Level *level)
{
    size_t first = 0;
    while (first < level->brush_count && !may_be_wall(&level->brushes[first])) first++;
    if (first == level->brush_count) return NULL;
    Level *copy = arena_copy(arena, level, 1, sizeof *level);
    Brush *brushes = arena_copy(arena, level->brushes, level->brush_count, sizeof *brushes);
    if (!copy || !brushes) return NULL;
    for (size_t i = first; i < level->brush_count; i++) {
        if (may_be_wall(&brushes[i]))
            brushes[i].contents = CONTENTS_SOLID | (brushes[i].contents & CONTENTS_DETAIL);
    }
    copy->brushes = brushes;
    return copy;
}
