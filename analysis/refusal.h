// Why a question has no answer, for the front end to show in its own way.
#ifndef ANALYSIS_REFUSAL_H
#define ANALYSIS_REFUSAL_H

#include <muster/runtime.h>

#include "base/arena.h"

typedef enum {
    REFUSAL_OUT_OF_MEMORY,        // it has no message: the Memory's owner reports that
    REFUSAL_CANCELLED,            // by an observer; it has no message either
    REFUSAL_MALFORMED,            // the question is not written as it should be
    REFUSAL_UNANSWERABLE,         // the input lacks what it asks about
    REFUSAL_SEVERAL_PATROL_FILES, // the user must name one
    REFUSAL_FAULTY_INPUT,
    REFUSAL_HAS_ERRORS, // the project's diagnostics say which
} RefusalKind;

// Start one as (Refusal){.arena = arena}. A function that takes one returns false if it has no
// answer, and leaves it untouched if memory ran out.
typedef struct {
    Arena *arena;
    RefusalKind kind;
    const char *message; // it may quote users' text, which is not escaped
} Refusal;

// Returns false, for the caller to return.
PRINTF_LIKE(3)
static inline bool refuse(Refusal *refusal, RefusalKind kind, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    refusal->message = arena_vformat(refusal->arena, format, values);
    va_end(values);
    refusal->kind = refusal->message ? kind : REFUSAL_OUT_OF_MEMORY;
    return false;
}

// The same for a call of the runtime that failed.
static inline bool refuse_status(Refusal *refusal, muster_status status)
{
    if (status != MUSTER_OUT_OF_MEMORY)
        return refuse(refusal, REFUSAL_UNANSWERABLE, "%s", muster_status_text(status));
    refusal->arena->memory->exhausted = true;
    return false;
}

#endif
