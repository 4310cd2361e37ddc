// How the entries of one file are written.
#include "validate/configs/checks.h"

#include "base/path.h"

// Textures may also be in the forms that binarising converts.
typedef struct {
    const char *key;
    const char *extensions;
} FileKind;

#define MODELS "p3d xob"
#define PICTURES "paa pac jpg jpeg png tga tif edds"
#define SOUNDS "wss ogg wav"

static const FileKind file_kinds[] = {
    {"model", MODELS},       {"uiModel", MODELS},
    {"modelOptics", MODELS}, {"picture", PICTURES},
    {"uiPicture", PICTURES}, {"editorPreview", PICTURES},
    {"texture", PICTURES},   {"hiddenSelectionsTextures", PICTURES},
    {"wounds", PICTURES},    {"sound", SOUNDS},
    {"samples", SOUNDS},     {"animation", "rtm anm"},
};

typedef struct {
    const CfgFile *file;
    Diagnostics *diagnostics;
    bool wants_spelling; // any of the notes on how a value is spelt
} Checker;

static const FileKind *file_kind_of(const CfgEntry *entry)
{
    const Str key = cfg_name(entry);
    // The game's are arrays. A single `sound` names a class, or a file that a mod loads by itself.
    if (str_is(key, "sound") && entry->value.kind != CFG_ARRAY) return NULL;
    for (size_t i = 0; i < COUNT_OF(file_kinds); i++) {
        if (to_lower(key.start[0]) == file_kinds[i].key[0] && str_is(key, file_kinds[i].key))
            return &file_kinds[i];
    }
    return NULL;
}

static bool is_among(const char *extensions, Str extension)
{
    for (Str rest = str_from(extensions); rest.length > 0;) {
        if (str_equal_nocase(str_cut(&rest, ' '), extension)) return true;
    }
    return false;
}

static void check_extension(const Checker *c, const FileKind *kind, const CfgValue *value)
{
    const Str path = str_trim(cfg_text(value));
    if (!str_contains(path, '\\') || path.start[0] == '#' || str_contains(path, '%')) return;
    const Str name = path_name(path);
    size_t dot = name.length;
    while (dot > 0 && name.start[dot - 1] != '.') dot--;
    const Str extension = str_skip(name, dot);
    if (dot == 0 && strcmp(kind->extensions, SOUNDS) != 0) {
        diag_report(c->diagnostics, RULE_STYLE_MISSING_EXTENSION, cfg_spelling(value),
                    "this path has no extension");
    } else if (dot > 0 && is_word_start(*extension.start) && extension.length <= 4 &&
               !is_among(kind->extensions, extension)) {
        Diagnostic *diag = diag_report(
            c->diagnostics, RULE_CONFIG_ODD_EXTENSION, cfg_spelling(value),
            "the game does not load a '.%.*s' file as '%s'", STR_ARG(extension), kind->key);
        diag_help(diag, "it takes: %s", kind->extensions);
    }
}

static bool is_arithmetic(Str text)
{
    bool has_operator = false;
    bool has_digit = false;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        if (!is_digit(c) && !strchr("+-*/(). ", c)) return false;
        has_operator |= has_digit && strchr("+*/", c);
        has_digit |= is_digit(c);
    }
    return has_operator;
}

static bool is_shown_to_players(Str key)
{
    return str_ends_with_nocase(key, STR("name")) || str_ends_with_nocase(key, STR("text")) ||
           str_ends_with_nocase(key, STR("short")) || str_is(key, "tooltip");
}

static void check_spelling(const Checker *c, Str key, const CfgValue *value)
{
    const Str text = cfg_text(value);
    const Str place = cfg_spelling(value);
    if (value->kind == CFG_BARE) {
        if (value->is_derived || text.length == 0 || cfg_scalar(value).type != CFG_STRING ||
            is_arithmetic(text))
            return;
        // A list without its [] and a value that swallowed a line have findings of their own.
        const bool is_mistake = text.start[0] == '{' || memchr(text.start, '\n', text.length);
        if (!c->file->first_gap && !is_mistake)
            diag_report(c->diagnostics, RULE_STYLE_UNQUOTED_TEXT, place,
                        "this is a string, although it has no quotes");
    } else if (is_arithmetic(text) && !is_shown_to_players(key)) {
        diag_report(c->diagnostics, RULE_STYLE_QUOTED_ARITHMETIC, place,
                    "the game works this out each time that it reads it");
    } else if (str_starts_with_nocase(text, STR("_this call "))) {
        diag_report(c->diagnostics, RULE_STYLE_NEEDLESS_THIS, place,
                    "'call' passes _this on by itself");
    }
}

static void check_value(const Checker *c, Str key, const FileKind *kind, const CfgValue *value)
{
    for (size_t i = 0; value->kind == CFG_ARRAY && i < value->length; i++)
        check_value(c, key, kind, &value->items[i]);
    if (!cfg_is_known_text(value)) return;
    if (kind) check_extension(c, kind, value);
    if (c->wants_spelling) check_spelling(c, key, value);
}

static void check_body(const Checker *c, const CfgBody *body)
{
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind == CFG_CLASS) check_body(c, entry->body);
        if (!cfg_has_value(entry) || entry->name_length == 0 ||
            (!c->wants_spelling && entry->value.kind == CFG_BARE))
            continue;
        const FileKind *kind = file_kind_of(entry);
        if (kind || c->wants_spelling) check_value(c, cfg_name(entry), kind, &entry->value);
    }
}

static void check_declarations(const Checker *c, const Class *class)
{
    for (size_t i = 0; i < class->member_count; i++) {
        const Class *inner = class->members[i].class;
        if (!inner) continue;
        check_declarations(c, inner);
        if (!inner->is_external || inner->heir_count > 0 || inner->entry->kind != CFG_EXTERNAL)
            continue;
        diag_report(c->diagnostics, RULE_STYLE_UNUSED_DECLARATION, class_name(inner),
                    "nothing inherits from '%.*s'", STR_ARG(class_name(inner)));
    }
}

void check_style(const ClassTree *tree, const CfgFile *file, Diagnostics *diagnostics)
{
    const bool is_written = file->source->encoding != ENCODING_BINARY;
    const bool is_valid = !file->first_gap && !file->root.is_damaged;
    const Checker c = {file, diagnostics,
                       is_written && !file->root.is_damaged &&
                           (diag_is_wanted(diagnostics, RULE_STYLE_UNQUOTED_TEXT) ||
                            diag_is_wanted(diagnostics, RULE_STYLE_QUOTED_ARITHMETIC) ||
                            diag_is_wanted(diagnostics, RULE_STYLE_NEEDLESS_THIS))};
    check_body(&c, &file->root);
    if (is_written && is_valid && diag_is_wanted(diagnostics, RULE_STYLE_UNUSED_DECLARATION))
        check_declarations(&c, &tree->root);
}
