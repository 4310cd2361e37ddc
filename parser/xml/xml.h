// XML as a tree with places, by way of expat.
#ifndef PARSER_XML_XML_H
#define PARSER_XML_XML_H

#include "base/diagnostic.h"

typedef struct {
    Str name;
    Str value; // decoded
    Str place; // what stands between its quotes, in the source
} XmlAttribute;

typedef struct XmlElement {
    Str name; // in the source, so it is a place too
    const XmlAttribute *attributes;
    size_t attribute_count;
    Str text; // decoded and trimmed; empty if it has children
    const struct XmlElement *first_child, *next;
} XmlElement;

typedef struct {
    const XmlElement *root; // NULL if there is none
    bool is_malformed;      // the tree then holds what stands before the mistake
} XmlDocument;

// Tracks the source, and reports its first mistake under `rule`. A document that declares entities
// is refused, since they can expand without bound.
XmlDocument xml_parse(Arena *arena, const Source *source, RuleId rule, Diagnostics *diagnostics);

// The same, but it lets pass what files written by hand get wrong without leaving their meaning in
// doubt: anything in a comment, a declaration in any place, and an '&' or a byte that is not UTF-8
// in a text or a value. Each of the last two is read as a '?'.
XmlDocument xml_parse_leniently(Arena *arena, const Source *source, RuleId rule,
                                Diagnostics *diagnostics);

// Both ignore letter case, and give the first of that name or NULL. `element` may be NULL.
const XmlElement *xml_child(const XmlElement *element, const char *name);
const XmlAttribute *xml_attribute(const XmlElement *element, const char *name);

#endif
