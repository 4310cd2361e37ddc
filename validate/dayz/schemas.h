// The JSON files of DayZ Expansion that muster has a schema for.
#ifndef VALIDATE_DAYZ_SCHEMAS_H
#define VALIDATE_DAYZ_SCHEMAS_H

#include "validate/schema/check.h"

// AIPatrolSettings.json. check_patrol_settings runs it together with the checks across patrols.
extern const JsonSchema patrol_schema;

// AILocationSettings.json
extern const JsonSchema location_schema;

#endif
