// The day of this benchmark, as another build of it plays that.
#ifndef BENCH_PATROLS_OTHER_BUILD_H
#define BENCH_PATROLS_OTHER_BUILD_H

#include <stdint.h>

typedef struct {
    double seconds;
    uint64_t events, digest;
    double mean_up;
} Day;

// Runs its binary until that has printed its first day. The digest is 0 if it prints none.
Day other_build_day(const char *program);

#endif
