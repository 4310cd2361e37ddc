// tools/check-highlighting runs the grammar. This keeps its list of keys in step with the compiler.
#include "base/path.h"
#include "compile/configs/contexts.h"
#include "tests/support/support.h"

SUITE(highlighting);

// The grammar has them as alternatives: (?i:a|b|c).
static bool lists_key(const char *grammar, Str key)
{
    const char *list = strstr(grammar, "(?i:maxCircleCount|");
    cr_assert(list);
    Str rest = str_from(list + strlen("(?i:"));
    for (rest = str_cut(&rest, '"'); rest.length > 0;) {
        if (str_equal_nocase(str_leading_word(str_cut(&rest, '|')), key)) return true;
    }
    return false;
}

Test(highlighting, the_grammar_knows_each_key_that_holds_expressions)
{
    const char *grammar =
        read_file(SOURCE_FOLDER "/grammars/vscode/class-config.tmLanguage.json").start;
    const ContextList contexts = standard_contexts();
    for (size_t i = 0; i < contexts.count; i++) {
        for (Str places = str_from(contexts.items[i].places); places.length > 0;) {
            for (Str keys = path_name(str_cut(&places, ' ')); keys.length > 0;) {
                const Str key = str_cut(&keys, '|');
                cr_expect(lists_key(grammar, key), "it lacks %.*s", STR_ARG(key));
            }
        }
    }
    cr_expect(!lists_key(grammar, STR("displayName")));
}
