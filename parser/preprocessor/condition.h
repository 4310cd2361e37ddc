// The conditions of #if, which are far simpler than C's.
#ifndef PARSER_PREPROCESSOR_CONDITION_H
#define PARSER_PREPROCESSOR_CONDITION_H

#include "parser/preprocessor/expander.h"

// A condition that cannot be decided is reported, recorded as a guess and taken as false.
bool condition_holds(Expander *expander, OutlinePart directive);

// The path between the quotes or angle brackets that `text` starts with after any filler.
// Its start is NULL if there is none.
Str enclosed_path(Str text);

#endif
