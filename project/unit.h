// One input and all that can be said about it alone. Units are read in parallel.
#ifndef PROJECT_UNIT_H
#define PROJECT_UNIT_H

#include "compile/configs/classes.h"
#include "compile/dayz/patrol_file.h"
#include "compile/maps/map_model.h"
#include "compile/scenarios/scenario_read.h"
#include "parser/strings/stringtable.h"
#include "project/files/folders.h"
#include "project/maps/quake_files.h"
#include "runtime/patrols/patrol_tables.h"

typedef struct {
    const CfgFile *file; // NULL if it cannot be read
    ClassTree *tree;     // of that file alone; not made for a base
} ConfigUnit;

typedef struct {
    const PatrolFile *file; // these two are NULL if there is no JSON at all
    PatrolSet *set;
    int32_t slots;             // of their server; or 0
    const Source *ai_settings; // that they inherit from; or NULL
    bool *quest_categories;    // as in PatrolCheck
} PatrolUnit;

typedef struct {
    const MapParts *parts;
    const MapModel *model; // only if it is the project's one map, and was read without an error
    bool lacks_shaders;    // so the contents of its .map are a guess
} MapUnit;

typedef struct {
    ScenarioFile *file;      // of the project's own scenario, if it could be parsed
    struct Project *project; // of any other
} ScenarioUnit;

typedef struct {
    const char *path; // for the file provider
    FileKind kind;
    bool is_named; // it is an operand, and was not found in a folder or an archive
    bool is_base;  // it came by --base
    const Settings *settings;

    UnitType type; // that of its kind, unless it is read as a config; it selects the next
    union {
        ConfigUnit config;
        StringTable strings;
        const Archive *pbo;
        JsonDocument json;
        PatrolUnit patrols;
        MapUnit map;
        const QuakeFile *shaders;
        const Pak *pk3;
        muster_bundle *bundle; // NULL if it cannot be loaded
        ScenarioUnit scenario;
    };

    Memory memory;
    Arena arena;
    Diagnostics diagnostics;
    IncludeSearch includes;
    Includer includer;

    const Source *source; // NULL if it cannot be read, or is sound JSON that nothing refers to
    const char *failure;  // why it cannot be read
    bool is_broken;       // it has an error of reading or linking, whatever level that is given
    bool is_ignored;      // it was found by its name, and turned out to be something else
    bool is_spare;        // it is checked, but the game reads another file in its place
    bool awaits_server;   // it is JSON that is checked at the finish
    bool is_too_old; // it is JSON of an older layout than its schema, so only its syntax is checked
} Unit;

// NULL unless it is a config that could be read.
static inline const CfgFile *unit_config(const Unit *unit)
{
    return unit->type == UNIT_CONFIG ? unit->config.file : NULL;
}

// Whether it is the config of an addon that was found, to which the rules for whole mods apply.
static inline bool unit_is_addon(const Unit *unit)
{
    return unit->kind == KIND_ADDON && !unit->is_named;
}

// Whether it is one that is reported on and counted.
static inline bool unit_is_checked(const Unit *unit)
{
    return !unit->is_base && !unit->is_ignored && !unit->failure;
}

// Whether it is a config with all of its text: no missing include, and braces that pair up.
bool unit_is_whole(const Unit *unit);

// Whether it has a finding of a rule that is an error by default.
bool unit_has_errors(const Unit *unit);
bool has_errors_from(const Diagnostics *diagnostics, size_t first);

// Reads its file through the file provider. NULL after recording why there is nothing to parse.
const Source *unit_read_source(Unit *unit);

// A source with the path of a file and none of its text. NULL if memory ran out.
const Source *track_stand_in(Diagnostics *diagnostics, const char *path, const char *member);

// A place in a file as a whole, which has no line even if the bytes happen to look like text.
Str unit_whole_file(Unit *unit, const char *path, const char *member);

// Reports that a file cannot be read, because it is a Git LFS pointer. That is an error if the file
// was named, and else a warning: a checkout may leave out large files on purpose.
void unit_report_pointer(Unit *unit, Str place, const char *fault, bool is_named);

#endif
