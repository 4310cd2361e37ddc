// Writes the expressions section of a bundle.
#include <stdlib.h>

#include "base/class_path.h"
#include "compile/bundle/sections.h"
#include "eval/codegen.h"

static void put_expression(Buffer *out, const Expr *expr)
{
    bytes_put_u32(out, expr->variable_count);
    for (size_t i = 0; i < expr->variable_count; i++) bytes_put_string(out, expr->variables[i]);

    Arena scratch = {.memory = out->memory};
    const Str code = expr_generate(&scratch, expr);
    bytes_put_u32(out, (uint32_t)code.length);
    buffer_append(out, code);
    arena_free(&scratch);
}

static int compare_paths(const void *a, const void *b)
{
    return class_path_compare(((const ConfigExpressionPath *)a)->path,
                              ((const ConfigExpressionPath *)b)->path);
}

static void put_paths(Buffer *out, const ConfigExpressions *expressions)
{
    Arena scratch = {.memory = out->memory};
    const size_t count = expressions->paths.count;
    ConfigExpressionPath *paths =
        arena_copy(&scratch, expressions->paths.items, count, sizeof *paths);
    if (paths) qsort(paths, count, sizeof *paths, compare_paths);

    bytes_put_u32(out, (uint32_t)count);
    for (size_t i = 0; paths && i < count; i++) {
        bytes_put_string(out, paths[i].path);
        bytes_put_u32(out, paths[i].expression->index);
    }
    arena_free(&scratch);
}

void put_expressions(Buffer *out, const BundleContents *contents)
{
    const ConfigExpressions *expressions = contents->expressions;
    bytes_put_u32(out, expressions->usable_count);
    for (size_t i = 0; i < expressions->all.count; i++) {
        if (expressions->all.items[i]->is_usable)
            put_expression(out, expressions->all.items[i]->expr);
    }
    put_paths(out, expressions);
}
