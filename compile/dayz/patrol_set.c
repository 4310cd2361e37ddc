#include "compile/dayz/patrol_set.h"

#include <math.h>

#include "base/limits.h"
#include "base/map.h"
#include "compile/dayz/patrol_values.h"

static const PlayerRange global_ranges[] = {{0, 10, 20}, {11, 20, 16}, {21, 30, 12},
                                            {31, 40, 8}, {41, 50, 4},  {51, 255, 0}};

#define FLAT_CATEGORY(name, cap)                                          \
    {                                                                     \
        {name, sizeof(name) - 1}, (const PlayerRange[]){{0, 255, cap}}, 1 \
    }

const CategoryTable built_in_categories[] = {
    {{"Global", sizeof "Global" - 1}, global_ranges, COUNT_OF(global_ranges)},
    FLAT_CATEGORY("Patrol", 5),
    FLAT_CATEGORY("ObjectPatrol", 5),
    FLAT_CATEGORY("HelicopterWreck", 3),
    FLAT_CATEGORY("ContaminatedArea", 2),
    FLAT_CATEGORY("MilitaryRoaming", 5),
    FLAT_CATEGORY("MilitaryStatic", 5),
    FLAT_CATEGORY("Survivor", 15),
    FLAT_CATEGORY("Quest", NO_LIMIT),
    FLAT_CATEGORY("Example", NO_LIMIT),
};
const uint32_t built_in_category_count = COUNT_OF(built_in_categories);

typedef struct {
    Arena *arena;
    const PatrolFile *file;
    PatrolSet *set;
    Map category_names; // to their entries in the set
} Compiler;

// Categories

static CategoryTable compile_category(Arena *arena, const PatrolCategory *category)
{
    PlayerRange *ranges = ARENA_ARRAY(arena, PlayerRange, category->range_count);
    for (size_t i = 0; ranges && i < category->range_count; i++) {
        const PatrolBlock *range = &category->ranges[i];
        ranges[i] = (PlayerRange){(int32_t)patrol_written(range, KEY_MIN_PLAYERS).number,
                                  (int32_t)patrol_written(range, KEY_MAX_PLAYERS).number,
                                  (int32_t)patrol_written(range, KEY_MAX_PATROLS).number};
    }
    return (CategoryTable){patrol_table_name(arena, json_value_key(category->json)), ranges,
                           ranges ? category->range_count : 0};
}

static uint32_t category_index(const Compiler *c, Str name)
{
    const CategoryTable *category = map_get(&c->category_names, name);
    return category ? (uint32_t)(category - c->set->categories) : NO_CATEGORY;
}

static void compile_categories(Compiler *c)
{
    const PatrolFile *file = c->file;
    const uint32_t count =
        file->gets_built_in_categories ? built_in_category_count : file->category_count;
    CategoryTable *categories = ARENA_ARRAY(c->arena, CategoryTable, count);
    for (size_t i = 0; categories && i < count; i++) {
        categories[i] = file->gets_built_in_categories
                            ? built_in_categories[i]
                            : compile_category(c->arena, &file->categories[i]);
        map_put(&c->category_names, categories[i].name, &categories[i]);
    }
    c->set->categories = categories;
    c->set->category_count = count;
    c->set->global = category_index(c, STR("Global"));
    c->set->quest = category_index(c, STR("Quest"));
}

// Patrols

static double number(const Compiler *c, const PatrolBlock *patrol, PatrolKeyId key)
{
    return patrol_effective(c->file, patrol, key).number;
}

static size_t named(const Compiler *c, const PatrolBlock *patrol, PatrolKeyId key, size_t fallback)
{
    return name_list_find(patrol_keys[key].names, patrol_effective(c->file, patrol, key).text,
                          fallback);
}

static void compile_size(const Compiler *c, const PatrolBlock *patrol, PatrolTable *table)
{
    const double size = number(c, patrol, KEY_SIZE);
    const double most = number(c, patrol, KEY_SIZE_MAX);
    const double other_end = size < 0 ? 1 : (most > 0 ? most : size);
    table->fewest_soldiers = (uint32_t)fmin(fmin(fabs(size), other_end), LIMIT_COUNT);
    table->most_soldiers = (uint32_t)fmin(fmax(fabs(size), other_end), LIMIT_COUNT);
    table->is_refused |= size == 0;
}

static Str name_of(const Compiler *c, const PatrolBlock *patrol, PatrolKeyId key)
{
    return patrol_table_name(c->arena, patrol_effective(c->file, patrol, key).text);
}

static size_t length_of(const JsonValue *list)
{
    return list && json_value_kind(list) == JSON_ARRAY ? json_value_count(list) : 0;
}

static void compile_soldiers(const Compiler *c, const PatrolBlock *patrol, PatrolTable *table)
{
    table->faction = name_of(c, patrol, KEY_FACTION);
    table->loadout = name_of(c, patrol, KEY_LOADOUT);
    const JsonValue *list = patrol->members[KEY_UNITS];
    const char **units = ARENA_ARRAY(c->arena, const char *, length_of(list));
    for (size_t i = 0; units && i < length_of(list); i++) {
        const JsonValue *unit = json_value_child(list, i);
        if (json_value_kind(unit) == JSON_STRING && json_value_text(unit).length > 0)
            units[table->unit_count++] = patrol_table_name(c->arena, json_value_text(unit)).start;
    }
    table->units = units;
}

static void compile_route(const Compiler *c, const PatrolBlock *patrol, PatrolTable *table)
{
    const JsonValue *list = patrol->members[KEY_WAYPOINTS];
    const size_t count = length_of(list);
    Waypoint *waypoints = ARENA_ARRAY(c->arena, Waypoint, count);
    for (size_t i = 0; waypoints && i < count; i++) {
        table->waypoint_count +=
            patrol_read_position(json_value_child(list, i), &waypoints[table->waypoint_count]);
    }
    table->waypoints = waypoints;
    table->starts_anywhere = number(c, patrol, KEY_RANDOM_START) != 0;
    table->min_spread = patrol_amount(number(c, patrol, KEY_MIN_SPREAD));
    table->max_spread = patrol_amount(number(c, patrol, KEY_MAX_SPREAD));
    table->behaviour = (Behaviour)named(c, patrol, KEY_BEHAVIOUR, BEHAVIOUR_ONCE);
    table->pace = (Pace)named(c, patrol, KEY_SPEED, PACE_JOG);
    if (table->object_class.length == 0)
        table->is_refused |= table->waypoint_count == 0 || waypoint_is_origin(waypoints[0]);
}

// The mod's own factions that are passive, only observe or cannot be hurt.
static bool is_passive(Str faction)
{
    const bool is_built_in =
        name_list_find(patrol_keys[KEY_FACTION].names, faction, SIZE_MAX) != SIZE_MAX;
    return str_is(faction, "Passive") || str_is(faction, "Observers") ||
           (is_built_in && str_starts_with_nocase(faction, STR("Invincible")));
}

static void compile_life(const Compiler *c, const PatrolBlock *patrol, PatrolTable *table)
{
    const double nearest = number(c, patrol, KEY_MIN_DISTANCE);
    const double farthest = number(c, patrol, KEY_MAX_DISTANCE);
    const double respawn = number(c, patrol, KEY_RESPAWN_TIME);
    table->min_distance = patrol_amount(fmin(nearest, farthest));
    table->max_distance = patrol_amount(fmax(nearest, farthest));
    table->despawn_radius = patrol_amount(number(c, patrol, KEY_DESPAWN_RADIUS));
    table->despawn_time = (int32_t)patrol_amount(number(c, patrol, KEY_DESPAWN_TIME));
    table->respawn_time = respawn <= -1 ? NEVER_RETURNS : (int32_t)patrol_amount(respawn);
    table->chance = fminf(patrol_amount(number(c, patrol, KEY_CHANCE)), 1);
    table->persists = number(c, patrol, KEY_PERSIST) != 0 && table->object_class.length == 0;
    table->is_triggered_by_ai = number(c, patrol, KEY_TRIGGERED_BY_AI) != 0;
    table->is_passive = is_passive(table->faction);
    table->spawns_in_contamination =
        number(c, patrol, KEY_IN_CONTAMINATION) != 0 || is_contaminated_area(table->object_class);
}

static PatrolTable compile_patrol(const Compiler *c, const PatrolBlock *patrol)
{
    const uint32_t category = category_index(c, patrol_category_name(c->file, patrol));
    const double scale = number(c, patrol, KEY_FORMATION_SCALE);
    PatrolTable table = {
        .name = name_of(c, patrol, KEY_NAME),
        .object_class = name_of(c, patrol, KEY_OBJECT_CLASS),
        .index = patrol->index,
        .category = category == c->set->global ? NO_CATEGORY : category,
        .shape = (PatrolShape)named(c, patrol, KEY_FORMATION, SHAPE_VEE),
        .formation_scale = scale > 0 ? patrol_amount(scale) : 1, // the mod's own value
        .formation_looseness = patrol_amount(number(c, patrol, KEY_FORMATION_LOOSENESS))};
    compile_size(c, patrol, &table);
    compile_soldiers(c, patrol, &table);
    compile_route(c, patrol, &table);
    compile_life(c, patrol, &table);
    return table;
}

PatrolSet *patrol_set_compile(Arena *arena, const PatrolFile *file)
{
    PatrolSet *set = ARENA_NEW(arena, PatrolSet);
    const uint32_t count = file->patrol_count + file->added_count;
    PatrolTable *patrols = ARENA_ARRAY(arena, PatrolTable, count);
    if (!set || !patrols) return NULL;
    Compiler c = {arena, file, set, {.memory = arena->memory}};
    set->is_enabled = number(&c, &file->top, KEY_ENABLED) != 0 || file->document.is_fragment;
    compile_categories(&c);
    for (size_t i = 0; i < count; i++) patrols[i] = compile_patrol(&c, &file->patrols[i]);
    set->patrols = patrols;
    set->patrol_count = count;
    map_free(&c.category_names);
    return arena->memory->exhausted ? NULL : set;
}
