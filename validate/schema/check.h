// Checks a JSON document against its schema: keys, types, ranges and names.
#ifndef VALIDATE_SCHEMA_CHECK_H
#define VALIDATE_SCHEMA_CHECK_H

#include "base/map.h"
#include "compile/schema/schema.h"

// Names that may be looked up in any letter case.
typedef struct {
    Map spellings; // from the case-folded name to the name as it is spelt, terminated
    VEC(Str) names;
} NameSet;

// Keeps the first spelling of each name. Start a set with only the `memory` of its map.
void name_set_add(NameSet *set, Arena *arena, Str name);

// What is known about the server that a file is for. A set that is empty is not known.
typedef struct {
    int32_t slots;                // or 0
    NameSet factions;             // of other mods
    NameSet loadouts, loot_drops; // files, without ".json"
} Server;

// Empty for FROM_NOWHERE, and if `server` is NULL.
const NameSet *server_names(const Server *server, NameSource source);

// What a check had to leave out.
typedef struct {
    bool is_too_old;     // all of the document
    bool lacks_loadouts; // whether a loadout that it names is there
} SchemaGaps;

// `server` is NULL if nothing is known about it. The document need not have a root.
SchemaGaps schema_check(const JsonSchema *schema, JsonDocument document, const Server *server,
                        Diagnostics *diagnostics);

// For the kinds that have no rules of their own for these faults.
extern const SchemaRules common_schema_rules;

// The rest is for a schema's hooks and a kind's own checks.

struct SchemaCheck {
    const JsonSchema *schema;
    JsonDocument document;
    int32_t version;
    const Server *server;
    Diagnostics *diagnostics;
    size_t comparisons_left;
    bool is_in_repeat; // within a map's entry that is lost, where only the types matter
    bool is_in_guest;  // `schema` and `version` are those of the document's guest
    Map *reported;     // see schema_is_first
    SchemaGaps gaps;
};

// True once for each `topic` in a document, for what is worth only one finding.
bool schema_is_first(const SchemaCheck *check, Str topic);

// Whether a number, or a switch, is within the range of its key.
bool schema_is_in_range(const SchemaKey *key, const JsonValue *json);

// A suggestion compares a wrong name with all the right ones, and a file can have many of both. So
// a check gets only this many comparisons, and later findings go without.
enum { MOST_COMPARISONS = 20000 };

// Whether there are enough left, in which case they are taken.
static inline bool take_comparisons(size_t *left, size_t count)
{
    if (count > *left) return false;
    *left -= count;
    return true;
}

// Where to point for an object or an array as a whole: at its key, or else its opening bracket.
static inline Str place_of(const JsonValue *json)
{
    const Str key = json_value_key_spelling(json);
    return key.length > 0 ? key : (Str){json_value_spelling(json).start, 1};
}

// Whether a member that is not there may only have been lost to a syntax error.
static inline bool may_lack_members(JsonDocument document)
{
    return document.is_malformed || document.is_fragment;
}

// Reports that the document's version is outside the key's `since` and `until`.
Diagnostic *schema_report_unread(const SchemaCheck *check, RuleId rule, const SchemaBlock *block,
                                 size_t id);

// Checks a string against the key's `names` and `source`.
void schema_check_name(SchemaCheck *check, const SchemaKey *key, SchemaValue value);

// Offers `name`, in quotes, in the place of a key or a string.
void offer_name(Diagnostic *diagnostic, Str spelling, Str name);

#endif
