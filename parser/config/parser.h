// What the parts of the class-config parser share.
//
// There are no tokens, because what a character means depends on where it stands: after '=' the
// game takes raw text and only then decides its type. The text has a NUL at its end and no other.
#ifndef PARSER_CONFIG_PARSER_H
#define PARSER_CONFIG_PARSER_H

#include "base/diagnostic.h"
#include "base/map.h"
#include "parser/config/tree.h"
#include "parser/script/script.h"

typedef VEC(CfgEntry) CfgEntries;
typedef VEC(CfgValue) CfgValues;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    CfgFile *file;
    const char *at;
    const char *statement;     // where the one that is being read starts
    const char *next_non_utf8; // or NULL
    Map non_utf8_sources;      // those that have their finding
    Script script;
    CfgEntries entries; // of all open classes, innermost last
    CfgValues items;    // of all open arrays
    VEC(CfgConstant) constants;
    int class_depth;
    int array_depth;
    size_t error_count;
    bool is_recovering;    // nothing has parsed well since the last error
    bool follows_block;    // the last entry was one after which the game skips any number of ';'
    bool follows_fragment; // the last value ends where more was to come, as "2 *" does
    bool has_stopped;

    // For missing macros.
    const size_t *gaps; // see Preprocessed
    size_t gap_count;
    bool is_unsure;          // the statement may use a missing macro, so its syntax is not judged
    const char *last_unsure; // the latest statement that was counted as skipped
    const char *unclosed_until;  // no call that starts before this place is closed on its line
    bool follows_macro;          // the last statement was a macro, or text that only one explains
    size_t loose_macros;         // statements so far that may have opened or closed a class
    bool has_loose_branch;       // see Preprocessed
    ptrdiff_t class_indentation; // of the innermost open class; -1 if there is none to go by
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

// The blanks before `at` on its line, or -1 if anything else stands there.
ptrdiff_t cfg_indentation(const CfgParser *p, const char *at);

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

// Offers a ';' in place of `slip`, which is empty or a ',', if the entry surely ends there.
void cfg_offer_semicolon(const CfgParser *p, Diagnostic *diag, Str slip);

// These start at the value and consume the ';' after it.
CfgValue cfg_parse_scalar_property(CfgParser *p, Str name);
CfgValue cfg_parse_array_property(CfgParser *p, Str name);

// After a missing include. parser.c says which words are taken for its macros.

static inline bool cfg_lacks_macros(const CfgParser *p, const char *at)
{
    return p->gap_count > 0 && at >= p->file->first_gap;
}

// Whether a missing include belongs after `from`, and at or before `to`.
bool cfg_gap_within(const CfgParser *p, const char *from, const char *to);

// Stops judging the statement that is being read, and counts it as skipped.
void cfg_doubt(CfgParser *p);

// The end of the macro, with its arguments, that may stand at `at`; or NULL.
const char *cfg_macro_end(CfgParser *p, const char *at);

// The end of the unquoted scalar or item that comes next, if it may hold a macro; or NULL.
const char *cfg_unexpanded_scalar_end(CfgParser *p);
const char *cfg_unexpanded_item_end(CfgParser *p);

// Whether a macro that is known may have put the name of a missing one into this string.
bool cfg_string_may_hold_macro(const CfgParser *p, Str spelling);

// Skips the rest of a statement if its first word, which has been read, may be a macro.
bool cfg_skip_macro_statement(CfgParser *p, Str word);

// Moves the records from `first` on off a scratch stack and into the arena. NULL if memory ran out.
#define CFG_TAKE_TAIL(p, vec, first) \
    cfg_take_tail(p, (vec)->items, &(vec)->count, first, sizeof *(vec)->items)
void *cfg_take_tail(CfgParser *p, const void *items, size_t *count, size_t first, size_t item_size);

#endif
