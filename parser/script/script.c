// Evaluates script text as it parses it. Each function gives SCRIPT_NOTHING once it is stuck.
#include "parser/script/script.h"

#include <math.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/script_maths.h"
#include "parser/script/commands.h"

typedef struct {
    Script *script;
    Str token; // empty at the end
    Str rest;
    int depth;
    bool is_stuck;
    ScriptResult result; // keeps the first obstacle
} Evaluator;

static ScriptValue evaluate_level(Evaluator *e, int loosest);
static ScriptValue evaluate_prefix(Evaluator *e);

Script script_new(Arena *arena)
{
    return (Script){arena, {.memory = arena->memory, .ignores_case = true}, LIMIT_SCRIPT_BYTES};
}

void script_free(Script *script)
{
    map_free(&script->variables);
}

static void assign(Script *script, Str name, ScriptValue value)
{
    ScriptValue *variable = map_get(&script->variables, name);
    if (variable) {
        *variable = value;
    } else if (value.type != SCRIPT_NOTHING) {
        map_put(&script->variables, name, arena_copy(script->arena, &value, 1, sizeof value));
    }
}

void script_set_number(Script *script, Str name, float number)
{
    assign(script, name, script_number(number));
}

// Tokens

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

// A doubled quote stays inside. An unclosed string is just its opening quote.
static size_t string_length(Str text)
{
    for (size_t i = 1; i < text.length; i++) {
        if (text.start[i] != text.start[0]) continue;
        if (i + 1 == text.length || text.start[i + 1] != text.start[0]) return i + 1;
        i++;
    }
    return 1;
}

static size_t token_length(Str text)
{
    if (is_quote(text.start[0])) return string_length(text);
    if (is_word_start(text.start[0]) || str_starts_with_nocase(text, STR("0x"))) {
        return str_leading_word(text).length;
    }
    if (number_scan(text) > 0) return number_scan(text);
    return text.length >= 2 && infix_command_named((Str){text.start, 2}) ? 2 : 1;
}

static Str advance(Evaluator *e)
{
    const Str previous = e->token;
    while (e->rest.length > 0 && is_space(e->rest.start[0])) e->rest = str_skip(e->rest, 1);
    e->token = (Str){e->rest.start, e->rest.length > 0 ? token_length(e->rest) : 0};
    e->rest = str_skip(e->rest, e->token.length);
    return previous;
}

static bool match(Evaluator *e, const char *spelling)
{
    if (e->is_stuck || !str_is(e->token, spelling)) return false;
    advance(e);
    return true;
}

static ScriptValue get_stuck(Evaluator *e, Str obstacle, const char *reason)
{
    if (!e->result.reason) {
        e->result.obstacle = obstacle;
        e->result.reason =
            e->script->bytes_left == 0 ? "makes more text than the limit of 64 MiB" : reason;
    }
    e->is_stuck = true;
    return (ScriptValue){.type = SCRIPT_NOTHING};
}

static ScriptValue reject_token(Evaluator *e)
{
    if (e->token.length == 0) return get_stuck(e, STR("..."), "ends too early");
    const bool is_word = is_word_start(e->token.start[0]);
    return get_stuck(e, e->token, is_word ? "needs the running game" : "is not understood");
}

static ScriptValue expect(Evaluator *e, const char *spelling, ScriptValue value)
{
    return match(e, spelling) ? value : reject_token(e);
}

static ScriptValue result_of(Evaluator *e, Str command, ScriptValue value)
{
    if (value.type != SCRIPT_NOTHING) return value;
    return get_stuck(e, command, "gives no value for these operands");
}

// Operands

static ScriptValue evaluate_string(Evaluator *e)
{
    const Str token = advance(e);
    Buffer text = {.memory = e->script->arena->memory};
    for (size_t i = 1; i + 1 < token.length; i++) {
        buffer_push(&text, token.start[i]);
        i += token.start[i] == token.start[0];
    }
    return result_of(e, token, script_take_string(e->script, &text));
}

static bool read_number(Str token, float *number)
{
    if (!str_starts_with_nocase(token, STR("0x"))) return number_parse_float(token, number);
    double sum = 0;
    for (size_t i = 2; i < token.length; i++) {
        if (number_hex_digit(token.start[i]) < 0) return false;
        sum = sum * 16 + number_hex_digit(token.start[i]);
    }
    *number = (float)sum;
    return token.length > 2;
}

// array = "[" [ expression { "," expression } ] "]"
static ScriptValue evaluate_array(Evaluator *e, Str opener)
{
    Memory *memory = e->script->arena->memory;
    VEC(ScriptValue) items = {0};
    if (!str_is(e->token, "]")) {
        do {
            const ScriptValue item = evaluate_level(e, 1);
            VEC_PUSH(memory, &items, item);
        } while (match(e, ","));
    }
    const ScriptValue array = script_array(e->script, items.items, items.count);
    VEC_FREE(memory, &items);
    return result_of(e, opener, expect(e, "]", array));
}

// block = "{" expression "}", skipped unless it is taken
static ScriptValue evaluate_block(Evaluator *e, bool is_taken)
{
    const ScriptValue nothing = {.type = SCRIPT_NOTHING};
    if (!match(e, "{")) return reject_token(e);
    if (is_taken) return expect(e, "}", evaluate_level(e, 1));
    for (size_t open = 1; open > 0; advance(e)) {
        if (e->token.length == 0) return reject_token(e);
        open = open + str_is(e->token, "{") - str_is(e->token, "}");
    }
    return nothing;
}

// choice = "if" prefix "then" block "else" block
static ScriptValue evaluate_choice(Evaluator *e, Str keyword)
{
    const ScriptValue condition = evaluate_prefix(e);
    if (condition.type != SCRIPT_BOOL) return get_stuck(e, keyword, "needs true or false");
    const bool holds = condition.number != 0;
    if (!match(e, "then")) return reject_token(e);
    const ScriptValue first = evaluate_block(e, holds);
    if (!match(e, "else")) return reject_token(e);
    const ScriptValue second = evaluate_block(e, !holds);
    return holds ? first : second;
}

static ScriptValue evaluate_function(Evaluator *e, Str name, ScriptFunction *function)
{
    const ScriptValue operand = evaluate_prefix(e);
    const float result = (float)function((double)operand.number);
    if (operand.type == SCRIPT_NUMBER && isfinite(result)) return script_number(result);
    return result_of(e, name, (ScriptValue){.type = SCRIPT_NOTHING});
}

static ScriptValue evaluate_name(Evaluator *e, Str name)
{
    const ScriptValue *variable = map_get(&e->script->variables, name);
    if (variable && variable->type != SCRIPT_NOTHING) return *variable;
    if (str_is(name, "if")) return evaluate_choice(e, name);
    if (str_is(name, "true") || str_is(name, "false")) return script_bool(str_is(name, "true"));
    if (str_is(name, "pi")) return script_number((float)MATHS_PI);
    ScriptFunction *function = script_function_named(name);
    if (function) return evaluate_function(e, name, function);
    return get_stuck(e, name,
                     name.start[0] == '_' ? "has no value here"
                                          : "has no value without the running game");
}

static ScriptValue evaluate_operand(Evaluator *e)
{
    const Str token = e->token;
    if (token.length == 0) return reject_token(e);
    if (match(e, "(")) return expect(e, ")", evaluate_level(e, 1));
    if (match(e, "[")) return evaluate_array(e, token);
    if (is_quote(token.start[0]) && token.length > 1) return evaluate_string(e);

    PrefixCommand *command = prefix_command_named(token);
    if (command) {
        advance(e);
        const ScriptValue operand = evaluate_prefix(e);
        return e->is_stuck ? operand : result_of(e, token, command(e->script, operand));
    }
    if (is_word_start(token.start[0])) return evaluate_name(e, advance(e));
    float number = 0;
    if (!read_number(token, &number)) return reject_token(e);
    advance(e);
    return script_number(number);
}

static ScriptValue evaluate_prefix(Evaluator *e)
{
    if (e->depth == LIMIT_NESTING)
        return get_stuck(e, e->token, "is nested deeper than the limit of 256");
    e->depth++;
    const ScriptValue value = evaluate_operand(e);
    e->depth--;
    return value;
}

static ScriptValue evaluate_level(Evaluator *e, int loosest)
{
    ScriptValue left = evaluate_prefix(e);
    for (;;) {
        const InfixCommand *command = infix_command_named(e->token);
        if (e->is_stuck || !command || command->level < loosest) return left;
        const Str name = advance(e);
        const ScriptValue right = evaluate_level(e, command->level + 1);
        if (!e->is_stuck) left = result_of(e, name, command->run(e->script, command, left, right));
    }
}

// Statements

static bool at_statement_end(const Evaluator *e)
{
    return e->token.length == 0 || str_is(e->token, ";");
}

// Passes over a statement that could not be run. Whatever it assigns at any depth, any array that
// it may change in place, and everything if it calls code, is unknown now.
static void abandon_statement(Evaluator *e)
{
    size_t open = 0;
    while (e->token.length > 0 && (open > 0 || !at_statement_end(e))) {
        const Str token = advance(e);
        if (str_is(token, "{")) open++;
        if (str_is(token, "}") && open > 0) open--;
        if (str_is(token, "call")) map_free(&e->script->variables);
        const ScriptValue *named = map_get(&e->script->variables, token);
        if (str_is(e->token, "=") || (named && named->type == SCRIPT_ARRAY)) {
            assign(e->script, token, (ScriptValue){.type = SCRIPT_NOTHING});
        }
    }
}

// The name that the statement assigns to, consumed with its "=", or an empty string.
static Str take_assigned_name(Evaluator *e)
{
    Evaluator ahead = *e;
    match(&ahead, "private");
    const Str name = advance(&ahead);
    if (name.length == 0 || !is_word_start(name.start[0]) || !match(&ahead, "=")) return STR("");
    *e = ahead;
    return name;
}

// statement = [ [ "private" ] name "=" ] expression
static void run_statement(Evaluator *e)
{
    const Evaluator start = *e;
    const Str name = take_assigned_name(e);
    const ScriptValue value = evaluate_level(e, 1);
    if (!at_statement_end(e)) reject_token(e);

    if (e->is_stuck) {
        e->token = start.token;
        e->rest = start.rest;
        e->is_stuck = false;
        abandon_statement(e);
    } else if (name.length > 0) {
        assign(e->script, name, value);
    }
    e->result.value = name.length > 0 ? (ScriptValue){.type = SCRIPT_NOTHING} : value;
}

ScriptResult script_run(Script *script, Str text)
{
    Evaluator e = {script, .rest = text};
    advance(&e);
    while (e.token.length > 0) {
        if (!match(&e, ";")) run_statement(&e);
    }
    return e.result;
}
