// Arma's preprocessor. docs/class-configs.md lists where it differs from C's.
#ifndef PARSER_PREPROCESSOR_PREPROCESSOR_H
#define PARSER_PREPROCESSOR_PREPROCESSOR_H

#include "base/diagnostic.h"
#include "parser/preprocessor/includer.h"

typedef struct {
    const Includer *includer; // must outlive the diagnostics
    const Outline *prelude;   // the user's own #defines, or NULL
} PreprocessorOptions;

typedef struct {
    Str text;    // tracked by the diagnostics; a NUL follows it
    bool is_cut; // an error ended the work early, so the text is not worth parsing
    // Where in `text` the first missing include belongs, or NULL. Its macros are missing from
    // there on.
    const char *first_gap;
} Preprocessed;

// The result lives in `arena`, and points into the sources too.
Preprocessed preprocess(Arena *arena, const Outline *entry, const PreprocessorOptions *options,
                        Diagnostics *diagnostics);

#endif
