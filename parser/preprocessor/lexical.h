// The few lexical rules of the preprocessor, shared by its passes.
// Each takes a position before `end` and returns where the thing found there stops.
#ifndef PARSER_PREPROCESSOR_LEXICAL_H
#define PARSER_PREPROCESSOR_LEXICAL_H

#include "base/str.h"

// A backslash and a line break. Returns `p` if there is none.
static inline const char *skip_continuation(const char *p, const char *end)
{
    if (*p != '\\') return p;
    const char *after = p + 1;
    while (after < end && *after == '\r') after++;
    return after < end && *after == '\n' ? after + 1 : p;
}

// A comment, but not the line break that ends a `//` one. Returns `p` if there is none, and NULL
// if it is never closed.
static inline const char *skip_comment(const char *p, const char *end)
{
    if (*p != '/' || end - p < 2) return p;
    if (p[1] == '/') {
        const char *line_break = memchr(p, '\n', (size_t)(end - p));
        return line_break ? line_break : end;
    }
    if (p[1] != '*') return p;
    for (const char *next = p + 3; next < end; next++) {
        next = memchr(next, '/', (size_t)(end - next));
        if (!next || next[-1] == '*') return next ? next + 1 : NULL;
    }
    return NULL;
}

// A string, from its opening quote. One left open stops at the line break, so that a lost quote
// does not turn the rest of the file inside out.
static inline const char *skip_string(const char *p, const char *end)
{
    for (p++; p < end && *p != '\n'; p++) {
        if (*p == '"') return p + 1;
        const char *after = skip_continuation(p, end);
        if (after != p) p = after - 1;
    }
    return p;
}

// Blanks, comments and continuations. An unclosed comment is left in place.
static inline Str skip_filler(Str text)
{
    const char *end = str_end(text);
    while (text.length > 0) {
        const char *after =
            is_blank(text.start[0]) ? text.start + 1 : skip_comment(text.start, end);
        if (after == text.start) after = skip_continuation(text.start, end);
        if (!after || after == text.start) break;
        text = str_between(after, end);
    }
    return text;
}

// Those outside strings.
static inline bool braces_pair(Str text)
{
    ptrdiff_t open = 0;
    bool is_quoted = false;
    for (const char *c = text.start; c < str_end(text) && open >= 0; c++) {
        is_quoted = *c != '\n' && is_quoted != (*c == '"');
        if (!is_quoted) open += (*c == '{') - (*c == '}');
    }
    return open == 0;
}

#endif
