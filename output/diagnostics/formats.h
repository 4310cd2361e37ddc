// Diagnostics in each output format. They must have been arranged.
#ifndef OUTPUT_DIAGNOSTICS_FORMATS_H
#define OUTPUT_DIAGNOSTICS_FORMATS_H

#include <stdio.h>

#include "project/findings/coverage.h"

typedef struct {
    FILE *stream;
    Severity lowest;          // less severe findings are left out
    bool shows_all;           // in the terminal: every repeat of a rule, and not just the first few
    const Coverage *coverage; // for JSON
} ReportOptions;

// With source lines and carets.
void report_terminal(const Diagnostics *diagnostics, const ReportOptions *options);

// A line each, as gcc writes them and editors read them.
void report_gcc(const Diagnostics *diagnostics, const ReportOptions *options);

void report_json(const Diagnostics *diagnostics, const ReportOptions *options);

void report_github(const Diagnostics *diagnostics, const ReportOptions *options);
void report_sarif(const Diagnostics *diagnostics, const ReportOptions *options);

// Sets the fields of a place.
struct cJSON;
void report_json_place(struct cJSON *object, const Span *span);

// "file(member):line:column", or as much of that as the span has. Only the first escapes it.
void report_place(FILE *stream, const Span *span);
void report_append_place(Buffer *out, const Span *span);

// A member's lines are not lines of the archive that holds it.
static inline bool span_has_line_in_file(const Span *span)
{
    return span->source && !span->source->member && span->start.line > 0;
}

#endif
