#include "parser/settings/settings_tree.h"

#include <libconfig.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/os/os.h"
#include "parser/text.h"

// Prepares text for libconfig, line for line.

typedef struct {
    const char *message; // NULL if all is well
    Str place;
} ScreenFault;

#define LARGEST_NUMBER 1e15

typedef struct {
    const char *at, *end;
    Buffer *out;
    size_t last_comma; // offset plus 1 of a comma that only space has followed, or 0
    size_t depth;
    bool is_list[LIMIT_NESTING + 1]; // by depth
    char previous;                   // the start of the last token, or NUL
    ScreenFault fault;
} Screen;

static void refuse_at(Screen *s, Str place, const char *message)
{
    s->fault = (ScreenFault){message, place};
    s->at = s->end;
}

static void refuse(Screen *s, size_t length, const char *message)
{
    refuse_at(s, (Str){s->at, length}, message);
}

static void skip_block_comment(Screen *s)
{
    const char *closer = strstr(s->at + 2, "*/");
    if (!closer) {
        refuse(s, 2, "this comment is never closed");
        return;
    }
    for (buffer_push(s->out, ' '); s->at < closer + 2; s->at++) {
        if (*s->at == '\n') buffer_push(s->out, '\n');
    }
}

static void copy_string(Screen *s)
{
    buffer_push(s->out, '"');
    const char *c = s->at + 1;
    for (; *c != '"'; c++) {
        if (*c == '\n' || *c == '\0') {
            refuse(s, 1,
                   "this string is not closed on its line; a backslash before a closing quote must "
                   "be doubled");
            return;
        }
        if (*c == '\\') {
            buffer_push(s->out, '\\');
            c += c[1] == '\\' || c[1] == '"';
        }
        buffer_push(s->out, *c);
    }
    buffer_push(s->out, '"');
    s->at = c + 1;
}

// Takes the L or LL off a whole number. False if it has none.
static bool take_long_suffix(Str *word)
{
    const size_t length = word->length;
    while (length - word->length < 2 && word->length > 1 && str_end(*word)[-1] == 'L')
        word->length--;
    return word->length < length;
}

static bool is_all_of(Str text, const char *characters)
{
    return text.length > 0 && strspn(text.start, characters) >= text.length;
}

// Versions of libconfig differ on whole numbers: 010 is ten or eight, 0b1 is one or a mistake, and
// a large one may wrap. So each is passed on in plain decimal. Returns the fault, or NULL.
static const char *copy_number(Buffer *out, Str word)
{
    Str digits = word;
    const bool is_long = take_long_suffix(&digits);
    const bool is_hex = str_starts_with_nocase(digits, STR("0x"));
    if (is_hex) digits = str_skip(digits, 2);
    if (!is_all_of(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789")) {
        double real = 0;
        if (str_equal(word, STR("."))) return "a number needs a digit";
        if (!number_parse_double(word, &real))
            return "this is not a number; write one such as 12, 0.5, 1e3 or 0x1F, with no unit";
        buffer_append(out, word);
        return real > LARGEST_NUMBER ? "this number is too large" : NULL;
    }
    if (is_hex && digits.length >= (is_long ? 16U : 8U))
        return "this number is too large; write it in decimal";
    const unsigned long long value = strtoull(digits.start, NULL, is_hex ? 16 : 10);
    if (!is_hex && (double)value > LARGEST_NUMBER) return "this number is too large";
    if (!is_long && value > INT32_MAX) return "a whole number above 2147483647 needs an L after it";
    buffer_format(out, "%llu%s", value, is_long ? "L" : "");
    return NULL;
}

// A name or an unsigned number.
static void copy_word(Screen *s)
{
    Str word = {s->at, 0};
    while (is_word_part(*str_end(word)) ||
           (*str_end(word) != '\0' && strchr(".+-", *str_end(word))))
        word.length++;
    if (is_word_start(*s->at)) buffer_append(s->out, word);
    const char *fault = is_word_start(*s->at) ? NULL : copy_number(s->out, word);
    if (fault) {
        refuse(s, word.length, fault);
    } else {
        s->at = str_end(word);
    }
}

static void copy_symbol(Screen *s, size_t comma_before)
{
    const char c = *s->at;
    if ((c == ']' || c == ')') && comma_before > 0 && comma_before <= s->out->count) {
        s->out->items[comma_before - 1] = ' ';
    }
    if (strchr("])}", c) && s->depth > 0) s->depth--;
    if (strchr("[({", c) && ++s->depth > LIMIT_NESTING) {
        refuse(s, 1, "brackets are nested deeper than the limit of 256");
        return;
    }
    if (strchr("[({", c)) s->is_list[s->depth] = c != '{';
    // libconfig's [ ] refuses to mix 1 with 2.5, or to nest. Its ( ) takes anything.
    buffer_push(s->out, (char)(c == '[' ? '(' : (c == ']' ? ')' : c)));
    s->at++;
    if (c == ',') s->last_comma = s->out->count;
}

// libconfig would join a string to the one before it, and leaks one that it does not expect.
static const char *string_fault(const Screen *s)
{
    if (s->previous == '=' || s->previous == ':') return NULL;
    if (s->is_list[s->depth] && strchr("[(,", s->previous)) return NULL;
    if (s->is_list[s->depth] || s->previous == '"') return "a comma is missing before this string";
    return "a string needs a name and '=' before it; several go in a list, such as [\"a\", \"b\"]";
}

static void copy_token(Screen *s)
{
    const size_t comma_before = s->last_comma;
    s->last_comma = 0;
    const char *fault = *s->at == '"' ? string_fault(s) : NULL;
    s->previous = *s->at;
    if (*s->at == '"') {
        const Str quote = {s->at, 1};
        copy_string(s);
        if (fault && !s->fault.message) refuse_at(s, quote, fault);
    } else if (*s->at == '@') {
        refuse(s, 1, "@include is not supported");
    } else if (*s->at & 0x80) {
        refuse(
            s, 1,
            "this character can only stand in a string; is it a curly quote or a no-break space?");
    } else if (*s->at < ' ') { // which newer versions of libconfig skip, as they do a second comma
        refuse(s, 1, "a control character cannot stand here");
    } else if (*s->at == ',' && comma_before > 0) {
        refuse(s, 1, "there is nothing between this comma and the one before");
    } else if (is_word_part(*s->at) || *s->at == '.') {
        copy_word(s);
    } else {
        copy_symbol(s, comma_before);
    }
}

// Appends `text`, which a NUL follows, without comments and trailing commas, with backslashes
// escaped and whole numbers in plain decimal. Stops at anything that libconfig would misread, or
// that its versions from 1.5 on read differently.
static ScreenFault screen_settings(Str text, Buffer *out)
{
    Screen s = {text.start, str_end(text), .out = out};
    while (s.at < s.end) {
        if (is_space(*s.at)) {
            buffer_push(out, *s.at++ == '\n' ? '\n' : ' ');
        } else if (s.at[0] == '#' || (s.at[0] == '/' && s.at[1] == '/')) {
            s.at += strcspn(s.at, "\n");
        } else if (s.at[0] == '/' && s.at[1] == '*') {
            skip_block_comment(&s);
        } else {
            copy_token(&s);
        }
    }
    buffer_push(out, '\n');
    return s.fault;
}

// The tree

typedef struct {
    Arena *arena;
    config_t parsed;
    const char *screened;
    bool is_parsed;
    VEC(Str) lines;
    const char *passed; // the end of the last place that was found
} Converter;

static void parse_screened(void *context)
{
    Converter *c = context;
    c->is_parsed = config_read_string(&c->parsed, c->screened) == CONFIG_TRUE;
}

static Str line_at(const Converter *c, size_t number)
{
    if (number > c->lines.count) number = c->lines.count;
    return str_trim(c->lines.items[number > 0 ? number - 1 : 0]);
}

// Whether the start of `rest`, which is part of `line`, is that key or the text of that string.
static bool starts_with_token(Str line, Str rest, Str wanted, bool is_key)
{
    if (!str_starts_with(rest, wanted)) return false;
    const char *before = rest.start > line.start ? rest.start - 1 : " ";
    if (!is_key) return *before == '"';
    const Str after = str_trim(str_skip(rest, wanted.length));
    return !is_word_part(*before) &&
           (after.length == 0 || *after.start == '=' || *after.start == ':');
}

// libconfig gives only a line, and for a string item it may be the line of the token after it.
// Settings come in the order of the text, so each is sought after the one before.
static Str find_place(Converter *c, size_t number, Str wanted, bool is_key)
{
    for (size_t back = 0; back < 2 && back < number && wanted.length > 0; back++) {
        const Str line = line_at(c, number - back);
        const bool is_begun = c->passed > line.start && c->passed <= str_end(line);
        for (Str rest = is_begun ? str_between(c->passed, str_end(line)) : line; rest.length > 0;
             rest = str_skip(rest, 1)) {
            if (!starts_with_token(line, rest, wanted, is_key)) continue;
            c->passed = rest.start + wanted.length;
            return (Str){rest.start, wanted.length};
        }
    }
    return line_at(c, number);
}

static Str keep_text(const Converter *c, const char *text)
{
    const char *copy = arena_string(c->arena, str_from(text ? text : ""));
    return str_from(copy ? copy : "");
}

static void convert(Converter *c, const config_setting_t *from, Setting *to);

static void convert_children(Converter *c, const config_setting_t *from, Setting *to)
{
    const unsigned count = (unsigned)config_setting_length(from);
    Setting *children = ARENA_ARRAY(c->arena, Setting, count);
    for (unsigned i = 0; children && i < count; i++) {
        convert(c, config_setting_get_elem(from, i), &children[to->child_count++]);
    }
    to->children = children;
}

static void convert(Converter *c, const config_setting_t *from, Setting *to)
{
    *to = (Setting){SETTING_NUMBER, keep_text(c, config_setting_name(from)), .text = STR("")};
    const char *key = config_setting_name(from);
    const char *saved = key ? key : config_setting_get_string(from);
    to->place = find_place(c, config_setting_source_line(from), str_from(saved ? saved : ""), key);
    switch (config_setting_type(from)) {
    case CONFIG_TYPE_INT:
    case CONFIG_TYPE_INT64: to->number = (double)config_setting_get_int64(from); break;
    case CONFIG_TYPE_FLOAT: to->number = config_setting_get_float(from); break;
    case CONFIG_TYPE_BOOL:
        to->kind = SETTING_BOOL;
        to->number = config_setting_get_bool(from);
        break;
    case CONFIG_TYPE_STRING:
        to->kind = SETTING_STRING;
        to->text = keep_text(c, config_setting_get_string(from));
        break;
    default:
        to->kind = config_setting_is_group(from) ? SETTING_GROUP : SETTING_LIST;
        convert_children(c, from, to);
    }
}

static const Setting *parse(Converter *c, Str text, RuleId rule, Diagnostics *diagnostics)
{
    do {
        if (!VEC_PUSH(c->arena->memory, &c->lines, str_cut(&text, '\n'))) return NULL;
    } while (text.length > 0);

    config_init(&c->parsed);
    os_keeping_locale(parse_screened, c);
    Setting *root = c->is_parsed ? ARENA_NEW(c->arena, Setting) : NULL;
    if (root) convert(c, config_root_setting(&c->parsed), root);
    if (!c->is_parsed) {
        Diagnostic *diag =
            diag_report(diagnostics, rule, line_at(c, (size_t)config_error_line(&c->parsed)), "%s",
                        config_error_text(&c->parsed));
        diag_help(
            diag,
            "settings look like: name = \"text\"; list = [\"a\", \"b\"]; group = { on = true; };");
    }
    config_destroy(&c->parsed);
    return root;
}

static ScreenFault screen_source(const Source *source, Buffer *screened)
{
    const Str start = {source->text.start, 0};
    if (source->text.length > LIMIT_SETTINGS_BYTES) {
        return (ScreenFault){"this file is larger than the limit of 256 KiB", start};
    }
    return screen_settings(source->text, screened);
}

const Setting *settings_tree_parse(Arena *arena, const Source *source, RuleId rule,
                                   Diagnostics *diagnostics)
{
    if (source->encoding == ENCODING_BINARY) {
        Diagnostic *diag = text_report_unreadable(diagnostics, rule, source);
        if (diag && rule == RULE_INPUT_SETTINGS) diag->rule = rule; // which no baseline can hide
        return NULL;
    }
    text_check_utf8(diagnostics, RULE_INPUT_NOT_UTF8, source->text,
                    SKIP_C_COMMENTS | SKIP_HASH_COMMENTS);

    Buffer screened = {.memory = arena->memory};
    const ScreenFault fault = screen_source(source, &screened);
    if (fault.message) diag_report(diagnostics, rule, fault.place, "%s", fault.message);

    Converter c = {arena, .screened = buffer_terminated(&screened), .passed = source->text.start};
    const bool can_parse = !fault.message && !arena->memory->exhausted;
    const Setting *root = can_parse ? parse(&c, source->text, rule, diagnostics) : NULL;
    VEC_FREE(arena->memory, &c.lines);
    buffer_free(&screened);
    return root;
}

const Setting *setting_child(const Setting *group, const char *name)
{
    for (size_t i = 0; i < group->child_count; i++) {
        if (str_equal(group->children[i].name, str_from(name))) return &group->children[i];
    }
    return NULL;
}
