#include "bench/vm/peers.h"

#include <dlfcn.h>
#include <lauxlib.h>
#include <lualib.h>
#include <muParserDLL.h>

#include "base/buffer.h"
#include "base/limits.h"

// How a peer's language writes variable number %u, and a number. All three have min and max.
typedef struct {
    const char *before_variable, *after_variable;
    const char *number_suffix;
} Dialect;

static const char *number(const Dialect *dialect, float value)
{
    return arena_format(bench_arena(), "(%#.9g%s)", (double)value, dialect->number_suffix);
}

// Steps that do nothing are left out, as someone writing it by hand would.
static const char *ramp_text(const Dialect *d, const char *x, const float *bounds)
{
    Arena *arena = bench_arena();
    const char *text =
        arena_format(arena, "min(%s, max(%s, (%s - %s) / %s))", number(d, 1), number(d, 0), x,
                     number(d, bounds[0]), number(d, bounds[1] - bounds[0]));
    if (bounds[2] == 0 && bounds[3] == 1) return text;
    return arena_format(arena, "(%s * %s + %s)", text, number(d, bounds[3] - bounds[2]),
                        number(d, bounds[2]));
}

static const char *translate(const Dialect *d, const Expr *expr, ExprIndex index)
{
    const ExprNode *node = &expr->nodes[index];
    if (node->is_constant) return number(d, node->value);
    if (node->kind == EXPR_VARIABLE) {
        return arena_format(bench_arena(), "%s%u%s", d->before_variable, node->index,
                            d->after_variable);
    }
    const char *left = translate(d, expr, node->left);
    if (node->kind == EXPR_FACTOR || node->kind == EXPR_INTERPOLATE)
        return ramp_text(d, left, node->bounds);
    if (node->kind < EXPR_MULTIPLY || node->kind > EXPR_SUBTRACT) {
        bench_fail("'%.*s' has no translation for the peers", STR_ARG(node->operator_text));
    }
    return arena_format(bench_arena(), "(%s %c %s)", left, node->operator_text.start[0],
                        translate(d, expr, node->right));
}

// muparser

typedef struct {
    muParserHandle_t parser;
    double variables[LIMIT_EXPRESSION_VARIABLES];
} Muparser;

static void *prepare_muparser(const Expr *expr, const char *folder)
{
    (void)folder;
    Muparser *peer = bench_allocate(1, sizeof *peer);
    peer->parser = mupCreate(muBASETYPE_FLOAT);
    for (unsigned i = 0; i < expr->variable_count; i++) {
        mupDefineVar(peer->parser, arena_format(bench_arena(), "v%u", i), &peer->variables[i]);
    }
    mupSetExpr(peer->parser, translate(&(Dialect){"v", "", ""}, expr, expr_root(expr)));
    mupEval(peer->parser); // the first evaluation makes its bytecode
    if (mupError(peer->parser)) bench_fail("muparser: %s", mupGetErrorMsg(peer->parser));
    return peer;
}

static void run_muparser(void *prepared, const Environments *environments, float *results)
{
    Muparser *peer = prepared;
    const size_t width = environments->width;
    for (size_t row = 0; row < environments->count; row++) {
        for (size_t i = 0; i < width; i++)
            peer->variables[i] = (double)environments->rows[row * width + i];
        results[row] = (float)mupEval(peer->parser);
    }
}

const Evaluator muparser_evaluator = {prepare_muparser, run_muparser};

// LuaJIT: one loop over the columns through its FFI, which it compiles to machine code.

static void *prepare_luajit(const Expr *expr, const char *folder)
{
    (void)folder;
    Buffer source = {.memory = bench_arena()->memory};
    buffer_format(
        &source,
        "local ffi, min, max = require('ffi'), math.min, math.max\n"
        "return function(columns, count, results)\n"
        "columns, results = ffi.cast('float **', columns), ffi.cast('float *', results)\n");
    for (unsigned i = 0; i < expr->variable_count; i++)
        buffer_format(&source, "local c%u = columns[%u]\n", i, i);
    buffer_format(&source, "for i = 0, count - 1 do results[i] = %s end\nend\n",
                  translate(&(Dialect){"c", "[i]", ""}, expr, expr_root(expr)));

    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    if (luaL_dostring(lua, buffer_terminated(&source)))
        bench_fail("luajit: %s", lua_tostring(lua, -1));
    buffer_free(&source);
    return lua;
}

static void run_luajit(void *prepared, const Environments *environments, float *results)
{
    lua_State *lua = prepared;
    lua_pushvalue(lua, -1);
    lua_pushlightuserdata(lua, (void *)environments->columns);
    lua_pushnumber(lua, (double)environments->count);
    lua_pushlightuserdata(lua, results);
    if (lua_pcall(lua, 3, 0, 0) != 0) bench_fail("luajit: %s", lua_tostring(lua, -1));
}

const Evaluator luajit_evaluator = {prepare_luajit, run_luajit};

// Native code: the same loop in C.

typedef void NativeLoop(const float *const *columns, size_t count, float *results);

static void write_native_source(const Expr *expr, const char *path)
{
    FILE *file = bench_create(path);
    fputs("#include <stddef.h>\n"
          "static inline float min(float a, float b) { return a < b ? a : b; }\n"
          "static inline float max(float a, float b) { return a > b ? a : b; }\n"
          "void loop(const float *const *columns, size_t count, float *restrict results) {\n",
          file);
    for (unsigned i = 0; i < expr->variable_count; i++)
        fprintf(file, "const float *restrict c%u = columns[%u];\n", i, i);
    fprintf(file, "for (size_t i = 0; i < count; i++) results[i] = %s;\n}\n",
            translate(&(Dialect){"c", "[i]", "f"}, expr, expr_root(expr)));
    fclose(file);
}

static void *prepare_native(const Expr *expr, const char *folder)
{
    static unsigned made;
    const char *source = arena_format(bench_arena(), "%s/native.c", folder);
    const char *library = arena_format(bench_arena(), "%s/native%u.so", folder, made++);
    write_native_source(expr, source);
    // Without -fno-trapping-math gcc leaves the loops that clamp unvectorised, which would flatter
    // us.
    const char *const command[] = {"gcc",     "-O3",   "-mavx2", "-fno-trapping-math",
                                   "-shared", "-fPIC", source,   "-o",
                                   library,   NULL};
    void *loaded = bench_run(command, "/dev/null").status == 0 ? dlopen(library, RTLD_NOW) : NULL;
    void *loop = loaded ? dlsym(loaded, "loop") : NULL;
    if (!loop) bench_fail("cannot compile and load %s", source);
    return loop;
}

static void run_native(void *prepared, const Environments *environments, float *results)
{
    NativeLoop *loop = NULL;
    memcpy(&loop, &prepared, sizeof loop);
    loop(environments->columns, environments->count, results);
}

const Evaluator native_evaluator = {prepare_native, run_native};
