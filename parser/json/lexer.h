// The tokens of JSON, and of what people write in its place. Reading them needs no knowledge of the
// brackets around, so the tokens stay the same however those are fixed.
#ifndef PARSER_JSON_LEXER_H
#define PARSER_JSON_LEXER_H

#include "base/limits.h"
#include "parser/json/json.h"

// How the parts of the JSON parser report.

typedef struct {
    Diagnostics *diagnostics; // NULL to count faults without reporting them
    size_t count;
    const char *latest; // where the last one starts: a place gets no second
    bool is_malformed;
    bool has_stopped; // the rest of the text cannot be read, and the reason has been given
} JsonFaults;

// Returns NULL if nothing was reported, which the diag_ functions accept.
PRINTF_LIKE(4)
Diagnostic *json_fault(JsonFaults *faults, RuleId rule, Str at, const char *format, ...);

// After this nothing more is reported.
void json_stop(JsonFaults *faults);

// Where to report a fault in the gap before the token `next`: at `fault` itself, unless whole lines
// lie between the two, so that a reader would not see what is wrong with it.
Str json_place_before(Str fault, Str next);

// Tokens

typedef enum {
    JSON_TOKEN_END,
    JSON_TOKEN_CLOSE_ARRAY,
    JSON_TOKEN_CLOSE_OBJECT,
    JSON_TOKEN_KEY, // a string or word, and the colon after it
    JSON_TOKEN_OPEN_ARRAY,
    JSON_TOKEN_OPEN_OBJECT,
    JSON_TOKEN_SCALAR,
} JsonTokenKind;

typedef struct {
    JsonTokenKind kind;
    JsonKind scalar; // of a scalar or key
    Str spelling;    // of a key, without its colon
    Str text;        // decoded or fixed; it starts at NULL if the spelling needs neither
    // The first two commas before the token, or NULL. A stray ';', ':' or '=' counts as one.
    const char *commas[2];
    bool is_word;    // it is no JSON at all, and that is not yet reported
    bool is_excused; // it follows a mistake that would explain a wrong comma too
} JsonToken;

typedef struct {
    Arena *arena; // for decoded text
    JsonFaults *faults;
    Str text; // a NUL follows it and is not in it
    const char *at;
    bool is_after_key;
    size_t failed_guesses; // at where a string ends
} JsonLexer;

// Reports the faults in and between tokens, except for words and commas.
void json_lex(JsonLexer *lexer, JsonToken *token);

// The length of the space character at `at` if it is one that JSON does not allow, or 0.
size_t json_odd_space_length(const JsonLexer *lexer, const char *at);

// Skips spaces of any kind within the line.
const char *json_after_blanks(const JsonLexer *lexer, const char *at);

// Whether what comes at `at`, after blanks, can follow a key or a value.
bool json_is_delimited(const JsonLexer *lexer, const char *at);

// Gives `diag`, which may be NULL, the fix of putting `content` in double quotes, if that is safe.
void json_fix_by_quoting(const JsonLexer *lexer, Diagnostic *diag, Str spelling, Str content);

// strings.c. Returns false, having read nothing, unless a quote of some kind is next.
bool json_lex_string(JsonLexer *lexer, JsonToken *token);

// words.c. Reads a number or a literal, or else at least one character as a word.
void json_lex_word(JsonLexer *lexer, JsonToken *token);

// Reports a word that stands for a value or a key, and gives it the meaning that it seems to have.
void json_mend_word(JsonLexer *lexer, JsonToken *token);

static inline bool json_starts_value(JsonTokenKind kind)
{
    return kind >= JSON_TOKEN_OPEN_ARRAY;
}

static inline Str json_rest(const JsonLexer *lexer, const char *at)
{
    return str_between(at, str_end(lexer->text));
}

// Finds the brackets that are missing, surplus or of the wrong kind.

typedef struct {
    const char *at;         // the start of a token
    JsonTokenKind supplied; // the bracket to read before it; JSON_TOKEN_END to drop the token
} JsonRepair;

typedef VEC(JsonRepair) JsonRepairs;

// Reports the mistakes, and returns their repairs in the order of the text. What no small edit
// fixes, such as a file that is cut short, is left to the parser. The caller frees them.
JsonRepairs json_find_repairs(Memory *memory, Str text, JsonFaults *faults);

#endif
