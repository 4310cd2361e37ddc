#include "parser/map/lumps.h"

#include <stdlib.h>

#include "base/limits.h"

static const char no_memory[] = "memory ran out";

void lump_file_fail(LumpFile *file, const char *format, ...)
{
    if (file->fault) return;
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vformat(file->arena, format, arguments);
    va_end(arguments);
    file->fault = fault ? fault : no_memory;
}

static Lump open_lump(LumpFile *file, size_t number, LumpKind kind)
{
    const size_t offset = little_u32(file->directory + 8 * number);
    const size_t length = little_u32(file->directory + 8 * number + 4);
    const size_t size = file->bytes.length;
    if (length > 0 && (offset > size || length > size - offset)) {
        lump_file_fail(file,
                       "it is cut short: its %s lump has %zu bytes from byte %zu on, and the file "
                       "ends at %zu",
                       kind.record, length, offset, size);
    } else if (length % kind.record_bytes != 0) {
        lump_file_fail(file, "its %s lump has %zu bytes, which is no multiple of %zu", kind.record,
                       length, kind.record_bytes);
    }
    if (file->fault || length == 0) return (Lump){file, kind, "", 0};
    return (Lump){file, kind, file->bytes.start + offset, (uint32_t)(length / kind.record_bytes)};
}

void lumps_open(LumpFile *file, const LumpKind *kinds, size_t count, Lump *lumps)
{
    for (size_t i = 0; i < count; i++) lumps[i] = open_lump(file, i, kinds[i]);
}

void *lump_room(const Lump *lump, size_t item_size)
{
    if (lump->file->fault) return NULL;
    void *room = arena_zeroed(lump->file->arena, lump->count > 0 ? lump->count : 1, item_size);
    if (!room) lump->file->fault = no_memory;
    return room;
}

static double record_number(Record record, size_t field)
{
    const uint32_t bits = record_u32(record, field);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value)) return (double)value;
    lump_file_fail(record.lump->file, "%s %u has a number that is not finite",
                   record.lump->kind.record, record.number);
    return 0;
}

Vec3 record_point(Record record, size_t field)
{
    return (Vec3){record_number(record, field), record_number(record, field + 1),
                  record_number(record, field + 2)};
}

Plane record_plane(Record record)
{
    return (Plane){record_point(record, 0), record_number(record, 3)};
}

static uint32_t record_refer(Record record, int64_t index, const Lump *target)
{
    if (index >= 0 && index < target->count) return (uint32_t)index;
    lump_file_fail(target->file, "%s %u refers to %s %lld, and that lump has %u",
                   record.lump->kind.record, record.number, target->kind.record, (long long)index,
                   target->count);
    return 0;
}

uint32_t record_index(Record record, size_t field, const Lump *target)
{
    return record_refer(record, record_i32(record, field), target);
}

int32_t record_signed_index(Record record, size_t field, const Lump *target)
{
    const int32_t index = record_i32(record, field);
    return record_refer(record, llabs(index), target) > 0 ? index : 0;
}

RecordRange record_range(Record record, int64_t first, int64_t count, const Lump *target,
                         uint32_t *unclaimed)
{
    const char *name = record.lump->kind.record;
    if (count == 0) return (RecordRange){0, 0};
    if (first < 0 || count < 0 || first + count > target->count) {
        lump_file_fail(target->file, "%s %u takes %lld from %s %lld on, and that lump has %u", name,
                       record.number, (long long)count, target->kind.record, (long long)first,
                       target->count);
    } else if (count > *unclaimed) {
        lump_file_fail(target->file, "%s %u and those before it take more than the %s lump has",
                       name, record.number, target->kind.record);
    }
    if (target->file->fault) return (RecordRange){0, 0};
    *unclaimed -= (uint32_t)count;
    return (RecordRange){(uint32_t)first, (uint32_t)count};
}

typedef struct {
    uint32_t depth;  // 0 until the node is reached
    uint32_t queued; // the node at this place in the queue
} NodeVisit;

// Returns how many nodes there are under the root, itself included.
static uint32_t walk_tree(const Lump *nodes, uint32_t root, NodeVisit *visits)
{
    uint32_t count = 1;
    visits[0].queued = root;
    visits[root].depth = 1;
    for (uint32_t next = 0; next < count && !nodes->file->fault; next++) {
        const Record node = {nodes, visits[next].queued};
        for (size_t field = 1; field <= 2; field++) {
            if (record_i32(node, field) < (int32_t)root) continue;
            const uint32_t child = record_index(node, field, nodes);
            if (visits[child].depth > 0) {
                lump_file_fail(nodes->file,
                               "its nodes are no tree: node %u leads to node %u again, as in a "
                               "cycle",
                               node.number, child);
            } else if (visits[node.number].depth == LIMIT_NODE_DEPTH) {
                lump_file_fail(nodes->file, "its node tree is deeper than the limit of %d",
                               LIMIT_NODE_DEPTH);
            } else {
                visits[child].depth = visits[node.number].depth + 1;
                visits[count++].queued = child;
            }
        }
    }
    return count;
}

void lump_require_tree(const Lump *nodes, uint32_t root, bool is_whole)
{
    if (!lump_has(nodes, root)) return;
    Memory *memory = nodes->file->arena->memory;
    NodeVisit *visits = memory_zeroed(memory, nodes->count, sizeof *visits);
    if (!visits) {
        nodes->file->fault = no_memory;
        return;
    }
    const uint32_t strays = nodes->count - root - walk_tree(nodes, root, visits);
    if (is_whole && strays > 0)
        lump_file_fail(nodes->file, "%u of its nodes are not in the node tree", strays);
    memory_free(memory, visits);
}
