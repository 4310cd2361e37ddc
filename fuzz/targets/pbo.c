// A PBO: its table, LZSS, its folders, and the configs in it.
// Words: parser/archive/pbo.c project/discovery.c project/files/mounts.c
#include "base/bytes.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 18, WINDOW = 255 };

static void run(Str input)
{
    disk_put("a.pbo", input);
    check_path("a.pbo", STAGE_COMPILE);

    // The pipeline unpacks only what it needs.
    Pbo pbo;
    if (pbo_open(fuzz_arena(), input, &pbo)) return;
    for (size_t i = 0; i < pbo.entry_count; i++) {
        const PboEntry *entry = &pbo.entries[i];
        Str content;
        if (pbo_unpack(fuzz_arena(), entry, &content)) continue;
        REQUIRE(content.length == entry->size && *str_end(content) == '\0', "a member is misread");
    }
}

// Returns the length of the longest earlier copy of what stands at `at`.
static size_t find_match(Str text, size_t at, size_t *distance)
{
    size_t best = 0;
    for (size_t back = 1; back <= at && back <= WINDOW; back++) {
        size_t length = 0;
        while (length < LONGEST_MATCH && at + length < text.length &&
               text.start[at + length] == text.start[at + length - back])
            length++;
        if (length > best) *distance = back;
        if (length > best) best = length;
    }
    return best;
}

static Str packed(Str text)
{
    Buffer out = {.memory = fuzz_arena()->memory};
    size_t flags = 0;
    for (size_t at = 0, item = 0; at < text.length; item++) {
        if (item % 8 == 0) flags = out.count;
        if (item % 8 == 0) bytes_put_u8(&out, 0);
        size_t distance = 0;
        const size_t length = find_match(text, at, &distance);
        if (length >= SHORTEST_MATCH) {
            bytes_put_u16(&out, (uint16_t)(distance | (length - SHORTEST_MATCH) << 8));
            at += length;
        } else {
            out.items[flags] = (char)(out.items[flags] | 1 << item % 8);
            buffer_push(&out, text.start[at++]);
        }
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < text.length; i++) sum += (unsigned char)text.start[i];
    bytes_put_u32(&out, sum);
    return buffer_finish(&out, fuzz_arena());
}

static void put_header(Buffer *table, Str name, Str packing, size_t size, size_t stored_size)
{
    bytes_put_string(table, name);
    buffer_append(table, packing);
    bytes_put_u32(table, (uint32_t)size);
    bytes_put_u64(table, 0);
    bytes_put_u32(table, (uint32_t)stored_size);
}

static Str archive_of(Str parts, bool packs)
{
    const Str as_it_is = STR("\0\0\0\0");
    Buffer out = {.memory = fuzz_arena()->memory};
    Buffer data = {.memory = out.memory};
    put_header(&out, STR(""), STR("sreV"), 0, 0);
    buffer_append(&out, STR("prefix\0sea\\boats\0\0"));
    for (Str name = STR("config.cpp"); parts.start;) {
        const Str content = take_part(&parts);
        const Str stored = packs ? packed(content) : content;
        put_header(&out, name, packs ? STR("srpC") : as_it_is, content.length, stored.length);
        buffer_append(&data, stored);
        if (parts.start) name = str_cut(&parts, '\n');
    }
    put_header(&out, STR(""), as_it_is, 0, 0);
    buffer_append(&out, buffer_finish(&data, fuzz_arena()));
    buffer_repeat(&out, '\0', packs ? 0 : 21); // a checksum that does not hold
    return buffer_finish(&out, fuzz_arena());
}

static void add_seeds(void)
{
    const Str boats = with_part(example("two-addons/addons/boats/config.cpp"), "fast\\config.cpp",
                                example("two-addons/addons/fast_ferry/config.cpp"));
    for (int packs = 0; packs <= 1; packs++) {
        seed_add(archive_of(boats, packs));
        seed_add(archive_of(example_config(), packs));
    }
}

const FuzzTarget pbo_target = {run, add_seeds};
