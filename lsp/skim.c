#include "lsp/skim.h"

#include "parser/preprocessor/lexical.h"
#include "parser/preprocessor/macro.h"

// Tokens

// A comment or a string, or else one character.
static const char *after_piece(const char *p, const char *end)
{
    if (*p == '"') return skip_string(p, end);
    const char *after = skip_comment(p, end);
    if (after == p) after = skip_continuation(p, end);
    if (!after) return end;
    return after > p ? after : p + 1;
}

static bool ends_line(const char *p, const char *end)
{
    const Str rest = skip_filler(str_between(p, end));
    return rest.length == 0 || *rest.start == '\n';
}

// A list that is not closed ends with its statement.
static const char *after_arguments(const char *p, const char *end)
{
    for (size_t depth = 0; p < end; p = after_piece(p, end)) {
        depth += *p == '(';
        if (*p == ')' && --depth == 0) return p + 1;
        if (*p == ';' && ends_line(p + 1, end)) return p;
    }
    return end;
}

static const char *after_name(const char *p, const char *end)
{
    while (p < end && (is_word_part(*p) || *p == '#' || *p == '('))
        p = *p == '(' ? after_arguments(p, end) : p + 1;
    return p;
}

static const char *after_line(const char *p, const char *end)
{
    while (p < end && *p != '\n') p = after_piece(p, end);
    return p;
}

// An apostrophe that has no partner on its line is just a character.
static const char *after_apostrophes(const char *p, const char *end)
{
    const char *close = p + 1;
    while (close < end && *close != '\'' && *close != '\n') close++;
    return close < end && *close == '\'' ? close + 1 : p + 1;
}

static bool is_directive(Str token)
{
    return token.length > 1 && *token.start == '#' && !strchr("(#", token.start[1]);
}

// A name with any arguments, a directive with its line, a string or a character. Empty at the end.
static Str peek(Str text)
{
    const char *p = text.start;
    const char *end = str_end(text);
    while (p < end && (is_space(*p) || skip_comment(p, end) != p)) p = after_piece(p, end);
    if (p == end) return (Str){end, 0};
    if (is_directive(str_between(p, end))) return str_trim(str_between(p, after_line(p, end)));
    if (*p == '\'') return str_between(p, after_apostrophes(p, end));
    return str_between(p, is_word_part(*p) ? after_name(p, end) : after_piece(p, end));
}

static Str take(Str *rest)
{
    const Str token = peek(*rest);
    *rest = str_between(str_end(token), str_end(*rest));
    return token;
}

static bool is_mark(Str token, char mark)
{
    return token.length == 1 && *token.start == mark;
}

static bool is_name(Str token)
{
    return token.length > 0 && is_word_part(*token.start);
}

static bool take_mark(Str *rest, char mark)
{
    return is_mark(peek(*rest), mark) && take(rest).length > 0;
}

// Statements

static Statement skim_class(Str keyword, Str *rest)
{
    Statement class = {.name = take(rest), .detail = STR("")};
    if (take_mark(rest, ':') && is_name(peek(*rest))) class.detail = take(rest);
    class.kind = take_mark(rest, '{') ? SKIM_CLASS : SKIM_DECLARATION;
    class.whole = str_between(keyword.start, rest->start);
    return class;
}

static bool starts_statement(Str text)
{
    const Str first = take(&text);
    if (str_equal(first, STR("class"))) return is_name(peek(text));
    return is_name(first) && (take_mark(&text, '=') || take_mark(&text, '['));
}

// Outside braces a value ends with its line, and anywhere before a line that starts a statement. So
// one that is unfinished costs nothing more.
static Statement skim_property(Str name, Str *rest)
{
    Str value = {peek(*rest).start, 0};
    bool is_open = false;
    for (size_t depth = 0;;) {
        const Str token = peek(*rest);
        const bool is_on_new_line = str_contains(str_between(rest->start, token.start), '\n');
        if (is_mark(token, ';') || (is_on_new_line && starts_statement(*rest)) ||
            (depth == 0 && (is_mark(token, '}') || (is_on_new_line && value.length > 0))))
            break;
        is_open = token.length == 0;
        if (is_open) break;
        depth += is_mark(token, '{');
        depth -= is_mark(token, '}');
        value = str_between(value.start, str_end(take(rest)));
    }
    return (Statement){.kind = SKIM_PROPERTY,
                       .whole = str_between(name.start, rest->start),
                       .name = name,
                       .detail = value,
                       .is_open = is_open};
}

static StatementKind kind_of_directive(Str word)
{
    if (str_starts_with(word, STR("if"))) return SKIM_IF;
    if (str_equal(word, STR("else"))) return SKIM_ELSE;
    if (str_equal(word, STR("endif"))) return SKIM_ENDIF;
    return str_equal(word, STR("define")) ? SKIM_MACRO : SKIM_END;
}

// Its kind is SKIM_END for one that is of no interest.
static Statement skim_directive(Str line)
{
    const Str text = skip_filler(str_skip(line, 1));
    const Str word = str_leading_word(text);
    const Str name = macro_name_in(str_skip(text, word.length));
    const StatementKind kind = kind_of_directive(word);
    return (Statement){.kind = kind == SKIM_MACRO && name.length == 0 ? SKIM_END : kind,
                       .whole = line,
                       .name = name,
                       .detail = STR("")};
}

Statement skim_next(Str *rest)
{
    Str name = STR("");
    for (Str token = take(rest); token.length > 0; token = take(rest)) {
        if (str_equal(token, STR("class")) && is_name(peek(*rest))) return skim_class(token, rest);
        if (is_mark(token, '=') && name.length > 0) return skim_property(name, rest);
        if (is_mark(token, '{')) return (Statement){.kind = SKIM_BRACE, .whole = token};
        if (is_mark(token, '}')) return (Statement){.kind = SKIM_CLOSE, .whole = token};
        if (is_directive(token)) {
            const Statement directive = skim_directive(token);
            if (directive.kind != SKIM_END) return directive;
        }
        if (is_name(token) || is_mark(token, ';')) name = is_name(token) ? token : STR("");
    }
    return (Statement){.kind = SKIM_END, .whole = *rest};
}
