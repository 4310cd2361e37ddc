#include "compile/dayz/patrol_values.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"

// As written

static PatrolValue built_in(const PatrolBlock *block, PatrolKeyId id)
{
    const SchemaKey *key = &patrol_keys[id];
    const bool inherits = block->level == IN_PATROL && patrol_traits[id].inherits != INHERITS_NEVER;
    return (PatrolValue){.number = inherits ? key_inheriting_value(id) : key->built_in,
                         .text = str_from(key->built_in_text ? key->built_in_text : "")};
}

static PatrolValue likely_meant(const PatrolBlock *block, PatrolKeyId id)
{
    PatrolValue value = built_in(block, id);
    value.state = VALUE_FAULTY;
    value.origin = block->members[id];
    double quoted = 0;
    if (json_value_kind(value.origin) == JSON_STRING &&
        number_parse_double(str_trim(json_value_text(value.origin)), &quoted) &&
        fabs(quoted) <= LIMIT_MAGNITUDE)
        value.number = quoted;
    return value;
}

PatrolValue patrol_written(const PatrolBlock *block, PatrolKeyId key)
{
    const JsonValue *json = block->members[key];
    if (json && schema_type_fit(json, patrol_keys[key].type) > FIT_ODD)
        return likely_meant(block, key);
    const SchemaValue value = schema_value(json);
    return (PatrolValue){.state = json ? VALUE_VALID : VALUE_ABSENT,
                         .number = value.number,
                         .text = value.text,
                         .origin = json};
}

// The upgrade

enum {
    FIRST_WITH_TODAYS_WRECKS = 2,
    FIRST_WITH_TODAYS_NAMES = 4,
    FIRST_WITH_OBJECT_RESPAWN = 9,
    FIRST_WITH_ANGLE_0 = 29,
};

#define OLD_DESPAWN_FACTOR 1.1

static const struct {
    PatrolKeyId key;
    const char *old, *new;
} renamings[] = {
    {KEY_FACTION, "INSURGENT", "Raiders"},
    {KEY_FACTION, "WEST", "West"},
    {KEY_FACTION, "EAST", "East"},
    {KEY_FACTION, "CIVILIAN", "Civilian"},
    {KEY_FACTION, "RAIDERS", "Raiders"},
    {KEY_FACTION, "GUARDS", "Guards"},
    {KEY_FACTION, "PASSIVE", "Passive"},
    {KEY_BEHAVIOUR, "HOLD", "HALT"},
    {KEY_BEHAVIOUR, "PATROL", "ALTERNATE"},
    {KEY_BEHAVIOUR, "REVERSE", "ALTERNATE"},
    {KEY_BEHAVIOUR, "HOLD OR PATROL", "HALT_OR_ALTERNATE"},
    {KEY_SPEED, "RANDOM", "RANDOM_NONSTATIC"},
    {KEY_THREAT_SPEED, "RANDOM", "RANDOM_NONSTATIC"},
    {KEY_OBJECT_CLASS, "Wreck_Mi8", "Wreck_Mi8_Crashed"},
    {KEY_OBJECT_CLASS, "Wreck_PoliceCar", "Land_Wreck_sed01_aban1_police"},
};

static PatrolValue renamed(const PatrolFile *file, PatrolKeyId key, PatrolValue value)
{
    const int32_t until =
        key == KEY_OBJECT_CLASS ? FIRST_WITH_TODAYS_WRECKS : FIRST_WITH_TODAYS_NAMES;
    for (size_t i = 0; file->version < until && i < COUNT_OF(renamings); i++) {
        if (renamings[i].key == key && str_equal(value.text, str_from(renamings[i].old)))
            value.text = str_from(renamings[i].new);
    }
    return value;
}

// An empty value gives way to that of a key that the file's version still has for it.
static PatrolValue or_predecessor(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key,
                                  PatrolValue value)
{
    for (PatrolKeyId old = KEY_OLD_LOADOUT; old <= KEY_OLD_EVENT && value.text.length == 0; old++) {
        const bool applies = patrol_keys[old].successor == key && block->members[old] &&
                             key_is_read(&patrol_keys[old], file->version) &&
                             (key != KEY_OBJECT_CLASS || block->is_in_object_list);
        if (applies) value = patrol_written(block, old);
    }
    return value;
}

static PatrolValue object_class(const PatrolFile *file, const PatrolBlock *block)
{
    if (block->added_class) return (PatrolValue){.text = str_from(block->added_class)};
    const PatrolValue written = patrol_written(block, KEY_OBJECT_CLASS);
    return renamed(file, KEY_OBJECT_CLASS, or_predecessor(file, block, KEY_OBJECT_CLASS, written));
}

bool patrol_belongs_to_object(const PatrolFile *file, const PatrolBlock *patrol)
{
    return object_class(file, patrol).text.length > 0;
}

bool patrol_has_old_police_car(const PatrolFile *file, const PatrolBlock *patrol)
{
    const PatrolValue written = patrol_written(patrol, KEY_OBJECT_CLASS);
    return file->version < FIRST_WITH_TODAYS_WRECKS &&
           str_equal(or_predecessor(file, patrol, KEY_OBJECT_CLASS, written).text,
                     STR("Wreck_PoliceCar"));
}

bool is_contaminated_area(Str class)
{
    return str_equal(class, STR("ContaminatedArea_Static")) ||
           str_equal(class, STR("ContaminatedArea_Dynamic"));
}

static Str category_by_object(Str class)
{
    if (str_equal(class, STR("Wreck_UH1Y")) || str_equal(class, STR("Wreck_Mi8_Crashed")))
        return STR("HelicopterWreck");
    return is_contaminated_area(class) ? STR("ContaminatedArea") : STR("");
}

// A negative NumberOfAI becomes a range, from 1 up to NumberOfAIMax.
static bool has_old_random_size(const PatrolFile *file, const PatrolBlock *block)
{
    return file->version < patrol_keys[KEY_SIZE_MAX].since &&
           patrol_written(block, KEY_SIZE).number < 0;
}

static bool is_reset(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key)
{
    if (key == KEY_RESPAWN_TIME)
        return file->version < FIRST_WITH_OBJECT_RESPAWN && patrol_belongs_to_object(file, block);
    if (file->version >= patrol_keys[key].since) return false;
    if (key == KEY_MIN_SPREAD || key == KEY_MAX_SPREAD) return true;
    if (key == KEY_SIZE_MAX) return has_old_random_size(file, block);
    const bool is_unread = block->level == IN_FILE && file->version < FIRST_READ_WHOLE;
    switch (patrol_traits[key].reset) {
    case RESET_NEVER: return false;
    case RESET_ALWAYS: return true;
    case RESET_IN_PATROLS: return block->level == IN_PATROL;
    case RESET_IF_0: return patrol_written(block, key).number == 0;
    case RESET_IF_0_OR_UNREAD: return is_unread || patrol_written(block, key).number == 0;
    }
    return false;
}

// The radius that a patrol gets if its file is older than the spread.
static double first_spread(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key)
{
    const Str class = object_class(file, block).text;
    const bool is_min = key == KEY_MIN_SPREAD;
    if (class.length == 0) return is_min ? 1 : 100;
    const Str behaviour = renamed(file, KEY_BEHAVIOUR, patrol_written(block, KEY_BEHAVIOUR)).text;
    const bool halts = str_equal(behaviour, STR("HALT"));
    if (is_min) return is_contaminated_area(class) ? 0 : 5;
    if (is_contaminated_area(class)) return halts ? 50 : 150;
    return halts ? 10 : 20;
}

static PatrolValue reset(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key)
{
    PatrolValue value = built_in(block, key);
    if (key == KEY_MIN_SPREAD || key == KEY_MAX_SPREAD)
        value.number = first_spread(file, block, key);
    if (key == KEY_DESPAWN_RADIUS)
        value.number = OLD_DESPAWN_FACTOR * patrol_written(block, KEY_MAX_DISTANCE).number;
    if (key == KEY_SIZE_MAX) {
        value = patrol_written(block, KEY_SIZE);
        value.number = -value.number;
    }
    return value;
}

PatrolValue patrol_upgraded(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key)
{
    if (key == KEY_OBJECT_CLASS) return object_class(file, block);
    if (is_reset(file, block, key)) return reset(file, block, key);
    PatrolValue value = renamed(file, key, patrol_written(block, key));
    if (key == KEY_LOADOUT) value = or_predecessor(file, block, key, value);
    if (key == KEY_SIZE && has_old_random_size(file, block)) value.number = 1;
    if (key == KEY_LOOK_ANGLE && file->version < FIRST_WITH_ANGLE_0 && value.number == -1)
        value.number = 0;
    if (key == KEY_CATEGORY && file->version < patrol_keys[key].since && value.text.length == 0)
        value = (PatrolValue){.text = category_by_object(object_class(file, block).text)};
    return value;
}

bool patrol_is_overwritten(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key)
{
    if (!is_reset(file, block, key)) return false;
    const PatrolValue written = patrol_written(block, key);
    const PatrolValue kept = reset(file, block, key);
    const bool is_unused = key == KEY_SIZE_MAX && written.number == 0;
    const bool both_inherit = key_inherits(key, written.number) && key_inherits(key, kept.number);
    return written.state == VALUE_VALID && !is_unused && !both_inherit &&
           ((float)written.number != (float)kept.number || !str_equal(written.text, kept.text));
}

// Inheritance

// A setting of the file, or else that of AISettings.json which it defers to. Whether the file's 0
// switches flanking off or defers too is not known, so it stands.
static PatrolValue file_value(const PatrolFile *file, PatrolKeyId key)
{
    const PatrolValue own = patrol_upgraded(file, &file->top, key);
    const bool defers = patrol_traits[key].defers && key_inherits(key, own.number) &&
                        (key != KEY_FLANKING || own.number < 0);
    const JsonValue *json =
        defers ? schema_member(file->ai_settings, str_from(patrol_keys[key].name)) : NULL;
    if (!json || schema_type_fit(json, TYPE_FLOAT) != FIT_EXACT) return own;
    const SchemaKey *info = &patrol_keys[key];
    const double number = schema_value(json).number;
    const bool is_faulty = own.state == VALUE_FAULTY ||
                           (key_has_range(info) && (number < info->low || number > info->high));
    return (PatrolValue){.state = is_faulty ? VALUE_FAULTY : VALUE_VALID,
                         .number = number,
                         .text = STR(""),
                         .origin = json,
                         .is_inherited = true};
}

PatrolValue patrol_effective(const PatrolFile *file, const PatrolBlock *block, PatrolKeyId key)
{
    if (block == &file->top) return file_value(file, key);
    const PatrolValue own = patrol_upgraded(file, block, key);
    if (block->level != IN_PATROL || !key_inherits(key, own.number)) return own;
    PatrolValue inherited = file_value(file->host ? file->host : file, key);
    inherited.is_inherited = true;
    if (own.state == VALUE_FAULTY) inherited.state = VALUE_FAULTY;
    return inherited;
}

Str patrol_category_name(const PatrolFile *file, const PatrolBlock *patrol)
{
    const Str named = patrol_upgraded(file, patrol, KEY_CATEGORY).text;
    if (named.length > 0) return named;
    return patrol_belongs_to_object(file, patrol) ? STR("ObjectPatrol") : STR("Patrol");
}

bool patrol_read_position(const JsonValue *json, Waypoint *position)
{
    float axes[3];
    if (!schema_read_position(json, axes)) return false;
    *position = (Waypoint){axes[0], axes[2], axes[1]};
    return true;
}

Str patrol_table_name(Arena *arena, Str text)
{
    char *copy = arena_string(arena, text);
    for (size_t i = 0; copy && i < text.length; i++) {
        if (copy[i] == '\0') copy[i] = ' ';
    }
    return copy ? (Str){copy, text.length} : STR("");
}

float patrol_amount(double value)
{
    return (float)fmin(value > 0 ? value : 0, LIMIT_MAGNITUDE);
}
