// A key's value in three stages: as written, after the mod's upgrade, and after inheritance.
#ifndef COMPILE_DAYZ_PATROL_VALUES_H
#define COMPILE_DAYZ_PATROL_VALUES_H

#include "compile/dayz/patrol_file.h"
#include "runtime/patrols/patrol_tables.h"

typedef enum {
    VALUE_VALID,
    VALUE_ABSENT, // so it is 0 or empty
    // Of the wrong type: it is what was likely meant, or else the built-in value. Or it comes from
    // AISettings.json, and is out of range there.
    VALUE_FAULTY,
} ValueState;

typedef struct {
    ValueState state;
    double number;
    Str text;
    const JsonValue *origin; // NULL if it is absent, or if the upgrade made it up
    bool is_inherited;
} PatrolValue;

// For keys of the types up to TYPE_STRING.
PatrolValue patrol_written(const PatrolBlock *block, PatrolKeyId key);
PatrolValue patrol_upgraded(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key);
PatrolValue patrol_effective(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key);

// Whether the upgrade puts something else in the place of what is written.
bool patrol_is_overwritten(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key);

bool patrol_belongs_to_object(const PatrolFile *file, const PatrolBlock *patrol);

// Whether its class is one that the upgrade turns into four.
bool patrol_has_old_police_car(const PatrolFile *file, const PatrolBlock *patrol);

bool is_contaminated_area(Str class);

// The name of its category, after the defaults. The table need not have it.
Str patrol_category_name(const PatrolFile *file, const PatrolBlock *patrol);

// False unless it is an array of three numbers, each within the limit.
bool patrol_read_position(const JsonValue *json, Waypoint *position);

// A copy for the runtime's tables. A JSON string can hold a NUL, and a name there cannot.
Str patrol_table_name(Arena *arena, Str text);

// The nearest number that those tables can hold: from 0 to the limit.
float patrol_amount(double value);

static inline bool waypoint_is_origin(Waypoint at)
{
    return at.x == 0 && at.y == 0 && at.z == 0;
}

#endif
