#include "output/prose.h"

#include "base/unicode.h"

enum { WRAP_WIDTH = 92 };

void prose_vline(Buffer *out, const char *format, va_list values)
{
    Arena scratch = {.memory = out->memory};
    const char *line = arena_vformat(&scratch, format, values);
    unicode_append_printable(out, str_from(line ? line : format));
    buffer_push(out, '\n');
    arena_free(&scratch);
}

void prose_line(Buffer *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    prose_vline(out, format, values);
    va_end(values);
}

void prose_indented(Buffer *out, Str lines, int indent)
{
    while (lines.length > 0) {
        const Str line = str_cut(&lines, '\n');
        if (line.length > 0) buffer_repeat(out, ' ', (size_t)indent);
        unicode_append_printable(out, line);
        buffer_push(out, '\n');
    }
}

void prose_wrapped(Buffer *out, const char *text, int indent, int column)
{
    for (Str rest = str_from(text); rest.length > 0;) {
        const Str word = str_cut(&rest, ' ');
        if (column > indent && column + 1 + (int)word.length > WRAP_WIDTH) {
            buffer_push(out, '\n');
            column = 0;
        }
        const int gap = column < indent ? indent - column : column > indent;
        buffer_repeat(out, ' ', (size_t)gap);
        buffer_append(out, word);
        column += gap + (int)word.length;
    }
    buffer_push(out, '\n');
}

const char *text_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text ? text : "";
}
