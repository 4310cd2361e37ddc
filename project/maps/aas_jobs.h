// Making an .aas for each .bsp among the inputs: where each goes, and what became of it. The front
// end writes the files, each as soon as it is made, so that many maps need no more memory than a
// few.
#ifndef PROJECT_MAPS_AAS_JOBS_H
#define PROJECT_MAPS_AAS_JOBS_H

#include "project/project.h"

typedef enum {
    AAS_PENDING,
    AAS_MADE,
    AAS_REFUSED,    // the map is at fault
    AAS_UNREADABLE, // the project's failures say why
    AAS_UNWRITABLE,
} AasOutcome;

typedef struct AasJob {
    const QuakeFile *bsp;
    const QuakeFile *twin; // or NULL
    const char *path;      // of the .aas
    AasOutcome outcome;
    bool is_finished;  // it has been handed to the front end, and no other thread works on it
    const char *fault; // why there is no file, as a whole message; or NULL

    // Of a file that was made; without the dummies.
    size_t bytes;
    uint32_t areas, reachabilities, clusters, portals, largest_cluster;
} AasJob;

typedef struct AasOrder {
    AreaStyle style;
    const char *twin; // the path of a simplified twin, or NULL
    // With neither of these, each file goes where the game looks for it.
    const char *file, *folder;

    // Called once, before any map is read. Only the jobs that are still pending then are run.
    void (*begin)(void *context, AasJob *const *jobs, size_t count);
    // Called once for each job, in any order, by one thread at a time. `file` is empty unless the
    // job is AAS_MADE. `arena` lasts as long as the job.
    void (*finish)(void *context, AasJob *job, Str file, Arena *arena);
    void *context;
} AasOrder;

// Adds a job to the project's. NULL if memory ran out.
AasJob *aas_job_add(Project *project, const QuakeFile *bsp);

// Once all are added. Refuses those whose file would take the place of another map's, and calls the
// order's `begin`.
void aas_jobs_begin(Project *project, const QuakeFile *twin);

// Ends a job without a file. `reason` is fit to follow "because ", or NULL if memory ran out.
void aas_job_fail(AasJob *job, Arena *arena, AasOutcome outcome, const char *reason);

// Appends the file for the model's own areas, or fails the job.
void aas_job_make(AasJob *job, Arena *arena, const MapModel *model, Buffer *file);

#endif
