// muster eval
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/eval_output.h"
#include "eval/vm.h"
#include "output/diagnostics/formats.h"
#include "validate/configs/checks.h"

static const Option context_option = {
    "context", 0, "NAME",
    "allow only the variables of this place, such as ambient; those without a value are 0"};
static const Option range_option = {"range", 0, NULL,
                                    "print the lowest and highest value; name=from:to sets a "
                                    "variable's range, and the game's variables have their own"};
static const Option disassemble_option = {"disassemble", 0, NULL,
                                          "print the bytecode, and do not run it"};
static const Option seed_option = {"seed", 0, "N", "decides what randomGen draws (default 1)"};

typedef struct {
    const Arguments *arguments;
    const ExprContext *context; // or NULL
    Bindings bindings;
    uint64_t seed;
    bool wants_range, wants_listing;
    Interval domain[LIMIT_EXPRESSION_VARIABLES];
    Diagnostics diagnostics;
} Evaluation;

static bool find_context(Evaluation *e)
{
    const char *name = argument_value(e->arguments, &context_option, NULL);
    const ContextList contexts = standard_contexts();
    e->context = name ? context_named(contexts, str_from(name)) : NULL;
    if (!name || e->context) return true;

    Buffer names = {.memory = console_memory()};
    for (size_t i = 0; i < contexts.count; i++)
        buffer_format(&names, "%s%s", i > 0 ? ", " : "", contexts.items[i].name);
    usage_error(e->arguments, "there is no context '%s'; there are: %s", name,
                buffer_terminated(&names));
    buffer_free(&names);
    return false;
}

static bool has_binding_of_kind(Bindings bindings, BindingKind kind)
{
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].kind == kind) return true;
    }
    return false;
}

static bool read_arguments(Evaluation *e)
{
    const Arguments *arguments = e->arguments;
    const StringList words = {arguments->operands.items + 1, arguments->operands.count - 1};
    e->wants_range = argument_is_given(arguments, &range_option);
    e->wants_listing = argument_is_given(arguments, &disassemble_option);
    if (!find_context(e) || !argument_seed(arguments, &seed_option, &e->seed) ||
        !bindings_parse(arguments, words, &e->bindings)) {
        return false;
    }
    for (size_t i = 0; e->context && e->context->is_complete && i < e->bindings.count; i++) {
        const Str name = e->bindings.items[i].name;
        if (context_lookup(e->context, name) != VARIABLE_UNKNOWN) continue;
        complain("'%.*s' is not a variable of %s%s", STR_ARG(name), e->context->subject,
                 did_you_mean(arguments->arena, "", context_suggest(e->context, name)));
    }
    if (e->wants_range || !has_binding_of_kind(e->bindings, BINDING_RANGE)) return true;
    usage_error(arguments,
                "name=from:to needs --range; for a table, add a step: name=from:to:step");
    return false;
}

static void report_unbound(Evaluation *e, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < e->bindings.count; i++)
        suggest_consider(&suggestion, e->bindings.items[i].name);
    Diagnostic *diag =
        diag_report(&e->diagnostics, RULE_EXPR_UNKNOWN_VARIABLE, name, "'%.*s' has no %s",
                    STR_ARG(name), e->wants_range ? "range" : "value");
    diag_help(diag, "give it one, as in %.*s=%s", STR_ARG(name), e->wants_range ? "0:1" : "1");
    diag_suggest(diag, suggestion.best);
}

// Works out what each variable can be. False if that is not known for all.
static bool find_domain(Evaluation *e, const Expr *expr)
{
    bool is_known = true;
    for (size_t i = 0; i < expr->variable_count; i++) {
        const Str name = expr->variables[i];
        const Binding *binding = bindings_find(e->bindings, name);
        const bool is_foreign = e->context && e->context->is_complete &&
                                context_lookup(e->context, name) == VARIABLE_UNKNOWN;
        if (binding) {
            e->domain[i] = interval_of((float)fmin(binding->from, binding->to),
                                       (float)fmax(binding->from, binding->to));
        } else if (e->wants_range ? !variable_range(name, &e->domain[i]) : !e->context) {
            if (!is_foreign) report_unbound(e, name);
            is_known = false;
        }
    }
    return is_known;
}

// NULL after reporting errors.
static const Expr *parse_and_check(Evaluation *e)
{
    Arena *arena = e->arguments->arena;
    const Source *source =
        source_new(arena, "<expression>", str_from(e->arguments->operands.items[0]));
    if (!source) return NULL;
    diagnostics_track_source(&e->diagnostics, source);
    const Expr *expr = expr_parse(arena, source->text, &e->diagnostics);
    if (expr) {
        const bool needs_values = e->wants_range || !e->wants_listing;
        const bool has_domain = needs_values && find_domain(e, expr);
        check_expression(expr, e->context, has_domain ? e->domain : NULL, &e->diagnostics);
    }
    for (size_t i = 0; i < e->diagnostics.found.count; i++) {
        Diagnostic *diagnostic = e->diagnostics.found.items[i];
        diagnostic->severity = rule_info(diagnostic->rule)->severity;
        if (diagnostic->severity == SEVERITY_ERROR) expr = NULL;
    }
    diagnostics_arrange(&e->diagnostics);
    report_terminal(&e->diagnostics, &(ReportOptions){stderr, .lowest = SEVERITY_WARNING});
    return expr;
}

static void print_listing(const Expr *expr, const Program *program)
{
    Buffer listing = {.memory = console_memory()};
    program_disassemble(&listing, program, expr->variables);
    print_indented(stdout, buffer_terminated(&listing), 0);
    buffer_free(&listing);
}

static ExitStatus answer(const Evaluation *e, const Expr *expr)
{
    Program program;
    if (!expr_compile(e->arguments->arena, expr, &program)) return STATUS_CANNOT_WORK;
    if (e->wants_listing) print_listing(expr, &program);
    if (e->wants_range) print_range(e->arguments->arena, expr, e->domain);
    if (e->wants_listing || e->wants_range) return STATUS_FINE;
    if (has_binding_of_kind(e->bindings, BINDING_SWEEP))
        return print_sweep(e->arguments, expr, &program, e->bindings, e->seed);

    float values[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < expr->variable_count; i++) values[i] = e->domain[i].low;
    puts(number_format(vm_run(&program, values, e->seed)).text);
    return STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    Evaluation e = {arguments, .seed = 1, .diagnostics.arena = arguments->arena};
    if (!read_arguments(&e)) return STATUS_CANNOT_WORK;
    const Expr *expr = parse_and_check(&e);
    diagnostics_free(&e.diagnostics);
    return expr ? answer(&e, expr) : STATUS_FAULTY_INPUT;
}

const Command eval_command = {
    "eval",
    "EXPRESSION [name=value...]",
    1,
    SIZE_MAX,
    "work out an expression",
    "Evaluates a Simple Expression in 32-bit floats, as the game does. name=from:to:step sweeps a "
    "variable, and prints a table.",
    "muster eval '20 * (0.1 - houses) * (1 - sea)' houses=0 sea=0.5\n"
    "muster eval '4 * (waterDepth factor [1, 30])' waterDepth=0:40:10\n"
    "muster eval --range '20 * (0.1 - houses) * (1 - sea)'",
    (const Option *const[]){&context_option, &range_option, &disassemble_option, &seed_option,
                            NULL},
    run,
};
