// Little-endian fields, read with every access checked and written to a buffer.
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include "base/buffer.h"

// A read past the end gives zero or "" and sets `failed` for good, so one check after a record
// covers all its fields.
typedef struct {
    Str rest;
    bool failed;
} ByteReader;

Str bytes_take(ByteReader *reader, size_t length);
uint8_t bytes_u8(ByteReader *reader);
uint16_t bytes_u16(ByteReader *reader);
uint32_t bytes_u32(ByteReader *reader);
uint64_t bytes_u64(ByteReader *reader);
float bytes_f32(ByteReader *reader);

// Text up to a NUL, which is consumed and still follows the result in memory.
Str bytes_string(ByteReader *reader);

// A u32 count of records. It fails if that many of `smallest_record` bytes cannot follow, so the
// result is safe to allocate for.
uint32_t bytes_count(ByteReader *reader, size_t smallest_record);

void bytes_put_u8(Buffer *out, uint8_t value);
void bytes_put_u16(Buffer *out, uint16_t value);
void bytes_put_u32(Buffer *out, uint32_t value);
void bytes_put_u64(Buffer *out, uint64_t value);
void bytes_put_f32(Buffer *out, float value);
void bytes_put_string(Buffer *out, Str text);

// Puts a u32 to be patched later, and returns its offset.
size_t bytes_put_placeholder(Buffer *out);

// Overwrites a u32 that was put earlier at `offset`.
void bytes_patch_u32(Buffer *out, size_t offset, uint32_t value);

// The CRC-32 of zip and PNG.
uint32_t bytes_crc32(Str bytes);

#endif
