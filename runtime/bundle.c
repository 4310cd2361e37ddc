// Loads a bundle: the header, the checksum and the sections.
#include "base/limits.h"
#include "runtime/bundle_format.h"
#include "runtime/host.h"
#include "runtime/sections.h"

enum { SECTION_HEADER_BYTES = 12 };

typedef struct {
    muster_status status;
    const char *reason;
} Outcome;

static const Outcome sound = {MUSTER_OK, NULL};

// Sound if there is no reason.
static Outcome damaged(const char *reason)
{
    return (Outcome){reason ? MUSTER_DAMAGED_BUNDLE : MUSTER_OK, reason};
}

void *load_array(muster_bundle *bundle, ByteReader *reader, size_t item_size,
                 size_t smallest_record, uint32_t *count)
{
    *count = bytes_count(reader, smallest_record);
    void *items = arena_zeroed(&bundle->arena, *count, item_size);
    if (!items) {
        reader->failed = true;
        *count = 0;
    }
    return items;
}

static const char *load_units(muster_bundle *bundle, ByteReader *reader)
{
    bundle->metres_per_unit = bytes_f32(reader);
    const bool is_valid =
        bundle->metres_per_unit > 0 && bundle->metres_per_unit <= (float)LIMIT_MAGNITUDE;
    return is_valid ? NULL : "its unit of length is out of range";
}

// In the order that they are stored in, since each may refer to those before it.
static const struct {
    const char *tag;
    const char *(*load)(muster_bundle *bundle, ByteReader *reader);
    bool keeps_bytes; // its tables point into them
} sections[] = {
    {SECTION_UNITS, load_units, false},          {SECTION_EXPRESSIONS, load_expressions, true},
    {SECTION_AMBIENT, load_ambients, true},      {SECTION_SPAWNER, load_spawner, false},
    {SECTION_FORMATIONS, load_formations, true}, {SECTION_PATROLS, load_patrols, true},
    {SECTION_PASSIVE, load_passive, false},      {SECTION_SOLDIERS, load_soldiers, true},
    {SECTION_WORLD, load_server_world, true},    {SECTION_MAP, load_map, false},
    {SECTION_LANDMARKS, load_landmarks, false},  {SECTION_TERRAIN, load_terrain, true},
};

// `next` is the first known section that may still come.
static Outcome load_section(muster_bundle *bundle, ByteReader *reader, size_t *next)
{
    const Str tag = bytes_take(reader, SECTION_TAG_BYTES);
    const uint32_t flags = bytes_u32(reader);
    ByteReader content = {.rest = bytes_take(reader, bytes_u32(reader))};
    if (reader->failed) return damaged("a section runs past its end");

    size_t known = 0;
    while (known < COUNT_OF(sections) && !str_equal(tag, str_from(sections[known].tag))) known++;
    if (known == COUNT_OF(sections)) {
        if (!(flags & SECTION_REQUIRED)) return sound;
        return (Outcome){MUSTER_NEWER_BUNDLE,
                         "it has a section that needs a newer version of muster"};
    }
    if (known < *next) return damaged("a section is repeated or out of order");
    *next = known + 1;

    if (sections[known].keeps_bytes)
        content.rest.start = arena_string(&bundle->arena, content.rest);
    if (!content.rest.start) return damaged("memory ran out");
    const char *fault = sections[known].load(bundle, &content);
    if (content.failed) return damaged("a section is too short for its content");
    if (fault) return damaged(fault);
    return damaged(content.rest.length > 0 ? "a section is too long for its content" : NULL);
}

// Leaves the reader at the count of sections.
static Outcome check_header(muster_bundle *bundle, ByteReader *reader)
{
    const size_t size = reader->rest.length;
    if (!str_equal(bytes_take(reader, BUNDLE_MAGIC.length), BUNDLE_MAGIC)) {
        return damaged("it does not start as a bundle does");
    }
    bundle->version = bytes_u32(reader);
    if (bundle->version > BUNDLE_VERSION) {
        return (Outcome){MUSTER_NEWER_BUNDLE, "it was written by a newer version of muster"};
    }
    const uint32_t checksum = bytes_u32(reader);
    const Str covered = reader->rest;
    const uint32_t stated_size = bytes_u32(reader);
    if (reader->failed || size < stated_size) return damaged("it is cut short");
    if (size > stated_size) return damaged("it has bytes after its end");
    if (bundle->version == 0 || checksum != bytes_crc32(covered)) {
        return damaged("it has been altered: the checksum does not match");
    }
    bundle->fingerprint = (uint64_t)stated_size << 32 | checksum;
    return sound;
}

static Outcome load(muster_bundle *bundle, Str bytes)
{
    ByteReader reader = {.rest = bytes};
    Outcome outcome = check_header(bundle, &reader);
    if (outcome.status != MUSTER_OK) return outcome;

    size_t next = 0;
    for (uint32_t left = bytes_count(&reader, SECTION_HEADER_BYTES); left > 0; left--) {
        outcome = load_section(bundle, &reader, &next);
        if (outcome.status != MUSTER_OK) return outcome;
    }
    if (reader.failed || reader.rest.length > 0) return damaged("its count of sections is wrong");
    if (bundle->map && bundle->terrain) return damaged("it has both a map and a terrain");
    return damaged(bundle->metres_per_unit > 0 ? NULL : "it does not state its units");
}

muster_status muster_bundle_load(const void *bytes, size_t size, const muster_allocator *allocator,
                                 muster_bundle **bundle, const char **reason)
{
    Outcome outcome = {MUSTER_INVALID_ARGUMENT, "an argument is NULL"};
    muster_bundle *loaded = NULL;
    if (bundle && (bytes || size == 0)) {
        Memory memory = host_memory(allocator);
        loaded = memory_zeroed(&memory, 1, sizeof *loaded);
        if (loaded) {
            *loaded = (muster_bundle){.memory = memory,
                                      .arena.memory = &loaded->memory,
                                      .spawner = muster_spawner_options_default()};
            outcome = load(loaded, (Str){bytes, size});
        }
        if (!loaded || loaded->memory.exhausted)
            outcome = (Outcome){MUSTER_OUT_OF_MEMORY, "memory ran out"};
    }
    if (outcome.status != MUSTER_OK) muster_bundle_free(loaded);
    if (bundle) *bundle = outcome.status == MUSTER_OK ? loaded : NULL;
    if (reason) *reason = outcome.reason;
    return outcome.status;
}

void muster_bundle_free(muster_bundle *bundle)
{
    if (!bundle) return;
    Memory memory = bundle->memory;
    arena_free(&bundle->arena);
    memory_free(&memory, bundle);
}

double muster_bundle_metres_per_unit(const muster_bundle *bundle)
{
    return (double)bundle->metres_per_unit;
}

const char *muster_bundle_world_name(const muster_bundle *bundle, size_t index)
{
    return index < bundle->ambient_count ? bundle->ambients[index].name.start : NULL;
}

const AmbientTable *bundle_find_ambient(const muster_bundle *bundle, const char *name)
{
    if (!name) return bundle->ambient_count == 1 ? bundle->ambients : NULL;
    for (size_t i = 0; i < bundle->ambient_count; i++) {
        if (str_is(bundle->ambients[i].name, name)) return &bundle->ambients[i];
    }
    return NULL;
}
