// As much of the game's script language as configs use, in __EVAL, __EXEC and numbers written as
// text: arithmetic, strings, arrays, variables and common commands.
#ifndef PARSER_SCRIPT_SCRIPT_H
#define PARSER_SCRIPT_SCRIPT_H

#include "base/buffer.h"
#include "base/map.h"

typedef enum { SCRIPT_NOTHING, SCRIPT_NUMBER, SCRIPT_BOOL, SCRIPT_STRING, SCRIPT_ARRAY } ScriptType;

typedef struct ScriptValue {
    ScriptType type;
    float number; // a boolean is 0 or 1
    Str text;
    const struct ScriptValue *items;
    uint32_t count;
    uint32_t depth; // of arrays within arrays
} ScriptValue;

// The variables that one config's scripts share.
typedef struct {
    Arena *arena;
    Map variables;
    size_t bytes_left;
} Script;

typedef struct {
    ScriptValue value; // of the last statement
    // NULL if all was worked out. Otherwise why not, as words that follow the quoted `obstacle`.
    const char *reason;
    Str obstacle;
} ScriptResult;

Script script_new(Arena *arena);
void script_free(Script *script);

// `name` must outlive the script.
void script_set_number(Script *script, Str name, float number);

// Runs statements. One that cannot be worked out unsets what it would have assigned, and the rest
// still run. Values and names may point into `text`.
ScriptResult script_run(Script *script, Str text);

// The text that a config stores for a value. Numbers keep all their digits.
Str script_value_text(Script *script, ScriptValue value);

#endif
