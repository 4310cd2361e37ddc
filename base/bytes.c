#include "base/bytes.h"

Str bytes_take(ByteReader *reader, size_t length)
{
    if (reader->failed || length > reader->rest.length) {
        reader->failed = true;
        return STR("");
    }
    const Str taken = {reader->rest.start, length};
    reader->rest = str_skip(reader->rest, length);
    return taken;
}

static uint64_t take_unsigned(ByteReader *reader, size_t size)
{
    const Str field = bytes_take(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < field.length; i++) {
        value |= (uint64_t)(unsigned char)field.start[i] << (8 * i);
    }
    return value;
}

uint8_t bytes_u8(ByteReader *reader)
{
    return (uint8_t)take_unsigned(reader, sizeof(uint8_t));
}

uint16_t bytes_u16(ByteReader *reader)
{
    return (uint16_t)take_unsigned(reader, sizeof(uint16_t));
}

uint32_t bytes_u32(ByteReader *reader)
{
    return (uint32_t)take_unsigned(reader, sizeof(uint32_t));
}

uint64_t bytes_u64(ByteReader *reader)
{
    return take_unsigned(reader, sizeof(uint64_t));
}

float bytes_f32(ByteReader *reader)
{
    const uint32_t bits = bytes_u32(reader);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

Str bytes_string(ByteReader *reader)
{
    Str rest = reader->rest;
    const Str text = str_cut(&rest, '\0');
    bytes_take(reader, text.length + 1);
    return reader->failed ? STR("") : text;
}

uint32_t bytes_count(ByteReader *reader, size_t smallest_record)
{
    const uint32_t count = bytes_u32(reader);
    if (count > reader->rest.length / smallest_record) reader->failed = true;
    return reader->failed ? 0 : count;
}

static void store_unsigned(char *field, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) field[i] = (char)(value >> (8 * i) & 0xFF);
}

static void put_unsigned(Buffer *out, uint64_t value, size_t size)
{
    char field[sizeof value];
    store_unsigned(field, value, size);
    buffer_append(out, (Str){field, size});
}

void bytes_put_u8(Buffer *out, uint8_t value)
{
    put_unsigned(out, value, sizeof value);
}

void bytes_put_u16(Buffer *out, uint16_t value)
{
    put_unsigned(out, value, sizeof value);
}

void bytes_put_u32(Buffer *out, uint32_t value)
{
    put_unsigned(out, value, sizeof value);
}

void bytes_put_u64(Buffer *out, uint64_t value)
{
    put_unsigned(out, value, sizeof value);
}

void bytes_put_f32(Buffer *out, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bytes_put_u32(out, bits);
}

void bytes_put_string(Buffer *out, Str text)
{
    buffer_append(out, text);
    buffer_push(out, '\0');
}

size_t bytes_put_placeholder(Buffer *out)
{
    const size_t offset = out->count;
    bytes_put_u32(out, 0);
    return offset;
}

void bytes_patch_u32(Buffer *out, size_t offset, uint32_t value)
{
    // The field is missing only if memory ran out when it was put.
    if (offset + sizeof value <= out->count)
        store_unsigned(out->items + offset, value, sizeof value);
}

// Slicing by 8: table n has the effect of a byte that n more follow, so the look-ups for eight
// bytes do not wait for each other.
uint32_t bytes_crc32(Str bytes)
{
    enum { SLICES = 8, BYTE_VALUES = 256 };
    uint32_t tables[SLICES][BYTE_VALUES];
    for (uint32_t i = 0; i < BYTE_VALUES; i++) {
        uint32_t entry = i;
        for (int bit = 0; bit < 8; bit++) entry = entry >> 1 ^ (entry & 1 ? 0xEDB88320U : 0);
        tables[0][i] = entry;
    }
    for (size_t slice = 1; slice < SLICES; slice++) {
        for (size_t i = 0; i < BYTE_VALUES; i++)
            tables[slice][i] = tables[slice - 1][i] >> 8 ^ tables[0][tables[slice - 1][i] & 0xFF];
    }
    const uint8_t *data = (const uint8_t *)bytes.start;
    uint32_t crc = UINT32_MAX;
    size_t at = 0;
    for (; bytes.length - at >= SLICES; at += SLICES) {
        uint32_t next = 0;
#pragma GCC unroll 8
        for (size_t i = SLICES; i-- > 0;) {
            const uint32_t carried = i < sizeof crc ? crc >> 8 * i & 0xFF : 0;
            next ^= tables[SLICES - 1 - i][data[at + i] ^ carried];
        }
        crc = next;
    }
    for (; at < bytes.length; at++) crc = crc >> 8 ^ tables[0][(crc ^ data[at]) & 0xFF];
    return ~crc;
}
