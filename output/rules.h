// The rules' documentation. A `pattern` picks rules as for rule_matches.
#ifndef OUTPUT_RULES_H
#define OUTPUT_RULES_H

#include "validate/rules.h"

// What it catches and what the game does, with a bad and a good example.
void rule_append_explanation(Buffer *out, const Rule *rule);

// A line for each rule.
void rules_append_list(Buffer *out, Arena *arena, Str pattern);

// The page docs/rules.md.
void rules_append_markdown(Buffer *out, Str pattern);

#endif
