// "Did you mean": the nearest of some candidates to a misspelt name.
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/arena.h"

// Start one as (Suggestion){.typed = name}. `best` stays empty unless a candidate is close enough
// to be a likely slip: a few edits away, or the same word cut short or written out.
typedef struct {
    Str typed;
    Str best;
    size_t distance;
} Suggestion;

// Letter case is ignored. The first of equally near candidates wins.
void suggest_consider(Suggestion *suggestion, Str candidate);

// Whether the names differ by one character that is added, dropped or changed, or by one swap of
// neighbours, in any letter case. Another digit is no slip: it numbers something else.
bool is_one_slip(Str a, Str b);

// "; did you mean '<prefix><name>'?", or "" if the name is empty.
const char *did_you_mean(Arena *arena, const char *prefix, Str name);

#endif
