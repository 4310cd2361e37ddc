// Tokens to trees. A sound text is read once. At the first fault that reading is given up, the
// brackets are repaired, and a second reading reports all else.
#include "base/unicode.h"
#include "parser/json/lexer.h"
#include "parser/text.h"

typedef struct {
    JsonKind kind;
    uint32_t count;
    Str spelling;
    Str key_spelling; // empty outside an object
    Str text, key;    // each starts at NULL if its spelling, less any quotes, says it all
    const JsonValue *children;

} JsonParts;

// Returns false if memory ran out.
static bool json_pack(Arena *arena, const JsonParts *parts, JsonValue *value)
{
    const bool has_key = parts->key_spelling.length > 0;
    const size_t distance =
        has_key ? (size_t)(parts->spelling.start - parts->key_spelling.start) : 0;
    *value =
        (JsonValue){parts->spelling.start,   {parts->children}, (uint32_t)parts->spelling.length,
                    (uint8_t)parts->count,   (uint8_t)distance, (uint8_t)parts->key_spelling.length,
                    .kind = parts->kind & 7U};
    if (!parts->text.start && !parts->key.start && distance <= UINT8_MAX &&
        parts->count <= UINT8_MAX)
        return true;

    const Str key_spelling = has_key ? parts->key_spelling : json_value_key_spelling(value);
    const Str plain_key = has_key && !parts->key.start ? json_unquoted(key_spelling) : key_spelling;
    const JsonDetails details = {parts->key.start ? parts->key : plain_key, key_spelling,
                                 parts->text.start ? parts->text : json_value_text(value),
                                 parts->children, parts->count};
    value->details = arena_copy(arena, &details, 1, sizeof details);
    value->has_details = true;
    return value->details != NULL;
}

// Judges the commas before a token.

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

// Between two items or members. `previous` is the last token of the first.
static void json_expect_comma(JsonFaults *faults, Str previous, const JsonToken *token)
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

// Anywhere else.
static void json_expect_no_comma(JsonFaults *faults, const JsonToken *token)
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

// Values

typedef struct {
    JsonLexer lexer;
    JsonFaults *faults;
    JsonToken token;
    Str previous;           // the token before
    VEC(JsonValue) pending; // the children of all open arrays and objects
    int depth;

    JsonRepairs repairs;
    size_t repairs_made;
    JsonToken held; // read, and waiting behind a supplied bracket
    bool is_holding;
} Parser;

static void next_repaired_token(Parser *p)
{
    for (bool is_excused = false;; is_excused = true) {
        if (!p->is_holding) json_lex(&p->lexer, &p->held);
        p->held.is_excused |= is_excused;
        p->is_holding = false;
        const char *start = p->held.spelling.start;
        if (p->repairs_made == p->repairs.count || p->repairs.items[p->repairs_made].at != start) {
            p->token = p->held;
            return;
        }
        const JsonTokenKind supplied = p->repairs.items[p->repairs_made++].supplied;
        if (supplied == JSON_TOKEN_END) continue;

        p->is_holding = p->held.is_excused = true;
        const Str place = {json_starts_value(supplied) ? start : str_end(p->previous), 0};
        p->token = (JsonToken){supplied, .spelling = place, .is_excused = true};
        return;
    }
}

static void advance(Parser *p)
{
    p->previous = p->token.spelling;
    if (p->repairs.count > 0) {
        next_repaired_token(p);
    } else {
        json_lex(&p->lexer, &p->token);
    }
}

static void stop(Parser *p)
{
    json_stop(p->faults);
    p->token = (JsonToken){JSON_TOKEN_END, .spelling = {str_end(p->previous), 0}};
}

static Diagnostic *stop_expecting(Parser *p, const char *wanted)
{
    const Str found = p->token.spelling;
    Diagnostic *diag = NULL;
    if (p->token.kind == JSON_TOKEN_END) {
        diag = json_fault(p->faults, RULE_JSON_SYNTAX, (Str){str_end(p->previous), 0},
                          "expected %s, but the file ends", wanted);
    } else {
        diag = json_fault(p->faults, RULE_JSON_SYNTAX, found, "expected %s, not '%.*s'", wanted,
                          STR_ARG(found));
        diag_help(diag, "the rest of the file is not read");
    }
    stop(p);
    return diag;
}

static bool is_in_vain(const Parser *p)
{
    const bool is_first_reading = !p->faults->diagnostics;
    return (is_first_reading && p->faults->count > 0) || p->lexer.arena->memory->exhausted;
}

static void add_value(Parser *p, const JsonParts *parts)
{
    Arena *arena = p->lexer.arena;
    if (VEC_RESERVE(arena->memory, &p->pending, 1) &&
        json_pack(arena, parts, &p->pending.items[p->pending.count]))
        p->pending.count++;
}

// Adds the value to those that are pending. `parts` holds its key, if it has one.
static void parse_value(Parser *p, JsonParts *parts);

// member = KEY value
static void parse_member(Parser *p)
{
    if (p->token.is_word) json_mend_word(&p->lexer, &p->token);
    JsonParts member = {.key_spelling = p->token.spelling, .key = p->token.text};
    advance(p);
    if (json_starts_value(p->token.kind)) {
        json_expect_no_comma(p->faults, &p->token);
        parse_value(p, &member);
        return;
    }
    if (p->token.kind != JSON_TOKEN_END || p->depth == 0)
        json_fault(p->faults, RULE_JSON_SYNTAX, member.key_spelling, "this key has no value");
    member.kind = JSON_BROKEN;
    member.spelling = (Str){str_end(member.key_spelling), 0};
    add_value(p, &member);
    p->token.is_excused = true;
}

// A value where a key should be is a key without its colon, or else is skipped with any that
// follow.
static void parse_keyless(Parser *p)
{
    const JsonToken first = p->token;
    const bool is_scalar = first.kind == JSON_TOKEN_SCALAR;
    if (is_scalar) advance(p);
    if (first.scalar == JSON_STRING && json_starts_value(p->token.kind) && !p->token.commas[0]) {
        json_fault(p->faults, RULE_JSON_SYNTAX, (Str){str_end(first.spelling), 0},
                   "a ':' is missing after this key");
        parse_value(p, &(JsonParts){.key_spelling = first.spelling, .key = first.text});
        return;
    }
    const bool is_explained = (first.is_excused && !first.commas[0] && is_scalar) ||
                              (first.scalar == JSON_BROKEN && !first.is_word) ||
                              (p->token.kind == JSON_TOKEN_END && p->depth > 0);
    if (!is_explained) {
        json_fault(p->faults, RULE_JSON_SYNTAX, first.spelling,
                   "expected a key and ':', not '%.*s'", STR_ARG(first.spelling));
    }
    p->faults->is_malformed = true;
    for (const size_t kept = p->pending.count; json_starts_value(p->token.kind) && !is_in_vain(p);
         p->pending.count = kept) {
        p->token.is_word = false;
        parse_value(p, &(JsonParts){0});
    }
    p->token.is_excused = true;
}

// children = [ member { "," member } ] | [ value { "," value } ]
static void parse_children(Parser *p, JsonParts *container)
{
    const bool is_object = container->kind == JSON_OBJECT;
    const size_t first = p->pending.count;
    while (!is_in_vain(p)) {
        const bool is_value = json_starts_value(p->token.kind);
        if (is_object && is_value) {
            parse_keyless(p);
            continue;
        }
        if (is_object ? p->token.kind != JSON_TOKEN_KEY : !is_value) break;

        if (p->pending.count == first) {
            json_expect_no_comma(p->faults, &p->token);
        } else if (!p->token.is_word || p->token.commas[0] || is_object) {
            json_expect_comma(p->faults, p->previous, &p->token);
        }
        if (is_object) {
            parse_member(p);
        } else {
            parse_value(p, &(JsonParts){0});
        }
    }
    const size_t count = p->pending.count - first;
    if (count > 0)
        container->children =
            arena_copy(p->lexer.arena, p->pending.items + first, count, sizeof(JsonValue));
    container->count = container->children ? (uint32_t)count : 0;
    p->pending.count = first;
}

// container = "{" children "}" | "[" children "]"
static void parse_container(Parser *p, JsonParts *container)
{
    const Str opener = p->token.spelling;
    const bool is_object = p->token.kind == JSON_TOKEN_OPEN_OBJECT;
    advance(p);
    if (p->depth == LIMIT_JSON_NESTING) {
        json_fault(p->faults, RULE_INPUT_LIMIT, opener,
                   "arrays and objects are nested deeper than the limit of %d", LIMIT_JSON_NESTING);
        container->kind = JSON_BROKEN;
        stop(p);
        return;
    }
    container->kind = is_object ? JSON_OBJECT : JSON_ARRAY;
    p->depth++;
    parse_children(p, container);
    p->depth--;
    if (p->token.kind == (is_object ? JSON_TOKEN_CLOSE_OBJECT : JSON_TOKEN_CLOSE_ARRAY)) {
        json_expect_no_comma(p->faults, &p->token);
        advance(p);
    } else {
        diag_note(stop_expecting(p, is_object ? "'}'" : "']'"), opener, "this is still open");
    }
}

// value = SCALAR | container
static void parse_value(Parser *p, JsonParts *parts)
{
    const char *start = p->token.spelling.start;
    if (p->token.kind == JSON_TOKEN_SCALAR) {
        // Where a file is cut short, its last word is no second mistake.
        if (p->token.is_word && (p->depth == 0 || *str_end(p->token.spelling) != '\0'))
            json_mend_word(&p->lexer, &p->token);
        parts->kind = p->token.scalar;
        parts->text = p->token.text;
        advance(p);
        if (parts->kind == JSON_BROKEN && !p->token.commas[0]) p->token.is_excused = true;
    } else {
        parse_container(p, parts);
    }
    parts->spelling = str_between(start, str_end(p->previous));
    add_value(p, parts);
}

// Members without their braces. The comma that followed them where they came from may be there too.
static void parse_fragment(Parser *p)
{
    Diagnostic *diag = json_fault(p->faults, RULE_JSON_FRAGMENT, p->token.spelling,
                                  "this is a part of a JSON file, not a whole one");
    diag_help(diag, "paste it between the outer { and } of the file that it belongs in");
    const char *start = p->token.spelling.start;
    JsonParts object = {.kind = JSON_OBJECT};
    parse_children(p, &object);
    object.spelling = str_between(start, str_end(p->previous));
    add_value(p, &object);
    p->token.is_excused = true;
}

// document = value
static JsonDocument parse_document(Arena *arena, Str text, JsonFaults *faults, JsonRepairs repairs)
{
    Parser p = {{arena, faults, text, .at = text.start},
                faults,
                .token.spelling = {text.start, 0},
                .repairs = repairs};
    advance(&p);
    JsonDocument document = {.is_fragment = p.token.kind == JSON_TOKEN_KEY};
    if (document.is_fragment || json_starts_value(p.token.kind)) {
        json_expect_no_comma(faults, &p.token);
        if (document.is_fragment) {
            parse_fragment(&p);
        } else {
            parse_value(&p, &(JsonParts){0});
        }
        document.root = arena_copy(arena, p.pending.items, p.pending.count, sizeof(JsonValue));
        if (p.token.kind != JSON_TOKEN_END) stop_expecting(&p, "the end of the file");
        json_expect_no_comma(faults, &p.token);
    } else {
        stop_expecting(&p, "a value");
    }
    VEC_FREE(arena->memory, &p.pending);
    if (arena->memory->exhausted) document.root = NULL;
    document.has_faults = faults->count > 0;
    document.is_malformed = faults->is_malformed;
    return document;
}

static JsonDocument parse_faulty(Arena *arena, Str text, Diagnostics *diagnostics)
{
    const size_t first = diagnostics->found.count;
    JsonFaults faults = {.diagnostics = diagnostics};
    JsonRepairs repairs = json_find_repairs(arena->memory, text, &faults);
    const JsonDocument document = parse_document(arena, text, &faults, repairs);
    VEC_FREE(arena->memory, &repairs);

    // Where the shape is a guess, so is what any comma or quote in it should be.
    for (size_t i = first; document.is_malformed && i < diagnostics->found.count; i++)
        diagnostics->found.items[i]->fix = NULL;
    return document;
}

JsonDocument json_parse(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    const JsonDocument unread = {.has_faults = true, .is_malformed = true};
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(diagnostics, RULE_JSON_SYNTAX, source);
        return unread;
    }
    const Str text = source->text;
    const JsonDocument document = parse_document(arena, text, &(JsonFaults){0}, (JsonRepairs){0});
    // Outside a string such a byte may be a quote or a space, so no repair would be safe.
    const unsigned comments = SKIP_C_COMMENTS | SKIP_HASH_COMMENTS;
    if (document.has_faults &&
        !text_check_utf8(diagnostics, RULE_JSON_ENCODING, text, comments | SKIP_STRINGS))
        return unread;
    text_check_utf8(diagnostics, RULE_INPUT_NOT_UTF8, text, comments);
    return document.has_faults ? parse_faulty(arena, text, diagnostics) : document;
}

void json_check_encoding(const Source *source, Diagnostics *diagnostics)
{
    const bool is_wide = source->encoding == ENCODING_UTF16;
    if (source->encoding == ENCODING_BINARY || source->mark_bytes == 0) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_JSON_ENCODING, (Str){source->text.start, 0},
                                   is_wide ? "this file is saved as UTF-16"
                                           : "this file starts with a byte order mark");
    diag_help(diag, "save it as UTF-8 without a byte order mark (BOM)");
    diag_fix_encoding(diag);
}
