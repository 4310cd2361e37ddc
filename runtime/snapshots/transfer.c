#include "runtime/snapshots/transfer.h"

#include <math.h>

#include "base/bytes.h"

#define MAGIC STR("\x89MSN\r\n\x1A\n")
#define MOST_COUNTED ((uint64_t)1 << 62)
#define UNIT_TOLERANCE 1e-6 // of a direction's square

enum { CHECKSUM_OFFSET = 12, SIZE_OFFSET = 16 };

void transfer_refuse(Transfer *transfer, muster_status status, const char *reason)
{
    if (!transfer->is_restoring || !transfer_is_sound(transfer)) return;
    transfer->status = status;
    transfer->reason = reason;
    transfer->size = transfer->at = 0; // so nothing more is read
}

// Bytes. With a constant width, each loop becomes one load or store.

static ALWAYS_INLINE void store(uint8_t *field, uint64_t value, size_t width)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < width; i++) field[i] = (uint8_t)(value >> 8 * i);
}

static ALWAYS_INLINE uint64_t load(const uint8_t *field, size_t width)
{
    uint64_t value = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < width; i++) value |= (uint64_t)field[i] << 8 * i;
    return value;
}

static ALWAYS_INLINE uint64_t transfer_unsigned(Transfer *transfer, uint64_t value, size_t width)
{
    const size_t at = transfer->at;
    const bool fits = at + width <= transfer->size;
    if (transfer->is_restoring && !fits) {
        transfer_refuse(transfer, MUSTER_DAMAGED_SNAPSHOT, "it is too short for its content");
        return 0;
    }
    transfer->at = at + width;
    if (transfer->is_restoring) return load(transfer->source + at, width);
    if (fits) store(transfer->target + at, value, width);
    return value;
}

// Whether a value that was just transferred is to be kept.
static bool accepts(Transfer *transfer, bool is_in_range)
{
    return transfer_require(transfer, is_in_range, "a number in it is out of range");
}

// Fields

unsigned transfer_choice(Transfer *transfer, unsigned value, unsigned count)
{
    value = (unsigned)transfer_unsigned(transfer, value, sizeof(uint8_t));
    return accepts(transfer, value < count) ? value : 0;
}

void transfer_flag(Transfer *transfer, bool *flag)
{
    *flag = transfer_choice(transfer, *flag, 2);
}

void transfer_u32(Transfer *transfer, uint32_t *value, uint32_t most)
{
    const uint32_t found = (uint32_t)transfer_unsigned(transfer, *value, sizeof *value);
    *value = accepts(transfer, found <= most) ? found : 0;
}

void transfer_bits(Transfer *transfer, uint64_t *bits)
{
    *bits = transfer_unsigned(transfer, *bits, sizeof *bits);
}

void transfer_i64(Transfer *transfer, int64_t *value, int64_t least, int64_t most)
{
    const int64_t found = (int64_t)transfer_unsigned(transfer, (uint64_t)*value, sizeof *value);
    *value = accepts(transfer, found >= least && found <= most) ? found : least;
}

void transfer_counter(Transfer *transfer, uint64_t *counter)
{
    transfer_bits(transfer, counter);
    if (!accepts(transfer, *counter <= MOST_COUNTED)) *counter = 0;
}

void transfer_f32(Transfer *transfer, float *value)
{
    const float saved = *value + 0.0F; // turns -0 into 0
    uint32_t bits = 0;
    memcpy(&bits, &saved, sizeof bits);
    transfer_u32(transfer, &bits, UINT32_MAX);
    if (transfer->is_restoring) memcpy(value, &bits, sizeof bits);
}

void transfer_f64(Transfer *transfer, double *value, double least, double most)
{
    double number = *value + 0.0; // turns -0 into 0
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    bits = transfer_unsigned(transfer, bits, sizeof bits);
    if (!transfer->is_restoring) return;
    memcpy(&number, &bits, sizeof bits);
    *value = accepts(transfer, number >= least && number <= most) ? number : least;
}

void transfer_coordinates(Transfer *transfer, double *const *coordinates, size_t count, double most)
{
    for (size_t i = 0; i < count; i++) transfer_f64(transfer, coordinates[i], -most, most);
}

void transfer_direction(Transfer *transfer, double *x, double *y)
{
    transfer_coordinates(transfer, (double *const[]){x, y}, 2, 2);
    accepts(transfer, fabs(*x * *x + *y * *y - 1) <= UNIT_TOLERANCE);
}

size_t transfer_count(Transfer *transfer, size_t count, size_t most, size_t smallest_item)
{
    count = (size_t)transfer_unsigned(transfer, count, sizeof(uint32_t));
    const bool fits = count <= most && count <= (transfer->size - transfer->at) / smallest_item;
    return transfer_require(transfer, fits, "a list in it is too long") ? count : 0;
}

const char *transfer_text(Transfer *transfer, const char *text)
{
    if (!transfer->is_restoring) {
        for (size_t i = 0, length = strlen(text); i <= length; i++)
            transfer_unsigned(transfer, (uint8_t)text[i], 1);
        return text;
    }
    const size_t start = transfer->at;
    while (transfer_unsigned(transfer, 0, 1) != 0) continue;
    return transfer_is_sound(transfer) ? (const char *)transfer->source + start : "";
}

void transfer_bundle(Transfer *transfer, const muster_bundle *bundle, const char *reason)
{
    const uint64_t fingerprint = bundle ? bundle->fingerprint : 0;
    if (transfer_unsigned(transfer, fingerprint, sizeof fingerprint) != fingerprint)
        transfer_refuse(transfer, MUSTER_FOREIGN_SNAPSHOT, reason);
}

// The header

static uint32_t checksum_of(const uint8_t *bytes, size_t size)
{
    return bytes_crc32((Str){(const char *)bytes + SIZE_OFFSET, size - SIZE_OFFSET});
}

void snapshot_seal(void *bytes, size_t size)
{
    uint8_t *header = memcpy(bytes, MAGIC.start, MAGIC.length);
    store(header + SNAPSHOT_VERSION_OFFSET, SNAPSHOT_VERSION, sizeof(uint32_t));
    store(header + SIZE_OFFSET, size, sizeof(uint64_t));
    store(header + CHECKSUM_OFFSET, checksum_of(header, size), sizeof(uint32_t));
}

Transfer transfer_start_saving(SnapshotKind kind, void *bytes, size_t capacity)
{
    Transfer transfer = {
        .target = bytes, .size = bytes ? capacity : 0, .at = SNAPSHOT_HEADER_BYTES};
    transfer_choice(&transfer, kind, SNAPSHOT_KIND_COUNT);
    return transfer;
}

size_t transfer_finish_saving(Transfer *transfer)
{
    if (transfer->at <= transfer->size) snapshot_seal(transfer->target, transfer->at);
    return transfer->at;
}

static void verify_header(Transfer *transfer)
{
    const uint8_t *bytes = transfer->source;
    const size_t size = transfer->size;
    const bool has_magic = size >= MAGIC.length && memcmp(bytes, MAGIC.start, MAGIC.length) == 0;
    if (!transfer_require(transfer, has_magic, "it does not start as a snapshot does") ||
        !transfer_require(transfer, size >= SNAPSHOT_HEADER_BYTES, "it is cut short")) {
        return;
    }
    const uint64_t version = load(bytes + SNAPSHOT_VERSION_OFFSET, sizeof(uint32_t));
    if (version > SNAPSHOT_VERSION) {
        transfer_refuse(transfer, MUSTER_NEWER_SNAPSHOT,
                        "it was written by a newer version of muster");
        return;
    }
    const uint64_t stated_size = load(bytes + SIZE_OFFSET, sizeof(uint64_t));
    transfer_require(transfer, size >= stated_size, "it is cut short");
    if (!transfer_require(transfer, size <= stated_size, "it has bytes after its end")) return;
    const uint64_t checksum = load(bytes + CHECKSUM_OFFSET, sizeof(uint32_t));
    transfer->at = SNAPSHOT_HEADER_BYTES;
    transfer_require(transfer, version != 0 && checksum == checksum_of(bytes, size),
                     "it has been altered: the checksum does not match");
}

Transfer transfer_start_restoring(SnapshotKind kind, const void *bytes, size_t size)
{
    Transfer transfer = {.is_restoring = true, .source = bytes, .size = size};
    if (!bytes && size > 0)
        transfer_refuse(&transfer, MUSTER_INVALID_ARGUMENT, "an argument is NULL");
    verify_header(&transfer);
    if (transfer_choice(&transfer, kind, SNAPSHOT_KIND_COUNT) != kind) {
        transfer_refuse(&transfer, MUSTER_FOREIGN_SNAPSHOT,
                        kind == SNAPSHOT_OF_WORLD ? "it is of a crowd, not of a world"
                                                  : "it is of a world, not of a crowd");
    }
    return transfer;
}

muster_status transfer_finish_restoring(Transfer *transfer, const char **reason)
{
    transfer_require(transfer, transfer->at == transfer->size, "it is too long for its content");
    if (reason) *reason = transfer->reason;
    return transfer->status;
}
