// The tokens of .map and .shader files, and of the entities in a .bsp. Comments are those of
// q3map2: /* */, and to the end of the line from //, from ; and from a # that starts a word.
#ifndef PARSER_MAP_TOKENS_H
#define PARSER_MAP_TOKENS_H

#include "base/str.h"

typedef enum {
    MAP_TOKEN_END,
    MAP_TOKEN_WORD,        // up to white space, so a brace within a word is part of it
    MAP_TOKEN_STRING,      // in double quotes, without escapes
    MAP_TOKEN_OPEN_STRING, // the rest of a line on which the quote is not closed
} MapTokenKind;

typedef struct {
    MapTokenKind kind;
    bool starts_line;
    Str text; // with its quotes
} MapToken;

typedef struct {
    MapToken token;
    Str previous;
    const char *end;
    bool has_long_strings; // any may go on over line ends, and not only one that ends a line
} MapLexer;

// At the first token.
MapLexer map_lexer_new(Str text, bool has_long_strings);

// Returns the text of the token that it leaves.
Str map_lexer_advance(MapLexer *lexer);

// The token after this one.
static inline MapToken map_lexer_peek(const MapLexer *lexer)
{
    MapLexer ahead = *lexer;
    map_lexer_advance(&ahead);
    return ahead.token;
}

static inline bool map_lexer_at(const MapLexer *lexer, char c)
{
    return lexer->token.text.length == 1 && lexer->token.text.start[0] == c;
}

static inline bool map_lexer_match(MapLexer *lexer, char c)
{
    if (!map_lexer_at(lexer, c)) return false;
    map_lexer_advance(lexer);
    return true;
}

// Leaves the token, and whatever else is on its line.
void map_lexer_skip_line(MapLexer *lexer);

// A word, or what is between a string's quotes.
static inline Str map_token_value(MapToken token)
{
    return token.kind == MAP_TOKEN_STRING ? (Str){token.text.start + 1, token.text.length - 2}
                                          : token.text;
}

#endif
