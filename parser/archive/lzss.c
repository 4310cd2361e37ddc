#include "parser/archive/lzss.h"

#include "base/bytes.h"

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

bool lzss_unpack(Str packed, char *out, size_t size)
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
