// The result of an expression, as text.
#ifndef OUTPUT_EVALUATION_H
#define OUTPUT_EVALUATION_H

#include "analysis/evaluation.h"

// Appends what a compiled evaluation asks for: its bytecode, its lowest and highest value with
// witnesses, a table of its sweeps, or else its one value. Returns NULL, or why it cannot.
const char *evaluation_append(Buffer *out, const Evaluation *e);

#endif
