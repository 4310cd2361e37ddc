// What fixes or advice would change in a file, as a unified diff.
#ifndef OUTPUT_UNIFIED_DIFF_H
#define OUTPUT_UNIFIED_DIFF_H

#include "project/drafts.h"

// For a terminal its lines are escaped. Otherwise their bytes are kept, so that the patch applies.
// In both, players' ids and names are masked.
void unified_diff_append(Buffer *out, const Draft *fixed, bool is_for_terminal);

#endif
