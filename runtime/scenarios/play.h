// One playing of a scenario. It is a host like any game: it gives a world its camera, weather and
// players, and a crowd its orders. A play belongs to one thread, and many may share their inputs.
#ifndef RUNTIME_SCENARIOS_PLAY_H
#define RUNTIME_SCENARIOS_PLAY_H

#include "base/random.h"
#include "runtime/scenarios/scenario.h"
#include "runtime/tables.h"

// What of a bundle takes part.
typedef struct {
    const muster_bundle *bundle;
    const AmbientTable *ambient; // NULL if no wildlife runs
    const PatrolSet *patrols;    // NULL if none run
    muster_spawner_options spawner;
    bool shows_soldiers; // patrols walk in formation, which changes no event and no measure
} PlayCast;

typedef enum {
    PLAY_GROUP_ARRIVES,
    PLAY_GOAL_IS_UNREACHABLE,
    PLAY_GROUP_REFORMS,
    PLAY_CASUALTY,
    PLAY_PATROL_IS_WIPED_OUT,
    PLAY_DOOR_CLOSES,
    PLAY_DOOR_OPENS,
} PlayEventKind;

// These come after the world's own events of the same step.
typedef struct {
    PlayEventKind kind;
    const char *name; // of the group, patrol or door
    muster_point at;
    muster_patrol patrol; // for a wipe-out, as it was just before
} PlayEvent;

typedef struct {
    const PlayerBand *band;
    muster_point at, target;
    bool lacks_height; // it is on the ground, and nothing says how high that is
    Random random;
} Walker;

// A group of the scenario.
typedef struct {
    uint64_t group; // in the crowd
    muster_group_state state;
    uint32_t goals_given; // of its path; 0 once an event has given it another
    uint32_t unreachable_goals;
    int64_t arrival; // at its latest goal; or NEVER
    int64_t time_moving;
    double lag_over_time;
} Squad;

// A patrol that is up.
typedef struct {
    uint64_t patrol;
    uint32_t index; // its entry's place in the file
    uint64_t group; // among the soldiers; or 0
} Escort;

// Places are in the ground's unit, but for what the world says, which is in metres.
typedef struct Play {
    Memory memory;
    Arena arena;
    const Scenario *scenario;
    PlayCast cast;
    uint64_t seed;
    int64_t now;
    int64_t step_end;      // the next multiple of the scenario's step
    VEC(PlayEvent) events; // of the last step

    muster_world *world;         // NULL with neither wildlife nor patrols
    muster_navigator *navigator; // NULL on flat ground
    muster_crowd *crowd;         // of the scenario's groups
    muster_crowd *soldiers;      // of the patrols, apart so that they change nothing; or NULL
    double metres_per_unit;

    uint32_t *weather_variables; // for each track, its place in a sample
    muster_point camera, camera_heading;
    bool is_camera_still; // for the rest of the play
    double peak_cost;

    uint32_t players_online;
    int64_t next_player_change, players_moved_at;
    VEC(Walker) walkers;      // online or not; see walker_is_online
    VEC(muster_point) places; // of those online, in metres

    Squad *squads;
    VEC(Escort) escorts;
    uint32_t next_action;
} Play;

// The scenario must be bound to the cast's bundle, and both must outlive the play, which must not
// move. Call play_end whatever the status.
muster_status play_start(Play *play, const Scenario *scenario, const PlayCast *cast, uint64_t seed);
void play_end(Play *play);

static inline bool play_is_over(const Play *play)
{
    return play->now >= play->scenario->duration;
}

// Goes on by one step, or less if something is due before its end.
muster_status play_step(Play *play);

// What the wildlife that is alive costs.
double play_cost(const Play *play);

// How many patrols the world keeps, up or not: one for each object, and each entry that is set up.
size_t play_roster_size(const Play *play);

static inline bool walker_is_online(const Play *play, const Walker *walker)
{
    return walker->band->joins <= play->now && play->now < walker->band->leaves;
}

// measures.c

uint32_t play_subject_count(const Play *play, Subject subject);

// Lives as long as the bundle and the scenario. It may be empty.
const char *play_subject_name(const Play *play, Subject subject, uint32_t index);

// The category that counts all patrols, which the cast must have. Valid until the next step.
const muster_category *play_global(const Play *play);

// So far, to three decimals: what is shown is what is compared. An arrival that has not happened is
// infinite.
double play_measure(const Play *play, Measure measure);

#endif
