// Works out which entry of the patrol settings a line of a log is about.
//
// The log's ids change with every start of the server, so they say nothing. A line gives a name,
// if the entry has one, a faction and a place, and the next line gives the category. A waypoint
// patrol is known by its name, or else by the waypoint that it started at. An object can stand
// anywhere and its class is not logged, so its patrol may fit several entries.
#ifndef ANALYSIS_LOGS_MATCHING_H
#define ANALYSIS_LOGS_MATCHING_H

#include "base/map.h"
#include "compile/dayz/patrol_file.h"
#include "runtime/patrols/patrol_tables.h"

typedef struct LogEntry {
    const PatrolTable *table;
    Str faction;
    const struct LogEntry *taker;     // an earlier entry that gets every object of its class
    const struct LogEntry *lookalike; // another that got a spawn which fitted this one too
    struct LoggedPatrol *seen;        // a row of the result that it is in, or NULL
    uint32_t up;                      // its patrols, at the line that is being read
} LogEntry;

typedef VEC(LogEntry *) LogEntries;

// A zeroed one has no entries, and matches nothing.
typedef struct {
    const PatrolSet *set;
    LogEntry *entries; // they pair up with the set's patrols
    Map namesakes[2];  // of waypoint patrols and of object patrols, by their name
    VEC(struct Namesakes *) all_namesakes;
} Matcher;

// A spawn, as the log has it.
typedef struct {
    Str who;      // "Name (Faction)" or "Faction"; older builds write "Name" or "Faction"
    Str category; // empty if none was logged
    bool is_old;
    float x, y;
} LoggedSpawn;

// `set` is compiled from `file`. False if memory ran out.
bool matcher_start(Matcher *matcher, Arena *arena, const PatrolFile *file, const PatrolSet *set);
void matcher_free(Matcher *matcher, Memory *memory);

// The name in `who`, or all of it.
Str spawn_label(const LoggedSpawn *spawn);

// NULL if none fits.
LogEntry *match_waypoint_patrol(Matcher *matcher, const LoggedSpawn *spawn);

// Appends those that fit equally well, in the set's order.
void match_object_patrol(const Matcher *matcher, const LoggedSpawn *spawn, Memory *memory,
                         LogEntries *fitting);

#endif
