// The VM for one environment at a time.
#include "eval/vm.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "base/maths.h"
#include "base/random.h"
#include "eval/arithmetic.h"

static inline float line_of(float x, const float *k)
{
    return x * k[0] + k[1];
}

#ifdef __SSE__
// The same as ramp(). There gcc clamps with a branch, which real inputs make unpredictable.
static inline float clamp_of(float x, const float *k)
{
    const __m128 share = _mm_set1_ps((x - k[0]) / k[1]);
    return _mm_cvtss_f32(_mm_min_ss(_mm_set_ss(1), _mm_max_ss(_mm_setzero_ps(), share)));
}
#else
static inline float clamp_of(float x, const float *k)
{
    return ramp(x, k[0], k[1]);
}
#endif

static inline float ramp_of(float x, const float *k)
{
    return line_of(clamp_of(x, k), k + 2);
}

// NOLINTBEGIN(clang-analyzer-core.*): the verifier has shown that every pop has its push
static NEVER_INLINE float run_from(const Instruction *at, const float *variables, uint64_t key,
                                   float acc)
{
    float stack[VM_STACK_DEPTH];
    float *top = stack;
    for (;; at++) {
        const float *k = at->k;
        switch ((Opcode)at->opcode) {
        case OP_CONSTANT: acc = k[0]; break;
        case OP_LINE: acc = line_of(variables[at->operand], k) * k[2]; break;
        case OP_RAMP: acc = ramp_of(variables[at->operand], k) * k[4]; break;
        case OP_MUL_LINE: acc *= line_of(variables[at->operand], k); break;
        case OP_MUL_RAMP: acc *= ramp_of(variables[at->operand], k); break;
        case OP_ADD_LINE: acc += line_of(variables[at->operand], k); break;
        case OP_ADD_RAMP: acc += ramp_of(variables[at->operand], k); break;
        case OP_SCALE: acc = line_of(acc, k); break;
        case OP_SHAPE: acc = ramp_of(acc, k); break;
        case OP_ENVELOPE: acc = (clamp_of(acc, k) + 0) * (clamp_of(acc, k + 2) + 0); break;
        case OP_ABS: acc = fabsf(acc); break;
        case OP_SQR: acc *= acc; break;
        case OP_SQRT: acc = sqrtf(acc); break;
        case OP_RANDOM: acc *= random_draw(key, at->operand); break;
        case OP_PUSH: *top++ = acc; break;
        case OP_SWAP: {
            const float held = top[-1];
            top[-1] = acc;
            acc = held;
            break;
        }
        case OP_ADD: acc = *--top + acc; break;
        case OP_SUB: acc = *--top - acc; break;
        case OP_MUL: acc = *--top * acc; break;
        case OP_DIV: acc = *--top / acc; break;
        case OP_MIN: acc = float_min(*--top, acc); break;
        case OP_MAX: acc = float_max(*--top, acc); break;
        case OP_POW: acc = maths_pow(*--top, acc); break;
        case OP_LESS: acc = float_less(*--top, acc); break;
        case OP_LESS_EQUAL: acc = float_less_or_equal(*--top, acc); break;
        case OP_RETURN: return canonical(acc);
        }
    }
}
// NOLINTEND(clang-analyzer-core.*)

// Most real expressions are one product of terms. Taking those apart with plain branches, and
// without setting up a stack, is quicker than the jump table that the rest go through.
float vm_run(const Program *program, const float *variables, uint64_t key)
{
    const Instruction *at = program->code;
    float acc = 0;
    if (at->opcode == OP_LINE) {
        acc = line_of(variables[at->operand], at->k) * at->k[2];
    } else if (at->opcode == OP_RAMP) {
        acc = ramp_of(variables[at->operand], at->k) * at->k[4];
    } else {
        return run_from(at, variables, key, acc);
    }
    for (at++;; at++) {
        for (; at->opcode == OP_MUL_LINE; at++) acc *= line_of(variables[at->operand], at->k);
        if (at->opcode == OP_RETURN) return canonical(acc);
        if (at->opcode != OP_MUL_RAMP) return run_from(at, variables, key, acc);
        acc *= ramp_of(variables[at->operand], at->k);
    }
}
