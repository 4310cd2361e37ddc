// A .pk3: its directory, the names and sizes of its members, and how they are paired.
// An input that is no zip file is taken as parts, and zipped, so that their checksums hold.
// Words: project/maps
#include "base/bytes.h"
#include "fuzz/compiled_maps.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

enum { STORED = 0, DEFLATED = 8, MOST_MEMBERS = 32 };

// Deflate can hold bytes as they are, after a header of five.
static void put_data(Buffer *out, Str content, uint16_t method)
{
    if (method == DEFLATED) {
        bytes_put_u8(out, 1);
        bytes_put_u16(out, (uint16_t)content.length);
        bytes_put_u16(out, (uint16_t)~content.length);
    }
    buffer_append(out, content);
}

// The fields that a member's own header and its entry in the directory share.
static void put_fields(Buffer *out, Str name, Str content, uint16_t method)
{
    bytes_put_u32(out, 20); // the version that it needs, and no flags
    bytes_put_u16(out, method);
    bytes_put_u32(out, 0); // its time
    bytes_put_u32(out, bytes_crc32(content));
    bytes_put_u32(out, (uint32_t)content.length + (method == DEFLATED ? 5 : 0));
    bytes_put_u32(out, (uint32_t)content.length);
    bytes_put_u32(out, (uint16_t)name.length); // and no extra field
}

static void put_member(Buffer *out, Buffer *directory, Str name, Str content, uint16_t method)
{
    buffer_append(directory, STR("PK\1\2\x14\0"));
    put_fields(directory, name, content, method);
    buffer_repeat(directory, '\0', 10); // no comment, the first disk, no attributes
    bytes_put_u32(directory, (uint32_t)out->count);
    buffer_append(directory, name);

    buffer_append(out, PK3_MAGIC);
    put_fields(out, name, content, method);
    buffer_append(out, name);
    put_data(out, content, method);
}

static Str zipped(Str parts)
{
    Buffer out = {.memory = fuzz_arena()->memory};
    Buffer directory = {.memory = out.memory};
    uint16_t count = 0;
    for (Str name = STR("scripts/a.shader"); parts.start && count < MOST_MEMBERS; count++) {
        put_member(&out, &directory, name, take_part(&parts), count % 2 ? STORED : DEFLATED);
        if (parts.start) name = str_cut(&parts, '\n');
    }
    const size_t offset = out.count;
    buffer_append(&out, buffer_text(&directory));
    buffer_append(&out, STR("PK\5\6\0\0\0\0"));
    bytes_put_u16(&out, count);
    bytes_put_u16(&out, count);
    bytes_put_u32(&out, (uint32_t)directory.count);
    bytes_put_u32(&out, (uint32_t)offset);
    bytes_put_u16(&out, 0);
    buffer_free(&directory);
    return buffer_finish(&out, fuzz_arena());
}

static void run(Str input)
{
    disk_put("baseq3/a.pk3", str_starts_with(input, STR("PK")) ? input : zipped(input));
    check_path(input.length % 2 ? "baseq3/a.pk3" : ".", STAGE_CHECK);
}

static void add_seeds(void)
{
    const Str shaders = str_from(rule_info(RULE_MAP_SHADER_SYNTAX)->good);
    const Str source = with_part(shaders, "maps/a.map", str_from(rule_info(RULE_MAP_SYNTAX)->good));
    const Str compiled =
        with_part(with_part(shaders, "maps/a.bsp", example_bsp()), "maps/a.aas", example_aas());
    seed_add(source);
    seed_add(compiled);
    seed_add(zipped(source));
    seed_add(zipped(compiled));
}

const FuzzTarget pk3_target = {run, add_seeds};
