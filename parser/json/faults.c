#include "parser/json/faults.h"

#include "base/limits.h"

Diagnostic *json_fault(JsonFaults *faults, RuleId rule, Str at, const char *format, ...)
{
    if (faults->has_stopped || at.start == faults->latest) return NULL;
    faults->latest = at.start;
    faults->count++;
    if (!faults->diagnostics) return NULL;
    if (faults->count == LIMIT_SYNTAX_ERRORS + 1) {
        diag_report(faults->diagnostics, RULE_INPUT_LIMIT, at,
                    "there are more syntax errors than the limit of %d; the rest are not listed",
                    LIMIT_SYNTAX_ERRORS);
    }
    if (faults->count > LIMIT_SYNTAX_ERRORS) return NULL;

    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(faults->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diag;
}

void json_stop(JsonFaults *faults)
{
    faults->has_stopped = true;
    faults->is_malformed = true;
}

Str json_place_before(Str fault, Str next)
{
    Str gap = str_between(str_end(fault), next.start);
    str_cut(&gap, '\n');
    return next.length > 0 && str_contains(gap, '\n') ? next : fault;
}
