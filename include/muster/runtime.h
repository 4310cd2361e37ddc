// libmuster-runtime: runs compiled bundles inside a game. It needs only libc and libm.
//
// Nothing here prints, exits or keeps global state. A bundle never changes once loaded, so any
// number of threads and worlds may share it. A world belongs to one thread at a time.
//
// The axes are x east, y north and z up. Time is in whole microseconds.
//
// A pointer may be NULL only where a comment says so. What a call is given need not outlive it,
// except for handles and `user` pointers. What it returns is the library's, except for a handle
// that has a _free function.
//
// Later versions add enum values and fields. So start a struct from its _default() function, if it
// has one, and set fields by name.
#ifndef MUSTER_RUNTIME_H
#define MUSTER_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MUSTER_VERSION "1.0.0"
#define MUSTER_VERSION_NUMBER 10000 // major * 10000 + minor * 100 + patch

#ifndef MUSTER_API
#if defined(__GNUC__) && !defined(_WIN32)
#define MUSTER_API __attribute__((visibility("default")))
#else
#define MUSTER_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The MUSTER_VERSION_NUMBER of the library that is running.
MUSTER_API uint32_t muster_version(void);

// Take any status but MUSTER_OK for a failure, even one that is not listed here.
typedef enum muster_status {
    MUSTER_OK,
    MUSTER_OUT_OF_MEMORY,
    MUSTER_INVALID_ARGUMENT,
    MUSTER_NOT_FOUND,      // no such name, or an id that is no longer alive
    MUSTER_DAMAGED_BUNDLE, // or not a bundle at all
    MUSTER_NEWER_BUNDLE,   // it needs a later version of this library
    MUSTER_LIMIT_REACHED,
    MUSTER_UNREADABLE_INPUT,
    MUSTER_INPUT_HAS_ERRORS,
    MUSTER_DAMAGED_SNAPSHOT, // or not a snapshot at all
    MUSTER_NEWER_SNAPSHOT,   // it needs a later version of this library
    MUSTER_FOREIGN_SNAPSHOT, // it is of another bundle, navigator or kind of thing
} muster_status;

// A few English words, in a constant string.
MUSTER_API const char *muster_status_text(muster_status status);

// `reallocate` works as realloc does, except that a size of 0 must free the block.
// All zero, it stands for the C library's allocator. It is called only from within calls on the
// handle that it was given to, on the caller's thread.
typedef struct muster_allocator {
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} muster_allocator;

typedef struct muster_point {
    double x, y, z;
} muster_point;

typedef struct muster_vector {
    double x, y;
} muster_vector;

// Bundles

typedef struct muster_bundle muster_bundle;

// Verifies and copies the bytes of a .mcb file. `allocator` and `reason` may be NULL.
// On failure `*bundle` is NULL, and `*reason` is a constant string that says what is wrong.
MUSTER_API muster_status muster_bundle_load(const void *bytes, size_t size,
                                            const muster_allocator *allocator,
                                            muster_bundle **bundle, const char **reason);

// Free its worlds, navigators and crowds first. Its expressions, its terrain and every name that
// came from it go with it. NULL is allowed.
MUSTER_API void muster_bundle_free(muster_bundle *bundle);

// The size of the unit that the bundle's worlds, and so this header's distances, are in.
// A map has a unit of its own: see <muster/navigation.h>.
MUSTER_API double muster_bundle_metres_per_unit(const muster_bundle *bundle);

// The classes of CfgWorlds that have an AmbientA3 block. NULL past the last.
MUSTER_API const char *muster_bundle_world_name(const muster_bundle *bundle, size_t index);

// Expressions

typedef struct muster_expression muster_expression;

// Finds one by its class path, in any letter case, such as
// "CfgWorlds >> Stratis >> AmbientA3 >> Near >> Species >> Rabbit_F >> maxCircleCount". Or NULL.
MUSTER_API const muster_expression *muster_bundle_expression(const muster_bundle *bundle,
                                                             const char *path);

// The variables that it reads, in the order that evaluation takes them. NULL past the last.
MUSTER_API const char *muster_expression_variable(const muster_expression *expression,
                                                  size_t index);

// `key` decides what randomGen draws: the same key gives the same result.
MUSTER_API float muster_expression_evaluate(const muster_expression *expression,
                                            const float *variables, uint64_t key);

// Evaluates `count` rows, from one column for each variable. Row r gets exactly what
// muster_expression_evaluate gives with the key first_key + r, only several times sooner.
MUSTER_API void muster_expression_evaluate_columns(const muster_expression *expression,
                                                   const float *const *columns, size_t count,
                                                   uint64_t first_key, float *results);

// Worlds: a running simulation of one player's wildlife, a server's patrols, or both

typedef struct muster_world muster_world;

// Places in the array that the host's `sample` fills. The depths are distances; the rest go from
// 0 to 1.
typedef enum muster_variable {
    MUSTER_RAIN,
    MUSTER_NIGHT,
    MUSTER_MEADOW,
    MUSTER_TREES,
    MUSTER_HILLS,
    MUSTER_HOUSES,
    MUSTER_WINDY,
    MUSTER_FOREST,
    MUSTER_DEAD_BODY,
    MUSTER_SEA,
    MUSTER_WATER_DEPTH,
    MUSTER_CAMERA_DEPTH,
} muster_variable;

typedef enum muster_rounding {
    MUSTER_ROUND_DOWN,
    MUSTER_ROUND_NEAREST,
    MUSTER_ROUND_UP,
} muster_rounding;

// What the game's documentation leaves open about its spawner. docs/ambient.md explains each.
typedef struct muster_spawner_options {
    double front_bias;             // the share of testing circles in the half ahead of the camera
    uint32_t circles_per_interval; // from 1 to 64
    muster_rounding rounding;      // of fractional counts
    bool infinite_is_unlimited;
    bool group_passes_world_limit;
    bool group_stops_at_budget;
    bool group_stops_at_shortfall;
    bool blocked_species_drawn;
    bool scatter_groups;
    bool skip_misplaced;
    bool count_per_ring;
    bool start_at_once;
    bool slant_distance;
} muster_spawner_options;

// A front bias of 2/3, one circle, rounding down, and every switch off.
MUSTER_API muster_spawner_options muster_spawner_options_default(void);

// A patrol that is up, or about to be.
typedef struct muster_patrol {
    uint64_t id;
    uint32_t index; // its entry's place in the settings file
    const char *name, *category;
    muster_point leader;
    double facing_x, facing_y; // of length 1
    double speed;              // a second; 0 while it stands, or if the host moves it
    uint32_t soldiers;
    bool is_leaving; // and so invulnerable
    bool spawns_in_contamination;

    // Whom to spawn, after the mod's upgrade of an old file. These live as long as the bundle, and
    // the first three are empty in one that was compiled without them.
    const char *faction;      // as written, so it may be "RANDOM" or that of another mod
    const char *loadout;      // a file in the Loadouts folder; "" for the faction's own
    const char *const *units; // AI classes to draw from, up to a NULL; none stands for all
    const char *formation;    // a muster_pattern's name; "Expansion/RANDOM" is drawn at the spawn

    const struct muster_waypoints *waypoints; // for muster_patrol_waypoint
} muster_patrol;

// A waypoint as it is in the world: spread, turned and placed with its object, and raised to the
// ground. False past the last. It may be called from `may_spawn`, and calls `ground`. A copy of the
// patrol will do as long as its world and any object of it are there.
MUSTER_API bool muster_patrol_waypoint(const muster_patrol *patrol, size_t index, muster_point *at);

// docs/balancer.md describes a patrol's life.
typedef struct muster_balancer_options {
    // Ignore where the players are: while any is online, every patrol has one in range.
    bool players_everywhere;

    // Both are optional, get the world's `user`, and must not call back into the world.
    // The height that lower waypoints are raised to. It must be the same each time it is asked.
    // Without it, they are raised to the bundle's terrain, if that has one.
    double (*ground)(void *user, double x, double y);
    // Returns false to refuse a patrol, which has no id or soldiers yet and asks again in a second.
    bool (*may_spawn)(void *user, const muster_patrol *patrol);
} muster_balancer_options;

// Every field is false or NULL.
MUSTER_API muster_balancer_options muster_balancer_options_default(void);

typedef enum muster_system {
    MUSTER_WILDLIFE = 1,
    MUSTER_PATROLS = 2,
} muster_system;

typedef struct muster_world_options {
    const char *name; // the class in CfgWorlds; may be NULL if the bundle has just one
    uint64_t seed;
    muster_allocator allocator;
    uint32_t systems; // the muster_systems to run, joined by |; 0 for all that the bundle has
    const muster_spawner_options *spawner;   // NULL for those that the bundle was compiled with
    const muster_balancer_options *balancer; // NULL for the defaults

    // The host's side of the world. Both are optional, and must not call back into the world.
    void *user;
    // Fills in the environment at a point. `variables` has a place for each name that
    // muster_world_variable gives. On entry they are 0, but for what the bundle's terrain says.
    void (*sample)(void *user, double x, double y, float *variables);
    // Returns false to refuse an animal.
    bool (*may_spawn)(void *user, const char *species, double x, double y);
} muster_world_options;

// The seed is 1, and every other field is 0 or NULL.
MUSTER_API muster_world_options muster_world_options_default(void);

// The bundle must outlive the world. `options` may be NULL. On failure `*world` is NULL.
// MUSTER_NOT_FOUND means that the bundle lacks the name or a system that was asked for, or has
// nothing to run.
MUSTER_API muster_status muster_world_create(const muster_bundle *bundle,
                                             const muster_world_options *options,
                                             muster_world **world);

// NULL is allowed.
MUSTER_API void muster_world_free(muster_world *world);

// Makes a running world go on with another bundle. Animals and patrols that the new one still has
// stay, with their ids and places, and so do all objects; docs/game.md has the rules. The others
// are gone at once, and their events come first among those of the next step.
//
// The old bundle may be freed on return, unless something else still uses it: a navigator, a crowd,
// or a name that the host has kept. The events of the last step and of this call get copies of
// their names, which last until the next reload. A copy of a muster_patrol is no longer valid.
//
// MUSTER_NOT_FOUND means that the bundle lacks the class of CfgWorlds that is running, lacks a
// system that was asked for, or has nothing to run. After any failure the world is as it was, and
// still needs the old bundle.
MUSTER_API muster_status muster_world_reload(muster_world *world, const muster_bundle *bundle);

// The names for `sample`: those of muster_variable, then any others that this world's expressions
// read. Find those others by name, since later versions may move them. NULL past the last.
MUSTER_API const char *muster_world_variable(const muster_world *world, size_t index);

// At first it is at (0, 0), 1.8 m up, and faces north.
typedef struct muster_camera {
    double x, y;
    double altitude;           // above the ground or the water; negative when diving
    double facing_x, facing_y; // any length but 0
} muster_camera;

MUSTER_API muster_status muster_world_set_camera(muster_world *world, const muster_camera *camera);

// Advances time and replaces the events. After MUSTER_LIMIT_REACHED (a million animals) or
// MUSTER_OUT_OF_MEMORY some spawns were left out, and the world can still be used.
MUSTER_API muster_status muster_world_step(muster_world *world, int64_t microseconds);

typedef enum muster_event_kind {
    MUSTER_EVENT_SPAWN,
    MUSTER_EVENT_REMOVE,
    MUSTER_EVENT_PATROL_SPAWN,
    MUSTER_EVENT_PATROL_LEAVE,   // a cap forces it out; it is up until it despawns
    MUSTER_EVENT_PATROL_DESPAWN, // ends every spawn, also after a wipe-out
} muster_event_kind;

typedef struct muster_event {
    muster_event_kind kind; // skip kinds that you do not know
    int64_t time;           // for an animal, the end of the step; for a patrol, exact
    uint64_t id;            // counts from 1, and is never used again
    const char *name;       // the species or the patrol; lives as long as the bundle
    double x, y;
    const char *category; // a patrol's; NULL for an animal
    uint32_t index;       // a patrol's place in its file
    const char *cap;      // for a leave, whose cap forced it: its category or Global; else NULL
} muster_event;

// The events of the last step, in order; NULL past the last. Valid until the next step.
MUSTER_API const muster_event *muster_world_event(const muster_world *world, size_t index);

typedef struct muster_animal {
    uint64_t id;
    const char *species; // lives as long as the bundle
    double x, y;
} muster_animal;

// Those that are alive, in order of id. NULL past the last. Valid until the next call on this
// world.
MUSTER_API const muster_animal *muster_world_live_animal(muster_world *world, size_t index);

// Animals stand still unless the host moves them. A patrol's leader walks by itself until the host
// first moves it, and from then on until it despawns stays where it is put.
MUSTER_API muster_status muster_world_move(muster_world *world, uint64_t id, double x, double y);

// Reports that an animal has died or is gone, for which there is no event; that a patrol is wiped
// out; or that an object is gone, and its patrol with it. A patrol that is leaving cannot die:
// MUSTER_INVALID_ARGUMENT.
MUSTER_API muster_status muster_world_remove(muster_world *world, uint64_t id);

typedef struct muster_species_summary {
    const char *name;
    uint64_t alive, peak;
    double mean, mean_cost; // over time
    uint64_t spawns, removals;
    uint64_t misplaced; // stock land animals put in water, and stock fish on land
    uint64_t refused;   // by the host

    // Each run of a ring is one turn for each of its species, and ends in exactly one of these.
    uint64_t turns_drawn;
    uint64_t turns_outdrawn; // it was wanted, but the draw went to another
    uint64_t turns_over_budget;
    uint64_t turns_outside_altitude;
    uint64_t turns_at_world_limit;
    uint64_t turns_unwanted; // its expression gave less than one animal
    uint64_t turns_circle_full;
} muster_species_summary;

// NULL past the last. Valid until the next call on this world.
MUSTER_API const muster_species_summary *muster_world_species(muster_world *world, size_t index);

// Patrols. Every coordinate is at most 1e9 from 0, or the call is MUSTER_INVALID_ARGUMENT.

// In the place of the z of a player or an object, for a host that has no heights. Distances to such
// a player are horizontal. So are those to such an object's patrol, unless the ground is known.
#define MUSTER_ON_GROUND (-1e10)

// `online` decides the caps: at once before the first step, and later with the mod's delay of 10 s.
// `places` has up to a million living players, who trigger patrols. They may jump
// any distance, but steps are fastest if each keeps its index.
MUSTER_API muster_status muster_world_set_players(muster_world *world, uint32_t online,
                                                  const muster_point *places, size_t place_count);

// How many quest patrols the host wants up, to a million. From the next step on they spawn and
// leave under the caps of Quest and Global, without events; muster_world_category counts those that
// are up.
MUSTER_API muster_status muster_world_set_quest_patrols(muster_world *world, uint32_t count);

// A building or wreck, which gets a patrol if an entry of its class passes its Chance. Waypoints
// turn with its `heading`, in degrees clockwise from north. `id` may be NULL. MUSTER_NOT_FOUND if
// no entry has that class, in any letter case; MUSTER_LIMIT_REACHED past a million patrols.
MUSTER_API muster_status muster_world_add_object(muster_world *world, const char *class_name,
                                                 muster_point at, double heading, uint64_t *id);

// NULL unless it is up and alive. Valid until the next call on this world.
MUSTER_API const muster_patrol *muster_world_patrol(muster_world *world, uint64_t id);

// The same for all that are. A new one comes last, and the last takes the index of one that goes.
// NULL past the last.
MUSTER_API const muster_patrol *muster_world_live_patrol(muster_world *world, size_t index);

typedef struct muster_category {
    const char *name;
    int32_t cap;      // in force now; -1 for none
    uint32_t up;      // with quest patrols and those that are leaving; for Global, all patrols
    uint32_t leaving; // each of these frees a place in every category, as in the mod
    uint32_t peak;
    double mean; // of `up`, over time
    // Those alive in its patrols. Quest patrols have no size here, so they add none.
    uint64_t soldiers, peak_soldiers;
    double mean_soldiers;
} muster_category;

// In the order of the file. If that has no Global, one without a cap comes last.
// NULL past the last. Valid until the next call on this world.
MUSTER_API const muster_category *muster_world_category(muster_world *world, size_t index);

// A patrol is in exactly one of these at any time.
typedef enum muster_patrol_state {
    MUSTER_PATROL_UP,
    MUSTER_PATROL_LEAVING,
    MUSTER_PATROL_AT_OWN_CAP,    // triggered, but its category is full, and Global may be too
    MUSTER_PATROL_AT_GLOBAL_CAP, // triggered, and only Global is full
    MUSTER_PATROL_NO_PLAYER_NEAR,
    MUSTER_PATROL_PLAYER_TOO_NEAR,
    MUSTER_PATROL_REFUSED, // by the host
    MUSTER_PATROL_WIPED_OUT,
    MUSTER_PATROL_WAITING_TO_RESPAWN,
    MUSTER_PATROL_NEVER_RETURNS,
    MUSTER_PATROL_STARTING, // before its first tick
    MUSTER_PATROL_LOST_CHANCE,
    MUSTER_PATROL_NO_OBJECT,
    MUSTER_PATROL_OBJECT_TAKEN, // by an earlier entry of the same class
    MUSTER_PATROL_INVALID,      // the mod refuses to set it up
    MUSTER_PATROL_DISABLED,     // as the whole file is
    MUSTER_PATROL_IN_DANGER,    // its start is in gas or another dangerous area of the bundle
} muster_patrol_state;

// An entry of the settings file, with all its objects together.
typedef struct muster_patrol_summary {
    uint32_t index;
    const char *name, *category;
    const char *object_class; // "" for a waypoint patrol
    uint64_t spawns, leaves, wipe_outs;
    const double *shares; // of the time so far, by muster_patrol_state; all 0 before any has passed
} muster_patrol_summary;

// NULL past the last. Valid until the next call on this world.
MUSTER_API const muster_patrol_summary *muster_world_patrol_summary(muster_world *world,
                                                                    size_t index);

// Snapshots, for saved games. They are the same bytes on every platform: see docs/snapshots.md.

// Returns the size of a snapshot of the world. If that is more than `capacity`, what it wrote is of
// no use. So ask with NULL and 0 first, or keep a buffer and grow it when it is too small. It
// allocates nothing and changes no result, but may call `ground`.
MUSTER_API size_t muster_world_save(muster_world *world, void *bytes, size_t capacity);

// Verifies a snapshot and makes a new world of it, which goes on exactly as the saved one would,
// with the same ids. It has no events until its first step. `size` is what saving returned, not the
// buffer's capacity. The bundle must have the same bytes as the saved world's. Only the allocator,
// `user` and the callbacks are taken from `options`. `options` and `reason` may be NULL. On failure
// `*world` is NULL, and `*reason` is a constant string that says what is wrong.
MUSTER_API muster_status muster_world_restore(const muster_bundle *bundle,
                                              const muster_world_options *options,
                                              const void *bytes, size_t size, muster_world **world,
                                              const char **reason);

#ifdef __cplusplus
}
#endif

#endif
