#include "lsp/messages.h"

#include "base/unicode.h"
#include "cli/console.h"
#include "lsp/framing.h"

// cJSON's strings end at a NUL, so one travels through it as a byte that UTF-8 never has.
#define NUL_STAND_IN '\xC0'

enum { ESCAPE_LENGTH = 6, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 0x3FF };

// The code unit of the \uXXXX that `text` starts with, or -1.
static int escaped_unit(Str text)
{
    if (text.length < ESCAPE_LENGTH || !str_starts_with(text, STR("\\u"))) return -1;
    int unit = 0;
    for (size_t i = 2; i < ESCAPE_LENGTH; i++) {
        const int digit = number_hex_digit(text.start[i]);
        if (digit < 0) return -1;
        unit = unit << 4 | digit;
    }
    return unit;
}

static bool is_surrogate(int unit, int half)
{
    return (unit & ~SURROGATE_BITS) == half;
}

// Copies the escape that `text` starts with, and returns its length.
static size_t screen_escape(Buffer *out, Str text)
{
    const int unit = escaped_unit(text);
    size_t length = ESCAPE_LENGTH;
    if (unit < 0) {
        length = str_starts_with(text, STR("\\\\")) ? 2 : 1;
        // cJSON would read a \u without its digits as a NUL.
        buffer_append(out,
                      str_starts_with(text, STR("\\u")) ? STR("\\?") : (Str){text.start, length});
    } else if (is_surrogate(unit, HIGH_SURROGATE) &&
               is_surrogate(escaped_unit(str_skip(text, length)), LOW_SURROGATE)) {
        length += ESCAPE_LENGTH;
        buffer_append(out, (Str){text.start, length});
    } else if (is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE)) {
        buffer_append(out, STR("\\uFFFD"));
    } else if (unit == 0) {
        buffer_push(out, NUL_STAND_IN);
    } else {
        buffer_append(out, (Str){text.start, length});
    }
    return length;
}

// Rewrites what an editor may well send, and cJSON would refuse or cut short.
static void screen(Buffer *out, Str text)
{
    while (text.length > 0) {
        const char c = *text.start;
        if (c == '\\') {
            text = str_skip(text, screen_escape(out, text));
        } else if (c == NUL_STAND_IN) {
            unicode_append(out, unicode_take(&text));
        } else {
            buffer_push(out, (char)(c == '\0' ? NUL_STAND_IN : c));
            text = str_skip(text, 1);
        }
    }
}

cJSON *message_parse(Str body)
{
    Buffer screened = {.memory = console_memory()};
    screen(&screened, body);
    cJSON *message = cJSON_ParseWithOpts(buffer_terminated(&screened), NULL, true);
    buffer_free(&screened);
    return message;
}

void message_append_text(Buffer *out, const char *string)
{
    const size_t start = out->count;
    buffer_append(out, str_from(string));
    for (size_t i = start; i < out->count; i++) {
        if (out->items[i] == NUL_STAND_IN) out->items[i] = '\0';
    }
}

const cJSON *member_at(const cJSON *json, const char *path)
{
    for (Str rest = str_from(path); json && rest.length > 0;) {
        const Str name = str_cut(&rest, '.');
        json = cJSON_IsObject(json) ? json->child : NULL;
        while (json && !str_equal(name, str_from(json->string))) json = json->next;
    }
    return json;
}

const char *string_at(const cJSON *json, const char *path)
{
    return cJSON_GetStringValue(member_at(json, path));
}

bool lists_at(const cJSON *json, const char *path, const char *string)
{
    const cJSON *list = member_at(json, path);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (cJSON_IsString(item) && strcmp(item->valuestring, string) == 0) return true;
    }
    return false;
}

bool whole_number_at(const cJSON *json, const char *path, int32_t lowest, int32_t *number)
{
    const double value = cJSON_GetNumberValue(member_at(json, path));
    if (!(value >= lowest && value <= INT32_MAX) || value != (int32_t)value) return false;
    *number = (int32_t)value;
    return true;
}

static cJSON *message_new(void)
{
    cJSON *message = cJSON_CreateObject();
    json_set(message, "jsonrpc", json_text(STR("2.0")));
    return message;
}

static void send_message(Buffer *out, cJSON *message)
{
    Buffer body = {.memory = console_memory()};
    json_append_bare(&body, message);
    if (!console_memory()->exhausted) frame_append(out, buffer_text(&body));
    buffer_free(&body);
}

static cJSON *reply_new(const cJSON *id)
{
    cJSON *reply = message_new();
    const char *name = cJSON_GetStringValue(id);
    json_set(reply, "id",
             name ? json_text(str_from(name))
                  : (cJSON_IsNumber(id) ? cJSON_Duplicate(id, false) : cJSON_CreateNull()));
    return reply;
}

void send_result(Buffer *out, const cJSON *id, cJSON *result)
{
    cJSON *reply = reply_new(id);
    json_set(reply, "result", result ? result : cJSON_CreateNull());
    send_message(out, reply);
}

void send_error(Buffer *out, const cJSON *id, RpcError code, const char *reason)
{
    cJSON *reply = reply_new(id);
    cJSON *error = json_set_object(reply, "error");
    json_set(error, "code", cJSON_CreateNumber(code));
    json_set(error, "message", json_text(str_from(reason)));
    send_message(out, reply);
}

static cJSON *call_new(const char *method, cJSON *params)
{
    cJSON *call = message_new();
    json_set(call, "method", json_text(str_from(method)));
    json_set(call, "params", params);
    return call;
}

void send_notification(Buffer *out, const char *method, cJSON *params)
{
    send_message(out, call_new(method, params));
}

void send_request(Buffer *out, const char *method, cJSON *params)
{
    cJSON *request = call_new(method, params);
    json_set(request, "id", json_text(str_from(method)));
    send_message(out, request);
}

static void tell(Buffer *out, const char *method, Urgency urgency, const char *text)
{
    if (!text) return;
    cJSON *params = cJSON_CreateObject();
    json_set(params, "type", json_count(urgency));
    json_set(params, "message", json_text(str_from(text)));
    send_notification(out, method, params);
}

void send_log(Buffer *out, Urgency urgency, const char *text)
{
    tell(out, "window/logMessage", urgency, text);
}

void send_alert(Buffer *out, Urgency urgency, const char *text)
{
    tell(out, "window/showMessage", urgency, text);
}
