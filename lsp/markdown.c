#include "lsp/markdown.h"

#include "base/unicode.h"

enum { LONGEST_SPAN = 160, LONGEST_BLOCK = 2000, SHORTEST_FENCE = 3 };

void markdown_paragraph(Buffer *out)
{
    if (out->count > 0) buffer_append(out, STR("\n\n"));
}

static Str first_characters(Str text, size_t most)
{
    Str rest = text;
    for (; most > 0 && rest.length > 0; most--) unicode_take(&rest);
    return str_between(text.start, rest.start);
}

static size_t longest_run_of_backticks(Str text)
{
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.length; i++) {
        run = text.start[i] == '`' ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

void markdown_code(Buffer *out, Str text)
{
    const Str shown = first_characters(text, LONGEST_SPAN);
    const size_t backticks = longest_run_of_backticks(shown);
    const size_t padding = backticks > 0 || shown.length == 0;
    buffer_repeat(out, '`', backticks + 1);
    buffer_repeat(out, ' ', padding);
    for (Str rest = shown; rest.length > 0;) {
        const uint32_t c = unicode_take(&rest);
        unicode_append(out, c < ' ' ? ' ' : c);
    }
    if (shown.length < text.length) buffer_append(out, STR("..."));
    buffer_repeat(out, ' ', padding);
    buffer_repeat(out, '`', backticks + 1);
}

void markdown_code_block(Buffer *out, const char *language, Str text)
{
    const Str shown = first_characters(text, LONGEST_BLOCK);
    const size_t fence = SHORTEST_FENCE + longest_run_of_backticks(shown);
    markdown_paragraph(out);
    buffer_repeat(out, '`', fence);
    buffer_format(out, "%s\n", language);
    for (Str rest = shown; rest.length > 0;) {
        const uint32_t c = unicode_take(&rest);
        if (c >= ' ' || c == '\n' || c == '\t') unicode_append(out, c);
    }
    buffer_append(out, shown.length < text.length ? STR("...\n") : STR("\n"));
    buffer_repeat(out, '`', fence);
}
