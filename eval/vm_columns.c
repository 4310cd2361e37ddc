// The VM for whole columns: blocks go to a kernel, and the few rows round them to the scalar VM.
#include "eval/vm_blocks.h"

#include "base/limits.h"

// Below this, the extra scalar rows cost more than alignment saves.
enum { FEWEST_ROWS_TO_ALIGN = 4096 };

// Blocks start on a cache line of the results. Columns from one allocator tend to be aligned alike,
// and then no load or store straddles two lines.
static RowRange whole_blocks(const VmRows *rows)
{
    const size_t gap = (0 - (uintptr_t)rows->results) / sizeof(float) % CACHE_LINE_ROWS;
    const size_t first = rows->count < FEWEST_ROWS_TO_ALIGN ? 0 : gap;
    return (RowRange){first, rows->count - (rows->count - first) % BLOCK_ROWS};
}

static void run_singly(const Program *program, const VmRows *rows, RowRange range)
{
    float variables[LIMIT_EXPRESSION_VARIABLES];
    for (size_t row = range.first; row < range.end; row++) {
        for (size_t i = 0; i < program->variable_count; i++) variables[i] = rows->columns[i][row];
        rows->results[row] = vm_run(program, variables, rows->first_key + row);
    }
}

static void run_remaining_rows(const Program *program, const VmRows *rows, RowRange blocks)
{
    run_singly(program, rows, (RowRange){0, blocks.first});
    run_singly(program, rows, (RowRange){blocks.end, rows->count});
}

void vm_run_columns(const Program *program, const VmRows *rows)
{
    const RowRange blocks = whole_blocks(rows);
    if (!vm_run_blocks_avx2(program, rows, blocks)) vm_run_blocks_portable(program, rows, blocks);
    run_remaining_rows(program, rows, blocks);
}

void vm_run_columns_portably(const Program *program, const VmRows *rows)
{
    const RowRange blocks = whole_blocks(rows);
    vm_run_blocks_portable(program, rows, blocks);
    run_remaining_rows(program, rows, blocks);
}
