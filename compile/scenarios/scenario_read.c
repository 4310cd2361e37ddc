#include "compile/scenarios/scenario_read.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/map.h"
#include "compile/scenarios/scenario_fields.h"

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

static void add_weather_point(SettingsReader *r, WeatherDraft *draft, const Setting *setting)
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

static void read_weather_entry(SettingsReader *r, WeatherDraft *draft, const Setting *entry)
{
    const Setting *at = entry->kind == SETTING_GROUP ? setting_child(entry, "at") : NULL;
    int64_t time = 0;
    if (at) read_time(r, at, &time);
    if (entry->kind != SETTING_GROUP || time < draft->time) {
        settings_reject(r, at ? at : entry,
                        "the weather is a list of groups in order of time, as in "
                        "({ rain = 0; }, { at = 600; rain = 1; })");
        return;
    }
    draft->time = time;
    for (size_t i = 0; i < entry->child_count; i++) {
        if (&entry->children[i] != at) add_weather_point(r, draft, &entry->children[i]);
    }
}

static void read_weather(SettingsReader *r, const Setting *list, void *field)
{
    Scenario *scenario = field;
    WeatherDraft draft = {.by_name = {r->arena->memory, .ignores_case = true}};
    const SettingList entries = setting_items(list);
    for (size_t i = 0; i < entries.count; i++) read_weather_entry(r, &draft, &entries.items[i]);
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

static void read_camera(SettingsReader *r, const Setting *group, void *field)
{
    static const SettingKey keys[] = {{KEY("at", read_stand, Scenario, camera)},
                                      {KEY("path", read_path, Scenario, camera)},
                                      {KEY("speed", read_amount, Scenario, camera.speed)},
                                      {KEY("repeat", read_repeat, Scenario, camera.repeat)},
                                      {KEY("altitude", read_number, Scenario, altitude)},
                                      {0}};
    ((Scenario *)field)->camera.speed = setting_child(group, "path") ? UNSET : 0;
    settings_read_group(r, group, "the camera", keys, field);
}

static void read_roaming(SettingsReader *r, const Setting *setting, void *field)
{
    PlayerBand *band = field;
    band->roams = setting->kind != SETTING_BOOL || setting->number != 0;
    if (setting->kind == SETTING_BOOL) return;
    if (setting->child_count == 2 && setting->children->kind != SETTING_NUMBER) {
        read_path(r, setting, &band->corners);
    } else {
        settings_reject(r, setting,
                        "'roam' must be true, or two corners, as in ([0, 0], [500, 500])");
    }
}

static void read_band(SettingsReader *r, const Setting *group, void *field)
{
    static const SettingKey keys[] = {{KEY("count", read_count, PlayerBand, count)},
                                      {KEY("joins", read_time, PlayerBand, joins)},
                                      {KEY("leaves", read_time, PlayerBand, leaves)},
                                      {KEY("at", read_stand, PlayerBand, path)},
                                      {KEY("path", read_path, PlayerBand, path)},
                                      {KEY("speed", read_amount, PlayerBand, path.speed)},
                                      {KEY("repeat", read_repeat, PlayerBand, path.repeat)},
                                      {.name = "roam", .read = read_roaming},
                                      {0}};
    PlayerBand *band = field;
    *band = (PlayerBand){group->place, 1, .leaves = NEVER, .path.speed = UNSET};
    settings_read_group(r, group, "a player", keys, band);
    if (band->leaves <= band->joins)
        settings_reject(r, group, "these players leave before they join");
    if (band->roams && band->path.count > 0)
        settings_reject(r, group, "players who roam have no 'at' or 'path'");
}

static void read_object(SettingsReader *r, const Setting *group, void *field)
{
    static const SettingKey keys[] = {
        {KEY("class", read_name, ScenarioObject, class_name), .is_required = true},
        {KEY("at", read_place, ScenarioObject, at), .is_required = true},
        {KEY("heading", read_number, ScenarioObject, heading)},
        {0}};
    ((ScenarioObject *)field)->count = 1;
    settings_read_group(r, group, "an object", keys, field);
}

// Groups

#define SLOWEST_SPEED 1e-6

static void read_pace(SettingsReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_NUMBER || fabs(setting->number) >= SLOWEST_SPEED) {
        read_amount(r, setting, field);
        return;
    }
    settings_reject(r, setting, "a group's speed must be above 0; one without a goal stands still");
}

static void read_pattern_name(SettingsReader *r, const Setting *setting, void *field)
{
    ScenarioName name;
    read_name(r, setting, &name);
    ((ScenarioPattern *)field)->pattern.name = name.text.start;
    ((ScenarioPattern *)field)->place = name.place;
}

static void read_pattern(SettingsReader *r, const Setting *setting, void *field)
{
    static const SettingKey keys[] = {
        {.name = "pattern", .read = read_pattern_name, .is_required = true},
        {KEY("spacing", read_amount, ScenarioPattern, pattern.spacing)},
        {KEY("depth", read_amount, ScenarioPattern, pattern.depth)},
        {KEY("radius", read_amount, ScenarioPattern, pattern.radius)},
        {KEY("scale", read_amount, ScenarioPattern, pattern.scale)},
        {KEY("looseness", read_amount, ScenarioPattern, pattern.looseness)},
        {KEY("reference_count", read_count, ScenarioPattern, pattern.reference_count)},
        {0}};
    *(ScenarioPattern *)field = (ScenarioPattern){muster_pattern_default(), setting->place};
    if (setting->kind == SETTING_GROUP) {
        settings_read_group(r, setting, "a formation", keys, field);
    } else {
        read_pattern_name(r, setting, field);
    }
}

// The first members get them, and the rest none.
static void read_roles(SettingsReader *r, const Setting *list, ScenarioGroup *group)
{
    uint32_t count = 0;
    const ScenarioName *names = settings_read_list(r, list, read_name, sizeof *names, &count);
    if (count > group->size) {
        settings_reject(r, list, "there are more roles than members");
        return;
    }
    group->roles = ARENA_ARRAY(r->arena, const char *, group->size);
    for (size_t i = 0; group->roles && i < count; i++) group->roles[i] = names[i].text.start;
}

static void read_group(SettingsReader *r, const Setting *setting, void *field)
{
    static const SettingKey keys[] = {
        {KEY("name", read_name, ScenarioGroup, name), .is_required = true},
        {KEY("size", read_count, ScenarioGroup, size), .is_required = true},
        {KEY("at", read_place, ScenarioGroup, at), .is_required = true},
        {KEY("heading", read_number, ScenarioGroup, heading)},
        {KEY("formation", read_pattern, ScenarioGroup, formation)},
        {.name = "roles"},
        {KEY("goal", read_stand, ScenarioGroup, goals)},
        {KEY("path", read_path, ScenarioGroup, goals)},
        {KEY("speed", read_pace, ScenarioGroup, goals.speed)},
        {KEY("repeat", read_repeat, ScenarioGroup, goals.repeat)},
        {KEY("flies", settings_read_bool, ScenarioGroup, flies)},
        {KEY("greedy", settings_read_bool, ScenarioGroup, assigns_greedily)},
        {0}};
    ScenarioGroup *group = field;
    *group = (ScenarioGroup){.size = 1, .formation = {muster_pattern_default(), setting->place}};
    settings_read_group(r, setting, "a group", keys, group);
    if (group->size == 0 || group->size > LIMIT_GROUP_MEMBERS) {
        settings_reject(r, setting_child(setting, "size"), "a group has from 1 to %d members",
                        LIMIT_GROUP_MEMBERS);
    } else if (setting_child(setting, "roles")) {
        read_roles(r, setting_child(setting, "roles"), group);
    }
}

// Events

static void read_casualty(SettingsReader *r, const Setting *setting, void *field)
{
    ScenarioAction *action = field;
    action->casualties = 1;
    if (setting->kind == SETTING_STRING) {
        read_name(r, setting, &action->role);
    } else {
        read_count(r, setting, &action->casualties);
    }
}

static void read_action(SettingsReader *r, const Setting *group, void *field)
{
    // The first are in the order of ActionKind.
    static const SettingKey keys[] = {
        {KEY("formation", read_pattern, ScenarioAction, formation)},
        {KEY("goal", read_place, ScenarioAction, at)},
        {KEY("speed", read_pace, ScenarioAction, speed)},
        {.name = "casualty", .read = read_casualty},
        {KEY("wipe_out", read_name, ScenarioAction, subject)},
        {KEY("close", read_place, ScenarioAction, at)},
        {KEY("open", read_place, ScenarioAction, at)},
        {KEY("at", read_time, ScenarioAction, time), .is_required = true},
        {KEY("group", read_name, ScenarioAction, subject)},
        {0}};
    ScenarioAction *action = field;
    action->place = group->place;
    SettingsReader own = *r;
    own.is_broken = false;
    settings_read_group(&own, group, "an event", keys, action);
    r->is_broken |= own.is_broken;
    size_t deeds = 0;
    for (ActionKind kind = 0; kind <= ACTION_OPEN && !own.is_broken; kind++) {
        if (setting_child(group, keys[kind].name)) action->kind = kind;
        deeds += setting_child(group, keys[kind].name) != NULL;
    }
    if (own.is_broken ||
        (deeds == 1 && action_is_for_group(action) == !!setting_child(group, "group")))
        return;
    settings_reject(r, group,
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

static void read_actions(SettingsReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->actions = settings_read_list(r, list, read_action, sizeof *s->actions, &s->action_count);
    for (uint32_t i = 0; i < s->action_count; i++) s->actions[i].index = i;
    if (s->actions) qsort(s->actions, s->action_count, sizeof *s->actions, compare_times);
}

// The file

static void read_bands(SettingsReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->bands = settings_read_list(r, list, read_band, sizeof *s->bands, &s->band_count);
    uint64_t players = 0;
    for (size_t i = 0; i < s->band_count; i++) players += s->bands[i].count;
    if (players > LIMIT_COUNT)
        settings_reject_as(r, RULE_INPUT_LIMIT, list->place,
                           "there are more players than the limit of %d", LIMIT_COUNT);
}

static void read_objects(SettingsReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->objects = settings_read_list(r, list, read_object, sizeof *s->objects, &s->object_count);
}

static void read_groups(SettingsReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->groups = settings_read_list(r, list, read_group, sizeof *s->groups, &s->group_count);
}

static void read_expectations(SettingsReader *r, const Setting *list, void *field)
{
    Scenario *s = field;
    s->expectations = settings_read_list(r, list, read_expectation, sizeof *s->expectations,
                                         &s->expectation_count);
}

static void read_loads(SettingsReader *r, const Setting *list, void *field)
{
    ScenarioFile *file = field;
    file->loads = settings_read_list(r, list, read_name, sizeof *file->loads, &file->load_count);
}

static void read_seed(SettingsReader *r, const Setting *setting, void *field)
{
    double seed = 0;
    if (settings_read_number(r, setting, 0, LARGEST_SEED, &seed) && seed != floor(seed))
        settings_reject(r, setting, "'seed' must be a whole number");
    *(uint64_t *)field = (uint64_t)seed;
}

static Diagnostic *reject_key(SettingsReader *r, const Setting *setting, const char *title,
                              const SettingKey *keys)
{
    Diagnostic *diag = settings_reject_as(r, RULE_SCENARIO_UNKNOWN_KEY, setting->place,
                                          "%s has no key '%.*s'", title, STR_ARG(setting->name));
    diag_help(diag, "the keys are %s", settings_key_names(r->arena, keys, ", "));
    return diag;
}

void scenario_read(Arena *arena, const Setting *root, Diagnostics *diagnostics, ScenarioFile *file)
{
    static const SettingKey keys[] = {
        {KEY("title", read_name, ScenarioFile, script.title)},
        {.name = "load", .read = read_loads},
        {KEY("world", read_name, ScenarioFile, script.world)},
        {.name = "terrain"},
        {KEY("seed", read_seed, ScenarioFile, script.seed)},
        {KEY("duration", read_time, ScenarioFile, script.duration)},
        {KEY("step", read_time, ScenarioFile, script.step)},
        {KEY("weather", read_weather, ScenarioFile, script)},
        {KEY("camera", read_camera, ScenarioFile, script)},
        {KEY("players", read_bands, ScenarioFile, script)},
        {KEY("objects", read_objects, ScenarioFile, script)},
        {KEY("quest_patrols", read_count, ScenarioFile, script.quest_patrols)},
        {KEY("groups", read_groups, ScenarioFile, script)},
        {KEY("events", read_actions, ScenarioFile, script)},
        {KEY("expect", read_expectations, ScenarioFile, script)},
        {0}};
    SettingsReader r = {.arena = arena,
                        .diagnostics = diagnostics,
                        .rule = RULE_SCENARIO_BAD_VALUE,
                        .reject_key = reject_key};
    *file = (ScenarioFile){scenario_default(), .terrain = setting_child(root, "terrain")};
    settings_read_group(&r, root, "a scenario", keys, file);
    const Scenario *s = &file->script;
    if (s->step == 0 || s->duration / s->step > LIMIT_STEPS) {
        const Setting *blamed =
            setting_child(root, setting_child(root, "step") ? "step" : "duration");
        settings_reject_as(&r, RULE_INPUT_LIMIT, blamed->place,
                           "the run has more steps than the limit of %d; raise 'step'",
                           LIMIT_STEPS);
    }
    file->is_broken = r.is_broken || arena->memory->exhausted;
}
