// Reports why analysis/ or output/ gave no answer.
#ifndef CLI_REFUSAL_H
#define CLI_REFUSAL_H

#include "analysis/refusal.h"
#include "cli/command.h"
#include "cli/console.h"

// Returns the status to end with.
static inline ExitStatus report_refusal(const Arguments *arguments, const Refusal *refusal)
{
    if (refusal->kind == REFUSAL_MALFORMED) return usage_error(arguments, "%s", refusal->message);
    if (refusal->message) complain("%s", refusal->message);
    return refusal->kind == REFUSAL_FAULTY_INPUT ? STATUS_FAULTY_INPUT : STATUS_CANNOT_WORK;
}

#endif
