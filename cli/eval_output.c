#include "cli/eval_output.h"

#include <math.h>

#include "base/number.h"
#include "cli/console.h"
#include "eval/analysis.h"
#include "eval/vm.h"
#include "output/table.h"

// Which value a binding has in a row. Later sweeps turn faster, as the digits of a number do.
static float value_in_row(Bindings bindings, const Binding *binding, size_t row)
{
    for (const Binding *later = binding + 1; later < bindings.items + bindings.count; later++)
        row /= later->steps;
    return binding_value(binding, row % binding->steps);
}

static float *evaluate_rows(Arena *arena, const Expr *expr, const Program *program,
                            Bindings bindings, VmRows rows)
{
    const float *columns[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < expr->variable_count; i++) {
        const Binding *binding = bindings_find(bindings, expr->variables[i]);
        float *column = ARENA_ARRAY(arena, float, rows.count);
        if (!column) return NULL;
        for (size_t row = 0; binding && row < rows.count; row++)
            column[row] = value_in_row(bindings, binding, row);
        columns[i] = column;
    }
    rows.columns = columns;
    rows.results = ARENA_ARRAY(arena, float, rows.count);
    if (rows.results) vm_run_columns(program, &rows);
    return rows.results;
}

static void print_rows(Arena *arena, Bindings bindings, const float *results, size_t count)
{
    Table table = {.arena = arena};
    Buffer alignment = {.memory = arena->memory};
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].kind == BINDING_SWEEP)
            table_cell(&table, "%.*s", STR_ARG(bindings.items[i].name));
    }
    table_cell(&table, "value");
    buffer_repeat(&alignment, '<', table.cells.count);
    table.alignment = buffer_finish(&alignment, arena).start;

    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < bindings.count; i++) {
            if (bindings.items[i].kind != BINDING_SWEEP) continue;
            table_cell(&table, "%s",
                       number_format(value_in_row(bindings, &bindings.items[i], row)).text);
        }
        table_cell(&table, "%s", number_format(results[row]).text);
    }
    table_print(&table, stdout, 0);
}

ExitStatus print_sweep(const Arguments *arguments, const Expr *expr, const Program *program,
                       Bindings bindings, uint64_t first_key)
{
    uint64_t count = 1;
    for (size_t i = 0; i < bindings.count && count <= LIMIT_SWEEP_ROWS; i++)
        count *= bindings.items[i].steps;
    if (count > LIMIT_SWEEP_ROWS)
        return usage_error(arguments, "the sweeps have more rows than the limit of a million");

    const VmRows rows = {.count = (size_t)count, .first_key = first_key};
    const float *results = evaluate_rows(arguments->arena, expr, program, bindings, rows);
    if (results) print_rows(arguments->arena, bindings, results, rows.count);
    return results ? STATUS_FINE : STATUS_CANNOT_WORK;
}

static void add_extreme(Table *table, Analysis *analysis, bool is_highest)
{
    const Extreme extreme = analysis_extreme(analysis, expr_root(analysis->expr), is_highest);
    const char *when = witness_describe(table->arena, analysis->expr, &extreme.witness);
    table_cell(table, "%s", is_highest ? "highest" : "lowest");
    table_cell(table, "%s", number_format(extreme.bound).text);
    if (extreme.reached == extreme.bound) {
        table_cell(table, "%s%s", *when ? "when " : "", when);
    } else if (isnan(extreme.reached) || !*when) {
        table_cell(table, "is a proved bound");
    } else {
        table_cell(table, "is a proved bound; %s is reached when %s",
                   number_format(extreme.reached).text, when);
    }
}

void print_range(Arena *arena, const Expr *expr, const Interval *domain)
{
    Analysis analysis;
    if (analysis_start(&analysis, arena->memory, expr, domain)) {
        Table table = {arena, .alignment = "<><"};
        add_extreme(&table, &analysis, false);
        add_extreme(&table, &analysis, true);
        table_print(&table, stdout, 0);
        if (analysis_bounds(&analysis, expr_root(expr)).may_be_nan)
            puts("It is not proved that the result is always a number.");
    }
    analysis_end(&analysis);
}
