// JSON output, on top of cJSON, which would pass on invalid UTF-8 and print floats inexactly.
// What does not fit in memory is left out; see console_memory.
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <cjson/cJSON.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/number.h"

void json_start(void);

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

// Each frees `value`. The first writes it bare; the others end the line.
void json_write(FILE *stream, cJSON *value);
void json_print_line(FILE *stream, cJSON *value);
void json_print_indented(FILE *stream, cJSON *value);

// Each frees `value`. The second ends the line.
void json_append_bare(Buffer *out, cJSON *value);
void json_append_indented(Buffer *out, cJSON *value);

#endif
