// An id is known by its form. A name is known only by where it stands: under a key such as Admins
// or m_OwnerName, or, in a file that has ids, in a comment or under any key for a name. The scan
// works on characters and not on the tree, because it matters most where the tree is a guess.
#include "project/dayz/privacy.h"

enum {
    STEAM_ID_LENGTH = 17,
    SHORTEST_STEAM_ID = 12, // a mistyped one tells nearly as much
    GAME_ID_LENGTH = 43,    // in base 64, before its '='
};

// Ids

static bool is_base64(char c)
{
    return is_word_part(c) || c == '-' || c == '+';
}

// The first id in the text; or empty.
static Str next_id(Str text)
{
    size_t digits = 0; // how many of each end just before `i`
    size_t letters = 0;
    for (size_t i = 0; i <= text.length; i++) {
        const char c = (char)(i < text.length ? text.start[i] : ' ');
        const Str number = {text.start + i - digits, digits};
        const bool is_fraction = digits < i && number.start[-1] == '.' && digits < STEAM_ID_LENGTH;
        if (!is_digit(c) && digits >= SHORTEST_STEAM_ID && !is_fraction &&
            (str_starts_with(number, STR("7656")) || str_find(number, STR("656119"))))
            return number;
        if (c == '=' && letters >= GAME_ID_LENGTH)
            return (Str){text.start + i - GAME_ID_LENGTH, GAME_ID_LENGTH + 1};
        digits = is_digit(c) ? digits + 1 : 0;
        letters = is_base64(c) ? letters + 1 : 0;
    }
    return (Str){str_end(text), 0};
}

bool has_player_id(Str text)
{
    return next_id(text).length > 0;
}

typedef struct {
    Str text;
    char *copy;
    bool has_masked;
} Mask;

static void mask(Mask *m, Str part)
{
    for (const char *at = part.start; at < str_end(part); at++) {
        if (is_space(*at) || *at == '"' || *at == '*') continue;
        m->copy[at - m->text.start] = '*';
        m->has_masked = true;
    }
}

static void mask_ids(Mask *m)
{
    for (Str id = next_id(m->text); id.length > 0;
         id = next_id(str_between(str_end(id), str_end(m->text))))
        mask(m, id);
}

// Names

// `part` is in lower case.
static bool has_part(Str key, Str part)
{
    for (; key.length >= part.length; key = str_skip(key, 1)) {
        if (to_lower(*key.start) == *part.start && str_starts_with_nocase(key, part)) return true;
    }
    return false;
}

static bool is_about_players(Str key, bool has_ids)
{
    static const char *const parts[] = {"admin",    "steam",     "playername",
                                        "playerid", "playeruid", "ownername",
                                        "ownerid",  "owneruid",  "nickname"};
    static const char *const endings[] = {"owner", "members", "guid", "guids", "_uid"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (has_part(key, str_from(parts[i]))) return true;
    }
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (str_ends_with_nocase(key, str_from(endings[i]))) return true;
    }
    if (str_is(key, "uid")) return true;
    const bool is_name = str_ends_with_nocase(key, STR("name")) ||
                         str_ends_with_nocase(key, STR("names")) || str_is(key, "player") ||
                         str_is(key, "players");
    return has_ids && is_name && !has_part(key, STR("class"));
}

static bool is_comment(Str text)
{
    return *text.start == '#' || str_starts_with(text, STR("//")) ||
           str_starts_with(text, STR("/*"));
}

static bool is_mark(char c)
{
    return c != '\0' && strchr("{}[],:=", c);
}

// The mark, comment, string or run of other text that `text` starts with. A string ends with its
// line at the latest.
static Str next_token(Str text)
{
    const char *end = str_end(text);
    const char *at = text.start + 1;
    if (str_starts_with(text, STR("/*"))) {
        const char *close = str_find(str_skip(text, 2), STR("*/"));
        at = close ? close + 2 : end;
    } else if (is_comment(text)) {
        while (at < end && *at != '\n') at++;
    } else if (*text.start == '"') {
        while (at < end && *at != '"' && *at != '\n') at += *at == '\\' && at + 1 < end ? 2 : 1;
        at += at < end && *at == '"';
    } else if (!is_mark(*text.start)) {
        while (at < end && !is_mark(*at) && *at != '"' && *at != '\n' &&
               !is_comment(str_between(at, end)))
            at++;
    }
    return str_between(text.start, at);
}

static Str after_space(Str text)
{
    while (text.length > 0 && is_space(*text.start)) text = str_skip(text, 1);
    return text;
}

// Without its quotes, of whatever kind.
static Str bare_key(Str token)
{
    while (token.length > 0 && !is_word_part(*token.start)) token = str_skip(token, 1);
    while (token.length > 0 && !is_word_part(str_end(token)[-1])) token.length--;
    return token;
}

static bool is_switch(Str token)
{
    token = str_trim(token);
    return (token.length == 1 && is_digit(*token.start)) || str_is(token, "true") ||
           str_is(token, "false") || str_is(token, "null");
}

// Whether a colon and a value come next.
static bool starts_with_value(Str rest)
{
    if (rest.length == 0 || *rest.start != ':') return false;
    rest = after_space(str_skip(rest, 1));
    return rest.length > 0 && !strchr("]},:", *rest.start);
}

// All is private from anything that may be a private key, however broken, to what is surely the
// next key. Only the braces of a table within the value keep a key from ending it.
static void mask_names(Mask *m, bool has_ids)
{
    bool is_private = false;
    bool follows_key = false;
    size_t braces = 0;
    for (Str rest = after_space(m->text); rest.length > 0;) {
        const Str token = next_token(rest);
        const char first = *token.start;
        rest = after_space(str_skip(rest, token.length));
        const bool is_key = braces == 0 && bare_key(token).length > 0 && starts_with_value(rest) &&
                            !has_player_id(token) && !(is_private && follows_key);
        if (is_comment(token)) {
            if (has_ids || is_private) mask(m, str_skip(token, first == '#' ? 1 : 2));
        } else if (is_mark(first)) {
            if (is_private && first == '{') braces++;
            if (first == '}' && braces > 0) braces--;
        } else if (is_key || (!is_private && !follows_key && !has_player_id(token))) {
            is_private = is_about_players(bare_key(token), has_ids);
            follows_key = is_key;
            continue;
        } else if (is_private ? !is_switch(token) : has_player_id(token)) {
            mask(m, token); // a name may stand beside an id
        }
        follows_key &= first == ':';
    }
}

Str without_players(Arena *arena, Str text)
{
    Mask m = {.text = text, .copy = arena_string(arena, text)};
    if (!m.copy) return STR("");
    mask_ids(&m);
    mask_names(&m, m.has_masked);
    return m.has_masked ? (Str){m.copy, text.length} : text;
}

const Source *source_without_players(Arena *arena, const Source *source)
{
    const FileKind kind = kind_by_name(str_from(source->path));
    const Str start = after_space(source->text);
    const bool is_json = file_kinds[kind].type == UNIT_JSON || kind == KIND_PATROLS ||
                         (kind == KIND_UNKNOWN && start.length > 0 && strchr("{[\"", *start.start));
    const Str text = is_json ? without_players(arena, source->text) : source->text;
    if (text.start == source->text.start) return source;
    Source *copy = arena_copy(arena, source, 1, sizeof *source);
    char *bytes = arena_string(arena, source->bytes);
    if (!copy || !bytes || arena->memory->exhausted) return NULL;
    if (source->encoding != ENCODING_UTF16)
        memcpy(bytes + source->mark_bytes, text.start, text.length);
    copy->text = text;
    copy->bytes.start = bytes;
    return copy;
}

// Findings

// True if some of the span is masked.
static bool mask_source(Arena *arena, const Span *span)
{
    Source *source = (Source *)span->source;
    if (!source || source->encoding == ENCODING_BINARY) return false;
    if (!source->shown) {
        const Str shown = without_players(arena, source->text);
        if (shown.length == source->text.length) source->shown = shown.start;
    }
    return !str_equal(span->text, source_shown(source, span->text));
}

// A message quotes its place between apostrophes, perhaps decoded or cut short. So all is masked
// from the first apostrophe that the place's first letter follows, to the last apostrophe.
static void mask_quotation(Mask *m, Str place)
{
    const char *last = strrchr(m->text.start, '\'');
    for (const char *at = strchr(m->text.start, '\''); at && at < last; at = strchr(at + 1, '\'')) {
        const bool is_sign = is_mark(at[1]) && at[2] == '\'';
        const bool is_place = at[1] == place.start[0] ||
                              (place.length > 1 && at[1] == place.start[1]) ||
                              str_contains(place, '\\');
        if (is_sign || !is_place || (at > m->text.start && at[-1] != ' ')) continue;
        mask(m, str_between(at + 1, last));
        return;
    }
}

// `place` is empty unless it is private.
static void mask_message(Arena *arena, const char **message, Str place)
{
    if (!*message || (place.length == 0 && !has_player_id(str_from(*message)))) return;
    Mask m = {.text = str_from(*message), .copy = arena_string(arena, str_from(*message))};
    if (!m.copy) return;
    mask_ids(&m);
    if (place.length > 0) mask_quotation(&m, place);
    *message = m.copy;
}

static void hide_in_finding(Arena *arena, Diagnostic *finding)
{
    const Str place = mask_source(arena, &finding->span) ? finding->span.text : STR("");
    mask_message(arena, &finding->message, place);
    mask_message(arena, &finding->label, place);
    mask_message(arena, &finding->help, place);
    for (DiagnosticNote *note = finding->notes; note; note = note->next) {
        mask_message(arena, &note->message,
                     mask_source(arena, &note->span) ? note->span.text : STR(""));
    }
}

void hide_players(Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const UnitType type = file_kinds[unit->kind].type;
        if (type != UNIT_JSON && type != UNIT_PATROLS) continue;
        for (size_t j = 0; j < unit->diagnostics.found.count; j++)
            hide_in_finding(&project->arena, unit->diagnostics.found.items[j]);
    }
}
