#include "parser/text.h"

#include <assert.h>

#include "base/unicode.h"

Diagnostic *text_report_unreadable(Diagnostics *diagnostics, RuleId binary_rule,
                                   const Source *source)
{
    assert(source->encoding == ENCODING_BINARY);
    const TextFault *fault = source->fault;
    const RuleId rule = fault->is_binary ? binary_rule : RULE_INPUT_NOT_TEXT;
    Diagnostic *diag = diag_report(diagnostics, rule, (Str){source->text.start, 0},
                                   "this file cannot be read: %s", fault->reason);
    diag_help(diag, "%s", fault->remedy);
    return diag;
}

// The length of the comment or string that `text` starts with, or 0. A string ends with its line.
static size_t leading_part(Str text, unsigned skips)
{
    const bool has_c_comments = skips & SKIP_C_COMMENTS;
    if (has_c_comments && str_starts_with(text, STR("/*"))) {
        const char *end = str_find(str_skip(text, 2), STR("*/"));
        return end ? (size_t)(end + 2 - text.start) : text.length;
    }
    if ((has_c_comments && str_starts_with(text, STR("//"))) ||
        ((skips & SKIP_HASH_COMMENTS) && *text.start == '#'))
        return str_cut(&text, '\n').length;
    if (*text.start != '"') return 0;

    size_t length = 1;
    while (length < text.length && text.start[length] != '"' && text.start[length] != '\n')
        length += text.start[length] == '\\' ? 2 : 1;
    return length < text.length ? length + 1 : text.length;
}

static const char *first_harmful_byte(Str text, unsigned skips)
{
    const char *invalid = unicode_first_invalid(text);
    while (invalid) {
        const size_t part = leading_part(text, skips);
        const bool is_skipped = part > 0 && (*text.start != '"' || (skips & SKIP_STRINGS));
        text = str_skip(text, part > 0 ? part : 1);
        if (invalid >= text.start) continue;
        if (!is_skipped) break;
        invalid = unicode_first_invalid(text);
    }
    return invalid;
}

bool text_check_utf8(Diagnostics *diagnostics, RuleId rule, Str text, unsigned skips)
{
    const char *invalid = first_harmful_byte(text, skips);
    if (!invalid) return true;
    diag_help(diag_report(diagnostics, rule, (Str){invalid, 1}, "this text is not UTF-8"),
              "save the file as UTF-8");
    return false;
}
