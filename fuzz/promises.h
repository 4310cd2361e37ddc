// What muster promises of any input at all. Each function aborts if a promise is broken.
#ifndef FUZZ_PROMISES_H
#define FUZZ_PROMISES_H

#include "project/pipeline.h"

// Opens the path on the disk in memory. Each finding points into its file. The caller frees it.
Project *open_checked(const char *path, ProjectStage stage);

// A config that was read without an error is the same after a trip through raP.
void check_round_trips(const Project *project);

// What `compile` would write loads and runs, and so does a scenario that is bound.
void check_running(const Project *project);

// A fix changes its file, and does not break one that could be read. Each is written to the disk.
void check_fixing(const Project *project, const char *path);

// A map's own .aas, with grapples and with its clusters divided, is one that the game can play.
void check_aas_writing(const Project *project);

// All of those.
void check_path(const char *path, ProjectStage stage);

#endif
