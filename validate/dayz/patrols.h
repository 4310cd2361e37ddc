// The checks of DayZ Expansion's patrol settings, and what they share.
#ifndef VALIDATE_DAYZ_PATROLS_H
#define VALIDATE_DAYZ_PATROLS_H

#include "base/map.h"
#include "base/number.h"
#include "compile/dayz/patrol_values.h"

// Names that may be looked up in any letter case.
typedef struct {
    Map spellings; // from the case-folded name to the name as it is spelt, terminated
    VEC(Str) names;
} NameSet;

// Keeps the first spelling of each name. Start a set with only the `memory` of its map.
void name_set_add(NameSet *set, Arena *arena, Str name);

// As it is spelt in the set, or NULL.
const char *name_set_find(const NameSet *set, Str name);

// What is known about the server that the settings are for. A set that is empty is not known.
typedef struct {
    int32_t slots;                // or 0
    NameSet factions;             // of other mods
    NameSet loadouts, loot_drops; // files, without ".json"
} Server;

// The mod's own table ends here, so it stands in for slots that are not known.
enum { ASSUMED_SLOTS = 255 };

typedef struct {
    const PatrolFile *file;
    const PatrolSet *set;
    const Server *server;
    Diagnostics *diagnostics;
    size_t *comparisons_left; // for suggestions; it starts at MOST_COMPARISONS
} PatrolCheck;

// A suggestion compares a wrong name with all the right ones, and a file can have many of both. So
// each file gets only this many comparisons, and later findings go without.
enum { MOST_COMPARISONS = 20000 };

// Whether there are enough left, in which case they are taken.
static inline bool may_compare_with(const PatrolCheck *check, size_t count)
{
    if (count > *check->comparisons_left) return false;
    *check->comparisons_left -= count;
    return true;
}

// Which keys there are, their types and their ranges.
void check_patrol_keys(const PatrolCheck *check);

// Values that name something: behaviours, factions, loadouts.
void check_patrol_names(const PatrolCheck *check);
bool names_a_loadout(const PatrolCheck *check);

// What the values of a patrol do together.
void check_patrol_lives(const PatrolCheck *check);
void check_patrol_routes(const PatrolCheck *check);

// Words the `fault` that patrol_locations_add found under `root`.
void report_odd_location(Diagnostics *diagnostics, const JsonValue *root, const JsonValue *fault);

// The load balancing.
void check_patrol_categories(const PatrolCheck *check);

// Where to point for an object or an array as a whole: at its key, or else its opening bracket.
static inline Str place_of(const JsonValue *json)
{
    const Str key = json_value_key_spelling(json);
    return key.length > 0 ? key : (Str){json_value_spelling(json).start, 1};
}

static inline NumberText value_text(PatrolValue value)
{
    return number_format_rounded(value.number, 6);
}

// Whether a member that is not there may only have been lost to a syntax error.
static inline bool may_lack_members(const PatrolCheck *check)
{
    return check->file->document.is_misshapen || check->file->document.is_fragment;
}

// Offers `name`, in quotes, in the place of a key or a string.
void offer_name(Diagnostic *diagnostic, Str spelling, Str name);

#endif
