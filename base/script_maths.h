// The maths commands of the game's script language, which __EVAL and expressions both draw on.
#ifndef BASE_SCRIPT_MATHS_H
#define BASE_SCRIPT_MATHS_H

#include "base/str.h"

typedef double ScriptFunction(double operand);

// The prefix command of that name, in any letter case, or NULL.
ScriptFunction *script_function_named(Str name);

#endif
