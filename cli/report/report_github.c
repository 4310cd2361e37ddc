// Findings as GitHub Actions' workflow commands, which it shows beside the changed lines.
#include "base/unicode.h"
#include "cli/console.h"
#include "cli/report/report.h"
#include "validate/rules.h"

// Percent signs are GitHub's escapes; in a property, so are the characters that end it.
static void print_escaped(FILE *stream, const char *text, const char *special)
{
    Buffer printable = {.memory = console_memory()};
    unicode_append_printable(&printable, str_from(text));
    for (const char *c = buffer_terminated(&printable); *c != '\0'; c++) {
        fprintf(stream, strchr(special, *c) ? "%%%02X" : "%c", *c);
    }
    buffer_free(&printable);
}

static void print_annotation(FILE *stream, const Diagnostic *diagnostic)
{
    const Span *span = &diagnostic->span;
    fprintf(stream, "::%s title=",
            diagnostic->severity == SEVERITY_NOTE ? "notice" : severity_name(diagnostic->severity));
    print_escaped(stream, diagnostic_rule_name(diagnostic), "%:,");
    if (span->source) {
        fputs(",file=", stream);
        print_escaped(stream, span->source->path, "%:,");
    }
    if (span->start.line > 0)
        fprintf(stream, ",line=%u,col=%u", (unsigned)span->start.line,
                (unsigned)span->start.column);
    if (span->start.line > 0 && span->start.line == span->end.line)
        fprintf(stream, ",endColumn=%u", (unsigned)span->end.column);
    fputs("::", stream);
    if (span->source && span->source->member) {
        print_escaped(stream, span->source->member, "%");
        fputs(": ", stream);
    }
    print_escaped(stream, diagnostic->message, "%");
    if (diagnostic->help) {
        fputs("%0A", stream);
        print_escaped(stream, diagnostic->help, "%");
    }
    fputc('\n', stream);
}

void report_github(const Diagnostics *diagnostics, const ReportOptions *options)
{
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (diagnostics->found.items[i]->severity >= options->lowest)
            print_annotation(options->stream, diagnostics->found.items[i]);
    }
}
