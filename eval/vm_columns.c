// The VM for whole columns: blocks go to a kernel, and the last few rows to the scalar VM.
#include "eval/vm_blocks.h"

#include "base/limits.h"

static void run_remaining_rows(const Program *program, const VmRows *rows)
{
    float variables[LIMIT_EXPRESSION_VARIABLES];
    for (size_t row = rows->count - rows->count % BLOCK_ROWS; row < rows->count; row++) {
        for (size_t i = 0; i < program->variable_count; i++) variables[i] = rows->columns[i][row];
        rows->results[row] = vm_run(program, variables, rows->first_key + row);
    }
}

void vm_run_columns(const Program *program, const VmRows *rows)
{
    if (!vm_run_blocks_avx2(program, rows)) vm_run_blocks_portable(program, rows);
    run_remaining_rows(program, rows);
}

void vm_run_columns_portably(const Program *program, const VmRows *rows)
{
    vm_run_blocks_portable(program, rows);
    run_remaining_rows(program, rows);
}
