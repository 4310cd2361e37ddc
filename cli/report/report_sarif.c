// Findings as SARIF 2.1.0, which code-scanning services read.
#include <muster/runtime.h>

#include "base/map.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/report/report.h"
#include "cli/uri.h"
#include "validate/rules.h"

static void set_message(cJSON *parent, const char *key, const char *text)
{
    json_set(json_set_object(parent, key), "text", json_text(str_from(text)));
}

static cJSON *location_of(const Span *span)
{
    cJSON *location = cJSON_CreateObject();
    if (!span->source) return location;
    cJSON *physical = json_set_object(location, "physicalLocation");
    json_set(json_set_object(physical, "artifactLocation"), "uri",
             uri_from_path(span->source->path));
    if (span->source->member)
        json_set(json_set_object(location, "properties"), "member",
                 json_text(str_from(span->source->member)));
    // A member's lines are not lines of the archive.
    if (span->start.line == 0 || span->source->member) return location;

    cJSON *region = json_set_object(physical, "region");
    json_set(region, "startLine", json_count(span->start.line));
    json_set(region, "startColumn", json_count(span->start.column));
    json_set(region, "endLine", json_count(span->end.line));
    json_set(region, "endColumn", json_count(span->end.column));
    return location;
}

static cJSON *result_of(const Diagnostic *diagnostic)
{
    cJSON *result = cJSON_CreateObject();
    Buffer text = {.memory = console_memory()};
    buffer_format(&text, "%s%s%s", diagnostic->message, diagnostic->help ? "; " : "",
                  diagnostic->help ? diagnostic->help : "");
    json_set(result, "ruleId", cJSON_CreateString(diagnostic_rule_name(diagnostic)));
    json_set(result, "level", cJSON_CreateString(severity_name(diagnostic->severity)));
    set_message(result, "message", buffer_terminated(&text));
    buffer_free(&text);
    json_append(json_set(result, "locations", cJSON_CreateArray()), location_of(&diagnostic->span));

    cJSON *related =
        diagnostic->notes ? json_set(result, "relatedLocations", cJSON_CreateArray()) : NULL;
    uint64_t id = 0;
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        cJSON *location = json_append(related, location_of(&note->span));
        json_set(location, "id", json_count(id++));
        set_message(location, "message", note->message);
    }
    return result;
}

static cJSON *rule_of(const Diagnostic *diagnostic)
{
    const Rule *rule = rule_info(diagnostic->rule);
    cJSON *json = cJSON_CreateObject();
    json_set(json, "id", cJSON_CreateString(diagnostic_rule_name(diagnostic)));
    set_message(json, "shortDescription",
                diagnostic->custom_name ? diagnostic->message : rule->summary);
    set_message(json, "fullDescription", rule->explanation);
    return json;
}

static cJSON *tool_of(const Diagnostics *diagnostics)
{
    cJSON *tool = cJSON_CreateObject();
    cJSON *driver = json_set_object(tool, "driver");
    json_set(driver, "name", cJSON_CreateString("muster"));
    json_set(driver, "version", cJSON_CreateString(MUSTER_VERSION));
    cJSON *rules = json_set(driver, "rules", cJSON_CreateArray());
    Map described = {.memory = console_memory()};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Str name = str_from(diagnostic_rule_name(diagnostics->found.items[i]));
        if (map_get(&described, name)) continue;
        map_put(&described, name, tool);
        json_append(rules, rule_of(diagnostics->found.items[i]));
    }
    map_free(&described);
    return tool;
}

void report_sarif(const Diagnostics *diagnostics, const ReportOptions *options)
{
    FILE *stream = options->stream;
    fputs("{\"$schema\":\"https://json.schemastore.org/"
          "sarif-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\"tool\":",
          stream);
    json_write(stream, tool_of(diagnostics));
    fputs(",\"columnKind\":\"unicodeCodePoints\",\"results\":[", stream);
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        fputs(i > 0 ? ",\n" : "\n", stream);
        json_write(stream, result_of(diagnostics->found.items[i]));
    }
    fputs("\n]}]}\n", stream);
}
