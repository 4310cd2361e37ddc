#include "parser/settings/settings_tree.h"

#include <libconfig.h>

#include "base/limits.h"
#include "base/os/os.h"
#include "parser/settings/screen.h"
#include "parser/text.h"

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
    if (!text_check_utf8(diagnostics, rule, source->text, SKIP_C_COMMENTS | SKIP_HASH_COMMENTS))
        return NULL;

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
