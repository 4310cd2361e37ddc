#include "parser/json/commas.h"

#include "base/unicode.h"

static size_t count_leading_digits(Str text)
{
    size_t count = 0;
    while (count < text.length && is_digit(text.start[count])) count++;
    return count;
}

// "a""b" may be one string with a quote in it, 12 500 or 12. 5 one number, and 1,5 2,5 two.
static bool may_be_one_value(Str text, Str previous, const JsonToken *token)
{
    const Str gap = str_between(str_end(previous), token->spelling.start);
    if (token->kind != JSON_TOKEN_SCALAR || str_contains(gap, '\n')) return false;
    if (gap.length == 0) return !strchr("]}", *previous.start);
    if (str_end(previous)[-1] == '.') return true;
    const char *after = str_end(token->spelling);
    const bool follows_comma = previous.start > text.start && previous.start[-1] == ',';
    if (is_digit(*previous.start) && follows_comma && after[0] == ',' && is_digit(after[1]))
        return true;
    if (*previous.start == '-') previous = str_skip(previous, 1);
    return unicode_length(gap) == 1 && previous.length <= 3 &&
           count_leading_digits(previous) == previous.length &&
           count_leading_digits(token->spelling) == 3;
}

static void report_missing(JsonFaults *faults, Str previous, const JsonToken *token)
{
    const Str gap = {str_end(previous), 0};
    const Str place = json_place_before(gap, token->spelling);
    Diagnostic *diag = json_fault(faults, RULE_JSON_COMMA, place, "a comma is missing %s",
                                  place.length > 0 ? "before this" : "here");
    if (place.length > 0) diag_note(diag, gap, "it belongs here");
    const Source *source = diag ? diag->span.source : NULL;
    if (source && !may_be_one_value(source->text, previous, token)) diag_fix(diag, gap, STR(","));
}

// The commas from `first` on, as far as they stand together in one line.
static Str run_of_commas(const char *first)
{
    return str_trim((Str){first, strspn(first, ",;:= \t")});
}

static void report_surplus(JsonFaults *faults, const char *first)
{
    const Str run = run_of_commas(first);
    diag_fix(json_fault(faults, RULE_JSON_COMMA, run, "this '%c' is one too many", *first), run,
             STR(""));
}

void json_expect_comma(JsonFaults *faults, Str previous, const JsonToken *token)
{
    const char *comma = token->commas[0];
    if (token->is_excused) return;
    if (!comma) {
        report_missing(faults, previous, token);
    } else if (token->commas[1]) {
        report_surplus(faults, token->commas[1]);
    } else if (*comma != ',') {
        const Str sign = {comma, 1};
        Diagnostic *diag =
            json_fault(faults, RULE_JSON_COMMA, sign, "expected ',', not '%c'", *comma);
        if (*comma == ';') diag_fix(diag, sign, STR(","));
    }
}

void json_expect_no_comma(JsonFaults *faults, const JsonToken *token)
{
    const char *comma = token->commas[0];
    if (!comma || token->is_excused) return;
    if (token->kind != JSON_TOKEN_CLOSE_ARRAY && token->kind != JSON_TOKEN_CLOSE_OBJECT) {
        report_surplus(faults, comma);
        return;
    }
    const Str run = run_of_commas(comma);
    const Str place = json_place_before(run, token->spelling);
    Diagnostic *diag = json_fault(faults, RULE_JSON_COMMA, place, "JSON allows no '%c' before '%c'",
                                  *comma, *token->spelling.start);
    if (place.start != comma) diag_note(diag, run, "it is here");
    diag_fix(diag, run, STR(""));
}
