#include "project/maps/map_search.h"

#include "base/path.h"

// Radiant saves x.autosave.map and autosave.map; TrenchBroom has a folder of that name.
static bool is_autosave(Str path)
{
    return str_is(path_name(path_folder(path)), "autosave") ||
           str_is(path_name(path), "autosave.map") ||
           str_ends_with_nocase(path, STR(".autosave.map"));
}

static void add_file(Project *project, QuakeFile *file, const Settings *settings)
{
    file->settings = settings;
    VEC_PUSH(&project->memory, &project->quake.found, file);
}

// NULL unless it can be searched.
static const Pak *add_pak_unit(Project *project, const char *path, const Settings *settings)
{
    const Pak *pak = pak_open(&project->quake, path);
    if (!pak) return NULL;
    project_add_unit(project, &(Unit){.path = pak->path,
                                      .kind = KIND_PK3,
                                      .settings = settings,
                                      .type = UNIT_PK3,
                                      .pk3 = pak});
    return pak->error || pak->fault ? NULL : pak;
}

static void search_pak(Project *project, const char *path, const Settings *settings, bool is_named)
{
    const Pak *pak = add_pak_unit(project, path, settings);
    for (size_t i = 0; pak && i < pak->pk3.member_count; i++) {
        const Pk3Member *member = &pak->pk3.members[i];
        if (pak_member_kind(pak, member) == KIND_UNKNOWN || is_autosave(str_from(member->name)))
            continue;
        QuakeFile *file = quake_member_file(&project->quake, pak, member);
        if (!file || settings_exclude(settings, &project->memory, file->path)) continue;
        file->seeks_companions = is_named;
        add_file(project, file, settings);
    }
}

static void add_found(Project *project, QuakeFile *file, const Settings *settings)
{
    if (!file || is_autosave(str_from(file->path)) ||
        (file->kind == KIND_SHADERS && !str_is(path_name(path_folder(file->address)), "scripts")))
        return;
    file->is_doubtful = !kind_is_genuine(&project->files, file->path, file->kind);
    if (!file->is_doubtful || file->kind == KIND_BSP || file->kind == KIND_AAS)
        add_file(project, file, settings);
}

static void add_named(Project *project, QuakeFile *file, const Settings *settings)
{
    if (!file) return;
    file->is_named = file->seeks_companions = true;
    add_file(project, file, settings);
}

void search_quake_file(Project *project, const char *path, FileKind kind, const Settings *settings,
                       bool is_named)
{
    if (kind == KIND_PK3) {
        search_pak(project, path, settings, is_named);
    } else {
        (is_named ? add_named : add_found)(project, quake_loose_file(&project->quake, path, kind),
                                           settings);
    }
}

const char *pak_around(Arena *arena, const char *path)
{
    Str rest = str_from(path);
    while (rest.length > 0) {
        if (kind_by_name(path_next_component(&rest)) != KIND_PK3 || rest.length == 0) continue;
        const char *pak = arena_string(arena, str_between(path, rest.start));
        if (pak && os_status(pak).kind == OS_FILE) return pak;
    }
    return NULL;
}

void search_pak_member(Project *project, const char *pak_path, const char *path,
                       const Settings *settings)
{
    const Pak *pak = pak_open(&project->quake, pak_path);
    if (!pak) return;
    const Pk3Member *member = map_get(&pak->members, str_from(path + strlen(pak_path) + 1));
    if (member && pak_member_kind(pak, member) != KIND_UNKNOWN) {
        add_named(project, quake_member_file(&project->quake, pak, member), settings);
    } else if (pak->error || pak->fault) {
        add_pak_unit(project, pak_path, settings);
    } else {
        project_fail(project, path, "the archive has no .map, .bsp, .aas or shaders of that name");
    }
}
