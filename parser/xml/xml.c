#include "parser/xml/xml.h"

#include <expat.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "parser/text.h"

typedef struct {
    XmlElement *element;
    XmlElement *last_child;
} OpenElement;

typedef struct {
    XML_Parser expat;
    Arena *arena;
    Str text;
    const char *parsed; // what expat reads: the text, or a mended copy of the same length
    const XmlElement *root;
    OpenElement open[LIMIT_NESTING];
    size_t depth;
    Buffer characters;   // since the last tag
    const char *refusal; // why we stopped expat; or NULL
} Reader;

// From where expat is, to the end.
static Str rest_of(const Reader *r)
{
    const XML_Index offset = XML_GetCurrentByteIndex(r->expat);
    return str_skip(r->text, offset > 0 && (size_t)offset <= r->text.length ? (size_t)offset : 0);
}

static void refuse(Reader *r, const char *reason)
{
    r->refusal = reason;
    XML_StopParser(r->expat, XML_FALSE);
}

static Str kept(Arena *arena, Str text)
{
    const char *copy = arena_string(arena, text);
    return copy ? (Str){copy, text.length} : STR("");
}

// expat has checked the tag, so its quotes pair up, and hold the values in order.
static Str take_quoted(Str *tag)
{
    const char *open = strpbrk(tag->start, "\"'");
    *tag = str_between(open + 1, str_end(*tag));
    return str_cut(tag, *open);
}

static void read_attributes(Reader *r, XmlElement *element, Str tag, const XML_Char **pairs)
{
    tag.start = r->parsed + (tag.start - r->text.start);
    const size_t count = (size_t)XML_GetSpecifiedAttributeCount(r->expat) / 2;
    XmlAttribute *attributes = count > 0 ? ARENA_ARRAY(r->arena, XmlAttribute, count) : NULL;
    for (size_t i = 0; attributes && i < count; i++) {
        const Str quoted = take_quoted(&tag);
        const Str place = {r->text.start + (quoted.start - r->parsed), quoted.length};
        const Str value = str_from(pairs[2 * i + 1]);
        attributes[i] =
            (XmlAttribute){.name = kept(r->arena, str_from(pairs[2 * i])),
                           .value = str_equal(value, place) ? place : kept(r->arena, value),
                           .place = place};
    }
    element->attributes = attributes;
    element->attribute_count = attributes ? count : 0;
}

static void on_start(void *reader, const XML_Char *name, const XML_Char **pairs)
{
    Reader *r = reader;
    XmlElement *element = r->depth < LIMIT_NESTING ? ARENA_NEW(r->arena, XmlElement) : NULL;
    if (!element) {
        refuse(r, "its elements are nested deeper than the limit of 256");
        return;
    }
    const Str tag = rest_of(r);
    *element = (XmlElement){.name = {tag.start + 1, strlen(name)}, .text = STR("")};
    read_attributes(r, element, tag, pairs);

    OpenElement *parent = r->depth > 0 ? &r->open[r->depth - 1] : NULL;
    if (!parent) {
        r->root = element;
    } else {
        *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) = element;
        parent->last_child = element;
    }
    r->open[r->depth++] = (OpenElement){.element = element};
    r->characters.count = 0;
}

static void on_end(void *reader, const XML_Char *name)
{
    (void)name;
    Reader *r = reader;
    if (r->refusal) return;
    XmlElement *element = r->open[--r->depth].element;
    if (!element->first_child && r->characters.count > 0)
        element->text = kept(r->arena, str_trim(buffer_text(&r->characters)));
    r->characters.count = 0;
}

static void on_characters(void *reader, const XML_Char *text, int length)
{
    Reader *r = reader;
    buffer_append(&r->characters, (Str){text, (size_t)length});
}

static void on_doctype(void *reader, const XML_Char *name, const XML_Char *system,
                       const XML_Char *public_id, int has_declarations)
{
    (void)name;
    (void)system;
    (void)public_id;
    if (has_declarations)
        refuse(reader, "it declares entities or types of its own, which muster does not expand");
}

static void report(const Reader *r, RuleId rule, Diagnostics *diagnostics)
{
    const enum XML_Error error = XML_GetErrorCode(r->expat);
    r->arena->memory->exhausted |= error == XML_ERROR_NO_MEMORY;
    const Str rest = rest_of(r);
    const char *reason = r->refusal ? r->refusal : XML_ErrorString(error);
    if (error == XML_ERROR_INVALID_TOKEN)
        reason = unicode_first_invalid(rest) == rest.start ? "this text is not UTF-8"
                                                           : "this character cannot stand here";
    if (error == XML_ERROR_NO_ELEMENTS)
        reason = r->root ? "it ends too early" : "it has no element";
    if (error == XML_ERROR_UNCLOSED_TOKEN) reason = "this tag or comment is never closed";
    if (error == XML_ERROR_JUNK_AFTER_DOC_ELEMENT)
        reason = "this follows the tag that closes the whole file";
    if (error == XML_ERROR_TAG_MISMATCH)
        reason = "this tag does not close the element that is open";
    Diagnostic *diag =
        diag_report(diagnostics, rule, (Str){rest.start, 0}, "this XML cannot be read: %s", reason);
    if (r->depth > 0 && (error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS)) {
        const Str open = r->open[r->depth - 1].element->name;
        diag_note(diag, open, "'%.*s' starts here", STR_ARG(open));
    }
}

static XmlDocument parse(Arena *arena, const Source *source, const char *parsed, RuleId rule,
                         Diagnostics *diagnostics)
{
    diagnostics_track_source(diagnostics, source);
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(diagnostics, rule, source);
        return (XmlDocument){.is_malformed = true};
    }
    // A source's text is UTF-8, whatever its declaration says.
    Reader r = {.expat = XML_ParserCreate("UTF-8"),
                .arena = arena,
                .text = source->text,
                .parsed = parsed,
                .characters.memory = arena->memory};
    arena->memory->exhausted |= !r.expat;
    if (!r.expat) return (XmlDocument){.is_malformed = true};
    XML_SetUserData(r.expat, &r);
    XML_SetElementHandler(r.expat, on_start, on_end);
    XML_SetCharacterDataHandler(r.expat, on_characters);
    XML_SetStartDoctypeDeclHandler(r.expat, on_doctype);
    const bool is_malformed =
        XML_Parse(r.expat, parsed, (int)r.text.length, XML_TRUE) != XML_STATUS_OK;
    if (is_malformed) report(&r, rule, diagnostics);
    XML_ParserFree(r.expat);
    buffer_free(&r.characters);
    return (XmlDocument){.root = r.root, .is_malformed = is_malformed};
}

XmlDocument xml_parse(Arena *arena, const Source *source, RuleId rule, Diagnostics *diagnostics)
{
    return parse(arena, source, source->text.start, rule, diagnostics);
}

// Leniency: a copy of the text is mended in place, so that no offset changes.

// The length of what `text` starts with, up to and with `close`. That is all of it if `close` never
// comes, and 0 unless it starts with `open`.
static size_t enclosed_length(Str text, Str open, Str close, bool *is_closed)
{
    if (!str_starts_with(text, open)) return 0;
    const char *end = str_find(str_skip(text, open.length), close);
    *is_closed = end != NULL;
    return end ? (size_t)(end - text.start) + close.length : text.length;
}

// `text` follows an ampersand.
static bool is_reference(Str text)
{
    const bool is_number = str_starts_with(text, STR("#"));
    const Str name = str_leading_word(str_skip(text, is_number));
    if (!str_starts_with(str_skip(text, name.length + is_number), STR(";"))) return false;
    return is_number || str_equal(name, STR("amp")) || str_equal(name, STR("lt")) ||
           str_equal(name, STR("gt")) || str_equal(name, STR("quot")) ||
           str_equal(name, STR("apos"));
}

static void mend(char *text, size_t length)
{
    const char *end = text + length;
    for (const char *bad = text; (bad = unicode_first_invalid(str_between(bad, end)));)
        text[bad - text] = '?';
    for (char *at = text; (at = strpbrk(at, "<&"));) {
        const Str rest = str_between(at, end);
        if (*at == '&' && !is_reference(str_skip(rest, 1))) *at = '?';
        bool is_closed = false;
        size_t skipped = enclosed_length(rest, STR("<!--"), STR("-->"), &is_closed) +
                         enclosed_length(rest, STR("<?"), STR("?>"), &is_closed);
        if (is_closed) memset(at, ' ', skipped);
        if (skipped == 0) skipped = enclosed_length(rest, STR("<![CDATA["), STR("]]>"), &is_closed);
        at += skipped > 0 ? skipped : 1;
    }
}

XmlDocument xml_parse_leniently(Arena *arena, const Source *source, RuleId rule,
                                Diagnostics *diagnostics)
{
    Arena scratch = {.memory = arena->memory};
    char *text = arena_string(&scratch, source->text);
    XmlDocument document = {.is_malformed = true};
    if (text) {
        mend(text, source->text.length);
        document = parse(arena, source, text, rule, diagnostics);
    }
    arena_free(&scratch);
    return document;
}

const XmlElement *xml_child(const XmlElement *element, const char *name)
{
    const XmlElement *child = element ? element->first_child : NULL;
    while (child && !str_is(child->name, name)) child = child->next;
    return child;
}

const XmlAttribute *xml_attribute(const XmlElement *element, const char *name)
{
    for (size_t i = 0; element && i < element->attribute_count; i++) {
        if (str_is(element->attributes[i].name, name)) return &element->attributes[i];
    }
    return NULL;
}
