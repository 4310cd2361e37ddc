// Moves fields to or from the bytes of a snapshot. docs/snapshots.md has the format.
//
// One description of a structure serves both ways: each call writes its field when saving, and
// reads and verifies it when restoring. Saving verifies nothing and leaves the field alone.
//
// The first fault is kept. After it, and for a value that is out of range, a field gets some value
// that is in range, and every list is empty. So a description may carry on to the end of a record,
// but must ask transfer_is_sound before it relies on what two fields say together.
#ifndef RUNTIME_SNAPSHOTS_TRANSFER_H
#define RUNTIME_SNAPSHOTS_TRANSFER_H

#include "base/str.h"
#include "runtime/tables.h"

enum {
    SNAPSHOT_VERSION = 1,
    SNAPSHOT_VERSION_OFFSET = 8,
    SNAPSHOT_HEADER_BYTES = 24, // the checksum covers all that follows
};

// Snapshots store these numbers.
typedef enum { SNAPSHOT_OF_WORLD, SNAPSHOT_OF_CROWD, SNAPSHOT_KIND_COUNT } SnapshotKind;

typedef struct {
    bool is_restoring;
    const uint8_t *source;
    uint8_t *target;
    size_t size; // of either
    size_t at;   // when saving, it goes on past the size
    muster_status status;
    const char *reason;
} Transfer;

Transfer transfer_start_saving(SnapshotKind kind, void *bytes, size_t capacity);

// Returns the size that the snapshot needs.
size_t transfer_finish_saving(Transfer *transfer);

// Verifies the header and the checksum.
Transfer transfer_start_restoring(SnapshotKind kind, const void *bytes, size_t size);

// Tells the host how it went. `reason` may be NULL.
muster_status transfer_finish_restoring(Transfer *transfer, const char **reason);

// Writes the header, with the size and the checksum, over the start of a whole snapshot.
void snapshot_seal(void *bytes, size_t size);

// Faults

static inline bool transfer_is_sound(const Transfer *transfer)
{
    return transfer->status == MUSTER_OK;
}

// It has no effect when saving.
void transfer_refuse(Transfer *transfer, muster_status status, const char *reason);

// The snapshot is damaged unless the condition holds. Returns whether all is sound so far.
static inline bool transfer_require(Transfer *transfer, bool holds, const char *reason)
{
    if (!holds) transfer_refuse(transfer, MUSTER_DAMAGED_SNAPSHOT, reason);
    return transfer_is_sound(transfer);
}

// The same for the outcome of an allocation.
static inline bool transfer_require_memory(Transfer *transfer, bool is_allocated)
{
    if (!is_allocated) transfer_refuse(transfer, MUSTER_OUT_OF_MEMORY, "memory ran out");
    return is_allocated && transfer_is_sound(transfer);
}

// Fields

void transfer_flag(Transfer *transfer, bool *flag);
void transfer_u32(Transfer *transfer, uint32_t *value, uint32_t most);
void transfer_i64(Transfer *transfer, int64_t *value, int64_t least, int64_t most);

// Any 64 bits.
void transfer_bits(Transfer *transfer, uint64_t *bits);

// An id or a total. It is at most 2^62, so that counting on cannot overflow.
void transfer_counter(Transfer *transfer, uint64_t *counter);

// Both zeros are stored as one, since platforms may differ in which they arrive at.
void transfer_f32(Transfer *transfer, float *value);
void transfer_f64(Transfer *transfer, double *value, double least, double most);

// So many of them, each at most `most` from 0.
void transfer_coordinates(Transfer *transfer, double *const *coordinates, size_t count,
                          double most);
#define TRANSFER_XY(transfer, point, most) \
    transfer_coordinates(transfer, (double *const[]){&(point)->x, &(point)->y}, 2, most)
#define TRANSFER_XYZ(transfer, point, most)                                                     \
    transfer_coordinates(transfer, (double *const[]){&(point)->x, &(point)->y, &(point)->z}, 3, \
                         most)

// Of length 1.
void transfer_direction(Transfer *transfer, double *x, double *y);

// These take the value to save, and return it or the one that was restored.

// One of `count` values of an enum, in a byte.
unsigned transfer_choice(Transfer *transfer, unsigned value, unsigned count);

// The length of a list. It is safe to allocate for, since that many items of `smallest_item` bytes
// can follow.
size_t transfer_count(Transfer *transfer, size_t count, size_t most, size_t smallest_item);

// What is restored lies in the snapshot's bytes.
const char *transfer_text(Transfer *transfer, const char *text);

// Names a bundle, or NULL. A snapshot that names another is foreign, for that reason.
void transfer_bundle(Transfer *transfer, const muster_bundle *bundle, const char *reason);

#endif
