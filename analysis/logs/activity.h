// What a DayZ server's logs say that its patrols did, beside what its settings allow.
//
// The logs arrive in pieces, one file after another, and each file is one run of the server: a
// session. log_compare_patrols completes the result. Memory grows with the number of different
// patrols, and not with the length of the logs.
#ifndef ANALYSIS_LOGS_ACTIVITY_H
#define ANALYSIS_LOGS_ACTIVITY_H

#include "analysis/logs/matching.h"
#include "analysis/patrol_loads.h"
#include "parser/log/log.h"

typedef struct {
    const char *path;
    const PatrolFile *file;
    const PatrolSet *set; // compiled from the file
    int32_t slots;        // of the server; or 0
    bool is_loaded;       // the game can load the file
} LogSettings;

// On the server's clock.
typedef struct {
    int64_t milliseconds; // since 1970 if there is a date; only the time of day counts otherwise
    bool has_date;
} LogTime;

typedef struct {
    Str name;
    uint32_t peak;
    uint64_t peak_soldiers; // each patrol counts with the size that it spawned with
    LogTime peak_at;        // the first time, if the peak is above 0
    int64_t time_up;        // milliseconds with at least one patrol
    int64_t time_at_cap;

    // The highest at any number of players, which the logs do not give.
    bool has_settings;
    int32_t cap;       // or NO_LIMIT
    bool has_entries;  // that can spawn; without any, the settings say nothing about soldiers
    uint64_t soldiers; // allowed; or UNBOUNDED

    // At the line that is being read
    uint32_t up;
    uint64_t soldiers_up;
    int64_t counted_until;
} LoggedCategory;

// All that the logs tell apart from the rest: mostly one entry of the settings.
typedef struct LoggedPatrol {
    Str label; // as it was first logged: its name, or else its faction
    bool is_of_object;
    const LoggedCategory *category; // at its last spawn; NULL if none was logged
    LogEntry *const *entries;       // that it may be, in the set's order
    size_t entry_count;
    uint64_t spawns, wipe_outs, despawns;
    size_t sessions; // in which it spawned
    uint32_t fewest_soldiers, most_soldiers;

    size_t order, last_session;
} LoggedPatrol;

typedef enum {
    // The settings leave no doubt about these.
    UNSEEN_DISABLED,
    UNSEEN_INVALID,
    UNSEEN_NO_CHANCE,
    UNSEEN_NO_RANGE,
    UNSEEN_OBJECT_TAKEN,
    UNSEEN_CATEGORY_CLOSED, // the cap is 0 at every number of players
    UNSEEN_GLOBAL_CLOSED,

    UNSEEN_NOT_LOADED, // the first of those that are only likely
    UNSEEN_NOT_LOGGED,
    UNSEEN_LOOKALIKE,
    UNSEEN_CHANCE,
    UNSEEN_CATEGORY_CAP,
    UNSEEN_GLOBAL_CAP,
    UNSEEN_NO_OBJECT,
    UNSEEN_NEWER, // than the logs, since nothing else is left
    UNSEEN_IN_DANGER,
    UNSEEN_NO_PLAYER_NEAR,
    UNSEEN_REASON_COUNT,
} UnseenReason;

typedef struct {
    const LogEntry *entry;
    const LoggedCategory *category; // its own, or else Global
    UnseenReason reason;
} UnseenPatrol;

// What is wrong with one file. A line number is 0 if there is no such fault.
typedef struct {
    const char *path;
    const char *error; // why it could not be read to its end, or NULL
    bool is_no_log;    // no line starts with a time, so it is no session
    bool is_utf16;
    uint64_t damaged_lines, first_damaged_line;
    uint64_t cut_line;      // the file ends in the middle of it
    uint64_t miscount_line; // the mod counts fewer patrols than the lines before it leave up
    uint64_t overflow_line; // LIMIT_PATROLS was passed
} LogFault;

typedef struct {
    Arena *arena;
    LogSettings settings; // its set is NULL if there are none
    Matcher matcher;

    size_t sessions;
    size_t sessions_with_spawns;
    size_t sessions_without_ends;  // of builds that log only spawns, so they give no peaks
    size_t sessions_with_unlogged; // the mod counted patrols that have no lines
    size_t sessions_with_defaults; // the mod made its default patrols
    LogTime first, last;           // of the sessions that have a date
    int64_t duration;              // of all sessions, each up to its last line
    uint64_t spawns, wipe_outs, despawns;
    uint64_t other_lines;
    bool counts_ai;   // newer builds do
    uint32_t peak_ai; // alive, with those of no patrol

    VEC(LoggedCategory *) categories; // Global, those of the settings, and then any others
    VEC(LoggedPatrol *) patrols;      // after log_compare_patrols, in the order of the settings
    VEC(UnseenPatrol) unseen;
    VEC(LogFault) faults;

    struct LogReading *reading;
} LogActivity;

// `settings` may be NULL. False if memory ran out. Either way it must be freed.
bool log_activity_start(LogActivity *activity, Arena *arena, const LogSettings *settings);

// `path` must outlive the activity. Its name may give the date.
void log_activity_begin_file(LogActivity *activity, const char *path);
void log_activity_feed(LogActivity *activity, Str piece);

// `error` is why the file could not be read further, or NULL.
void log_activity_end_file(LogActivity *activity, const char *error);

void log_activity_free(LogActivity *activity);

static inline LoggedCategory *log_global(const LogActivity *activity)
{
    return activity->categories.items[0];
}

// False if all that spawned is in logs that give no peaks.
static inline bool log_has_peaks(const LogActivity *activity)
{
    return activity->sessions_without_ends == 0 || log_global(activity)->peak > 0;
}

#endif
