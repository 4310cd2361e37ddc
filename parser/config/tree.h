// A class config as written: nothing is inherited, merged or looked up yet.
// Names and values point into the text that they were read from, which also gives their position.
#ifndef PARSER_CONFIG_TREE_H
#define PARSER_CONFIG_TREE_H

#include "parser/preprocessor/preprocessor.h"

typedef enum {
    CFG_BARE, // its type follows from its text
    CFG_QUOTED,
    CFG_UNEVALUATED, // an __EVAL that needs the running game
    CFG_ARRAY,
    CFG_STORED_INTEGER, // in a binary config: the text is 4 or 8 little-endian bytes
    CFG_STORED_FLOAT,
} CfgValueKind;

// A value that differs from its spelling: it had doubled quotes or joins, or __EVAL made it.
typedef struct {
    Str text;
    Str spelling;
} CfgDerived;

typedef struct CfgValue {
    uint8_t kind; // a CfgValueKind
    bool is_derived;
    bool is_unexpanded; // it may hold a macro of a missing header; an array, if any item may
    uint32_t length;    // in bytes or in items
    union {
        const char *text; // without its quotes
        const CfgDerived *derived;
        const struct CfgValue *items;
    };
} CfgValue;

// Whether it was written as a word, a number or a string, which cfg_text then gives.
static inline bool cfg_is_text(const CfgValue *value)
{
    return value->kind == CFG_BARE || value->kind == CFG_QUOTED;
}

// The same, and the game is sure to read that very text.
static inline bool cfg_is_known_text(const CfgValue *value)
{
    return cfg_is_text(value) && !value->is_unexpanded;
}

typedef enum {
    CFG_PROPERTY,
    CFG_APPEND,   // name[] += {...}
    CFG_SUBTRACT, // name[] -= {...}
    CFG_CLASS,
    CFG_EXTERNAL, // class Name;
    CFG_IMPORT,
    CFG_DELETE,
} CfgEntryKind;

typedef struct {
    const char *name;
    uint16_t name_length;
    uint8_t kind;       // a CfgEntryKind
    bool is_combined;   // made in a merge, from an array and a later config's `+=` or `-=`
    bool is_unexpanded; // its name or its base may be a macro of a missing header
    // Differs between two entries of a body if such a macro may have put a brace between them.
    uint16_t stretch;
    union {
        CfgValue value;
        const struct CfgBody *body;
    };
} CfgEntry;

typedef struct CfgBody {
    Str base; // empty if there is none
    const CfgEntry *entries;
    uint32_t count;
    bool is_damaged;    // a syntax error in it may have cost an entry
    bool is_incomplete; // a missing header may have given it more entries
    bool is_outdented;  // its '}' stands further left than its 'class'
} CfgBody;

typedef struct {
    Str name;
    int32_t value;
} CfgConstant;

typedef struct {
    const Source *source;
    Str text; // what names and values point into
    CfgBody root;
    const CfgConstant *constants; // from enums
    size_t constant_count;
    bool is_malformed;         // its braces do not pair up, or reading stopped early
    const char *first_gap;     // where in `text` the first missing include belongs, or NULL
    bool may_lack_classes;     // text that may have named one was skipped after an error
    size_t skipped_statements; // not checked, since they may use a macro of a missing header
    const Origins *origins;    // NULL unless it was preprocessed to its end
    const Guess *guesses;
    size_t guess_count;
} CfgFile;

typedef enum { CFG_INTEGER, CFG_FLOAT, CFG_STRING } CfgScalarType;

typedef struct {
    CfgScalarType type;
    int64_t integer;
    float real; // set for integers too
    Str text;
} CfgScalar;

static inline Str cfg_name(const CfgEntry *entry)
{
    return (Str){entry->name, entry->name_length};
}

static inline bool cfg_has_value(const CfgEntry *entry)
{
    return entry->kind <= CFG_SUBTRACT;
}

static inline bool cfg_is_array(const CfgEntry *entry)
{
    return cfg_has_value(entry) && entry->value.kind == CFG_ARRAY;
}

// None of these three takes an array.
Str cfg_text(const CfgValue *value);
Str cfg_spelling(const CfgValue *value);
CfgScalar cfg_scalar(const CfgValue *value);

// The same type and value; strings are compared as characters. Arrays are allowed.
bool cfg_values_equal(const CfgValue *a, const CfgValue *b);

// Whether JSON can hold all of its text.
bool cfg_value_is_utf8(const CfgValue *value);

// The first entry of `a` that `b` does not have the same of in the same place, or NULL.
// If `b` merely has more, its first further entry.
const CfgEntry *cfg_first_difference(const CfgBody *a, const CfgBody *b);

// The body's own entry of that name, by a plain search. `body` may be NULL.
const CfgEntry *cfg_own_entry(const CfgBody *body, const char *name);

// The same for a class with a body.
const CfgBody *cfg_own_class(const CfgBody *body, const char *name);

// Where to point for an entry's value: at a scalar itself, otherwise at the name.
Str cfg_value_place(const CfgEntry *entry);

#endif
