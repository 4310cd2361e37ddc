// The one table of what a file can be. The search of folders, the language server, shell completion
// and the messages about unusable input all read it.
#ifndef PROJECT_KINDS_H
#define PROJECT_KINDS_H

#include "compile/schema/schema.h"
#include "project/files/files.h"

// Which part of the pipeline reads a file, and so what its Unit holds.
typedef enum {
    UNIT_REFUSED,
    UNIT_PBO,
    UNIT_CONFIG,
    UNIT_STRINGS,
    UNIT_JSON,
    UNIT_PATROLS,
    UNIT_MAP,
    UNIT_SHADERS,
    UNIT_PK3,
    UNIT_HEIGHTMAP,
    UNIT_BUNDLE,
    UNIT_SETTINGS,
    UNIT_SCENARIO,
} UnitType;

// The rows. Names, places and content are tested in this order.
typedef enum {
    KIND_BSP, // a map's three files come first, since they index MapParts
    KIND_AAS,
    KIND_MAP,
    KIND_SHADERS,
    KIND_PK3,
    KIND_ADDON,
    KIND_MISSION,
    KIND_ASSET,
    KIND_CONFIG,
    KIND_HEADER,
    KIND_BINARY_CONFIG,
    KIND_STRINGS,
    KIND_PBO,
    KIND_BUNDLE,
    KIND_HEIGHTMAP,
    KIND_OBJECT_LIST,
    KIND_TABLE,
    KIND_JSON,
    KIND_PATROLS,
    KIND_LOCATIONS,
    KIND_AI_SETTINGS,
    KIND_LOADOUT,
    KIND_LOOT_DROP,
    KIND_QUEST,
    KIND_QUEST_NPC,
    KIND_PATROL_OBJECTIVE,
    KIND_CAMP_OBJECTIVE,
    KIND_ESCORT_OBJECTIVE,
    KIND_OTHER_OBJECTIVE,
    KIND_SPATIAL_SETTINGS,
    KIND_OTHER_SETTINGS,
    KIND_SERVER_JSON,
    KIND_SCENARIO,
    KIND_SETTINGS,
    KIND_MASK,
    KIND_SCRIPT,
    KIND_UNSUPPORTED,
    KIND_UNKNOWN,
    KIND_COUNT,
} FileKind;

typedef enum { SOUGHT_NOWHERE, SOUGHT_ON_DISK, SOUGHT_IN_ARCHIVES_TOO } Sought;

typedef struct {
    UnitType type;
    const char *refusal; // for UNIT_REFUSED: why such a file cannot be an input
    const char *label;   // in the list of what a folder is searched for; or NULL
    Sought sought;
    bool is_editable;         // the language server works on it
    const JsonSchema *schema; // or NULL

    // Magic bytes decide, then a whole name or a place, then the extension. Lists have spaces
    // between. `paths` are globs that start with "**/", in any letter case; a kind that has both
    // `names` and `paths` needs both.
    bool (*has_magic)(Str bytes);
    const char *names, *paths, *extensions;
    // Only where those leave a doubt does content decide: a file of a kind in `narrows`, which has
    // a bit for each, is of this kind if it passes the test.
    uint64_t narrows;
    bool (*sniff)(Arena *scratch, const Source *source);
    // Unless this is NULL, content counts for a file that was only found at these paths alone.
    const char *sniffed_paths;
    // Other programs use some extensions too. A file that was only found has to pass this.
    bool (*is_genuine)(const Source *start);
} Kind;

extern const Kind file_kinds[KIND_COUNT];

// By the text of the path alone.
FileKind kind_by_name(Str path);

// The same for a file whose folder has the real path `real_folder`, which may be NULL. That names
// the folders above the current one too.
FileKind kind_by_place(Memory *memory, Str path, const char *real_folder);

// For an operand. If it cannot be read, its name decides.
FileKind kind_of_file(Files *files, const char *path);

// Whether a file that a search meets may be of a kind that is sought; and which, or KIND_UNKNOWN.
// Only the second may read the file.
bool kind_may_be_sought(FileKind by_name);
FileKind kind_of_found_file(Files *files, const char *path, FileKind by_name);

// Whether a found file's content bears out its name. True if it cannot be read.
bool kind_is_genuine(Files *files, const char *path, FileKind kind);

// Whether JSON that is being typed has a schema, or is on its way to a kind that has.
bool kind_may_have_schema(Str path, Str text);

// The message for a search that found nothing. It lists what folders are searched for.
const char *nothing_to_check(Arena *arena);

#endif
