// Text in aligned columns.
#ifndef OUTPUT_TABLE_H
#define OUTPUT_TABLE_H

#include "base/buffer.h"

// Start one as (Table){arena, .alignment = "<>>"}: a character for each column, left or right.
typedef struct {
    Arena *arena;
    const char *alignment;
    VEC(Str) cells;
} Table;

// Cells fill the rows from left to right. Their text is escaped for the terminal.
PRINTF_LIKE(2) void table_cell(Table *table, const char *format, ...);

// A cell for each part of `text` between '|'s.
void table_cells(Table *table, const char *text);

// Also frees the table.
void table_append(Buffer *out, Table *table, int indent);

#endif
