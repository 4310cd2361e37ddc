// libmuster: checks configs and compiles them to bundles. It includes all of libmuster-runtime,
// and follows the conventions that <muster/runtime.h> states.
#ifndef MUSTER_MUSTER_H
#define MUSTER_MUSTER_H

#include <muster/formations.h>
#include <muster/groups.h>
#include <muster/navigation.h>
#include <muster/runtime.h>
#include <muster/steering.h>
#include <muster/terrain.h>

#ifdef __cplusplus
extern "C" {
#endif

// Inputs that have been read and checked. It belongs to one thread at a time.
typedef struct muster_project muster_project;

typedef struct muster_project_options {
    muster_allocator allocator;
    const char *const *include_roots; // as -I; ends with NULL, or is NULL
    const char *const *defines;       // as -D; ends with NULL, or is NULL
    const char *const *bases;         // as --base; ends with NULL, or is NULL
    const char *const *shaders;       // as --shaders; ends with NULL, or is NULL
    const char *settings_path;        // NULL for the muster.conf in or above each input's folder
} muster_project_options;

// Every field is NULL.
MUSTER_API muster_project_options muster_project_options_default(void);

// Reads and checks the inputs as `muster compile` does. `paths` ends with NULL; `options` may be
// NULL. It uses all cores, unless an allocator is given.
//
// With MUSTER_OK, MUSTER_INPUT_HAS_ERRORS and MUSTER_UNREADABLE_INPUT there is a project, whose
// diagnostics say more. With any other status `*project` is NULL. An error about how a map
// plays is among the diagnostics, but leaves the status MUSTER_OK: the map can still be compiled.
MUSTER_API muster_status muster_project_open(const char *const *paths,
                                             const muster_project_options *options,
                                             muster_project **project);

// Everything that the project has returned goes with it. NULL is allowed.
MUSTER_API void muster_project_free(muster_project *project);

typedef enum muster_severity {
    MUSTER_SEVERITY_NOTE,
    MUSTER_SEVERITY_WARNING,
    MUSTER_SEVERITY_ERROR,
} muster_severity;

// Text from the user's files is passed on as the bytes that they saved.
typedef struct muster_diagnostic {
    const char *rule; // NULL for an input that could not be read
    muster_severity severity;
    const char *message;
    const char *help;      // or NULL
    const char *file;      // or NULL
    const char *member;    // its name inside the archive `file`, or NULL
    uint32_t line, column; // from 1, columns in code points; 0 if there is no text to point at
} muster_diagnostic;

// NULL past the last.
MUSTER_API const muster_diagnostic *muster_project_diagnostic(const muster_project *project,
                                                              size_t index);

// What was not checked and how to supply it, as `muster check` says after "Not checked: ". While
// there is any, a project without errors may still have mistakes. NULL past the last.
MUSTER_API const char *muster_project_unchecked(const muster_project *project, size_t index);

// Gives the bytes of a bundle, for muster_bundle_load or for a .mcb file. They live as long as the
// project.
//
// Fails with MUSTER_INPUT_HAS_ERRORS unless the project was opened with MUSTER_OK and has all its
// includes, with MUSTER_NOT_FOUND if it holds nothing to compile or a map without areas, and with
// MUSTER_INVALID_ARGUMENT if it holds a bundle beside its sources, more than one map or terrain, or
// the patrol settings of several missions, of which serverDZ.cfg does not name one.
MUSTER_API muster_status muster_project_compile(muster_project *project, const void **bytes,
                                                size_t *size);

#ifdef __cplusplus
}
#endif

#endif
