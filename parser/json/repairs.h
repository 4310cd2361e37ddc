// Finds the brackets that are missing, surplus or of the wrong kind.
#ifndef PARSER_JSON_REPAIRS_H
#define PARSER_JSON_REPAIRS_H

#include "parser/json/lexer.h"

typedef struct {
    const char *at;         // the start of a token
    JsonTokenKind supplied; // the bracket to read before it; JSON_TOKEN_END to drop the token
} JsonRepair;

typedef VEC(JsonRepair) JsonRepairs;

// Reports the mistakes, and returns their repairs in the order of the text. What no small edit
// fixes, such as a file that is cut short, is left to the parser. The caller frees them.
JsonRepairs json_find_repairs(Memory *memory, Str text, JsonFaults *faults);

#endif
