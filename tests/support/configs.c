#include "tests/support/configs.h"

#include "base/class_path.h"
#include "output/config_json.h"

static Project *open_request(const ProjectRequest *request)
{
    Project *project = project_open(test_arena()->memory, request);
    cr_assert(project, "out of memory");
    cr_assert(project->failures.count == 0, "%s", project->failures.items[0]);
    return project;
}

Project *open_project(const char *path, ProjectStage stage)
{
    return open_request(&(ProjectRequest){.paths = STRINGS(path), .stage = stage});
}

bool is_style_rule(RuleId rule)
{
    return strncmp(rule_info(rule)->name, "style/", strlen("style/")) == 0;
}

const char *check_request(FindingFormat *append, ProjectRequest request)
{
    request.stage = STAGE_CHECK;
    Project *project = open_request(&request);
    Buffer out = {.memory = test_arena()->memory};
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *diagnostic = project->diagnostics.found.items[i];
        if (diagnostic->severity >= request.overrides.lowest) append(&out, diagnostic);
    }
    project_free(project);
    out.count -= out.count > 0; // the last separator
    return buffer_finish(&out, test_arena()).start;
}

static const char *without_style(FindingFormat *append, const char *path)
{
    return checked(append, .paths = STRINGS(path), .overrides.ignored = STRINGS("style"));
}

static void append_place(Buffer *out, const Span *span)
{
    if (strcmp(span->source->path, "config.cpp") != 0)
        buffer_format(out, "%s:", span->source->path);
    buffer_format(out, "%u:%u", span->start.line, span->start.column);
}

static void as_rules_at_columns(Buffer *out, const Diagnostic *diagnostic)
{
    buffer_format(out, "%s@", rule_info(diagnostic->rule)->name);
    append_place(out, &diagnostic->span);
    buffer_push(out, ' ');
}

void as_rules(Buffer *out, const Diagnostic *diagnostic)
{
    buffer_format(out, "%s ", diagnostic_rule_name(diagnostic));
}

void as_rules_at_lines(Buffer *out, const Diagnostic *diagnostic)
{
    const Span *span = &diagnostic->span;
    buffer_format(out, "%s@%s", diagnostic_rule_name(diagnostic), span->source->path);
    if (span->source->member) buffer_format(out, "(%s)", span->source->member);
    if (span->start.line > 0) buffer_format(out, ":%u", span->start.line);
    buffer_push(out, ' ');
}

void as_messages(Buffer *out, const Diagnostic *diagnostic)
{
    buffer_format(out, "%s\n", diagnostic->message);
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        buffer_format(out, "%s@", note->message);
        append_place(out, &note->span);
        buffer_push(out, '\n');
    }
    if (diagnostic->help) buffer_format(out, "%s\n", diagnostic->help);
}

const char *findings_in(const char *path)
{
    return without_style(as_rules_at_columns, path);
}

const char *findings(const char *text)
{
    write_files(text);
    return findings_in("config.cpp");
}

const char *rules_broken(const char *text)
{
    write_files(text);
    return without_style(as_rules, "config.cpp");
}

const char *reported(const char *path)
{
    return checked(as_rules_at_lines, .paths = STRINGS(path));
}

const char *messages(const char *text)
{
    write_files(text);
    return without_style(as_messages, "config.cpp");
}

const char *value_in(const char *path, const char *query)
{
    Project *project = open_project(path, STAGE_MERGE);
    Found found = {.class = &project->main->tree->root};
    for (Str rest = str_from(query), name; class_path_next(&rest, &name);)
        found = class_find(found.class, name);
    cJSON *json = found.entry || found.class ? json_from_member(test_arena()->memory, found) : NULL;
    char *printed = cJSON_PrintUnformatted(json);
    const char *result = text_of("%s", printed ? printed : "absent");
    cJSON_free(printed);
    cJSON_Delete(json);
    project_free(project);
    return result;
}

const char *value_at(const char *text, const char *query)
{
    write_files(text);
    return value_in("config.cpp", query);
}

const char *preprocessed(const char *text)
{
    write_files(text);
    Project *project = open_project("config.cpp", STAGE_READ);
    const char *result =
        arena_string(test_arena(), str_trim(project->units.items[0]->config.file->text));
    project_free(project);
    return result;
}

const char *in_ambient(const char *entries)
{
    return text_of(
        "class SoundRing { areaSpawnRadius = 60; areaMaxRadius = 90; spawnCircleRadius = 15; "
        "spawnInterval = 1; class Species {}; };\n"
        "class SoundSpecies { maxCircleCount = \"4 * (1 - sea)\"; maxWorldCount = 6; cost = 1; "
        "spawnCount = 1; groupSpawnRadius = 2; };\n"
        "class CfgWorlds { class Isle { class AmbientA3 {\n%s\n}; }; };\n",
        entries);
}

const char *in_ring(const char *entries)
{
    return in_ambient(text_of("maxCost = 100; class Near: SoundRing {\n%s\n};", entries));
}

const char *in_species(const char *entries)
{
    return in_ring(text_of("class Species { class Rabbit_F: SoundSpecies {\n%s\n}; };", entries));
}

Str compiled(const char *text)
{
    write_files(text);
    Project *project = open_project("config.cpp", STAGE_COMPILE);
    cr_assert(project_count(project, SEVERITY_ERROR) == 0, "%s", findings_in("config.cpp"));
    Buffer out = {.memory = test_arena()->memory};
    project_write_bundle(project, &out);
    project_free(project);
    return buffer_finish(&out, test_arena());
}

void check_cases(const char *(*function)(const char *), const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *actual = function(cases[i].input);
        cr_expect(strcmp(actual, cases[i].expected) == 0,
                  "\n   input: %.500s\n     got: %.500s\nexpected: %s", cases[i].input, actual,
                  cases[i].expected);
    }
}
