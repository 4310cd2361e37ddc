// One mistake gives one finding. This is for the cases that no single pass can see.
#include "validate/checks.h"
#include "validate/rules.h"

static bool spoils_its_call(const Diagnostic *finding)
{
    return finding->rule == RULE_PP_DROPPED_COMMA || finding->rule == RULE_PP_ARGUMENT_COUNT;
}

static bool is_echo(const Diagnostic *finding, const Diagnostic *cause)
{
    if (!cause || spoils_its_call(finding) || finding->span.source != cause->span.source)
        return false;
    if (cause->rule == RULE_PP_ARGUMENT_COUNT)
        return str_encloses(cause->span.text, finding->span.text);
    // Whether today's game drops the comma is not known, so what would follow from it is no error.
    return finding->span.start.line == cause->span.start.line &&
           rule_matches(rule_info(finding->rule), STR("expr"));
}

void drop_echoes(Diagnostics *diagnostics)
{
    Diagnostic **found = diagnostics->found.items;
    const Diagnostic *cause = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (spoils_its_call(found[i])) {
            cause = found[i];
            while (kept > 0 && is_echo(found[kept - 1], cause)) kept--;
        }
        if (!is_echo(found[i], cause)) found[kept++] = found[i];
    }
    diagnostics->found.count = kept;
}
