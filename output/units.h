// Our own units as text.
#ifndef OUTPUT_UNITS_H
#define OUTPUT_UNITS_H

#include "base/number.h"
#include "runtime/tables.h"

// Exact, and without trailing zeros.
static inline NumberText seconds_text(int64_t microseconds)
{
    return number_format_decimals((double)microseconds / MICROSECONDS_PER_SECOND, 6);
}

#endif
