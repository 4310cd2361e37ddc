// A progress bar on standard error. It shows only on a terminal, and only once the work has taken
// long enough to be worth watching.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

// One thread uses it at a time.
typedef struct {
    const char *label; // such as "Checking maps"
    bool is_wanted, is_shown;
    double next_drawing; // on the clock of os_seconds
} Progress;

Progress progress_start(const char *label);
void progress_update(Progress *progress, size_t done, size_t total);

// Wipes the bar, so that what is printed next starts on a clean line.
void progress_finish(Progress *progress);

#endif
