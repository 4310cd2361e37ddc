// Leads from the preprocessor's output back to the files that the user edits.
//
// Only the coarse structure is recorded: which runs were copied, and which came from an outermost
// macro call. To see inside a call, it is expanded again with a trace.
#ifndef PARSER_PREPROCESSOR_ORIGINS_H
#define PARSER_PREPROCESSOR_ORIGINS_H

#include "parser/preprocessor/includer.h"
#include "parser/preprocessor/macro.h"

// One reading of a file.
typedef struct Inclusion {
    const Source *source;
    Str path; // in the #include that asked for it
    const struct Inclusion *includer;
    MacroEpoch epoch; // when the reading began
} Inclusion;

// All that the expansion of some text depends on.
typedef struct {
    const Inclusion *inclusion;
    const char *text_end;
    MacroEpoch epoch;
    uint32_t counter;
    bool lacks_macros;           // a header was missing, so an unknown word may be a macro
    const char *doubtful_branch; // the innermost conditional that such a macro may decide; or NULL
} ExpansionSetting;

// The output from `output` up to the next segment.
typedef struct {
    uint32_t output;
    uint32_t source; // offset of the copied text, or of the call
    unsigned setting : 31;
    unsigned is_call : 1;
} Segment;

typedef struct {
    Str output; // set once the preprocessor is done
    MacroTable macros;
    const Includer *includer;
    VEC(ExpansionSetting) settings;
    VEC(Segment) segments;
} Origins;

// Records that the output from `output` on comes from `at`.
void origins_add(Origins *origins, const ExpansionSetting *setting, size_t output, const char *at,
                 bool is_call);

// Visits each text between two directives that was expanded, as often as it was.
typedef void TextVisitor(void *context, const Source *source, Str text);
void origins_visit_texts(const Origins *origins, TextVisitor *visit, void *context);

// What the output at `at` was expanded under. There must be some.
const ExpansionSetting *origins_setting_at(const Origins *origins, const char *at);

// Whether the output at `at` came out of a macro call.
bool origins_is_expansion(const Origins *origins, const char *at);

// A Locate function whose context is an Origins.
Span origins_locate(const void *context, Str at, Diagnostic *explained);

#endif
