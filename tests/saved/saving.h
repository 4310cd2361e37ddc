// A project with a file of each text format, and the ways in which editors save such files.
#ifndef TESTS_SAVED_SAVING_H
#define TESTS_SAVED_SAVING_H

#include "tests/support/support.h"

#define HEADER_FILE "données/faune côtière.hpp"
#define SETTINGS_FOLDER "server/mpmissions/isle/expansion/settings/"
#define PATROLS_FILE SETTINGS_FOLDER "AIPatrolSettings.json"
#define LOCATIONS_FILE SETTINGS_FOLDER "AILocationSettings.json"
#define LOADOUT_FILE "server/profiles/ExpansionMod/Loadouts/Légion.json"

// Writes tests/saved/project.txt out into the current folder.
void write_project(void);

typedef struct {
    const char *findings;
    Str bundle; // empty if there is none
} Result;

// What a way of saving does that muster may remark on.
typedef enum { PLAIN = 0, MARKED = 1, WIDE = 2 } Trait;

typedef struct {
    const char *name;
    const char *encoding; // as iconv calls it
    unsigned traits;
    const char *line_end;
    const char *file_end; // in place of the last line end
} Saver;

// The ways that give the same text. Ends with one that has no name.
extern const Saver savers[];

// `text` is UTF-8, and each of its lines ends with a line feed.
Str saved_as(const Saver *saver, Str text);

#endif
