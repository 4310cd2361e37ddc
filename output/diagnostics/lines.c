// The formats with a line for each finding.
#include "cli/console.h"
#include "output/diagnostics/formats.h"
#include "validate/rules.h"

void report_append_place(Buffer *out, const Span *span)
{
    buffer_append(out, str_from(span->source ? span->source->path : "muster"));
    if (span->source && span->source->member) buffer_format(out, "(%s)", span->source->member);
    if (span->start.line > 0)
        buffer_format(out, ":%u:%u", (unsigned)span->start.line, (unsigned)span->start.column);
}

void report_place(FILE *stream, const Span *span)
{
    Buffer place = {.memory = console_memory()};
    report_append_place(&place, span);
    print_text(stream, buffer_text(&place));
    buffer_free(&place);
}

void report_gcc(const Diagnostics *diagnostics, const ReportOptions *options)
{
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *diagnostic = diagnostics->found.items[i];
        if (diagnostic->severity < options->lowest) continue;
        report_place(options->stream, &diagnostic->span);
        print_line(options->stream, ": %s: %s%s%s [%s]", severity_name(diagnostic->severity),
                   diagnostic->message, diagnostic->help ? "; " : "",
                   diagnostic->help ? diagnostic->help : "", diagnostic_rule_name(diagnostic));
    }
}
