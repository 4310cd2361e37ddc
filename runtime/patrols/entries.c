#include "runtime/patrols/entries.h"

#include <math.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/random.h"
#include "base/vec.h"

// Random streams
//
// Gives each entry of the settings random numbers of its own, which do not depend on its place in
// the file. So an edit changes the luck of no entry but the one that was edited.
//
// Many entries have no name or share one, so an entry is known by its name, category, class of
// object and first waypoint together. Its other values can then be tuned while its luck stays the
// same. Twins, which have all four alike, are numbered in an order that depends on their values
// alone, with those that never spawn last.

typedef struct {
    uint64_t identity, values;
    bool never_spawns;
    PatrolRecord *record;
} Ranked;

static uint64_t with_number(uint64_t hash, double number)
{
    return random_mix(hash + RANDOM_GAMMA + (uint64_t)(int64_t)(number * 1000));
}

static uint64_t with_waypoint(uint64_t hash, Waypoint at)
{
    return with_number(with_number(with_number(hash, (double)at.x), (double)at.y), (double)at.z);
}

static uint64_t identity_of(const PatrolRecord *record)
{
    const PatrolTable *table = record->table;
    uint64_t hash = random_stream(0, table->name).state;
    hash = random_stream(hash, str_from(record->summary.category)).state;
    hash = random_stream(hash, table->object_class).state;
    return table->waypoint_count > 0 ? with_waypoint(hash, table->waypoints[0]) : hash;
}

static uint64_t values_of(const PatrolTable *table)
{
    const double numbers[] = {table->persists,
                              table->starts_anywhere,
                              table->is_triggered_by_ai,
                              table->is_passive,
                              table->spawns_in_contamination,
                              table->behaviour,
                              table->pace,
                              table->shape,
                              table->fewest_soldiers,
                              table->most_soldiers,
                              table->despawn_time,
                              table->respawn_time,
                              (double)table->chance,
                              (double)table->min_distance,
                              (double)table->max_distance,
                              (double)table->despawn_radius,
                              (double)table->min_spread,
                              (double)table->max_spread};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = with_number(hash, numbers[i]);
    for (size_t i = 0; i < table->waypoint_count; i++)
        hash = with_waypoint(hash, table->waypoints[i]);
    return hash;
}

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *left = a;
    const Ranked *right = b;
    if (left->identity != right->identity) return left->identity < right->identity ? -1 : 1;
    if (left->never_spawns != right->never_spawns) return left->never_spawns ? 1 : -1;
    if (left->values != right->values) return left->values < right->values ? -1 : 1;
    return (left->record > right->record) - (left->record < right->record);
}

bool streams_assign(Memory *memory, PatrolRecord *records, size_t count)
{
    if (count == 0) return true;
    Ranked *ranks = memory_zeroed(memory, count, sizeof *ranks);
    if (!ranks) return false;
    for (size_t i = 0; i < count; i++) {
        ranks[i] = (Ranked){.identity = identity_of(&records[i]),
                            .values = values_of(records[i].table),
                            .never_spawns = patrol_never_spawns(records[i].table),
                            .record = &records[i]};
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    uint32_t twin = 0;
    for (size_t i = 0; i < count; i++) {
        twin = i > 0 && ranks[i].identity == ranks[i - 1].identity ? twin + 1 : 0;
        ranks[i].record->stream = with_number(ranks[i].identity, twin);
    }
    memory_free(memory, ranks);
    return true;
}

uint64_t streams_object_key(muster_point at, int64_t time)
{
    return with_number(with_number((uint64_t)time, at.x), at.y);
}

// Matching
//
// Finds the entries of an edited file in the file as it was, much as a diff finds renamed files.
// Each pass gives the entries that are still unmatched a key, made of some of their traits, and
// pairs those whose keys are equal, in file order. The passes go from the strongest evidence to the
// weakest. An entry's place in the file is no evidence, since one insertion shifts all the rest.

#define NUDGE 50.0 // metres along each axis

typedef enum {
    NAME = 1 << 0,
    OWN_NAME = 1 << 1, // it has a name that no other entry of its file has
    FACTION = 1 << 2,
    ROUTE = 1 << 3,
    THE_REST = 1 << 4,
    ANY_WAYPOINT = 1 << 5,
    NEARBY_START = 1 << 6,
} Trait;

// The class of object is part of every key.
static const unsigned passes[] = {
    NAME | ROUTE | FACTION | THE_REST, // untouched
    NAME | ROUTE | FACTION,            // tuned
    NAME | ROUTE,                      // given to another faction
    NAME | OWN_NAME,                   // edited in any way
    ROUTE | FACTION,                   // renamed
    NAME | FACTION | ANY_WAYPOINT,     // given another route, but not wholly
    NAME | FACTION | NEARBY_START,     // moved a little
};

typedef enum { BEFORE, AFTER } Side;

typedef struct Entry {
    const PatrolRecord *record;
    struct Entry *match;
    bool shares_name;
} Entry;

typedef struct {
    uint64_t key;
    Side side;
    Entry *entry;
} Clue;

typedef struct {
    Memory *memory;
    Entry *entries[2]; // by side
    size_t counts[2];
    VEC(Clue) clues;
} Matching;

static uint64_t with_text(uint64_t hash, Str text)
{
    return random_stream(hash, text).state;
}

static uint64_t key_of(const PatrolRecord *record, unsigned traits)
{
    const PatrolTable *table = record->table;
    uint64_t key = with_text(0, table->object_class);
    if (traits & NAME) key = with_text(key, table->name);
    if (traits & FACTION) key = with_text(key, table->faction);
    for (size_t i = 0; traits & ROUTE && i < table->waypoint_count; i++)
        key = with_waypoint(key, table->waypoints[i]);
    if (!(traits & THE_REST)) return key;

    key = with_text(with_text(key, str_from(record->summary.category)), table->loadout);
    for (size_t i = 0; i < table->unit_count; i++) key = with_text(key, str_from(table->units[i]));
    key = with_number(key, (double)table->formation_scale);
    key = with_number(key, (double)table->formation_looseness);
    return with_number(key ^ values_of(table), table->is_refused);
}

static void add_clue(Matching *matching, uint64_t key, Side side, Entry *entry)
{
    VEC_PUSH(matching->memory, &matching->clues, (Clue){.key = key, .side = side, .entry = entry});
}

// The cells that hold a point in four grids, each shifted by half a cell from the others. Two
// points that are at most half a cell apart share one of them.
static void add_cells(Matching *matching, uint64_t key, Waypoint at, Side side, Entry *entry)
{
    const double column = floor((double)at.x / NUDGE);
    const double row = floor((double)at.y / NUDGE);
    for (int east = 0; east < 2; east++) {
        for (int north = 0; north < 2; north++)
            add_clue(matching, with_number(with_number(key, column + east), row + north), side,
                     entry);
    }
}

static void add_clues(Matching *matching, unsigned traits, Side side, Entry *entry)
{
    const PatrolTable *table = entry->record->table;
    if (entry->match || (traits & OWN_NAME && (entry->shares_name || table->name.length == 0)))
        return;
    const uint64_t key = key_of(entry->record, traits);
    if (traits & ANY_WAYPOINT) {
        for (size_t i = 0; i < table->waypoint_count; i++)
            add_clue(matching, with_waypoint(key, table->waypoints[i]), side, entry);
    } else if (traits & NEARBY_START) {
        if (table->waypoint_count > 0) add_cells(matching, key, table->waypoints[0], side, entry);
    } else {
        add_clue(matching, key, side, entry);
    }
}

static int compare_clues(const void *a, const void *b)
{
    const Clue *left = a;
    const Clue *right = b;
    if (left->key != right->key) return left->key < right->key ? -1 : 1;
    if (left->side != right->side) return left->side == BEFORE ? -1 : 1;
    return (left->entry > right->entry) - (left->entry < right->entry);
}

// The clues have one key, and are in order.
static void pair_off(const Clue *clues, size_t count)
{
    size_t after = 0;
    while (after < count && clues[after].side == BEFORE) after++;
    for (size_t before = 0; after < count && clues[before].side == BEFORE; before++) {
        while (after < count && clues[after].entry->match) after++;
        if (after == count || clues[before].entry->match) continue;
        clues[before].entry->match = clues[after].entry;
        clues[after].entry->match = clues[before].entry;
    }
}

static void make_pass(Matching *matching, unsigned traits)
{
    matching->clues.count = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (size_t i = 0; i < matching->counts[side]; i++)
            add_clues(matching, traits, side, &matching->entries[side][i]);
    }
    Clue *clues = matching->clues.items;
    const size_t count = matching->clues.count;
    if (count > 0) qsort(clues, count, sizeof *clues, compare_clues);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && clues[end].key == clues[first].key) end++;
        pair_off(&clues[first], end - first);
    }
}

// NULL if memory ran out.
static Entry *list_entries(Arena *scratch, const PatrolRecord *records, size_t count)
{
    Entry *entries = ARENA_ARRAY(scratch, Entry, count);
    Map names = {.memory = scratch->memory, .ignores_case = true};
    for (size_t i = 0; entries && i < count; i++) {
        Entry *namesake = map_get(&names, records[i].table->name);
        entries[i] = (Entry){.record = &records[i], .shares_name = namesake != NULL};
        if (namesake) namesake->shares_name = true;
        map_put(&names, records[i].table->name, &entries[i]);
    }
    map_free(&names);
    return entries;
}

PatrolRecord **entries_match(Arena *scratch, const PatrolRecord *old, size_t old_count,
                             PatrolRecord *records, size_t count)
{
    Matching matching = {.memory = scratch->memory, .counts = {old_count, count}};
    Entry *before = matching.entries[BEFORE] = list_entries(scratch, old, old_count);
    Entry *after = matching.entries[AFTER] = list_entries(scratch, records, count);
    PatrolRecord **heirs = ARENA_ARRAY(scratch, PatrolRecord *, old_count);
    if (!before || !after || !heirs) return NULL;
    for (size_t i = 0; i < COUNT_OF(passes); i++) make_pass(&matching, passes[i]);
    VEC_FREE(scratch->memory, &matching.clues);
    for (size_t i = 0; i < old_count; i++)
        heirs[i] = before[i].match ? &records[before[i].match - after] : NULL;
    return scratch->memory->exhausted ? NULL : heirs;
}
