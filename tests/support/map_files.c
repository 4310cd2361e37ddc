#include "tests/support/map_files.h"

#include <zip.h>

#include "base/bytes.h"
#include "parser/map/lumps.h"

enum { BSP_VERTICES = 10, BSP_LUMPS = 17, AAS_LUMPS = 14 };

#define put_words(out, ...) \
    put_all_words(out, (const int32_t[]){__VA_ARGS__}, COUNT_OF(((const int32_t[]){__VA_ARGS__})))
#define put_floats(out, ...) \
    put_all_floats(out, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

static void put_all_words(Buffer *out, const int32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) bytes_put_u32(out, (uint32_t)words[i]);
}

static void put_all_floats(Buffer *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) bytes_put_f32(out, values[i]);
}

static Buffer *new_lumps(size_t count)
{
    Buffer *lumps = ARENA_ARRAY(test_arena(), Buffer, count);
    for (size_t i = 0; i < count; i++) lumps[i].memory = test_arena()->memory;
    return lumps;
}

// Appends the directory and then the lumps, which it frees.
static void put_lumps(Buffer *out, Buffer *lumps, size_t count)
{
    size_t offset = out->count + 8 * count;
    for (size_t i = 0; i < count; offset += lumps[i++].count)
        put_words(out, (int32_t)offset, (int32_t)lumps[i].count);
    for (size_t i = 0; i < count; i++) {
        buffer_append(out, buffer_text(&lumps[i]));
        buffer_free(&lumps[i]);
    }
}

static void put_shader(Buffer *out, const char *name, int32_t contents)
{
    buffer_append(out, str_from(name));
    buffer_repeat(out, '\0', 64 - strlen(name));
    put_words(out, 0, contents);
}

static void put_patch(Buffer *lumps)
{
    put_words(&lumps[BSP_SURFACES], 0, -1, 2, 0, 9);
    buffer_repeat(&lumps[BSP_SURFACES], '\0', 76);
    put_words(&lumps[BSP_SURFACES], 3, 3);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            put_floats(&lumps[BSP_VERTICES], (float)column, (float)row, 100);
            buffer_repeat(&lumps[BSP_VERTICES], '\0', 32);
        }
    }
}

Str small_bsp(const char *entities)
{
    Buffer *lumps = new_lumps(BSP_LUMPS);
    bytes_put_string(&lumps[0], str_from(entities));
    put_shader(&lumps[BSP_SHADERS], "textures/base/wall", 1);
    put_shader(&lumps[BSP_SHADERS], "textures/pool/blue", 0x20);
    for (int side = 0; side < 6; side++) {
        const Vec3 normal = vec3_on_axis(side / 2, side % 2 ? 1 : -1);
        put_floats(&lumps[BSP_PLANES], (float)normal.x, (float)normal.y, (float)normal.z, 64);
    }
    put_words(&lumps[BSP_NODES], 0, -1, -2, 0, 0, 0, 0, 0, 0);
    for (int32_t model = 0; model < 2; model++) {
        put_floats(&lumps[BSP_MODELS], -64, -64, -64, 64, 64, 64);
        put_words(&lumps[BSP_MODELS], model, 1 - model, model, 1);
        put_words(&lumps[BSP_BRUSHES], 6 * model, 6, model);
        for (int32_t side = 0; side < 6; side++) put_words(&lumps[BSP_SIDES], side, model);
    }
    put_patch(lumps);

    Buffer out = {.memory = test_arena()->memory};
    buffer_append(&out, STR("IBSP"));
    put_words(&out, 46);
    put_lumps(&out, lumps, BSP_LUMPS);
    return buffer_finish(&out, test_arena());
}

static void put_area(Buffer *lumps, int32_t number)
{
    const float x = number == 1 ? 32 : -32;
    put_words(&lumps[AAS_AREAS], number, 0, 0);
    put_floats(&lumps[AAS_AREAS], x - 32, -32, 88, x + 32, 32, 120, x, 0, 104);
    put_words(&lumps[AAS_SETTINGS], 0, 1, 6, 1, number - 1, 1, number);
    put_words(&lumps[AAS_LINKS], 3 - number, 0, 0);
    put_floats(&lumps[AAS_LINKS], x / 32, 0, 88, -x / 32, 0, 88);
    put_words(&lumps[AAS_LINKS], 2 | (number - 1) << 25, 7 * number);
}

Str small_aas(uint32_t version, uint32_t bsp_checksum)
{
    Buffer *lumps = new_lumps(AAS_LUMPS);
    put_floats(&lumps[AAS_PLANES], 1, 0, 0, 0, 0, -1, 0, 0, 0, 0);
    buffer_repeat(&lumps[AAS_AREAS], '\0', 48);
    buffer_repeat(&lumps[AAS_SETTINGS], '\0', 28);
    buffer_repeat(&lumps[AAS_LINKS], '\0', 44);
    put_area(lumps, 1);
    put_area(lumps, 2);
    put_words(&lumps[AAS_NODES], 0, 0, 0, 0, -1, -2);
    put_words(&lumps[AAS_CLUSTERS], 0, 0, 0, 0, 2, 2, 0, 0);

    Buffer out = {.memory = test_arena()->memory};
    buffer_append(&out, STR("EAAS"));
    put_words(&out, (int32_t)version, (int32_t)bsp_checksum);
    put_lumps(&out, lumps, AAS_LUMPS);
    for (size_t k = 0; version == 5 && k < 116; k++)
        out.items[8 + k] = (char)((size_t)(unsigned char)out.items[8 + k] ^ (119 * k & 255));
    return buffer_finish(&out, test_arena());
}

Str with_bytes(Str file, size_t offset, Str bytes)
{
    cr_assert(offset + bytes.length <= file.length);
    char *copy = arena_string(test_arena(), file);
    memcpy(copy + offset, bytes.start, bytes.length);
    return (Str){copy, file.length};
}

Str with_lump(Str bsp, size_t lump, Str content)
{
    Buffer out = {.memory = test_arena()->memory};
    const size_t entry = 8 + 8 * lump;
    buffer_append(&out, (Str){bsp.start, entry});
    put_words(&out, (int32_t)bsp.length, (int32_t)content.length);
    buffer_append(&out, str_skip(bsp, entry + 8));
    buffer_append(&out, content);
    return buffer_finish(&out, test_arena());
}

Str with_word(Str file, size_t lump, size_t word, uint32_t value)
{
    const size_t directory = str_starts_with(file, STR("EAAS")) ? 12 : 8;
    Buffer field = {.memory = test_arena()->memory};
    bytes_put_u32(&field, value);
    return with_bytes(file, little_u32(file.start + directory + 8 * lump) + 4 * word,
                      buffer_finish(&field, test_arena()));
}

const char *cube_text(const char *first_shader, const char *other_shader)
{
    static const char *const planes[] = {
        "( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 )", "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 )",
        "( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 )", "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 )",
        "( 0 0 -64 ) ( 1 0 -64 ) ( 0 1 -64 )", "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )"};
    const char *text = "{\n";
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        text = text_of("%s%s %s 0 0 0 0.5 0.5\n", text, planes[i], i ? other_shader : first_shader);
    return text_of("%s}\n", text);
}

Str write_zip(const char *path, const Packed *members)
{
    zip_t *zip = zip_open(write_file(path, ""), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    cr_assert(zip);
    for (const Packed *member = members; member->name; member++) {
        zip_source_t *source =
            zip_source_buffer(zip, member->content.start, member->content.length, 0);
        cr_assert(zip_file_add(zip, member->name, source, 0) >= 0);
    }
    cr_assert(zip_close(zip) == 0);
    return read_file(path);
}
