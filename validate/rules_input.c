// The rules that any kind of file can break.
#include "validate/rules.h"

const Rule input_rules[] = {
    // Rules about files as a whole, and about muster's own settings.
    {RULE_INPUT_LIMIT, "input/limit", SEVERITY_ERROR, "the input is past one of muster's limits",
     "Sizes, counts and nesting have limits, set far above what real files need, so that a runaway "
     "macro or a slip of the keyboard gives a message and not a long wait. The message names the "
     "limit; docs/limits.md lists them all.",
     EXAMPLE_SPECIES, "maxWorldCount = 50000000;", "maxWorldCount = 50;"},

    {RULE_INPUT_NOT_TEXT, "input/not-text", SEVERITY_ERROR, "a file cannot be read as text",
     "It has NUL bytes, a line that ends with a carriage return (CR) alone, a Ctrl+Z at its end, "
     "or damaged UTF-16, so nothing in it is checked. Save it as UTF-8 with LF or CRLF line "
     "endings. NUL bytes mean UTF-16 without a byte order mark, a file of another kind, or damage "
     "from a crash while saving.",
     EXAMPLE_PROSE, "a texture, named in an #include", "a header"},

    {RULE_INPUT_UTF16, "input/utf-16", SEVERITY_WARNING, "a config is saved as UTF-16",
     "Notepad's \"Unicode\" and PowerShell's > both write UTF-16. muster reads it, but the game's "
     "parser works on bytes.",
     EXAMPLE_PROSE, "a config saved as UTF-16", "the same config saved as UTF-8"},

    {RULE_INPUT_NOT_UTF8, "input/not-utf-8", SEVERITY_WARNING, "a file is not saved as UTF-8",
     "muster keeps the bytes and does not guess their code page. It shows them as \\xe9, and a "
     "name with such a byte does not match the same name in UTF-8. Only the first in a file is "
     "reported, and comments do not matter. Class configs have config/not-utf-8.",
     EXAMPLE_PROSE, "an accented name saved as \"ANSI\"", "the same name saved as UTF-8"},

    {RULE_INPUT_DAMAGED, "input/damaged", SEVERITY_ERROR, "a binary file cannot be read",
     "A bundle, binarised config or PBO is cut short, altered, encrypted, obfuscated, or of a "
     "version that muster does not know. Make it again from its source. A server's JSON file that "
     "cannot be opened is reported here too.",
     EXAMPLE_PROSE, "half of a bundle", "a whole bundle"},

    {RULE_INPUT_SETTINGS, "input/settings", SEVERITY_ERROR, "muster.conf has a mistake",
     "A setting that was ignored would quietly change what is checked, so nothing is checked until "
     "the file is right. docs/settings.md lists the keys.",
     EXAMPLE_FILE, "//// muster.conf\nrules = { off = [\"ambient/never-spawn\"]; };",
     "//// muster.conf\nrules = { off = [\"ambient/never-spawns\"]; };"},

    {RULE_INPUT_CHECKSUM, "input/checksum", SEVERITY_WARNING,
     "a PBO's content does not match its checksum",
     "The archive was changed or damaged after it was packed. Its signature cannot hold either, so "
     "a server that verifies signatures refuses it.",
     EXAMPLE_PROSE, "a PBO with a byte changed", "the PBO packed again"},

    {RULE_INPUT_UNUSED_SUPPRESSION, "input/unused-suppression", SEVERITY_WARNING,
     "a comment suppresses a finding that is not there",
     "The fault has been fixed, or the rule's name is misspelt. Left in place, the comment would "
     "hide the next real finding.",
     EXAMPLE_FILE, "mass = 3; // muster: ignore config/missing-semicolon",
     "mass = 3 // muster: ignore config/missing-semicolon"},

    {RULE_CUSTOM, "custom/name", SEVERITY_WARNING, "a rule of your own, from muster.conf",
     "Each has its own name in this family, and its own message and level. docs/settings.md shows "
     "how to write one.",
     EXAMPLE_FILE,
     "debug = 1;\n//// muster.conf\ncustom = ({ name = \"name\"; property = \"^debug$\"; value = "
     "\"1\"; message = \"left on\"; });",
     "debug = 0;\n//// muster.conf\ncustom = ({ name = \"name\"; property = \"^debug$\"; value = "
     "\"1\"; message = \"left on\"; });"},

    // Rules about the syntax of JSON.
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
