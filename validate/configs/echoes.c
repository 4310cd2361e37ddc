// One mistake gives one finding. This is for the cases that no single pass can see.
#include "validate/configs/checks.h"

#include <stdlib.h>

#include "validate/rules.h"

// Findings that follow from another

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

// Whether two rules judge the same text, and the other one says more about it.
static bool is_outdone(const Diagnostic *finding, const Diagnostic *other)
{
    if (finding->span.source != other->span.source ||
        finding->span.start.line != other->span.start.line)
        return false;
    if (finding->rule == RULE_ADDON_LISTED_CLASS_MISSING)
        return other->rule == RULE_CONFIG_UNKNOWN_CLASS && other->at.start == finding->at.start;
    return finding->rule == RULE_CONFIG_UNPAIRED_BRACKET &&
           (other->rule == RULE_EXPR_UNBALANCED_BRACKET || other->rule == RULE_EXPR_SYNTAX ||
            other->rule == RULE_EXPR_SURPLUS_BRACKET || other->rule == RULE_PP_DROPPED_COMMA);
}

static void drop_outdone(Diagnostics *diagnostics)
{
    Diagnostic **found = diagnostics->found.items;
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (kept > 0 && is_outdone(found[i], found[kept - 1])) continue;
        while (kept > 0 && is_outdone(found[kept - 1], found[i])) kept--;
        found[kept++] = found[i];
    }
    diagnostics->found.count = kept;
}

void drop_echoes(Diagnostics *diagnostics)
{
    drop_outdone(diagnostics);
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

// Tells a mistake in a macro's body from one in its calls: the first shows at every call.

// Recovery from errors can hide a few, so of this many or more a majority is enough.
enum { MANY_CALLS = 8 };

static int compare_addresses(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static int compare_mistakes(const Diagnostic *a, const Diagnostic *b)
{
    if (a->rule != b->rule) return (int)a->rule - (int)b->rule;
    const int by_place = compare_addresses(a->body.text.start, b->body.text.start);
    return by_place != 0 ? by_place : compare_addresses(a->custom_name, b->custom_name);
}

static int compare_for_grouping(const void *left, const void *right)
{
    const Diagnostic *a = *(const Diagnostic *const *)left;
    const Diagnostic *b = *(const Diagnostic *const *)right;
    const int order = compare_mistakes(a, b);
    return order != 0 ? order : compare_addresses(a->body.call_count, b->body.call_count);
}

static bool is_about_syntax(RuleId rule)
{
    return (rule >= RULE_CONFIG_SYNTAX && rule <= RULE_CONFIG_NOT_UTF8) ||
           rule_matches(rule_info(rule), STR("preprocessor"));
}

static bool is_body_to_blame(Diagnostic *const *group, size_t count)
{
    size_t calls = 0;
    bool is_joint = false;
    for (size_t i = 0; i < count; i++) {
        const BodyPlace *body = &group[i]->body;
        if (i == 0 || body->call_count != group[i - 1]->body.call_count) calls += *body->call_count;
        is_joint |= body->is_joint;
    }
    if (count < calls && (count < MANY_CALLS || 2 * count <= calls)) return false;

    const RuleId rule = group[0]->rule;
    if (count > 1 && rule == RULE_CONFIG_ODD_EXTENSION)
        return !is_joint || group[0]->body.is_suffix;
    if (count > 1)
        return !is_joint || is_about_syntax(rule) || rule == RULE_CONFIG_DUPLICATE_MEMBER;
    return !is_joint && is_about_syntax(rule) && rule != RULE_CONFIG_EMPTY_VALUE;
}

static void add_finding_at_body(Diagnostics *diagnostics, Diagnostic *const *group, size_t count,
                                Span body)
{
    Diagnostic *finding = ARENA_NEW(diagnostics->arena, Diagnostic);
    if (!finding || !VEC_PUSH(diagnostics->arena->memory, &diagnostics->found, finding)) return;
    *finding = (Diagnostic){.owner = diagnostics,
                            .rule = group[0]->rule,
                            .custom_name = group[0]->custom_name,
                            .at = body.text,
                            .span = body,
                            .message = "",
                            .at_body = finding};
    for (size_t i = 0; i < count; i++) {
        group[i]->at_body = finding;
        if (group[i]->severity > finding->severity) finding->severity = group[i]->severity;
    }
}

void add_findings_at_bodies(Diagnostics *diagnostics,
                            bool (*is_editable)(const void *context, const Source *source),
                            const void *context)
{
    VEC(Diagnostic *) suspects = {0};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        Diagnostic *finding = diagnostics->found.items[i];
        if (finding->body.call_count) VEC_PUSH(diagnostics->arena->memory, &suspects, finding);
    }
    if (suspects.count > 0)
        qsort(suspects.items, suspects.count, sizeof *suspects.items, compare_for_grouping);

    for (size_t first = 0, count = 0; first < suspects.count; first += count) {
        Diagnostic *const *group = suspects.items + first;
        for (count = 1; first + count < suspects.count; count++) {
            if (compare_mistakes(group[0], group[count]) != 0) break;
        }
        if (!is_body_to_blame(group, count)) continue;
        const Span body = diagnostics_locate(diagnostics, group[0]->body.text);
        if (body.source && is_editable(context, body.source))
            add_finding_at_body(diagnostics, group, count, body);
    }
    VEC_FREE(diagnostics->arena->memory, &suspects);
}

// The first call words the finding, and each lends it its fix.
static bool hand_over_to_body(const void *context, Diagnostic *call)
{
    (void)context;
    Diagnostic *finding = call->at_body;
    if (!finding || finding == call) return false;
    Arena *arena = finding->owner->arena;
    Fix *fix = call->fix ? arena_copy(arena, call->fix, 1, sizeof *fix) : NULL;
    if (fix) {
        fix->next = finding->fix;
        finding->fix = fix;
    }
    if (finding->notes) {
        finding->notes->message = "the first of the calls that show it";
        return true;
    }
    finding->message = call->message;
    finding->label = call->label;
    finding->help = call->help;
    finding->meant = call->meant;
    const DiagnosticNote note = {.span = call->span, .message = "the macro is called here"};
    finding->notes = arena_copy(arena, &note, 1, sizeof note);
    return true;
}

static bool has_no_calls_left(const void *context, Diagnostic *finding)
{
    (void)context;
    return finding->at_body && !finding->notes;
}

void drop_findings_at_calls(Diagnostics *diagnostics)
{
    diagnostics_drop(diagnostics, hand_over_to_body, NULL);
    diagnostics_drop(diagnostics, has_no_calls_left, NULL);
}
