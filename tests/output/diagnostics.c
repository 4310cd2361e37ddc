// The formats of diagnostics, as a front end without streams uses them.
#include "output/diagnostics/formats.h"
#include "tests/support/configs.h"

SUITE(diagnostics_output);

static Project *project_with_findings(size_t count)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++) text = text_of("%sclass A%zu: Gone%zu {};\n", text, i, i);
    Project *project = open_project(write_file("config.cpp", text), STAGE_CHECK);
    cr_assert(project->diagnostics.found.count >= count);
    return project;
}

static const char *formatted(const Project *project, DiagnosticsOptions options)
{
    Buffer out = {.memory = test_arena()->memory};
    diagnostics_append(&out, &project->diagnostics, &options);
    return buffer_finish(&out, test_arena()).start;
}

Test(diagnostics_output, the_terminal_format_has_colour_only_when_asked)
{
    Project *project = project_with_findings(1);
    expect_contains(formatted(project, (DiagnosticsOptions){.has_colour = true}),
                    "\x1b[0;1;31merror[");
    expect_contains(formatted(project, (DiagnosticsOptions){0}), "error[config/unknown-base]: ");
    expect_lacks(formatted(project, (DiagnosticsOptions){0}), "\x1b");
    project_free(project);
}

static void collect(void *collected, Str text)
{
    cr_expect(text.length < 20 << 10, "%zu bytes were held", text.length);
    buffer_append(collected, text);
}

Test(diagnostics_output, a_drained_buffer_stays_small_and_gives_the_same_text)
{
    Project *project = project_with_findings(600);
    const Coverage coverage = project_coverage(test_arena(), project);
    for (DiagnosticsFormat format = 0; format <= DIAGNOSTICS_SARIF; format++) {
        DiagnosticsOptions options = {.format = format, .shows_all = true, .coverage = &coverage};
        const char *whole = formatted(project, options);
        cr_assert(strlen(whole) > 40 << 10);

        Buffer collected = {.memory = test_arena()->memory};
        options.drain = collect;
        options.drain_context = &collected;
        collect(&collected, str_from(formatted(project, options)));
        expect_text(buffer_finish(&collected, test_arena()).start, whole);
    }
    project_free(project);
}
