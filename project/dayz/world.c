// The JSON files are read in silence, since their syntax is checked with the mission's other JSON.
// The XML files have no unit, so their mistakes are reported with the patrol settings. They are
// large and no rule needs them, so they are not read for a check of the settings alone.
#include "project/dayz/world.h"

#include "base/limits.h"
#include "base/path.h"
#include "compile/dayz/world.h"
#include "project/files/sniffing.h"
#include "validate/dayz/world.h"

typedef struct {
    Project *project;
    Unit *unit;
    Arena scratch; // for the trees
    Buffer unread; // the paths of the files that are there and cannot be read
    WorldFiles files;
} Reader;

// NULL if there is no such file. `folder` may be NULL.
static const char *find(const Reader *r, const Folder *folder, Str relative)
{
    return folder ? files_resolve(&r->project->files, folder, relative).path : NULL;
}

static void note_unread(Reader *r, const char *path)
{
    buffer_format(&r->unread, "%s'%s'", r->unread.count > 0 ? " and " : "", path);
}

// These two take a path that may be NULL, and return NULL if there is no whole tree.

static const JsonValue *read_json(Reader *r, const char *path)
{
    const File *file = path ? files_read(&r->project->files, path) : NULL;
    if (!file) return NULL;
    JsonDocument document = {0};
    if (file->source) {
        Diagnostics ignored = {.arena = &r->scratch};
        diagnostics_track_source(&ignored, file->source);
        document = json_parse(&r->scratch, file->source, &ignored);
        diagnostics_free(&ignored);
    }
    if (document.root && !document.is_malformed && json_value_kind(document.root) == JSON_OBJECT)
        return document.root;
    note_unread(r, path);
    return NULL;
}

static const XmlElement *read_xml(Reader *r, const char *path)
{
    const File *file = path ? files_read(&r->project->files, path) : NULL;
    if (!file) return NULL;
    Diagnostics *diagnostics = &r->unit->diagnostics;
    const char *fault = file->source ? lfs_pointer_fault(file->source->bytes) : file->error;
    if (fault) {
        diag_report(diagnostics, RULE_MISSION_BROKEN_XML, unit_whole_file(r->unit, path, NULL),
                    "this file cannot be read: %s", fault);
    } else {
        const XmlDocument document =
            xml_parse_leniently(&r->scratch, file->source, RULE_MISSION_BROKEN_XML, diagnostics);
        if (!document.is_malformed) return document.root;
    }
    note_unread(r, path);
    return NULL;
}

// `seen` has the files so far, each of which is read once.
static void add_event_file(Reader *r, const char *path, Map *seen)
{
    if (path && map_get(seen, str_from(path))) return;
    if (path) map_put(seen, str_from(path), r);
    const XmlElement *root = read_xml(r, path);
    r->files.has_all_events &= root && VEC_PUSH(r->scratch.memory, &r->files.events, root);
}

// <ce folder="FOLDER"><file name="NAME" type="events"/></ce>
static void add_custom_events(Reader *r, const Folder *mission, const XmlElement *ce, Map *seen)
{
    const XmlAttribute *folder = str_is(ce->name, "ce") ? xml_attribute(ce, "folder") : NULL;
    for (const XmlElement *file = ce->first_child; folder && file; file = file->next) {
        const XmlAttribute *name = xml_attribute(file, "name");
        const XmlAttribute *type = xml_attribute(file, "type");
        if (!name || !type || !str_is(type->value, "events")) continue;
        const char *relative =
            arena_format(&r->scratch, "./%.*s/%.*s", STR_ARG(folder->value), STR_ARG(name->value));
        if (relative) add_event_file(r, find(r, mission, str_from(relative)), seen);
    }
}

static void read_objects(Reader *r, const Folder *mission)
{
    Map seen = {.memory = r->scratch.memory};
    r->files.has_all_events = true;
    add_event_file(r, find(r, mission, STR("db/events.xml")), &seen);
    const char *core_path = find(r, mission, STR("cfgeconomycore.xml"));
    const XmlElement *core = read_xml(r, core_path);
    r->files.has_all_events &= core || !core_path;
    for (const XmlElement *ce = core ? core->first_child : NULL; ce; ce = ce->next)
        add_custom_events(r, mission, ce, &seen);
    map_free(&seen);
    r->files.event_spawns = read_xml(r, find(r, mission, STR("cfgeventspawns.xml")));
    r->files.buildings = read_xml(r, find(r, mission, STR("mapgrouppos.xml")));
}

// NULL unless the settings are in MISSION/expansion/settings. Sets the name of that folder.
static const Folder *mission_of(Project *project, const Folder *settings, Str *name)
{
    const char *real = os_real_path(&project->arena, settings->path);
    const Str expansion = path_folder(str_from(real ? real : settings->path));
    if (!str_is(path_name(expansion), "expansion")) return NULL;
    *name = path_name(path_folder(expansion));
    const Folder *parent = files_parent(&project->files, settings);
    return parent ? files_parent(&project->files, parent) : NULL;
}

static void finish(Project *project, Unit *unit, const Folder *settings)
{
    Reader r = {.project = project,
                .unit = unit,
                .scratch.memory = &unit->memory,
                .unread.memory = &unit->memory};
    Str name = STR("");
    const Folder *mission = mission_of(project, settings, &name);
    r.files.effect_areas = read_json(&r, find(&r, mission, STR("cfgeffectarea.json")));
    r.files.locations = read_json(&r, find(&r, settings, STR("AILocationSettings.json")));
    project->unchecked_starts |= r.unread.count > 0;
    if (!unit->is_spare && (!unit->is_named || project->request.stage != STAGE_CHECK)) {
        r.files.safe_zones = read_json(&r, find(&r, settings, STR("SafeZoneSettings.json")));
        read_objects(&r, mission);
    }
    if (!server_world_compile(&unit->arena, unit->patrols.set, &r.files)) {
        diag_report(&unit->diagnostics, RULE_INPUT_LIMIT, (Str){unit->source->text.start, 0},
                    "the mission has more areas and safe zones than the limit of %d",
                    LIMIT_WORLD_AREAS);
        unit->is_broken = true;
    }
    check_patrol_starts(unit->patrols.file, unit->patrols.set, &unit->diagnostics);
    if (!unit->is_spare) {
        project->mission_name = name;
        project->unread_world =
            r.unread.count > 0 ? arena_string(&project->arena, buffer_text(&r.unread)) : NULL;
    }
    VEC_FREE(r.scratch.memory, &r.files.events);
    buffer_free(&r.unread);
    arena_free(&r.scratch);
}

void worlds_finish(Project *project)
{
    if (project->request.stage < STAGE_CHECK && !project->request.reads_world) return;
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type != UNIT_PATROLS || !unit->patrols.set) continue;
        const Folder *settings = files_folder(&project->files, path_folder(str_from(unit->path)));
        if (settings) finish(project, unit, settings);
    }
}
