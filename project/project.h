// The pipeline that every command shares: find the inputs and their settings, read them, merge
// them, compile their tables and apply the rules.
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "project/assembly.h"

// How far to go.
typedef enum { STAGE_READ, STAGE_MERGE, STAGE_CHECK } ProjectStage;

typedef struct {
    StringList paths;
    SettingsOverrides overrides;
    const char *settings_path; // instead of the muster.conf above each input; or NULL
    ProjectStage stage;
    bool merges_files; // named configs make one tree, in the order given, and not one each
} ProjectRequest;

typedef struct {
    Memory memory;
    Arena arena;
    ProjectRequest request; // while it is being opened
    Files files;
    Mounts mounts;
    Map settings_by_path;
    VEC(Settings *) settings;
    VEC(Unit *) units;
    VEC(Assembly *) assemblies;
    Diagnostics diagnostics;    // all findings, with their levels, in order
    VEC(const char *) failures; // inputs that could not be read at all
    bool has_broken_settings;
} Project;

// Uses the allocator of `memory`. The request is needed only during the call.
// Returns NULL if memory ran out.
Project *project_open(const Memory *memory, const ProjectRequest *request);
void project_free(Project *project);

size_t project_count(const Project *project, Severity severity);

// Whether every input was read without an error, whatever level that error was given.
bool project_is_read_whole(const Project *project);

// Whether every config's includes were found.
bool project_is_complete(const Project *project);

// Appends the bundle of the first assembly to `out`, which must be empty.
void project_write_bundle(const Project *project, Buffer *out);

#endif
