// The keys of AIPatrolSettings.json. The file, its patrols and its ranges share one table.
#ifndef COMPILE_DAYZ_PATROL_KEYS_H
#define COMPILE_DAYZ_PATROL_KEYS_H

#include "compile/schema/schema.h"

enum {
    PATROL_VERSION = 32,   // the latest m_Version that the table covers
    FIRST_READ_WHOLE = 20, // of an older file, the mod copies only some of the file's own settings
};

// In the order that the mod writes them in, as far as one order serves all three levels.
typedef enum {
    KEY_MIN_PLAYERS,
    KEY_MAX_PLAYERS,
    KEY_MAX_PATROLS,
    RANGE_KEY_COUNT,

    KEY_VERSION = RANGE_KEY_COUNT,
    KEY_ENABLED,
    KEY_NAME,
    KEY_PERSIST,
    KEY_FACTION,
    KEY_FORMATION,
    KEY_FORMATION_SCALE,
    KEY_FORMATION_LOOSENESS,
    KEY_LOADOUT,
    KEY_UNITS,
    KEY_SIZE,
    KEY_SIZE_MAX,
    KEY_BEHAVIOUR,
    KEY_LOOTING,
    KEY_SPEED,
    KEY_THREAT_SPEED,
    KEY_STANCE,
    KEY_LOOK_ANGLE,
    KEY_CAN_BE_LOOTED,
    KEY_LOOT_DROP,
    KEY_UNLIMITED_RELOAD,
    KEY_PRONE_DISTANCE,
    KEY_ACCURACY_MIN,
    KEY_ACCURACY_MAX,
    KEY_THREAT_DISTANCE,
    KEY_NOISE_DISTANCE,
    KEY_FLANKING_DISTANCE,
    KEY_FLANKING,
    KEY_DAMAGE,
    KEY_DAMAGE_RECEIVED,
    KEY_HEADSHOT_RESISTANCE,
    KEY_SHORYUKEN_CHANCE,
    KEY_SHORYUKEN_DAMAGE,
    KEY_IN_CONTAMINATION,
    KEY_TRIGGERED_BY_AI,
    KEY_MIN_DISTANCE,
    KEY_MAX_DISTANCE,
    KEY_DESPAWN_RADIUS,
    KEY_MIN_SPREAD,
    KEY_MAX_SPREAD,
    KEY_CHANCE,
    KEY_DESPAWN_TIME,
    KEY_RESPAWN_TIME,
    KEY_CATEGORY,
    KEY_OBJECT_CLASS,
    KEY_INTERPOLATION,
    KEY_RANDOM_START,
    KEY_WAYPOINTS,
    KEY_CATEGORIES,
    KEY_PATROLS,

    KEY_OLD_LOADOUT,
    KEY_OLD_CLASS,
    KEY_OLD_EVENT,
    KEY_OLD_OBJECT_PATROLS,
    KEY_OLD_CRASH_PATROLS,
    KEY_OLD_PATROLS,
    PATROL_KEY_COUNT,
} PatrolKeyId;

typedef enum { IN_FILE = 1, IN_PATROL = 2, IN_BOTH = IN_FILE | IN_PATROL, IN_RANGE = 4 } KeyLevel;

// The values with which a patrol takes the file's.
typedef enum { INHERITS_NEVER, INHERITS_BELOW_0, INHERITS_UP_TO_0, INHERITS_AT_MINUS_2 } Inherits;

// When the upgrade of an older file overwrites a key with its built-in value.
typedef enum {
    RESET_NEVER,
    RESET_ALWAYS,
    RESET_IN_PATROLS, // the file's own value is kept
    RESET_IF_0,
    RESET_IF_0_OR_UNREAD, // as the file's own value is below FIRST_READ_WHOLE
} Reset;

// What inheritance and upgrades need to know about a key.
typedef struct {
    Inherits inherits;
    bool defers; // -1 at the file's level takes the value from AISettings.json
    Reset reset; // by the upgrade of a file older than the key's `since`
} PatrolTraits;

extern const SchemaKey patrol_keys[PATROL_KEY_COUNT];
extern const PatrolTraits patrol_traits[PATROL_KEY_COUNT];
extern const SchemaObject patrol_file_object, patrol_object, range_object;
extern const NameList optional_factions; // for those who are in no patrol

// For IN_FILE or IN_PATROL. PATROL_KEY_COUNT if no key of that level has exactly that name.
PatrolKeyId patrol_key_named(Str name, KeyLevel level);

static inline bool is_patrol_list(PatrolKeyId key)
{
    return patrol_keys[key].item && patrol_keys[key].item->object == &patrol_object;
}

static inline bool key_inherits(PatrolKeyId key, double value)
{
    const Inherits inherits = patrol_traits[key].inherits;
    return (inherits == INHERITS_BELOW_0 && value < 0) ||
           (inherits == INHERITS_UP_TO_0 && value <= 0) ||
           (inherits == INHERITS_AT_MINUS_2 && value == -2);
}

// What the mod writes in a patrol that inherits.
static inline double key_inheriting_value(PatrolKeyId key)
{
    return patrol_traits[key].inherits == INHERITS_AT_MINUS_2 ? -2 : -1;
}

#endif
