// What the values of a patrol do together: whether it spawns, where it goes, and if it returns.
#include "validate/dayz/patrols.h"

#include <math.h>

#include "base/limits.h"
#include "compile/dayz/patrol_set.h"

// Waypoints

// In metres: above any terrain's peaks, and further than any building reaches.
enum { HIGHEST_GROUND = 2000, LARGEST_OBJECT = 1000 };

bool seems_swapped(Waypoint at)
{
    return at.z > HIGHEST_GROUND && at.z > at.y;
}

bool seems_absolute(Waypoint relative)
{
    return fmaxf(fabsf(relative.x), fabsf(relative.y)) > LARGEST_OBJECT;
}

void check_height(Diagnostics *diagnostics, const JsonValue *json, Waypoint at, const char *noun)
{
    if (!seems_swapped(at)) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_PATROL_ODD_WAYPOINT, place_of(json),
                                   "this %s is %s m up", noun, number_format(at.z).text);
    diag_help(diag, "the height is the second number; are the last two swapped?");
}

static void check_position(const PatrolCheck *c, const JsonValue *json, Waypoint at, bool is_first,
                           bool is_relative)
{
    const Str place = place_of(json);
    if (is_relative) {
        if (!seems_absolute(at) || !is_first) return;
        diag_report(c->diagnostics, RULE_PATROL_ODD_WAYPOINT, place,
                    "an object patrol's waypoints count from the object, and this one is over %d m "
                    "from it",
                    LARGEST_OBJECT);
    } else if (waypoint_is_origin(at)) {
        diag_report(c->diagnostics, is_first ? RULE_PATROL_NO_START : RULE_PATROL_ODD_WAYPOINT,
                    place,
                    is_first ? "the game refuses a patrol that starts at 0 0 0"
                             : "this waypoint is the corner of the map");
    } else {
        check_height(c->diagnostics, json, at, "waypoint");
    }
}

// The schema reports those that are not positions.
static void check_waypoints(const PatrolCheck *c, const JsonValue *list, bool is_relative)
{
    if (json_value_kind(json_value_child(list, 0)) == JSON_NUMBER) return;
    for (size_t i = 0; i < json_value_count(list); i++) {
        const JsonValue *json = json_value_child(list, i);
        Waypoint at;
        if (patrol_read_position(json, &at)) check_position(c, json, at, i == 0, is_relative);
    }
}

static void check_route(const PatrolCheck *c, const PatrolBlock *patrol)
{
    const JsonValue *list = patrol->members[KEY_WAYPOINTS];
    const PatrolValue class = patrol_upgraded(c->file, patrol, KEY_OBJECT_CLASS);
    if (list && schema_type_fit(list, TYPE_ARRAY) > FIT_ODD) return;
    if (list && json_value_count(list) > 0) {
        check_waypoints(c, list, class.text.length > 0);
        return;
    }
    if (class.text.length > 0 || class.state == VALUE_FAULTY || c->file->document.is_malformed)
        return;
    diag_report(c->diagnostics, RULE_PATROL_NO_START, place_of(list ? list : patrol->json),
                "the patrol has %s, so the game refuses it",
                patrol->is_in_object_list ? "no ClassName"
                                          : "no waypoints and belongs to no object");
}

// Spawning, staying and returning

// Two effective values that belong in order. A fault is reported where the block's own value
// stands; if it inherits both, that is at the file's level and once.
typedef struct {
    PatrolKeyId low_key, high_key;
    PatrolValue low, high;
    bool is_judged_here;
} Pair;

static bool is_own(PatrolValue value)
{
    return value.origin && !value.is_inherited;
}

static Pair pair_of(const PatrolCheck *c, const PatrolBlock *block, PatrolKeyId low_key,
                    PatrolKeyId high_key)
{
    const PatrolValue low = patrol_effective(c->file, block, low_key);
    const PatrolValue high = patrol_effective(c->file, block, high_key);
    return (Pair){low_key, high_key, low, high,
                  low.state == VALUE_VALID && high.state == VALUE_VALID &&
                      (is_own(low) || is_own(high))};
}

static void note_inherited(Diagnostic *diag, PatrolKeyId key, PatrolValue value)
{
    if (value.is_inherited && value.origin) {
        diag_note(diag, json_value_spelling(value.origin), "the patrol inherits %s from here",
                  patrol_keys[key].name);
    }
}

static Diagnostic *report_pair(const PatrolCheck *c, RuleId rule, const Pair *pair,
                               const char *relation)
{
    const PatrolValue blamed = is_own(pair->high) ? pair->high : pair->low;
    Diagnostic *diag =
        diag_report(c->diagnostics, rule, json_value_spelling(blamed.origin), "%s %s %s %s %s",
                    patrol_keys[pair->low_key].name, value_text(pair->low).text, relation,
                    patrol_keys[pair->high_key].name, value_text(pair->high).text);
    note_inherited(diag, pair->low_key, pair->low);
    note_inherited(diag, pair->high_key, pair->high);
    return diag;
}

// The file's values matter only through a patrol that takes both.
static bool is_taken_whole(const PatrolCheck *c, const PatrolBlock *block, const Pair *pair)
{
    for (size_t i = 0; block->level == IN_FILE && i < c->file->patrol_count; i++) {
        const Pair taken = pair_of(c, &c->file->patrols[i], pair->low_key, pair->high_key);
        if (taken.low.is_inherited && taken.high.is_inherited) return true;
    }
    return block->level != IN_FILE;
}

static void check_distances(const PatrolCheck *c, const PatrolBlock *block)
{
    const Pair ring = pair_of(c, block, KEY_MIN_DISTANCE, KEY_MAX_DISTANCE);
    if (ring.is_judged_here && ring.low.number >= ring.high.number && ring.high.number >= 0 &&
        is_taken_whole(c, block, &ring)) {
        if (ring.low.number > ring.high.number) {
            diag_label(report_pair(c, RULE_PATROL_RADIUS_ORDER, &ring, "is above"),
                       "the game logs an error and swaps them");
        } else {
            diag_label(report_pair(c, RULE_PATROL_EMPTY_RING, &ring, "equals"),
                       "it spawns only for a player at exactly that distance");
        }
    }
    const Pair reach = pair_of(c, block, KEY_MAX_DISTANCE, KEY_DESPAWN_RADIUS);
    if (reach.is_judged_here && reach.low.number > reach.high.number && reach.high.number >= 0 &&
        is_taken_whole(c, block, &reach)) {
        diag_label(report_pair(c, RULE_PATROL_DESPAWN_RADIUS, &reach, "is above"),
                   "a player between the two spawns the patrol, but does not keep it up");
    }
}

// A value of 0 or less leaves each of these open or unused.
static void check_order(const PatrolCheck *c, const PatrolBlock *block, PatrolKeyId low_key,
                        PatrolKeyId high_key)
{
    const Pair pair = pair_of(c, block, low_key, high_key);
    if (pair.is_judged_here && pair.high.number > 0 && pair.low.number > pair.high.number)
        report_pair(c, RULE_PATROL_MIN_ABOVE_MAX, &pair, "is above");
}

// NULL if the value is not written in this block, as it should be.
static Diagnostic *report_own(const PatrolCheck *c, RuleId rule, PatrolValue value,
                              const char *message)
{
    if (value.state != VALUE_VALID || !is_own(value)) return NULL;
    return diag_report(c->diagnostics, rule, json_value_spelling(value.origin), "%s", message);
}

static void check_size(const PatrolCheck *c, const PatrolBlock *patrol)
{
    const PatrolValue size = patrol_effective(c->file, patrol, KEY_SIZE);
    const PatrolValue most = patrol_effective(c->file, patrol, KEY_SIZE_MAX);
    if (size.number == 0) {
        diag_help(report_own(c, RULE_PATROL_NO_SOLDIERS, size,
                             "NumberOfAI is 0, so the game logs an error and refuses the patrol"),
                  "to switch a patrol off, set its Chance to 0");
    } else if (size.number < 0 && most.number > 0) {
        report_own(c, RULE_PATROL_NO_EFFECT, most,
                   "NumberOfAIMax is ignored while NumberOfAI is negative");
    }
    check_order(c, patrol, KEY_SIZE, KEY_SIZE_MAX);
    const PatrolValue larger = most.number > size.number && size.number > 0 ? most : size;
    if (larger.origin && (larger.number > LIMIT_COUNT || larger.number < -LIMIT_COUNT)) {
        diag_report(c->diagnostics, RULE_INPUT_LIMIT, json_value_spelling(larger.origin),
                    "the patrol has more soldiers than the limit of %d", LIMIT_COUNT);
    }
}

static void check_effects(const PatrolCheck *c, const PatrolBlock *patrol, const PatrolTable *table)
{
    const PatrolValue flanking = patrol_upgraded(c->file, patrol, KEY_FLANKING);
    if (flanking.number == 0 && patrol_effective(c->file, patrol, KEY_FLANKING).number > 0) {
        report_own(c, RULE_PATROL_NO_EFFECT, flanking,
                   "a patrol's 0 inherits the general 1, and cannot switch flanking off");
    }
    if (table->behaviour == BEHAVIOUR_MIXED) {
        report_own(c, RULE_PATROL_NO_EFFECT, patrol_upgraded(c->file, patrol, KEY_BEHAVIOUR),
                   "the mod accepts MIXED, but has never finished it");
    }
    const bool can_halt = table->behaviour == BEHAVIOUR_HALT ||
                          table->behaviour == BEHAVIOUR_HALT_OR_LOOP ||
                          table->behaviour == BEHAVIOUR_HALT_OR_ALTERNATE;
    const PatrolValue angle = patrol_upgraded(c->file, patrol, KEY_LOOK_ANGLE);
    if (!can_halt && angle.number != 0) {
        report_own(c, RULE_PATROL_UNUSED_VALUE, angle,
                   "DefaultLookAngle is only used by a patrol that halts");
    }
    if (table->pace == PACE_RANDOM && table->behaviour != BEHAVIOUR_HALT) {
        diag_help(report_own(c, RULE_PATROL_MAY_STAND_STILL,
                             patrol_upgraded(c->file, patrol, KEY_SPEED),
                             "RANDOM can draw STATIC, and such a soldier does not walk the route"),
                  "RANDOM_NONSTATIC draws WALK, JOG or SPRINT");
    }
    const PatrolValue chance = patrol_upgraded(c->file, patrol, KEY_CHANCE);
    if (chance.number == 0)
        report_own(c, RULE_PATROL_SWITCHED_OFF, chance, "with Chance 0 this patrol never spawns");
}

static void check_return(const PatrolCheck *c, const PatrolBlock *block)
{
    const PatrolValue respawn = patrol_upgraded(c->file, block, KEY_RESPAWN_TIME);
    if (respawn.number != -1) return;
    Diagnostic *diag =
        report_own(c, RULE_PATROL_NEVER_RETURNS, respawn,
                   "with RespawnTime -1 a patrol spawns once, even if it only despawns unharmed");
    if (block->level == IN_PATROL) diag_help(diag, "-2 takes the file's value");
}

// `names` has the persistent patrols so far.
static void check_persistence(const PatrolCheck *c, const PatrolBlock *patrol, Map *names)
{
    const PatrolValue persists = patrol_upgraded(c->file, patrol, KEY_PERSIST);
    const PatrolValue name = patrol_upgraded(c->file, patrol, KEY_NAME);
    if (persists.number == 0 || name.state == VALUE_FAULTY) return;
    const JsonValue *namesake = map_get(names, name.text);
    if (patrol_belongs_to_object(c->file, patrol)) {
        report_own(c, RULE_PATROL_PERSISTENCE, persists,
                   "an object patrol cannot persist; the game logs an error and clears this");
    } else if (name.text.length == 0) {
        report_own(c, RULE_PATROL_PERSISTENCE, persists,
                   "a persistent patrol needs a Name to be saved under");
    } else if (namesake) {
        diag_note(report_own(c, RULE_PATROL_PERSISTENCE, name,
                             "two persistent patrols cannot be saved under one Name"),
                  json_value_spelling(namesake), "this is the other");
    } else {
        map_put(names, name.text, (void *)name.origin);
    }
}

// `certain` has the classes that an earlier entry always takes.
static void check_object(const PatrolCheck *c, const PatrolBlock *patrol, const PatrolTable *table,
                         Map *certain)
{
    const PatrolValue class = patrol_upgraded(c->file, patrol, KEY_OBJECT_CLASS);
    if (class.text.length == 0 || table->chance == 0) return;
    if (str_trim(class.text).length < class.text.length) {
        Diagnostic *diag = report_own(c, RULE_PATROL_NO_EFFECT, class,
                                      "with this space in its name, no object is of that class");
        if (diag && str_trim(class.text).length > 0)
            offer_name(diag, json_value_spelling(class.origin), str_trim(class.text));
    }
    const JsonValue *earlier = map_get(certain, class.text);
    if (earlier) {
        Diagnostic *diag = report_own(c, RULE_PATROL_SHADOWED_OBJECT, class,
                                      "this patrol is never used, since each object gets only one");
        diag_note(diag, json_value_spelling(earlier), "this one comes first, and its Chance is 1");
    } else if (table->chance == 1) {
        map_put(certain, class.text, (void *)class.origin);
    }
}

static void check_shared_keys(const PatrolCheck *c, const PatrolBlock *block)
{
    check_distances(c, block);
    check_order(c, block, KEY_ACCURACY_MIN, KEY_ACCURACY_MAX);
    check_return(c, block);
}

static void check_patrols(const PatrolCheck *check)
{
    const PatrolFile *file = check->file;
    const PatrolValue enabled = patrol_upgraded(file, &file->top, KEY_ENABLED);
    if (enabled.number == 0)
        report_own(check, RULE_PATROL_SWITCHED_OFF, enabled, "with Enabled 0 no patrol spawns");
    check_shared_keys(check, &file->top);

    Memory *memory = check->diagnostics->arena->memory;
    Map names = {.memory = memory};
    Map classes = {.memory = memory, .ignores_case = true};
    for (size_t i = 0; i < file->patrol_count; i++) {
        const PatrolBlock *patrol = &file->patrols[i];
        check_shared_keys(check, patrol);
        check_order(check, patrol, KEY_MIN_SPREAD, KEY_MAX_SPREAD);
        check_size(check, patrol);
        check_effects(check, patrol, &check->set->patrols[i]);
        check_persistence(check, patrol, &names);
        check_object(check, patrol, &check->set->patrols[i], &classes);
        check_route(check, patrol);
    }
    map_free(&names);
    map_free(&classes);
}

static bool report_if_too_many(const PatrolFile *file, Diagnostics *diagnostics)
{
    if (file->has_too_many_patrols) {
        diag_report(diagnostics, RULE_INPUT_LIMIT, place_of(file->document.root),
                    "the file has more patrols than the limit of %d", LIMIT_PATROLS);
    }
    return file->has_too_many_patrols;
}

void check_patrol_settings(const PatrolCheck *check)
{
    const PatrolFile *file = check->file;
    if (report_if_too_many(file, check->diagnostics)) return;
    schema_check(&patrol_schema, file->document, check->server, check->diagnostics);
    check_patrols(check);
    check_patrol_categories(check);
}

void check_quest_spawns(const PatrolFile *spawns, Diagnostics *diagnostics)
{
    if (report_if_too_many(spawns, diagnostics)) return;
    Arena scratch = {.memory = diagnostics->arena->memory};
    const PatrolSet *set = patrol_set_compile(&scratch, spawns);
    if (set) check_patrols(&(PatrolCheck){.file = spawns, .set = set, .diagnostics = diagnostics});
    arena_free(&scratch);
}

bool report_misfiled_patrols(JsonDocument document, Diagnostics *diagnostics)
{
    if (!has_patrol_keys(document.root)) return false;
    Diagnostic *diag = diag_report(
        diagnostics, RULE_PATROL_WRONG_FILE, place_of(document.root),
        "these are patrol settings, saved under the name of another of the mod's files");
    diag_label(diag, "these patrols never appear, and this file's own settings are gone");
    diag_help(
        diag,
        "the mod reads patrols only from the mission's expansion/settings/AIPatrolSettings.json");
    return true;
}

bool names_a_loadout(const PatrolFile *file)
{
    for (size_t i = 0; i < file->patrol_count; i++) {
        if (patrol_upgraded(file, &file->patrols[i], KEY_LOADOUT).text.length > 0) return true;
    }
    return false;
}
