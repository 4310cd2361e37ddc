#include "analysis/logs/matching.h"

#include <math.h>
#include <stdlib.h>

#include "compile/dayz/patrol_values.h"

#define PLACE_TOLERANCE 10.0F // metres, beyond the spread

// A waypoint, and how far from it a spawn of its entry can be.
typedef struct {
    float x, y, reach;
    uint32_t number; // among the entry's waypoints
    LogEntry *entry;
} Start;

// The entries of one kind that have one name, which may be the empty one.
typedef struct Namesakes {
    LogEntries entries;
    VEC(Start) starts; // from west to east; of waypoint patrols
    float longest_reach;
} Namesakes;

// Setting up

static float leg_length(const PatrolTable *table, size_t from)
{
    const float east = table->waypoints[from + 1].x - table->waypoints[from].x;
    const float north = table->waypoints[from + 1].y - table->waypoints[from].y;
    return sqrtf(east * east + north * north);
}

// WaypointInterpolation adds waypoints along the legs, and a patrol may start at one of those.
static void add_starts(Memory *memory, Namesakes *namesakes, LogEntry *entry, bool is_interpolated)
{
    const PatrolTable *table = entry->table;
    for (uint32_t i = 0; i < table->waypoint_count; i++) {
        const bool has_leg =
            is_interpolated && table->starts_anywhere && i + 1 < table->waypoint_count;
        const Start start = {.x = table->waypoints[i].x,
                             .y = table->waypoints[i].y,
                             .reach = table->max_spread + PLACE_TOLERANCE +
                                      (has_leg ? leg_length(table, i) : 0),
                             .number = i,
                             .entry = entry};
        VEC_PUSH(memory, &namesakes->starts, start);
        namesakes->longest_reach = fmaxf(namesakes->longest_reach, start.reach);
    }
}

static int compare_starts(const void *a, const void *b)
{
    const Start *left = a;
    const Start *right = b;
    if (left->x != right->x) return left->x < right->x ? -1 : 1;
    if (left->entry != right->entry) return left->entry < right->entry ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

// NULL if memory ran out.
static Namesakes *namesakes_of(Matcher *matcher, Arena *arena, const PatrolTable *table)
{
    Map *by_name = &matcher->namesakes[table->object_class.length > 0];
    Namesakes *namesakes = map_get(by_name, table->name);
    if (namesakes) return namesakes;
    namesakes = ARENA_NEW(arena, Namesakes);
    return namesakes && VEC_PUSH(arena->memory, &matcher->all_namesakes, namesakes) &&
                   map_put(by_name, table->name, namesakes)
               ? namesakes
               : NULL;
}

// An object goes to the first entry of its class that passes its Chance.
static void find_takers(const Matcher *matcher, Memory *memory)
{
    Map takers = {.memory = memory, .ignores_case = true};
    for (size_t i = 0; i < matcher->set->patrol_count; i++) {
        LogEntry *entry = &matcher->entries[i];
        const PatrolTable *table = entry->table;
        if (table->object_class.length == 0) continue;
        entry->taker = map_get(&takers, table->object_class);
        if (!entry->taker && !table->is_refused && table->chance == 1)
            map_put(&takers, table->object_class, entry);
    }
    map_free(&takers);
}

bool matcher_start(Matcher *matcher, Arena *arena, const PatrolFile *file, const PatrolSet *set)
{
    Memory *memory = arena->memory;
    *matcher = (Matcher){.set = set,
                         .entries = ARENA_ARRAY(arena, LogEntry, set->patrol_count),
                         .namesakes = {{.memory = memory}, {.memory = memory}}};
    if (!matcher->entries) return false;
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolBlock *block = &file->patrols[i];
        LogEntry *entry = &matcher->entries[i];
        *entry = (LogEntry){.table = &set->patrols[i],
                            .faction = patrol_effective(file, block, KEY_FACTION).text};
        Namesakes *namesakes = namesakes_of(matcher, arena, entry->table);
        if (!namesakes || !VEC_PUSH(memory, &namesakes->entries, entry)) return false;
        if (entry->table->object_class.length == 0)
            add_starts(memory, namesakes, entry,
                       patrol_effective(file, block, KEY_INTERPOLATION).text.length > 0);
    }
    for (size_t i = 0; i < matcher->all_namesakes.count; i++) {
        const Namesakes *namesakes = matcher->all_namesakes.items[i];
        if (namesakes->starts.count > 1)
            qsort(namesakes->starts.items, namesakes->starts.count, sizeof(Start), compare_starts);
    }
    find_takers(matcher, memory);
    return !memory->exhausted;
}

void matcher_free(Matcher *matcher, Memory *memory)
{
    for (size_t i = 0; i < matcher->all_namesakes.count; i++) {
        VEC_FREE(memory, &matcher->all_namesakes.items[i]->entries);
        VEC_FREE(memory, &matcher->all_namesakes.items[i]->starts);
    }
    VEC_FREE(memory, &matcher->all_namesakes);
    for (size_t i = 0; matcher->set && i < COUNT_OF(matcher->namesakes); i++)
        map_free(&matcher->namesakes[i]);
}

// Names and factions

typedef struct {
    Str name, faction; // each is empty if the line does not give it
} Who;

static Who split(Str who)
{
    const Who unnamed = {.name = STR(""), .faction = who};
    if (who.length == 0 || str_end(who)[-1] != ')') return unnamed;
    const char *end = str_end(who) - 1;
    const char *start = end;
    while (start > who.start && start[-1] != '(') start--;
    if (start - who.start < 3 || start[-2] != ' ') return unnamed;
    return (Who){.name = str_between(who.start, start - 2), .faction = str_between(start, end)};
}

Str spawn_label(const LoggedSpawn *spawn)
{
    const Str name = split(spawn->who).name;
    return name.length > 0 ? name : spawn->who;
}

static const Namesakes *look_up(const Map *by_name, const LoggedSpawn *spawn, Who *who)
{
    const Namesakes *namesakes = spawn->is_old ? map_get(by_name, spawn->who) : NULL;
    *who = namesakes ? (Who){.name = spawn->who, .faction = STR("")} : split(spawn->who);
    return namesakes ? namesakes : map_get(by_name, who->name);
}

// A faction that the game does not know becomes Civilian.
static bool fits_faction(const LogEntry *entry, Str logged)
{
    if (logged.length == 0 || entry->faction.length == 0 ||
        str_equal_nocase(entry->faction, logged) || str_is(entry->faction, "RANDOM"))
        return true;
    return str_is(logged, "Civilian") &&
           name_list_find(patrol_keys[KEY_FACTION].names, entry->faction, SIZE_MAX) == SIZE_MAX;
}

static bool fits_category(const PatrolSet *set, const LogEntry *entry, Str logged)
{
    const uint32_t category = entry->table->category;
    return category == NO_CATEGORY ? logged.length == 0
                                   : str_equal(set->categories[category].name, logged);
}

// What speaks against an entry. A sum of these is less than the next, so the graver one decides.
enum { ALREADY_UP = 1, WRONG_START = 2, WRONG_CATEGORY = 4, CANNOT_SPAWN = 8, WRONG_FACTION = 16 };

static unsigned doubts(const Matcher *matcher, const LogEntry *entry, const LoggedSpawn *spawn,
                       Str faction)
{
    return (fits_category(matcher->set, entry, spawn->category) ? 0U : WRONG_CATEGORY) |
           (patrol_never_spawns(entry->table) || entry->taker ? CANNOT_SPAWN : 0U) |
           (fits_faction(entry, faction) ? 0U : WRONG_FACTION);
}

// Waypoint patrols

static size_t first_start_from(const Namesakes *namesakes, float x)
{
    size_t low = 0;
    size_t high = namesakes->starts.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (namesakes->starts.items[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

typedef struct {
    LogEntry *entry; // NULL if the spawn is out of reach
    unsigned doubts;
    float squared_distance;
} Candidate;

static Candidate candidate_at(const Matcher *matcher, const Start *start, const LoggedSpawn *spawn,
                              Str faction)
{
    const float east = start->x - spawn->x;
    const float north = start->y - spawn->y;
    const float squared_distance = east * east + north * north;
    if (squared_distance > start->reach * start->reach) return (Candidate){.entry = NULL};
    LogEntry *entry = start->entry;
    const bool is_start = start->number == 0 || entry->table->starts_anywhere;
    return (Candidate){.entry = entry,
                       .doubts = doubts(matcher, entry, spawn, faction) |
                                 (entry->up > 0 ? ALREADY_UP : 0U) | (is_start ? 0U : WRONG_START),
                       .squared_distance = squared_distance};
}

static bool is_better(Candidate other, Candidate best)
{
    if (!best.entry) return true;
    if (other.doubts != best.doubts) return other.doubts < best.doubts;
    return other.squared_distance < best.squared_distance;
}

LogEntry *match_waypoint_patrol(Matcher *matcher, const LoggedSpawn *spawn)
{
    Who who;
    const Namesakes *namesakes = look_up(&matcher->namesakes[false], spawn, &who);
    if (!namesakes) return NULL;
    // A persistent patrol comes back wherever it had walked to, so the place is not asked.
    if (who.name.length > 0 && namesakes->entries.count == 1) return namesakes->entries.items[0];

    const Start *starts = namesakes->starts.items;
    const size_t first = first_start_from(namesakes, spawn->x - namesakes->longest_reach);
    const float east = spawn->x + namesakes->longest_reach;
    Candidate best = {.entry = NULL};
    bool has_rivals = false;
    size_t end = first;
    for (; end < namesakes->starts.count && starts[end].x <= east; end++) {
        const Candidate other = candidate_at(matcher, &starts[end], spawn, who.faction);
        if (!other.entry) continue;
        has_rivals |= best.entry && best.entry != other.entry;
        if (is_better(other, best)) best = other;
    }
    for (size_t i = first; has_rivals && i < end; i++) {
        const Candidate other = candidate_at(matcher, &starts[i], spawn, who.faction);
        if (other.entry && other.entry != best.entry && other.doubts == best.doubts)
            other.entry->lookalike = best.entry;
    }
    return best.entry;
}

// Object patrols

void match_object_patrol(const Matcher *matcher, const LoggedSpawn *spawn, Memory *memory,
                         LogEntries *fitting)
{
    Who who;
    const Namesakes *namesakes = look_up(&matcher->namesakes[true], spawn, &who);
    // Without a name, the faction and the category are all that there is to go by.
    const unsigned ruled_out =
        who.name.length > 0 ? 0U
                            : WRONG_FACTION | (spawn->category.length > 0 ? WRONG_CATEGORY : 0U);
    unsigned least = ~0U;
    for (size_t i = 0; namesakes && i < namesakes->entries.count; i++) {
        LogEntry *entry = namesakes->entries.items[i];
        const unsigned against = doubts(matcher, entry, spawn, who.faction);
        if (against & ruled_out || against > least) continue;
        if (against < least) fitting->count = 0;
        least = against;
        VEC_PUSH(memory, fitting, entry);
    }
}
