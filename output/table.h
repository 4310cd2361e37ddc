// Text in aligned columns.
#ifndef OUTPUT_TABLE_H
#define OUTPUT_TABLE_H

#include "base/buffer.h"

// Start one as (Table){.arena = arena, .alignment = "<>>"}: a character for each column, left or
// right.
typedef struct {
    Arena *arena;
    const char *alignment;
    VEC(Str) cells;
} Table;

// Adds a cell for each part of `format` between '|'s. Cells fill the rows from left to right, and
// their text is escaped for the terminal.
PRINTF_LIKE(2) void table_cells(Table *table, const char *format, ...);

// Also frees the table.
void table_append(Buffer *out, Table *table, int indent);

#endif
