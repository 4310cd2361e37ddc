// Rules about the syntax of JSON.
#include "validate/families.h"

const Rule json_rules[] = {
    {RULE_JSON_SYNTAX, "json/syntax", SEVERITY_ERROR, "a file is not JSON",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "{\"mass\": 3",
     "{\"mass\": 3}"},

    {RULE_JSON_COMMA, "json/comma", SEVERITY_ERROR, "a comma is missing, doubled or trailing",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "[1, 2,]", "[1, 2]"},

    {RULE_JSON_DECIMAL_COMMA, "json/decimal-comma", SEVERITY_ERROR,
     "a number has a comma for its point", "muster reads JSON exactly as RFC 8259 defines it.",
     EXAMPLE_PROSE, "{\"Chance\": 0,5}", "{\"Chance\": 0.5}"},

    {RULE_JSON_COMMENT, "json/comment", SEVERITY_ERROR, "JSON has no comments",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "[1] // one", "[1]"},

    {RULE_JSON_QUOTES, "json/quotes", SEVERITY_ERROR, "text is not in straight double quotes",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "['a']", "[\"a\"]"},

    {RULE_JSON_ODD_SPACE, "json/odd-space", SEVERITY_ERROR, "a space is not a plain one",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "a no-break space",
     "a space"},

    {RULE_JSON_ENCODING, "json/encoding", SEVERITY_ERROR,
     "a file has a byte order mark or is UTF-16",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "UTF-16", "UTF-8"},

    {RULE_JSON_FRAGMENT, "json/fragment", SEVERITY_ERROR, "a member stands without its braces",
     "muster reads JSON exactly as RFC 8259 defines it.", EXAMPLE_PROSE, "\"a\": 1", "{\"a\": 1}"},

    {0},
};
