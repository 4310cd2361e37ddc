// Users' text is kept as the bytes they saved. Wherever it has to be characters, utf8proc reads it
// as UTF-8. A byte that is not part of valid UTF-8 has no meaning, and equals only itself.
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/buffer.h"

enum { UNICODE_REPLACEMENT = 0xFFFD };

// Takes one character off `text`, which must not be empty. An invalid byte is UNICODE_REPLACEMENT.
uint32_t unicode_take(Str *text);

// The first byte that is not part of valid UTF-8, or NULL.
const char *unicode_first_invalid(Str text);

size_t unicode_length(Str text);

// How many terminal cells it fills.
size_t unicode_text_width(Str text);

void unicode_append(Buffer *out, uint32_t character);

// Appends `text` as valid UTF-8, for showing: an invalid byte becomes \xe9.
void unicode_append_valid(Buffer *out, Str text);

// `text` itself if it is valid UTF-8, and otherwise a copy that is.
Str unicode_as_utf8(Arena *arena, Str text);

// These ignore the case of every letter, one character at a time, as Windows does in file names.
bool unicode_equal_nocase(Str a, Str b);
int unicode_compare_nocase(Str a, Str b);
bool unicode_starts_with_nocase(Str text, Str prefix);

// Appends the one spelling that all texts share which unicode_equal_nocase holds equal.
void unicode_append_folded(Buffer *out, Str text);

// Appends `text` so that a terminal shows it and does not obey it: controls, invisible characters
// and invalid bytes become \x1b, \u202e or \xe9.
void unicode_append_printable(Buffer *out, Str text);

#endif
