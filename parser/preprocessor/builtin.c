#include "parser/preprocessor/builtin.h"

#include "base/attributes.h"

// A name that does not end in "__" stands for all that start with it.
static const struct {
    const char *name;
    Builtin builtin;
} builtins[] = {
    {"__ARMA__", BUILTIN_ON},
    {"__ARMA3__", BUILTIN_ON},
    {"__A3_DEBUG__", BUILTIN_OFF},
    {"__A3_DIAG__", BUILTIN_OFF},
    {"__A3_EXPERIMENTAL__", BUILTIN_OFF},
    {"__A3_PROFILING__", BUILTIN_OFF},
    {"__LINE__", BUILTIN_LINE},
    {"__FILE__", BUILTIN_FILE},
    {"__FILE_NAME__", BUILTIN_FILE_NAME},
    {"__FILE_SHORT__", BUILTIN_FILE_SHORT},
    {"__COUNTER__", BUILTIN_COUNTER},
    {"__COUNTER_RESET__", BUILTIN_COUNTER_RESET},
    {"__GAME_VER_MAJ__", BUILTIN_MAJOR_VERSION},
    {"__GAME_VER_MIN__", BUILTIN_MINOR_VERSION},
    {"__GAME_BUILD__", BUILTIN_BUILD},
    {"__VA_OPT__", BUILTIN_VA_OPT},
    {"__VA_OPT_INV__", BUILTIN_VA_OPT_INV},
    {"__VA_SELECT__", BUILTIN_VA_SELECT},
    {"__VA_APPLY__", BUILTIN_VA_APPLY},
    {"__DAY__", BUILTIN_RUNTIME},
    {"__MONTH__", BUILTIN_RUNTIME},
    {"__YEAR__", BUILTIN_RUNTIME},
    {"__DATE_", BUILTIN_RUNTIME},
    {"__TIME", BUILTIN_RUNTIME},
    {"__RAND_", BUILTIN_RUNTIME},
    {"__GAME_", BUILTIN_RUNTIME},
    {"__VA_", BUILTIN_RUNTIME},
};

Builtin builtin_named(Str name)
{
    if (!str_ends_with_nocase(name, STR("__"))) return BUILTIN_NONE;
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const Str known = str_from(builtins[i].name);
        const bool is_family = !str_ends_with_nocase(known, STR("__"));
        if (is_family ? str_starts_with(name, known) : str_equal(name, known)) {
            return builtins[i].builtin;
        }
    }
    return BUILTIN_NONE;
}
