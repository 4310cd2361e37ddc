#include "tests/support/configs.h"

#include "output/config_json.h"

Project *open_project(const char *path, ProjectStage stage)
{
    Project *project =
        project_open(test_arena()->memory, &(ProjectRequest){{&path, 1}, .stage = stage});
    cr_assert(project && project->failures.count == 0, "cannot open %s", path);
    return project;
}

bool is_style_rule(RuleId rule)
{
    return strncmp(rule_info(rule)->name, "style/", strlen("style/")) == 0;
}

static const char *describe(const char *path, void (*append)(Buffer *, const Diagnostic *))
{
    Project *project = open_project(path, STAGE_CHECK);
    Buffer out = {.memory = test_arena()->memory};
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *diagnostic = project->diagnostics.found.items[i];
        if (!is_style_rule(diagnostic->rule)) append(&out, diagnostic);
    }
    project_free(project);
    out.count -= out.count > 0;
    return buffer_finish(&out, test_arena()).start;
}

static void append_place(Buffer *out, const Span *span)
{
    if (strcmp(span->source->path, "config.cpp") != 0)
        buffer_format(out, "%s:", span->source->path);
    buffer_format(out, "%u:%u", span->start.line, span->start.column);
}

static void append_finding(Buffer *out, const Diagnostic *diagnostic)
{
    buffer_format(out, "%s@", rule_info(diagnostic->rule)->name);
    append_place(out, &diagnostic->span);
    buffer_push(out, ' ');
}

static void append_rule(Buffer *out, const Diagnostic *diagnostic)
{
    buffer_format(out, "%s ", rule_info(diagnostic->rule)->name);
}

static void append_messages(Buffer *out, const Diagnostic *diagnostic)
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
    return describe(path, append_finding);
}

const char *findings(const char *text)
{
    write_files(text);
    return findings_in("config.cpp");
}

const char *rules_broken(const char *text)
{
    write_files(text);
    return describe("config.cpp", append_rule);
}

const char *reported(const char *arguments)
{
    return shell(text_of("muster check --notes --format gcc %s | "
                         "sed -E 's/^([^:]*(:[0-9]+)?).*\\[(.*)\\]$/\\3@\\1/' | paste -sd ' ' | "
                         "tr -d '\\n'",
                         arguments))
        .out;
}

const char *messages(const char *text)
{
    write_files(text);
    return describe("config.cpp", append_messages);
}

const char *value_in(const char *path, const char *query)
{
    Project *project = open_project(path, STAGE_MERGE);
    const Found found = class_find_path(&project->main->tree->root, str_from(query));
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
    const char *result = arena_string(test_arena(), str_trim(project->units.items[0]->file->text));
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
