#include "compile/configs/expressions.h"

#include "base/number.h"

// A number may be written in ways that only configs know, such as db-10.
static Str expression_text(Arena *arena, const CfgValue *value)
{
    const CfgScalar scalar = cfg_scalar(value);
    if (scalar.type == CFG_STRING) return scalar.text;
    const char *text = arena_string(arena, str_from(number_format(scalar.real).text));
    return text ? str_from(text) : scalar.text;
}

static bool has_known_variables(const Expr *expr, const ExprContext *context)
{
    for (size_t i = 0; context->is_complete && i < expr->variable_count; i++) {
        if (context_lookup(context, expr->variables[i]) == VARIABLE_UNKNOWN) return false;
    }
    return true;
}

const ConfigExpression *expressions_add(ConfigExpressions *expressions, const CfgValue *value,
                                        const ExprContext *context, Diagnostics *diagnostics)
{
    Arena *arena = expressions->arena;
    ConfigExpression *expression = map_get(&expressions->by_value, map_pointer_key(&value));
    if (expression) return expression;
    expression = ARENA_NEW(arena, ConfigExpression);
    if (!expression) return NULL;

    diagnostics->stand_in = cfg_spelling(value);
    const Expr *expr = expr_parse(arena, expression_text(arena, value), diagnostics);
    *expression =
        (ConfigExpression){value, context, expr, expr && has_known_variables(expr, context),
                           .index = expressions->usable_count};
    expressions->usable_count += expression->is_usable;
    map_put(&expressions->by_value, map_pointer_key(&expression->value), expression);
    VEC_PUSH(arena->memory, &expressions->all, expression);
    return expression;
}

void expressions_add_path(ConfigExpressions *expressions, const ConfigExpression *expression,
                          Str path)
{
    if (!expression->is_usable || !expressions->records_paths) return;
    path.start = arena_string(expressions->arena, path);
    if (path.start) {
        VEC_PUSH(expressions->arena->memory, &expressions->paths,
                 (ConfigExpressionPath){path, expression});
    }
}

void expressions_free(ConfigExpressions *expressions)
{
    map_free(&expressions->by_value);
    VEC_FREE(expressions->arena->memory, &expressions->all);
    VEC_FREE(expressions->arena->memory, &expressions->paths);
}
