// Users' text is kept as the bytes they saved. Wherever it has to be characters, it is read as
// UTF-8, and a byte that is not part of valid UTF-8 as Windows-1252.
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/buffer.h"

// Takes one character off `text`, which must not be empty.
uint32_t unicode_take(Str *text);

// The first byte that is not part of valid UTF-8, or NULL.
const char *unicode_first_invalid(Str text);

size_t unicode_length(Str text);

// How many terminal cells a character fills: 0, 1 or 2.
size_t unicode_width(uint32_t character);
size_t unicode_text_width(Str text);

void unicode_append(Buffer *out, uint32_t character);

// Appends `text` as valid UTF-8.
void unicode_append_valid(Buffer *out, Str text);

// `text` itself if it is valid UTF-8, and otherwise a copy that is.
Str unicode_as_utf8(Arena *arena, Str text);

// Whether both have the same characters, however each was saved.
bool unicode_equal(Str a, Str b);

// These ignore the case of every letter, one character at a time, as Windows does in file names.
bool unicode_equal_nocase(Str a, Str b);
int unicode_compare_nocase(Str a, Str b);
bool unicode_starts_with_nocase(Str text, Str prefix);

// Appends the one spelling that all texts share which unicode_equal_nocase holds equal.
void unicode_append_folded(Buffer *out, Str text);

// Appends `text` so that a terminal shows it and does not obey it: controls become \x1b or \u202e.
void unicode_append_printable(Buffer *out, Str text);

// Appends UTF-16 as UTF-8. Half a surrogate pair, or an odd last byte, becomes U+FFFD.
void unicode_append_utf16(Buffer *out, Str bytes, bool is_big_endian);

#endif
