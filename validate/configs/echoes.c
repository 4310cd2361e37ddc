// One mistake gives one finding. This is for the cases that no single pass can see.
#include "validate/configs/checks.h"
#include "validate/rules.h"

static bool has_echoes(const Diagnostic *finding)
{
    const RuleId rule = finding->rule;
    return rule == RULE_PP_DROPPED_COMMA || rule == RULE_PP_ARGUMENT_COUNT ||
           rule == RULE_AMBIENT_WRONG_TYPE;
}

static bool is_echo(const Diagnostic *finding, const Diagnostic *cause)
{
    if (!cause || has_echoes(finding) || finding->span.source != cause->span.source) return false;
    if (cause->rule == RULE_PP_ARGUMENT_COUNT)
        return str_encloses(cause->span.text, finding->span.text);
    if (finding->span.start.line != cause->span.start.line) return false;
    if (cause->rule == RULE_AMBIENT_WRONG_TYPE) {
        return finding->severity < SEVERITY_ERROR &&
               rule_matches(rule_info(finding->rule), STR("config"));
    }
    // Whether today's game drops the comma is not known, so what would follow from it is no error.
    return rule_matches(rule_info(finding->rule), STR("expr"));
}

void drop_echoes(Diagnostics *diagnostics)
{
    Diagnostic **found = diagnostics->found.items;
    const Diagnostic *cause = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (has_echoes(found[i])) {
            cause = found[i];
            while (kept > 0 && is_echo(found[kept - 1], cause)) kept--;
        }
        if (!is_echo(found[i], cause)) found[kept++] = found[i];
    }
    diagnostics->found.count = kept;
}
