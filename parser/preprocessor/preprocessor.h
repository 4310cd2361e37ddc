// Arma's preprocessor. docs/class-configs.md lists where it differs from C's.
#ifndef PARSER_PREPROCESSOR_PREPROCESSOR_H
#define PARSER_PREPROCESSOR_PREPROCESSOR_H

#include "base/diagnostic.h"
#include "parser/preprocessor/origins.h"

typedef struct {
    const Includer *includer; // must outlive the diagnostics
    const Outline *prelude;   // the user's own #defines, or NULL
} PreprocessorOptions;

// A place where only the running game knows the outcome.
typedef struct {
    Str at;      // in a source
    Str builtin; // the name that is left in the text; empty if a branch was chosen instead
} Guess;

typedef struct {
    Str text;               // tracked by the diagnostics; a NUL follows it
    bool is_cut;            // an error ended the work early, so the text is not worth parsing
    const Origins *origins; // NULL if it is cut
    // The offsets in `text` where a missing include belongs, in order. Its macros are missing from
    // there on.
    const size_t *gaps;
    size_t gap_count;
    bool has_loose_branch; // a missing macro may decide a branch whose braces do not pair
    const Guess *guesses;
    size_t guess_count;
} Preprocessed;

// The result lives in `arena`, and points into the sources too.
Preprocessed preprocess(Arena *arena, const Outline *entry, const PreprocessorOptions *options,
                        Diagnostics *diagnostics);

#endif
