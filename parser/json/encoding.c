#include "parser/json/json.h"

void json_check_encoding(const Source *source, Diagnostics *diagnostics)
{
    const bool is_wide = source->encoding == ENCODING_UTF16;
    if (!is_wide && source->mark_bytes == 0) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_JSON_ENCODING, (Str){source->text.start, 0},
                                   is_wide ? "this file is saved as UTF-16"
                                           : "this file starts with a byte order mark");
    diag_help(diag, "save it as UTF-8 without a byte order mark (BOM)");
}
