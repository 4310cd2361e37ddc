// The column kernel in plain C, one float to a register. Compilers vectorise its loops themselves.
#include "eval/arithmetic.h"
#include "eval/vm_blocks.h"

typedef float Lanes;
enum { LANE_COUNT = 1 };

#define KERNEL static inline
#define EACH_REGISTER(i) for (size_t i = 0; (i) < REGISTERS; (i)++)

#define lanes_all(value) ((float)(value))
#define lanes_load(from) (*(from))
#define lanes_store(to, x) (*(to) = (x))
#define lanes_add(a, b) ((a) + (b))
#define lanes_sub(a, b) ((a) - (b))
#define lanes_mul(a, b) ((a) * (b))
#define lanes_div(a, b) ((a) / (b))
#define lanes_min float_min
#define lanes_max float_max
#define lanes_abs fabsf
#define lanes_sqrt sqrtf
#define lanes_less float_less
#define lanes_less_or_equal float_less_or_equal
#define lanes_any_nan isnan
#define lanes_prefetch_next_block(block) ((void)(block))

#include "eval/vm_kernel.h"

void vm_run_blocks_portable(const Program *program, const VmRows *rows, RowRange range)
{
    run_blocks(program, rows, range);
}
