// The registry of rules. It feeds the reports, `muster explain` and docs/rules.md.
#ifndef VALIDATE_RULES_H
#define VALIDATE_RULES_H

#include "base/diagnostic.h"

// Where a rule's examples stand. The tests complete each to a whole config, and check that the bad
// one breaks this rule and the good one none. A line such as "//// parts.hpp" starts another file.
typedef enum {
    EXAMPLE_FILE,
    EXAMPLE_AMBIENT,     // entries of a class AmbientA3
    EXAMPLE_RING,        // entries that replace those of a sound ring
    EXAMPLE_SPECIES,     // entries that replace those of a sound Rabbit_F
    EXAMPLE_MOD,         // files in a folder, which is checked with any base.cpp as --base
    EXAMPLE_JSON,        // a whole .json file
    EXAMPLE_PATROL_FILE, // members that replace those of sound patrol settings
    EXAMPLE_PATROL,      // the same for their one patrol
    EXAMPLE_CATEGORIES,  // all their LoadBalancingCategories
    EXAMPLE_LOCATIONS,   // members of an AILocationSettings.json, beside its RoamingLocations
    EXAMPLE_SERVER,      // files in a server's folder
    EXAMPLE_SCENARIO,    // keys beside a sound group called alpha
    EXAMPLE_PROSE,       // the fault cannot be typed, so the examples describe it
} ExamplePlace;

typedef struct {
    RuleId id;
    const char *name;
    Severity severity;
    const char *summary;     // one line
    const char *explanation; // what the game does, and what to change
    ExamplePlace place;
    const char *bad, *good;
} Rule;

// The rows, a list for each subject. Each list ends with a row that has no name.
extern const Rule input_rules[], schema_rules[], config_rules[], patrol_rules[], mission_rules[],
    server_file_rules[], map_rules[], scenario_rules[], reference_rules[];

const Rule *rule_info(RuleId id);

// NULL if there is none of that name.
const Rule *rule_named(Str name);

// A pattern is a rule's name, a family's ("expr" or "expr/*"), or "*".
bool rule_matches(const Rule *rule, Str pattern);
bool rule_name_matches(const char *name, Str pattern);
bool rule_pattern_is_known(Str pattern);

// The name that `pattern` is a likely misspelling of, or an empty string.
Str rule_suggest(Str pattern);

// A user's own rule has a name of its own.
const char *diagnostic_rule_name(const Diagnostic *diagnostic);

const char *severity_name(Severity severity);

#endif
