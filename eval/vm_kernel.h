// The column VM, written once for any register width. It runs a program over blocks of BLOCK_ROWS
// rows, so that the cost of decoding an instruction is shared by all of them.
//
// Before including this, a file defines the type Lanes, LANE_COUNT, EACH_REGISTER(i), KERNEL (the
// attributes of its functions) and the lanes_ operations. It then has run_blocks. No include guard.

#include "base/maths.h"
#include "base/random.h"
#include "eval/arithmetic.h"
#include "eval/vm_blocks.h"

enum { REGISTERS = BLOCK_ROWS / LANE_COUNT };

KERNEL Lanes line_of(Lanes x, const float *k)
{
    return lanes_add(lanes_mul(x, lanes_all(k[0])), lanes_all(k[1]));
}

KERNEL Lanes clamp_of(Lanes x, const float *k)
{
    const Lanes share = lanes_div(lanes_sub(x, lanes_all(k[0])), lanes_all(k[1]));
    return lanes_min(lanes_all(1), lanes_max(lanes_all(0), share));
}

KERNEL Lanes ramp_of(Lanes x, const float *k)
{
    return line_of(clamp_of(x, k), k + 2);
}

KERNEL Lanes envelope_of(Lanes x, const float *k)
{
    const Lanes zero = lanes_all(0);
    return lanes_mul(lanes_add(clamp_of(x, k), zero), lanes_add(clamp_of(x, k + 2), zero));
}

KERNEL Lanes row(const float *block, size_t i)
{
    return lanes_load(block + i * LANE_COUNT);
}

KERNEL void store_block(float *block, const Lanes *acc)
{
    EACH_REGISTER(i) lanes_store(block + i * LANE_COUNT, acc[i]);
}

// The instructions that read a variable, whose block is at `x`. False for any other.
KERNEL bool run_term(Opcode opcode, const float *k, const float *x, Lanes *acc)
{
    switch (opcode) {
    case OP_LINE:
        EACH_REGISTER(i) acc[i] = lanes_mul(line_of(row(x, i), k), lanes_all(k[2]));
        break;
    case OP_RAMP:
        EACH_REGISTER(i) acc[i] = lanes_mul(ramp_of(row(x, i), k), lanes_all(k[4]));
        break;
    case OP_MUL_LINE:
        EACH_REGISTER(i) acc[i] = lanes_mul(acc[i], line_of(row(x, i), k));
        break;
    case OP_MUL_RAMP:
        EACH_REGISTER(i) acc[i] = lanes_mul(acc[i], ramp_of(row(x, i), k));
        break;
    case OP_ADD_LINE:
        EACH_REGISTER(i) acc[i] = lanes_add(acc[i], line_of(row(x, i), k));
        break;
    case OP_ADD_RAMP:
        EACH_REGISTER(i) acc[i] = lanes_add(acc[i], ramp_of(row(x, i), k));
        break;
    default: return false;
    }
    return true;
}

// The instructions that need only the accumulator.
KERNEL void run_unary(const Instruction *at, uint64_t first_key, Lanes *acc)
{
    const float *k = at->k;
    switch (at->opcode) {
    case OP_CONSTANT:
        EACH_REGISTER(i) acc[i] = lanes_all(k[0]);
        break;
    case OP_SCALE:
        EACH_REGISTER(i) acc[i] = line_of(acc[i], k);
        break;
    case OP_SHAPE:
        EACH_REGISTER(i) acc[i] = ramp_of(acc[i], k);
        break;
    case OP_ENVELOPE:
        EACH_REGISTER(i) acc[i] = envelope_of(acc[i], k);
        break;
    case OP_ABS:
        EACH_REGISTER(i) acc[i] = lanes_abs(acc[i]);
        break;
    case OP_SQR:
        EACH_REGISTER(i) acc[i] = lanes_mul(acc[i], acc[i]);
        break;
    case OP_SQRT:
        EACH_REGISTER(i) acc[i] = lanes_sqrt(acc[i]);
        break;
    default: {
        float draws[BLOCK_ROWS];
        for (size_t r = 0; r < BLOCK_ROWS; r++) draws[r] = random_draw(first_key + r, at->operand);
        EACH_REGISTER(i) acc[i] = lanes_mul(acc[i], row(draws, i));
    }
    }
}

KERNEL void swap_or_raise(Opcode opcode, float *top, Lanes *acc)
{
    float held[BLOCK_ROWS];
    store_block(held, acc);
    if (opcode == OP_POW) {
        for (size_t r = 0; r < BLOCK_ROWS; r++) top[r] = maths_pow(top[r], held[r]);
    }
    EACH_REGISTER(i) acc[i] = row(top, i);
    memcpy(top, held, sizeof held);
}

// The instructions that work on the top of the stack.
KERNEL void run_binary(Opcode opcode, float *top, Lanes *acc)
{
    switch (opcode) {
    case OP_ADD:
        EACH_REGISTER(i) acc[i] = lanes_add(row(top, i), acc[i]);
        break;
    case OP_SUB:
        EACH_REGISTER(i) acc[i] = lanes_sub(row(top, i), acc[i]);
        break;
    case OP_MUL:
        EACH_REGISTER(i) acc[i] = lanes_mul(row(top, i), acc[i]);
        break;
    case OP_DIV:
        EACH_REGISTER(i) acc[i] = lanes_div(row(top, i), acc[i]);
        break;
    case OP_MIN:
        EACH_REGISTER(i) acc[i] = lanes_min(row(top, i), acc[i]);
        break;
    case OP_MAX:
        EACH_REGISTER(i) acc[i] = lanes_max(row(top, i), acc[i]);
        break;
    case OP_LESS:
        EACH_REGISTER(i) acc[i] = lanes_less(row(top, i), acc[i]);
        break;
    case OP_LESS_EQUAL:
        EACH_REGISTER(i) acc[i] = lanes_less_or_equal(row(top, i), acc[i]);
        break;
    default: swap_or_raise(opcode, top, acc); break;
    }
}

// A NaN is rare, and it shows in the sum, which is cheaper than looking at each register.
KERNEL void store_results(float *results, const Lanes *acc)
{
    store_block(results, acc);
    Lanes sum = acc[0];
    EACH_REGISTER(i) sum = i > 0 ? lanes_add(sum, acc[i]) : sum;
    if (!lanes_any_nan(sum)) return;
    for (size_t r = 0; r < BLOCK_ROWS; r++) results[r] = canonical(results[r]);
}

KERNEL void run_block(const Program *program, const VmRows *rows, size_t first_row)
{
    float stack[VM_STACK_DEPTH][BLOCK_ROWS];
    size_t depth = 0;
    Lanes acc[REGISTERS];
    EACH_REGISTER(i) acc[i] = lanes_all(0);

    for (const Instruction *at = program->code; at->opcode != OP_RETURN; at++) {
        const Opcode opcode = at->opcode;
        // Were gcc sure that a term comes next, it would load x early and run out of registers.
        const float *x =
            at->operand < program->variable_count ? rows->columns[at->operand] + first_row : NULL;
        if (x && run_term(opcode, at->k, x, acc)) continue;
        if (opcode < OP_PUSH) {
            run_unary(at, rows->first_key + first_row, acc);
        } else if (opcode == OP_PUSH) {
            store_block(stack[depth++], acc);
        } else {
            run_binary(opcode, stack[depth - 1], acc);
            depth -= opcode != OP_SWAP;
        }
    }
    store_results(rows->results + first_row, acc);
}

KERNEL void run_blocks(const Program *program, const VmRows *rows)
{
    for (size_t first = 0; rows->count - first >= BLOCK_ROWS; first += BLOCK_ROWS) {
        run_block(program, rows, first);
    }
}
