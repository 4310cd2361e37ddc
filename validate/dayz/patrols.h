// The checks of DayZ Expansion's patrol settings, and what they share.
#ifndef VALIDATE_DAYZ_PATROLS_H
#define VALIDATE_DAYZ_PATROLS_H

#include "base/number.h"
#include "compile/dayz/patrol_values.h"
#include "validate/dayz/schemas.h"

// The mod's own table ends here, so it stands in for slots that are not known.
enum { ASSUMED_SLOTS = 255 };

typedef struct {
    const PatrolFile *file;
    const PatrolSet *set;
    const Server *server;
    Diagnostics *diagnostics;
    const bool *quest_categories; // for each of the set's: whether quest AI names it; or NULL
} PatrolCheck;

// Checks the file against patrol_schema, and then its patrols and its categories.
void check_patrol_settings(const PatrolCheck *check);

// The same checks of what values do together, for a file of a quest's spawns.
void check_quest_spawns(const PatrolFile *spawns, Diagnostics *diagnostics);

// Checks the categories that such a file names against its host's, and marks them in `is_named`.
void check_spawn_categories(const PatrolFile *spawns, const PatrolSet *host, bool *is_named,
                            Diagnostics *diagnostics);

// True, after reporting it, if a file of another kind holds patrol settings.
bool report_misfiled_patrols(JsonDocument document, Diagnostics *diagnostics);

// The load balancing.
void check_patrol_categories(const PatrolCheck *check);

bool names_a_loadout(const PatrolFile *file);

// Whether the last two numbers of a position on the map seem to be swapped.
bool seems_swapped(Waypoint at);

// Whether a waypoint of an object patrol is too far from its object to count from there.
bool seems_absolute(Waypoint relative);

// Reports such a position.
void check_height(Diagnostics *diagnostics, const JsonValue *json, Waypoint at, const char *noun);

static inline NumberText value_text(PatrolValue value)
{
    return number_format_rounded(value.number, 6);
}

#endif
