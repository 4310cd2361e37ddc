// What .bsp and .aas files share: lumps of fixed records, and a tree of nodes.
#ifndef PARSER_MAP_LUMPS_H
#define PARSER_MAP_LUMPS_H

#include "base/arena.h"
#include "base/geometry.h"

// The first fault is kept. After it, every lump is empty and every index 0, so that a reader need
// only look before it follows an index.
typedef struct {
    Arena *arena;
    Str bytes;
    const char *directory; // an offset and a length for each lump
    const char *fault;
} LumpFile;

typedef struct {
    const char *record; // what one is called, such as "brush side"
    size_t record_bytes;
} LumpKind;

typedef struct {
    LumpFile *file;
    LumpKind kind;
    const char *start;
    uint32_t count;
} Lump;

typedef struct {
    const Lump *lump;
    uint32_t number;
} Record;

typedef struct {
    uint32_t first, count;
} RecordRange;

PRINTF_LIKE(2) void lump_file_fail(LumpFile *file, const char *format, ...);

// Fills `lumps` from the directory.
void lumps_open(LumpFile *file, const LumpKind *kinds, size_t count, Lump *lumps);

// Zeroed room for the lump's records, and for one if it has none. NULL after a fault.
void *lump_room(const Lump *lump, size_t item_size);

static inline bool lump_has(const Lump *lump, uint32_t number)
{
    return number < lump->count && !lump->file->fault;
}

static inline uint32_t little_u32(const char *at)
{
    const unsigned char *b = (const unsigned char *)at;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static inline const char *record_bytes(Record record)
{
    return record.lump->start + record.number * record.lump->kind.record_bytes;
}

// A `field` counts four-byte words from the start of the record.
static inline uint32_t record_u32(Record record, size_t field)
{
    return little_u32(record_bytes(record) + 4 * field);
}

static inline int32_t record_i32(Record record, size_t field)
{
    return (int32_t)record_u32(record, field);
}

// These fail the file for a number that is not finite.
Vec3 record_point(Record record, size_t field);
Plane record_plane(Record record);

// These fail the file for what is not in `target`.
uint32_t record_index(Record record, size_t field, const Lump *target);
int32_t record_signed_index(Record record, size_t field, const Lump *target);

// Takes `count` from `*unclaimed`, which starts as the size of `target`, so that a small file
// cannot stand for a huge map by using its records again and again.
RecordRange record_range(Record record, int64_t first, int64_t count, const Lump *target,
                         uint32_t *unclaimed);

// Fails the file unless the nodes from `root` on are a tree of bounded depth. A node's fields 1 and
// 2 are its children, and those below `root` are leaves. If `is_whole`, every node must be in it.
void lump_require_tree(const Lump *nodes, uint32_t root, bool is_whole);

#endif
