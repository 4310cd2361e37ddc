// Runs verified programs. Every entry point gives the same bits for the same inputs.
#ifndef EVAL_VM_H
#define EVAL_VM_H

#include "eval/bytecode.h"

// `key` decides what randomGen draws.
float vm_run(const Program *program, const float *variables, uint64_t key);

typedef struct {
    const float *const *columns; // one for each variable, each `count` long
    size_t count;
    uint64_t first_key; // row r runs with the key first_key + r
    float *results;     // may be one of the columns, but must not otherwise overlap them
} VmRows;

// Uses AVX2 if this processor has it.
void vm_run_columns(const Program *program, const VmRows *rows);

// The same without vector instructions of our own.
void vm_run_columns_portably(const Program *program, const VmRows *rows);

#endif
