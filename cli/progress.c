#include "cli/progress.h"

#include "base/os/os.h"

enum { BAR_WIDTH = 30 };

#define FIRST_DELAY 0.2
#define REDRAWING_DELAY 0.05
#define CLEAR_LINE "\r\033[K"

Progress progress_start(const char *label)
{
    const char *terminal = os_environment("TERM");
    const bool is_wanted = os_is_terminal(stderr) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (Progress){label, is_wanted, .next_drawing = os_seconds() + FIRST_DELAY};
}

void progress_update(Progress *progress, size_t done, size_t total)
{
    if (!progress->is_wanted || done >= total || os_seconds() < progress->next_drawing) return;
    char bar[BAR_WIDTH];
    memset(bar, ' ', sizeof bar);
    memset(bar, '=', (size_t)((double)done / (double)total * BAR_WIDTH));
    fprintf(stderr, CLEAR_LINE "%s [%.*s] %zu of %zu", progress->label, BAR_WIDTH, bar, done,
            total);
    fflush(stderr);
    progress->is_shown = true;
    progress->next_drawing = os_seconds() + REDRAWING_DELAY;
}

void progress_finish(Progress *progress)
{
    if (progress->is_shown) fputs(CLEAR_LINE, stderr);
    fflush(stderr);
    progress->is_shown = false;
}
