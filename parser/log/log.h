// DayZ Expansion's ExpLog files, a line at a time, from pieces of any size.
//
// line = time " " ( "[AI " [ "Object " ] "Patrol" [ " " id ] "] " event | anything )
//
// Only the lines about patrols are taken apart. The others hold the names and ids of players, so
// none of their text is handed on.
#ifndef PARSER_LOG_LOG_H
#define PARSER_LOG_LOG_H

#include "base/str.h"

enum {
    LOG_LONGEST_LINE = 1024, // bytes; a longer line about a patrol counts as damaged
    LOG_DAY = 24 * 60 * 60 * 1000,
    LOG_NO_TIME = -1,
};

typedef enum {
    LOG_BLANK,
    LOG_DAMAGED,        // it has no time, or starts as one of the events below and is none
    LOG_OTHER,          // it has a time, and is about something else
    LOG_DEFAULTS,       // Generating default patrols ...
    LOG_SPAWN,          // Spawning N WHO bots at POS; Loaded N persistent WHO bots at POS
    LOG_WIPE_OUT,       // WHO bots were wiped out (spawn position POS, D/N deceased)
    LOG_DESPAWN,        // Despawning N WHO bots (...); Despawning WHO patrol (...)
    LOG_GLOBAL_COUNT,   // Global patrol count: N
    LOG_CATEGORY_COUNT, // CATEGORY category patrol count: N
    LOG_AI_COUNT,       // Global Expansion AI count: N alive, D deceased
} LogLineKind;

typedef struct {
    LogLineKind kind;
    int32_t time; // milliseconds since midnight, or LOG_NO_TIME
    bool is_of_object;
    bool has_id; // older builds write none
    uint32_t id; // an order of creation, which holds for one run of the server
    uint32_t count;
    Str name;   // WHO or CATEGORY; valid until the scanner is next used
    float x, y; // of POS, east and north; only without an id, and at a waypoint patrol's spawn
} LogLine;

// A zeroed one is at the start of a file.
typedef struct {
    Str rest;
    uint64_t number; // of the last line that was given, from 1
    bool is_utf16;   // the file starts with such a byte order mark, so no line can be read
    size_t carried_length;
    char carried[LOG_LONGEST_LINE + 1]; // the start of a line that the last piece did not finish
} LogScanner;

// `piece` must stay as it is until log_scanner_next returns false.
static inline void log_scanner_feed(LogScanner *scanner, Str piece)
{
    scanner->rest = piece;
}

// False when the piece has no more whole lines.
bool log_scanner_next(LogScanner *scanner, LogLine *line);

// At the end of the file. False unless there is a last line without a line break.
bool log_scanner_finish(LogScanner *scanner, LogLine *line);

// Times are on the server's own clock, in milliseconds since 1970.

// The time in a file name such as ExpLog_2025-09-14_22-22-10.log. False if it has none.
bool log_start_in_name(Str name, int64_t *time);

typedef struct {
    int year, month, day;
} LogDate;

// `time` is not negative.
LogDate log_date(int64_t time);

#endif
