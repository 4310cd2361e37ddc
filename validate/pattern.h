// Users' regular expressions: PCRE2's, in any letter case, and with bounded work.
#ifndef VALIDATE_PATTERN_H
#define VALIDATE_PATTERN_H

#include "base/arena.h"

typedef struct Pattern Pattern;

// NULL with `*fault` set to a message in the arena, or to NULL if memory ran out.
Pattern *pattern_new(Arena *arena, Str text, const char **fault);

// NULL is allowed.
void pattern_free(Pattern *pattern);

typedef enum { PATTERN_MISSES, PATTERN_MATCHES, PATTERN_GAVE_UP } PatternOutcome;

// Searches the whole subject, or gives up at a limit. One thread uses a pattern at a time.
PatternOutcome pattern_search(Pattern *pattern, Str subject);

#endif
