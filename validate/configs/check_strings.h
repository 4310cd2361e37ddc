// The keys of a mod's string tables, and which of the keys that its configs name should be there.
//
// The game has thousands of keys of its own, and so may any other mod. A key is judged only if its
// tag, the word after "STR_", is the mod's own, or if it is one slip away from a key of the mod.
#ifndef VALIDATE_CONFIGS_CHECK_STRINGS_H
#define VALIDATE_CONFIGS_CHECK_STRINGS_H

#include "base/map.h"
#include "compile/configs/resources.h"
#include "parser/strings/stringtable.h"

// Start one with string_index_new.
typedef struct {
    Arena *arena;
    VEC(const StringKey *) keys; // each name once, in the order that they were added
    Map by_name;
    Map tags;           // what is known about each
    Map addons;         // a set of the mod's names in CfgPatches
    Map absent;         // a set of the addons that it requires, and does not have
    bool is_partial;    // other addons of the mod lie beside those that were read
    size_t comparisons; // left for finding near misses, so that many keys stay quick
} StringIndex;

StringIndex string_index_new(Arena *arena);
void string_index_free(StringIndex *index);

// Reports each key that one table has twice.
void check_string_table(const StringTable *table, Diagnostics *diagnostics);

// For tables that the game loads together: reports each key that `loaded`, which maps names to
// keys, has from another table with another text. Adds the rest to it.
void check_string_conflicts(const StringTable *table, Map *loaded, Diagnostics *diagnostics);

void string_index_add_table(StringIndex *index, const StringTable *table);

// These come after the tables: first the names of all addons, and then what each requires.
void string_index_add_names(StringIndex *index, const CfgFile *addon);
void string_index_add_requirements(StringIndex *index, const CfgFile *addon);

// Says that all addons with this tag have been read.
void string_index_add_tag(StringIndex *index, Str word);

typedef struct {
    bool is_own;            // so it is a mistake that the index lacks it
    bool has_no_table;      // no key at all has its tag
    const StringKey *meant; // or NULL
} KeyVerdict;

// For a key that the index does not have.
KeyVerdict string_index_judge(StringIndex *index, Str name, bool is_in_mission);

// Returns what diag_report does.
Diagnostic *report_missing_string(const Reference *reference, KeyVerdict verdict,
                                  Diagnostics *diagnostics);

#endif
