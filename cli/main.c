// The muster command: picks a command, runs it and checks that its output arrived.
#include "base/os/command.h"
#include "base/path.h"
#include "base/suggest.h"
#include "cli/bspc.h"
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
    Arguments arguments = {.arena = arena, .command = command};
    const bool is_parsed = (command == &aas_command ? bspc_arguments_parse
                                                    : arguments_parse)(&arguments, words, count);
    const ExitStatus status = is_parsed ? command->run(&arguments) : STATUS_CANNOT_WORK;
    arguments_free(&arguments);
    return status;
}

static ExitStatus dispatch(Arena *arena, bool is_bspc, char *const *words, size_t count)
{
    if (count > 0 && strcmp(words[0], "--version") == 0) {
        puts("muster " MUSTER_VERSION);
        return STATUS_FINE;
    }
    if (is_bspc || is_bspc_call(words, count)) return run(arena, &aas_command, words, count);
    if (count == 0) {
        print_overview(stderr);
        return STATUS_CANNOT_WORK;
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

// Explorer passes the absolute paths of what was dropped on the program, or none for a double
// click.
static bool are_dropped_paths(char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!path_is_absolute(str_from(words[i]))) return false;
    }
    return true;
}

static ExitStatus check_dropped(Arena *arena, char *const *words, size_t count)
{
    if (count > 0) return run(arena, &check_command, words, count);
    print_overview(stdout);
    puts("\nTo check a mod, a server or a map, drop its folder or file on muster.exe.");
    return STATUS_FINE;
}

int main(int argc, char **argv)
{
    os_start_command(&argc, &argv);
    json_start(console_memory());
    Arena arena = {.memory = console_memory()};
    const size_t count = argc > 0 ? (size_t)argc - 1 : 0;
    const bool is_from_explorer = are_dropped_paths(argv + 1, count) && os_owns_console();
    const bool is_bspc = argc > 0 && is_bspc_name(argv[0]);
    ExitStatus status = is_from_explorer && !is_bspc ? check_dropped(&arena, argv + 1, count)
                                                     : dispatch(&arena, is_bspc, argv + 1, count);
    arena_free(&arena);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        const OsError error = os_last_error();
        os_end_if_unread(stdout);
        complain("cannot write the output: %s", error);
        status = STATUS_CANNOT_WORK;
    }
    if (console_memory()->exhausted) {
        fputs("muster: memory ran out\n", stderr);
        status = STATUS_CANNOT_WORK;
    }
    if (is_from_explorer) {
        fputs("\nPress Enter to close this window.", stderr);
        fflush(stderr);
        getchar();
    }
    return (int)status;
}
