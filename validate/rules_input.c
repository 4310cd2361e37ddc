// Rules about files as a whole, and about muster's own settings.
#include "validate/families.h"

const Rule input_rules[] = {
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
     "version that muster does not know. Make it again from its source.",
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

    {0},
};
