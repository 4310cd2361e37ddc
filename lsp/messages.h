// JSON-RPC: reading the client's messages, and writing ours.
#ifndef LSP_MESSAGES_H
#define LSP_MESSAGES_H

#include "output/json.h"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
} RpcError;

// NULL unless the body is one JSON value. Half a surrogate pair is read as U+FFFD.
cJSON *message_parse(Str body);

// Appends a string of such a message, with any NULs that it has.
void message_append_text(Buffer *out, const char *string);

// These follow names with '.' between them, and give NULL or false for what is absent or of
// another type.
const cJSON *member_at(const cJSON *json, const char *path);
const char *string_at(const cJSON *json, const char *path);
bool lists_at(const cJSON *json, const char *path, const char *string);
bool whole_number_at(const cJSON *json, const char *path, int32_t lowest, int32_t *number);

// These append a framed message, and take over `result` or `params`. A NULL stands for null.
void send_result(Buffer *out, const cJSON *id, cJSON *result);
void send_error(Buffer *out, const cJSON *id, RpcError code, const char *reason);
void send_notification(Buffer *out, const char *method, cJSON *params);

// The answer to it is passed over.
void send_request(Buffer *out, const char *method, cJSON *params);

typedef enum { TELL_ERROR = 1, TELL_WARNING, TELL_INFORMATION } Urgency;

// The first puts a line in the editor's log, and the second before the user's eyes.
void send_log(Buffer *out, Urgency urgency, const char *text);
void send_alert(Buffer *out, Urgency urgency, const char *text);

#endif
