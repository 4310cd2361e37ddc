// muster eval
#include "analysis/evaluation.h"
#include "cli/console.h"
#include "cli/options.h"
#include "output/answers.h"

static const Option context_option = {
    "context", 0, "NAME",
    "allow only the variables of this place, such as ambient; those without a value are 0"};
static const Option range_option = {"range", 0, NULL,
                                    "print the lowest and highest value; name=from:to sets a "
                                    "variable's range, and the game's variables have their own"};
static const Option disassemble_option = {"disassemble", 0, NULL,
                                          "print the bytecode, and do not run it"};
static const Option seed_option = {"seed", 0, "N", "decides what randomGen draws (default 1)"};

static bool find_context(const Arguments *arguments, Evaluation *e)
{
    const char *name = argument_value(arguments, &context_option, NULL);
    const ContextList contexts = standard_contexts();
    e->context = name ? context_named(contexts, str_from(name)) : NULL;
    if (!name || e->context) return true;

    Buffer names = {.memory = console_memory()};
    for (size_t i = 0; i < contexts.count; i++)
        buffer_format(&names, "%s%s", i > 0 ? ", " : "", contexts.items[i].name);
    usage_error(arguments, "there is no context '%s'; there are: %s", name,
                buffer_terminated(&names));
    buffer_free(&names);
    return false;
}

static bool read_arguments(const Arguments *arguments, Evaluation *e)
{
    const StringList words = {arguments->operands.items + 1, arguments->operands.count - 1};
    e->wants_range = argument_is_given(arguments, &range_option);
    e->wants_listing = argument_is_given(arguments, &disassemble_option);
    if (!find_context(arguments, e) || !argument_seed(arguments, &seed_option, &e->seed) ||
        !bindings_parse(arguments, words, &e->bindings)) {
        return false;
    }
    for (size_t i = 0; e->context && e->context->is_complete && i < e->bindings.count; i++) {
        const Str name = e->bindings.items[i].name;
        if (context_lookup(e->context, name) != VARIABLE_UNKNOWN) continue;
        complain("'%.*s' is not a variable of %s%s", STR_ARG(name), e->context->subject,
                 did_you_mean(arguments->arena, "", context_suggest(e->context, name)));
    }
    if (e->wants_range || !bindings_have_kind(e->bindings, BINDING_RANGE)) return true;
    return reject(arguments,
                  "name=from:to needs --range; for a table, add a step: name=from:to:step");
}

static ExitStatus run(const Arguments *arguments)
{
    Evaluation e = {.arena = arguments->arena, .seed = 1};
    if (!read_arguments(arguments, &e)) return STATUS_CANNOT_WORK;
    Diagnostics diagnostics = {.arena = arguments->arena};
    const bool is_compiled =
        evaluation_compile(&e, str_from(arguments->operands.items[0]), &diagnostics);
    print_diagnostics(stderr, &diagnostics, (DiagnosticsOptions){.lowest = SEVERITY_WARNING});
    diagnostics_free(&diagnostics);
    if (!is_compiled) return STATUS_FAULTY_INPUT;

    Buffer text = {.memory = console_memory()};
    const char *reason = evaluation_append(&text, &e);
    print_buffer(stdout, &text);
    return reason ? usage_error(arguments, "%s", reason) : STATUS_FINE;
}

const Command eval_command = {
    .name = "eval",
    .operands = "EXPRESSION [name=value...]",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "work out an expression",
    .description = "Evaluates a Simple Expression in 32-bit floats, as the game does. "
                   "name=from:to:step sweeps a variable, and prints a table.",
    .examples = "muster eval '20 * (0.1 - houses) * (1 - sea)' houses=0 sea=0.5\n"
                "muster eval '4 * (waterDepth factor [1, 30])' waterDepth=0:40:10\n"
                "muster eval --range '20 * (0.1 - houses) * (1 - sea)'",
    .options = (const Option *const[]){&context_option, &range_option, &disassemble_option,
                                       &seed_option, NULL},
    .run = run,
};
