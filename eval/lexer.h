// The tokens of a Simple Expression, and what each operator means.
#ifndef EVAL_LEXER_H
#define EVAL_LEXER_H

#include "eval/expr.h"

// How tightly an infix operator binds. All levels group from the left.
typedef enum {
    LEVEL_NONE,
    LEVEL_COMPARISON,
    LEVEL_RANGE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
} ExprLevel;

typedef struct {
    const char *spelling;
    ExprLevel level;
    ExprKind kind;
    float (*fold)(float left, float right); // set for script commands, which need constants
    const char *instead;                    // advice for where the operator cannot be used
} ExprOperator;

typedef enum { TOKEN_END, TOKEN_NUMBER, TOKEN_WORD, TOKEN_SYMBOL } ExprTokenKind;

typedef struct {
    ExprTokenKind kind;
    Str text;
    float number;
    const ExprOperator *infix; // or NULL; LEVEL_NONE marks one that the language lacks
} ExprToken;

// Takes the next token off `rest`. Any character that starts no other token is a symbol.
ExprToken expr_next_token(Str *rest);

// The node kind of a prefix operator word, or EXPR_VARIABLE for any other word.
ExprKind expr_prefix_kind(Str word);

// The operator word that `word` is a likely misspelling of, or an empty string.
Str expr_suggest_operator(Str word);

#endif
