// The column kernel in AVX2. Only these functions are compiled for it, so the library still runs
// on any x86 processor.
#include "eval/vm_blocks.h"

#if defined(__GNUC__) && defined(__x86_64__)

#include <immintrin.h>

typedef __m256 Lanes;
enum { LANE_COUNT = 8 };

// Inlining and unrolling everything is what keeps the accumulator out of memory.
#define WITH_AVX2 __attribute__((target("avx2")))
#define KERNEL static ALWAYS_INLINE WITH_AVX2
#define EACH_REGISTER(i) _Pragma("GCC unroll 8") for (size_t i = 0; (i) < REGISTERS; (i)++)

#define lanes_all _mm256_set1_ps
#define lanes_load _mm256_loadu_ps
#define lanes_store _mm256_storeu_ps
#define lanes_add _mm256_add_ps
#define lanes_sub _mm256_sub_ps
#define lanes_mul _mm256_mul_ps
#define lanes_div _mm256_div_ps
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_sqrt _mm256_sqrt_ps

KERNEL Lanes lanes_abs(Lanes x)
{
    return _mm256_andnot_ps(lanes_all(-0.0F), x);
}

KERNEL Lanes lanes_less(Lanes a, Lanes b)
{
    return _mm256_and_ps(_mm256_cmp_ps(a, b, _CMP_NGE_UQ), lanes_all(1));
}

KERNEL Lanes lanes_less_or_equal(Lanes a, Lanes b)
{
    return _mm256_and_ps(_mm256_cmp_ps(a, b, _CMP_NGT_UQ), lanes_all(1));
}

KERNEL bool lanes_any_nan(Lanes x)
{
    return _mm256_movemask_ps(_mm256_cmp_ps(x, x, _CMP_UNORD_Q)) != 0;
}

// The last block has no next, but a prefetch never faults.
KERNEL void lanes_prefetch_next_block(const float *block)
{
    const float *next = block + BLOCK_ROWS;
#pragma GCC unroll 4
    for (size_t row = 0; row < BLOCK_ROWS; row += CACHE_LINE_ROWS) PREFETCH(next + row);
}

#include "eval/vm_kernel.h"

static WITH_AVX2 void run_with_avx2(const Program *program, const VmRows *rows, RowRange range)
{
    run_blocks(program, rows, range);
}

bool vm_run_blocks_avx2(const Program *program, const VmRows *rows, RowRange range)
{
    if (!__builtin_cpu_supports("avx2")) return false;
    run_with_avx2(program, rows, range);
    return true;
}

#else

bool vm_run_blocks_avx2(const Program *program, const VmRows *rows, RowRange range)
{
    (void)program;
    (void)rows;
    (void)range;
    return false;
}

#endif
