// get --trace: each place that set a value, in the order that they took effect.
#ifndef OUTPUT_TRACE_H
#define OUTPUT_TRACE_H

#include "output/json.h"
#include "project/configs/assembly.h"

// `holder` is the class that `member` was looked up in.
cJSON *json_from_history(Assembly *assembly, const Class *holder, Found member);

#endif
