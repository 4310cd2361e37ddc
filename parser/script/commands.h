// The script commands that can be worked out without the game.
#ifndef PARSER_SCRIPT_COMMANDS_H
#define PARSER_SCRIPT_COMMANDS_H

#include "parser/script/script.h"

// Each command gives SCRIPT_NOTHING for operands that it cannot take.
typedef ScriptValue PrefixCommand(Script *script, ScriptValue operand);

typedef struct InfixCommand {
    const char *name;
    int level; // higher binds tighter, from 1
    ScriptValue (*run)(Script *script, const struct InfixCommand *self, ScriptValue left,
                       ScriptValue right);
} InfixCommand;

// NULL if there is none of that name.
PrefixCommand *prefix_command_named(Str name);
const InfixCommand *infix_command_named(Str name);

static inline ScriptValue script_number(float number)
{
    return (ScriptValue){SCRIPT_NUMBER, .number = number};
}

static inline ScriptValue script_bool(bool is_true)
{
    return (ScriptValue){SCRIPT_BOOL, .number = is_true ? 1.0F : 0.0F};
}

// These count against the script's limit, and give SCRIPT_NOTHING past it.
ScriptValue script_take_string(Script *script, Buffer *text);
ScriptValue script_array(Script *script, const ScriptValue *items, size_t count);

#endif
