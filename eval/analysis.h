// Range analysis: proofs that an expression never takes some values, and witnesses that it can.
#ifndef EVAL_ANALYSIS_H
#define EVAL_ANALYSIS_H

#include "base/limits.h"
#include "eval/interval.h"

typedef enum {
    VERDICT_NEVER,   // proved for the whole domain
    VERDICT_CAN,     // there is a witness, which holds whatever randomGen draws
    VERDICT_UNKNOWN, // neither was found with the work allowed
} Verdict;

// Values for the variables. Only those that the node depends on mean anything.
typedef struct {
    float values[LIMIT_EXPRESSION_VARIABLES];
    bool is_used[LIMIT_EXPRESSION_VARIABLES];
} Witness;

// The questions asked about one expression. They share an allowance of work, so that a huge
// expression gets VERDICT_UNKNOWN and not a long wait.
typedef struct {
    Memory *memory;
    const Expr *expr;
    const Interval *domain; // a finite range for each variable; may be changed between questions
    Interval *node_bounds;
    size_t work_left;
} Analysis;

// False if memory ran out.
bool analysis_start(Analysis *analysis, Memory *memory, const Expr *expr, const Interval *domain);
void analysis_end(Analysis *analysis);

// Sure to hold every value of the node, but wider than them if a variable occurs twice.
Interval analysis_bounds(Analysis *analysis, ExprIndex node);

// Can the node give a value in `target`?
Verdict analysis_reach(Analysis *analysis, ExprIndex node, Interval target, Witness *witness);

typedef struct {
    float bound;   // no value lies beyond this
    float reached; // the witness gives this or more; NaN if there is no witness
    Witness witness;
} Extreme;

// Narrows down the highest or the lowest value of the node.
Extreme analysis_extreme(Analysis *analysis, ExprIndex node, bool is_highest);

// Such as "houses = 0 and sea = 1". Empty if no variable is used.
const char *witness_describe(Arena *arena, const Expr *expr, const Witness *witness);

#endif
