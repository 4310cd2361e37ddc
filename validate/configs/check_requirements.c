// requiredAddons[]
#include "validate/configs/checks.h"

#include "base/suggest.h"

enum { MOST_SUGGESTIONS = 1000 }; // as each compares the name with all others

static void report_missing(const Addons *addons, const Requirement *requirement,
                           Diagnostics *diagnostics)
{
    Suggestion suggestion = {.typed = requirement->name};
    for (size_t i = 0; i < addons->all.count && diagnostics->found.count < MOST_SUGGESTIONS; i++) {
        const CfgBody *patches = addons->all.items[i]->patches;
        for (size_t j = 0; patches && j < patches->count; j++)
            suggest_consider(&suggestion, cfg_name(&patches->entries[j]));
    }
    Diagnostic *diag = diag_report(diagnostics, RULE_ADDON_MISSING_REQUIREMENT, requirement->place,
                                   "no loaded addon is named '%.*s'", STR_ARG(requirement->name));
    diag_label(diag, "the game shows a warning when it starts");
    diag_help(diag,
              "this must be a class in CfgPatches; if another mod has it, load that with --base");
    if (suggestion.distance <= 2) diag_suggest(diag, suggestion.best);
}

static void report_circle(const Addon *addon, const Requirement *requirement,
                          Diagnostics *diagnostics)
{
    Diagnostic *diag =
        diag_report(diagnostics, RULE_ADDON_CIRCULAR_REQUIREMENT, requirement->place,
                    "'%.*s' requires '%.*s', which in turn needs '%.*s' to be loaded first",
                    STR_ARG(addon->name), STR_ARG(requirement->name), STR_ARG(addon->name));
    diag_note(diag, requirement->addon->name, "the other end of the circle");
}

size_t check_requirements(const Addons *addons, bool has_everything, Diagnostics *diagnostics)
{
    Map unchecked = {diagnostics->arena->memory, .ignores_case = true};
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        for (size_t j = 0; !addon->is_base && j < addon->requirement_count; j++) {
            const Requirement *requirement = &addon->requirements[j];
            if (requirement->closes_circle) report_circle(addon, requirement, diagnostics);
            if (requirement->addon || addon->is_optional) continue;
            if (has_everything) {
                report_missing(addons, requirement, diagnostics);
            } else {
                map_put(&unchecked, requirement->name, &unchecked);
            }
        }
    }
    const size_t count = unchecked.count;
    map_free(&unchecked);
    return count;
}
