// What the benchmarks share. They are not part of the product, and call POSIX freely.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdio.h>

#include "base/arena.h"

// Lives until the benchmark ends.
Arena *bench_arena(void);

PRINTF_LIKE(1) _Noreturn void bench_fail(const char *format, ...);

// Zeroed, or the benchmark fails.
void *bench_allocate(size_t count, size_t item_size);

FILE *bench_create(const char *path);

void bench_print_header(void);
void bench_print_row(const char *measure, const char *peer, double ours, double theirs,
                     const char *unit);

typedef struct {
    double seconds;
    double peak_bytes;
    int status;
} ProcessCost;

// Runs a command, which ends with NULL, with its standard output in `output_path`.
ProcessCost bench_run(const char *const *command, const char *output_path);

#endif
