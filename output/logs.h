// What a server's logs say that its patrols did, as text for people and as JSON.
#ifndef OUTPUT_LOGS_H
#define OUTPUT_LOGS_H

#include "analysis/logs/activity.h"
#include "output/json.h"

// The text leaves out the faults of the files, which are for standard error. The JSON has them.
void logs_append(Buffer *out, const LogActivity *activity);
cJSON *logs_describe(const LogActivity *activity);

// All that is wrong with one file, in one message that names it.
const char *log_fault_text(Arena *arena, const LogFault *fault);

#endif
