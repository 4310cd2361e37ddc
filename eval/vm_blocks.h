// The two builds of the column kernel. Each runs the whole blocks and leaves the remaining rows.
#ifndef EVAL_VM_BLOCKS_H
#define EVAL_VM_BLOCKS_H

#include "eval/vm.h"

// Eight AVX2 registers hold the accumulator, which leaves eight for constants and temporaries.
enum { BLOCK_ROWS = 64 };

void vm_run_blocks_portable(const Program *program, const VmRows *rows);

// False, having done nothing, if the processor or the compiler lacks AVX2.
bool vm_run_blocks_avx2(const Program *program, const VmRows *rows);

#endif
