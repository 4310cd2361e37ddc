// From expression trees to bytecode, and from programs to listings.
#ifndef EVAL_CODEGEN_H
#define EVAL_CODEGEN_H

#include "eval/bytecode.h"
#include "eval/expr.h"

// The stored form of the code, in `arena`. Empty if memory ran out.
Str expr_generate(Arena *arena, const Expr *expr);

// Generates and loads in one go. False if memory ran out.
bool expr_compile(Arena *arena, const Expr *expr, Program *program);

// Appends a line for each instruction.
void program_disassemble(Buffer *out, const Program *program, const Str *variables);

#endif
