// Rules about the syntax of JSON.
#include "validate/families.h"

const Rule json_rules[] = {
    {RULE_JSON_SYNTAX, "json/syntax", SEVERITY_ERROR, "a file is not JSON",
     "A game refuses the whole file for one mistake: DayZ Expansion then runs its built-in "
     "settings and patrols, and cannot name the line. muster reads JSON exactly as RFC 8259 "
     "defines it. When brackets do not pair up, it points at the place where one bracket more or "
     "less agrees best with the indentation.",
     EXAMPLE_JSON, "{\n    \"Sizes\": [2, 3,\n    \"Chance\": 1\n}",
     "{\n    \"Sizes\": [2, 3],\n    \"Chance\": 1\n}"},

    {RULE_JSON_COMMA, "json/comma", SEVERITY_ERROR, "a comma is missing, doubled or trailing",
     "Exactly one comma stands between two items or members, and none after the last. It is "
     "easily left behind when the last one is removed, or forgotten when one is added. `--fix` "
     "fixes it.",
     EXAMPLE_JSON, "[1, 2,]", "[1, 2]"},

    {RULE_JSON_DECIMAL_COMMA, "json/decimal-comma", SEVERITY_ERROR,
     "a number has a comma for its point",
     "Numbers have a point in every language, and nothing between their thousands. `--fix` fixes "
     "it, unless it could be either, as 1,500 could. In an array, 0,5 is sound JSON for two "
     "numbers.",
     EXAMPLE_JSON, "{\"Chance\": 0,5}", "{\"Chance\": 0.5}"},

    {RULE_JSON_COMMENT, "json/comment", SEVERITY_ERROR, "JSON has no comments",
     "Guides often explain settings with // or /* */, and some editors accept them, but a game "
     "refuses the file. `--fix` leaves them, since their text would be lost.",
     EXAMPLE_JSON, "{\"Chance\": 1} // always", "{\"Chance\": 1}"},

    {RULE_JSON_QUOTES, "json/quotes", SEVERITY_ERROR, "text is not in straight double quotes",
     "Keys and strings stand between two \" characters. Word processors and chats turn those into "
     "curly ones, and other languages allow single quotes or bare keys. `--fix` fixes these, and "
     "leaves curly quotes within a string as they are.",
     EXAMPLE_JSON, "{\"Name\": 'Mill road'}", "{\"Name\": \"Mill road\"}"},

    {RULE_JSON_ODD_SPACE, "json/odd-space", SEVERITY_ERROR, "a space is not a plain one",
     "Outside strings, only spaces, tabs and line breaks may be used. Text from a web page or a "
     "chat often has no-break or zero-width spaces, which look the same; the bad example has one "
     "after its colon. `--fix` puts plain spaces in their place.",
     EXAMPLE_JSON, "{\"Chance\":\xC2\xA0 1}", "{\"Chance\": 1}"},

    {RULE_JSON_ENCODING, "json/encoding", SEVERITY_ERROR,
     "a file has a byte order mark or is UTF-16",
     "JSON is UTF-8 with nothing before it, and DayZ refuses anything else with \"Invalid "
     "value\". Notepad and Windows PowerShell can save files in both ways, and no editor shows it "
     "in the text. `--fix` saves the file as plain UTF-8. A byte outside a string that is not "
     "UTF-8 is reported too, and has no fix.",
     EXAMPLE_PROSE, "saved as \"UTF-8 with BOM\", \"Unicode\" or \"UTF-16 LE\"",
     "saved as \"UTF-8\""},

    {RULE_JSON_FRAGMENT, "json/fragment", SEVERITY_ERROR, "a member stands without its braces",
     "Guides show a key and its value alone, to be pasted into a file that is already there. As a "
     "file of its own that is not JSON. muster still checks what it says.",
     EXAMPLE_JSON, "\"Chance\": 1", "{\"Chance\": 1}"},

    {0},
};
