// Rules about files as a whole.
#include "validate/families.h"

const Rule input_rules[] = {
    {RULE_INPUT_LIMIT, "input/limit", SEVERITY_ERROR, "the input is past one of muster's limits",
     "Sizes, counts and nesting have limits, set far above what real files need, so that a runaway "
     "macro or a slip of the keyboard gives a message and not a long wait. The message names the "
     "limit; docs/limits.md lists them all.",
     EXAMPLE_SPECIES, "maxWorldCount = 50000000;", "maxWorldCount = 50;"},

    {RULE_INPUT_NOT_TEXT, "input/not-text", SEVERITY_ERROR, "a file that should be text is not",
     "No text has NUL bytes in it. The file is of another kind, or was damaged, as happens when a "
     "machine crashes while saving.",
     EXAMPLE_PROSE, "a texture, named in an #include", "a header"},

    {RULE_INPUT_UTF16, "input/utf-16", SEVERITY_WARNING, "a config is saved as UTF-16",
     "Notepad's \"Unicode\" and PowerShell's > both write UTF-16. muster reads it, but the game's "
     "parser works on bytes.",
     EXAMPLE_PROSE, "a config saved as UTF-16", "the same config saved as UTF-8"},

    {RULE_INPUT_DAMAGED, "input/damaged", SEVERITY_ERROR, "a binary file cannot be read",
     "The file is cut short, has been altered, or is of a version that muster does not know. Make "
     "it again from its source.",
     EXAMPLE_PROSE, "half of a bundle", "a whole bundle"},

    {RULE_INPUT_SETTINGS, "input/settings", SEVERITY_ERROR, "muster.conf has a mistake",
     "A setting that was ignored would quietly change what is checked, so nothing is checked until "
     "the file is right. docs/settings.md lists the keys.",
     EXAMPLE_FILE, "//// muster.conf\nrules = { off = [\"ambient/never-spawn\"]; };",
     "//// muster.conf\nrules = { off = [\"ambient/never-spawns\"]; };"},

    {0},
};
