// What the readers of a scenario's keys share. Each kind of group is a table of ScenarioKeys.
#ifndef COMPILE_SCENARIOS_SCENARIO_FIELDS_H
#define COMPILE_SCENARIOS_SCENARIO_FIELDS_H

#include "parser/settings/settings_tree.h"
#include "runtime/scenarios/scenario.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    bool is_broken;
} ScenarioReader;

// Reads a setting into `field`, or reports why not and leaves that as it is.
typedef void FieldReader(ScenarioReader *r, const Setting *setting, void *field);

// A table ends with a row that has no name. A key without a reader is someone else's to read.
typedef struct {
    const char *name;
    FieldReader *read;
    size_t offset;
    bool is_required;
} ScenarioKey;

PRINTF_LIKE(4)
Diagnostic *scenario_reject(ScenarioReader *r, RuleId rule, Str at, const char *format, ...);

// `kind` names the group in messages, as in "a group".
void read_keys(ScenarioReader *r, const Setting *group, const char *kind, const ScenarioKey *keys,
               void *record);

// Reads each item of a list, of which a group alone is the only one. NULL if memory ran out.
void *read_list(ScenarioReader *r, const Setting *list, FieldReader *read, size_t item_size,
                uint32_t *count);

// False after a report.
bool read_number_between(ScenarioReader *r, const Setting *setting, double low, double high,
                         double *number);

// Seconds, perhaps with "s", "min" or "h" after them.
bool parse_seconds(Str text, double *seconds);

FieldReader read_switch; // bool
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
