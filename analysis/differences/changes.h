// What differs in effect between two versions of an input, whatever their kind.
#ifndef ANALYSIS_DIFFERENCES_CHANGES_H
#define ANALYSIS_DIFFERENCES_CHANGES_H

#include "analysis/refusal.h"
#include "base/number.h"

typedef enum {
    DATUM_ABSENT,
    DATUM_NUMBER,
    DATUM_NO_LIMIT, // of a cap or a count
    DATUM_STRING,
    DATUM_LIST,
    DATUM_SUMMARY, // our own words for something larger, such as a class or a patrol
} DatumKind;

// One side of a change. Equal numbers have equal texts, which a NUL follows.
typedef struct Datum {
    DatumKind kind;
    Str text; // of a number, a string or a summary
    const struct Datum *items;
    size_t count;
} Datum;

typedef struct {
    const char *holder; // the path of what has the value, as "A >> B"; "" at the top
    Str name;
    Datum old, new;
    const char *cause; // the path of the change that this one is inherited from; or NULL
} Change;

// Start one as (Changes){.arena = refusal->arena, .refusal = refusal}. It points into the projects.
typedef struct {
    Arena *arena;
    Refusal *refusal;
    VEC(Change) list;
    VEC(const char *) notes; // what else a reader should know; users' text in them is not escaped
    bool is_refused;
} Changes;

void changes_free(Changes *changes);

// For those that compare

// Whether to give up: a limit is passed, or memory has run out.
bool changes_have_ended(const Changes *changes);

// Adds it, unless its two sides are equal. Returns whether they differ.
bool changes_compare(Changes *changes, Change change);

PRINTF_LIKE(2) void changes_note(Changes *changes, const char *format, ...);

// Each of these is empty if memory ran out.
const char *change_path(Arena *arena, const char *holder, Str name);
PRINTF_LIKE(2) Str changes_format(const Changes *changes, const char *format, ...);

Datum datum_integer(const Changes *changes, int64_t number);
Datum datum_float(const Changes *changes, float number);

static inline Datum datum_string(Str text)
{
    return (Datum){.kind = DATUM_STRING, .text = text};
}

static inline Datum datum_summary(Str text)
{
    return (Datum){.kind = DATUM_SUMMARY, .text = text};
}

bool datum_equal(const Datum *a, const Datum *b);

#endif
