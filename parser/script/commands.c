#include "parser/script/commands.h"

#include <math.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"

static const ScriptValue nothing = {.type = SCRIPT_NOTHING};

static bool spend(Script *script, size_t bytes)
{
    const bool is_affordable = bytes <= script->bytes_left;
    script->bytes_left = is_affordable ? script->bytes_left - bytes : 0;
    return is_affordable;
}

ScriptValue script_take_string(Script *script, Buffer *text)
{
    if (spend(script, text->count)) {
        return (ScriptValue){SCRIPT_STRING, .text = buffer_finish(text, script->arena)};
    }
    buffer_free(text);
    return nothing;
}

ScriptValue script_array(Script *script, const ScriptValue *items, size_t count)
{
    uint32_t depth = 0;
    for (size_t i = 0; i < count; i++) depth = items[i].depth > depth ? items[i].depth : depth;
    if (depth == LIMIT_NESTING || !spend(script, count * sizeof *items)) return nothing;

    const ScriptValue *copy = arena_copy(script->arena, items, count, sizeof *items);
    if (!copy) return nothing;
    return (ScriptValue){SCRIPT_ARRAY, .items = copy, .count = (uint32_t)count, .depth = depth + 1};
}

// Text

// Six digits, and an exponent of three digits from a million on, as the game prints numbers.
static void append_number(Buffer *out, float number)
{
    const NumberText rounded = number_format_rounded((double)number, 6);
    double magnitude = 0;
    if (!number_parse_double(str_from(rounded.text), &magnitude) || fabs(magnitude) < 1e6) {
        buffer_append(out, str_from(rounded.text));
        return;
    }
    int exponent = 0;
    for (; fabs(magnitude) >= 10; exponent++) magnitude /= 10;
    buffer_format(out, "%se+%03d", number_format_rounded(magnitude, 6).text, exponent);
}

static void append_quoted(Buffer *out, Str text)
{
    buffer_push(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        buffer_repeat(out, text.start[i], text.start[i] == '"' ? 2 : 1);
    }
    buffer_push(out, '"');
}

// Stops early once the text is past what the script may still make.
static void append_value(const Script *script, Buffer *out, ScriptValue value, bool quotes_strings)
{
    if (out->count > script->bytes_left || out->memory->exhausted) return;
    switch (value.type) {
    case SCRIPT_NOTHING: break;
    case SCRIPT_NUMBER: append_number(out, value.number); break;
    case SCRIPT_BOOL: buffer_append(out, value.number != 0 ? STR("true") : STR("false")); break;
    case SCRIPT_STRING: (quotes_strings ? append_quoted : buffer_append)(out, value.text); break;
    case SCRIPT_ARRAY:
        buffer_push(out, '[');
        for (size_t i = 0; i < value.count; i++) {
            if (i > 0) buffer_push(out, ',');
            append_value(script, out, value.items[i], true);
        }
        buffer_push(out, ']');
        break;
    }
}

static ScriptValue run_str(Script *script, ScriptValue operand)
{
    Buffer text = {.memory = script->arena->memory};
    append_value(script, &text, operand, true);
    return script_take_string(script, &text);
}

Str script_value_text(Script *script, ScriptValue value)
{
    if (value.type == SCRIPT_STRING) return value.text;
    if (value.type != SCRIPT_NUMBER) return run_str(script, value).text;
    const char *text = arena_string(script->arena, str_from(number_format(value.number).text));
    return text ? str_from(text) : (Str){0};
}

// format ["%1 of %2", a, b]
static ScriptValue run_format(Script *script, ScriptValue list)
{
    if (list.type != SCRIPT_ARRAY || list.count == 0 || list.items[0].type != SCRIPT_STRING) {
        return nothing;
    }
    Str rest = list.items[0].text;
    if (!spend(script, rest.length)) return nothing;
    Buffer text = {.memory = script->arena->memory};
    while (rest.length > 0) {
        buffer_append(&text, str_cut(&rest, '%'));
        size_t index = 0;
        for (; rest.length > 0 && is_digit(rest.start[0]); rest = str_skip(rest, 1)) {
            if (index < list.count) index = index * 10 + (size_t)(rest.start[0] - '0');
        }
        if (index > 0 && index < list.count) append_value(script, &text, list.items[index], false);
    }
    return script_take_string(script, &text);
}

static ScriptValue change_case(Script *script, ScriptValue operand, char from, char to)
{
    if (operand.type != SCRIPT_STRING || operand.text.length > script->bytes_left) return nothing;
    Buffer text = {.memory = script->arena->memory};
    for (size_t i = 0; i < operand.text.length; i++) {
        const char c = operand.text.start[i];
        buffer_push(&text, (char)(c >= from && c < from + 26 ? c - from + to : c));
    }
    return script_take_string(script, &text);
}

static ScriptValue run_to_upper(Script *script, ScriptValue operand)
{
    return change_case(script, operand, 'a', 'A');
}

static ScriptValue run_to_lower(Script *script, ScriptValue operand)
{
    return change_case(script, operand, 'A', 'a');
}

static ScriptValue run_parse_number(Script *script, ScriptValue operand)
{
    if (operand.type == SCRIPT_BOOL) return script_number(operand.number);
    if (operand.type != SCRIPT_STRING || !spend(script, operand.text.length)) return nothing;
    Str text = str_trim(operand.text);
    const size_t sign = str_starts_with(text, STR("-")) || str_starts_with(text, STR("+"));
    text.length = sign + number_scan(str_skip(text, sign));
    float number = 0;
    number_parse_float(text, &number);
    return script_number(number);
}

// Other prefix commands

static ScriptValue run_count(Script *script, ScriptValue operand)
{
    (void)script;
    if (operand.type == SCRIPT_STRING) return script_number((float)operand.text.length);
    return operand.type == SCRIPT_ARRAY ? script_number((float)operand.count) : nothing;
}

static ScriptValue run_negate(Script *script, ScriptValue operand)
{
    (void)script;
    return operand.type == SCRIPT_NUMBER ? script_number(-operand.number) : nothing;
}

static ScriptValue run_plus(Script *script, ScriptValue operand)
{
    (void)script;
    return operand.type == SCRIPT_NUMBER || operand.type == SCRIPT_ARRAY ? operand : nothing;
}

static ScriptValue run_not(Script *script, ScriptValue operand)
{
    (void)script;
    return operand.type == SCRIPT_BOOL ? script_bool(operand.number == 0) : nothing;
}

static const struct {
    const char *name;
    PrefixCommand *run;
} prefix_commands[] = {
    {"-", run_negate},
    {"+", run_plus},
    {"!", run_not},
    {"not", run_not},
    {"str", run_str},
    {"format", run_format},
    {"count", run_count},
    {"toUpper", run_to_upper},
    {"toUpperANSI", run_to_upper},
    {"toLower", run_to_lower},
    {"toLowerANSI", run_to_lower},
    {"parseNumber", run_parse_number},
};

PrefixCommand *prefix_command_named(Str name)
{
    for (size_t i = 0; i < COUNT_OF(prefix_commands); i++) {
        if (str_is(name, prefix_commands[i].name)) return prefix_commands[i].run;
    }
    return NULL;
}

// Infix commands

static bool is(const InfixCommand *command, const char *name)
{
    return strcmp(command->name, name) == 0;
}

static bool both_are(ScriptType type, ScriptValue left, ScriptValue right)
{
    return left.type == type && right.type == type;
}

static float arithmetic(const InfixCommand *command, float a, float b)
{
    if (is(command, "+")) return a + b;
    if (is(command, "-")) return a - b;
    if (is(command, "*")) return a * b;
    if (is(command, "/")) return a / b;
    if (is(command, "^")) return maths_pow(a, b);
    if (is(command, "min")) return fminf(a, b);
    if (is(command, "max")) return fmaxf(a, b);
    return is(command, "atan2") ? (float)maths_atan2((double)a, (double)b) : fmodf(a, b);
}

static ScriptValue run_arithmetic(Script *script, const InfixCommand *self, ScriptValue left,
                                  ScriptValue right)
{
    (void)script;
    if (!both_are(SCRIPT_NUMBER, left, right)) return nothing;
    const float result = arithmetic(self, left.number, right.number);
    return isfinite(result) ? script_number(result) : nothing;
}

static ScriptValue run_add(Script *script, const InfixCommand *self, ScriptValue left,
                           ScriptValue right)
{
    const bool are_arrays = both_are(SCRIPT_ARRAY, left, right);
    if (!are_arrays && !both_are(SCRIPT_STRING, left, right)) {
        return run_arithmetic(script, self, left, right);
    }
    if (script->bytes_left == 0) return nothing;
    Buffer joined = {.memory = script->arena->memory};
    if (!are_arrays) {
        buffer_append(&joined, left.text);
        buffer_append(&joined, right.text);
        return script_take_string(script, &joined);
    }
    const size_t count = (size_t)left.count + right.count;
    ScriptValue *items = memory_resize(joined.memory, NULL, count, sizeof *items);
    if (!items) return nothing;
    memcpy(items, left.items, left.count * sizeof *items);
    memcpy(items + left.count, right.items, right.count * sizeof *items);
    const ScriptValue array = script_array(script, items, count);
    memory_free(joined.memory, items);
    return array;
}

static ScriptValue run_equality(Script *script, const InfixCommand *self, ScriptValue left,
                                ScriptValue right)
{
    if (left.type != right.type || left.type == SCRIPT_ARRAY) return nothing;
    if (!spend(script, left.text.length)) return nothing;
    const bool is_equal = left.number == right.number && str_equal_nocase(left.text, right.text);
    return script_bool(is_equal == is(self, "=="));
}

static ScriptValue run_order(Script *script, const InfixCommand *self, ScriptValue left,
                             ScriptValue right)
{
    (void)script;
    if (!both_are(SCRIPT_NUMBER, left, right)) return nothing;
    if (left.number == right.number) return script_bool(self->name[1] == '=');
    return script_bool((left.number < right.number) == (self->name[0] == '<'));
}

static ScriptValue run_logic(Script *script, const InfixCommand *self, ScriptValue left,
                             ScriptValue right)
{
    (void)script;
    if (!both_are(SCRIPT_BOOL, left, right)) return nothing;
    const bool needs_both = is(self, "&&") || is(self, "and");
    return script_bool(left.number + right.number >= (needs_both ? 2.0F : 1.0F));
}

static ScriptValue run_select(Script *script, const InfixCommand *self, ScriptValue left,
                              ScriptValue right)
{
    (void)script;
    (void)self;
    const bool is_index = right.type == SCRIPT_NUMBER || right.type == SCRIPT_BOOL;
    const float index = nearbyintf(right.number);
    if (left.type != SCRIPT_ARRAY || !is_index) return nothing;
    return index >= 0 && index < (float)left.count ? left.items[(size_t)index] : nothing;
}

static ScriptValue run_join_string(Script *script, const InfixCommand *self, ScriptValue left,
                                   ScriptValue right)
{
    (void)self;
    if (left.type != SCRIPT_ARRAY || right.type != SCRIPT_STRING) return nothing;
    if (!spend(script, left.count)) return nothing;
    Buffer text = {.memory = script->arena->memory};
    for (size_t i = 0; i < left.count; i++) {
        if (i > 0) append_value(script, &text, right, false);
        append_value(script, &text, left.items[i], false);
    }
    return script_take_string(script, &text);
}

static const InfixCommand infix_commands[] = {
    {"||", 1, run_logic},       {"or", 1, run_logic},       {"&&", 2, run_logic},
    {"and", 2, run_logic},      {"==", 3, run_equality},    {"!=", 3, run_equality},
    {"<", 3, run_order},        {"<=", 3, run_order},       {">", 3, run_order},
    {">=", 3, run_order},       {"select", 4, run_select},  {"joinString", 4, run_join_string},
    {"+", 5, run_add},          {"-", 5, run_arithmetic},   {"min", 5, run_arithmetic},
    {"max", 5, run_arithmetic}, {"*", 6, run_arithmetic},   {"/", 6, run_arithmetic},
    {"%", 6, run_arithmetic},   {"mod", 6, run_arithmetic}, {"atan2", 6, run_arithmetic},
    {"^", 7, run_arithmetic},   {"#", 8, run_select},
};

const InfixCommand *infix_command_named(Str name)
{
    for (size_t i = 0; i < COUNT_OF(infix_commands); i++) {
        if (str_is(name, infix_commands[i].name)) return &infix_commands[i];
    }
    return NULL;
}
