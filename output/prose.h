// Lines of text for a terminal. Users' text is escaped, so that it cannot act as control codes.
#ifndef OUTPUT_PROSE_H
#define OUTPUT_PROSE_H

#include "base/buffer.h"
#include "base/number.h"
#include "runtime/tables.h"

// Line breaks in the result are escaped too, so this always gives one line, and ends it.
PRINTF_LIKE(2) void prose_line(Buffer *out, const char *format, ...);
VPRINTF_LIKE(2) void prose_vline(Buffer *out, const char *format, va_list values);

// Each of the lines, after `indent` spaces.
void prose_indented(Buffer *out, Str lines, int indent);

// Our own text, which is not escaped, broken at spaces to fit a terminal. The first line already
// reaches to `column`.
void prose_wrapped(Buffer *out, const char *text, int indent, int column);

// Formats text in the arena; "" if memory ran out.
PRINTF_LIKE(2) const char *text_format(Arena *arena, const char *format, ...);

// Exact, and without trailing zeros.
static inline NumberText seconds_text(int64_t microseconds)
{
    return number_format_decimals((double)microseconds / MICROSECONDS_PER_SECOND, 6);
}

#endif
