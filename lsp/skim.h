// Reads the statements of a class config from its text alone, however unfinished that is. Unlike
// the parser, it takes a macro call for a name, knows where a class ends, and reports nothing.
#ifndef LSP_SKIM_H
#define LSP_SKIM_H

#include "base/str.h"

typedef enum {
    SKIM_END,
    SKIM_CLASS, // up to its '{'
    SKIM_BRACE, // any other '{' between statements, as of an enum
    SKIM_CLOSE, // the '}' of either
    SKIM_DECLARATION,
    SKIM_PROPERTY,
    SKIM_MACRO, // a #define
    SKIM_IF,    // or #ifdef or #ifndef
    SKIM_ELSE,
    SKIM_ENDIF,
} StatementKind;

typedef struct {
    StatementKind kind;
    Str whole;
    Str name;
    Str detail;   // a base or a value; or empty
    bool is_open; // the text ends within this property's value
} Statement;

// Takes the next statement off `rest`.
Statement skim_next(Str *rest);

#endif
