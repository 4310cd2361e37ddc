#include "output/diagnostics/formats.h"

#include <assert.h>

#include "base/path.h"
#include "base/unicode.h"
#include "validate/rules.h"

enum { DRAIN_BYTES = 16 << 10 };

void diagnostics_drain(Buffer *out, const DiagnosticsOptions *options)
{
    if (!options->drain || out->count < DRAIN_BYTES) return;
    options->drain(options->drain_context, buffer_text(out));
    out->count = 0;
}

void span_append(Buffer *out, const Span *span)
{
    buffer_append(out, str_from(span->source ? span->source->path : "muster"));
    if (span->source && span->source->member) buffer_format(out, "(%s)", span->source->member);
    if (span->start.line > 0)
        buffer_format(out, ":%u:%u", (unsigned)span->start.line, (unsigned)span->start.column);
}

// gcc and GitHub: a line for each finding

static void append_gcc_line(Buffer *out, const Diagnostic *diagnostic)
{
    Buffer line = {.memory = out->memory};
    span_append(&line, &diagnostic->span);
    buffer_format(&line, ": %s: %s%s%s [%s]", severity_name(diagnostic->severity),
                  diagnostic->message, diagnostic->help ? "; " : "",
                  diagnostic->help ? diagnostic->help : "", diagnostic_rule_name(diagnostic));
    unicode_append_printable(out, buffer_text(&line));
    buffer_push(out, '\n');
    buffer_free(&line);
}

// Percent signs are GitHub's escapes; in a property, so are the characters that end it.
static void append_escaped(Buffer *out, const char *text, const char *special)
{
    Buffer printable = {.memory = out->memory};
    unicode_append_printable(&printable, str_from(text));
    for (const char *c = buffer_terminated(&printable); *c != '\0'; c++) {
        if (strchr(special, *c)) {
            buffer_format(out, "%%%02X", *c);
        } else {
            buffer_push(out, *c);
        }
    }
    buffer_free(&printable);
}

static void append_properties(Buffer *out, const Diagnostic *diagnostic)
{
    const Span *span = &diagnostic->span;
    buffer_append(out, STR("title="));
    append_escaped(out, diagnostic_rule_name(diagnostic), "%:,");
    if (!span->source) return;
    buffer_append(out, STR(",file="));
    append_escaped(out, span->source->path, "%:,");
    if (!span_has_line_in_file(span)) return;
    buffer_format(out, ",line=%u,col=%u", (unsigned)span->start.line, (unsigned)span->start.column);
    if (span->start.line == span->end.line)
        buffer_format(out, ",endColumn=%u", (unsigned)span->end.column);
}

// The job's log shows only the message, and GitHub keeps only the first few annotations of a step.
// So the message has all that is needed to find the place and to look up the rule.
static void append_annotation(Buffer *out, const Diagnostic *diagnostic)
{
    const Severity severity = diagnostic->severity;
    buffer_format(out, "::%s ", severity == SEVERITY_NOTE ? "notice" : severity_name(severity));
    append_properties(out, diagnostic);
    Buffer text = {.memory = out->memory};
    buffer_append(&text, STR("::"));
    span_append(&text, &diagnostic->span);
    buffer_format(&text, ": %s [%s]", diagnostic->message, diagnostic_rule_name(diagnostic));
    append_escaped(out, buffer_terminated(&text), "%");
    buffer_free(&text);
    if (diagnostic->help) {
        buffer_append(out, STR("%0A"));
        append_escaped(out, diagnostic->help, "%");
    }
    buffer_push(out, '\n');
}

static void append_lines(Buffer *out, const Diagnostics *diagnostics,
                         const DiagnosticsOptions *options)
{
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *diagnostic = diagnostics->found.items[i];
        if (diagnostic->severity < options->lowest) continue;
        (options->format == DIAGNOSTICS_GCC ? append_gcc_line : append_annotation)(out, diagnostic);
        diagnostics_drain(out, options);
    }
}

// JSON

static cJSON *position_part(uint32_t number)
{
    return number > 0 ? json_count(number) : cJSON_CreateNull();
}

void json_set_span(cJSON *object, const Span *span)
{
    const Source *source = span->source;
    json_set(object, "file", source ? json_text(str_from(source->path)) : cJSON_CreateNull());
    if (source && source->member) json_set(object, "member", json_text(str_from(source->member)));
    json_set(object, "line", position_part(span->start.line));
    json_set(object, "column", position_part(span->start.column));
    json_set(object, "end_line", position_part(span->end.line));
    json_set(object, "end_column", position_part(span->end.column));
}

cJSON *diagnostic_json(const Diagnostic *diagnostic)
{
    cJSON *object = cJSON_CreateObject();
    json_set(object, "rule", cJSON_CreateString(diagnostic_rule_name(diagnostic)));
    json_set(object, "severity", cJSON_CreateString(severity_name(diagnostic->severity)));
    json_set(object, "message", json_text(str_from(diagnostic->message)));
    json_set_span(object, &diagnostic->span);
    if (diagnostic->help) json_set(object, "help", json_text(str_from(diagnostic->help)));

    cJSON *notes = diagnostic->notes ? json_set_array(object, "notes") : NULL;
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        cJSON *item = json_append_object(notes);
        json_set(item, "message", json_text(str_from(note->message)));
        json_set_span(item, &note->span);
    }
    return object;
}

static cJSON *describe_coverage(const Coverage *coverage)
{
    cJSON *object = cJSON_CreateObject();
    json_set(object, "files", json_count(coverage->files));
    json_set(object, "partly_checked", json_count(coverage->partial_files));
    json_set(object, "skipped_statements", json_count(coverage->skipped_statements));
    cJSON *omissions = json_set_array(object, "not_checked");
    for (size_t i = 0; i < coverage->omission_count; i++)
        json_append(omissions, json_text(str_from(coverage->omissions[i])));
    return object;
}

// Each finding is a value of its own, on one line, so the whole list is never held as a tree.
static void append_json(Buffer *out, const Diagnostics *diagnostics,
                        const DiagnosticsOptions *options)
{
    assert(options->coverage);
    buffer_append(out, STR("{\"diagnostics\":["));
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        buffer_append(out, i > 0 ? STR(",\n") : STR("\n"));
        json_append_bare(out, diagnostic_json(diagnostics->found.items[i]));
        diagnostics_drain(out, options);
    }
    if (diagnostics->found.count > 0) buffer_push(out, '\n');
    buffer_append(out, STR("],\"summary\":"));
    json_append_bare(out, describe_coverage(options->coverage));
    buffer_append(out, STR("}\n"));
}

void diagnostics_append(Buffer *out, const Diagnostics *diagnostics,
                        const DiagnosticsOptions *options)
{
    static DiagnosticsWriter *const writers[] = {
        [DIAGNOSTICS_TERMINAL] = diagnostics_append_terminal,
        [DIAGNOSTICS_GCC] = append_lines,
        [DIAGNOSTICS_GITHUB] = append_lines,
        [DIAGNOSTICS_JSON] = append_json,
        [DIAGNOSTICS_SARIF] = diagnostics_append_sarif,
    };
    writers[options->format](out, diagnostics, options);
}

// Point files

void point_file_append(Buffer *out, const Trail *trail)
{
    for (size_t i = 0; i < trail->count; i++) {
        const Vec3 point = trail->points[i];
        buffer_format(out, "%s %s %s\n", number_format_decimals(point.x, 1).text,
                      number_format_decimals(point.y, 1).text,
                      number_format_decimals(point.z, 1).text);
    }
}

static void add_file(Arena *arena, PointFiles *files, const char *folder, const char *name,
                     const Trail *trail)
{
    const char *path = name ? path_join(arena, str_from(folder), str_from(name)) : NULL;
    if (path) VEC_PUSH(arena->memory, files, (PointFile){.path = path, .trail = trail});
}

// Radiant loads only the file that is named as the map is, so a map's first trail goes there too.
PointFiles point_files_list(Arena *arena, const Diagnostics *diagnostics, const char *folder)
{
    PointFiles files = {0};
    Map maps = {.memory = arena->memory, .ignores_case = true};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Trail *trail = diagnostics->found.items[i]->trail;
        if (!trail) continue;
        if (!map_get(&maps, str_from(trail->map)))
            add_file(arena, &files, folder, arena_format(arena, "%s.lin", trail->map), trail);
        map_put(&maps, str_from(trail->map), arena);
        add_file(arena, &files, folder, arena_format(arena, "%s.%s.lin", trail->map, trail->name),
                 trail);
    }
    map_free(&maps);
    return files;
}
