// JSON for a script element: of a bounded size, and with nothing in it that HTML would act on.
#ifndef OUTPUT_REPORT_PAGE_JSON_H
#define OUTPUT_REPORT_PAGE_JSON_H

#include "output/json.h"

// As json_text, but a long name ends early, in an ellipsis.
cJSON *json_name(Str name);

// Shortens the names in a summary and cuts each of its lists down to `most_bytes`. Seeds become
// text, since a script would round them. Returns how many rows are gone.
size_t summary_abridge(cJSON *summary, size_t most_bytes);

// `value` stays the caller's.
void json_append_for_script(Buffer *out, const cJSON *value);

#endif
