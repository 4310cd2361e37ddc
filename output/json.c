#include "output/json.h"

#include <stdio.h>

#include "base/unicode.h"

// cJSON passes its hooks no context. Until json_start, both it and this use the C library's
// allocator.
static Memory default_memory;
static Memory *json_memory = &default_memory;

static void *allocate(size_t size)
{
    return memory_resize(json_memory, NULL, size, 1);
}

static void release(void *block)
{
    memory_free(json_memory, block);
}

void json_start(Memory *memory)
{
    json_memory = memory;
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

cJSON *json_text(Str text)
{
    Buffer valid = {.memory = json_memory};
    unicode_append_valid(&valid, text);
    cJSON *string = cJSON_CreateString(buffer_terminated(&valid));
    buffer_free(&valid);
    return string;
}

cJSON *json_count(uint64_t count)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%llu", (unsigned long long)count);
    return cJSON_CreateRaw(digits);
}

cJSON *json_number(NumberText number)
{
    return is_digit(number.text[number.text[0] == '-']) ? cJSON_CreateRaw(number.text)
                                                        : cJSON_CreateNull();
}

cJSON *json_set(cJSON *object, const char *key, cJSON *value)
{
    if (cJSON_AddItemToObject(object, key, value)) return value;
    cJSON_Delete(value);
    return NULL;
}

cJSON *json_set_text_key(cJSON *object, Str key, cJSON *value)
{
    Buffer valid = {.memory = json_memory};
    unicode_append_valid(&valid, key);
    value = json_set(object, buffer_terminated(&valid), value);
    buffer_free(&valid);
    return value;
}

cJSON *json_append(cJSON *array, cJSON *value)
{
    if (cJSON_AddItemToArray(array, value)) return value;
    cJSON_Delete(value);
    return NULL;
}

cJSON *json_set_object(cJSON *object, const char *key)
{
    return json_set(object, key, cJSON_CreateObject());
}

cJSON *json_set_array(cJSON *object, const char *key)
{
    return json_set(object, key, cJSON_CreateArray());
}

cJSON *json_append_object(cJSON *array)
{
    return json_append(array, cJSON_CreateObject());
}

void json_append_bare(Buffer *out, cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    if (text) buffer_append(out, str_from(text));
    cJSON_free(text);
    cJSON_Delete(value);
}

void json_append_line(Buffer *out, cJSON *value)
{
    json_append_bare(out, value);
    buffer_push(out, '\n');
}

void json_append_indented(Buffer *out, cJSON *value)
{
    char *text = cJSON_Print(value);
    if (text) buffer_format(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(value);
}
