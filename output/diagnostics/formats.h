// Diagnostics in each output format.
#ifndef OUTPUT_DIAGNOSTICS_FORMATS_H
#define OUTPUT_DIAGNOSTICS_FORMATS_H

#include "output/json.h"
#include "project/findings/coverage.h"

typedef enum {
    DIAGNOSTICS_TERMINAL, // with source lines and carets
    DIAGNOSTICS_GCC,      // a line each, as gcc writes them and editors read them
    DIAGNOSTICS_GITHUB,   // GitHub Actions' workflow commands
    DIAGNOSTICS_JSON,
    DIAGNOSTICS_SARIF,
} DiagnosticsFormat;

typedef struct {
    DiagnosticsFormat format;
    Severity lowest;          // less severe findings are left out, except in JSON and SARIF
    bool shows_all;           // for the terminal: every repeat of a rule, not only the first few
    bool has_colour;          // for the terminal
    const Coverage *coverage; // JSON needs it

    // If set, it is given the buffer's text whenever that has grown large, and the buffer is then
    // emptied. So any number of findings needs little memory.
    void (*drain)(void *context, Str text);
    void *drain_context;
} DiagnosticsOptions;

// They must have been arranged.
void diagnostics_append(Buffer *out, const Diagnostics *diagnostics,
                        const DiagnosticsOptions *options);

// "Checked 3 files: 1 error, 0 warnings.", and a line for each thing that was not checked.
void diagnostics_append_summary(Buffer *out, const Project *project, const Coverage *coverage,
                                bool counts_notes);

// A finding's path through a map, which Radiant and TrenchBroom draw as a line.
typedef struct {
    const char *path;
    const Trail *trail;
} PointFile;

typedef VEC(PointFile) PointFiles;

// The files to write into `folder`, for the findings that have a trail. Their paths live in
// `arena`.
PointFiles point_files_list(Arena *arena, const Diagnostics *diagnostics, const char *folder);

void point_file_append(Buffer *out, const Trail *trail);

// "file(member):line:column", or as much of that as the span has. It is not escaped.
void span_append(Buffer *out, const Span *span);

// One finding, as the JSON format has it.
cJSON *diagnostic_json(const Diagnostic *diagnostic);

// Sets "file", "line" and the other fields of a place.
void json_set_span(cJSON *object, const Span *span);

// A member's lines are not lines of the archive that holds it.
static inline bool span_has_line_in_file(const Span *span)
{
    return span->source && !span->source->member && span->start.line > 0;
}

// For this folder: the formats that have a file of their own, and what each calls after a finding.
typedef void DiagnosticsWriter(Buffer *out, const Diagnostics *diagnostics,
                               const DiagnosticsOptions *options);
DiagnosticsWriter diagnostics_append_terminal, diagnostics_append_sarif;
void diagnostics_drain(Buffer *out, const DiagnosticsOptions *options);

#endif
