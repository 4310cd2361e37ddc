#include "base/buffer.h"

#include <stdio.h>

// Below this a copy is cheaper than keeping a block with spare room in it.
enum { SMALLEST_ADOPTED = 4 << 10 };

void buffer_repeat(Buffer *buffer, char c, size_t count)
{
    if (count == 0 || !buffer_reserve(buffer, count)) return;
    memset(buffer->items + buffer->count, c, count);
    buffer->count += count;
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !buffer_reserve(buffer, (size_t)length + 1)) return;

    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->count += (size_t)length;
}

const char *buffer_terminated(Buffer *buffer)
{
    if (!buffer_reserve(buffer, 1)) return "";
    buffer->items[buffer->count] = '\0';
    return buffer->items;
}

Str buffer_finish(Buffer *buffer, Arena *arena)
{
    const size_t length = buffer->count;
    const char *text = NULL;
    if (length < SMALLEST_ADOPTED) {
        text = arena_string(arena, buffer_text(buffer));
    } else if (buffer_reserve(buffer, 1)) {
        buffer->items[length] = '\0';
        text = arena_adopt(arena, buffer->items);
        buffer->items = NULL;
    }
    buffer_free(buffer);
    return text ? (Str){text, length} : STR("");
}

void buffer_free(Buffer *buffer)
{
    VEC_FREE(buffer->memory, buffer);
}
