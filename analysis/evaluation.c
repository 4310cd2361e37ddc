#include "analysis/evaluation.h"

#include <float.h>
#include <math.h>

#include "base/number.h"
#include "base/suggest.h"
#include "eval/vm.h"
#include "validate/configs/checks.h"
#include "validate/rules.h"

// So that 0:1:0.1 reaches 1, although 0.1 is a little off.
#define STEP_TOLERANCE 1e-9

const char *binding_parse(Str text, Binding *binding)
{
    const bool has_equals = str_contains(text, '=');
    const Str name = str_trim(str_cut(&text, '='));
    if (!has_equals || name.length == 0 || str_leading_word(name).length != name.length)
        return "it is not name=value";

    if (str_contains(text, '=')) return "give each variable as an argument of its own";

    double numbers[3] = {0};
    size_t count = 0;
    for (bool has_more = true; has_more; count++) {
        has_more = str_contains(text, ':');
        if (count == COUNT_OF(numbers)) return "a sweep is name=from:to:step";
        const Str number = str_trim(str_cut(&text, ':'));
        if (!number_parse_double(number, &numbers[count]) ||
            fabs(numbers[count]) > (double)FLT_MAX) {
            return str_contains(number, ',') ? "decimals are written with a point, as in 0.5"
                                             : "its value is not a number";
        }
    }
    *binding = (Binding){.kind = (BindingKind)(count - 1),
                         .name = name,
                         .from = numbers[0],
                         .to = numbers[count > 1],
                         .step = numbers[2],
                         .steps = 1};
    if (binding->kind != BINDING_SWEEP) return NULL;

    const double intervals = (binding->to - binding->from) / binding->step + STEP_TOLERANCE;
    if (binding->step == 0 || intervals < 0)
        return "its step does not lead from the start to the end";
    if (intervals >= LIMIT_SWEEP_ROWS) return "it has more rows than the limit of a million";
    binding->steps = (size_t)intervals + 1;
    return NULL;
}

const Binding *bindings_find(Bindings bindings, Str name)
{
    for (size_t i = bindings.count; i-- > 0;) {
        if (str_equal_nocase(bindings.items[i].name, name)) return &bindings.items[i];
    }
    return NULL;
}

bool bindings_have_kind(Bindings bindings, BindingKind kind)
{
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].kind == kind) return true;
    }
    return false;
}

size_t bindings_row_count(Bindings bindings)
{
    uint64_t count = 1;
    for (size_t i = 0; i < bindings.count && count <= LIMIT_SWEEP_ROWS; i++)
        count *= bindings.items[i].steps;
    return count > LIMIT_SWEEP_ROWS ? 0 : (size_t)count;
}

float binding_value_in_row(Bindings bindings, const Binding *binding, size_t row)
{
    for (const Binding *later = binding + 1; later < bindings.items + bindings.count; later++)
        row /= later->steps;
    return (float)(binding->from + binding->step * (double)(row % binding->steps));
}

static void report_unbound(const Evaluation *e, Str name, Diagnostics *diagnostics)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < e->bindings.count; i++)
        suggest_consider(&suggestion, e->bindings.items[i].name);
    Diagnostic *diag =
        diag_report(diagnostics, RULE_EXPR_UNKNOWN_VARIABLE, name, "'%.*s' has no %s",
                    STR_ARG(name), e->wants_range ? "range" : "value");
    diag_help(diag, "give it one, as in %.*s=%s", STR_ARG(name), e->wants_range ? "0:1" : "1");
    diag_suggest(diag, suggestion.best);
}

// Works out what each variable can be. False if that is not known for all.
static bool find_domain(Evaluation *e, const Expr *expr, Diagnostics *diagnostics)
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
            if (!is_foreign) report_unbound(e, name, diagnostics);
            is_known = false;
        }
    }
    return is_known;
}

bool evaluation_compile(Evaluation *e, Str text, Diagnostics *diagnostics)
{
    const Source *source = source_new(e->arena, "<expression>", text);
    if (!source) return false;
    diagnostics_track_source(diagnostics, source);
    const Expr *expr = expr_parse(e->arena, source->text, diagnostics);
    if (expr) {
        const bool needs_values = e->wants_range || !e->wants_listing;
        const bool has_domain = needs_values && find_domain(e, expr, diagnostics);
        check_expression(expr, e->context, has_domain ? e->domain : NULL, diagnostics);
    }
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        Diagnostic *diagnostic = diagnostics->found.items[i];
        diagnostic->severity = rule_info(diagnostic->rule)->severity;
        if (diagnostic->severity == SEVERITY_ERROR) expr = NULL;
    }
    diagnostics_arrange(diagnostics);
    e->expr = expr;
    return expr && expr_compile(e->arena, expr, &e->program);
}

const float *evaluation_run(const Evaluation *e, size_t row_count)
{
    const float *columns[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < e->expr->variable_count; i++) {
        const Binding *binding = bindings_find(e->bindings, e->expr->variables[i]);
        float *column = ARENA_ARRAY(e->arena, float, row_count);
        if (!column) return NULL;
        for (size_t row = 0; binding && row < row_count; row++)
            column[row] = binding_value_in_row(e->bindings, binding, row);
        columns[i] = column;
    }
    const VmRows rows = {.columns = columns,
                         .results = ARENA_ARRAY(e->arena, float, row_count),
                         .count = row_count,
                         .first_key = e->seed};
    if (rows.results) vm_run_columns(&e->program, &rows);
    return rows.results;
}
