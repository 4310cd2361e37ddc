#include "project/files/sniffing.h"

#include "parser/config/binary.h"

// No entry of a config starts with one of these.
static const char *const foreign_starts[] = {
    "using namespace ", "namespace ", "template<", "template <", "typedef ", "struct ", "static ",
    "extern ",          "const ",     "void ",     "bool ",      "int ",     "std::",   "public:",
    "private:",         "return ",
};

static bool is_foreign_line(Str line)
{
    for (size_t i = 0; i < COUNT_OF(foreign_starts); i++) {
        const Str start = str_from(foreign_starts[i]);
        if (str_starts_with(line, start))
            return !str_starts_with(str_trim(str_skip(line, start.length)), STR("="));
    }
    if (str_starts_with(line, STR("#include <"))) return !str_contains(line, '.'); // <string>
    const Str word = str_leading_word(line);
    const bool is_section = str_starts_with(line, STR("[")) && str_ends_with_nocase(line, STR("]"));
    return is_section ||
           (word.length > 0 && str_starts_with(str_skip(line, word.length), STR("::")));
}

const char *lfs_pointer_fault(Str bytes)
{
    return bytes.length <= LARGEST_LFS_POINTER &&
                   str_starts_with(bytes, STR("version https://git-lfs"))
               ? "it is a Git LFS pointer, and not the file itself; run 'git lfs pull'"
               : NULL;
}

bool is_other_language(const Source *source)
{
    if (lfs_pointer_fault(source->bytes)) return true;
    if (source->encoding == ENCODING_BINARY) {
        return str_ends_with_nocase(str_from(source->location), STR(".bin")) &&
               !str_starts_with(source->bytes, RAP_MAGIC);
    }
    bool has_foreign_line = false;
    for (Str rest = source->text; rest.length > 0;) {
        const Str line = str_trim(str_cut(&rest, '\n'));
        if (str_starts_with_nocase(line, STR("class Cfg")) && !has_foreign_line) return false;
        has_foreign_line |= is_foreign_line(line);
    }
    return has_foreign_line;
}
