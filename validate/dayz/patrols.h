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
} PatrolCheck;

// Checks the file against patrol_schema, and then its patrols and its categories.
void check_patrol_settings(const PatrolCheck *check);

// The load balancing.
void check_patrol_categories(const PatrolCheck *check);

bool names_a_loadout(const PatrolFile *file);

// Reports a position on the map whose last two numbers seem to be swapped.
void check_height(Diagnostics *diagnostics, const JsonValue *json, Waypoint at, const char *noun);

static inline NumberText value_text(PatrolValue value)
{
    return number_format_rounded(value.number, 6);
}

#endif
