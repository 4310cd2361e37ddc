// A source split into directives and the text between them.
// The split does not depend on any macro, so one outline serves every config that includes the
// file.
#ifndef PARSER_PREPROCESSOR_OUTLINE_H
#define PARSER_PREPROCESSOR_OUTLINE_H

#include "base/source.h"

typedef struct {
    Str directive; // "#define", or empty for plain text
    Str text;      // for a directive, the rest of its line and of the lines that continue it
} OutlinePart;

typedef struct {
    const Source *source;
    const OutlinePart *parts; // text with nothing but comments and white space is left out
    size_t part_count;
    Str unclosed_comment; // its "/*", if one was met
} Outline;

// NULL if memory ran out.
const Outline *outline_new(Arena *arena, const Source *source);

#endif
