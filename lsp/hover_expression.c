// The values that an expression can take.
#include "lsp/hover.h"

#include "eval/analysis.h"

static void append_extreme(Buffer *out, Arena *arena, Analysis *analysis, bool is_highest)
{
    const Extreme extreme = analysis_extreme(analysis, expr_root(analysis->expr), is_highest);
    const char *when = witness_describe(arena, analysis->expr, &extreme.witness);
    const NumberText bound = number_format(extreme.bound);
    if (extreme.reached != extreme.bound) {
        buffer_format(out, "\n- never %s %s", is_highest ? "above" : "below", bound.text);
    } else {
        buffer_format(out, "\n- %s %s%s%s", is_highest ? "highest" : "lowest", bound.text,
                      *when ? ", when " : "", when);
    }
}

static void append_range(Buffer *out, Arena *arena, const Expr *expr)
{
    Interval domain[LIMIT_EXPRESSION_VARIABLES];
    markdown_paragraph(out);
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (variable_range(expr->variables[i], &domain[i])) continue;
        buffer_append(out, STR("The range of this expression is not known, since that of "));
        markdown_code(out, expr->variables[i]);
        buffer_append(out, STR(" is not."));
        return;
    }
    Analysis analysis;
    if (analysis_start(&analysis, arena->memory, expr, domain)) {
        buffer_append(out, STR("The range of this expression:"));
        append_extreme(out, arena, &analysis, false);
        append_extreme(out, arena, &analysis, true);
        if (analysis_bounds(&analysis, expr_root(expr)).may_be_nan)
            buffer_append(out, STR("\n- not proved to be always a number"));
    }
    analysis_end(&analysis);
}

static void append_variable(Buffer *out, const Expr *expr, Str word)
{
    Interval range;
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (!str_equal_nocase(word, expr->variables[i]) || !variable_range(word, &range)) continue;
        markdown_paragraph(out);
        markdown_code(out, word);
        buffer_format(out, " is from %s to %s.", number_format(range.low).text,
                      number_format(range.high).text);
    }
}

void hover_expression(Buffer *out, const Cursor *cursor, const ConfigExpression *expression)
{
    if (expression->expr->variable_count == 0) return;
    append_variable(out, expression->expr, cursor_word(cursor));
    append_range(out, cursor->arena, expression->expr);
}
