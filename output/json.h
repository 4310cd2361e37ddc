// JSON output, on top of cJSON, which would pass on invalid UTF-8 and print floats inexactly.
// What does not fit in memory is left out, and the Memory remembers that.
#ifndef OUTPUT_JSON_H
#define OUTPUT_JSON_H

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "base/number.h"

// cJSON has one allocator for the whole process, so a front end calls this once, first.
void json_start(Memory *memory);

cJSON *json_text(Str text);
cJSON *json_count(uint64_t count);

// null for a number that JSON does not have.
cJSON *json_number(NumberText number);

// Each takes over `value`, and returns it or NULL.
cJSON *json_set(cJSON *object, const char *key, cJSON *value);
cJSON *json_set_text_key(cJSON *object, Str key, cJSON *value);
cJSON *json_append(cJSON *array, cJSON *value);

// Each adds an empty one, and returns it or NULL.
cJSON *json_set_object(cJSON *object, const char *key);
cJSON *json_set_array(cJSON *object, const char *key);
cJSON *json_append_object(cJSON *array);

// Each frees `value`. The last two end the line.
void json_append_bare(Buffer *out, cJSON *value);
void json_append_line(Buffer *out, cJSON *value);
void json_append_indented(Buffer *out, cJSON *value);

#endif
