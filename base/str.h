// Borrowed runs of bytes, and the ASCII character classes that every parser shares.
// Nothing here depends on the locale.
#ifndef BASE_STR_H
#define BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Not owned, and not terminated.
typedef struct {
    const char *start;
    size_t length;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})

// The arguments for "%.*s". Long text is cut short, so that a message stays a message.
#define STR_ARG(text) str_shown_length(text), (text).start

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool is_word_start(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26 || c == '_';
}

// Names are most of a config, and a table takes them apart with fewer wrong guesses than ranges do.
extern const bool word_characters[256];

static inline bool is_word_part(char c)
{
    return word_characters[(unsigned char)c];
}

// White space within a line. A carriage return is one, which is all that CRLF needs.
static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\v' || c == '\f';
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline Str str_from(const char *terminated)
{
    return (Str){terminated, strlen(terminated)};
}

static inline Str str_between(const char *start, const char *end)
{
    return (Str){start, (size_t)(end - start)};
}

static inline const char *str_end(Str text)
{
    return text.start + text.length;
}

static inline Str str_skip(Str text, size_t count)
{
    return (Str){text.start + count, text.length - count};
}

static inline bool str_equal(Str a, Str b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

static inline bool str_equal_nocase(Str a, Str b)
{
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++) {
        if (a.start[i] != b.start[i] && to_lower(a.start[i]) != to_lower(b.start[i])) return false;
    }
    return true;
}

// Whether `text` is `name` in any letter case.
static inline bool str_is(Str text, const char *name)
{
    return str_equal_nocase(text, str_from(name));
}

static inline bool str_contains(Str text, char c)
{
    return text.length > 0 && memchr(text.start, c, text.length) != NULL;
}

int str_compare_nocase(Str a, Str b);
bool str_starts_with(Str text, Str prefix);
bool str_starts_with_nocase(Str text, Str prefix);
bool str_ends_with_nocase(Str text, Str suffix);

// Where `part`, which is not empty, first occurs in `text`, or NULL.
const char *str_find(Str text, Str part);

// Whether `part` points into `text`, its end included. Compares addresses, not content.
bool str_encloses(Str text, Str part);

Str str_trim(Str text);

// The letters, digits and underscores that `text` starts with.
Str str_leading_word(Str text);

// Takes the text before the first `separator` off `rest`, and drops the separator.
// Without one it takes everything.
Str str_cut(Str *rest, char separator);

// Ignores letter case, so it serves maps of either kind. Never stored: it varies by byte order.
uint32_t str_hash(Str text);

int str_shown_length(Str text);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
