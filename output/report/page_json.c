#include "output/report/page_json.h"

#include "base/unicode.h"
#include "cli/console.h"

enum { MOST_CHARACTERS = 120, ELLIPSIS = 0x2026 };

cJSON *json_name(Str name)
{
    Buffer shown = {.memory = console_memory()};
    for (size_t i = 0; i < MOST_CHARACTERS && name.length > 0; i++)
        unicode_append(&shown, unicode_take(&name));
    if (name.length > 0) unicode_append(&shown, ELLIPSIS);
    cJSON *json = json_text(buffer_text(&shown));
    buffer_free(&shown);
    return json;
}

// In JSON a '<' can only be within a string, where an escape means the same.
void json_append_for_script(Buffer *out, const cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    for (const char *next = text; next && *next; next++) {
        if (*next == '<') {
            buffer_append(out, STR("\\u003c"));
        } else {
            buffer_push(out, *next);
        }
    }
    cJSON_free(text);
}

static void abridge_fields(cJSON *object)
{
    for (cJSON *field = object->child; field; field = field->next) {
        if (cJSON_IsRaw(field) && strcmp(field->string, "seed") == 0) field->type = cJSON_String;
        if (!cJSON_IsString(field)) continue;
        cJSON *name = json_name(str_from(field->valuestring));
        if (name) cJSON_SetValuestring(field, name->valuestring);
        cJSON_Delete(name);
    }
}

static size_t abridge_list(cJSON *list, size_t most_bytes)
{
    Buffer text = {.memory = console_memory()};
    cJSON *row = list->child;
    for (; row && text.count < most_bytes; row = row->next) {
        abridge_fields(row);
        json_append_for_script(&text, row);
    }
    buffer_free(&text);
    size_t gone = 0;
    for (; row; gone++) {
        cJSON *next = row->next;
        cJSON_Delete(cJSON_DetachItemViaPointer(list, row));
        row = next;
    }
    return gone;
}

size_t summary_abridge(cJSON *summary, size_t most_bytes)
{
    if (!summary) return 0;
    abridge_fields(summary);
    size_t gone = 0;
    for (cJSON *field = summary->child; field; field = field->next) {
        if (cJSON_IsArray(field)) gone += abridge_list(field, most_bytes);
    }
    return gone;
}
