// Findings as SARIF 2.1.0, which code-scanning services read.
#include <muster/runtime.h>

#include "base/bytes.h"
#include "base/map.h"
#include "output/diagnostics/formats.h"
#include "output/uri.h"
#include "project/findings/baseline.h"
#include "validate/rules.h"

// The findings that have been given a fingerprint.
typedef struct {
    Arena arena;
    Map counts; // by hash, how many have had it
} Fingerprints;

// In SARIF a single brace belongs to a placeholder, such as {0}.
static void set_message(Memory *memory, cJSON *parent, const char *key, const char *text)
{
    Buffer escaped = {.memory = memory};
    for (const char *c = text; *c != '\0'; c++)
        buffer_repeat(&escaped, *c, *c == '{' || *c == '}' ? 2 : 1);
    json_set(json_set_object(parent, key), "text", json_text(buffer_text(&escaped)));
    buffer_free(&escaped);
}

// As in a baseline, a finding is known by its rule, its file and the text of its line, so it may
// move. Those that are alike in all three are numbered. NULL if memory ran out.
static const char *fingerprint_of(Fingerprints *seen, const Diagnostic *diagnostic)
{
    Arena *arena = &seen->arena;
    const Source *source = diagnostic->span.source;
    Buffer names = {.memory = arena->memory};
    buffer_format(&names, "%s\t%s\t%s", diagnostic_rule_name(diagnostic),
                  source ? source->path : "", source && source->member ? source->member : "");
    const unsigned long of_names = bytes_crc32(buffer_text(&names));
    buffer_free(&names);
    const unsigned long of_line = source ? baseline_line_hash(arena->memory, &diagnostic->span) : 0;
    const char *hash = arena_format(arena, "%08lx%08lx", of_names, of_line);
    if (!hash) return NULL;

    size_t *count = map_get(&seen->counts, str_from(hash));
    if (!count) count = ARENA_NEW(arena, size_t);
    if (!count || !map_put(&seen->counts, str_from(hash), count)) return NULL;
    return arena_format(arena, "%s:%zu", hash, ++*count);
}

static cJSON *location_of(Memory *memory, const Span *span)
{
    cJSON *location = cJSON_CreateObject();
    if (!span->source) return location;
    cJSON *physical = json_set_object(location, "physicalLocation");
    Buffer uri = {.memory = memory};
    uri_append(&uri, span->source->path);
    json_set(json_set_object(physical, "artifactLocation"), "uri", json_text(buffer_text(&uri)));
    buffer_free(&uri);
    if (span->source->member)
        json_set(json_set_object(location, "properties"), "member",
                 json_text(str_from(span->source->member)));
    if (!span_has_line_in_file(span)) return location;

    cJSON *region = json_set_object(physical, "region");
    json_set(region, "startLine", json_count(span->start.line));
    json_set(region, "startColumn", json_count(span->start.column));
    json_set(region, "endLine", json_count(span->end.line));
    json_set(region, "endColumn", json_count(span->end.column));
    return location;
}

static cJSON *result_of(Memory *memory, const Diagnostic *diagnostic, const char *fingerprint)
{
    cJSON *result = cJSON_CreateObject();
    Buffer text = {.memory = memory};
    if (diagnostic->span.source && diagnostic->span.source->member) {
        span_append(&text, &diagnostic->span); // the location has only the archive
        buffer_append(&text, STR(": "));
    }
    buffer_format(&text, "%s%s%s", diagnostic->message, diagnostic->help ? "; " : "",
                  diagnostic->help ? diagnostic->help : "");
    json_set(result, "ruleId", cJSON_CreateString(diagnostic_rule_name(diagnostic)));
    json_set(result, "level", cJSON_CreateString(severity_name(diagnostic->severity)));
    set_message(memory, result, "message", buffer_terminated(&text));
    buffer_free(&text);
    json_append(json_set_array(result, "locations"), location_of(memory, &diagnostic->span));
    json_set(json_set_object(result, "partialFingerprints"), "musterFinding/v1",
             cJSON_CreateString(fingerprint ? fingerprint : ""));

    cJSON *related = diagnostic->notes ? json_set_array(result, "relatedLocations") : NULL;
    uint64_t id = 0;
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        cJSON *location = json_append(related, location_of(memory, &note->span));
        json_set(location, "id", json_count(id++));
        set_message(memory, location, "message", note->message);
    }
    return result;
}

static cJSON *rule_of(Memory *memory, const Diagnostic *diagnostic)
{
    const Rule *rule = rule_info(diagnostic->rule);
    cJSON *json = cJSON_CreateObject();
    json_set(json, "id", cJSON_CreateString(diagnostic_rule_name(diagnostic)));
    set_message(memory, json, "shortDescription",
                diagnostic->custom_name ? diagnostic->message : rule->summary);
    set_message(memory, json, "fullDescription", rule->explanation);
    Buffer help = {.memory = memory};
    buffer_format(&help, "%s\n\nFor an example, run: muster explain %s", rule->explanation,
                  rule->name);
    set_message(memory, json, "help", buffer_terminated(&help));
    buffer_free(&help);
    return json;
}

static cJSON *tool_of(Memory *memory, const Diagnostics *diagnostics)
{
    cJSON *tool = cJSON_CreateObject();
    cJSON *driver = json_set_object(tool, "driver");
    json_set(driver, "name", cJSON_CreateString("muster"));
    json_set(driver, "version", cJSON_CreateString(MUSTER_VERSION));
    cJSON *rules = json_set_array(driver, "rules");
    Map described = {.memory = memory};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Str name = str_from(diagnostic_rule_name(diagnostics->found.items[i]));
        if (map_get(&described, name)) continue;
        map_put(&described, name, tool);
        json_append(rules, rule_of(memory, diagnostics->found.items[i]));
    }
    map_free(&described);
    return tool;
}

void diagnostics_append_sarif(Buffer *out, const Diagnostics *diagnostics,
                              const DiagnosticsOptions *options)
{
    Memory *memory = out->memory;
    buffer_append(out, STR("{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
                           "\"version\":\"2.1.0\",\"runs\":[{\"tool\":"));
    json_append_bare(out, tool_of(memory, diagnostics));
    buffer_append(out, STR(",\"columnKind\":\"unicodeCodePoints\",\"results\":["));
    Fingerprints seen = {.arena.memory = memory, .counts.memory = memory};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *diagnostic = diagnostics->found.items[i];
        buffer_append(out, i > 0 ? STR(",\n") : STR("\n"));
        json_append_bare(out, result_of(memory, diagnostic, fingerprint_of(&seen, diagnostic)));
        diagnostics_drain(out, options);
    }
    map_free(&seen.counts);
    arena_free(&seen.arena);
    buffer_append(out, STR("\n]}]}\n"));
}
