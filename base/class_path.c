#include "base/class_path.h"

Str class_path_without_root(Str path)
{
    Str rest = path;
    Str name;
    const bool has_root = class_path_next(&rest, &name) &&
                          (str_is(name, "configFile") || str_is(name, "missionConfigFile"));
    return has_root ? rest : path;
}

static size_t separator_length(Str text)
{
    if (str_starts_with(text, STR(">>"))) return 2;
    return str_starts_with(text, STR("/"));
}

bool class_path_next(Str *rest, Str *name)
{
    const Str text = str_trim(*rest);
    if (text.length == 0) return false;

    Str after = text;
    while (after.length > 0 && separator_length(after) == 0) after = str_skip(after, 1);
    *name = str_trim(str_between(text.start, after.start));
    *rest = str_skip(after, separator_length(after));

    const bool is_quoted = name->length >= 2 && (name->start[0] == '"' || name->start[0] == '\'') &&
                           str_end(*name)[-1] == name->start[0];
    if (is_quoted) *name = (Str){name->start + 1, name->length - 2};
    return true;
}

int class_path_compare(Str a, Str b)
{
    for (;;) {
        Str first;
        Str second;
        const bool has_first = class_path_next(&a, &first);
        const bool has_second = class_path_next(&b, &second);
        if (!has_first || !has_second) return has_first - has_second;
        const int order = str_compare_nocase(first, second);
        if (order != 0) return order;
    }
}
