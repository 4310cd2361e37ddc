// What the parts of the class-config parser share.
//
// There are no tokens, because what a character means depends on where it stands: after '=' the
// game takes raw text and only then decides its type. The text has a NUL at its end and no other.
#ifndef PARSER_CONFIG_PARSER_H
#define PARSER_CONFIG_PARSER_H

#include "base/diagnostic.h"
#include "parser/config/tree.h"
#include "parser/script/script.h"

typedef VEC(CfgEntry) CfgEntries;
typedef VEC(CfgValue) CfgValues;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    CfgFile *file;
    const char *at;
    const char *first_gap;     // syntax is not judged from here on; see Preprocessed
    const char *next_non_utf8; // or NULL
    Script script;
    CfgEntries entries; // of all open classes, innermost last
    CfgValues items;    // of all open arrays
    VEC(CfgConstant) constants;
    int class_depth;
    int array_depth;
    size_t error_count;
    bool is_recovering; // nothing has parsed well since the last error
    bool follows_block; // the last entry was one after which the game skips any number of ';'
    bool has_stopped;
} CfgParser;

static inline void skip_space(CfgParser *p)
{
    while (is_space(*p->at)) p->at++;
}

static inline const char *after_blanks(const char *at)
{
    while (is_blank(*at)) at++;
    return at;
}

static inline const char *after_space(const char *at)
{
    while (is_space(*at)) at++;
    return at;
}

static inline Str word_at(const char *at)
{
    const char *end = at;
    while (is_word_part(*end)) end++;
    return str_between(at, end);
}

// Consumes `symbol` and any space before it, if it comes next.
static inline bool match(CfgParser *p, char symbol)
{
    const char *next = after_space(p->at);
    if (*next == symbol) p->at = next + 1;
    return *next == symbol;
}

// An error, which damages the class being read; and a finding that does not.
PRINTF_LIKE(4) Diagnostic *cfg_error(CfgParser *p, RuleId rule, Str at, const char *format, ...);
PRINTF_LIKE(4) Diagnostic *cfg_remark(CfgParser *p, RuleId rule, Str at, const char *format, ...);

// Reports that `wanted` should come next, and says what does.
Diagnostic *cfg_expected(CfgParser *p, const char *wanted);

// Reports that nesting has reached the limit, and stops.
void cfg_stop_too_deep(CfgParser *p, const char *what);

// Gives up on the rest of the text.
void cfg_stop(CfgParser *p);

// Recovery: moves past the next ';' or line break outside braces, or up to an unmatched '}'.
void cfg_skip_entry(CfgParser *p);

// Whether a new entry seems to start at `at`.
bool cfg_entry_starts(const char *at);

// The end of the parenthesis that opens at `at`, minding script strings. NULL if it is not closed
// on its line.
const char *cfg_closing_parenthesis(const char *at);

// These start at the value and consume the ';' after it.
CfgValue cfg_parse_scalar_property(CfgParser *p, Str name);
CfgValue cfg_parse_array_property(CfgParser *p, Str name);

// Moves the records from `first` on off a scratch stack and into the arena. NULL if memory ran out.
#define CFG_TAKE_TAIL(p, vec, first) \
    cfg_take_tail(p, (vec)->items, &(vec)->count, first, sizeof *(vec)->items)
void *cfg_take_tail(CfgParser *p, const void *items, size_t *count, size_t first, size_t item_size);

#endif
