#include "fuzz/compiled_maps.h"

#include "base/bytes.h"
#include "fuzz/seeds.h"
#include "parser/map/bsp.h"

enum { BSP_ENTITIES, BSP_SHADERS, BSP_PLANES, BSP_NODES, BSP_MODELS = 7, BSP_BRUSHES, BSP_SIDES };
enum { BSP_VERTICES = 10, BSP_SURFACES = 13, BSP_LUMPS = 17 };
enum { AAS_VERSION_OFFSET = 4, AAS_CHECKSUM_OFFSET = 8, AAS_SCRAMBLED_BYTES = 116 };

// Writes four bytes for each number.
#define PUT_WORDS(out, ...) \
    put_words(out, (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))

static void put_words(Buffer *out, const int64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) bytes_put_u32(out, (uint32_t)words[i]);
}

static void put_point(Buffer *out, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++) bytes_put_f32(out, (float)vec3_at(point, axis));
}

static void put_plane(Buffer *out, Plane plane)
{
    put_point(out, plane.normal);
    bytes_put_f32(out, (float)plane.distance);
}

// Appends the directory and then the lumps, which it frees.
static void put_lumps(Buffer *out, Buffer *lumps, size_t count)
{
    size_t offset = out->count + 8 * count;
    for (size_t i = 0; i < count; offset += lumps[i++].count)
        PUT_WORDS(out, (int64_t)offset, (int64_t)lumps[i].count);
    for (size_t i = 0; i < count; i++) {
        buffer_append(out, buffer_text(&lumps[i]));
        buffer_free(&lumps[i]);
    }
}

// Each brush has a shader of its own, and each side a plane.
static void put_brush(Buffer *lumps, const Brush *brush, uint32_t number)
{
    const Str name = brush->sides[0].shader;
    buffer_format(&lumps[BSP_SHADERS], "textures/%-55.*s", STR_ARG(name));
    lumps[BSP_SHADERS].items[lumps[BSP_SHADERS].count - 55 + name.length] = '\0';
    PUT_WORDS(&lumps[BSP_SHADERS], 0, brush->contents);
    const int64_t first_side = (int64_t)lumps[BSP_SIDES].count / 8;
    PUT_WORDS(&lumps[BSP_BRUSHES], first_side, brush->side_count, number);
    for (uint32_t i = 0; i < brush->side_count; i++) {
        put_plane(&lumps[BSP_PLANES], brush->sides[i].plane);
        PUT_WORDS(&lumps[BSP_SIDES], first_side + i, number);
    }
}

static void put_entity(Buffer *lumps, const Entity *entity, bool is_world)
{
    Buffer *text = &lumps[BSP_ENTITIES];
    buffer_append(text, STR("{\n"));
    for (const EntityPair *pair = entity->pairs; pair < entity->pairs + entity->pair_count; pair++)
        buffer_format(text, "\"%.*s\" \"%.*s\"\n", STR_ARG(pair->key), STR_ARG(pair->value));
    if (entity->brush_count > 0) {
        if (!is_world) buffer_format(text, "\"model\" \"*%zu\"\n", lumps[BSP_MODELS].count / 40);
        PUT_WORDS(&lumps[BSP_MODELS], 0, 0, 0, 0, 0, 0, 0, is_world, entity->first_brush,
                  entity->brush_count);
    }
    buffer_append(text, STR("}\n"));
}

// A mound on the floor, since the example has no patch.
static void put_patch(Buffer *lumps)
{
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        put_point(&lumps[BSP_VERTICES], (Vec3){64 + 32 * (i % 3), 384 + 32 * row, i == 4 ? 24 : 0});
        buffer_repeat(&lumps[BSP_VERTICES], '\0', 32);
    }
    PUT_WORDS(&lumps[BSP_SURFACES], 0, -1, 2, 0, 9);
    buffer_repeat(&lumps[BSP_SURFACES], '\0', 76);
    PUT_WORDS(&lumps[BSP_SURFACES], 3, 3);
}

static void write_bsp(const Project *project, Buffer *out)
{
    const Level *level = project->map->files.source;
    Buffer lumps[BSP_LUMPS];
    for (size_t i = 0; i < COUNT_OF(lumps); i++) lumps[i] = (Buffer){.memory = out->memory};
    for (uint32_t i = 0; i < level->entity_count; i++)
        put_entity(lumps, &level->entities[i], i == 0);
    for (uint32_t i = 0; i < level->brush_count; i++) put_brush(lumps, &level->brushes[i], i);
    put_patch(lumps);
    PUT_WORDS(&lumps[BSP_NODES], 0, 1, -1, 0, 0, 0, 0, 0, 0, 1, -1, -1, 0, 0, 0, 0, 0, 0);
    buffer_append(out, STR("IBSP\x2E\0\0\0"));
    put_lumps(out, lumps, COUNT_OF(lumps));
}

Str example_bsp(void)
{
    return made_from("halls.map", example("halls.map"), write_bsp);
}

// Version 4 differs only in that its header is not scrambled, which helps a fuzzer.
static void write_aas(const Project *project, Buffer *out)
{
    aas_write(out, project->map->areas);
    bytes_patch_u32(out, AAS_VERSION_OFFSET, 4);
    uint8_t *header = (uint8_t *)out->items + AAS_CHECKSUM_OFFSET;
    for (unsigned i = 0; i < AAS_SCRAMBLED_BYTES; i++) header[i] ^= (uint8_t)(i * 119);
}

Str example_aas(void)
{
    return aas_fitted_to(made_from("halls.map", example("halls.map"), write_aas), example_bsp());
}

Str aas_fitted_to(Str aas, Str bsp)
{
    Level level;
    if (aas.length < AAS_CHECKSUM_OFFSET + sizeof level.checksum ||
        bsp_read(fuzz_arena(), bsp, STR(""), &level, NULL))
        return aas;
    Buffer out = {.memory = fuzz_arena()->memory};
    buffer_append(&out, aas);
    bytes_patch_u32(&out, AAS_CHECKSUM_OFFSET, level.checksum);
    return buffer_finish(&out, fuzz_arena());
}
