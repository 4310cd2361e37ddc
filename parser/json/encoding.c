// What a Source hides from the parser, and a strict reader would refuse.
#include "parser/json/json.h"

static void check_end_mark(const Source *source, Diagnostics *diagnostics)
{
    Str rest = source->bytes;
    while (str_ends_with_nocase(rest, STR("\x1A"))) rest.length--;
    const size_t count = source->bytes.length - rest.length;
    if (source->encoding != ENCODING_BYTES || count == 0 || count > source->text.length) return;
    const Str mark = {str_end(source->text) - count, count};
    diag_fix(diag_report(diagnostics, RULE_JSON_ENCODING, mark,
                         "this file ends with a DOS end-of-file mark (Ctrl+Z)"),
             mark, STR(""));
}

void json_check_encoding(const Source *source, Diagnostics *diagnostics)
{
    check_end_mark(source, diagnostics);
    const bool is_wide = source->encoding == ENCODING_UTF16;
    if (!is_wide && source->mark_bytes == 0) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_JSON_ENCODING, (Str){source->text.start, 0},
                                   is_wide ? "this file is saved as UTF-16"
                                           : "this file starts with a byte order mark");
    diag_help(diag, "save it as UTF-8 without a byte order mark (BOM)");
    diag_fix_encoding(diag);
}
