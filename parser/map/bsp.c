#include "parser/map/bsp.h"

#include <md4.h>

#include "base/number.h"
#include "parser/map/lumps.h"
#include "parser/map/tokens.h"

enum {
    ENTITIES,
    SHADERS,
    PLANES,
    NODES,
    LEAVES,
    LEAF_SURFACES,
    LEAF_BRUSHES,
    MODELS,
    BRUSHES,
    SIDES,
    VERTICES,
    INDEXES,
    FOGS,
    SURFACES,
    LIGHTMAPS,
    LIGHT_GRID,
    VISIBILITY,
    LUMP_COUNT,
};

enum { HEADER_BYTES = 8 + 8 * LUMP_COUNT, SHADER_NAME_BYTES = 64, SURFACE_IS_PATCH = 2 };

// Those that are not read count in bytes: they need only lie within the file.
static const LumpKind lump_kinds[LUMP_COUNT] = {
    [ENTITIES] = {"entity", 1},
    [SHADERS] = {"shader", 72},
    [PLANES] = {"plane", 16},
    [NODES] = {"node", 36},
    [LEAVES] = {"leaf", 1},
    [LEAF_SURFACES] = {"leaf surface", 1},
    [LEAF_BRUSHES] = {"leaf brush", 1},
    [MODELS] = {"model", 40},
    [BRUSHES] = {"brush", 12},
    [SIDES] = {"brush side", 8},
    [VERTICES] = {"vertex", 44},
    [INDEXES] = {"triangle index", 1},
    [FOGS] = {"fog", 1},
    [SURFACES] = {"surface", 104},
    [LIGHTMAPS] = {"lightmap", 1},
    [LIGHT_GRID] = {"light grid", 1},
    [VISIBILITY] = {"visibility", 1},
};

typedef struct {
    char start[9];
    size_t length;
    const char *fault;
} ForeignFormat;

#define MADE_FOR(game) "it was made for " game ", and muster reads Quake 3's IBSP 46 and 47"

static const ForeignFormat foreign_formats[] = {
    {"IBSP\x26\0\0", 8, MADE_FOR("Quake 2 (IBSP 38)")},
    {"IBSP\x29\0\0", 8, MADE_FOR("Daikatana (IBSP 41)")},
    {"IBSP\x3B\0\0", 8, MADE_FOR("Call of Duty (IBSP 59)")},
    {"IBSP\x04\0\0", 8, MADE_FOR("Call of Duty 2 (IBSP 4)")},
    {"RBSP", 4, MADE_FOR("Jedi Knight or Soldier of Fortune 2 (RBSP)")},
    {"FBSP", 4, MADE_FOR("Warsow (FBSP)")},
    {"VBSP", 4, MADE_FOR("the Source engine (VBSP)")},
    {"QBSP", 4, MADE_FOR("Quake 2 (QBSP)")},
    {"BSP2", 4, MADE_FOR("Quake (BSP2)")},
    {"\x1D\0\0", 4, MADE_FOR("Quake (BSP 29)")},
    {"\x1E\0\0", 4, MADE_FOR("Half-Life (BSP 30)")},
};

typedef struct {
    RecordRange brushes, patches;
    bool has_owner;
} Model;

typedef struct {
    LumpFile file;
    Lump lumps[LUMP_COUNT];
    Level *level;
    Shader *shaders;
    Model *models;
} BspReader;

static const char *foreign_format(Str bytes)
{
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++) {
        const ForeignFormat *format = &foreign_formats[i];
        if (str_starts_with(bytes, (Str){format->start, format->length})) return format->fault;
    }
    return NULL;
}

bool looks_like_bsp(Str bytes)
{
    return str_starts_with(bytes, STR("IBSP")) || foreign_format(bytes);
}

bool has_bsp_magic(Str bytes)
{
    // A version follows, which tells it from a text that starts with these letters.
    return looks_like_bsp(bytes) && is_word_start(bytes.start[0]) && bytes.length >= 8 &&
           bytes.start[7] == '\0';
}

static uint32_t checksum_of(Str bytes)
{
    MD4_CTX context;
    char digest[MD4_DIGEST_LENGTH];
    MD4Init(&context);
    MD4Update(&context, (const uint8_t *)bytes.start, bytes.length);
    MD4Final((uint8_t *)digest, &context);
    return little_u32(digest) ^ little_u32(digest + 4) ^ little_u32(digest + 8) ^
           little_u32(digest + 12);
}

// A copy of the text before the first NUL.
static Str copy_text(BspReader *b, Str field)
{
    const Str text = str_cut(&field, '\0');
    const char *copy = arena_string(b->file.arena, text);
    if (!copy) lump_file_fail(&b->file, "memory ran out");
    return copy ? (Str){copy, text.length} : STR("");
}

static void read_shaders(BspReader *b, ShaderSet *known)
{
    b->shaders = lump_room(&b->lumps[SHADERS], sizeof *b->shaders);
    for (Record r = {&b->lumps[SHADERS], 0}; lump_has(r.lump, r.number); r.number++) {
        const Str name = copy_text(b, (Str){record_bytes(r), SHADER_NAME_BYTES});
        b->shaders[r.number] = (Shader){shader_short_name(name), record_u32(r, 17),
                                        .surface_flags = record_u32(r, 16)};
        if (known) shader_set_add(known, &b->shaders[r.number]);
    }
}

static Plane with_unit_normal(Plane plane)
{
    const double length = vec3_length(plane.normal);
    return (Plane){vec3_unit(plane.normal), length > 0 ? plane.distance / length : 0};
}

static void read_brushes(BspReader *b)
{
    const Lump *lumps = b->lumps;
    BrushSide *sides = lump_room(&lumps[SIDES], sizeof *sides);
    for (Record r = {&lumps[SIDES], 0}; lump_has(r.lump, r.number); r.number++) {
        const Record plane = {&lumps[PLANES], record_index(r, 0, &lumps[PLANES])};
        const Shader *shader = &b->shaders[record_index(r, 1, &lumps[SHADERS])];
        if (b->file.fault) return;
        sides[r.number] =
            (BrushSide){with_unit_normal(record_plane(plane)), shader->name, shader->surface_flags};
    }

    Level *level = b->level;
    uint32_t unclaimed = lumps[SIDES].count;
    level->brushes = lump_room(&lumps[BRUSHES], sizeof *level->brushes);
    for (Record r = {&lumps[BRUSHES], 0}; lump_has(r.lump, r.number); r.number++) {
        const RecordRange range =
            record_range(r, record_i32(r, 0), record_i32(r, 1), &lumps[SIDES], &unclaimed);
        const uint32_t contents = b->shaders[record_index(r, 2, &lumps[SHADERS])].contents;
        level->brushes[level->brush_count++] =
            (Brush){level->place, sides + range.first, range.count,
                    contents,     LEVEL_NO_ENTITY,     .number = r.number};
    }
}

static void read_patch(BspReader *b, Record surface, uint32_t *unclaimed_vertices)
{
    const Lump *vertices = &b->lumps[VERTICES];
    const RecordRange range = record_range(surface, record_i32(surface, 3), record_i32(surface, 4),
                                           vertices, unclaimed_vertices);
    const Shader *shader = &b->shaders[record_index(surface, 0, &b->lumps[SHADERS])];
    const uint32_t width = record_u32(surface, 24);
    const uint32_t height = record_u32(surface, 25);
    if ((uint64_t)width * height > range.count) {
        lump_file_fail(&b->file, "surface %u is a patch of %u by %u points, and has %u",
                       surface.number, width, height, range.count);
    }
    // The game makes nothing of such a grid.
    if (b->file.fault || width < 3 || height < 3 || width % 2 == 0 || height % 2 == 0) return;

    Vec3 *points = ARENA_ARRAY(b->file.arena, Vec3, (size_t)width * height);
    if (!points) return;
    for (uint32_t i = 0; i < width * height; i++)
        points[i] = record_point((Record){vertices, range.first + i}, 0);
    b->level->patches[b->level->patch_count++] = (Patch){
        b->level->place, shader->name, points, width, height, shader->contents, LEVEL_NO_ENTITY};
}

static void read_models(BspReader *b)
{
    const Lump *lumps = b->lumps;
    uint32_t brushes_left = lumps[BRUSHES].count;
    uint32_t surfaces_left = lumps[SURFACES].count;
    uint32_t vertices_left = lumps[VERTICES].count;
    if (lumps[MODELS].count == 0) lump_file_fail(&b->file, "it has no models, not even the world");
    b->level->model_count = lumps[MODELS].count;
    b->level->patches = lump_room(&lumps[SURFACES], sizeof *b->level->patches);
    b->models = lump_room(&lumps[MODELS], sizeof *b->models);
    for (Record r = {&lumps[MODELS], 0}; lump_has(r.lump, r.number); r.number++) {
        Model *model = &b->models[r.number];
        const RecordRange surfaces =
            record_range(r, record_i32(r, 6), record_i32(r, 7), &lumps[SURFACES], &surfaces_left);
        model->brushes =
            record_range(r, record_i32(r, 8), record_i32(r, 9), &lumps[BRUSHES], &brushes_left);
        model->patches.first = b->level->patch_count;
        for (uint32_t i = 0; i < surfaces.count; i++) {
            const Record surface = {&lumps[SURFACES], surfaces.first + i};
            if (record_u32(surface, 2) == SURFACE_IS_PATCH) read_patch(b, surface, &vertices_left);
        }
        model->patches.count = b->level->patch_count - model->patches.first;
    }
}

// Of several entities that name one model, the first owns its brushes.
static void attach_model(BspReader *b, Entity *entity, uint32_t number)
{
    const Str name = entity_value(entity, "model");
    int64_t index = 0;
    if (number > 0 && !str_starts_with(name, STR("*"))) return;
    entity->has_bad_model = number > 0 && (!number_parse_integer(str_skip(name, 1), &index) ||
                                           index < 1 || index >= b->lumps[MODELS].count);
    if (entity->has_bad_model) return;

    Model *model = &b->models[index];
    entity->first_brush = model->brushes.first;
    entity->brush_count = model->brushes.count;
    entity->patch_count = model->patches.count;
    if (model->has_owner) return;
    model->has_owner = true;
    for (uint32_t i = 0; i < model->brushes.count; i++)
        b->level->brushes[model->brushes.first + i].entity = number;
    for (uint32_t i = 0; i < model->patches.count; i++)
        b->level->patches[model->patches.first + i].entity = number;
}

// entity = "{" { key value } "}"
static bool parse_entity(Arena *arena, MapLexer *lexer, Entity *entity)
{
    VEC(EntityPair) pairs = {0};
    bool is_valid = map_lexer_match(lexer, '{');
    while (is_valid && !map_lexer_match(lexer, '}')) {
        const Str key = map_token_value(lexer->token);
        map_lexer_advance(lexer);
        is_valid = lexer->token.kind != MAP_TOKEN_END && !map_lexer_at(lexer, '}');
        VEC_PUSH(arena->memory, &pairs, (EntityPair){key, map_token_value(lexer->token)});
        map_lexer_advance(lexer);
    }
    entity->pairs = arena_copy(arena, pairs.items, pairs.count, sizeof *pairs.items);
    entity->pair_count = entity->pairs ? (uint32_t)pairs.count : 0;
    VEC_FREE(arena->memory, &pairs);
    return is_valid;
}

static void read_entities(BspReader *b)
{
    if (b->file.fault) return;
    Arena *arena = b->file.arena;
    const Lump *lump = &b->lumps[ENTITIES];
    MapLexer lexer = map_lexer_new(copy_text(b, (Str){lump->start, lump->count}), true);
    VEC(Entity) entities = {0};
    while (lexer.token.kind != MAP_TOKEN_END && !b->file.fault) {
        Entity entity = {.place = b->level->place};
        if (!parse_entity(arena, &lexer, &entity)) {
            lump_file_fail(&b->file, "its entity %zu is not keys and values between braces",
                           entities.count);
        }
        attach_model(b, &entity, (uint32_t)entities.count);
        VEC_PUSH(arena->memory, &entities, entity);
    }
    b->level->entities = arena_adopt(arena, entities.items);
    b->level->entity_count = (uint32_t)entities.count;
    if (!b->level->entities) lump_file_fail(&b->file, "it has no entities, not even the world");
}

const char *bsp_read(Arena *arena, Str bytes, Str place, Level *level, ShaderSet *shaders)
{
    *level = (Level){place, .is_compiled = true};
    if (bytes.length == 0) return "it is empty";
    if (foreign_format(bytes)) return foreign_format(bytes);
    if (!looks_like_bsp(bytes)) return "it does not start with IBSP";
    if (bytes.length < HEADER_BYTES) return "it is cut short within its header";

    BspReader b = {{arena, bytes, .directory = bytes.start + 8}, .level = level};
    const uint32_t version = little_u32(bytes.start + 4);
    if (version != 46 && version != 47) lump_file_fail(&b.file, MADE_FOR("IBSP %u"), version);
    lumps_open(&b.file, lump_kinds, LUMP_COUNT, b.lumps);
    lump_require_tree(&b.lumps[NODES], 0, false);
    read_shaders(&b, shaders);
    read_brushes(&b);
    read_models(&b);
    read_entities(&b);
    if (!b.file.fault) level->checksum = checksum_of(bytes);
    return b.file.fault;
}
