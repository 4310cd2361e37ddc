#include "parser/archive/pbo.h"

#include <sha1.h>

#include "base/bytes.h"
#include "base/limits.h"
#include "base/path.h"

// Bohemia's variant of LZSS.

enum { LZSS_BEST_RATIO = 9 }; // two bytes stand for at most 18

enum { SHORTEST_MATCH = 3 };

// Returns how far the output has got. What lies before its start reads as spaces.
static size_t copy_match(ByteReader *in, char *out, size_t done, size_t size)
{
    const size_t pair = bytes_u16(in);
    const size_t distance = (pair & 0xFF) | (pair >> 12) << 8;
    const size_t end = done + (pair >> 8 & 0x0F) + SHORTEST_MATCH;
    in->failed |= distance == 0;
    for (; done < end && done < size && !in->failed; done++)
        out[done] = (char)(distance > done ? ' ' : out[done - distance]);
    return done;
}

// False unless `packed` is exactly `size` bytes' worth of data and their checksum.
static bool lzss_unpack(Str packed, char *out, size_t size)
{
    ByteReader in = {.rest = packed};
    unsigned flags = 1; // the bits still to use, below a 1 that marks their end
    for (size_t done = 0; done < size && !in.failed; flags >>= 1) {
        if (flags == 1) flags = 0x100U | bytes_u8(&in);
        if (flags & 1) {
            out[done++] = (char)bytes_u8(&in);
        } else {
            done = copy_match(&in, out, done, size);
        }
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) sum += (unsigned char)out[i];
    return bytes_u32(&in) == sum && !in.failed && in.rest.length == 0;
}

// The archive

enum { PACKING_PROPERTIES = 0x56657273, PACKING_LZSS = 0x43707273, PACKING_ENCRYPTED = 0x456E6372 };

static const char cut_short[] = "it is cut short, or is not a PBO";

typedef struct {
    Str name;
    uint32_t packing, original_size, stored_size;
} Header;

static Header take_header(ByteReader *in)
{
    Header header = {.name = bytes_string(in)};
    header.packing = bytes_u32(in);
    header.original_size = bytes_u32(in);
    bytes_take(in, 8); // a reserved field and the time
    header.stored_size = bytes_u32(in);
    return header;
}

static void take_properties(ByteReader *in, Pbo *pbo)
{
    for (Str key = bytes_string(in); key.length > 0; key = bytes_string(in)) {
        const Str value = bytes_string(in);
        if (str_is(key, "prefix")) pbo->prefix = value;
    }
}

// Obfuscators fill the table with names that no file on Windows could have.
// NULL if a file can have it.
static const char *judge_name(Str name)
{
    static const char impossible[] =
        "it is obfuscated, or is not a PBO: an entry has a name that no file can have";
    for (size_t i = 0; i < name.length; i++) {
        if ((unsigned char)name.start[i] < ' ' || strchr("*?\"<>|", name.start[i]))
            return impossible;
    }
    size_t depth = 0;
    for (Str part = path_next_component(&name); part.length > 0;
         part = path_next_component(&name)) {
        if (str_equal(part, STR(".."))) return impossible;
        if (++depth > LIMIT_MEMBER_DEPTH)
            return "an entry's path has more parts than the limit of 64";
    }
    return depth > 0 ? NULL : impossible;
}

static const char *judge(Header header)
{
    if (header.packing == PACKING_ENCRYPTED) return "it is encrypted";
    if (header.packing != 0 && header.packing != PACKING_LZSS)
        return "an entry is packed in an unknown way, or it is not a PBO";
    return judge_name(header.name);
}

typedef VEC(PboEntry) Entries;

static const char *take_table(Memory *memory, ByteReader *in, Pbo *pbo, Entries *entries)
{
    Header header = take_header(in);
    if (header.name.length == 0 && header.packing == PACKING_PROPERTIES) {
        take_properties(in, pbo);
        header = take_header(in);
    }
    for (; header.name.length > 0 && !in->failed; header = take_header(in)) {
        const char *fault = judge(header);
        if (fault) return fault;
        const bool is_packed = header.packing == PACKING_LZSS;
        const PboEntry entry = {header.name,
                                {NULL, header.stored_size},
                                is_packed ? header.original_size : header.stored_size,
                                is_packed};
        if (!VEC_PUSH(memory, entries, entry)) return "memory ran out";
    }
    if (!in->failed && header.stored_size != 0) return "it is obfuscated: an entry has no name";
    return header.packing == PACKING_ENCRYPTED ? judge(header) : NULL;
}

const char *pbo_open(Arena *arena, Str bytes, Pbo *pbo)
{
    *pbo = (Pbo){.prefix = STR("")};
    ByteReader in = {.rest = bytes};
    Entries entries = {0};
    const char *fault = take_table(arena->memory, &in, pbo, &entries);
    for (size_t i = 0; i < entries.count; i++)
        entries.items[i].stored = bytes_take(&in, entries.items[i].stored.length);
    pbo->entries = arena_adopt(arena, entries.items);
    if (fault || in.failed) return fault ? fault : cut_short;

    pbo->entry_count = pbo->entries ? entries.count : 0;
    pbo->signed_part = str_between(bytes.start, in.rest.start);
    if (in.rest.length > 0 && in.rest.length <= SHA1_DIGEST_LENGTH && in.rest.start[0] == '\0')
        pbo->checksum = in.rest;
    if (in.rest.length == 1 + SHA1_DIGEST_LENGTH) pbo->checksum = str_skip(in.rest, 1);
    return NULL;
}

const char *pbo_unpack(Arena *arena, const PboEntry *entry, Str *content)
{
    if (entry->is_packed && entry->size > (uint64_t)entry->stored.length * LZSS_BEST_RATIO)
        return "its stated size is false";
    if (entry->size > LIMIT_FILE_BYTES) return "it is larger than the limit of 1 GiB";
    char *bytes = entry->is_packed ? ARENA_ARRAY(arena, char, entry->size + 1)
                                   : arena_string(arena, entry->stored);
    if (!bytes) return "memory ran out";
    *content = (Str){bytes, entry->size};
    return !entry->is_packed || lzss_unpack(entry->stored, bytes, entry->size)
               ? NULL
               : "its packed data is damaged, or its stated size is false";
}

bool pbo_checksum_holds(const Pbo *pbo)
{
    if (pbo->checksum.length == 0) return true;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX context;
    SHA1Init(&context);
    SHA1Update(&context, (const uint8_t *)pbo->signed_part.start, pbo->signed_part.length);
    SHA1Final(digest, &context);
    return str_equal(pbo->checksum, (Str){(const char *)digest, sizeof digest});
}

Sha1Text sha1_text(Str bytes)
{
    Sha1Text digest;
    SHA1Data((const uint8_t *)bytes.start, bytes.length, digest.text);
    return digest;
}
