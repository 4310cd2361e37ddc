// Findings as JSON. Each is written on its own line as it is made, so a long list needs no memory.
#include "output/json.h"
#include "cli/console.h"
#include "output/diagnostics/formats.h"
#include "validate/rules.h"

static cJSON *position_part(uint32_t number)
{
    return number > 0 ? json_count(number) : cJSON_CreateNull();
}

void report_json_place(cJSON *object, const Span *span)
{
    const Source *source = span->source;
    json_set(object, "file", source ? json_text(str_from(source->path)) : cJSON_CreateNull());
    if (source && source->member) json_set(object, "member", json_text(str_from(source->member)));
    json_set(object, "line", position_part(span->start.line));
    json_set(object, "column", position_part(span->start.column));
    json_set(object, "end_line", position_part(span->end.line));
    json_set(object, "end_column", position_part(span->end.column));
}

static cJSON *describe(const Diagnostic *diagnostic)
{
    cJSON *object = cJSON_CreateObject();
    json_set(object, "rule", cJSON_CreateString(diagnostic_rule_name(diagnostic)));
    json_set(object, "severity", cJSON_CreateString(severity_name(diagnostic->severity)));
    json_set(object, "message", json_text(str_from(diagnostic->message)));
    report_json_place(object, &diagnostic->span);
    if (diagnostic->help) json_set(object, "help", json_text(str_from(diagnostic->help)));

    cJSON *notes = diagnostic->notes ? json_set(object, "notes", cJSON_CreateArray()) : NULL;
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        cJSON *item = json_append(notes, cJSON_CreateObject());
        json_set(item, "message", json_text(str_from(note->message)));
        report_json_place(item, &note->span);
    }
    return object;
}

static cJSON *describe_coverage(const Coverage *coverage)
{
    cJSON *object = cJSON_CreateObject();
    json_set(object, "files", json_count(coverage->files));
    json_set(object, "partly_checked", json_count(coverage->partial_files));
    json_set(object, "skipped_statements", json_count(coverage->skipped_statements));
    cJSON *omissions = json_set(object, "not_checked", cJSON_CreateArray());
    for (size_t i = 0; i < coverage->omission_count; i++)
        json_append(omissions, json_text(str_from(coverage->omissions[i])));
    return object;
}

void report_json(const Diagnostics *diagnostics, const ReportOptions *options)
{
    fputs("{\"diagnostics\":[", options->stream);
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        fputs(i > 0 ? ",\n" : "\n", options->stream);
        json_write(options->stream, describe(diagnostics->found.items[i]));
    }
    fputs(diagnostics->found.count > 0 ? "\n],\"summary\":" : "],\"summary\":", options->stream);
    json_write(options->stream, describe_coverage(options->coverage));
    fputs("}\n", options->stream);
}
