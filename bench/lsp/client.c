#include "bench/lsp/client.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "bench/harness.h"

extern char **environ;

const char *quoted(const char *text)
{
    cJSON *string = cJSON_CreateString(text);
    char *printed = cJSON_PrintUnformatted(string);
    if (!printed) bench_fail("memory ran out");
    const char *copy = arena_string(bench_arena(), str_from(printed));
    cJSON_free(printed);
    cJSON_Delete(string);
    return copy;
}

const char *quoted_uri(const char *path)
{
    Buffer uri = {.memory = bench_arena()->memory};
    buffer_append(&uri, STR("\"file://"));
    for (const char *c = path; *c != '\0'; c++)
        buffer_format(&uri, *c == '/' ? "%c" : "%%%02X", (unsigned char)*c);
    buffer_push(&uri, '"');
    return buffer_finish(&uri, bench_arena()).start;
}

VPRINTF_LIKE(4)
static void send_message(Client *client, const char *id, const char *method, const char *format,
                         va_list values)
{
    Arena scratch = {.memory = bench_arena()->memory};
    const char *params = arena_vformat(&scratch, format, values);
    const char *body = arena_format(
        &scratch, "{\"jsonrpc\":\"2.0\",%s\"method\":\"%s\",\"params\":%s}", id, method, params);
    if (!body) bench_fail("memory ran out");
    fprintf(client->to, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(client->to);
    arena_free(&scratch);
}

// The caller frees it.
static cJSON *receive(Client *client)
{
    char header[64];
    char empty_line[4];
    if (!fgets(header, sizeof header, client->from) ||
        !fgets(empty_line, sizeof empty_line, client->from))
        bench_fail("the server has stopped");
    const size_t length = strtoul(header + strlen("Content-Length:"), NULL, 10);
    char *body = malloc(length + 1);
    cJSON *message = body && fread(body, 1, length, client->from) == length
                         ? cJSON_ParseWithLength(body, length)
                         : NULL;
    free(body);
    if (!message || cJSON_HasObjectItem(message, "error")) bench_fail("the server gave an error");
    return message;
}

void client_notify(Client *client, const char *method, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    send_message(client, "", method, format, values);
    va_end(values);
}

void client_request(Client *client, const char *method, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    send_message(client, "\"id\":1,", method, format, values);
    va_end(values);
    for (bool is_answered = false; !is_answered;) {
        cJSON *message = receive(client);
        is_answered = cJSON_HasObjectItem(message, "result");
        cJSON_Delete(message);
    }
}

static int count_errors(const cJSON *diagnostics)
{
    int count = 0;
    for (const cJSON *item = diagnostics->child; item; item = item->next)
        count += cJSON_GetNumberValue(cJSON_GetObjectItem(item, "severity")) == 1;
    return count;
}

int client_await_diagnostics(Client *client, int version)
{
    int errors = -1;
    while (errors < 0) {
        cJSON *message = receive(client);
        const cJSON *params = cJSON_GetObjectItem(message, "params");
        if (cJSON_GetNumberValue(cJSON_GetObjectItem(params, "version")) == version)
            errors = count_errors(cJSON_GetObjectItem(params, "diagnostics"));
        cJSON_Delete(message);
    }
    return errors;
}

Client client_start(const char *muster, const char *folder)
{
    int to[2];
    int from[2];
    if (pipe(to) != 0 || pipe(from) != 0) bench_fail("cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, to[1]);
    posix_spawn_file_actions_addclose(&actions, from[0]);

    Client client = {.to = fdopen(to[1], "w"), .from = fdopen(from[0], "r")};
    const char *const command[] = {muster, "lsp", NULL};
    if (!client.to || !client.from ||
        posix_spawn(&client.process, muster, &actions, NULL, (char *const *)command, environ) != 0)
        bench_fail("cannot run %s", muster);
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    client_request(&client, "initialize", "{\"rootUri\":%s}", quoted_uri(folder));
    return client;
}

void client_stop(Client *client)
{
    client_request(client, "shutdown", "{}");
    client_notify(client, "exit", "{}");
    int status = 0;
    if (waitpid(client->process, &status, 0) < 0 || status != 0) bench_fail("the server failed");
    fclose(client->to);
    fclose(client->from);
}

double client_cpu_seconds(const Client *client)
{
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(client->process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        bench_fail("cannot read the server's clock");
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double client_resident_bytes(const Client *client)
{
    FILE *file = fopen(arena_format(bench_arena(), "/proc/%ld/statm", (long)client->process), "r");
    char line[128];
    const char *second = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (!second) bench_fail("cannot read the server's memory from /proc");
    fclose(file);
    return strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE);
}
