// The expression parser: precedence climbing, folding constants as it goes.
//
// Each parse function appends the nodes of what it read, root last. It returns false after the
// first error, since the game too fails an expression as a whole.
#include "eval/expr.h"

#include "base/limits.h"
#include "base/maths.h"
#include "base/script_maths.h"
#include "eval/lexer.h"

typedef struct {
    Memory *memory;
    Diagnostics *diagnostics;
    Str rest;
    ExprToken token;
    ExprToken previous;
    VEC(ExprNode) nodes;
    Str variables[LIMIT_EXPRESSION_VARIABLES];
    uint32_t variable_count;
    uint32_t draw_count;
    int depth;
} Parser;

static bool parse_level(Parser *p, ExprLevel loosest);
static bool parse_prefix(Parser *p);

static ExprToken advance(Parser *p)
{
    p->previous = p->token;
    p->token = expr_next_token(&p->rest);
    return p->previous;
}

static bool at(const Parser *p, char symbol)
{
    return p->token.kind == TOKEN_SYMBOL && p->token.text.start[0] == symbol;
}

static bool match(Parser *p, char symbol)
{
    if (!at(p, symbol)) return false;
    advance(p);
    return true;
}

static Str text_since(const Parser *p, Str start)
{
    return str_between(start.start, str_end(p->previous.text));
}

static ExprIndex last_index(const Parser *p)
{
    return (ExprIndex)(p->nodes.count - 1);
}

static ExprNode *last_node(const Parser *p)
{
    return &p->nodes.items[last_index(p)];
}

PRINTF_LIKE(4) static Diagnostic *report(Parser *p, RuleId rule, Str at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(p->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    diag_label(diag, "the whole expression fails");
    return diag;
}

static bool add_leaf(Parser *p, ExprNode leaf)
{
    leaf.first = (ExprIndex)p->nodes.count;
    return VEC_PUSH(p->memory, &p->nodes, leaf);
}

static bool add_number(Parser *p, float value, Str text)
{
    return add_leaf(p, (ExprNode){EXPR_NUMBER, .is_constant = true, .value = value, .text = text});
}

// `node.left` is set; a binary node's right operand is the last node.
static bool add_operator(Parser *p, ExprNode node)
{
    node.right = last_index(p);
    const ExprNode *left = &p->nodes.items[node.left];
    const ExprNode *right = &p->nodes.items[node.right];
    node.first = left->first;
    node.is_constant = left->is_constant && right->is_constant && node.kind != EXPR_RANDOM;
    if (node.is_constant && node.kind == EXPR_DIVIDE && right->value == 0) {
        report(p, RULE_EXPR_DIVISION_BY_ZERO, node.text, "a constant is divided by 0");
        return false;
    }
    if (node.is_constant) node.value = expr_apply(&node, left->value, right->value);
    return VEC_PUSH(p->memory, &p->nodes, node);
}

// The script parser works out its own commands before the expression is compiled, so they leave
// a plain number in place of their operands.
static bool replace_by_number(Parser *p, ExprIndex first, float value, Str text)
{
    p->nodes.count = first;
    return add_number(p, value, text);
}

static bool reject_variable_operand(Parser *p, ExprToken command)
{
    Diagnostic *diag = report(p, RULE_EXPR_UNSUPPORTED_OPERATOR, command.text,
                              "'%.*s' works only on constants", STR_ARG(command.text));
    if (command.infix && command.infix->instead) diag_help(diag, "%s", command.infix->instead);
    return false;
}

static bool reject_foreign_operator(Parser *p)
{
    Diagnostic *diag = report(p, RULE_EXPR_UNSUPPORTED_OPERATOR, p->token.text,
                              "expressions have no '%.*s'", STR_ARG(p->token.text));
    diag_help(diag, "%s", p->token.infix->instead);
    return false;
}

static bool at_foreign_operator(const Parser *p)
{
    return p->token.infix && p->token.infix->level == LEVEL_NONE;
}

static bool reject_missing_operand(Parser *p)
{
    if (at_foreign_operator(p)) return reject_foreign_operator(p);
    const Str text = p->token.text;
    if (p->token.kind == TOKEN_END) {
        report(p, RULE_EXPR_SYNTAX, p->previous.text, "a value is missing after '%.*s'",
               STR_ARG(p->previous.text));
        return false;
    }
    Diagnostic *diag = report(p, RULE_EXPR_SYNTAX, text,
                              "expected a number, a variable or '(', not '%.*s'", STR_ARG(text));
    if (p->token.kind == TOKEN_WORD) {
        diag_help(diag, "'%.*s' stands between its operands, as in 'x %.*s %s'", STR_ARG(text),
                  STR_ARG(text), p->token.infix->level == LEVEL_RANGE ? "[...]" : "2");
    } else if (at(p, '[')) {
        diag_help(diag, "a list can only follow factor, interpolate or envelope");
    }
    return false;
}

static void suggest_operator(const Parser *p, Diagnostic *diag)
{
    Str meant = {0};
    if (p->token.kind == TOKEN_WORD) meant = expr_suggest_operator(p->token.text);
    if (meant.length == 0 && p->previous.kind == TOKEN_WORD) {
        meant = expr_suggest_operator(p->previous.text);
    }
    diag_help(diag, "to multiply, write '*'");
    diag_suggest(diag, meant);
}

// A whole operand has been read, and what follows neither continues nor closes it.
static bool reject_leftover(Parser *p)
{
    const Str text = p->token.text;
    if (at_foreign_operator(p)) return reject_foreign_operator(p);
    if (at(p, ')') || at(p, ']')) {
        Diagnostic *diag = report(p, RULE_EXPR_UNBALANCED_BRACKET, text,
                                  "'%c' has nothing to close", text.start[0]);
        diag_help(diag, "an opening bracket is missing before it");
    } else if (p->token.kind == TOKEN_SYMBOL && !at(p, '(')) {
        Diagnostic *diag = report(p, RULE_EXPR_SYNTAX, text, "unexpected '%.*s'", STR_ARG(text));
        if (at(p, ',')) diag_help(diag, "decimals are written with a point, as in 0.5");
    } else {
        suggest_operator(p, report(p, RULE_EXPR_SYNTAX, text,
                                   "an operator is missing between '%.*s' and '%.*s'",
                                   STR_ARG(p->previous.text), STR_ARG(text)));
    }
    return false;
}

static bool expect_closer(Parser *p, char closer, Str opener)
{
    if (match(p, closer)) return true;
    if (p->token.kind != TOKEN_END && !at(p, ')') && !at(p, ']')) return reject_leftover(p);
    report(p, RULE_EXPR_UNBALANCED_BRACKET, opener, "'%c' is never closed", opener.start[0]);
    return false;
}

// Runs `parse` one level deeper.
static bool nested(Parser *p, bool (*parse)(Parser *))
{
    if (p->depth == LIMIT_NESTING) {
        report(p, RULE_INPUT_LIMIT, p->previous.text,
               "the expression is nested deeper than the limit of %d", LIMIT_NESTING);
        return false;
    }
    p->depth++;
    const bool is_parsed = parse(p);
    p->depth--;
    return is_parsed;
}

static bool parse_expression(Parser *p)
{
    return parse_level(p, LEVEL_COMPARISON);
}

static bool parse_variable(Parser *p, Str name)
{
    uint32_t index = 0;
    while (index < p->variable_count && !str_equal_nocase(p->variables[index], name)) index++;
    if (index == LIMIT_EXPRESSION_VARIABLES) {
        report(p, RULE_INPUT_LIMIT, name, "the expression has more variables than the limit of %d",
               LIMIT_EXPRESSION_VARIABLES);
        return false;
    }
    if (index == p->variable_count) p->variables[p->variable_count++] = name;
    return add_leaf(p,
                    (ExprNode){EXPR_VARIABLE, .index = index, .text = name, .operator_text = name});
}

// group = "(" expression ")"
static bool parse_group(Parser *p, Str opener)
{
    if (!nested(p, parse_expression) || !expect_closer(p, ')', opener)) return false;
    last_node(p)->is_bracketed = true;
    last_node(p)->text = text_since(p, opener);
    return true;
}

static bool parse_unary(Parser *p, ExprKind kind, Str spelling)
{
    if (!nested(p, parse_prefix)) return false;
    return add_operator(p, (ExprNode){kind, .left = last_index(p),
                                      .index = kind == EXPR_RANDOM ? p->draw_count++ : 0,
                                      .text = text_since(p, spelling), .operator_text = spelling});
}

static bool parse_script_function(Parser *p, ScriptFunction *function, ExprToken name)
{
    if (!nested(p, parse_prefix)) return false;
    const ExprNode *operand = last_node(p);
    if (!operand->is_constant) return reject_variable_operand(p, name);
    return replace_by_number(p, operand->first, (float)function((double)operand->value),
                             text_since(p, name.text));
}

static bool parse_word(Parser *p, ExprToken word)
{
    const ExprKind kind = expr_prefix_kind(word.text);
    // The game's particle effects have a randomGen with no operand, which may be a variable there.
    const bool is_lone = kind == EXPR_RANDOM && (p->token.kind == TOKEN_END || at(p, ')'));
    if (kind != EXPR_VARIABLE && !is_lone) return parse_unary(p, kind, word.text);
    if (str_is(word.text, "pi")) return add_number(p, (float)MATHS_PI, word.text);
    ScriptFunction *function = script_function_named(word.text);
    return function ? parse_script_function(p, function, word) : parse_variable(p, word.text);
}

// prefix = ( "-" | "+" | "abs" | "sqr" | "sqrt" | "randomGen" ) prefix | number | name | group
static bool parse_prefix(Parser *p)
{
    const ExprToken token = p->token;
    if (match(p, '(')) return parse_group(p, token.text);
    if (match(p, '-')) return parse_unary(p, EXPR_NEGATE, token.text);
    if (match(p, '+')) return nested(p, parse_prefix);
    if (token.kind == TOKEN_NUMBER) return add_number(p, token.number, advance(p).text);
    if (token.kind == TOKEN_WORD && !token.infix) return parse_word(p, advance(p));
    return reject_missing_operand(p);
}

// Takes one bound off the tree again, since the range node holds its value.
static bool parse_bound(Parser *p, float *bound)
{
    if (!nested(p, parse_expression)) return false;
    const ExprNode *node = last_node(p);
    if (!node->is_constant) {
        report(p, RULE_EXPR_BAD_RANGE, node->text, "the bounds of a range must be constants");
        return false;
    }
    *bound = node->value;
    p->nodes.count = node->first;
    return true;
}

// list = "[" expression { "," expression } "]"
static bool parse_list(Parser *p, ExprNode *node)
{
    const size_t wanted = node->kind == EXPR_FACTOR ? 2 : 4;
    const Str opener = p->token.text;
    size_t count = 0;
    if (match(p, '[')) {
        do {
            float bound = 0;
            if (!parse_bound(p, &bound)) return false;
            if (count < wanted) node->bounds[count] = bound;
            count++;
        } while (match(p, ','));
        if (!expect_closer(p, ']', opener)) return false;
    }
    if (count == wanted) return true;

    const Str name = node->operator_text;
    Diagnostic *diag =
        report(p, RULE_EXPR_BAD_RANGE, text_since(p, count > 0 ? opener : name),
               "'%.*s' takes a list of %zu numbers, not %zu", STR_ARG(name), wanted, count);
    diag_help(diag, "write 'x %.*s %s'", STR_ARG(name), wanted == 2 ? "[a, b]" : "[a, b, c, d]");
    return false;
}

// range = sum { ( "factor" | "interpolate" | "envelope" ) list }, the list perhaps in parentheses
static bool parse_range(Parser *p, ExprNode node)
{
    const Str opener = p->token.text;
    size_t groups = 0;
    while (match(p, '(')) groups++;
    node.bounds[3] = 1; // a factor's list leaves the last two as they are
    if (!parse_list(p, &node)) return false;
    for (; groups > 0; groups--) {
        if (!expect_closer(p, ')', opener)) return false;
    }
    node.text = text_since(p, node.text);
    if (p->token.infix && p->token.infix->level > LEVEL_RANGE) {
        Diagnostic *diag = report(p, RULE_EXPR_BAD_RANGE, p->token.text,
                                  "'%.*s' binds tighter than '%.*s', so it is applied to the list",
                                  STR_ARG(p->token.text), STR_ARG(node.operator_text));
        diag_help(diag, "add parentheses: (%.*s)", STR_ARG(node.text));
        return false;
    }
    node.operator_text = text_since(p, node.operator_text);
    return add_operator(p, node);
}

static bool parse_infix(Parser *p, ExprToken token)
{
    const ExprOperator *infix = token.infix;
    ExprNode node = {infix->kind, .left = last_index(p), .text = last_node(p)->text,
                     .operator_text = token.text};
    if (infix->level == LEVEL_RANGE) return parse_range(p, node);
    if (!parse_level(p, infix->level + 1)) return false;
    node.text = text_since(p, node.text);
    if (!infix->fold) return add_operator(p, node);

    const ExprNode *left = &p->nodes.items[node.left];
    const ExprNode *right = last_node(p);
    if (!left->is_constant || !right->is_constant) return reject_variable_operand(p, token);
    return replace_by_number(p, left->first, infix->fold(left->value, right->value), node.text);
}

static bool parse_level(Parser *p, ExprLevel loosest)
{
    if (!parse_prefix(p)) return false;
    while (p->token.infix && p->token.infix->level >= loosest) {
        if (!parse_infix(p, advance(p))) return false;
    }
    return true;
}

// The game is reported to stop reading at a ')' that only more of them follow.
static void forgive_final_brackets(Parser *p)
{
    if (!at(p, ')')) return;
    for (size_t i = 0; i < p->rest.length; i++) {
        if (p->rest.start[i] != ')' && !is_space(p->rest.start[i])) return;
    }
    const Str first = p->token.text;
    size_t count = 0;
    while (match(p, ')')) count++;
    Diagnostic *diag = diag_report(p->diagnostics, RULE_EXPR_SURPLUS_BRACKET, text_since(p, first),
                                   "the expression ends with %zu ')' too many", count);
    diag_label(diag, count == 1 ? "the game ignores it" : "the game may refuse these");
    diag_help(diag, "check whether a '(' was lost, which would change the meaning");
}

static bool parse_whole(Parser *p)
{
    if (p->rest.length > LIMIT_EXPRESSION_BYTES) {
        report(p, RULE_INPUT_LIMIT, p->rest, "the expression is longer than the limit of %d KiB",
               LIMIT_EXPRESSION_BYTES >> 10);
        return false;
    }
    advance(p);
    if (p->token.kind == TOKEN_END) {
        report(p, RULE_EXPR_SYNTAX, p->token.text, "the expression is empty");
        return false;
    }
    if (!parse_expression(p)) return false;
    forgive_final_brackets(p);
    return p->token.kind == TOKEN_END || reject_leftover(p);
}

static const Expr *finish(const Parser *p, Arena *arena)
{
    const Expr expr = {
        .nodes = arena_copy(arena, p->nodes.items, p->nodes.count, sizeof(ExprNode)),
        .node_count = (uint32_t)p->nodes.count,
        .variables = arena_copy(arena, p->variables, p->variable_count, sizeof(Str)),
        .variable_count = p->variable_count,
    };
    return expr.nodes && expr.variables ? arena_copy(arena, &expr, 1, sizeof expr) : NULL;
}

const Expr *expr_parse(Arena *arena, Str text, Diagnostics *diagnostics)
{
    Parser p = {.memory = arena->memory, .diagnostics = diagnostics, .rest = text};
    const Expr *expr = parse_whole(&p) ? finish(&p, arena) : NULL;
    VEC_FREE(p.memory, &p.nodes);
    return expr;
}
