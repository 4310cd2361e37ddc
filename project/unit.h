// One input and all that can be said about it alone. Units are worked on in parallel.
#ifndef PROJECT_UNIT_H
#define PROJECT_UNIT_H

#include "compile/configs/classes.h"
#include "compile/dayz/patrol_file.h"
#include "compile/maps/map_model.h"
#include "compile/scenarios/scenario_read.h"
#include "project/files/archives.h"
#include "project/maps/quake_files.h"
#include "runtime/patrols/patrol_tables.h"

#define HEADER_EXTENSIONS ".hpp .h .inc"
#define CONFIG_TEXT_EXTENSIONS HEADER_EXTENSIONS " .cpp .ext .sqm .cfg .rvmat"

// How a file came to be an input.
typedef enum {
    ROLE_NAMED,
    ROLE_ADDON, // this and the next three were found in a folder or an archive
    ROLE_MISSION,
    ROLE_ASSET, // a material or a model.cfg
    ROLE_PATROLS,
    ROLE_ARCHIVE,
    ROLE_SCENARIO, // named or found
    ROLE_MAP,      // this and the next two are Quake 3's, named or found
    ROLE_SHADERS,
    ROLE_PAK,
} UnitRole;

// How far to go. From STAGE_MERGE on, but for STAGE_CHECK, named configs make one tree.
typedef enum { STAGE_READ, STAGE_MERGE, STAGE_CHECK, STAGE_COMPILE } ProjectStage;

typedef struct {
    const char *path; // for the file provider
    UnitRole role;
    bool is_underlying; // it came by --base
    const Settings *settings;
    const Archive *archive;       // for ROLE_ARCHIVE
    const struct MapParts *parts; // for ROLE_MAP
    const QuakeFile *shaders;     // for ROLE_SHADERS
    const Pak *pak;               // for ROLE_PAK

    Memory memory;
    Arena arena;
    Diagnostics diagnostics;
    IncludeSearch includes;
    Includer includer;

    const Source *source;  // NULL if it cannot be read
    const char *failure;   // and then why
    const CfgFile *file;   // for a config
    ClassTree *tree;       // of that file alone; not made for one underneath
    muster_bundle *bundle; // for a bundle that could be loaded
    bool is_broken;        // it has an error of reading or linking, whatever level that is given
    bool is_ignored;       // it was found by its name, and turned out to be something else
    bool is_heightmap;     // which is for terrain_unit_process to read

    bool is_patrol_settings;
    bool is_spare;                 // they are checked, but the game reads another file
    const PatrolFile *patrol_file; // these two are NULL if there is no JSON at all
    PatrolSet *patrols;
    int32_t slots; // of their server; or 0

    const MapModel *map; // only if it is the project's one map, and was read without an error
    bool lacks_shaders;  // so the contents of its .map are a guess

    ScenarioFile *scenario;      // of the project's own scenario, if it could be parsed
    struct Project *own_project; // of any other
} Unit;

// Takes the fields before `memory` from `model`. NULL if memory ran out.
Unit *unit_new(Mounts *mounts, const Unit *model);
void unit_free(Unit *unit);

// For all but Quake 3's. Reads it, and links and checks it as far as the stage asks.
void unit_process(Unit *unit, ProjectStage stage);

// A place in a file as a whole, which has no line even if the bytes happen to look like text.
Str unit_whole_file(Unit *unit, const char *path, const char *member);

// Reports that a file cannot be read, because it is a Git LFS pointer. That is an error if the file
// was named, and else a warning: a checkout may leave out large files on purpose.
void unit_report_pointer(Unit *unit, Str place, const char *fault, bool is_named);

// Whether it is a config with all of its text: no missing include, and braces that pair up.
bool unit_is_whole(const Unit *unit);

#endif
