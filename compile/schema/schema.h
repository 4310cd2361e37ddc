// A schema describes one kind of JSON file: its keys, with their types, ranges, names and versions.
// Reading, the checks in validate/schema/, hover, completion and the files in grammars/ all work
// from it.
//
// A schema is constant data. An array or a map points to its item, and an object to its table of
// keys, so a schema may refer to itself.
#ifndef COMPILE_SCHEMA_SCHEMA_H
#define COMPILE_SCHEMA_SCHEMA_H

#include "base/limits.h"
#include "parser/json/json.h"

enum { SCHEMA_MOST_KEYS = 96 }; // in one table

#define NO_KEY SIZE_MAX

// The numbers come first, and the scalars end with TYPE_STRING.
typedef enum {
    TYPE_BOOL, // written as 0 or 1
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_STRING,
    TYPE_POSITION, // [x, height, z]
    TYPE_ARRAY,
    TYPE_MAP, // an object whose keys the user chooses
    TYPE_OBJECT,
} KeyType;

typedef enum {
    NAMES_EXACT,   // an enum of the mod's
    NAMES_FLAGS,   // the same, several joined by '|'
    NAMES_CLASSES, // looked up as a script class, perhaps in any letter case
    NAMES_OPEN,    // the same, and other mods add more: see NameSource
} NameMatching;

typedef struct {
    const char *const *names; // ends with NULL; in the order of the runtime's enum, if it has one
    NameMatching matching;
    bool may_be_empty;
    const char *if_wrong; // what the game does with any other name
} NameList;

// Names that come from outside the file.
typedef enum { FROM_NOWHERE, FROM_FACTIONS, FROM_LOADOUTS, FROM_LOOT_DROPS } NameSource;

typedef struct SchemaKey SchemaKey;

typedef struct {
    const char *noun;       // for messages: "a patrol"
    const char *definition; // its name in the JSON Schema; the root object needs none
    const SchemaKey *keys;
    size_t key_count;
    unsigned level;      // objects may share a table: each has the keys whose `level` has its bit
    bool has_own_ranges; // the `check_block` hook reports its numbers that are out of range
} SchemaObject;

// A key of an object. It also describes an item or a whole file, and then `name` is a noun for
// messages, such as "a waypoint".
struct SchemaKey {
    const char *name;
    KeyType type;
    unsigned level;
    const char *description;

    const SchemaKey *item;      // of an array or a map
    const char *plural;         // of an item: "patrols"
    const SchemaObject *object; // for TYPE_OBJECT

    double built_in; // what the mod writes
    const char *built_in_text;
    double low, high; // the values that make sense; or both 0
    const NameList *names;
    NameSource source; // without `names`, the value must be one of these files
    bool is_stem;      // the game adds ".json" to it, even if it ends in that

    const char *if_absent; // what the 0 or "" of an absent key does, where that is a surprise
    bool is_vital;         // of several absent keys, this one is explained
    bool is_required;      // by the JSON Schema

    int32_t since;    // the version from which the mod writes it
    int32_t until;    // the version from which it is ignored, or 0
    size_t successor; // and the key that took its place
};

// One object of a document, with its members sorted by key.
typedef struct {
    const SchemaObject *object;
    const JsonValue *json;
    const JsonValue **members; // NULL if absent, the first if repeated
    const SchemaKey *holder;   // the nearest key that it stands under; NULL if there is none
    int32_t version;           // of the document
} SchemaBlock;

typedef struct {
    double number;
    Str text;
    const JsonValue *origin; // NULL if it is not written in the file
    bool is_absent;          // so it is 0 or empty
} SchemaValue;

// The numbers from `low` to `high` stand for a value from somewhere else.
typedef struct {
    const char *meaning; // "takes the file's value"; NULL if the key has no such numbers
    double low, high;
    double usual; // the one that the mod writes
} Placeholder;

// A paragraph of a hover. Only `code` may hold the user's text.
typedef struct {
    const char *before; // NULL if there is nothing to say
    Str code;
    const char *after; // NULL if there is no code
} Remark;

typedef struct {
    const Str *items;
    size_t count;
} OwnNames;

typedef struct SchemaCheck SchemaCheck;

// What a table cannot say. Any of these may be NULL. `key` is an index into the block's table.
typedef struct {
    // The kind's own checks. It is called for each object of the document.
    void (*check_block)(const SchemaCheck *check, const SchemaBlock *block);
    // Reports a member that the game skips for another reason than `until`, and says if it did.
    bool (*report_unread)(const SchemaCheck *check, const SchemaBlock *block, size_t key);
    // Reports an object that is of another sort than belongs here, and says if it did. Its members
    // are then left alone.
    bool (*report_misplaced)(const SchemaCheck *check, const SchemaBlock *block);
    // Reports a file that is not there if that has a reason of its own, and says if it did.
    bool (*report_absent_file)(const SchemaCheck *check, const JsonValue *name, Str stem);
    // Adds to the finding that a number is out of range.
    void (*explain_range)(Diagnostic *diag, const SchemaBlock *block, size_t key, double value);

    // The version of a document that states none. Without this, it is the latest.
    int32_t (*guess_version)(const JsonValue *root);
    // A scalar as the game has it, if that can differ from what is written.
    SchemaValue (*upgraded)(const SchemaBlock *block, size_t key);
    Placeholder (*placeholder)(const SchemaObject *object, size_t key);

    // For hover: what the game makes of this member.
    Remark (*remark)(Arena *arena, JsonDocument document, const SchemaBlock *block, size_t key);
    // For completion: the values of this key that the document itself defines.
    OwnNames (*own_names)(Arena *arena, JsonDocument document, const SchemaKey *key);
} SchemaHooks;

// The rule under which each kind of fault is reported.
typedef struct {
    RuleId newer_version, wrong_type, odd_type, bad_position, out_of_range;
    RuleId unknown_key, stale_key, duplicate_key, missing_key;
    RuleId unknown_name, unknown_open_name, name_case, missing_file;
} SchemaRules;

typedef struct JsonSchema {
    const char *name;          // of its file in grammars/, without ".schema.json"
    const char *title;         // of that JSON Schema
    const char *file_patterns; // globs of the paths that it is for, with spaces between
    SchemaKey root;
    const SchemaObject *const *objects; // all of them; ends with NULL
    const char *version_key;            // or NULL
    int32_t version;                    // the latest that the tables cover
    int32_t oldest_version;             // an older file has another layout, and is not checked
    bool gains_keys;                    // the mod adds keys without raising the version
    // The schema of an object that is part of another kind of file too; or NULL. Wherever its root
    // object stands, its rules, hooks and version apply.
    const struct JsonSchema *guest;
    const char *if_unloadable; // what the game does about a value of the wrong type
    const SchemaRules *rules;
    SchemaHooks hooks;
} JsonSchema;

static inline bool object_has_key(const SchemaObject *object, const SchemaKey *key)
{
    return (key->level & object->level) == object->level;
}

static inline bool key_is_read(const SchemaKey *key, int32_t version)
{
    return key->until == 0 || version < key->until;
}

static inline bool key_has_range(const SchemaKey *key)
{
    return key->low < key->high;
}

static inline const JsonSchema *schema_for_object(const JsonSchema *schema,
                                                  const SchemaObject *object)
{
    return schema->guest && schema->guest->root.object == object ? schema->guest : schema;
}

// The key of exactly that name, or NO_KEY. Files mostly have their keys in the table's order, so
// the search starts after the `previous` one, which may be NO_KEY.
size_t schema_find_key(const SchemaObject *object, Str name, size_t previous);

// Fills the object's key_count `members`, which must be NULL. `json` may be anything, or NULL.
void schema_read_members(const SchemaObject *object, const JsonValue *json,
                         const JsonValue **members);

// The first member of that name, or NULL. `json` may be anything, or NULL.
const JsonValue *schema_member(const JsonValue *json, Str name);

int32_t schema_version(const JsonSchema *schema, const JsonValue *root);

// The member of `root` that states it, or NULL.
const JsonValue *schema_version_member(const JsonSchema *schema, const JsonValue *root);

Placeholder schema_placeholder(const JsonSchema *schema, const SchemaObject *object, size_t key);

// How well a JSON value suits a type.
typedef enum {
    FIT_EXACT,
    FIT_ODD,       // it is unknown whether the game takes it: true for 1, 3.0 for 3, null for []
    FIT_TOO_LARGE, // for 32 bits
    FIT_WRONG,
} TypeFit;

TypeFit schema_type_fit(const JsonValue *json, KeyType type);

// A value as it is written. `json` may be NULL.
SchemaValue schema_value(const JsonValue *json);

// Whether it is a number that starts with "0." and has no exponent. The game writes most shares
// with 15 digits, which are slow to convert.
bool schema_is_plain_fraction(const JsonValue *json);

// False unless it is an array of three numbers, each within the limit.
bool schema_read_position(const JsonValue *json, float axes[3]);

// The place of `name` in the list, or `fallback`. Letter case counts unless they are classes.
size_t name_list_find(const NameList *list, Str name, size_t fallback);

#endif
