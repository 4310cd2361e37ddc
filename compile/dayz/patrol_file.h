// The outline of an AIPatrolSettings.json: which members the mod reads, and as what.
#ifndef COMPILE_DAYZ_PATROL_FILE_H
#define COMPILE_DAYZ_PATROL_FILE_H

#include "compile/dayz/patrol_keys.h"
#include "parser/json/json.h"

// The file's own settings, a patrol or a range.
typedef struct {
    const JsonValue *json;
    const JsonValue **members; // by PatrolKeyId; NULL if absent, the first if repeated
    KeyLevel level;
    uint32_t index;          // of a patrol: its place in the file
    bool is_in_object_list;  // it stands in the array that older files keep object patrols in
    const char *added_class; // of a copy that the upgrade makes for another class; or NULL
} PatrolBlock;

typedef struct {
    const JsonValue *json;
    const PatrolBlock *ranges; // those entries that are objects
    uint32_t range_count;
} PatrolCategory;

typedef struct PatrolFile {
    JsonDocument document;
    int32_t version;      // where the file states none, the one that its layout suggests
    PatrolBlock top;      // without members if the root is no object
    PatrolBlock *patrols; // in the mod's order
    uint32_t patrol_count;
    uint32_t added_count; // copies that the upgrade makes; they follow the others in `patrols`
    bool has_too_many_patrols;
    PatrolCategory *categories; // without repeats
    uint32_t category_count;
    bool gets_built_in_categories;
    const JsonValue *ai_settings;  // the root of its server's AISettings.json; or NULL
    const struct PatrolFile *host; // of a quest's spawns: the settings that they inherit; or NULL
} PatrolFile;

// Whether the text is worth parsing to find out; see has_patrol_keys.
bool may_be_patrol_settings(Str text);

bool has_patrol_keys(const JsonValue *root);

// NULL if memory ran out.
const PatrolFile *patrol_file_read(Arena *arena, JsonDocument document);

// The same without its patrols.
const PatrolFile *patrol_file_read_top(Arena *arena, JsonDocument document);

// The spawns of a quest objective, as a file that has nothing but patrols. `spawns` is an object or
// a list of them. NULL if memory ran out.
const PatrolFile *patrol_file_of_spawns(Arena *arena, JsonDocument document,
                                        const JsonValue *spawns, const PatrolFile *host);

// Shares the block's members, and has no `index`.
PatrolBlock patrol_block_of(const SchemaBlock *block);

// The game takes a missing version for 0, and so loses every patrol. That is reported once, and
// the rest is judged as the version that it was meant to be. `root` may be NULL.
int32_t patrol_version_by_layout(const JsonValue *root);

// Whether the mod takes patrols from this member of a file.
bool patrol_list_is_read(int32_t version, PatrolKeyId key);

// Whether the mod puts its own categories in the place of `table`, which may be NULL.
bool gets_built_in_categories(int32_t version, const JsonValue *table);

// Whether tables made from it are the ones that its author meant.
bool patrol_file_is_usable(const PatrolFile *file);

#endif
