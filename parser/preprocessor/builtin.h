// The macros that the game defines itself.
#ifndef PARSER_PREPROCESSOR_BUILTIN_H
#define PARSER_PREPROCESSOR_BUILTIN_H

#include "base/str.h"

typedef enum {
    BUILTIN_NONE,
    BUILTIN_ON,  // 1 in every build of the game
    BUILTIN_OFF, // undefined, except in a debug or diagnostic build
    BUILTIN_LINE,
    BUILTIN_FILE,
    BUILTIN_FILE_NAME,
    BUILTIN_FILE_SHORT,
    BUILTIN_COUNTER,
    BUILTIN_COUNTER_RESET,
    BUILTIN_MAJOR_VERSION,
    BUILTIN_MINOR_VERSION, // this and the next change with each update of the game
    BUILTIN_BUILD,
    BUILTIN_VA_OPT, // this and the next three have a meaning only in a variadic macro
    BUILTIN_VA_OPT_INV,
    BUILTIN_VA_SELECT,
    BUILTIN_VA_APPLY,
    BUILTIN_RUNTIME, // only the running game knows its value
} Builtin;

Builtin builtin_named(Str name);

#endif
