// Findings about how a file is saved, for every text format. docs/text-files.md has the table.
#ifndef PARSER_TEXT_H
#define PARSER_TEXT_H

#include "base/diagnostic.h"

// Reports why a tracked source with ENCODING_BINARY cannot be read as text, and how to save it.
// NUL bytes come under `binary_rule`, and all other causes under input/not-text.
Diagnostic *text_report_unreadable(Diagnostics *diagnostics, RuleId binary_rule,
                                   const Source *source);

// The parts of a text in which a byte that is not UTF-8 is harmless.
typedef enum {
    SKIP_NOTHING = 0,
    SKIP_C_COMMENTS = 1,
    SKIP_HASH_COMMENTS = 2,
    SKIP_STRINGS = 4, // in double quotes
} TextSkips;

// Reports the first byte of a tracked text that is not UTF-8, outside the parts in `skips`, which
// is a set of TextSkips. Returns false if there is one.
bool text_check_utf8(Diagnostics *diagnostics, RuleId rule, Str text, unsigned skips);

#endif
