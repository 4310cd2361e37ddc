#include "parser/archive/pk3.h"

#include <zip.h>

#include "base/limits.h"
#include "base/os/os.h"

enum {
    MOST_IDLE_READERS = 64,
    BEST_PACKING = 1032, // deflate, the game's only method, can do no better
};

// A libzip handle serves one thread at a time, and opening one reads the whole directory.
struct Pk3Readers {
    OsLock *lock;
    zip_t *idle[MOST_IDLE_READERS];
    size_t idle_count;
};

static const char no_memory[] = "memory ran out";

static const char *explain(Arena *arena, const zip_error_t *error)
{
    switch (zip_error_code_zip(error)) {
    case ZIP_ER_MEMORY: arena->memory->exhausted = true; return no_memory;
    case ZIP_ER_NOZIP: return "it is no zip file, or it is cut short";
    case ZIP_ER_CRC: return "it does not match its checksum";
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP: return "it is encrypted";
    case ZIP_ER_ZLIB:
    case ZIP_ER_COMPRESSED_DATA: return "its packed data is damaged";
    default: return "the zip file's directory does not match its content";
    }
}

// NULL with `*fault` set.
static zip_t *take_reader(Arena *arena, const Pk3 *pk3, const char **fault)
{
    struct Pk3Readers *readers = pk3->readers;
    os_lock(readers->lock);
    zip_t *zip = readers->idle_count > 0 ? readers->idle[--readers->idle_count] : NULL;
    os_unlock(readers->lock);
    if (zip) return zip;

    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(pk3->bytes.start, pk3->bytes.length, 0, &error);
    zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!zip) {
        zip_source_free(source);
        *fault = explain(arena, &error);
    }
    zip_error_fini(&error);
    return zip;
}

static void return_reader(const Pk3 *pk3, zip_t *zip)
{
    struct Pk3Readers *readers = pk3->readers;
    os_lock(readers->lock);
    if (readers->idle_count < MOST_IDLE_READERS) {
        readers->idle[readers->idle_count++] = zip;
    } else {
        zip_discard(zip);
    }
    os_unlock(readers->lock);
}

static const char *list_members(Arena *arena, zip_t *zip, Pk3 *pk3)
{
    const size_t count = (size_t)zip_get_num_entries(zip, 0);
    Pk3Member *members = ARENA_ARRAY(arena, Pk3Member, count);
    if (!members) return no_memory;
    for (size_t i = 0; i < count; i++) {
        zip_stat_t status;
        if (zip_stat_index(zip, i, ZIP_FL_ENC_RAW, &status) != 0)
            return explain(arena, zip_get_error(zip));
        members[i] = (Pk3Member){.name = arena_string(arena, str_from(status.name)),
                                 .index = i,
                                 .size = status.size,
                                 .packed_size = status.comp_size,
                                 .has_foreign_method = status.comp_method != ZIP_CM_STORE &&
                                                       status.comp_method != ZIP_CM_DEFLATE};
        if (!members[i].name) return no_memory;
    }
    pk3->members = members;
    pk3->member_count = count;
    return NULL;
}

const char *pk3_open(Arena *arena, Str bytes, Pk3 *pk3)
{
    *pk3 = (Pk3){bytes, .readers = ARENA_NEW(arena, struct Pk3Readers)};
    if (pk3->readers) pk3->readers->lock = os_lock_new(arena);
    if (!pk3->readers || !pk3->readers->lock) return no_memory;
    if (bytes.length == 0) return "it is empty";

    const char *fault = NULL;
    zip_t *zip = take_reader(arena, pk3, &fault);
    if (!zip) return fault;
    fault = list_members(arena, zip, pk3);
    return_reader(pk3, zip);
    return fault;
}

void pk3_close(Pk3 *pk3)
{
    while (pk3->readers && pk3->readers->idle_count > 0)
        zip_discard(pk3->readers->idle[--pk3->readers->idle_count]);
}

// `room` has a byte to spare. Only a read that meets the end makes libzip test the checksum.
static const char *read_member(Arena *arena, zip_t *zip, const Pk3Member *member, char *room)
{
    zip_file_t *file = zip_fopen_index(zip, member->index, 0);
    if (!file) return explain(arena, zip_get_error(zip));
    uint64_t length = 0;
    zip_int64_t got = 1;
    while (got > 0 && length <= member->size) {
        got = zip_fread(file, room + length, member->size + 1 - length);
        if (got > 0) length += (uint64_t)got;
    }
    const char *fault = got < 0 ? explain(arena, zip_file_get_error(file)) : NULL;
    zip_fclose(file);
    return fault || length == member->size ? fault : "it does not have the size that it claims";
}

const char *pk3_unpack(Arena *arena, const Pk3 *pk3, const Pk3Member *member, Str *content)
{
    if (member->has_foreign_method) return PK3_FOREIGN_METHOD;
    if (member->size > LIMIT_FILE_BYTES) return "it is larger than the limit of 1 GiB";
    if (member->packed_size > pk3->bytes.length ||
        member->size / BEST_PACKING > member->packed_size)
        return "it claims a size that its packed data cannot have";
    const size_t size = (size_t)member->size;
    char *room = arena_adopt(arena, memory_resize(arena->memory, NULL, size + 1, 1));
    if (!room) return no_memory;

    const char *fault = NULL;
    zip_t *zip = take_reader(arena, pk3, &fault);
    if (!zip) return fault;
    fault = read_member(arena, zip, member, room);
    return_reader(pk3, zip);
    room[size] = '\0';
    *content = (Str){room, size};
    return fault;
}
