// The script of a run: who is where, what happens when, and what is expected of the results.
//
// Times are microseconds from the start. Places and speeds are in the unit of the bundle's ground:
// metres, unless that is a Quake map.
#ifndef RUNTIME_SCENARIOS_SCENARIO_H
#define RUNTIME_SCENARIOS_SCENARIO_H

#include <muster/groups.h>

#include "runtime/tables.h"

// The numbers that a run comes to. Expectations are about them, and many runs are summed up by
// them.

typedef enum {
    SUBJECT_SPECIES,
    SUBJECT_WILDLIFE, // all of it; there is just one, and it has no name
    SUBJECT_CATEGORY,
    SUBJECT_PATROL,
    SUBJECT_GROUP,
    SUBJECT_COUNT,
} Subject;

// Those of one subject stand together.
typedef enum {
    SPECIES_MEAN,
    SPECIES_PEAK,
    SPECIES_SPAWNS,
    SPECIES_REMOVALS,
    SPECIES_MISPLACED,
    WILDLIFE_COST,
    WILDLIFE_PEAK_COST,
    CATEGORY_MEAN,
    CATEGORY_PEAK,
    CATEGORY_SOLDIERS, // their peak
    CATEGORY_MEAN_SOLDIERS,
    PATROL_UP,
    PATROL_SPAWNS,
    PATROL_LEAVES,
    PATROL_WIPE_OUTS,
    GROUP_ARRIVAL,
    GROUP_DISTANCE,
    GROUP_LAG,
    GROUP_MEMBERS,
    GROUP_SLOT_CHANGES,
    GROUP_UNREACHABLE,
    QUANTITY_COUNT,
} Quantity;

typedef enum { UNIT_NONE, UNIT_SECONDS, UNIT_PERCENT, UNIT_COUNT } QuantityUnit;

typedef struct {
    Subject subject;
    const char *name;
    QuantityUnit unit;
    bool is_headline; // shown for many runs; the others are in JSON
} QuantityInfo;

extern const char *const subject_names[SUBJECT_COUNT];
extern const char *const unit_suffixes[UNIT_COUNT];
extern const QuantityInfo quantities[QUANTITY_COUNT];

typedef struct {
    Quantity quantity;
    uint32_t index; // among the subjects of its kind
} Measure;

// The script

// A NUL follows the text. `place` is where it was written, if it was.
typedef struct {
    Str text, place;
} ScenarioName;

// Written as coordinates or as the name of something on the map. Binding fills in the point.
typedef struct {
    muster_point point;
    bool has_height;
    ScenarioName name;
    double along; // in a path: how far it is from the first
} ScenarioPlace;

typedef enum { REPEAT_NOT, REPEAT_LOOP, REPEAT_ALTERNATE } Repeat;

typedef struct {
    ScenarioPlace *places;
    uint32_t count;
    Repeat repeat;
    double speed;
} ScenarioPath;

typedef struct {
    int64_t time;
    double value;
} WeatherPoint;

// A variable changes evenly from one point to the next, and holds before the first and after the
// last.
typedef struct {
    ScenarioName variable;
    const WeatherPoint *points;
    uint32_t count;
} WeatherTrack;

// Players who join and leave together. Without a path or roaming they are nowhere in particular.
typedef struct {
    Str place;
    uint32_t count;
    int64_t joins, leaves;
    ScenarioPath path;
    bool roams;
    ScenarioPath corners; // of where they roam; binding makes these two
} PlayerBand;

// They all stand `at` one place, unless the server's tree supplies them.
typedef struct {
    ScenarioName class_name;
    ScenarioPlace at;
    double heading;
    uint32_t count;
    const ObjectSupply *supplies; // of the bundle's patrols
    uint32_t supply_count;
} ScenarioObject;

typedef struct {
    muster_pattern pattern;
    Str place;
} ScenarioPattern;

typedef struct {
    ScenarioName name;
    uint32_t size;
    ScenarioPattern formation;
    const char **roles; // NULL, or one for each member
    ScenarioPlace at;
    double heading;
    ScenarioPath goals; // its speed is 0 for the default
    bool flies, assigns_greedily;
} ScenarioGroup;

typedef enum {
    ACTION_FORMATION,
    ACTION_GOAL,
    ACTION_SPEED,
    ACTION_CASUALTY,
    ACTION_WIPE_OUT,
    ACTION_CLOSE,
    ACTION_OPEN,
} ActionKind;

typedef struct {
    int64_t time;
    Str place;
    ActionKind kind;
    ScenarioName subject; // a group or a patrol
    uint32_t index;       // of that in the scenario or in the bundle, once it is bound
    ScenarioPattern formation;
    ScenarioPlace at; // a goal, or a door
    double speed;
    uint32_t casualties;
    ScenarioName role; // of the casualties; or empty
} ScenarioAction;

static inline bool action_is_for_group(const ScenarioAction *action)
{
    return action->kind != ACTION_WIPE_OUT && action->kind != ACTION_CLOSE &&
           action->kind != ACTION_OPEN;
}

typedef enum { IS_BELOW, IS_AT_MOST, IS_EQUAL, IS_AT_LEAST, IS_ABOVE } Comparison;

typedef struct {
    ScenarioName text;
    ScenarioName subject;
    Measure measure; // binding sets its index
    Comparison comparison;
    double bound;
    double share_of_runs; // that it must hold in
} Expectation;

typedef struct {
    ScenarioName title;
    ScenarioName world; // empty if there is just one
    uint64_t seed;
    int64_t duration, step;

    WeatherTrack *weather;
    uint32_t weather_count;
    ScenarioPath camera; // without places, it goes north from the next
    muster_point camera_start;
    double altitude; // in metres

    PlayerBand *bands; // until it is bound, NULL if the file has no 'players'
    uint32_t band_count;
    ScenarioObject *objects; // until it is bound, NULL if the file has no 'objects'
    uint32_t object_count;
    uint32_t quest_patrols;

    ScenarioGroup *groups;
    uint32_t group_count;
    ScenarioAction *actions; // in order of time
    uint32_t action_count;
    Expectation *expectations;
    uint32_t expectation_count;
} Scenario;

// Ten minutes in steps of 50 ms, with nobody and nothing in it.
static inline Scenario scenario_default(void)
{
    const ScenarioName none = {.text = STR(""), .place = STR("")};
    return (Scenario){.title = none,
                      .world = none,
                      .seed = 1,
                      .duration = 600000000,
                      .step = 50000,
                      .altitude = 1.8};
}

static inline bool points_equal(muster_point a, muster_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool band_has_places(const PlayerBand *band)
{
    return band->count > 0 && (band->roams || band->path.count > 0);
}

// Whether any player is somewhere. If none is, every patrol has one in range.
bool scenario_places_players(const Scenario *scenario);

// The objects of the class that starts at this supply of the set's world.
ScenarioObject scenario_supplied_object(const PatrolSet *set, uint32_t first_supply);

// Where a path, which has places, leads in that many seconds. `heading` is left alone if it stands.
muster_point scenario_path_at(const ScenarioPath *path, double seconds, muster_point *heading);

// Whether the place and the heading that it gives stay as they are after that many seconds.
bool scenario_path_is_over(const ScenarioPath *path, double seconds);

double weather_at(const WeatherTrack *track, int64_t time);

bool expectation_holds(const Expectation *expectation, double value);

#endif
