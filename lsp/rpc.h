// JSON-RPC over the base protocol, in which each message is a header that gives a Content-Length,
// an empty line, and that many bytes of JSON.
#ifndef LSP_RPC_H
#define LSP_RPC_H

#include "output/json.h"

// Splits a stream into messages. Start one as (Framer){.input.memory = memory}, and free its input.
typedef struct {
    Buffer input;
    size_t taken;        // of the input
    bool is_out_of_step; // after an error: all up to the next Content-Length is silently skipped
} Framer;

// At most one of the two is set. With neither, more input is needed.
typedef struct {
    Str body; // valid until the next framer_feed; its start is NULL if there is none
    const char *error;
} Frame;

void framer_feed(Framer *framer, Str bytes);
Frame framer_next(Framer *framer);

void frame_append(Buffer *out, Str body);

// NULL unless the body is one JSON value. Half a surrogate pair is read as U+FFFD.
cJSON *message_parse(Memory *memory, Str body);

// A string of such a message, with any NULs that it has.
Str message_text(Arena *arena, const char *string);

// These follow names with '.' between them, and give NULL or false for what is absent or of
// another type.
const cJSON *member_at(const cJSON *json, const char *path);
const char *string_at(const cJSON *json, const char *path);
bool lists_at(const cJSON *json, const char *path, const char *string);
bool whole_number_at(const cJSON *json, const char *path, int32_t lowest, int32_t *number);

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
} RpcError;

// These append a framed message, and take over `result` or `params`. A NULL stands for null.
void send_result(Buffer *out, const cJSON *id, cJSON *result);
void send_error(Buffer *out, const cJSON *id, RpcError code, const char *reason);
void send_notification(Buffer *out, const char *method, cJSON *params);

// The client's response is ignored.
void send_request(Buffer *out, const char *method, cJSON *params);

typedef enum { MESSAGE_ERROR = 1, MESSAGE_INFO = 3 } MessageType;

#define LOG_MESSAGE "window/logMessage"
#define SHOW_MESSAGE "window/showMessage"

// `method` is one of those two. A `text` of NULL, as after a failed allocation, sends nothing.
void send_window_message(Buffer *out, MessageType type, const char *method, const char *text);

#endif
