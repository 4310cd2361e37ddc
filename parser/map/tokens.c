#include "parser/map/tokens.h"

static bool is_white(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_at_pair(const char *at, const char *end, char first, char second)
{
    return at[0] == first && at + 1 < end && at[1] == second;
}

static const char *line_end(const char *at, const char *end)
{
    const char *found = memchr(at, '\n', (size_t)(end - at));
    return found ? found : end;
}

static const char *skip_white(const char *at, const char *end, bool *has_new_line)
{
    while (at < end) {
        if (is_white(*at)) {
            *has_new_line |= *at++ == '\n';
        } else if (*at == ';' || *at == '#' || is_at_pair(at, end, '/', '/')) {
            at = line_end(at, end);
        } else if (is_at_pair(at, end, '/', '*')) {
            for (at += 2; at < end && !is_at_pair(at, end, '*', '/'); at++)
                *has_new_line |= *at == '\n';
            if (at < end) at += 2;
        } else {
            break;
        }
    }
    return at;
}

// On a later line, a quote with more after it is rather the start of the next key.
static const char *closing_quote(const MapLexer *lexer, const char *open)
{
    const char *quote = memchr(open + 1, '"', (size_t)(lexer->end - open - 1));
    if (!quote || lexer->has_long_strings || line_end(open, quote) == quote) return quote;
    return quote + 1 == lexer->end || quote[1] == '\n' || quote[1] == '\r' ? quote : NULL;
}

static void scan(MapLexer *lexer, const char *from, bool starts_line)
{
    const char *end = lexer->end;
    const char *start = skip_white(from, end, &starts_line);
    const char *at = start;
    MapTokenKind kind = MAP_TOKEN_WORD;
    if (at == end) {
        kind = MAP_TOKEN_END;
        starts_line = true;
    } else if (*at == '"') {
        const char *quote = closing_quote(lexer, start);
        kind = quote ? MAP_TOKEN_STRING : MAP_TOKEN_OPEN_STRING;
        at = quote ? quote + 1 : line_end(start, end);
    } else {
        while (at < end && !is_white(*at) && *at != ';' && !is_at_pair(at, end, '/', '/')) at++;
    }
    lexer->token = (MapToken){kind, starts_line, str_between(start, at)};
}

MapLexer map_lexer_new(Str text, bool has_long_strings)
{
    MapLexer lexer = {
        .previous = {text.start, 0}, .end = str_end(text), .has_long_strings = has_long_strings};
    scan(&lexer, text.start, true);
    return lexer;
}

Str map_lexer_advance(MapLexer *lexer)
{
    lexer->previous = lexer->token.text;
    scan(lexer, str_end(lexer->previous), false);
    return lexer->previous;
}

void map_lexer_skip_line(MapLexer *lexer)
{
    do {
        map_lexer_advance(lexer);
    } while (!lexer->token.starts_line);
}
