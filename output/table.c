#include "output/table.h"

#include "base/unicode.h"

enum { COLUMN_GAP = 2 };

// The format is cut, and not the result, because users' text may have a '|' in it. A cell is what
// the format up to its end gives beyond the cells before it.
void table_cells(Table *table, const char *format, ...)
{
    Arena *arena = table->arena;
    size_t done = 0;
    for (Str rest = str_from(format); rest.length > 0;) {
        const char *end = str_end(str_cut(&rest, '|'));
        const char *so_far = *end ? arena_string(arena, str_between(format, end)) : format;
        va_list values;
        va_start(values, format);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" // the whole format has been checked
        const char *text = so_far ? arena_vformat(arena, so_far, values) : NULL;
#pragma GCC diagnostic pop
        va_end(values);
        if (!text) return;

        Buffer printable = {.memory = arena->memory};
        unicode_append_printable(&printable, str_from(text + done));
        const Str cell = buffer_finish(&printable, arena);
        VEC_PUSH(arena->memory, &table->cells, cell);
        done = strlen(text) + 1;
    }
}

static void append_row(Buffer *out, const Table *table, const Str *cells, const size_t *widths,
                       int indent)
{
    size_t pending = (size_t)indent; // spaces are held back, so that no line ends with them
    for (size_t i = 0; table->alignment[i] != '\0'; i++) {
        const size_t padding = widths[i] - unicode_text_width(cells[i]);
        if (table->alignment[i] == '>') pending += padding;
        if (cells[i].length > 0) {
            buffer_format(out, "%*s%s", (int)pending, "", cells[i].start);
            pending = 0;
        }
        pending += COLUMN_GAP + (table->alignment[i] == '<' ? padding : 0);
    }
    buffer_push(out, '\n');
}

void table_append(Buffer *out, Table *table, int indent)
{
    const size_t columns = strlen(table->alignment);
    size_t *widths = columns > 0 ? ARENA_ARRAY(table->arena, size_t, columns) : NULL;
    for (size_t i = 0; widths && i < table->cells.count; i++) {
        const size_t width = unicode_text_width(table->cells.items[i]);
        if (width > widths[i % columns]) widths[i % columns] = width;
    }
    for (size_t i = 0; widths && i + columns <= table->cells.count; i += columns) {
        append_row(out, table, table->cells.items + i, widths, indent);
    }
    VEC_FREE(table->arena->memory, &table->cells);
}
