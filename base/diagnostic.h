// Findings, and the places they point at.
//
// A place is given as a Str that points into a tracked text: a source, or text derived from
// sources, such as the preprocessor's output. Trees therefore need no position fields. The work of
// leading back to a file and line is done only for what is reported.
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

#include "base/geometry.h"
#include "base/rule_id.h"
#include "base/source.h"
#include "base/text_index.h"

typedef enum { SEVERITY_OFF, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    const Source *source; // NULL if the text was not tracked
    Str text;             // within the source's text
    bool is_verbatim;     // the place is this very text, and not something that a macro made of it
    Position start, end;  // set by diagnostics_arrange
} Span;

typedef struct DiagnosticNote {
    Span span;
    const char *message;
    bool is_brief; // the place is named, but its line is not worth showing
    struct DiagnosticNote *next;
} DiagnosticNote;

// Where in a macro's body the text of a finding is written.
typedef struct {
    Str text;
    const uint32_t *call_count; // of that macro in one config; NULL if the text is in no body
    bool is_joint;              // the call supplies a part of the text, or could have
    bool is_suffix;             // of such a text, the body supplies the end
} BodyPlace;

typedef struct Diagnostic {
    struct Diagnostics *owner;
    RuleId rule;
    Severity severity;       // set once the settings are applied
    const char *custom_name; // for a user's own rule, which sets its severity too
    Str at;                  // as it was reported
    Span span;
    BodyPlace body;
    struct Diagnostic *at_body; // the finding in a macro's body that stands for this one; or NULL
    const char *message;
    const char *label; // beside the carets, or NULL
    const char *help;  // or NULL
    const char *meant; // the name after "did you mean", or NULL
    DiagnosticNote *notes;
    const struct Fix *fix;     // the one safe answer, or NULL
    const struct Trail *trail; // or NULL
    bool is_doubtful;          // it rests on a guess, so it is at most a warning
    bool is_harmless;          // here it does no harm: a note, unless the user set the rule's level
} Diagnostic;

// A path through a map that shows the finding.
typedef struct Trail {
    const char *map, *name; // fit for a file's name
    const Vec3 *points;
    size_t count;
} Trail;

typedef struct Fix {
    Span span;
    Str replacement;
    bool is_resaving;       // instead, the whole source is saved as UTF-8 without a byte order mark
    const struct Fix *next; // a finding that stands for many calls of a macro has a fix for each
} Fix;

// Leads from `at` in a derived text to a source. Unless `explained` is NULL, it may add notes to
// it about the way there.
typedef Span Locate(const void *context, Str at, Diagnostic *explained);

typedef struct {
    Str text;
    Locate *locate; // NULL if `context` is the Source of this text
    const void *context;
} TrackedText;

// Start one as (Diagnostics){.arena = arena}. Tracked texts must outlive it.
typedef struct Diagnostics {
    Arena *arena;
    VEC(Diagnostic *) found;
    VEC(TrackedText) texts;
    const bool *unwanted; // by RuleId: reports that nobody would see are not made; may be NULL
    Str stand_in;         // pointed at instead of a place in text that is not tracked
    TextIndex index;      // of the first texts; see diagnostics_index_texts
} Diagnostics;

void diagnostics_track(Diagnostics *diagnostics, TrackedText text);
void diagnostics_track_source(Diagnostics *diagnostics, const Source *source);

// The place that a finding at `at` would point at.
Span diagnostics_locate(const Diagnostics *diagnostics, Str at);

// Makes `into` track the texts that `from` does.
void diagnostics_share_texts(Diagnostics *into, const Diagnostics *from);

// Makes places quick to find in the texts that are tracked so far, for when those are many.
void diagnostics_index_texts(Diagnostics *diagnostics);

// Moves the findings of `from`, whose arena must stay alive.
void diagnostics_take_findings(Diagnostics *into, Diagnostics *from);

// Removes the findings that `is_dropped` says so of, asking in order. Returns how many those were.
size_t diagnostics_drop(Diagnostics *diagnostics,
                        bool (*is_dropped)(const void *context, Diagnostic *finding),
                        const void *context);

// Sorts by file and position, drops repeats and works out lines and columns.
void diagnostics_arrange(Diagnostics *diagnostics);

void diagnostics_free(Diagnostics *diagnostics);

static inline bool diag_is_wanted(const Diagnostics *diagnostics, RuleId rule)
{
    return !diagnostics->unwanted || !diagnostics->unwanted[rule];
}

// Returns NULL if the rule is unwanted or memory ran out. The functions below accept that and do
// nothing.
PRINTF_LIKE(4)
Diagnostic *diag_report(Diagnostics *diagnostics, RuleId rule, Str at, const char *format, ...);
VPRINTF_LIKE(4)
Diagnostic *diag_vreport(Diagnostics *diagnostics, RuleId rule, Str at, const char *format,
                         va_list arguments);

PRINTF_LIKE(2) void diag_label(Diagnostic *diagnostic, const char *format, ...);
PRINTF_LIKE(2) void diag_help(Diagnostic *diagnostic, const char *format, ...);
PRINTF_LIKE(3) DiagnosticNote *diag_note(Diagnostic *diagnostic, Str at, const char *format, ...);

// Says that a macro's body may be the cause, if the text at `at` came from one.
void diag_suspect_body(Diagnostic *diagnostic, Str at);

// Offers to replace the text at `at`, unless that came out of a macro.
// `replacement` is copied; neither may hold a line break.
void diag_fix(Diagnostic *diagnostic, Str at, Str replacement);

// Offers to save the finding's source as plain UTF-8.
void diag_fix_encoding(Diagnostic *diagnostic);

// Everything is copied. A trail without points is left out.
void diag_trail(Diagnostic *diagnostic, Str map, const char *name, const Vec3 *points,
                size_t count);

// Adds "did you mean", unless `name` is empty.
void diag_suggest(Diagnostic *diagnostic, Str name);

#endif
