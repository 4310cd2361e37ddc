// pragma = "hemtt" ( "suppress" | "flag" ) code [ "line" | "file" | "config" ]
#include "parser/preprocessor/pragma.h"

#include "parser/preprocessor/lexical.h"

static Str take_word(Str *text)
{
    *text = skip_filler(*text);
    const Str word = str_leading_word(*text);
    *text = str_skip(*text, word.length);
    return word;
}

// Codes are HEMTT's own to add to, so only their form is known: pw3_padded_arg.
static bool is_code(Str word, const char *family)
{
    return word.length > 2 && str_starts_with(word, str_from(family)) && is_digit(word.start[2]);
}

void check_pragma(Str text, Diagnostics *diagnostics)
{
    if (!str_is(take_word(&text), "hemtt")) return;
    const Str action = take_word(&text);
    const Str code = take_word(&text);
    const Str scope = take_word(&text);
    const bool is_flag = str_is(action, "flag");

    if (!is_flag && !str_is(action, "suppress")) {
        diag_report(diagnostics, RULE_PP_UNKNOWN_PRAGMA, action,
                    "HEMTT expects 'suppress' or 'flag' here");
    } else if (scope.length > 0 && !str_is(scope, "line") && !str_is(scope, "file") &&
               !str_is(scope, "config")) {
        diag_report(diagnostics, RULE_PP_UNKNOWN_PRAGMA, scope,
                    "HEMTT expects 'line', 'file' or 'config' here");
    } else if (!is_code(code, "pw") && !is_code(code, "pe")) {
        diag_report(diagnostics, RULE_PP_UNKNOWN_PRAGMA, code,
                    "HEMTT expects one of its codes here, such as %s",
                    is_flag ? "pe23_ignore_has_include" : "pw3_padded_arg");
    }
}
