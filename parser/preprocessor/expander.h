// Macro expansion as the game does it, which is not as C does: arguments are expanded where they
// stand and copied as they are, no output is ever scanned again, and a macro's parameters stay
// visible in the macros that it calls.
#ifndef PARSER_PREPROCESSOR_EXPANDER_H
#define PARSER_PREPROCESSOR_EXPANDER_H

#include "base/buffer.h"
#include "parser/preprocessor/origins.h"
#include "parser/preprocessor/preprocessor.h"

// A call whose body is being expanded.
typedef struct Frame {
    const Macro *macro;
    Str call; // as written, in a file or in the caller's body
    size_t first_argument, argument_count;
    uint64_t visible; // the parameter_bits of its macro and of all its callers'
    const struct Frame *caller;
} Frame;

typedef struct {
    const char *spelling;
    const Frame *frame;       // the call whose body holds the spelling, or NULL for the file
    const char *parameter;    // that it last stood in for; or NULL
    const Frame *substituter; // the call whose body holds that
} TracedByte;

// Where each byte of the output was written.
typedef struct {
    Arena *arena;
    VEC(TracedByte) bytes;
    const Macro *outermost;
} Trace;

// An expanded argument. It lies in the output until its call is done.
typedef struct {
    size_t offset, length;
} Argument;

typedef struct {
    Buffer out;
    const MacroTable *macros;
    const Includer *includer;
    ExpansionSetting setting;
    Diagnostics *diagnostics; // each of these three is optional
    Origins *origins;
    Trace *trace;

    size_t budget;    // bytes of work left
    bool has_stopped; // at a limit or an unclosed comment, so the output is of no use
    bool is_in_condition;
    int depth;
    Str outermost_call;
    VEC(Argument) arguments;
    VEC(Guess) guesses;
    struct {
        const Source *source;
        const char *counted_to;
        size_t breaks;
    } lines; // for __LINE__
} Expander;

Expander expander_new(const MacroTable *macros, const Includer *includer, size_t budget);
void expander_free(Expander *expander);

// Appends the expansion of `text`, which has no directives in it.
void expander_expand(Expander *expander, Str text);

// Expands only the call that `text` starts with, and returns that call.
Str expander_expand_call(Expander *expander, Str text);

// Takes `bytes` off the budget. If there are too few it reports at `at`, stops and returns false.
bool expander_spend(Expander *expander, size_t bytes, Str at);

// Records that a branch is taken without knowing that the game takes it too.
void expander_guess_branch(Expander *expander, Str condition);

// Tells `explained` of each macro between `spelling` and the file, and returns the place in the
// file: the outermost call, or the spelling itself if `frame` is NULL.
Str frame_explain(const Frame *frame, Str spelling, Diagnostic *explained);

void report_unclosed_comment(Diagnostics *diagnostics, Str opener);

#endif
