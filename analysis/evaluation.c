#include "analysis/evaluation.h"

#include <math.h>

#include "base/suggest.h"
#include "eval/vm.h"
#include "validate/configs/checks.h"
#include "validate/rules.h"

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
