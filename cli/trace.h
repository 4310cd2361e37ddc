// get --trace: each place that set a value, in the order that they took effect.
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/json.h"
#include "project/assembly.h"

// `holder` is the class that `member` was looked up in.
cJSON *json_from_history(Assembly *assembly, const Class *holder, Found member);

#endif
