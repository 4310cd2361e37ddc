#include "cli/run/runnable.h"

#include "base/limits.h"
#include "cli/console.h"
#include "cli/preconditions.h"
#include "output/diagnostics/formats.h"

ExitStatus conclude_run_error(const Arguments *arguments, const Project *project, RunError error)
{
    if (!error.kind) return STATUS_FINE;
    if (!error.message) return STATUS_CANNOT_WORK;
    if (error.kind == RUN_BAD_REQUEST) return usage_error(arguments, "%s", error.message);
    if (error.kind == RUN_HAS_ERRORS) report_aside(project, SEVERITY_ERROR);
    complain("%s", error.message);
    return error.kind == RUN_IMPOSSIBLE ? STATUS_CANNOT_WORK : STATUS_FAULTY_INPUT;
}

// An input that cannot be read is reported as every command reports it.
static ExitStatus conclude_search(const Arguments *arguments, const Project *project,
                                  RunError error, const char *warning)
{
    if (error.kind == RUN_SEVERAL_PATROL_FILES) return complain_of_several_patrol_files(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (warning) complain("%s", warning);
    return conclude_run_error(arguments, project, error);
}

// The scenario's own warnings say why a result may not be what was asked for, so they are shown in
// full. Other findings are only counted.
static void print_findings(const Project *project, bool of_wildlife, bool of_patrols)
{
    const Source *scenario = project->scenario_unit ? project->scenario_unit->source : NULL;
    Diagnostics own = project->diagnostics;
    own.found.items = NULL;
    own.found.count = own.found.capacity = 0;
    size_t others = 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        Diagnostic *finding = project->diagnostics.found.items[i];
        if (scenario && finding->span.source == scenario) {
            VEC_PUSH(console_memory(), &own.found, finding);
        } else if (!project->patrols || finding->span.source != project->patrol_source) {
            others += finding->severity >= SEVERITY_WARNING;
        }
    }
    if (project->scenario)
        print_diagnostics(stderr, &own, (DiagnosticsOptions){.lowest = SEVERITY_WARNING});
    VEC_FREE(console_memory(), &own.found);
    if (of_patrols) report_patrol_findings(project);
    if (of_wildlife && others > 0)
        complain("'muster check' has %zu finding%s for this input", others, plural(others));
}

ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, RunChoice choice,
                            Runnable *runnable)
{
    const RunError error = runnable_find(arguments->arena, project, choice, runnable);
    const ExitStatus status = conclude_search(arguments, project, error, runnable->warning);
    if (status != STATUS_FINE) return status;
    if (project->scenario) print_findings(project, true, true);
    if (runnable->compiled) print_findings(project, runnable->ambient, runnable->patrols);
    return STATUS_FINE;
}

ExitStatus require_patrols(const Arguments *arguments, const Project *project,
                           const PatrolSet **patrols)
{
    return conclude_search(arguments, project,
                           runnable_find_patrols(arguments->arena, project, patrols), NULL);
}

bool read_count_in(const Arguments *arguments, const Option *option, const char *word, Str text,
                   uint32_t *count)
{
    int64_t value = 0;
    if (number_parse_integer(str_trim(text), &value) && value >= 0 && value <= LIMIT_COUNT) {
        *count = (uint32_t)value;
        return true;
    }
    usage_error(arguments, "cannot use --%s '%s': a count is a whole number from 0 to a million",
                option->name, word);
    return false;
}

// A count for one class wins over a count for all, wherever it stands.
bool read_object_counts(const Arguments *arguments, const Option *option, const PatrolSet *patrols,
                        uint32_t unless_given, ObjectCounts *objects)
{
    const StringList words = argument_values(arguments, option);
    uint32_t count = unless_given;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!strchr(word, '=') && !read_count_in(arguments, option, word, str_from(word), &count))
            return false;
    }
    if (!object_counts_init(objects, arguments->arena, patrols, count)) return false;
    for (size_t i = 0; i < words.count; i++) {
        Str text = str_from(words.items[i]);
        if (!str_contains(text, '=')) continue;
        const Str name = str_trim(str_cut(&text, '='));
        if (!read_count_in(arguments, option, words.items[i], text, &count)) return false;
        const RunError error = object_counts_set(objects, arguments->arena, name, count);
        if (conclude_run_error(arguments, NULL, error) != STATUS_FINE) return false;
    }
    return true;
}
