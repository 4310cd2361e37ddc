// Pairs the parts of two versions: their patrol settings, their merged configs, and their other
// files by the path below the operand.
#include "analysis/differences/differences.h"

#include "analysis/differences/comparers.h"
#include "base/path.h"

static bool is_one_file(Version version)
{
    return version.project->units.count > 0 && version.project->units.items[0]->is_named;
}

static Str path_below(Version version, const Unit *unit)
{
    Str rest = str_from(unit->path);
    path_within(str_from(unit->path), path_trimmed(str_from(version.path)), &rest);
    return rest;
}

// What can be read

// A config that is in doubt may hide classes, which would show as removed.
static bool has_unclear_config(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->is_ignored || unit->is_base || (unit->kind == KIND_ASSET && !unit->is_named))
            continue;
        if (unit->type == UNIT_PBO && unit->is_broken) return true;
        if (unit->type == UNIT_CONFIG && (!unit->config.file || unit->config.file->is_malformed))
            return true;
    }
    return false;
}

static bool is_clear_json(JsonDocument document)
{
    return document.root && !document.is_malformed;
}

static bool game_reads(JsonDocument document, const Source *source)
{
    return is_clear_json(document) && !document.has_faults && source->mark_bytes == 0;
}

// A server's own files are still compared if one of its mods cannot be read.
bool version_is_unclear(Version version)
{
    const Project *project = version.project;
    if (project->has_broken_settings) return true;
    if (project->patrol_file_count > 0) return !project->patrols;
    const Unit *first = is_one_file(version) ? project->units.items[0] : NULL;
    if (first && first->type == UNIT_JSON) return !is_clear_json(first->json);
    return has_unclear_config(project);
}

// Patrol settings

static const Unit *patrol_unit(const Project *project)
{
    Unit *const *unit = project->units.items;
    while ((*unit)->type != UNIT_PATROLS || (*unit)->patrols.set != project->patrols) unit++;
    return *unit;
}

static void note_if_unloadable(Changes *changes, const char *which, const Project *project)
{
    const Unit *unit = patrol_unit(project);
    bool loads = !unit->patrols.file->document.has_faults && unit->source->mark_bytes == 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        loads &= finding->span.source != unit->source || (finding->rule != RULE_PATROL_WRONG_TYPE &&
                                                          finding->rule != RULE_PATROL_NO_VERSION);
    }
    if (!loads)
        changes_note(changes,
                     "The game cannot load the %s patrol settings, so this compares what they were "
                     "meant to do; 'muster check' shows why.",
                     which);
}

// The path by which the AISettings.json that its patrols inherit from is compared; or empty.
static Str ai_settings_path(Version version)
{
    const Source *source = patrol_unit(version.project)->patrols.ai_settings;
    for (size_t i = 0; source && i < version.project->units.count; i++) {
        const Unit *unit = version.project->units.items[i];
        if (unit->source == source) return path_below(version, unit);
    }
    return STR("");
}

// What a version without an AISettings.json inherits is not known, so it borrows the other's.
static void compare_inheriting(Changes *changes, Version old, Version new)
{
    PatrolUnit before = patrol_unit(old.project)->patrols;
    PatrolUnit after = patrol_unit(new.project)->patrols;
    PatrolUnit *borrower = before.ai_settings ? &after : &before;
    const PatrolUnit *lender = before.ai_settings ? &before : &after;
    PatrolFile file = *borrower->file;
    if (lender->ai_settings && !borrower->ai_settings) {
        file.ai_settings = lender->file->ai_settings;
        borrower->file = &file;
        if (!is_one_file(old) && !is_one_file(new))
            changes_note(changes,
                         "Only the %s version has an AISettings.json without errors, so the "
                         "patrols of both are compared with its values.",
                         lender == &before ? "old" : "new");
    }
    const Str path = ai_settings_path(new);
    const bool is_paired = path.length > 0 && str_equal_nocase(path, ai_settings_path(old));
    compare_patrol_settings(changes, &before, &after,
                            is_paired ? change_path(changes->arena, "", path) : NULL);
}

static void compare_servers(Changes *changes, Version old_version, Version new_version)
{
    const Project *old = old_version.project;
    const Project *new = new_version.project;
    note_if_unloadable(changes, "old", old);
    note_if_unloadable(changes, "new", new);
    if (old->mission.state == MISSION_LIVE && new->mission.state == MISSION_LIVE)
        changes_compare(changes, (Change){.holder = "",
                                          .name = STR("Mission"),
                                          .old = datum_string(old->mission.live),
                                          .new = datum_string(new->mission.live)});
    compare_inheriting(changes, old_version, new_version);
}

// Other files, by their paths

typedef struct {
    Str path;
    const Unit *unit;
    const Assembly *assembly; // or NULL, for JSON
} Part;

typedef struct {
    VEC(Part) list;
    Map by_path;
} Parts;

static Part part_of_assembly(Version version, const Assembly *assembly)
{
    const Unit *unit = assembly->units.items[assembly->units.count - 1];
    const bool is_merged = assembly->is_mod || unit->is_named;
    return (Part){.path = is_merged ? STR("") : path_below(version, unit),
                  .unit = unit,
                  .assembly = assembly};
}

// The merged tree has the empty path, and so has JSON that was named.
static Parts parts_of(Memory *memory, Version version, bool with_configs, bool with_json)
{
    const Project *project = version.project;
    Parts parts = {.by_path = {.memory = memory, .ignores_case = true}};
    if (with_configs && project->main)
        VEC_PUSH(memory, &parts.list, part_of_assembly(version, project->main));
    for (size_t i = 0; with_configs && i < project->assemblies.count; i++) {
        const Assembly *assembly = project->assemblies.items[i];
        if (assembly != project->main)
            VEC_PUSH(memory, &parts.list, part_of_assembly(version, assembly));
    }
    for (size_t i = 0; with_json && i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type != UNIT_JSON || unit->is_ignored) continue;
        const Str path = unit->is_named ? STR("") : path_below(version, unit);
        VEC_PUSH(memory, &parts.list, (Part){.path = path, .unit = unit});
    }
    for (size_t i = 0; i < parts.list.count; i++)
        map_put(&parts.by_path, parts.list.items[i].path, &parts.list.items[i]);
    return parts;
}

// Other JSON in a server's folder may be about its players.
static bool is_shown(const Part *part)
{
    return part->assembly || part->unit->is_named || file_kinds[part->unit->kind].schema;
}

static Datum state_of_json(const Unit *unit)
{
    return datum_summary(unit->source && game_reads(unit->json, unit->source)
                             ? STR("a file")
                             : STR("a file that cannot be loaded"));
}

static bool has_same_text(const Unit *a, const Unit *b)
{
    return a->source && b->source && str_equal(a->source->text, b->source->text);
}

// Either may be NULL. Returns false if they differ and are not shown.
static bool compare_parts(Changes *changes, const Part *old, const Part *new)
{
    const Part *any = new ? new : old;
    const bool are_alike = old && new && !old->assembly == !new->assembly;
    const bool are_json = are_alike && !any->assembly;
    const bool changes_state = are_json && any->path.length > 0 &&
                               changes_compare(changes, (Change){.holder = "",
                                                                 .name = any->path,
                                                                 .old = state_of_json(old->unit),
                                                                 .new = state_of_json(new->unit)});
    if (are_json && has_same_text(old->unit, new->unit)) return true;
    if (!is_shown(any)) return changes_state;
    if (!are_alike) {
        const Datum summary = datum_summary(any->path.length > 0 ? STR("a file") : STR("a mod"));
        const Datum absent = {.kind = DATUM_ABSENT};
        changes_compare(changes, (Change){.holder = "",
                                          .name = any->path.length > 0 ? any->path : STR("Addons"),
                                          .old = new ? absent : summary,
                                          .new = new ? summary : absent});
    } else if (any->assembly) {
        compare_assemblies(changes, change_path(changes->arena, "", any->path), old->assembly,
                           new->assembly);
    } else if (is_clear_json(old->unit->json) && is_clear_json(new->unit->json)) {
        compare_documents(changes, any->path, old->unit, new->unit);
    } else if (!changes_state) {
        changes_note(changes, "'%.*s' differs, but cannot be read; 'muster check' shows why.",
                     STR_ARG(any->path));
    }
    return true;
}

static void compare_files(Changes *changes, Version old, Version new, bool with_configs)
{
    Memory *memory = changes->arena->memory;
    const bool with_json = is_one_file(old) == is_one_file(new);
    Parts before = parts_of(memory, old, with_configs, with_json);
    Parts after = parts_of(memory, new, with_configs, with_json);
    const bool is_lone_pair =
        before.list.count == 1 && after.list.count == 1 && (is_one_file(old) || is_one_file(new));
    size_t left_out = 0;
    for (size_t i = 0; i < after.list.count && !changes_have_ended(changes); i++) {
        const Part *part = &after.list.items[i];
        const Part *earlier =
            is_lone_pair ? before.list.items : map_get(&before.by_path, part->path);
        left_out += !compare_parts(changes, earlier, part);
    }
    for (size_t i = 0; i < before.list.count && !is_lone_pair && !changes_have_ended(changes);
         i++) {
        const Part *part = &before.list.items[i];
        if (!map_get(&after.by_path, part->path)) left_out += !compare_parts(changes, part, NULL);
    }
    if (left_out > 0)
        changes_note(changes, "Not compared: %zu other JSON file%s with other text.", left_out,
                     plural(left_out));
    VEC_FREE(memory, &before.list);
    VEC_FREE(memory, &after.list);
    map_free(&before.by_path);
    map_free(&after.by_path);
}

static void note_config_doubts(Changes *changes, const char *which, const Project *project)
{
    bool has_errors = false;
    bool lacks_include = false;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!unit_config(unit) || !unit_is_checked(unit)) continue;
        has_errors |= unit->is_broken;
        lacks_include |= unit->config.file->first_gap != NULL;
    }
    if (lacks_include) {
        changes_note(changes,
                     "The %s version lacks an included file, so what depends on that is not "
                     "compared; -I says where it is.",
                     which);
    } else if (has_errors) {
        changes_note(changes,
                     "The %s version has errors, so this compares what it was meant to be; 'muster "
                     "check' shows them.",
                     which);
    }
}

// The whole

// What a version chiefly is, or NULL if it has nothing to compare.
static const char *subject_of(const Project *project)
{
    if (project->patrols) return "patrol settings";
    if (project->main) return "class configs";
    for (size_t i = 0; i < project->units.count; i++) {
        if (project->units.items[i]->type == UNIT_JSON) return "other JSON";
    }
    return NULL;
}

bool differences_find(Changes *changes, Version old, Version new)
{
    const char *before = subject_of(old.project);
    const char *after = subject_of(new.project);
    if (!before || !after)
        return refuse(changes->refusal, REFUSAL_UNANSWERABLE,
                      "there is nothing to compare in '%s': no patrol settings, class configs or "
                      "JSON",
                      before ? new.path : old.path);
    if (strcmp(before, after) != 0)
        return refuse(changes->refusal, REFUSAL_UNANSWERABLE,
                      "'%s' has %s and '%s' has %s, so they cannot be compared", old.path, before,
                      new.path, after);

    const bool is_server = old.project->patrols != NULL;
    if (is_server) compare_servers(changes, old, new);
    if (is_server && (is_one_file(old) || is_one_file(new))) return !changes_have_ended(changes);

    const bool with_configs = !has_unclear_config(old.project) && !has_unclear_config(new.project);
    if (with_configs) {
        note_config_doubts(changes, "old", old.project);
        note_config_doubts(changes, "new", new.project);
    } else {
        changes_note(changes, "Not compared: the class configs, since one cannot be read; 'muster "
                              "check' shows which.");
    }
    compare_files(changes, old, new, with_configs);
    return !changes_have_ended(changes);
}
