// Judges an expression that parses: its names, its shape, and the values that it can meet.
#include "validate/configs/checks.h"

#include <float.h>
#include <math.h>

#include "base/number.h"
#include "eval/analysis.h"

typedef struct {
    const Expr *expr;
    Diagnostics *diagnostics;
    Analysis analysis;
    Interval ranges[LIMIT_EXPRESSION_VARIABLES];
    bool has_range[LIMIT_EXPRESSION_VARIABLES];
} Checker;

// False if the game refuses the expression for one of its names.
static bool check_variables(const Expr *expr, const ExprContext *context, Diagnostics *diagnostics)
{
    bool is_accepted = true;
    for (size_t i = 0; i < expr->variable_count; i++) {
        const Str name = expr->variables[i];
        const VariableStanding standing = context_lookup(context, name);
        if (standing == VARIABLE_DOUBTFUL ||
            (standing == VARIABLE_UNKNOWN && !context->is_complete)) {
            Diagnostic *diag =
                diag_report(diagnostics, RULE_EXPR_UNDOCUMENTED_VARIABLE, name,
                            "'%.*s' is not a known variable of %s, so the game may refuse it",
                            STR_ARG(name), context->subject);
            diag_help(diag, "if it works, add it to the context '%s' in muster.conf",
                      context->name);
            if (standing == VARIABLE_UNKNOWN) diag_suggest(diag, context_suggest(context, name));
        } else if (standing == VARIABLE_UNKNOWN) {
            Diagnostic *diag =
                diag_report(diagnostics, RULE_EXPR_UNKNOWN_VARIABLE, name,
                            "'%.*s' is not a variable of %s", STR_ARG(name), context->subject);
            diag_label(diag, "the whole expression fails");
            diag_help(diag, "it has: %s", context->variables);
            diag_suggest(diag, context_suggest(context, name));
            is_accepted = false;
        }
    }
    return is_accepted;
}

static void check_bounds(const Checker *c, const ExprNode *node)
{
    const float *b = node->bounds;
    const bool is_envelope = node->kind == EXPR_ENVELOPE;
    if (b[0] == b[1] || (is_envelope && b[2] == b[3])) {
        const NumberText bound = number_format(b[0] == b[1] ? b[0] : b[2]);
        Diagnostic *diag = diag_report(c->diagnostics, RULE_EXPR_EMPTY_RANGE, node->operator_text,
                                       "both ends of this range are %s", bound.text);
        diag_label(diag, "1 below %s, 0 above it, and not a number at it", bound.text);
        diag_help(diag, "move the ends apart; numbers keep only about 7 digits");
    } else if (is_envelope && !(b[0] < b[1] && b[1] <= b[2] && b[2] < b[3])) {
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_EXPR_ENVELOPE_ORDER, node->operator_text,
                        "the four bounds of an envelope should rise");
        diag_label(diag, "what the game makes of this order is not known");
    }
}

// 4 * x factor [a, b] reads as if the 4 scaled the result.
static void check_swallowed_product(const Checker *c, const ExprNode *node)
{
    const ExprNode *product = &c->expr->nodes[node->left];
    if (product->kind != EXPR_MULTIPLY || product->is_bracketed) return;
    const ExprNode *scale = &c->expr->nodes[product->left];
    const ExprNode *input = &c->expr->nodes[product->right];
    if (!scale->is_constant || scale->value == 1 || input->is_constant) return;

    Diagnostic *diag = diag_report(c->diagnostics, RULE_EXPR_RANGE_SWALLOWS_PRODUCT, product->text,
                                   "this reads as '(%.*s) %.*s'", STR_ARG(product->text),
                                   STR_ARG(node->operator_text));
    diag_label(diag, "%.*s scales the input of the range, not its result", STR_ARG(scale->text));
    diag_help(diag, "write '%.*s * (%.*s %.*s)'", STR_ARG(scale->text), STR_ARG(input->text),
              STR_ARG(node->operator_text));
}

static void check_constant_operands(const Checker *c, const ExprNode *node)
{
    const bool needs_variable =
        node->kind == EXPR_POW || expr_is_range(node->kind) || expr_is_comparison(node->kind);
    if (!needs_variable) return;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_EXPR_CONSTANT_OPERANDS, node->text,
                                   "this has no variable in it, and the game may refuse that");
    diag_help(diag, "write its value, %s", number_format(node->value).text);
}

static bool has_ranges(const Checker *c, ExprIndex root)
{
    for (ExprIndex i = c->expr->nodes[root].first; i <= root; i++) {
        const ExprNode *node = &c->expr->nodes[i];
        if (node->kind == EXPR_VARIABLE && !c->has_range[node->index]) return false;
    }
    return true;
}

// Reports an operand that can take a value in `target`, with the witness.
static Diagnostic *report_reachable(Checker *c, RuleId rule, ExprIndex operand, Interval target,
                                    const char *claim)
{
    Witness witness;
    if (!has_ranges(c, operand) ||
        analysis_reach(&c->analysis, operand, target, &witness) != VERDICT_CAN) {
        return NULL;
    }
    const char *when = witness_describe(c->diagnostics->arena, c->expr, &witness);
    return diag_report(c->diagnostics, rule, c->expr->nodes[operand].text, "%s%s%s", claim,
                       *when ? " when " : "", when);
}

static void check_node(Checker *c, const ExprNode *node)
{
    if (node->is_constant) {
        check_constant_operands(c, node);
    } else if (expr_is_range(node->kind)) {
        check_bounds(c, node);
        check_swallowed_product(c, node);
    } else if (node->kind == EXPR_DIVIDE) {
        Diagnostic *diag = report_reachable(c, RULE_EXPR_DIVISOR_CAN_BE_ZERO, node->right,
                                            interval_of(0, 0), "the divisor is 0");
        diag_label(diag, "the result is then infinite, or not a number");
        diag_help(diag, "keep it away from 0, by adding a constant or with max");
    }
    if (node->kind == EXPR_SQRT) {
        Diagnostic *diag = report_reachable(c, RULE_EXPR_NEGATIVE_ROOT, node->left,
                                            interval_of(-INFINITY, -FLT_TRUE_MIN),
                                            "the operand of sqrt is negative");
        diag_label(diag, "the result is then not a number");
        diag_help(diag, "write 'sqrt (%.*s max 0)'", STR_ARG(c->expr->nodes[node->left].text));
    }
}

bool check_expression(const Expr *expr, const ExprContext *context, const Interval *ranges,
                      Diagnostics *diagnostics)
{
    const size_t earlier = diagnostics->found.count;
    if (context && !check_variables(expr, context, diagnostics)) return false;

    Checker c = {expr, .diagnostics = diagnostics};
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (ranges) c.ranges[i] = ranges[i];
        c.has_range[i] = ranges || variable_range(expr->variables[i], &c.ranges[i]);
    }
    if (analysis_start(&c.analysis, diagnostics->arena->memory, expr, c.ranges)) {
        for (size_t i = 0; i < expr->node_count; i++) check_node(&c, &expr->nodes[i]);
    }
    analysis_end(&c.analysis);
    return diagnostics->found.count == earlier;
}

void check_expressions(ConfigExpressions *expressions, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < expressions->all.count; i++) {
        ConfigExpression *expression = expressions->all.items[i];
        if (!expression->expr) continue;
        diagnostics->stand_in = cfg_spelling(expression->value);
        expression->is_clean =
            check_expression(expression->expr, expression->context, NULL, diagnostics);
    }
}
