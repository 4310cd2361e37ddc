// Compares patrol settings as the mod runs them: after upgrades and inheritance, and with the caps
// as what they allow at each count of players.
#include "analysis/differences/comparers.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/patrol_loads.h"
#include "compile/dayz/patrol_values.h"

typedef struct Entry {
    const PatrolUnit *unit;
    const PatrolBlock *block;
    const PatrolTable *table;
    struct Entry *match;
    uint64_t values_hash; // of all but its waypoints
    uint64_t key;         // in the round of matching that is under way
    struct Entry *next;   // with the same key
} Entry;

typedef struct {
    const PatrolUnit *unit;
    Entry *entries;
    size_t count;
    Map names; // to the Entry, or to the EntryList if several have that name
} EntryList;

// Values

static bool is_compared(PatrolKeyId key)
{
    const SchemaKey *info = &patrol_keys[key];
    return info->level & IN_PATROL && info->until == 0 && key != KEY_WAYPOINTS;
}

static int compare_flags(const void *a, const void *b)
{
    const Str *left = a;
    const Str *right = b;
    const int order = memcmp(left->start, right->start,
                             left->length < right->length ? left->length : right->length);
    return order != 0 ? order : (left->length > right->length) - (left->length < right->length);
}

// A set of flags, as a list in alphabetical order.
static Datum looting_flags(const Changes *changes, const Entry *entry, Str text)
{
    if (str_trim(text).length == 0)
        text = entry->table->behaviour == BEHAVIOUR_ROAMING ? STR("ALL") : STR("DEFAULT");
    size_t most = 1;
    for (size_t i = 0; i < text.length; i++) most += text.start[i] == '|';
    Str *flags = ARENA_ARRAY(changes->arena, Str, most);
    Datum *items = ARENA_ARRAY(changes->arena, Datum, most);
    if (!flags || !items) return (Datum){.kind = DATUM_ABSENT};
    for (size_t i = 0; i < most; i++) flags[i] = str_trim(str_cut(&text, '|'));
    qsort(flags, most, sizeof *flags, compare_flags);
    size_t count = 0;
    for (size_t i = 0; i < most; i++) {
        if (flags[i].length > 0 && (i == 0 || !str_equal(flags[i], flags[i - 1])))
            items[count++] = datum_string(flags[i]);
    }
    return (Datum){.kind = DATUM_LIST, .items = items, .count = count};
}

static Datum datum_of_setting(const Changes *changes, PatrolKeyId key, PatrolValue value)
{
    switch (patrol_keys[key].type) {
    case TYPE_BOOL: return datum_integer(changes, value.number != 0);
    case TYPE_INT: return datum_integer(changes, (int64_t)value.number);
    case TYPE_FLOAT: return datum_float(changes, (float)value.number);
    default: return datum_string(value.text);
    }
}

// Where the tables have the value, it is taken from them: they say what the mod makes of it.
static Datum value_of(const Changes *changes, const Entry *entry, PatrolKeyId key)
{
    const PatrolTable *table = entry->table;
    const bool has_one_size = table->most_soldiers == table->fewest_soldiers;
    const JsonValue *units = entry->block->members[KEY_UNITS];
    switch (key) {
    case KEY_SIZE: return datum_integer(changes, table->fewest_soldiers);
    case KEY_SIZE_MAX: return datum_integer(changes, has_one_size ? 0 : table->most_soldiers);
    case KEY_PERSIST: return datum_integer(changes, table->persists);
    case KEY_IN_CONTAMINATION: return datum_integer(changes, table->spawns_in_contamination);
    case KEY_CHANCE: return datum_float(changes, table->chance);
    case KEY_MIN_DISTANCE: return datum_float(changes, table->min_distance);
    case KEY_MAX_DISTANCE: return datum_float(changes, table->max_distance);
    case KEY_DESPAWN_TIME: return datum_integer(changes, table->despawn_time);
    case KEY_RESPAWN_TIME: return datum_integer(changes, table->respawn_time);
    case KEY_CATEGORY:
        return datum_string(table->category == NO_CATEGORY
                                ? STR("Global")
                                : entry->unit->set->categories[table->category].name);
    case KEY_UNITS:
        return units && json_value_kind(units) == JSON_ARRAY ? datum_of_json(changes, units)
                                                             : (Datum){.kind = DATUM_LIST};
    default: break;
    }
    PatrolValue value = patrol_effective(entry->unit->file, entry->block, key);
    if (key == KEY_LOOTING) return looting_flags(changes, entry, value.text);
    if (key == KEY_LOOT_DROP && str_ends_with_nocase(value.text, STR(".json")))
        value.text.length -= STR(".json").length;
    return datum_of_setting(changes, key, value);
}

// As the file has them: [x, height, z].
static Datum waypoints_of(const Changes *changes, const PatrolTable *table)
{
    enum { AXES = 3 };
    Datum *points = ARENA_ARRAY(changes->arena, Datum, table->waypoint_count);
    Datum *axes = ARENA_ARRAY(changes->arena, Datum, (size_t)table->waypoint_count * AXES);
    if (!points || !axes) return (Datum){.kind = DATUM_ABSENT};
    for (size_t i = 0; i < table->waypoint_count; i++, axes += AXES) {
        axes[0] = datum_float(changes, table->waypoints[i].x);
        axes[1] = datum_float(changes, table->waypoints[i].z);
        axes[2] = datum_float(changes, table->waypoints[i].y);
        points[i] = (Datum){.kind = DATUM_LIST, .items = axes, .count = AXES};
    }
    return (Datum){.kind = DATUM_LIST, .items = points, .count = table->waypoint_count};
}

// Matching
//
// Each round pairs the entries that are left and have the same key, from the surest key to the
// weakest. A hash stands for the key, which at worst pairs two entries that then show as changed.

typedef enum {
    BY_EVERYTHING,
    BY_NAME_AND_START,
    BY_ONLY_NAME, // that one entry has on each side
    BY_START_AND_FACTION,
    BY_START,
    BY_END,
    BY_NAME,
    BY_ONLY_VALUES, // likewise; so a patrol without a name can be moved
    ROUND_COUNT,
} Round;

static uint64_t with_text(uint64_t hash, Str text)
{
    return random_stream(hash, text).state;
}

static uint64_t with_datum(uint64_t hash, const Datum *datum)
{
    for (size_t i = 0; i < datum->count; i++) hash = with_datum(hash, &datum->items[i]);
    return with_text(hash, datum->text);
}

// To the metre, and without the height.
static uint64_t with_place(uint64_t hash, Waypoint at)
{
    return random_mix(random_mix(hash + (uint64_t)llroundf(at.x)) + (uint64_t)llroundf(at.y));
}

// An object patrol's place is its class.
static uint64_t place_key(const PatrolTable *table, bool is_end)
{
    if (table->object_class.length > 0 || table->waypoint_count == 0)
        return with_text(0, table->object_class);
    return with_place(0, table->waypoints[is_end ? table->waypoint_count - 1 : 0]);
}

// False if the entry takes no part in the round.
static bool set_key(Entry *entry, Round round)
{
    const PatrolTable *table = entry->table;
    entry->key = place_key(table, round == BY_END);
    switch (round) {
    case BY_EVERYTHING:
        entry->key = entry->values_hash;
        for (size_t i = 0; i < table->waypoint_count; i++)
            entry->key = with_place(entry->key, table->waypoints[i]);
        return true;
    case BY_NAME_AND_START:
    case BY_ONLY_NAME:
    case BY_NAME:
        entry->key = with_text(round == BY_NAME_AND_START ? entry->key : 0, table->name);
        return table->name.length > 0;
    case BY_START_AND_FACTION:
        entry->key = with_text(entry->key,
                               patrol_effective(entry->unit->file, entry->block, KEY_FACTION).text);
        return true;
    case BY_ONLY_VALUES: entry->key = entry->values_hash; return true;
    default: return true;
    }
}

static Str key_of(const Entry *entry)
{
    return (Str){(const char *)&entry->key, sizeof entry->key};
}

// From each key to the first entry that has it and no match yet.
static Map index_side(Memory *memory, const EntryList *side, Round round)
{
    Map firsts = {.memory = memory};
    for (size_t i = side->count; i-- > 0;) {
        Entry *entry = &side->entries[i];
        if (entry->match || !set_key(entry, round)) continue;
        entry->next = map_get(&firsts, key_of(entry));
        map_put(&firsts, key_of(entry), entry);
    }
    return firsts;
}

static void match_round(Memory *memory, const EntryList *old, const EntryList *new, Round round)
{
    Map old_firsts = index_side(memory, old, round);
    Map new_firsts = index_side(memory, new, round);
    for (size_t i = 0; i < new->count; i++) {
        Entry *after = &new->entries[i];
        if (after->match || map_get(&new_firsts, key_of(after)) != after) continue;
        Entry *before = map_get(&old_firsts, key_of(after));
        const bool must_be_only = round == BY_ONLY_NAME || round == BY_ONLY_VALUES;
        if (!before || (must_be_only && (before->next || after->next))) continue;
        for (; before && after; before = before->next, after = after->next) {
            before->match = after;
            after->match = before;
        }
    }
    map_free(&old_firsts);
    map_free(&new_firsts);
}

static uint64_t hash_values(Memory *memory, const Entry *entry)
{
    Arena scratch = {.memory = memory};
    const Changes in_scratch = {.arena = &scratch};
    uint64_t hash = 0;
    for (PatrolKeyId key = 0; key < PATROL_KEY_COUNT; key++) {
        if (!is_compared(key)) continue;
        const Datum value = value_of(&in_scratch, entry, key);
        hash = with_datum(hash, &value);
    }
    arena_free(&scratch);
    return hash;
}

static void read_side(Arena *arena, EntryList *side, const PatrolUnit *unit)
{
    *side = (EntryList){.unit = unit,
                        .entries = ARENA_ARRAY(arena, Entry, unit->set->patrol_count),
                        .names.memory = arena->memory};
    side->count = side->entries ? unit->set->patrol_count : 0;
    for (size_t i = 0; i < side->count; i++) {
        Entry *entry = &side->entries[i];
        *entry = (Entry){
            .unit = unit, .block = &unit->file->patrols[i], .table = &unit->set->patrols[i]};
        entry->values_hash = hash_values(arena->memory, entry);
        const Str name = entry->table->name;
        map_put(&side->names, name, map_get(&side->names, name) ? (void *)side : entry);
    }
}

// Patrols

// Its name, or its index if that does not tell it from the others.
static Str label_of(const Changes *changes, const EntryList *side, const Entry *entry)
{
    const PatrolTable *table = entry->table;
    if (table->name.length > 0 && map_get(&side->names, table->name) == entry) return table->name;
    const Str hint = table->name.length > 0 ? table->name : table->object_class;
    return changes_format(changes, "#%u%s%.*s", (unsigned)table->index, hint.length > 0 ? " " : "",
                          STR_ARG(hint));
}

static Datum summary_of(const Changes *changes, const Entry *entry)
{
    const PatrolTable *table = entry->table;
    const Str size =
        changes_format(changes, table->fewest_soldiers == table->most_soldiers ? "%u" : "%u to %u",
                       (unsigned)table->fewest_soldiers, (unsigned)table->most_soldiers);
    Str place = STR("no waypoint");
    if (table->object_class.length > 0) {
        place = changes_format(changes, "each %.*s", STR_ARG(table->object_class));
    } else if (table->waypoint_count > 0) {
        place = changes_format(changes, "%s %s",
                               number_format_decimals((double)table->waypoints[0].x, 0).text,
                               number_format_decimals((double)table->waypoints[0].y, 0).text);
    }
    const Str faction = patrol_effective(entry->unit->file, entry->block, KEY_FACTION).text;
    return datum_summary(changes_format(changes, "%s %.*s%ssoldier%s at %s%s", size.start,
                                        STR_ARG(faction), faction.length > 0 ? " " : "",
                                        plural(table->most_soldiers), place.start,
                                        patrol_never_spawns(table) ? " (never spawns)" : ""));
}

static bool inherits(const Entry *entry, PatrolKeyId key)
{
    return patrol_effective(entry->unit->file, entry->block, key).is_inherited;
}

// In memory of its own, since nearly all values are equal.
static bool has_other_value(Memory *memory, const Entry *new, PatrolKeyId key)
{
    if (key == KEY_OBJECT_CLASS)
        return !str_equal_nocase(new->table->object_class, new->match->table->object_class);
    Arena scratch = {.memory = memory};
    const Changes in_scratch = {.arena = &scratch};
    const Datum before = value_of(&in_scratch, new->match, key);
    const Datum after = value_of(&in_scratch, new, key);
    const bool differs = !datum_equal(&before, &after);
    arena_free(&scratch);
    return differs;
}

static bool has_other_route(const PatrolTable *a, const PatrolTable *b)
{
    return a->waypoint_count != b->waypoint_count ||
           (a->waypoint_count > 0 &&
            memcmp(a->waypoints, b->waypoints, a->waypoint_count * sizeof(Waypoint)) != 0);
}

// `causes` has, for each key, the path of the change that patrols inherit; or NULL.
static void compare_patrol(Changes *changes, const char *path, const Entry *new,
                           const char *const *causes)
{
    const Entry *old = new->match;
    for (PatrolKeyId key = 0; key < PATROL_KEY_COUNT; key++) {
        if (!is_compared(key) || !has_other_value(changes->arena->memory, new, key)) continue;
        const bool follows = inherits(old, key) && inherits(new, key);
        changes_compare(changes, (Change){.holder = path,
                                          .name = str_from(patrol_keys[key].name),
                                          .old = value_of(changes, old, key),
                                          .new = value_of(changes, new, key),
                                          .cause = follows ? causes[key] : NULL});
    }
    if (!has_other_route(old->table, new->table)) return;
    changes_compare(changes, (Change){.holder = path,
                                      .name = str_from(patrol_keys[KEY_WAYPOINTS].name),
                                      .old = waypoints_of(changes, old->table),
                                      .new = waypoints_of(changes, new->table)});
}

static void compare_patrols(Changes *changes, const EntryList *old, const EntryList *new,
                            const char *const *causes)
{
    const char *holder = patrol_keys[KEY_PATROLS].name;
    for (const Entry *entry = old->entries; entry < old->entries + old->count; entry++) {
        if (entry->match) continue;
        changes_compare(changes, (Change){.holder = holder,
                                          .name = label_of(changes, old, entry),
                                          .old = summary_of(changes, entry)});
    }
    for (const Entry *entry = new->entries; entry < new->entries + new->count; entry++) {
        if (entry->match) continue;
        changes_compare(changes, (Change){.holder = holder,
                                          .name = label_of(changes, new, entry),
                                          .new = summary_of(changes, entry)});
    }
    const Entry *previous = NULL;
    bool is_reordered = false;
    for (const Entry *entry = new->entries; entry < new->entries + new->count; entry++) {
        if (!entry->match) continue;
        is_reordered |= previous && entry->match < previous;
        previous = entry->match;
        compare_patrol(changes, change_path(changes->arena, holder, label_of(changes, new, entry)),
                       entry, causes);
    }
    if (is_reordered)
        changes_note(changes,
                     "The patrols are in another order. The first are the first to leave "
                     "when a cap falls, and the first of a class to be offered an object.");
}

// The file's own values

static bool changes_a_patrol(Memory *memory, const EntryList *new, PatrolKeyId key)
{
    for (const Entry *entry = new->entries; entry < new->entries + new->count; entry++) {
        if (entry->match && inherits(entry, key) && inherits(entry->match, key) &&
            has_other_value(memory, entry, key))
            return true;
    }
    return false;
}

static PatrolValue file_value(const EntryList *side, PatrolKeyId key)
{
    const PatrolFile *file = side->unit->file;
    return patrol_effective(file, &file->top, key);
}

static void compare_file_values(Changes *changes, const EntryList *old, const EntryList *new,
                                const char *ai_path, const char **causes)
{
    changes_compare(changes, (Change){.holder = "",
                                      .name = str_from(patrol_keys[KEY_ENABLED].name),
                                      .old = datum_integer(changes, old->unit->set->is_enabled),
                                      .new = datum_integer(changes, new->unit->set->is_enabled)});
    for (PatrolKeyId key = 0; key < PATROL_KEY_COUNT; key++) {
        if (patrol_traits[key].inherits == INHERITS_NEVER) continue;
        const PatrolValue before = file_value(old, key);
        const PatrolValue after = file_value(new, key);
        const Change change = {.holder = "",
                               .name = str_from(patrol_keys[key].name),
                               .old = datum_of_setting(changes, key, before),
                               .new = datum_of_setting(changes, key, after)};
        if (datum_equal(&change.old, &change.new)) continue;
        if (ai_path && before.is_inherited && after.is_inherited) {
            causes[key] = change_path(changes->arena, ai_path, change.name);
        } else if (changes_a_patrol(changes->arena->memory, new, key)) {
            causes[key] = patrol_keys[key].name;
            changes_compare(changes, change);
        } else {
            changes_note(changes,
                         "The file's own %s goes from %.*s to %.*s. No patrol in it inherits that "
                         "change, but quest AI may.",
                         change.name.start, STR_ARG(change.old.text), STR_ARG(change.new.text));
        }
    }
}

// Caps and loads

// A number at each count of players. Each call sets the last count that has the same.
typedef struct {
    const LimitSteps *cap; // NULL for a load
    PatrolLoads *loads;
    bool counts_soldiers;
} Curve;

static int64_t curve_at(Curve curve, int32_t players, int32_t *last)
{
    if (curve.cap) {
        const LimitStep *step = curve.cap->count > 0 ? limit_step_at(curve.cap, players) : NULL;
        *last = step ? step->last : MOST_PLAYERS;
        return step ? step_limit(step) : NO_LIMIT;
    }
    *last = patrol_loads_at(curve.loads, players);
    const Headcount most = curve.loads->total.most;
    const uint64_t count = curve.counts_soldiers ? most.soldiers : most.patrols;
    if (!curve.loads->set->is_enabled) return 0;
    return count == UNBOUNDED ? NO_LIMIT : (int64_t)count;
}

typedef struct {
    int32_t first, last;
    int64_t old, new;
} Stretch;

static Datum datum_of_limit(const Changes *changes, int64_t limit)
{
    return limit == NO_LIMIT ? (Datum){.kind = DATUM_NO_LIMIT} : datum_integer(changes, limit);
}

static void add_stretch(Changes *changes, const char *holder, Stretch stretch)
{
    const Str name =
        stretch.first == stretch.last
            ? changes_format(changes, "%d player%s", (int)stretch.first,
                             plural((uint64_t)stretch.first))
            : changes_format(changes, "%d-%d players", (int)stretch.first, (int)stretch.last);
    changes_compare(changes, (Change){.holder = holder,
                                      .name = name,
                                      .old = datum_of_limit(changes, stretch.old),
                                      .new = datum_of_limit(changes, stretch.new)});
}

// One change for each stretch of players, up to `top`, over which both keep their numbers.
static void compare_curves(Changes *changes, const char *holder, Curve old, Curve new, int32_t top)
{
    Stretch held = {0};
    for (int64_t first = 0; first <= top; first = (int64_t)held.last + 1) {
        int32_t old_last = 0;
        int32_t new_last = 0;
        const Stretch next = {.first = (int32_t)first,
                              .old = curve_at(old, (int32_t)first, &old_last),
                              .new = curve_at(new, (int32_t)first, &new_last)};
        if (next.old != held.old || next.new != held.new) {
            add_stretch(changes, holder, held);
            held = next;
        }
        held.last = old_last < new_last ? old_last : new_last;
        if (held.last > top) held.last = top;
    }
    add_stretch(changes, holder, held);
}

// From the name of each category to its LimitSteps.
static Map caps_by_name(const PatrolLoads *loads)
{
    Map caps = {.memory = loads->arena->memory};
    for (size_t i = 0; i < loads->set->category_count; i++)
        map_put(&caps, loads->set->categories[i].name, &loads->steps[i]);
    return caps;
}

// A category that is not there has no cap.
static void compare_caps(Changes *changes, const PatrolLoads *old, const PatrolLoads *new,
                         int32_t top)
{
    static const LimitSteps none = {0};
    Map old_caps = caps_by_name(old);
    Map new_caps = caps_by_name(new);
    const size_t new_count = new->set->category_count;
    for (size_t i = 0; i < new_count + old->set->category_count; i++) {
        const Str name =
            (i < new_count ? &new->set->categories[i] : &old->set->categories[i - new_count])->name;
        const LimitSteps *before = map_get(&old_caps, name);
        const LimitSteps *after = map_get(&new_caps, name);
        if (i >= new_count && after) continue;
        compare_curves(changes, change_path(changes->arena, patrol_keys[KEY_CATEGORIES].name, name),
                       (Curve){.cap = before ? before : &none},
                       (Curve){.cap = after ? after : &none}, top);
    }
    map_free(&old_caps);
    map_free(&new_caps);
}

static bool start_loads(Arena *arena, PatrolLoads *loads, const PatrolUnit *unit)
{
    ObjectCounts objects;
    return object_counts_init(&objects, arena, unit->set, ENOUGH_OBJECTS) &&
           patrol_loads_start(loads, arena, unit->set, objects, unit->slots);
}

static void compare_loads(Changes *changes, const PatrolUnit *old, const PatrolUnit *new)
{
    PatrolLoads before;
    PatrolLoads after;
    if (!start_loads(changes->arena, &before, old) || !start_loads(changes->arena, &after, new))
        return;
    int32_t top = old->slots > new->slots ? old->slots : new->slots;
    if (top == 0) top = ASSUMED_SLOTS;
    if (old->slots > 0 && new->slots > 0)
        changes_compare(changes, (Change){.holder = "",
                                          .name = STR("Player slots"),
                                          .old = datum_integer(changes, old->slots),
                                          .new = datum_integer(changes, new->slots)});
    compare_caps(changes, &before, &after, top);
    const size_t earlier = changes->list.count;
    compare_curves(changes, "Most patrols", (Curve){.loads = &before}, (Curve){.loads = &after},
                   top);
    compare_curves(changes, "Most soldiers", (Curve){.loads = &before, .counts_soldiers = true},
                   (Curve){.loads = &after, .counts_soldiers = true}, top);
    if (changes->list.count > earlier && (before.assumes_objects || after.assumes_objects))
        changes_note(changes,
                     "The most patrols and soldiers assume enough objects to fill the caps.");
}

void compare_patrol_settings(Changes *changes, const PatrolUnit *old, const PatrolUnit *new,
                             const char *ai_path)
{
    EntryList before;
    EntryList after;
    read_side(changes->arena, &before, old);
    read_side(changes->arena, &after, new);
    for (Round round = 0; round < ROUND_COUNT && !changes_have_ended(changes); round++)
        match_round(changes->arena->memory, &before, &after, round);
    if (!changes_have_ended(changes)) {
        const char *causes[PATROL_KEY_COUNT] = {0};
        compare_file_values(changes, &before, &after, ai_path, causes);
        compare_loads(changes, old, new);
        compare_patrols(changes, &before, &after, causes);
    }
    map_free(&before.names);
    map_free(&after.names);
}
