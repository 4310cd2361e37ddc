#include "project/findings/baseline_scope.h"

#include "base/path.h"

static bool is_fully_judged(const Unit *unit)
{
    return unit_config(unit) ? unit_is_whole(unit) : !unit->is_broken;
}

// A member of an archive has the path of the archive.
static void add_unit(BaselineScope *scope, Unit *unit)
{
    const char *real = os_real_path(scope->arena, unit->source ? unit->source->path : unit->path);
    if (!real) return;
    const Str places[] = {str_from(real), path_folder(str_from(real))};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!map_get(&scope->units, places[i]) || !is_fully_judged(unit))
            map_put(&scope->units, places[i], unit);
    }
}

// What the map has for the path, or for the nearest folder above it. NULL if nothing.
static const void *nearest(const Map *map, Str path)
{
    while (!map_get(map, path) && path_folder(path).length < path.length) path = path_folder(path);
    return map_get(map, path);
}

// Whether a folder beside a checked addon has a config that was not checked.
static bool leaves_out_addon(const BaselineScope *scope, const Unit *unit, Map *seen)
{
    Arena *arena = scope->arena;
    const char *real = os_real_path(arena, unit->source->path);
    if (!real) return false;
    const Str own = unit->source->member ? str_from(real) : path_folder(str_from(real));
    const char *parent = arena_string(arena, path_folder(own));
    if (!parent || map_get(seen, str_from(parent))) return false;
    map_put(seen, str_from(parent), seen);

    OsListing listing;
    os_list_folder(arena, parent, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        const Str name = str_from(listing.entries[i].name);
        const char *other = arena_format(arena, "%s/%s%s", parent, name.start,
                                         path_has_extension(name, ".pbo") ? "" : "/config.cpp");
        other = other ? os_real_path(arena, other) : NULL;
        if (other && !map_get(&scope->units, str_from(other))) return true;
    }
    return false;
}

static bool has_all_addons(const BaselineScope *scope)
{
    const Project *project = scope->project;
    Map seen = {.memory = scope->arena->memory};
    bool has_all = true;
    for (size_t i = 0; has_all && i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const bool is_addon = unit_is_addon(unit) || (unit->is_named && unit_config(unit));
        if (is_addon && unit->source && unit_is_checked(unit))
            has_all = !leaves_out_addon(scope, unit, &seen);
    }
    map_free(&seen);
    return has_all;
}

BaselineScope baseline_scope_new(Arena *arena, const Project *project, StringList operands)
{
    const Map empty = {.memory = arena->memory};
    BaselineScope scope = {
        .arena = arena, .project = project, .read = empty, .units = empty, .folders = empty};
    const Map *files = &project->files.files;
    for (size_t i = 0; i < files->capacity; i++) {
        const char *real = files->slots[i].key ? os_real_path(arena, files->slots[i].key) : NULL;
        if (real) map_put(&scope.read, str_from(real), files->slots[i].value);
    }
    for (size_t i = 0; i < operands.count; i++) {
        const bool is_folder = os_status(operands.items[i]).kind == OS_FOLDER;
        const char *real = is_folder ? os_real_path(arena, operands.items[i]) : NULL;
        if (real) map_put(&scope.folders, str_from(real), arena);
    }
    for (size_t i = 0; i < project->units.count; i++) {
        if (unit_is_checked(project->units.items[i])) add_unit(&scope, project->units.items[i]);
    }
    scope.has_chosen_map = project->request.map_name != NULL;
    scope.is_whole_mod = has_all_addons(&scope);
    return scope;
}

void baseline_scope_free(BaselineScope *scope)
{
    map_free(&scope->read);
    map_free(&scope->units);
    map_free(&scope->folders);
}

static bool is_switched_on(const Settings *settings, const char *name)
{
    for (size_t i = 0; i < settings->custom_rules.count; i++) {
        const CustomRule *rule = &settings->custom_rules.items[i];
        if (strcmp(rule->name, name) == 0)
            return rule->severity != SEVERITY_OFF && !rule->has_run_away;
    }
    const Rule *rule = rule_named(str_from(name));
    return rule && settings->levels[rule->id] != SEVERITY_OFF;
}

// Whether all was loaded that the rule compares a file with.
static bool has_what_it_needs(const BaselineScope *scope, const char *name)
{
    const Project *project = scope->project;
    const Assembly *mod = project->main;
    const Rule *rule = rule_named(str_from(name));
    const bool needs_base = rule == rule_info(RULE_ADDON_MISSING_REQUIREMENT) ||
                            rule == rule_info(RULE_ADDON_BASE_CHANGED) ||
                            rule == rule_info(RULE_AMBIENT_UNKNOWN_SPECIES);
    if (needs_base && !(mod && mod->has_everything)) return false;
    if (rule == rule_info(RULE_ADDON_MISSING_FILE) && project->unchecked_files > 0) return false;
    if (rule == rule_info(RULE_ADDON_MISSING_STRING) && project->unchecked_strings > 0)
        return false;
    if (rule_name_matches(name, STR("addon")))
        return mod && mod->is_mod && scope->is_whole_mod && project->unchecked_addons == 0 &&
               project_is_complete(project);
    if (rule_name_matches(name, STR("map"))) return !scope->has_chosen_map;
    if (rule_name_matches(name, STR("quest"))) return project->server_gaps.unmatched_quests == 0;
    return !project->unchecked_loadouts || rule != rule_info(RULE_PATROL_MISSING_FILE);
}

// The path itself, or else the archive or folder above it that exists. NULL if memory ran out.
static const char *nearest_existing(Arena *arena, Str path)
{
    const char *existing = arena_string(arena, path);
    while (existing && os_status(existing).kind == OS_MISSING &&
           path_folder(path).length < path.length) {
        path = path_folder(path);
        existing = arena_string(arena, path);
    }
    return existing;
}

// A header may have findings that only some of its includers bring out.
static bool has_all_includers(const BaselineScope *scope, const char *file)
{
    if (map_get(&scope->units, str_from(file)) || !scope->project->main) return true;
    return scope->is_whole_mod && scope->project->unchecked_addons == 0;
}

Recheck baseline_scope_recheck(const BaselineScope *scope, Str path, const char *rule,
                               const Source **source)
{
    const char *file = nearest_existing(scope->arena, path);
    if (!file) return RECHECK_NONE;
    const bool is_in_named_folder = nearest(&scope->folders, path) != NULL;
    const bool is_gone = os_status(file).kind == OS_FOLDER;
    if (is_gone) return is_in_named_folder ? RECHECK_FULL : RECHECK_NONE;

    const File *read = map_get(&scope->read, str_from(file));
    const Unit *unit = nearest(&scope->units, str_from(file));
    if (!read || !(unit || is_in_named_folder)) return RECHECK_NONE;
    const Settings *settings = unit ? unit->settings : scope->project->settings.items[0];
    if (!is_switched_on(settings, rule) || settings_exclude(settings, scope->arena->memory, file))
        return RECHECK_NONE;

    if ((!unit || is_fully_judged(unit)) && has_all_includers(scope, file) &&
        has_what_it_needs(scope, rule))
        return RECHECK_FULL;
    *source = read->source;
    return read->source ? RECHECK_PART : RECHECK_NONE;
}
