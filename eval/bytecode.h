// The instruction set, its stored form and its verifier.
//
// The machine has an accumulator and a small stack. Real expressions are mostly products of two
// kinds of term, so one instruction fetches a variable x, shapes it and combines it:
//
//     line(x) = x * k0 + k1                      such as 1 - night
//     ramp(x) = clamp((x - k0) / k1) * k2 + k3   such as depth interpolate [1, 30, 0, 1]
//
// Stored, an instruction is its opcode byte, its operand and its constants as little-endian floats.
#ifndef EVAL_BYTECODE_H
#define EVAL_BYTECODE_H

#include "base/bytes.h"

typedef enum {
    OPERAND_NONE,
    OPERAND_VARIABLE, // one byte
    OPERAND_DRAW,     // two bytes: which randomGen of the expression this is
} OperandKind;

// Bundles store the position in this list, so new opcodes go at the end.
// `top` is the top of the stack, which a pop removes.
// clang-format off
//     name       mnemonic      operand           constants, pops, pushes
#define OPCODES(X)                                                                                 \
    X(CONSTANT,   "constant",   OPERAND_NONE,     1, 0, 0) /* acc = k0                          */ \
    X(LINE,       "line",       OPERAND_VARIABLE, 3, 0, 0) /* acc = line(x) * k2                */ \
    X(RAMP,       "ramp",       OPERAND_VARIABLE, 5, 0, 0) /* acc = ramp(x) * k4                */ \
    X(MUL_LINE,   "mul_line",   OPERAND_VARIABLE, 2, 0, 0) /* acc = acc * line(x)               */ \
    X(MUL_RAMP,   "mul_ramp",   OPERAND_VARIABLE, 4, 0, 0) /* acc = acc * ramp(x)               */ \
    X(ADD_LINE,   "add_line",   OPERAND_VARIABLE, 2, 0, 0) /* acc = acc + line(x)               */ \
    X(ADD_RAMP,   "add_ramp",   OPERAND_VARIABLE, 4, 0, 0) /* acc = acc + ramp(x)               */ \
    X(SCALE,      "scale",      OPERAND_NONE,     2, 0, 0) /* acc = line(acc)                   */ \
    X(SHAPE,      "shape",      OPERAND_NONE,     4, 0, 0) /* acc = ramp(acc)                   */ \
    X(ENVELOPE,   "envelope",   OPERAND_NONE,     4, 0, 0) /* up over k0, k1; down over k2, k3  */ \
    X(ABS,        "abs",        OPERAND_NONE,     0, 0, 0)                                         \
    X(SQR,        "sqr",        OPERAND_NONE,     0, 0, 0)                                         \
    X(SQRT,       "sqrt",       OPERAND_NONE,     0, 0, 0)                                         \
    X(RANDOM,     "random",     OPERAND_DRAW,     0, 0, 0) /* acc = acc * a draw from [0, 1)    */ \
    X(PUSH,       "push",       OPERAND_NONE,     0, 0, 1) /* a copy of acc                     */ \
    X(SWAP,       "swap",       OPERAND_NONE,     0, 1, 1) /* acc and top                       */ \
    X(ADD,        "add",        OPERAND_NONE,     0, 1, 0) /* acc = top + acc, and so on        */ \
    X(SUB,        "sub",        OPERAND_NONE,     0, 1, 0)                                         \
    X(MUL,        "mul",        OPERAND_NONE,     0, 1, 0)                                         \
    X(DIV,        "div",        OPERAND_NONE,     0, 1, 0)                                         \
    X(MIN,        "min",        OPERAND_NONE,     0, 1, 0)                                         \
    X(MAX,        "max",        OPERAND_NONE,     0, 1, 0)                                         \
    X(POW,        "pow",        OPERAND_NONE,     0, 1, 0)                                         \
    X(LESS,       "less",       OPERAND_NONE,     0, 1, 0)                                         \
    X(LESS_EQUAL, "less_equal", OPERAND_NONE,     0, 1, 0)
// clang-format on

typedef enum {
#define X(name, ...) OP_##name,
    OPCODES(X)
#undef X
        OP_RETURN, // never stored: loading puts one after the last instruction
} Opcode;

// Common terms with a step that does nothing, such as a product by 1. Loading finds them, and the
// column VM leaves that step out, which changes no bit. They are numbered after the opcodes.
typedef enum {
    SHORTCUT_SCALED = OP_RETURN + 1, // acc = x * k0
    SHORTCUT_COMPLEMENT,             // acc = (k1 - x) * k2
    SHORTCUT_RISE,                   // acc = (clamp((x - k0) / k1) + k3) * k4
    SHORTCUT_FALL,                   // acc = (k3 - clamp((x - k0) / k1)) * k4
    SHORTCUT_MUL_VARIABLE,           // acc = acc * x
    SHORTCUT_MUL_COMPLEMENT,         // acc = acc * (k1 - x)
    SHORTCUT_MUL_RISE,               // acc = acc * (clamp((x - k0) / k1) + k3)
    SHORTCUT_MUL_FALL,               // acc = acc * (k3 - clamp((x - k0) / k1))
    FORM_COUNT,
} Shortcut;

enum {
    // The compiler evaluates the more demanding operand first, so a depth of d needs 2^d terms.
    // The longest expression has under 2^16.
    VM_STACK_DEPTH = 16,
    MOST_CONSTANTS = 5,
};

typedef struct {
    const char *mnemonic;
    OperandKind operand;
    uint8_t constants, pops, pushes;
} OpcodeInfo;

typedef struct {
    uint16_t opcode;
    uint16_t operand;
    float k[MOST_CONSTANTS];
    uint32_t form; // once it is loaded: its Shortcut, or else its Opcode
} Instruction;

// Verified, so running it needs no checks.
typedef struct {
    const Instruction *code; // ends with OP_RETURN
    uint32_t variable_count;
} Program;

// Not for OP_RETURN.
const OpcodeInfo *opcode_info(Opcode opcode);

void bytecode_put(Buffer *out, const Instruction *instruction);

// Decodes and verifies stored code. Returns NULL, or what is wrong with it.
const char *bytecode_load(Arena *arena, Str bytes, uint32_t variable_count, Program *program);

#endif
