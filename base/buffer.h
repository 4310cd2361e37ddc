// Bytes that grow at the end. What does not fit in memory is left out; see Memory.
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"

// Start one as (Buffer){.memory = memory}.
typedef struct {
    Memory *memory;
    char *items;
    size_t count;
    size_t capacity;
} Buffer;

static inline bool buffer_reserve(Buffer *buffer, size_t extra)
{
    return VEC_RESERVE(buffer->memory, buffer, extra);
}

// `text` must not lie in the buffer itself, unless room for it has been reserved.
static inline void buffer_append(Buffer *buffer, Str text)
{
    if (text.length == 0 || !buffer_reserve(buffer, text.length)) return;
    memcpy(buffer->items + buffer->count, text.start, text.length);
    buffer->count += text.length;
}

static inline void buffer_push(Buffer *buffer, char c)
{
    VEC_PUSH(buffer->memory, buffer, c);
}

// Valid until the buffer next grows.
static inline Str buffer_text(const Buffer *buffer)
{
    return (Str){buffer->items ? buffer->items : "", buffer->count};
}

void buffer_repeat(Buffer *buffer, char c, size_t count);
PRINTF_LIKE(2) void buffer_format(Buffer *buffer, const char *format, ...);

// The text with a terminator after it. Valid until the buffer next grows.
const char *buffer_terminated(Buffer *buffer);

// Hands the terminated text to `arena` and leaves the buffer empty.
// If memory ran out, the result is an empty string.
Str buffer_finish(Buffer *buffer, Arena *arena);

void buffer_free(Buffer *buffer);

#endif
