// stringtable.xml: each <Key ID="..."> at any depth, with an element for each language.
#include "parser/strings/stringtable.h"

#include "parser/xml/xml.h"

typedef struct {
    Arena *arena;
    const Source *source;
    VEC(StringKey) keys;
    bool has_open_comment; // so there is no "-->" to search for
} Reader;

static void add_key(Reader *r, Str name, Str text)
{
    VEC_PUSH(r->arena->memory, &r->keys,
             (StringKey){.name = str_trim(name), .text = text, .source = r->source});
}

static StringTable finish(Reader *r)
{
    const StringKey *keys = r->keys.items ? arena_adopt(r->arena, r->keys.items) : NULL;
    return (StringTable){.keys = keys,
                         .count = keys ? r->keys.count : 0,
                         .is_unreadable = r->source->encoding == ENCODING_BINARY};
}

// Skimming

// Takes off all up to the end of `mark`. False, with nothing left, if there is none.
static bool skip_past(Str *rest, Str mark)
{
    const char *found = str_find(*rest, mark);
    *rest = str_between(found ? found + mark.length : str_end(*rest), str_end(*rest));
    return found != NULL;
}

// What stands between the quotes after "ID=" in a tag. Empty if nothing does.
static Str id_in(Str tag)
{
    while (tag.length > 0) {
        const bool is_id = str_ends_with_nocase(str_trim(str_cut(&tag, '=')), STR("ID"));
        tag = str_trim(tag);
        if (!is_id || tag.length == 0) continue;
        const char quote = tag.start[0];
        if (quote != '"' && quote != '\'') return str_leading_word(tag);
        tag = str_skip(tag, 1);
        return str_cut(&tag, quote);
    }
    return tag;
}

StringTable stringtable_skim_xml(Arena *arena, const Source *source)
{
    Reader r = {.arena = arena, .source = source};
    Str rest = source->encoding == ENCODING_BINARY ? STR("") : source->text;
    str_cut(&rest, '<');
    while (rest.length > 0) {
        if (str_starts_with(rest, STR("!--"))) {
            // A comment that is never closed is taken to end at the next tag.
            Str after = rest;
            if (!r.has_open_comment && skip_past(&after, STR("-->"))) {
                rest = after;
            } else {
                r.has_open_comment = true;
            }
            str_cut(&rest, '<');
            continue;
        }
        Str content = str_cut(&rest, '<');
        const Str tag = str_cut(&content, '>');
        const Str element = str_leading_word(tag);
        content = str_trim(content);
        if (str_is(element, "Key")) {
            const Str name = id_in(tag);
            if (name.length > 0) add_key(&r, name, STR(""));
        } else if (element.length > 0 && content.length > 0 && r.keys.count > 0) {
            Str *text = &r.keys.items[r.keys.count - 1].text;
            if (text->length == 0 || str_is(element, "English")) *text = content;
        }
    }
    return finish(&r);
}

// Reading

static Str text_of_key(Arena *arena, const XmlElement *key)
{
    Str text = STR("");
    for (const XmlElement *child = key->first_child; child; child = child->next) {
        if (child->text.length > 0 && (text.length == 0 || str_is(child->name, "English")))
            text = child->text;
    }
    const char *copy = arena_string(arena, text);
    return copy ? (Str){copy, text.length} : STR("");
}

static void read_keys(Reader *r, const XmlElement *element, Diagnostics *diagnostics)
{
    for (; element; element = element->next) {
        if (str_is(element->name, "Key")) {
            const XmlAttribute *id = xml_attribute(element, "ID");
            if (id && str_trim(id->place).length > 0) {
                add_key(r, id->place, text_of_key(r->arena, element));
            } else {
                diag_report(diagnostics, RULE_STRINGTABLE_SYNTAX, element->name,
                            "this key has no ID, so nothing can name it");
            }
        }
        read_keys(r, element->first_child, diagnostics);
    }
}

StringTable stringtable_read_xml(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Arena scratch = {.memory = arena->memory};
    Reader r = {.arena = arena, .source = source};
    const XmlDocument document = xml_parse(&scratch, source, RULE_STRINGTABLE_SYNTAX, diagnostics);
    if (!document.is_malformed) read_keys(&r, document.root, diagnostics);
    arena_free(&scratch);
    return document.is_malformed ? stringtable_skim_xml(arena, source) : finish(&r);
}
