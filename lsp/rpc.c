#include "lsp/rpc.h"

#include "base/limits.h"
#include "base/unicode.h"

// Framing

#define LENGTH_FIELD STR("Content-Length:")

enum { LONGEST_HEADER = 8 << 10 };

typedef struct {
    size_t size;     // with its empty line, or 0 if that has not come yet
    int64_t content; // below 0 if it is not given
    const char *error;
} Header;

void framer_feed(Framer *framer, Str bytes)
{
    Buffer *input = &framer->input;
    if (framer->taken > 0) {
        input->count -= framer->taken;
        memmove(input->items, input->items + framer->taken, input->count);
        framer->taken = 0;
    }
    buffer_append(input, bytes);
}

static Str unread(const Framer *framer)
{
    return str_skip(buffer_text(&framer->input), framer->taken);
}

static void seek_header(Framer *framer)
{
    for (; unread(framer).length >= LENGTH_FIELD.length; framer->taken++) {
        framer->is_out_of_step = !str_starts_with_nocase(unread(framer), LENGTH_FIELD);
        if (!framer->is_out_of_step) return;
    }
}

// Returns what is wrong with it, or NULL. Every field but the length is ignored.
static const char *read_field(Str line, int64_t *content)
{
    const Str name = {line.start, strspn(line.start, "-_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                                     "abcdefghijklmnopqrstuvwxyz0123456789")};
    if (name.length == 0 || *str_end(name) != ':')
        return "a line of the header is not 'Name: value'";
    if (!str_starts_with_nocase(line, LENGTH_FIELD)) return NULL;

    const Str value = str_trim(str_skip(line, LENGTH_FIELD.length));
    if (value.length == 0 || strspn(value.start, "0123456789") != value.length)
        return "the Content-Length is not a whole number";
    if (!number_parse_integer(value, content) || *content > LIMIT_FILE_BYTES)
        return "the Content-Length is larger than the limit of 1 GiB";
    return NULL;
}

// A line feed follows each line that this looks into, so no search leaves the text.
static Header read_header(Str text)
{
    Header header = {.content = -1};
    Str rest = {text.start, text.length < LONGEST_HEADER ? text.length : LONGEST_HEADER};
    while (!header.error && header.size == 0 && str_contains(rest, '\n')) {
        const Str line = str_trim(str_cut(&rest, '\n'));
        if (line.length > 0) {
            header.error = read_field(line, &header.content);
        } else {
            header.size = (size_t)(rest.start - text.start);
            if (header.content < 0) header.error = "the header has no Content-Length";
        }
    }
    if (!header.error && header.size == 0 && text.length >= LONGEST_HEADER)
        header.error = "the header is longer than the limit of 8 KiB";
    return header;
}

Frame framer_next(Framer *framer)
{
    if (framer->is_out_of_step) seek_header(framer);
    if (framer->is_out_of_step) return (Frame){0};
    while (unread(framer).length > 0 && is_space(*unread(framer).start)) framer->taken++;

    const Str text = unread(framer);
    const Header header = read_header(text);
    if (header.error) {
        framer->taken++;
        framer->is_out_of_step = true;
        return (Frame){.error = header.error};
    }
    if (header.size == 0 || text.length - header.size < (size_t)header.content) return (Frame){0};
    framer->taken += header.size + (size_t)header.content;
    return (Frame){.body = {text.start + header.size, (size_t)header.content}};
}

void frame_append(Buffer *out, Str body)
{
    buffer_format(out, "Content-Length: %zu\r\n\r\n", body.length);
    buffer_append(out, body);
}

// Parsing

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
static size_t sanitize_escape(Buffer *out, Str text)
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
static void sanitize(Buffer *out, Str text)
{
    while (text.length > 0) {
        const char c = *text.start;
        if (c == '\\') {
            text = str_skip(text, sanitize_escape(out, text));
        } else if (c == NUL_STAND_IN) {
            unicode_append(out, unicode_take(&text));
        } else {
            buffer_push(out, (char)(c == '\0' ? NUL_STAND_IN : c));
            text = str_skip(text, 1);
        }
    }
}

cJSON *message_parse(Memory *memory, Str body)
{
    Buffer sanitized = {.memory = memory};
    sanitize(&sanitized, body);
    cJSON *message = cJSON_ParseWithOpts(buffer_terminated(&sanitized), NULL, true);
    buffer_free(&sanitized);
    return message;
}

Str message_text(Arena *arena, const char *string)
{
    const size_t length = strlen(string);
    char *text = arena_string(arena, (Str){string, length});
    for (size_t i = 0; text && i < length; i++) {
        if (text[i] == NUL_STAND_IN) text[i] = '\0';
    }
    return text ? (Str){text, length} : STR("");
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

// Sending

static cJSON *message_new(void)
{
    cJSON *message = cJSON_CreateObject();
    json_set(message, "jsonrpc", json_text(STR("2.0")));
    return message;
}

static void send_message(Buffer *out, cJSON *message)
{
    Buffer body = {.memory = out->memory};
    json_append_bare(&body, message);
    if (!out->memory->exhausted) frame_append(out, buffer_text(&body));
    buffer_free(&body);
}

static cJSON *response_new(const cJSON *id)
{
    cJSON *response = message_new();
    const char *name = cJSON_GetStringValue(id);
    json_set(response, "id",
             name ? json_text(str_from(name))
                  : (cJSON_IsNumber(id) ? cJSON_Duplicate(id, false) : cJSON_CreateNull()));
    return response;
}

void send_result(Buffer *out, const cJSON *id, cJSON *result)
{
    cJSON *response = response_new(id);
    json_set(response, "result", result ? result : cJSON_CreateNull());
    send_message(out, response);
}

void send_error(Buffer *out, const cJSON *id, RpcError code, const char *reason)
{
    cJSON *response = response_new(id);
    cJSON *error = json_set_object(response, "error");
    json_set(error, "code", cJSON_CreateNumber(code));
    json_set(error, "message", json_text(str_from(reason)));
    send_message(out, response);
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

void send_window_message(Buffer *out, MessageType type, const char *method, const char *text)
{
    if (!text) return;
    cJSON *params = cJSON_CreateObject();
    json_set(params, "type", json_count(type));
    json_set(params, "message", json_text(str_from(text)));
    send_notification(out, method, params);
}
