// The two builds of the column kernel. Each runs a range of rows that is whole blocks.
#ifndef EVAL_VM_BLOCKS_H
#define EVAL_VM_BLOCKS_H

#include "eval/vm.h"

// Eight AVX2 registers hold the accumulator, which leaves eight for constants and temporaries.
enum { BLOCK_ROWS = 64 };

enum { CACHE_LINE_ROWS = 16 };

typedef struct {
    size_t first, end;
} RowRange;

void vm_run_blocks_portable(const Program *program, const VmRows *rows, RowRange range);

// False, having done nothing, if the processor or the compiler lacks AVX2.
bool vm_run_blocks_avx2(const Program *program, const VmRows *rows, RowRange range);

#endif
