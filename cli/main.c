// The muster command: picks a command, runs it and checks that its output arrived.
#include "base/os/signals.h"
#include "base/suggest.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "output/json.h"

static void print_overview(FILE *stream)
{
    fputs("muster checks, compiles and runs the configs of game AI, without starting the game.\n\n"
          "Usage: muster COMMAND [OPTIONS] [OPERANDS]\n\nCommands:\n",
          stream);
    for (size_t i = 0; all_commands[i]; i++) {
        fprintf(stream, "  %-9s %s\n", all_commands[i]->name, all_commands[i]->summary);
    }
    fputs("\n'muster COMMAND --help' gives its options and examples; 'muster --version' the "
          "version.\n"
          "Exit status: 0 fine, 1 the input has errors, 2 wrong usage or a file cannot be read or "
          "written.\n",
          stream);
}

static const Command *command_named(Arena *arena, const char *name)
{
    Suggestion suggestion = {.typed = str_from(name)};
    for (size_t i = 0; all_commands[i]; i++) {
        if (strcmp(name, all_commands[i]->name) == 0) return all_commands[i];
        suggest_consider(&suggestion, str_from(all_commands[i]->name));
    }
    complain("there is no command '%s'%s", name, did_you_mean(arena, "", suggestion.best));
    fputs("Try 'muster --help'.\n", stderr);
    return NULL;
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static ExitStatus run(Arena *arena, const Command *command, char *const *words, size_t count)
{
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (!is_help(words[i])) continue;
        command_print_help(command);
        return STATUS_FINE;
    }
    Arguments arguments = {arena, .command = command};
    const ExitStatus status =
        arguments_parse(&arguments, words, count) ? command->run(&arguments) : STATUS_CANNOT_WORK;
    arguments_free(&arguments);
    return status;
}

static ExitStatus dispatch(Arena *arena, char *const *words, size_t count)
{
    if (count == 0) {
        print_overview(stderr);
        return STATUS_CANNOT_WORK;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("muster " MUSTER_VERSION);
        return STATUS_FINE;
    }
    const bool asks_for_help = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (asks_for_help && count == 1) {
        print_overview(stdout);
        return STATUS_FINE;
    }
    const Command *command = command_named(arena, words[asks_for_help]);
    if (!command) return STATUS_CANNOT_WORK;
    if (!asks_for_help) return run(arena, command, words + 1, count - 1);
    command_print_help(command);
    return STATUS_FINE;
}

int main(int argc, char **argv)
{
    os_handle_signals();
    json_start(console_memory());
    Arena arena = {.memory = console_memory()};
    ExitStatus status = dispatch(&arena, argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
    arena_free(&arena);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write the output: %s", os_last_error());
        status = STATUS_CANNOT_WORK;
    }
    if (console_memory()->exhausted) {
        fputs("muster: memory ran out\n", stderr);
        status = STATUS_CANNOT_WORK;
    }
    return (int)status;
}
