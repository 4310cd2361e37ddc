// How far routes over our own areas agree with routes over those that a map ships with.
#ifndef BENCH_AREAS_AGREEMENT_H
#define BENCH_AREAS_AGREEMENT_H

#include "parser/map/aas.h"
#include "parser/map/level.h"

// Of the pairs of a spawn point and an item. A zeroed one is empty.
typedef struct {
    size_t shipped_pairs;  // those that the shipped areas connect
    VEC(double) time_gaps; // for each that ours connect too: the difference in time, over theirs
} RouteAgreement;

// Routes every pair of one map over both. `own` is NULL if no areas could be built.
void agreement_add_map(RouteAgreement *agreement, const Level *level, const Aas *shipped,
                       const Aas *own);

// Prints its rows and leaves it empty.
void agreement_print_rows(RouteAgreement *agreement);

#endif
