#include "lsp/scopes.h"

#include "base/path.h"
#include "parser/preprocessor/reading.h"
#include "project/files/sniffing.h"

static const char *const mod_marks[] = {"muster.conf", "addons", NULL};
static const char *const server_marks[] = {"muster.conf", "mpmissions", NULL};

static bool is_named_as_header(const char *path)
{
    return kind_by_name(str_from(path)) == KIND_HEADER;
}

// Whether a search of its folder would find it, which shows that it is more than a fragment.
static bool is_sought(const char *path)
{
    return file_kinds[kind_by_name(str_from(path))].sought;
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

static Project *read_configs(const ScopeSearch *search, const char *operand)
{
    return read_with_documents(search->arena->memory, *search->options, operand, search->documents);
}

// The first config in `operand`, which may be a folder, that includes the header. Or NULL.
static const char *includer_in(const ScopeSearch *search, const char *operand, const char *header)
{
    Project *project = operand ? read_configs(search, operand) : NULL;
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

// Whether a mistake in it, or in its settings, keeps some of its includes from being reached.
static bool is_cut_short(const ScopeSearch *search, const char *config)
{
    Project *project = read_configs(search, config);
    const bool is_cut =
        project &&
        (project->has_broken_settings ||
         (project->units.count > 0 && !origins_among(&project->units.items[0]->diagnostics)));
    project_free(project);
    return is_cut;
}

// The other configs in a file's folder and those above it.
typedef struct {
    const char *nearest;  // or NULL
    const char *includer; // the outermost, since it may include the others too; or NULL
} Enclosure;

static Enclosure enclosure_of(const ScopeSearch *search, Files *files, const char *path)
{
    static const char *const names[] = {"config.cpp", "description.ext"};
    Enclosure enclosure = {0};
    for (const Folder *folder = folder_of(files, path); folder;
         folder = files_parent(files, folder)) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *config = files_resolve(files, folder, str_from(names[i])).path;
            if (!config || strcmp(config, path) == 0) continue;
            if (!enclosure.nearest) enclosure.nearest = config;
            if (includer_in(search, config, path)) enclosure.includer = config;
        }
    }
    return enclosure;
}

// Of the open headers, or of the other open configs, the outermost that includes it. Or NULL.
static const char *open_includer(const ScopeSearch *search, const char *header, bool among_headers)
{
    const char *outermost = NULL;
    for (size_t i = 0; i < search->documents->count; i++) {
        const Document *other = search->documents->items[i];
        if (other->type == UNIT_CONFIG && is_named_as_header(other->path) == among_headers &&
            strcmp(other->path, header) != 0 &&
            includer_in(search, other->path, outermost ? outermost : header))
            outermost = other->path;
    }
    return outermost;
}

// From the cheapest search to the most costly.
static const char *find_includer(const ScopeSearch *search, Files *files, const char *header,
                                 Enclosure enclosure)
{
    const char *includer =
        enclosure.includer ? enclosure.includer : open_includer(search, header, false);
    if (includer) return includer;

    const char *root = root_of(search, files, header, mod_marks);
    const char *workspace = workspace_folder(search, header);
    if (workspace || enclosure.nearest || root != folder_of(files, header)->path)
        includer = includer_in(search, root, header);
    return includer || workspace == root ? includer : includer_in(search, workspace, header);
}

// Scopes

static Scopes scopes_of_config(const ScopeSearch *search, Files *files, const char *path)
{
    Scopes scopes = {.narrow = {CHECK_ALONE, path}};
    if (is_sought(path)) {
        scopes.wide = (Scope){CHECK_MOD, root_of(search, files, path, mod_marks)};
    } else {
        scopes.wide = (Scope){CHECK_MOD, path};
    }
    return scopes;
}

static bool is_in_other_language(const ScopeSearch *search, Document *document)
{
    const Source *source = source_new(search->arena, document->path, document_bytes(document));
    return source && is_other_language(source);
}

// For a file that no config is seen to include.
static Scopes scopes_of_orphan(const ScopeSearch *search, Files *files, Document *document,
                               Enclosure enclosure)
{
    const char *path = document->path;
    const Scopes stray = {.narrow = {CHECK_STRAY, path}};
    if (is_in_other_language(search, document)) return stray;
    // In an addon it is meant for scripts, or is a fragment: alone it would have false errors.
    if (enclosure.nearest && is_named_as_header(path)) {
        return is_cut_short(search, enclosure.nearest)
                   ? scopes_of_config(search, files, enclosure.nearest)
                   : stray;
    }
    const char *header = enclosure.nearest ? NULL : open_includer(search, path, true);
    return scopes_of_config(search, files, header ? header : path);
}

static Scopes scopes_of_config_text(const ScopeSearch *search, Files *files, Document *document)
{
    const char *path = document->path;
    const Enclosure enclosure = enclosure_of(search, files, path);
    if (is_sought(path))
        return scopes_of_config(search, files, enclosure.includer ? enclosure.includer : path);

    const char *includer = find_includer(search, files, path, enclosure);
    if (includer) return scopes_of_config(search, files, includer);
    Scopes scopes = scopes_of_orphan(search, files, document, enclosure);
    scopes.is_orphan = true;
    return scopes;
}

static Scopes scopes_of_json(const ScopeSearch *search, Files *files, const Document *document)
{
    const char *path = document->path;
    if (!kind_may_have_schema(str_from(path), buffer_text(&document->text)))
        return (Scopes){.is_orphan = true};
    return (Scopes){{CHECK_ALONE, path},
                    .wide = {CHECK_SERVER, root_of(search, files, path, server_marks)}};
}

static Scopes choose(const ScopeSearch *search, Files *files, Document *document)
{
    const char *path = document->path;
    if (!folder_of(files, path)) return (Scopes){0};
    switch (document->type) {
    case UNIT_CONFIG: return scopes_of_config_text(search, files, document);
    case UNIT_JSON: return scopes_of_json(search, files, document);
    case UNIT_SCENARIO: return (Scopes){.narrow = {CHECK_SCENARIO, path}};
    case UNIT_REFUSED: return (Scopes){0};
    default: return (Scopes){.narrow = {CHECK_ALONE, path}};
    }
}

Scopes scopes_for(const ScopeSearch *search, Document *document)
{
    Files files = files_new(search->arena);
    const Scopes scopes = choose(search, &files, document);
    files_free(&files);
    return scopes;
}
