// The part of the pipeline for class configs.
#include "project/steps.h"

#include "base/path.h"
#include "compile/configs/places.h"
#include "parser/config/binary.h"
#include "parser/config/json_form.h"
#include "parser/config/read.h"
#include "parser/preprocessor/lexical.h"
#include "project/files/sniffing.h"
#include "validate/configs/checks.h"

// Reading

// Of a base, only what keeps all of it from being loaded is worth saying.
static bool is_not_damage(const void *context, Diagnostic *finding)
{
    (void)context;
    return finding->rule != RULE_INPUT_DAMAGED;
}

void pbo_read(Unit *unit, Project *project)
{
    const Archive *archive = unit->pbo;
    const bool is_checked = project->request.stage >= STAGE_CHECK && !unit->is_base;
    unit->source = archive->source;
    if (!archive->source) {
        unit->failure = archive->fault;
    } else if (archive->fault) {
        const char *pointer = lfs_pointer_fault(archive->source->bytes);
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, unit_whole_file(unit, unit->path, NULL),
                    "this PBO cannot be read: %s", pointer ? pointer : archive->fault);
    } else if (is_checked && !pbo_checksum_holds(&archive->pbo)) {
        diag_report(&unit->diagnostics, RULE_INPUT_CHECKSUM,
                    unit_whole_file(unit, unit->path, NULL),
                    "this PBO does not match its checksum");
    }
    unit->is_broken = unit_has_errors(unit);
}

static const CfgFile *parse(Unit *unit, const Source *source)
{
    if (str_starts_with(source->bytes, RAP_MAGIC))
        return cfg_read_binary(&unit->arena, source, &unit->diagnostics);
    if (path_has_extension(str_from(unit->path), ".bin") &&
        source->bytes.length < RAP_HEADER_BYTES) {
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED,
                    unit_whole_file(unit, source->path, source->member),
                    "this binarised config cannot be read: it is cut short");
        return NULL;
    }
    if (file_kinds[unit->kind].type == UNIT_JSON || file_kinds[unit->kind].type == UNIT_PATROLS)
        return cfg_read_json(&unit->arena, source, &unit->diagnostics);

    Files *files = unit->includes.mounts->files;
    os_lock(files->lock);
    const Outline *outline = files_outline(files, unit->path);
    os_unlock(files->lock);
    const PreprocessorOptions options = {.includer = &unit->includer,
                                         .prelude = unit->settings->prelude};
    return outline ? cfg_read_text(&unit->arena, outline, &options, &unit->diagnostics) : NULL;
}

static bool joins_no_assembly(const Unit *unit)
{
    return unit->kind == KIND_ASSET && !unit->is_named;
}

static void link_and_check(Unit *unit, ProjectStage stage)
{
    const CfgFile *file = unit->config.file;
    ClassTree *tree = unit->config.tree = class_tree_new(&unit->arena);
    if (!tree) return;
    class_tree_merge(tree, file);
    if (stage < STAGE_CHECK || file->is_malformed) return;
    check_classes(tree, file, &unit->diagnostics);
    check_style(tree, file, &unit->diagnostics);
    check_brackets(file, &unit->diagnostics);
    check_lists(tree, &unit->diagnostics);
    if (joins_no_assembly(unit) && cfg_own_class(&file->root, "CfgSkeletons")) {
        const ReferenceScope scope = {.file = file, .may_lack_classes = tree->has_gaps};
        check_references(tree, &scope, &unit->diagnostics);
    }
}

void config_unit_read(Unit *unit, Project *project)
{
    const ProjectStage stage = project->request.stage;
    const Source *source = unit_read_source(unit);
    const CfgFile *file = unit->config.file = source ? parse(unit, source) : NULL;
    const bool is_suspect = file && !unit->is_named && (unit_has_errors(unit) || file->first_gap);
    unit->is_ignored = is_suspect && is_other_language(source);
    if (unit->is_base) diagnostics_drop(&unit->diagnostics, is_not_damage, NULL);
    if (file && !unit->is_ignored && !unit->is_base && stage >= STAGE_MERGE)
        link_and_check(unit, stage);
    unit->is_broken = unit_has_errors(unit);
}

// Grouping

static bool has_patches(const CfgFile *file)
{
    const CfgBody *patches = cfg_own_class(&file->root, "CfgPatches");
    return patches && patches->count > 0;
}

// Whether a text of the config has the name, as an #include that is commented out does.
static bool mentions(const Unit *unit, Str name)
{
    for (size_t i = 0; i < unit->diagnostics.texts.count; i++) {
        Str rest = unit->diagnostics.texts.items[i].text;
        for (; rest.length >= name.length; rest = str_skip(rest, 1)) {
            if (str_starts_with_nocase(rest, name)) return true;
        }
    }
    return false;
}

static bool starts_with_class(Str text)
{
    for (text = skip_filler(text); str_starts_with(text, STR("\n"));)
        text = skip_filler(str_skip(text, 1));
    return str_equal(str_leading_word(text), STR("class"));
}

// By custom, CfgVehicles.hpp beside a config.cpp is a part of it.
static void check_headers_beside(Project *project, Unit *unit, const Map *included)
{
    const Str folder_path = path_folder(str_from(unit->path));
    const Folder *folder = files_folder(&project->files, folder_path);
    if (!folder) return;
    for (size_t i = folder_position(folder, STR("Cfg")); i < folder->listing.count; i++) {
        const Str name = str_from(folder->listing.entries[i].name);
        if (!str_starts_with_nocase(name, STR("Cfg"))) break;
        const char *path =
            path_has_extension(name, ".hpp") ? path_join(&project->arena, folder_path, name) : NULL;
        const File *header = path ? files_read(&project->files, path) : NULL;
        if (!header || !header->source || map_get(included, map_pointer_key(&header->source)) ||
            !starts_with_class(header->source->text) || mentions(unit, name))
            continue;
        const CfgBody *patches = cfg_own_class(&unit->config.file->root, "CfgPatches");
        Diagnostic *diag = diag_report(
            &unit->diagnostics, RULE_ADDON_UNUSED_HEADER, cfg_name(patches->entries),
            "no config includes '%.*s', so the game never reads its classes", STR_ARG(name));
        diag_help(diag, "add '#include \"%.*s\"' to config.cpp, or remove the file", STR_ARG(name));
    }
}

static bool may_have_unused_headers(const Project *project, const Unit *unit)
{
    return project->request.stage >= STAGE_CHECK && unit_is_checked(unit) && unit_is_whole(unit) &&
           unit->source->encoding != ENCODING_BINARY && !unit->is_broken &&
           diag_is_wanted(&unit->diagnostics, RULE_ADDON_UNUSED_HEADER);
}

// A config.cpp that is no addon, and that another config includes, is only a header. And a header
// that none includes is reported.
static void review_headers(Project *project)
{
    Map included = {.memory = &project->memory};
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        for (size_t j = 0; j < unit->diagnostics.texts.count; j++) {
            const TrackedText *text = &unit->diagnostics.texts.items[j];
            if (!text->locate && text->context != unit->source)
                map_put(&included, map_pointer_key(&text->context), project);
        }
    }
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (!unit_is_addon(unit) || !unit_config(unit)) continue;
        if (!has_patches(unit->config.file)) {
            unit->is_ignored |= map_get(&included, map_pointer_key(&unit->source)) != NULL;
        } else if (may_have_unused_headers(project, unit)) {
            check_headers_beside(project, unit, &included);
        }
    }
    map_free(&included);
}

// NULL if memory ran out.
static Assembly *add_assembly(Project *project, const Settings *settings)
{
    Arena *arena = &project->arena;
    Assembly *assembly = ARENA_NEW(arena, Assembly);
    if (!assembly || !VEC_PUSH(arena->memory, &project->assemblies, assembly)) return NULL;
    assembly->arena = arena;
    assembly->settings = settings;
    assembly->addons =
        (Addons){.arena = arena, .by_name = {.memory = arena->memory, .ignores_case = true}};
    assembly->diagnostics = (Diagnostics){.arena = arena, .unwanted = settings->unwanted};
    assembly->expressions = (ConfigExpressions){.arena = arena,
                                                .ambient_context = settings->contexts.items,
                                                .by_value.memory = arena->memory};
    return assembly;
}

static void assembly_add(Assembly *assembly, Unit *unit)
{
    VEC_PUSH(assembly->arena->memory, &assembly->units, unit);
    addons_add(&assembly->addons, unit->config.file, unit->is_base);
    diagnostics_share_texts(&assembly->diagnostics, &unit->diagnostics);
}

static void start_main(Project *project, const Settings *settings)
{
    project->main = add_assembly(project, settings);
    for (size_t i = 0; project->main && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->is_base && unit_config(unit) && !unit->is_ignored)
            assembly_add(project->main, unit);
    }
}

static bool is_in_mission(Project *project, const Unit *unit)
{
    const Folder *folder = files_folder(&project->files, path_folder(str_from(unit->path)));
    return folder && (folder_entry(folder, STR("mission.sqm")) ||
                      folder_entry(folder, STR("description.ext")));
}

// Whether no missing header can change the addon's names or its place in the load order.
static bool has_known_patches(const CfgFile *file)
{
    const CfgBody *patches = cfg_own_class(&file->root, "CfgPatches");
    for (size_t i = 0; patches && i < patches->count; i++) {
        const CfgEntry *patch = &patches->entries[i];
        if (patch->kind != CFG_CLASS) continue;
        const CfgEntry *required = cfg_own_entry(patch->body, "requiredAddons");
        const bool knows_order = required && cfg_has_value(required)
                                     ? !required->value.is_unexpanded
                                     : !patch->body->is_incomplete;
        if (patch->is_unexpanded || !knows_order) return false;
    }
    return has_patches(file);
}

// A bundle must not hold what a missing macro would have changed, so an addon with a missing header
// is left out of one. If it could change what is run, it joins, and the bundle is refused.
static bool can_be_merged(const Project *project, const CfgFile *file)
{
    if (!file || file->is_malformed) return false;
    if (!file->first_gap) return true;
    if (project->request.stage != STAGE_COMPILE) return has_known_patches(file);
    return has_patches(file) &&
           (cfg_own_class(&file->root, "CfgWorlds") || cfg_own_class(&file->root, "CfgFormations"));
}

// Says why not, if it is an addon that is left out.
static bool joins_the_mod(Project *project, Unit *unit)
{
    const CfgFile *file = unit->config.file;
    if (!can_be_merged(project, file)) {
        project->unchecked_addons++;
        return false;
    }
    if (!has_patches(file)) {
        if (file->root.count > 0 && !file->root.is_damaged && !is_in_mission(project, unit)) {
            diag_report(&unit->diagnostics, RULE_ADDON_NO_PATCHES, cfg_name(file->root.entries),
                        "this config has no class in CfgPatches, so the game ignores it");
        }
        return false;
    }
    const bool has_known_name = !file->first_gap || has_known_patches(file);
    Str name;
    const Addon *namesake = project->main && has_known_name
                                ? addons_namesake(&project->main->addons, file, &name)
                                : NULL;
    if (!namesake) return true;
    Diagnostic *diag = diag_report(&unit->diagnostics, RULE_ADDON_DUPLICATE_NAME, name,
                                   "'%.*s' is also the name of %s", STR_ARG(name),
                                   namesake->file->source->location);
    diag_label(diag, "so this one is checked on its own");
    return false;
}

static void place_unit(Project *project, Unit *unit, bool has_base)
{
    const bool merges_named = has_base || project->request.stage != STAGE_CHECK;
    const bool joins_main =
        unit_is_addon(unit) ? joins_the_mod(project, unit) : unit->is_named && merges_named;
    if (joins_main && !project->main) start_main(project, unit->settings);
    Assembly *assembly = joins_main ? project->main : add_assembly(project, unit->settings);
    if (!assembly) return;
    assembly_add(assembly, unit);
    assembly->is_mod |= joins_main && unit_is_addon(unit);
}

// Whether it may hold classes that were not read.
static bool hides_classes(const Unit *unit)
{
    const CfgFile *file = unit_config(unit);
    if (file) return unit_is_addon(unit) && !unit->is_ignored && file->first_gap;
    return unit->is_broken && (unit->type == UNIT_CONFIG || unit->type == UNIT_PBO);
}

static void group_units(Project *project)
{
    review_headers(project);
    bool has_base = false;
    bool is_all_loaded = project->failures.count == 0;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        has_base |= unit->is_base;
        project->partial_bases += unit->is_base && unit_config(unit) && !unit_is_whole(unit);
        is_all_loaded &= !hides_classes(unit);
    }
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type == UNIT_CONFIG && unit->config.tree && !unit->is_ignored &&
            !joins_no_assembly(unit))
            place_unit(project, unit, has_base);
    }
    if (project->main) {
        project->main->addons.lacks_some = !is_all_loaded || project->unchecked_addons > 0;
        project->main->has_everything =
            has_base && is_all_loaded && project->unchecked_addons + project->partial_bases == 0;
    } else if (project->assemblies.count > 0) {
        project->main = project->assemblies.items[0];
    }
}

// Merging and checking an assembly

static void merge(Assembly *assembly)
{
    Addons *addons = &assembly->addons;
    addons_order(addons);
    assembly->tree = assembly->units.count == 1 ? assembly->units.items[0]->config.tree : NULL;
    if (assembly->tree) return;
    assembly->owns_tree = true;
    assembly->tree = class_tree_new(assembly->arena);
    if (!assembly->tree) return;

    size_t i = 0;
    for (; i < addons->all.count && addons->all.items[i]->is_base; i++)
        class_tree_load_base(assembly->tree, addons->all.items[i]->file);
    class_tree_settle_base(assembly->tree);
    for (; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        const bool is_skipped =
            assembly->has_everything && addon->is_optional && addon_lacks_requirement(addon);
        if (!is_skipped) class_tree_merge(assembly->tree, addon->file);
    }
}

static bool is_about_base(const void *tree, Diagnostic *finding)
{
    return class_tree_is_base(tree, finding->at);
}

// A base that is another mod alone, or a part of the game, shows by what it requires.
static bool has_all_requirements(const Addons *addons)
{
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        for (size_t j = 0; !addon->is_optional && j < addon->requirement_count; j++) {
            if (!addon->requirements[j].addon && !addon->requirements[j].is_misspelt) return false;
        }
    }
    return true;
}

static void check_class_names(Assembly *assembly)
{
    const Addons *addons = &assembly->addons;
    const ReferenceScope scope = {
        .addons = addons,
        .is_mod = assembly->is_mod,
        .is_mission = assembly->units.count == 1 && assembly->units.items[0]->kind == KIND_MISSION,
        .may_lack_classes = addons->lacks_some || assembly->tree->has_gaps,
        .has_game = assembly->is_mod && assembly->has_everything && has_all_requirements(addons)};
    check_references(assembly->tree, &scope, &assembly->diagnostics);
}

static void check(Assembly *assembly)
{
    Diagnostics *diagnostics = &assembly->diagnostics;
    const Settings *settings = assembly->settings;
    ClassTree *tree = assembly->tree;
    assembly->ambient = ambient_read(tree, &assembly->expressions, diagnostics);
    places_collect(tree, settings_contexts(settings), &assembly->expressions, diagnostics);

    check_expressions(&assembly->expressions, diagnostics);
    check_ambient(&assembly->ambient, tree, &settings->spawner, assembly->has_everything,
                  diagnostics);
    assembly->formations = formations_read(tree, assembly->has_everything, diagnostics);
    check_formations(&assembly->formations, diagnostics);
    const bool knows_order = assembly->is_mod || assembly->units.items[0]->is_base;
    check_merge(tree, knows_order ? &assembly->addons : NULL, diagnostics);
    if (assembly->is_mod) {
        assembly->unchecked_requirements =
            check_addons(tree, &assembly->addons, assembly->has_everything, diagnostics);
    }
    check_class_names(assembly);
    diagnostics_drop(diagnostics, is_about_base, tree);
}

// Merges, and as far as the stage asks compiles the tables and applies the rules to them.
static void assembly_process(Assembly *assembly, ProjectStage stage)
{
    diagnostics_index_texts(&assembly->diagnostics);
    merge(assembly);
    assembly->expressions.records_paths = stage == STAGE_COMPILE;
    bool is_judged = stage >= STAGE_CHECK && !assembly->arena->memory->exhausted;
    for (size_t i = 0; i < assembly->units.count; i++) {
        is_judged &= assembly->units.items[i]->is_base ||
                     !assembly->units.items[i]->config.file->is_malformed;
    }
    if (is_judged) check(assembly);
}

void configs_finish(Project *project)
{
    group_units(project);
    bool has_run_out = project_ran_out(project);
    for (size_t i = 0; i < project->assemblies.count && !has_run_out; i++) {
        Assembly *assembly = project->assemblies.items[i];
        assembly_process(assembly, project->request.stage);
        has_run_out = project->memory.exhausted;
        for (size_t j = 0; j < assembly->units.count; j++)
            has_run_out |= assembly->units.items[j]->memory.exhausted;
    }
}
