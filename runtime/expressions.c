// A bundle's expressions: loading, finding and evaluating them.
#include "base/class_path.h"
#include "eval/vm.h"
#include "runtime/sections.h"

enum { SMALLEST_EXPRESSION = 9, SMALLEST_PATH = 5 };

static const char *load_expression(muster_bundle *bundle, ByteReader *reader,
                                   muster_expression *expression)
{
    uint32_t count = 0;
    Str *variables = LOAD_ARRAY(bundle, reader, Str, 1, &count);
    for (size_t i = 0; i < count; i++) variables[i] = bytes_string(reader);
    const Str code = bytes_take(reader, bytes_u32(reader));
    *expression = (muster_expression){.variables = variables, .stored_bytes = code.length};
    return bytecode_load(&bundle->arena, code, count, &expression->program);
}

static const char *load_paths(muster_bundle *bundle, ByteReader *reader)
{
    ExpressionPath *paths =
        LOAD_ARRAY(bundle, reader, ExpressionPath, SMALLEST_PATH, &bundle->path_count);
    bundle->paths = paths;
    for (size_t i = 0; i < bundle->path_count; i++) {
        const Str path = bytes_string(reader);
        const uint32_t index = bytes_u32(reader);
        if (index >= bundle->expression_count) return "a path leads to no expression";
        if (i > 0 && class_path_compare(paths[i - 1].path, path) >= 0)
            return "its paths are out of order";
        paths[i] = (ExpressionPath){path, &bundle->expressions[index]};
    }
    return NULL;
}

const char *load_expressions(muster_bundle *bundle, ByteReader *reader)
{
    muster_expression *expressions = LOAD_ARRAY(bundle, reader, muster_expression,
                                                SMALLEST_EXPRESSION, &bundle->expression_count);
    bundle->expressions = expressions;
    for (size_t i = 0; i < bundle->expression_count; i++) {
        const char *fault = load_expression(bundle, reader, &expressions[i]);
        if (fault) return fault;
    }
    return load_paths(bundle, reader);
}

const muster_expression *muster_bundle_expression(const muster_bundle *bundle, const char *path)
{
    if (!path) return NULL;
    const Str wanted = class_path_without_root(str_from(path));
    size_t low = 0;
    size_t high = bundle->path_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = class_path_compare(wanted, bundle->paths[middle].path);
        if (order == 0) return bundle->paths[middle].expression;
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}

const char *muster_expression_variable(const muster_expression *expression, size_t index)
{
    return index < expression->program.variable_count ? expression->variables[index].start : NULL;
}

float muster_expression_evaluate(const muster_expression *expression, const float *variables,
                                 uint64_t key)
{
    return vm_run(&expression->program, variables, key);
}

void muster_expression_evaluate_columns(const muster_expression *expression,
                                        const float *const *columns, size_t count,
                                        uint64_t first_key, float *results)
{
    vm_run_columns(&expression->program, &(VmRows){columns, count, first_key, results});
}
