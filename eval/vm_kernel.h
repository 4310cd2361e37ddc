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

// The rows that are being run.
typedef struct {
    const VmRows *rows;
    size_t first_row;
    float *top; // of the stack: the first block that is free
} Block;

// The block of the variable that an instruction reads. It also asks for the next block: one load
// here serves many columns in turn, which hides their strides from the processor.
KERNEL const float *fetch(const Block *block, const Instruction *at)
{
    const float *x = block->rows->columns[at->operand] + block->first_row;
    lanes_prefetch_next_block(x);
    return x;
}

KERNEL float *pop(Block *block)
{
    block->top -= BLOCK_ROWS;
    return block->top;
}

KERNEL void push(Block *block, const Lanes *acc)
{
    store_block(block->top, acc);
    block->top += BLOCK_ROWS;
}

KERNEL void swap(Block *block, Lanes *acc)
{
    float held[BLOCK_ROWS];
    memcpy(held, pop(block), sizeof held);
    push(block, acc);
    EACH_REGISTER(i) acc[i] = row(held, i);
}

// These two are slow and rare. Inlined, their loops would take registers from all the rest.
static NEVER_INLINE void raise_rows(float *powers, const float *bases)
{
    for (size_t r = 0; r < BLOCK_ROWS; r++) powers[r] = maths_pow(bases[r], powers[r]);
}

static NEVER_INLINE void scale_rows_at_random(float *values, uint64_t first_key, uint32_t draw)
{
    for (size_t r = 0; r < BLOCK_ROWS; r++) values[r] *= random_draw(first_key + r, draw);
}

KERNEL void run_row_by_row(Block *block, const Instruction *at, Lanes *acc)
{
    float values[BLOCK_ROWS];
    store_block(values, acc);
    if (at->opcode == OP_POW) {
        raise_rows(values, pop(block));
    } else {
        scale_rows_at_random(values, block->rows->first_key + block->first_row, at->operand);
    }
    EACH_REGISTER(i) acc[i] = row(values, i);
}

// These set each register of the accumulator to an expression of A, which is its old value, of the
// constants K(n), and of X: the instruction's variable, or what it pops. Were X found ahead of the
// switch, gcc would load all of it there and run out of registers.
#define A acc[i]
#define K(n) lanes_all(at->k[n])
#define X row(x, i)
#define SET(expression) \
    EACH_REGISTER(i) A = (expression)
#define SET_WITH(operand, expression) \
    do {                              \
        const float *x = (operand);   \
        SET(expression);              \
    } while (0)
#define TERM(expression) SET_WITH(fetch(block, at), expression)
#define BINARY(operation) SET_WITH(pop(block), operation(X, A))

KERNEL void run_instruction(Block *block, const Instruction *at, Lanes *acc)
{
    const float *k = at->k;
    switch (at->form) {
    case OP_CONSTANT: SET(K(0)); break;
    case OP_LINE: TERM(lanes_mul(line_of(X, k), K(2))); break;
    case OP_RAMP: TERM(lanes_mul(ramp_of(X, k), K(4))); break;
    case SHORTCUT_MUL_COMPLEMENT:
    case OP_MUL_LINE: TERM(lanes_mul(A, line_of(X, k))); break;
    case OP_MUL_RAMP: TERM(lanes_mul(A, ramp_of(X, k))); break;
    case OP_ADD_LINE: TERM(lanes_add(A, line_of(X, k))); break;
    case OP_ADD_RAMP: TERM(lanes_add(A, ramp_of(X, k))); break;
    case OP_SCALE: SET(line_of(A, k)); break;
    case OP_SHAPE: SET(ramp_of(A, k)); break;
    case OP_ENVELOPE: SET(envelope_of(A, k)); break;
    case OP_ABS: SET(lanes_abs(A)); break;
    case OP_SQR: SET(lanes_mul(A, A)); break;
    case OP_SQRT: SET(lanes_sqrt(A)); break;
    case OP_PUSH: push(block, acc); break;
    case OP_SWAP: swap(block, acc); break;
    case OP_ADD: BINARY(lanes_add); break;
    case OP_SUB: BINARY(lanes_sub); break;
    case OP_MUL: BINARY(lanes_mul); break;
    case OP_DIV: BINARY(lanes_div); break;
    case OP_MIN: BINARY(lanes_min); break;
    case OP_MAX: BINARY(lanes_max); break;
    case OP_LESS: BINARY(lanes_less); break;
    case OP_LESS_EQUAL: BINARY(lanes_less_or_equal); break;
    case OP_RANDOM:
    case OP_POW: run_row_by_row(block, at, acc); break;
    case SHORTCUT_SCALED: TERM(lanes_mul(X, K(0))); break;
    case SHORTCUT_COMPLEMENT: TERM(lanes_mul(lanes_sub(K(1), X), K(2))); break;
    case SHORTCUT_RISE: TERM(lanes_mul(lanes_add(clamp_of(X, k), K(3)), K(4))); break;
    case SHORTCUT_FALL: TERM(lanes_mul(lanes_sub(K(3), clamp_of(X, k)), K(4))); break;
    case SHORTCUT_MUL_VARIABLE: TERM(lanes_mul(A, X)); break;
    case SHORTCUT_MUL_RISE: TERM(lanes_mul(A, lanes_add(clamp_of(X, k), K(3)))); break;
    case SHORTCUT_MUL_FALL: TERM(lanes_mul(A, lanes_sub(K(3), clamp_of(X, k)))); break;
    default: UNREACHABLE(); // OP_RETURN is never first, and run_program stops at it
    }
}

// Most programs are one term and then factors such as (1 - night). Those get a loop of their own,
// since a jump table would often mispredict where they end.
KERNEL void run_program(Block *block, const Instruction *at, Lanes *acc)
{
    do {
        run_instruction(block, at++, acc);
        for (; at->form == SHORTCUT_MUL_COMPLEMENT; at++) TERM(lanes_mul(A, lanes_sub(K(1), X)));
    } while (UNLIKELY(at->form != OP_RETURN));
}

// A NaN is rare, and it shows in the sum, which is cheaper than looking at each register.
KERNEL void store_results(float *results, const Lanes *acc)
{
    store_block(results, acc);
    Lanes sum = acc[0];
    EACH_REGISTER(i) sum = i > 0 ? lanes_add(sum, acc[i]) : sum;
    if (!UNLIKELY(lanes_any_nan(sum))) return;
    for (size_t r = 0; r < BLOCK_ROWS; r++) results[r] = canonical(results[r]);
}

// A block takes some fifty cycles, so even a well-predicted jump shows. Rare ones are marked.
KERNEL void run_blocks(const Program *program, const VmRows *rows, RowRange range)
{
    const VmRows own = *rows; // a copy, which no store to the results can alias
    const Instruction *code = program->code;
    float stack[VM_STACK_DEPTH * BLOCK_ROWS];
    const bool reads_accumulator = code->opcode > OP_RAMP; // the first three opcodes replace it
    Lanes acc[REGISTERS];
    SET(lanes_all(0));
    Block block = {.rows = &own, .first_row = range.first, .top = stack};
    for (; block.first_row < range.end; block.first_row += BLOCK_ROWS) {
        if (UNLIKELY(reads_accumulator)) SET(lanes_all(0));
        run_program(&block, code, acc);
        store_results(own.results + block.first_row, acc);
    }
}
