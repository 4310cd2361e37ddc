// The keys of AIPatrolSettings.json. This one table drives reading, the rules and the JSON Schema.
#ifndef COMPILE_DAYZ_PATROL_KEYS_H
#define COMPILE_DAYZ_PATROL_KEYS_H

#include "base/str.h"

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

typedef enum {
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_STRING,
    TYPE_STRINGS,
    TYPE_WAYPOINTS,
    TYPE_PATROLS,
    TYPE_CATEGORIES,
} KeyType;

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

typedef enum {
    NAMES_EXACT,   // an enum of the mod's
    NAMES_FLAGS,   // the same, several joined by '|'
    NAMES_CLASSES, // looked up as a script class, perhaps in any letter case
    NAMES_OPEN,    // the same, and other mods add more
} NameMatching;

typedef struct {
    const char *const *names; // ends with NULL; in the order of the runtime's enum, if it has one
    NameMatching matching;
    bool may_be_empty;
    const char *if_wrong; // what the game does with any other name
} NameList;

typedef struct {
    const char *name;
    KeyType type;
    KeyLevel level;
    const char *description;
    double built_in; // what the mod writes; of a key at both levels, at the file's
    const char *built_in_text;
    Inherits inherits;
    bool defers;      // -1 at the file's level takes the value from AISettings.json
    double low, high; // the values that make sense, apart from those that inherit; or both 0
    const NameList *names;
    const char *if_absent; // what the 0 or "" of an absent key does, where that is a surprise
    int32_t since;         // the m_Version from which the mod writes it
    Reset reset;           // by the upgrade of a file older than that
    int32_t until;         // the m_Version from which it is ignored, or 0
    PatrolKeyId successor; // and what took its place
} PatrolKey;

extern const PatrolKey patrol_keys[PATROL_KEY_COUNT];

// PATROL_KEY_COUNT if no key of these levels has exactly that name.
PatrolKeyId patrol_key_named(Str name, KeyLevel level);

// The place of `name` in the list, or `fallback`. Letter case counts unless they are classes.
size_t name_list_find(const NameList *list, Str name, size_t fallback);

static inline bool key_is_read(const PatrolKey *key, int32_t version)
{
    return key->until == 0 || version < key->until;
}

static inline bool key_has_range(const PatrolKey *key)
{
    return key->low < key->high;
}

static inline bool key_inherits(const PatrolKey *key, double value)
{
    return (key->inherits == INHERITS_BELOW_0 && value < 0) ||
           (key->inherits == INHERITS_UP_TO_0 && value <= 0) ||
           (key->inherits == INHERITS_AT_MINUS_2 && value == -2);
}

// What the mod writes in a patrol that inherits.
static inline double key_inheriting_value(const PatrolKey *key)
{
    return key->inherits == INHERITS_AT_MINUS_2 ? -2 : -1;
}

#endif
