#include "compile/scenarios/scenario_read.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/map.h"
#include "compile/scenarios/scenario_fields.h"

#define KEY(Type, name, read, field)             \
    {                                            \
        name, read, offsetof(Type, field), false \
    }
#define NEEDED(Type, name, read, field)         \
    {                                           \
        name, read, offsetof(Type, field), true \
    }
#define ELSEWHERE(name)      \
    {                        \
        name, NULL, 0, false \
    }
#define PATH_KEYS(Type, field)                                                                \
    {"path", read_path, offsetof(Type, field), false},                                        \
        {"speed", read_amount, offsetof(Type, field) + offsetof(ScenarioPath, speed), false}, \
    {                                                                                         \
        "repeat", read_repeat, offsetof(Type, field) + offsetof(ScenarioPath, repeat), false  \
    }

#define LARGEST_SEED 1e15
#define UNSET (-1.0) // a speed that binding chooses, since it depends on the ground's unit

// Weather

typedef struct {
    ScenarioName variable;
    VEC(WeatherPoint) points;
} DraftTrack;

typedef struct {
    VEC(DraftTrack *) tracks;
    Map by_name;
    int64_t time;
} WeatherDraft;

static void add_weather_point(ScenarioReader *r, WeatherDraft *draft, const Setting *setting)
{
    WeatherPoint point = {.time = draft->time};
    read_number(r, setting, &point.value);
    DraftTrack *track = map_get(&draft->by_name, setting->name);
    if (!track) {
        track = ARENA_NEW(r->arena, DraftTrack);
        if (!track || !VEC_PUSH(r->arena->memory, &draft->tracks, track)) return;
        track->variable = (ScenarioName){setting->name, setting->place};
        map_put(&draft->by_name, setting->name, track);
    }
    VEC_PUSH(r->arena->memory, &track->points, point);
}

static void read_weather_entry(ScenarioReader *r, WeatherDraft *draft, const Setting *entry)
{
    const Setting *at = entry->kind == SETTING_GROUP ? setting_child(entry, "at") : NULL;
    int64_t time = 0;
    if (at) read_time(r, at, &time);
    if (entry->kind != SETTING_GROUP || time < draft->time) {
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, at ? at->place : entry->place,
                        "the weather is a list of groups in order of time, as in "
                        "({ rain = 0; }, { at = 600; rain = 1; })");
        return;
    }
    draft->time = time;
    for (size_t i = 0; i < entry->child_count; i++) {
        if (&entry->children[i] != at) add_weather_point(r, draft, &entry->children[i]);
    }
}

static void read_weather(ScenarioReader *r, const Setting *list, void *field)
{
    Scenario *scenario = field;
    WeatherDraft draft = {.by_name = {r->arena->memory, .ignores_case = true}};
    for (size_t i = 0; i < (list->kind == SETTING_LIST ? list->child_count : 1); i++)
        read_weather_entry(r, &draft, list->kind == SETTING_LIST ? &list->children[i] : list);
    scenario->weather = ARENA_ARRAY(r->arena, WeatherTrack, draft.tracks.count);
    for (size_t i = 0; i < draft.tracks.count; i++) {
        const DraftTrack *track = draft.tracks.items[i];
        const WeatherPoint *points = arena_adopt(r->arena, track->points.items);
        if (scenario->weather && points) {
            scenario->weather[scenario->weather_count++] =
                (WeatherTrack){track->variable, points, (uint32_t)track->points.count};
        }
    }
    VEC_FREE(r->arena->memory, &draft.tracks);
    map_free(&draft.by_name);
}

// The camera, players and objects

static void read_camera(ScenarioReader *r, const Setting *group, void *field)
{
    static const ScenarioKey keys[] = {KEY(Scenario, "at", read_stand, camera),
                                       PATH_KEYS(Scenario, camera),
                                       KEY(Scenario, "altitude", read_number, altitude),
                                       {0}};
    ((Scenario *)field)->camera.speed = setting_child(group, "path") ? UNSET : 0;
    read_keys(r, group, "the camera", keys, field);
}

static void read_roaming(ScenarioReader *r, const Setting *setting, void *field)
{
    PlayerBand *band = field;
    band->roams = setting->kind != SETTING_BOOL || setting->number != 0;
    if (setting->kind == SETTING_BOOL) return;
    if (setting->child_count == 2 && setting->children->kind != SETTING_NUMBER) {
        read_path(r, setting, &band->corners);
    } else {
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, setting->place,
                        "'roam' must be true, or two corners, as in ([0, 0], [500, 500])");
    }
}

static void read_band(ScenarioReader *r, const Setting *group, void *field)
{
    static const ScenarioKey keys[] = {KEY(PlayerBand, "count", read_count, count),
                                       KEY(PlayerBand, "joins", read_time, joins),
                                       KEY(PlayerBand, "leaves", read_time, leaves),
                                       KEY(PlayerBand, "at", read_stand, path),
                                       PATH_KEYS(PlayerBand, path),
                                       {"roam", read_roaming, 0, false},
                                       {0}};
    PlayerBand *band = field;
    *band = (PlayerBand){group->place, 1, .leaves = NEVER, .path.speed = UNSET};
    read_keys(r, group, "a player", keys, band);
    if (band->leaves <= band->joins)
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, group->place,
                        "these players leave before they join");
    if (band->roams && band->path.count > 0)
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, group->place,
                        "players who roam have no 'at' or 'path'");
}

static void read_object(ScenarioReader *r, const Setting *group, void *field)
{
    static const ScenarioKey keys[] = {NEEDED(ScenarioObject, "class", read_name, class_name),
                                       NEEDED(ScenarioObject, "at", read_place, at),
                                       KEY(ScenarioObject, "heading", read_number, heading),
                                       {0}};
    ((ScenarioObject *)field)->count = 1;
    read_keys(r, group, "an object", keys, field);
}

// Groups

#define SLOWEST_SPEED 1e-6

static void read_pace(ScenarioReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_NUMBER || fabs(setting->number) >= SLOWEST_SPEED) {
        read_amount(r, setting, field);
        return;
    }
    scenario_reject(r, RULE_SCENARIO_BAD_VALUE, setting->place,
                    "a group's speed must be above 0; one without a goal stands still");
}

static void read_pattern_name(ScenarioReader *r, const Setting *setting, void *field)
{
    ScenarioName name;
    read_name(r, setting, &name);
    ((ScenarioPattern *)field)->pattern.name = name.text.start;
    ((ScenarioPattern *)field)->place = name.place;
}

static void read_pattern(ScenarioReader *r, const Setting *setting, void *field)
{
    static const ScenarioKey keys[] = {
        {"pattern", read_pattern_name, 0, true},
        KEY(ScenarioPattern, "spacing", read_amount, pattern.spacing),
        KEY(ScenarioPattern, "depth", read_amount, pattern.depth),
        KEY(ScenarioPattern, "radius", read_amount, pattern.radius),
        KEY(ScenarioPattern, "scale", read_amount, pattern.scale),
        KEY(ScenarioPattern, "looseness", read_amount, pattern.looseness),
        KEY(ScenarioPattern, "reference_count", read_count, pattern.reference_count),
        {0}};
    *(ScenarioPattern *)field = (ScenarioPattern){muster_pattern_default(), setting->place};
    if (setting->kind == SETTING_GROUP) {
        read_keys(r, setting, "a formation", keys, field);
    } else {
        read_pattern_name(r, setting, field);
    }
}

// The first members get them, and the rest none.
static void read_roles(ScenarioReader *r, const Setting *list, ScenarioGroup *group)
{
    uint32_t count = 0;
    const ScenarioName *names = read_list(r, list, read_name, sizeof *names, &count);
    if (count > group->size) {
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, list->place,
                        "there are more roles than members");
        return;
    }
    group->roles = ARENA_ARRAY(r->arena, const char *, group->size);
    for (size_t i = 0; group->roles && i < count; i++) group->roles[i] = names[i].text.start;
}

static void read_group(ScenarioReader *r, const Setting *setting, void *field)
{
    static const ScenarioKey keys[] = {NEEDED(ScenarioGroup, "name", read_name, name),
                                       NEEDED(ScenarioGroup, "size", read_count, size),
                                       NEEDED(ScenarioGroup, "at", read_place, at),
                                       KEY(ScenarioGroup, "heading", read_number, heading),
                                       KEY(ScenarioGroup, "formation", read_pattern, formation),
                                       ELSEWHERE("roles"),
                                       KEY(ScenarioGroup, "goal", read_stand, goals),
                                       KEY(ScenarioGroup, "path", read_path, goals),
                                       KEY(ScenarioGroup, "speed", read_pace, goals.speed),
                                       KEY(ScenarioGroup, "repeat", read_repeat, goals.repeat),
                                       KEY(ScenarioGroup, "flies", read_switch, flies),
                                       KEY(ScenarioGroup, "greedy", read_switch, assigns_greedily),
                                       {0}};
    ScenarioGroup *group = field;
    *group = (ScenarioGroup){.size = 1, .formation = {muster_pattern_default(), setting->place}};
    read_keys(r, setting, "a group", keys, group);
    if (group->size == 0 || group->size > LIMIT_GROUP_MEMBERS) {
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, setting_child(setting, "size")->place,
                        "a group has from 1 to %d members", LIMIT_GROUP_MEMBERS);
    } else if (setting_child(setting, "roles")) {
        read_roles(r, setting_child(setting, "roles"), group);
    }
}

// Events

static void read_casualty(ScenarioReader *r, const Setting *setting, void *field)
{
    ScenarioAction *action = field;
    action->casualties = 1;
    if (setting->kind == SETTING_STRING) {
        read_name(r, setting, &action->role);
    } else {
        read_count(r, setting, &action->casualties);
    }
}

static void read_action(ScenarioReader *r, const Setting *group, void *field)
{
    // The first are in the order of ActionKind.
    static const ScenarioKey keys[] = {KEY(ScenarioAction, "formation", read_pattern, formation),
                                       KEY(ScenarioAction, "goal", read_place, at),
                                       KEY(ScenarioAction, "speed", read_pace, speed),
                                       {"casualty", read_casualty, 0, false},
                                       KEY(ScenarioAction, "wipe_out", read_name, subject),
                                       KEY(ScenarioAction, "close", read_place, at),
                                       KEY(ScenarioAction, "open", read_place, at),
                                       NEEDED(ScenarioAction, "at", read_time, time),
                                       KEY(ScenarioAction, "group", read_name, subject),
                                       {0}};
    ScenarioAction *action = field;
    action->place = group->place;
    ScenarioReader own = {r->arena, .diagnostics = r->diagnostics};
    read_keys(&own, group, "an event", keys, action);
    r->is_broken |= own.is_broken;
    size_t deeds = 0;
    for (ActionKind kind = 0; kind <= ACTION_OPEN && !own.is_broken; kind++) {
        if (setting_child(group, keys[kind].name)) action->kind = kind;
        deeds += setting_child(group, keys[kind].name) != NULL;
    }
    if (own.is_broken ||
        (deeds == 1 && action_is_for_group(action) == !!setting_child(group, "group")))
        return;
    scenario_reject(r, RULE_SCENARIO_BAD_VALUE, group->place,
                    "an event does one thing: formation, goal, speed or casualty to a 'group'; or "
                    "wipe_out, close or open");
}

// Events at the same time keep the order of the file, which `index` holds until they are bound.
static int compare_times(const void *left, const void *right)
{
    const ScenarioAction *a = left;
    const ScenarioAction *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void read_actions(ScenarioReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->actions = read_list(r, list, read_action, sizeof *s->actions, &s->action_count);
    for (uint32_t i = 0; i < s->action_count; i++) s->actions[i].index = i;
    if (s->actions) qsort(s->actions, s->action_count, sizeof *s->actions, compare_times);
}

// The file

static void read_bands(ScenarioReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->bands = read_list(r, list, read_band, sizeof *s->bands, &s->band_count);
    uint64_t players = 0;
    for (size_t i = 0; i < s->band_count; i++) players += s->bands[i].count;
    if (players > LIMIT_COUNT)
        scenario_reject(r, RULE_INPUT_LIMIT, list->place,
                        "there are more players than the limit of %d", LIMIT_COUNT);
}

static void read_objects(ScenarioReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->objects = read_list(r, list, read_object, sizeof *s->objects, &s->object_count);
}

static void read_groups(ScenarioReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->groups = read_list(r, list, read_group, sizeof *s->groups, &s->group_count);
}

static void read_expectations(ScenarioReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->expectations =
        read_list(r, list, read_expectation, sizeof *s->expectations, &s->expectation_count);
}

static void read_loads(ScenarioReader *r, const Setting *list, void *field)
{
    ScenarioFile *file = field;
    file->loads = read_list(r, list, read_name, sizeof *file->loads, &file->load_count);
}

static void read_seed(ScenarioReader *r, const Setting *setting, void *field)
{
    double seed = 0;
    if (read_number_between(r, setting, 0, LARGEST_SEED, &seed) && seed != floor(seed))
        scenario_reject(r, RULE_SCENARIO_BAD_VALUE, setting->place,
                        "'seed' must be a whole number");
    *(uint64_t *)field = (uint64_t)seed;
}

void scenario_read(Arena *arena, const Setting *root, Diagnostics *diagnostics, ScenarioFile *file)
{
    static const ScenarioKey keys[] = {
        KEY(ScenarioFile, "title", read_name, script.title),
        {"load", read_loads, 0, false},
        KEY(ScenarioFile, "world", read_name, script.world),
        ELSEWHERE("terrain"),
        KEY(ScenarioFile, "seed", read_seed, script.seed),
        KEY(ScenarioFile, "duration", read_time, script.duration),
        KEY(ScenarioFile, "step", read_time, script.step),
        KEY(ScenarioFile, "weather", read_weather, script),
        KEY(ScenarioFile, "camera", read_camera, script),
        KEY(ScenarioFile, "players", read_bands, script),
        KEY(ScenarioFile, "objects", read_objects, script),
        KEY(ScenarioFile, "quest_patrols", read_count, script.quest_patrols),
        KEY(ScenarioFile, "groups", read_groups, script),
        KEY(ScenarioFile, "events", read_actions, script),
        KEY(ScenarioFile, "expect", read_expectations, script),
        {0}};
    ScenarioReader r = {arena, .diagnostics = diagnostics};
    *file = (ScenarioFile){scenario_default(), .terrain = setting_child(root, "terrain")};
    read_keys(&r, root, "a scenario", keys, file);
    const Scenario *s = &file->script;
    if (s->step == 0 || s->duration / s->step > LIMIT_STEPS) {
        const Setting *blamed =
            setting_child(root, setting_child(root, "step") ? "step" : "duration");
        scenario_reject(&r, RULE_INPUT_LIMIT, blamed->place,
                        "the run has more steps than the limit of %d; raise 'step'", LIMIT_STEPS);
    }
    file->is_broken = r.is_broken || arena->memory->exhausted;
}
