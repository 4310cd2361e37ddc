#include "parser/xml/xml.h"

#include "tests/support/support.h"

SUITE(xml);

typedef XmlDocument Parser(Arena *, const Source *, RuleId, Diagnostics *);

static const char *said; // the finding of the last parse, with its line and column; or ""

static XmlDocument parse_bytes(Parser *parser, Str bytes)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    const XmlDocument document = parser(test_arena(), source_new(test_arena(), "a.xml", bytes),
                                        RULE_MISSION_BROKEN_XML, &diagnostics);
    cr_assert(diagnostics.found.count == (size_t)document.is_malformed);
    diagnostics_arrange(&diagnostics);
    said = "";
    if (document.is_malformed) {
        const Diagnostic *finding = diagnostics.found.items[0];
        said = text_of("%u:%u %s", finding->span.start.line, finding->span.start.column,
                       finding->message);
    }
    diagnostics_free(&diagnostics);
    return document;
}

static const char *shown(Str text)
{
    return text_of("%.*s", STR_ARG(text));
}

Test(xml, a_tree_has_decoded_values_and_their_places)
{
    const char *text = "\xEF\xBB\xBF<?xml version='1.0' encoding='latin1'?><a>\n"
                       "<B x = \"1 > '0'\" y='&lt;&#65;'/><c> t&amp;<![CDATA[<u>]]> </c><b/></a>";
    const XmlElement *root = parse_bytes(xml_parse, str_from(text)).root;
    const XmlElement *b = xml_child(root, "b");
    cr_assert(b && b->name.start == strchr(text, 'B'));
    expect_text(shown(xml_attribute(b, "X")->value), "1 > '0'");
    expect_text(shown(xml_attribute(b, "y")->value), "<A");
    expect_text(shown(xml_attribute(b, "y")->place), "&lt;&#65;");
    expect_text(shown(b->next->text), "t&<u>");
    cr_expect(b->next->next && !b->next->next->next && root->text.length == 0);
    cr_expect(!xml_child(root, "d") && !xml_attribute(b, "z") && !xml_child(NULL, "b"));
}

Test(xml, utf16_is_read)
{
    const XmlDocument document = parse_bytes(xml_parse, STR("\xFF\xFE<\0a\0>\0\xE9\0<\0/\0a\0>\0"));
    cr_assert(!document.is_malformed);
    expect_text(shown(document.root->text), "\xC3\xA9");
}

Test(xml, a_mistake_is_one_finding_at_its_place)
{
    static const char *const cases[][2] = {
        {"<a>\n<b></a>", "2:6 this XML cannot be read: this tag does not close"},
        {"<a>\n<b/>", "2:5 this XML cannot be read: it ends too early"},
        {"", "it has no element"},
        {"<a/>\n<a/>", "2:1 this XML cannot be read: this follows the tag that closes"},
        {"<a>\n<!-- b</a>", "2:1 this XML cannot be read: this tag or comment is never closed"},
        {"<a b=1/>", "1:6 this XML cannot be read: this character cannot stand here"},
        {"<!DOCTYPE a [<!ENTITY b 'c'><!ENTITY d '&b;&b;'>]><a>&d;</a>", "declares entities"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse_bytes(xml_parse, str_from(cases[i][0]));
        expect_contains(said, cases[i][1]);
        parse_bytes(xml_parse_leniently, str_from(cases[i][0]));
        expect_contains(said, cases[i][1]);
    }
}

Test(xml, what_stands_before_a_mistake_is_kept)
{
    const XmlDocument document = parse_bytes(xml_parse, STR("<a><b>1</b><c></a>"));
    expect_text(shown(xml_child(document.root, "b")->text), "1");
}

Test(xml, nesting_has_a_limit)
{
    for (size_t depth = 256; depth <= 257; depth++) {
        parse_bytes(xml_parse,
                    str_from(text_of("%s%s", repeated("<a>", depth), repeated("</a>", depth))));
        cr_expect((strstr(said, "limit of 256") != NULL) == (depth == 257), "%s", said);
    }
}

Test(xml, leniency_passes_what_leaves_the_meaning_clear)
{
    static const char *const texts[] = {"<!-- one\n<!-- two --><?xml version='1.0'?><a b='1'/>",
                                        "\n<?xml version='1.0'?><a b='1'/>",
                                        "<a b='1'><!------ x ------></a>",
                                        "<a b='1'><!-- caf\xE9 -->caf\xE9</a>",
                                        "<a c='R&D &nbsp;' b='1'>&</a>",
                                        "<a <!-- it's off --> b='1'/>"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cr_expect(parse_bytes(xml_parse, str_from(texts[i])).is_malformed, "%s", texts[i]);
        const XmlElement *root = parse_bytes(xml_parse_leniently, str_from(texts[i])).root;
        expect_text(said, "");
        cr_expect(xml_attribute(root, "b")->place.start == strstr(texts[i], "b='1") + 3);
    }
    const XmlElement *root =
        parse_bytes(xml_parse_leniently, STR("<a><![CDATA[<!--&-->]]></a>")).root;
    expect_text(shown(root->text), "<!--&-->");
}
