#include "project/findings/coverage.h"

#include <assert.h>

PRINTF_LIKE(3) static void omit(Arena *arena, Coverage *coverage, const char *format, ...)
{
    assert(coverage->omission_count < MOST_OMISSIONS);
    va_list arguments;
    va_start(arguments, format);
    const char *omission = arena_vformat(arena, format, arguments);
    va_end(arguments);
    if (omission) coverage->omissions[coverage->omission_count++] = omission;
}

static void omit_for_mod(Arena *arena, const Project *project, Coverage *coverage)
{
    const size_t addons = project->unchecked_addons;
    const size_t requirements = project->main ? project->main->unchecked_requirements : 0;
    if (addons > 0) {
        omit(arena, coverage,
             "how %zu addon%s with the others, because of a missing include or broken braces",
             addons, addons == 1 ? " merges" : "s merge");
    }
    if (requirements > 0) {
        omit(arena, coverage,
             "%zu requirement%s on the game or other mods, and what is "
             "inherited from them; --base PATH loads them",
             requirements, plural(requirements));
    }
}

static void omit_for_server(Arena *arena, const Project *project, Coverage *coverage)
{
    const ServerGaps *gaps = &project->server_gaps;
    size_t old = 0;
    for (size_t i = 0; i < project->units.count; i++) old += project->units.items[i]->is_too_old;
    if (project->unchecked_loadouts)
        omit(arena, coverage, "the patrols' loadouts; check a folder that holds Loadouts too");
    if (gaps->lacks_patrols) {
        omit(arena, coverage,
             "what quest AI inherits; check a folder that holds the server's one "
             "AIPatrolSettings.json too");
    }
    if (gaps->unmatched_quests > 0) {
        omit(arena, coverage,
             "the objectives of %zu quest%s, since not all files in Quests/Objectives were read",
             gaps->unmatched_quests, plural(gaps->unmatched_quests));
    }
    if (old > 0) {
        omit(arena, coverage,
             "the keys of %zu quest file%s of an older ConfigVersion; the server upgrades such a "
             "file when it loads it",
             old, plural(old));
    }
    if (gaps->private_files > 0) {
        omit(arena, coverage, "%zu file%s with a player's id in the name; name one to check it",
             gaps->private_files, plural(gaps->private_files));
    }
}

static void omit_for_references(Arena *arena, const Project *project, Coverage *coverage)
{
    const size_t files = project->unchecked_files;
    const size_t strings = project->unchecked_strings;
    const size_t paths = project->outside_paths;
    const size_t addons = project->unplaced_addons;
    if (files > 0) {
        omit(arena, coverage, "%zu reference%s to files of a sort that this tree leaves out", files,
             plural(files));
    }
    if (strings > 0) {
        omit(arena, coverage, "%zu string%s whose table is left out or cannot be read", strings,
             plural(strings));
    }
    if (addons > 0) {
        omit(arena, coverage,
             "the paths in %zu addon%s whose prefix is not known; a $PBOPREFIX$ file gives it",
             addons, plural(addons));
    }
    if (paths > 0) {
        omit(arena, coverage, "%zu path%s into the game or other mods; --base PATH loads them",
             paths, plural(paths));
    }
}

Coverage project_coverage(Arena *arena, const Project *project)
{
    Coverage coverage = {0};
    size_t configs = 0;
    size_t maps = 0;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!unit_is_checked(unit)) continue;
        const CfgFile *config = unit_config(unit);
        coverage.files += unit->type == UNIT_MAP ? map_parts_count(unit->map.parts) : 1;
        coverage.skipped_statements += config ? config->skipped_statements : 0;
        configs += config && config->first_gap;
        maps += unit->type == UNIT_MAP && unit->map.lacks_shaders;
    }
    coverage.partial_files = configs + maps;

    if (configs > 0) {
        const size_t skipped = coverage.skipped_statements;
        const char *statements =
            skipped == 0 ? ""
                         : arena_format(arena, ", and %zu statement%s that may use a macro",
                                        skipped, plural(skipped));
        omit(arena, &coverage,
             "base classes%s, in %zu config%s with a missing include; -I supplies headers",
             statements ? statements : "", configs, plural(configs));
    }
    omit_for_mod(arena, project, &coverage);
    omit_for_references(arena, project, &coverage);
    if (project->unchecked_starts)
        omit(arena, &coverage,
             "which patrols start in danger, since cfgeffectarea.json or AILocationSettings.json "
             "cannot be read");
    omit_for_server(arena, project, &coverage);
    if (maps > 0) {
        omit(arena, &coverage,
             "which brushes are water, lava or fog, in %zu map%s; "
             "--shaders supplies the game's shaders",
             maps, plural(maps));
    }
    return coverage;
}
