// What stands between a string's quotes.
#ifndef PARSER_JSON_ESCAPES_H
#define PARSER_JSON_ESCAPES_H

#include "base/arena.h"

// The first control character, or backslash that starts no escape. Empty if there is none.
Str json_first_unescaped(Str content);

// For content without either. Half a surrogate pair becomes U+FFFD.
Str json_unescape(Arena *arena, Str content);

#endif
