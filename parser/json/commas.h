// Judges the commas before a token.
#ifndef PARSER_JSON_COMMAS_H
#define PARSER_JSON_COMMAS_H

#include "parser/json/lexer.h"

// Between two items or members. `previous` is the last token of the first.
void json_expect_comma(JsonFaults *faults, Str previous, const JsonToken *token);

// Anywhere else.
void json_expect_no_comma(JsonFaults *faults, const JsonToken *token);

#endif
