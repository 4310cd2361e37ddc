// What a front end asks the pipeline for.
#ifndef PROJECT_REQUEST_H
#define PROJECT_REQUEST_H

#include "project/files/dependencies.h"
#include "project/settings/settings.h"

// How far to go. From STAGE_MERGE on, but for STAGE_CHECK, named configs make one tree.
typedef enum { STAGE_READ, STAGE_MERGE, STAGE_CHECK, STAGE_COMPILE } ProjectStage;

// Text that stands in for a file, whatever the disk has. A NUL follows it.
typedef struct {
    const char *path;
    Str bytes;
} FileBuffer;

typedef struct {
    StringList paths;
    StringList bases;
    SettingsOverrides overrides;
    const char *settings_path; // instead of the muster.conf above each input; or NULL
    const char *baseline_path; // instead of the one in the settings; or NULL
    bool ignores_baseline;
    const char *input_name; // the path that the operand "-" stands for, with `input` as its content
    Str input;              // a NUL follows it; it must outlive the project
    const FileBuffer *buffers; // their bytes must outlive the project
    size_t buffer_count;
    ProjectStage stage;
    bool ignores_bases;      // those of the settings too
    bool seeks_only_patrols; // in folders
    bool reads_world;        // of a DayZ mission, even before STAGE_CHECK
    bool builds_areas;       // even for a map whose .aas fits
    bool skips_maps;         // in folders
    const char *map_name;    // of the maps among the inputs, only those of this name; or NULL
    // With it the only inputs are .bsp files, and each gets an .aas. See maps/aas_jobs.h.
    const struct AasOrder *aas;
    // Called as each unit is finished, by one thread at a time. May be NULL.
    void (*report_progress)(void *context, size_t done, size_t total);
    void *progress_context;
    size_t most_threads;        // 0 for all cores
    Dependencies *dependencies; // told of all that is taken from the disk; or NULL
} ProjectRequest;

#endif
