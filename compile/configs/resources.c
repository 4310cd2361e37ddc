#include "compile/configs/resources.h"

#include "base/path.h"
#include "base/unicode.h"

#define MODELS ".p3d"
#define PICTURES ".paa .pac .png .tga .jpg .edds"
#define SOUNDS ".wss .ogg .wav"

enum { LONGEST_EXTENSION = 12 };

// The properties whose paths may lack their extension.
static const struct {
    const char *names;
    const char *extensions;
} implied_extensions[] = {
    {"model uiModel modelOptics modelSpecial modelMagazine modelImpact", MODELS},
    {"picture uiPicture icon texture editorPreview hiddenSelectionsTextures", PICTURES},
    {"sound samples", SOUNDS},
};

// What a mission's bare file name may end in, and where the game takes one for a path.
static const char loaded_extensions[] = ".paa .pac .jpg .jpeg .png .ogg .wss .wav .ogv .p3d .sqf "
                                        ".sqs .fsm";
static const char loading_properties[] = "loadScreen overviewPicture overviewPictureLocked picture "
                                         "pictureBackground iconPicture sound file text";
static const char loading_commands[] = "execVM exec execFSM preprocessFile loadFile "
                                       "preprocessFileLineNumbers";

typedef struct {
    Arena *arena;
    bool is_mission;
    References *references;
} Collector;

// Names

bool is_word_among(Str word, const char *words)
{
    for (Str rest = str_from(words); rest.length > 0;) {
        if (str_equal_nocase(str_cut(&rest, ' '), word)) return true;
    }
    return false;
}

bool is_stock_path(Str path)
{
    return is_word_among(path_next_component(&path), "a3 dz ca vn gm lxws csla ww2");
}

bool is_common_folder_name(Str name)
{
    return is_word_among(name, "data scripts script functions fnc sounds sound audio music images "
                               "image img pictures pics textures icons models res media dialogs "
                               "ui gui addons");
}

Str reference_extension(Str path)
{
    bool has_letter = false;
    size_t start = path.length;
    while (start > 0 && path.length - start < LONGEST_EXTENSION &&
           is_word_part(path.start[start - 1]))
        has_letter |= !is_digit(path.start[--start]);
    const bool has_stem = start > 1 && !path_is_separator(path.start[start - 2]);
    return str_skip(path, has_letter && has_stem && path.start[start - 1] == '.' ? start - 1
                                                                                 : path.length);
}

Str file_sort(Str extension)
{
    if (is_word_among(extension, ".pac .png .tga .jpg .jpeg")) return STR(".paa");
    return is_word_among(extension, SOUNDS) ? STR(".wss") : extension;
}

Str reference_sort(const Reference *reference)
{
    if (reference->kind == REFERENCE_MODULE) return STR(".c");
    Str extension = reference_extension(reference->target);
    Str implied = str_from(reference->implied ? reference->implied : "");
    if (extension.length == 0) extension = str_cut(&implied, ' ');
    return extension.length > 0 ? file_sort(extension) : cfg_name(reference->entry);
}

// False for code, for a pattern that a script fills in, and for what muster cannot follow.
static bool is_plain_path(Str text)
{
    if (text.length == 0 || text.length > LONGEST_REFERENCE) return false;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        if (is_word_part(c)) continue;
        if ((unsigned char)c < ' ' || strchr("%*?<>|\"':;={}[],#$", c)) return false;
    }
    return !str_find(text, STR("..")) && !unicode_first_invalid(text);
}

static bool has_separator(Str text)
{
    return str_contains(text, '\\') || str_contains(text, '/');
}

// Values

static void add(const Collector *c, Reference reference)
{
    VEC_PUSH(c->arena->memory, c->references, reference);
}

static const char *implied_by(Str property)
{
    for (size_t i = 0; i < COUNT_OF(implied_extensions); i++) {
        if (is_word_among(property, implied_extensions[i].names))
            return implied_extensions[i].extensions;
    }
    return NULL;
}

static bool is_bare_file_name(const Collector *c, Str text)
{
    return c->is_mission && !str_contains(text, ' ') &&
           is_word_among(reference_extension(text), loaded_extensions);
}

static bool is_key(Str text)
{
    if (text.length < strlen("STRx") || text.length >= LONGEST_REFERENCE ||
        !str_starts_with_nocase(text, STR("STR")))
        return false;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_word_part(text.start[i]) && !strchr(".-", text.start[i])) return false;
    }
    return true;
}

// Arma marks a key with '$', its editor with '@', and DayZ also with '#'.
static bool names_a_string(Str text)
{
    return text.length > 0 && strchr("$#@", text.start[0]) && is_key(str_skip(text, 1));
}

static Str last_word(Str text)
{
    text = str_trim(text);
    size_t start = text.length;
    while (start > 0 && is_word_part(text.start[start - 1])) start--;
    return str_skip(text, start);
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

// Takes off the text before the next quote, and that quote.
static Str take_until_quote(Str *rest)
{
    size_t length = 0;
    while (length < rest->length && !is_quote(rest->start[length])) length++;
    const Str part = {rest->start, length};
    *rest = str_skip(*rest, length < rest->length ? length + 1 : length);
    return part;
}

// Paths in quotes within code or structured text, and the keys after `localize`. Code that asks
// whether a file exists is left alone, and so is a path that is joined to something else.
static void collect_from_code(const Collector *c, Reference model, Str code)
{
    if (!str_contains(code, '\'') && !str_contains(code, '"')) return;
    if (str_find(code, STR("fileExists"))) return;
    Str before = take_until_quote(&code);
    while (code.length > 0) {
        const Str part = take_until_quote(&code);
        if (part.length == 0) continue;
        const bool is_closed = code.start != str_end(part);
        const bool is_joined = str_ends_with_nocase(str_trim(before), STR("+")) ||
                               str_starts_with(str_trim(code), STR("+"));
        if (is_closed && str_ends_with_nocase(str_trim(before), STR("localize")) && is_key(part)) {
            add(c, (Reference){.kind = REFERENCE_STRING,
                               .target = part,
                               .place = model.value->is_derived ? model.place : part,
                               .entry = model.entry,
                               .value = model.value,
                               .is_in_code = true});
        } else if (is_closed && !is_joined && reference_extension(part).length > 0 &&
                   (has_separator(part) || is_bare_file_name(c, part)) && is_plain_path(part)) {
            model.target = part;
            model.is_in_code = true;
            model.is_loaded = is_word_among(last_word(before), loading_commands);
            if (!model.value->is_derived) model.place = part;
            add(c, model);
        }
        before = part;
    }
}

// Without an extension, "Reed/Marsh" is more likely a title than a path.
static bool looks_like_a_path(const Reference *reference)
{
    const Str text = reference->target;
    if (reference->kind == REFERENCE_MODULE || reference->implied ||
        reference_extension(text).length > 0)
        return true;
    return str_contains(text, '\\') && !str_contains(text, ' ');
}

static void collect_from_value(const Collector *c, ReferenceKind kind, const CfgEntry *entry,
                               const CfgValue *value)
{
    for (size_t i = 0; value->kind == CFG_ARRAY && i < value->length; i++)
        collect_from_value(c, kind, entry, &value->items[i]);
    if (!cfg_is_known_text(value)) return;
    const Str text = str_trim(cfg_text(value));
    if (text.length == 0 || (value->kind == CFG_BARE && strchr("0123456789-.(", text.start[0])))
        return;
    const bool is_string = names_a_string(text);
    if (!is_string && !has_separator(text) && !(c->is_mission && str_contains(text, '.')) &&
        !str_find(text, STR("localize")))
        return;

    Reference reference = {
        .target = text, .place = cfg_spelling(value), .entry = entry, .value = value};
    if (is_string) {
        reference.kind = REFERENCE_STRING;
        reference.target = str_skip(text, 1);
        add(c, reference);
    } else if (!is_plain_path(text)) {
        collect_from_code(c, reference, text);
    } else if (has_separator(text) || is_bare_file_name(c, text)) {
        reference.kind = kind;
        reference.implied = implied_by(cfg_name(entry));
        reference.is_loaded = c->is_mission && is_word_among(cfg_name(entry), loading_properties);
        if (looks_like_a_path(&reference)) add(c, reference);
    }
}

// `depth` counts the classes around the body, and `top` is the outermost of them.
static void collect_from_body(const Collector *c, const CfgBody *body, Str top, Str own,
                              size_t depth)
{
    const bool is_in_mods = str_is(top, "CfgMods");
    const bool holds_folders = depth <= 3 && str_is(top, "CfgFunctions");
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        const Str name = cfg_name(entry);
        if (entry->kind == CFG_CLASS)
            collect_from_body(c, entry->body, depth == 0 ? name : top, name, depth + 1);
        if (!cfg_has_value(entry) || entry->kind == CFG_SUBTRACT || holds_folders) continue;
        if (is_in_mods && str_is(name, "dir")) continue;
        const bool is_module =
            is_in_mods && str_is(name, "files") && str_ends_with_nocase(own, STR("ScriptModule"));
        collect_from_value(c, is_module ? REFERENCE_MODULE : REFERENCE_FILE, entry, &entry->value);
    }
}

// Functions. CfgFunctions holds tags, those hold categories, and those functions. A function's file
// is its own `file`; or fn_NAME.sqf in its category's `file`; or that in a folder named as the
// category, in its tag's `file`. For the last, a mission has the default "functions".

typedef struct {
    const CfgValue *value; // NULL unless it is set, and not empty
    Str text;
    bool is_unknown;
} Attribute;

static Attribute attribute_of(const Class *class, const char *name)
{
    const CfgEntry *entry = class_find(class, str_from(name)).entry;
    if (!entry || !cfg_has_value(entry))
        return (Attribute){.text = STR(""), .is_unknown = !class_is_known(class)};
    if (!cfg_is_known_text(&entry->value)) return (Attribute){.text = STR(""), .is_unknown = true};
    const Str text = str_trim(cfg_text(&entry->value));
    return (Attribute){.value = text.length > 0 ? &entry->value : NULL, .text = text};
}

static Str joined(Arena *arena, const Str *parts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) length += parts[i].length;
    char *text = length <= LONGEST_REFERENCE ? ARENA_ARRAY(arena, char, length + 1) : NULL;
    length = 0;
    for (size_t i = 0; text && i < count; i++) {
        memcpy(text + length, parts[i].start, parts[i].length);
        length += parts[i].length;
    }
    return text ? (Str){text, length} : STR("");
}

// The folder of a category's functions. Its text is empty if that is not known.
static Attribute folder_of(const Collector *c, const Class *category)
{
    const Attribute own = attribute_of(category, "file");
    if (own.value || own.is_unknown) return own;
    Attribute above = attribute_of(category->outer, "file");
    if (above.is_unknown || (!above.value && !c->is_mission) || category->is_unexpanded)
        return (Attribute){.text = STR("")};
    const Str parts[] = {above.value ? above.text : STR("functions"), STR("\\"),
                         class_name(category)};
    return (Attribute){.text = joined(c->arena, parts, COUNT_OF(parts))};
}

static void collect_function(const Collector *c, const Class *function, Str tag, Attribute folder)
{
    const Str name = class_name(function);
    const Attribute file = attribute_of(function, "file");
    const Attribute extension = attribute_of(function, "ext");
    const Str name_parts[] = {tag, STR("_fnc_"), name};
    Reference reference = {.kind = REFERENCE_FUNCTION,
                           .target = file.text,
                           .place = name,
                           .entry = function->entry,
                           .value = file.value,
                           .is_loaded = true,
                           .function = joined(c->arena, name_parts, COUNT_OF(name_parts))};
    if (!file.value) {
        if (file.is_unknown || extension.is_unknown || function->entry->is_unexpanded ||
            folder.text.length == 0)
            return;
        const Str parts[] = {
            folder.text, path_is_separator(str_end(folder.text)[-1]) ? STR("fn_") : STR("\\fn_"),
            name, extension.value ? extension.text : STR(".sqf")};
        reference.target = joined(c->arena, parts, COUNT_OF(parts));
        if (folder.value) reference.folder_place = cfg_spelling(folder.value);
    }
    if (is_plain_path(reference.target)) add(c, reference);
}

// The class that a member defines, or NULL.
static const Class *defined_class(const Class *outer, size_t index)
{
    const Class *class = outer->members[index].class;
    return class && !class->is_external ? class : NULL;
}

static void collect_from_tag(const Collector *c, const Class *tag)
{
    const Attribute renamed = attribute_of(tag, "tag");
    for (size_t i = 0; i < tag->member_count; i++) {
        const Class *category = defined_class(tag, i);
        if (!category) continue;
        const Attribute folder = folder_of(c, category);
        for (size_t j = 0; j < category->member_count; j++) {
            const Class *function = defined_class(category, j);
            if (function)
                collect_function(c, function, renamed.value ? renamed.text : class_name(tag),
                                 folder);
        }
    }
}

void references_collect(Arena *arena, const CfgFile *file, const ClassTree *tree, bool is_mission,
                        References *references)
{
    const Collector c = {.arena = arena, .is_mission = is_mission, .references = references};
    collect_from_body(&c, &file->root, STR(""), STR(""), 0);
    const Class *functions = class_find(&tree->root, STR("CfgFunctions")).class;
    for (size_t i = 0; functions && i < functions->member_count; i++) {
        const Class *tag = defined_class(functions, i);
        if (tag) collect_from_tag(&c, tag);
    }
}
