// Findings as GitHub Actions' workflow commands, which it shows beside the changed lines.
#include "base/unicode.h"
#include "cli/console.h"
#include "output/diagnostics/formats.h"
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

static void print_properties(FILE *stream, const Diagnostic *diagnostic)
{
    const Span *span = &diagnostic->span;
    fputs("title=", stream);
    print_escaped(stream, diagnostic_rule_name(diagnostic), "%:,");
    if (!span->source) return;
    fputs(",file=", stream);
    print_escaped(stream, span->source->path, "%:,");
    if (!span_has_line_in_file(span)) return;
    fprintf(stream, ",line=%u,col=%u", (unsigned)span->start.line, (unsigned)span->start.column);
    if (span->start.line == span->end.line)
        fprintf(stream, ",endColumn=%u", (unsigned)span->end.column);
}

// The job's log shows only the message, and GitHub keeps only the first few annotations of a step.
// So the message has all that is needed to find the place and to look up the rule.
static void print_message(FILE *stream, const Diagnostic *diagnostic)
{
    Buffer text = {.memory = console_memory()};
    report_append_place(&text, &diagnostic->span);
    buffer_format(&text, ": %s [%s]", diagnostic->message, diagnostic_rule_name(diagnostic));
    print_escaped(stream, buffer_terminated(&text), "%");
    buffer_free(&text);
    if (!diagnostic->help) return;
    fputs("%0A", stream);
    print_escaped(stream, diagnostic->help, "%");
}

static void print_annotation(FILE *stream, const Diagnostic *diagnostic)
{
    fprintf(stream, "::%s ",
            diagnostic->severity == SEVERITY_NOTE ? "notice" : severity_name(diagnostic->severity));
    print_properties(stream, diagnostic);
    fputs("::", stream);
    print_message(stream, diagnostic);
    fputc('\n', stream);
}

void report_github(const Diagnostics *diagnostics, const ReportOptions *options)
{
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (diagnostics->found.items[i]->severity >= options->lowest)
            print_annotation(options->stream, diagnostics->found.items[i]);
    }
}
