// Readers for the kinds of value in a scenario. Beside each is the type of its field.
#ifndef COMPILE_SCENARIOS_SCENARIO_FIELDS_H
#define COMPILE_SCENARIOS_SCENARIO_FIELDS_H

#include "parser/settings/key_table.h"
#include "runtime/scenarios/scenario.h"

// Seconds, perhaps with "s", "min" or "h" after them.
bool parse_seconds(Str text, double *seconds);

FieldReader read_count;  // uint32_t, up to a million
FieldReader read_amount; // double, not negative
FieldReader read_number; // double
FieldReader read_time;   // int64_t
FieldReader read_name;   // ScenarioName
FieldReader read_place;  // ScenarioPlace
FieldReader read_stand;  // ScenarioPath, of one place
FieldReader read_path;   // ScenarioPath, its places
FieldReader read_repeat; // Repeat

FieldReader read_expectation; // Expectation

#endif
