// The inputs of one command, and all that is known about them. pipeline.h opens one.
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "project/configs/assembly.h"
#include "project/dayz/servers.h"
#include "runtime/terrain/terrain.h"
#include "validate/configs/check_strings.h"

typedef struct Project {
    Memory memory;
    Arena arena;
    ProjectRequest request; // while it is being opened
    Files files;
    Mounts mounts;
    Map settings_by_path;
    VEC(Settings *) settings;
    VEC(Unit *) units;
    size_t finished_units;
    VEC(Assembly *) assemblies;
    Assembly *main; // the mod or the named configs; failing that the first; or NULL

    StringIndex strings; // of its own tables
    Map other_strings;   // see project_string
    bool has_read_other_strings;

    ServerFolders server_folders;
    size_t patrol_file_count; // without spare ones
    const PatrolSet *patrols; // NULL unless there is just one such file, and it is usable
    const Source *patrol_source;
    int32_t slots;            // of their server; or 0
    Mission mission;          // that they are in
    Str mission_name;         // of the folder that they are in; empty unless their world was read
    const char *unread_world; // the files of that world that cannot be read, in quotes; or NULL
    bool unchecked_loadouts;
    bool unchecked_starts; // a file of dangerous areas cannot be read
    ServerGaps server_gaps;

    QuakeTree quake;
    size_t map_count;
    const MapModel *map; // NULL unless there is just one map, and it is usable

    size_t terrain_count;
    const Terrain *terrain; // NULL unless there is just one, and it is usable

    Unit *scenario_unit;      // if a scenario is the only operand
    const Scenario *scenario; // its script, if that is bound to the next
    const muster_bundle *scenario_bundle;
    muster_bundle *compiled; // the same, if it was compiled here

    Diagnostics diagnostics;    // all findings, with their levels, in order
    VEC(const char *) failures; // inputs that could not be read at all
    bool has_broken_settings;
    bool has_named_settings;  // a muster.conf was an operand
    size_t unchecked_addons;  // left out of the merge
    size_t unchecked_files;   // referred to, in a tree that evidently keeps them elsewhere
    size_t unchecked_strings; // likewise
    size_t outside_paths;     // that lead into nothing that is loaded
    size_t unplaced_addons;   // with such paths, and no known prefix
    size_t partial_bases;     // configs under --base that could only be read in part
    size_t baselined;         // findings that the baseline hid
} Project;

// Whether memory has run out in it. Work on an open project that allocates must ask afterwards.
bool project_ran_out(const Project *project);

// Records that an input cannot be read.
void project_fail(Project *project, const char *path, const char *reason);

// Adds a unit with the fields of `model` before `memory`. The path must last.
void project_add_unit(Project *project, const Unit *model);

size_t project_count(const Project *project, Severity severity);

// The first unit that is a bundle, or NULL.
const Unit *project_bundle_unit(const Project *project);

// Whether all that goes into the main assembly was read without an error, whatever level that
// error was given.
bool project_is_read_whole(const Project *project);

// Whether the main assembly's configs have all their includes.
bool project_is_complete(const Project *project);

#endif
