// What WebAssembly exports to its host: the command, and the language server in steps. An instance
// runs one command or one server. engine.ts is the other side.
#include <stdlib.h>

#include "base/os/command.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "lsp/server.h"

#define EXPORT(name) __attribute__((export_name(#name))) engine_##name

// NULL if memory ran out.
void *EXPORT(allocate)(size_t size);

// Returns the exit status.
int EXPORT(run)(int argc, char **argv);

// Takes the words after "muster lsp". False after reporting why it cannot start.
bool EXPORT(start_server)(int count, char **words);

// These two write to standard output, and return the LspWork that is left. The first frees `bytes`.
int EXPORT(receive)(char *bytes, size_t length);
int EXPORT(work)(void);

// Whether the server has ended; and the exit status if it stopped now.
bool EXPORT(has_ended)(void);
int EXPORT(status)(void);

int main(int argc, char **argv);

static LspServer *server;

void *engine_allocate(size_t size)
{
    return malloc(size);
}

int engine_run(int argc, char **argv)
{
    return main(argc, argv);
}

bool engine_start_server(int count, char **words)
{
    static Arena arena;
    static Arguments arguments = {.arena = &arena, .command = &lsp_command};
    static ProjectRequest options = {.overrides.lowest = SEVERITY_NOTE};
    os_start_command(&count, &words);
    json_start(arena.memory = console_memory());
    if (arguments_parse(&arguments, words, (size_t)count) && complete_request(&arguments, &options))
        server = lsp_new(arena.memory, &options);
    return server != NULL;
}

static int send(Buffer *out)
{
    if (out->memory->exhausted) {
        fputs("muster: memory ran out\n", stderr);
        out->count = 0;
    }
    print_buffer(stdout, out);
    fflush(stdout);
    return (int)lsp_pending_work(server);
}

int engine_receive(char *bytes, size_t length)
{
    Buffer out = {.memory = console_memory()};
    lsp_receive(server, (Str){bytes, length}, &out);
    free(bytes);
    return send(&out);
}

int engine_work(void)
{
    Buffer out = {.memory = console_memory()};
    lsp_work(server, &out);
    return send(&out);
}

bool engine_has_ended(void)
{
    return lsp_has_exited(server) || console_memory()->exhausted;
}

int engine_status(void)
{
    if (console_memory()->exhausted) return STATUS_CANNOT_WORK;
    return lsp_may_stop(server) ? STATUS_FINE : STATUS_FAULTY_INPUT;
}
