// The pipeline that every command shares: find the inputs and their settings, read them, merge
// them, compile their tables and apply the rules.
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "project/configs/assembly.h"
#include "project/dayz/servers.h"
#include "runtime/terrain/terrain.h"

// Text that stands in for a file, whatever the disk has. A NUL follows it.
typedef struct {
    const char *path;
    Str bytes;
} FileBuffer;

typedef struct {
    StringList paths;
    StringList bases;
    SettingsOverrides overrides;
    const char *settings_path; // instead of the muster.conf above each input; or NULL
    const char *baseline_path; // instead of the one in the settings; or NULL
    bool ignores_baseline;
    const char *input_name; // the path that the operand "-" stands for, with `input` as its content
    Str input;              // a NUL follows it; it must outlive the project
    const FileBuffer *buffers; // their bytes must outlive the project
    size_t buffer_count;
    ProjectStage stage;
    bool ignores_bases;      // those of the settings too
    bool seeks_only_patrols; // in folders
    bool builds_areas;       // even for a map whose .aas fits
    bool passes_over_maps;   // in folders
    const char *map_name;    // of the maps among the inputs, only those of this name; or NULL
    // Called as each unit is finished, by one thread at a time. May be NULL.
    void (*report_progress)(void *context, size_t done, size_t total);
    void *progress_context;
    size_t most_threads; // 0 for all cores
} ProjectRequest;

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

    ServerFolders server_folders;
    size_t patrol_file_count; // without spare ones
    const PatrolSet *patrols; // NULL unless there is just one such file, and it is usable
    const Source *patrol_source;
    int32_t slots;   // of their server; or 0
    Mission mission; // that they are in
    bool unchecked_loadouts;

    QuakeTree quake;
    size_t map_count;
    const MapModel *map; // NULL unless there is just one map, and it is usable

    size_t terrain_count;
    const Terrain *terrain; // NULL unless there is just one, and it is usable

    Unit *scenario_unit;      // if a scenario is the only operand
    const Scenario *scenario; // its script, if that is bound to the next
    const muster_bundle *scenario_bundle;
    muster_bundle *compiled; // the same, if it was made here

    Diagnostics diagnostics;    // all findings, with their levels, in order
    VEC(const char *) failures; // inputs that could not be read at all
    bool has_broken_settings;
    bool has_named_settings;  // a muster.conf was an operand
    size_t unchecked_addons;  // left out of the merge
    size_t unchecked_files;   // referred to, in a tree that evidently keeps them elsewhere
    size_t partial_underlays; // configs underneath that could only be read in part
    size_t baselined;         // findings that the baseline hid
} Project;

// Uses the allocator of `memory`. The request is needed only during the call.
// Returns NULL if memory ran out.
Project *project_open(const Memory *memory, const ProjectRequest *request);
void project_free(Project *project);

// Whether memory has run out in it. Work on an open project that allocates must ask afterwards.
bool project_ran_out(const Project *project);

// Records that an input cannot be read.
void project_fail(Project *project, const char *path, const char *reason);

// Adds a unit with the fields that unit_new takes. The path must last.
void project_add_unit(Project *project, const Unit *model);

size_t project_count(const Project *project, Severity severity);

// Whether there is an error other than about how a map plays. Those leave its tables usable.
bool project_has_blocking_errors(const Project *project);

// The first unit that is a bundle, or NULL.
const Unit *project_bundle_unit(const Project *project);

// Whether the unit is one that is reported on and counted.
bool unit_is_checked(const Unit *unit);

// Whether all that goes into the main assembly was read without an error, whatever level that
// error was given.
bool project_is_read_whole(const Project *project);

// Whether the main assembly's configs have all their includes.
bool project_is_complete(const Project *project);

// The assumptions to run wildlife with: those that `bundle` was compiled with, or for NULL those of
// the main assembly; and over them, any that the first operand's muster.conf states.
muster_spawner_options project_spawner_options(const Project *project, const muster_bundle *bundle);

// Appends the bundle of the main assembly, the patrols, the map and the terrain, as far as there
// are any, to `out`, which must be empty.
void project_write_bundle(const Project *project, Buffer *out);

#endif
