#include "cli/lsp/scopes.h"

#include "base/path.h"

static const char *const mod_marks[] = {"muster.conf", "addons", NULL};
static const char *const server_marks[] = {"muster.conf", "mpmissions", NULL};

static bool has_name(const char *path, const char *name)
{
    return str_is(path_name(str_from(path)), name);
}

static bool has_extension(const char *path, const char *extension)
{
    return str_ends_with_nocase(str_from(path), str_from(extension));
}

// Whether a search of its folder takes it for a config in its own right.
static bool is_entry_point(const char *path)
{
    return has_name(path, "config.cpp") || has_name(path, "description.ext") ||
           has_name(path, "mission.sqm") || has_name(path, "model.cfg") ||
           has_extension(path, ".rvmat");
}

static bool is_named_as_header(const char *path)
{
    return has_extension(path, ".hpp") || has_extension(path, ".h") || has_extension(path, ".inc");
}

static const Folder *folder_of(Files *files, const char *path)
{
    return files_folder(files, path_folder(str_from(path)));
}

// Roots

// The innermost that holds the path, or NULL.
static const char *workspace_folder(const ScopeSearch *search, const char *path)
{
    const char *best = NULL;
    for (size_t i = 0; i < search->folders.count; i++) {
        const char *folder = search->folders.items[i];
        if (path_within(str_from(path), str_from(folder), NULL) &&
            (!best || strlen(folder) > strlen(best)))
            best = folder;
    }
    return best;
}

// Where its owner would run `check`: the nearest folder that holds one of `marks`, but no higher
// than the workspace. Failing both, its own folder.
static const char *root_of(const ScopeSearch *search, Files *files, const char *path,
                           const char *const *marks)
{
    const char *workspace = workspace_folder(search, path);
    const Folder *own = folder_of(files, path);
    for (const Folder *folder = own; folder; folder = files_parent(files, folder)) {
        if (workspace && strcmp(folder->path, workspace) == 0) return workspace;
        for (const char *const *mark = marks; *mark; mark++) {
            if (folder_entry(folder, str_from(*mark))) return folder->path;
        }
    }
    return own ? own->path : NULL;
}

// Includers

static bool unit_includes(const Unit *unit, const Source *header)
{
    for (size_t i = 0; unit->source != header && i < unit->diagnostics.texts.count; i++) {
        if (unit->diagnostics.texts.items[i].context == header) return true;
    }
    return false;
}

// The first config in `operand`, which may be a folder, that includes the header. Or NULL.
static const char *includer_in(const ScopeSearch *search, const char *operand, const char *header)
{
    if (!operand) return NULL;
    ProjectRequest request = *search->options;
    request.stage = STAGE_READ;
    request.passes_over_maps = true;
    Project *project = open_with_documents(request, operand, search->documents);
    const File *file = project ? files_record(&project->files, header) : NULL;
    const char *includer = NULL;
    for (size_t i = 0; file && !includer && i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->source && !unit->source->member && unit_includes(unit, file->source))
            includer = arena_string(search->arena, str_from(unit->path));
    }
    project_free(project);
    return includer;
}

// Sets `*is_enclosed` if there is any config above, whether it includes the header or not.
static const char *includer_above(const ScopeSearch *search, Files *files, const char *header,
                                  bool *is_enclosed)
{
    static const char *const names[] = {"config.cpp", "description.ext"};
    for (const Folder *folder = folder_of(files, header); folder;
         folder = files_parent(files, folder)) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *config = files_resolve(files, folder, str_from(names[i])).path;
            const char *includer = includer_in(search, config, header);
            *is_enclosed |= config != NULL;
            if (includer) return includer;
        }
    }
    return NULL;
}

// A config of any name, which no search of a folder would find.
static const char *open_includer(const ScopeSearch *search, const char *header)
{
    for (size_t i = 0; i < search->documents->count; i++) {
        const Document *other = search->documents->items[i];
        if (other->kind != DOCUMENT_CONFIG || is_named_as_header(other->path)) continue;
        const char *includer = includer_in(search, other->path, header);
        if (includer) return includer;
    }
    return NULL;
}

// From the cheapest search to the dearest.
static const char *find_includer(const ScopeSearch *search, Files *files, const char *header,
                                 bool *is_enclosed)
{
    const char *includer = includer_above(search, files, header, is_enclosed);
    if (!includer) includer = open_includer(search, header);
    if (includer) return includer;

    const char *root = root_of(search, files, header, mod_marks);
    const char *workspace = workspace_folder(search, header);
    if (workspace || *is_enclosed || root != folder_of(files, header)->path)
        includer = includer_in(search, root, header);
    return includer || workspace == root ? includer : includer_in(search, workspace, header);
}

// Scopes

static Scopes scopes_of_config(const ScopeSearch *search, Files *files, const char *path)
{
    Scopes scopes = {.narrow = {CHECK_ALONE, path}};
    if (has_name(path, "config.cpp")) {
        scopes.wide = (Scope){CHECK_MOD, root_of(search, files, path, mod_marks)};
    } else if (!is_entry_point(path)) {
        scopes.wide = (Scope){CHECK_MOD, path};
    }
    return scopes;
}

static Scopes scopes_of_header(const ScopeSearch *search, Files *files, const char *path)
{
    bool is_enclosed = false;
    const char *includer = find_includer(search, files, path, &is_enclosed);
    if (includer) return scopes_of_config(search, files, includer);

    // In an addon it is meant for scripts, or is a fragment: alone it would have false errors.
    Scopes scopes = is_enclosed && is_named_as_header(path)
                        ? (Scopes){.narrow = {CHECK_STRAY, path}}
                        : scopes_of_config(search, files, path);
    scopes.is_adrift = true;
    return scopes;
}

static Scopes scopes_of_json(const ScopeSearch *search, Files *files, const Document *document)
{
    const char *path = document->path;
    if (!is_patrol_settings_name(str_from(path)) &&
        !may_be_patrol_settings(buffer_text(&document->text)))
        return (Scopes){.is_adrift = true};
    return (Scopes){{CHECK_ALONE, path},
                    .wide = {CHECK_SERVER, root_of(search, files, path, server_marks)}};
}

static Scopes choose(const ScopeSearch *search, Files *files, const Document *document)
{
    const char *path = document->path;
    if (!folder_of(files, path)) return (Scopes){0};
    switch (document->kind) {
    case DOCUMENT_CONFIG:
        return (is_entry_point(path) ? scopes_of_config : scopes_of_header)(search, files, path);
    case DOCUMENT_JSON: return scopes_of_json(search, files, document);
    case DOCUMENT_SCENARIO: return (Scopes){.narrow = {CHECK_SCENARIO, path}};
    case DOCUMENT_FOREIGN: return (Scopes){0};
    default: return (Scopes){.narrow = {CHECK_ALONE, path}};
    }
}

Scopes scopes_for(const ScopeSearch *search, const Document *document)
{
    Files files = files_new(search->arena);
    const Scopes scopes = choose(search, &files, document);
    files_free(&files);
    return scopes;
}
