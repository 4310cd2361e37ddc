// Advice, as text for people and as JSON. Both say the same.
#ifndef OUTPUT_ADVICE_H
#define OUTPUT_ADVICE_H

#include "analysis/advice/cap_advice.h"
#include "analysis/advice/portal_advice.h"
#include "output/json.h"

// It ends with the edit as a diff; see unified_diff_append for `is_for_terminal`.
void cap_advice_append(Buffer *out, Arena *arena, const CapAdvice *advice, bool is_for_terminal);

// `is_applied` says that the edit has been saved.
cJSON *cap_advice_describe(Arena *arena, const CapAdvice *advice, bool is_applied);

void portal_advice_append(Buffer *out, Arena *arena, const PortalAdvice *advice);
cJSON *portal_advice_describe(Arena *arena, const PortalAdvice *advice);

// A .map with only the proposed brushes, in the classic format, for an editor to import.
void portal_advice_append_brushes(Buffer *out, const PortalAdvice *advice);

#endif
