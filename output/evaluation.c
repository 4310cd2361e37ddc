#include "output/answers.h"

#include <math.h>

#include "base/number.h"
#include "eval/analysis.h"
#include "eval/vm.h"
#include "output/prose.h"
#include "output/table.h"

static void append_rows(Buffer *out, Arena *arena, Bindings bindings, const float *results,
                        size_t count)
{
    Table table = {.arena = arena};
    Buffer alignment = {.memory = arena->memory};
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].kind == BINDING_SWEEP)
            table_cells(&table, "%.*s", STR_ARG(bindings.items[i].name));
    }
    table_cells(&table, "value");
    buffer_repeat(&alignment, '<', table.cells.count);
    table.alignment = buffer_finish(&alignment, arena).start;

    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < bindings.count; i++) {
            if (bindings.items[i].kind != BINDING_SWEEP) continue;
            table_cells(
                &table, "%s",
                number_format(binding_value_in_row(bindings, &bindings.items[i], row)).text);
        }
        table_cells(&table, "%s", number_format(results[row]).text);
    }
    table_append(out, &table, 0);
}

static void add_extreme(Table *table, Analysis *analysis, bool is_highest)
{
    const Extreme extreme = analysis_extreme(analysis, expr_root(analysis->expr), is_highest);
    const char *when = witness_describe(table->arena, analysis->expr, &extreme.witness);
    table_cells(table, "%s|%s", is_highest ? "highest" : "lowest",
                number_format(extreme.bound).text);
    if (extreme.reached == extreme.bound) {
        table_cells(table, "%s%s", *when ? "when " : "", when);
    } else if (isnan(extreme.reached) || !*when) {
        table_cells(table, "is a proved bound");
    } else {
        table_cells(table, "is a proved bound; %s is reached when %s",
                    number_format(extreme.reached).text, when);
    }
}

static void append_range(Buffer *out, Arena *arena, const Expr *expr, const Interval *domain)
{
    Analysis analysis;
    if (analysis_start(&analysis, arena->memory, expr, domain)) {
        Table table = {.arena = arena, .alignment = "<><"};
        add_extreme(&table, &analysis, false);
        add_extreme(&table, &analysis, true);
        table_append(out, &table, 0);
        if (analysis_bounds(&analysis, expr_root(expr)).may_be_nan)
            buffer_append(out, STR("It is not proved that the result is always a number.\n"));
    }
    analysis_end(&analysis);
}

static void append_listing(Buffer *out, const Evaluation *e)
{
    Buffer listing = {.memory = out->memory};
    program_disassemble(&listing, &e->program, e->expr->variables);
    prose_indented(out, buffer_text(&listing), 0);
    buffer_free(&listing);
}

const char *evaluation_append(Buffer *out, const Evaluation *e)
{
    if (e->wants_listing) append_listing(out, e);
    if (e->wants_range) append_range(out, e->arena, e->expr, e->domain);
    if (e->wants_listing || e->wants_range) return NULL;

    if (bindings_have_kind(e->bindings, BINDING_SWEEP)) {
        const size_t count = bindings_row_count(e->bindings);
        if (count == 0) return "the sweeps have more rows than the limit of a million";
        const float *results = evaluation_run(e, count);
        if (results) append_rows(out, e->arena, e->bindings, results, count);
        return NULL;
    }
    float values[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < e->expr->variable_count; i++) values[i] = e->domain[i].low;
    buffer_format(out, "%s\n", number_format(vm_run(&e->program, values, e->seed)).text);
    return NULL;
}
