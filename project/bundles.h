// Whether a project may be compiled, and its bundle.
#ifndef PROJECT_BUNDLES_H
#define PROJECT_BUNDLES_H

#include "compile/bundle/bundle_writer.h"
#include "project/project.h"

// What keeps a project from becoming a bundle. The first that holds is the one to tell of.
typedef enum {
    BLOCKER_NONE,
    BLOCKER_UNREADABLE_INPUT,
    BLOCKER_SEVERAL_MAPS,
    BLOCKER_SEVERAL_TERRAINS,
    BLOCKER_MAP_AND_TERRAIN,
    BLOCKER_SEVERAL_PATROL_FILES,
    BLOCKER_MISSING_INCLUDE,
    BLOCKER_ERRORS,
    BLOCKER_BUNDLE, // one of the inputs is one already
    BLOCKER_NO_AREAS,
    BLOCKER_NO_TABLES,
} Blocker;

// What a bundle is wanted for. Only a fault in those parts stops it, and only if it leaves their
// tables unusable. But one that is handed out may have no error, except about how a map plays.
enum {
    FOR_WILDLIFE = 1,
    FOR_PATROLS = 2,
    FOR_GROUND = 4, // the map or the terrain
    FOR_SCENARIO = FOR_WILDLIFE | FOR_PATROLS | FOR_GROUND,
    FOR_HANDING_OUT = FOR_SCENARIO | 8,
};

Blocker project_blocker(const Project *project, unsigned purpose);

// Whether there is an error other than about how a map plays.
bool project_has_blocking_errors(const Project *project);

// The assumptions to run wildlife with: those that `bundle` was compiled with, or for NULL those of
// the main assembly; and over them, any that the first operand's muster.conf states.
muster_spawner_options project_spawner_options(const Project *project, const muster_bundle *bundle);

// Appends the bundle of the main assembly, the patrols, the map and the terrain, as far as there
// are any, to `out`, which must be empty.
void project_write_bundle(const Project *project, Buffer *out);

// Each compiles in memory and loads the result, which the caller frees. NULL if memory ran out, or
// else with `*reason` set.
muster_bundle *project_compile(Memory *memory, const Project *project, const char **reason);
muster_bundle *contents_compile(Memory *memory, const BundleContents *contents,
                                const char **reason);

// The pipeline's reader for a bundle that is an input.
void bundle_read(Unit *unit, Project *project);

#endif
