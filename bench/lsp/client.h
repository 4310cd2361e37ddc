// A running `muster lsp`, talked to through pipes as an editor does.
#ifndef BENCH_LSP_CLIENT_H
#define BENCH_LSP_CLIENT_H

#include <cjson/cJSON.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/attributes.h"

typedef struct {
    pid_t process;
    FILE *to, *from;
} Client;

// Initializes it, with `folder` as its workspace.
Client client_start(const char *muster, const char *folder);
void client_stop(Client *client);

// The format gives `params`. The second waits for the result.
PRINTF_LIKE(3) void client_notify(Client *client, const char *method, const char *format, ...);
PRINTF_LIKE(3) void client_request(Client *client, const char *method, const char *format, ...);

// Waits for the diagnostics of that version of a document, and returns how many errors they have.
int client_await_diagnostics(Client *client, int version);

// Of the server.
double client_cpu_seconds(const Client *client);
double client_resident_bytes(const Client *client);

// As a JSON string with its quotes.
const char *quoted(const char *text);
const char *quoted_uri(const char *path);

#endif
