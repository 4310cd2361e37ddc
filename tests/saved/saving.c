#include "tests/saved/saving.h"

#include <iconv.h>

const Saver savers[] = {
    {"CRLF", "UTF-8", PLAIN, "\r\n", "\r\n"},
    {"CR CR LF", "UTF-8", PLAIN, "\r\r\n", "\r\r\n"},
    {"no final newline", "UTF-8", PLAIN, "\n", ""},
    {"UTF-8 with a mark", "UTF-8", MARKED, "\r\n", "\r\n"},
    {"UTF-16 LE with a mark", "UTF-16LE", WIDE | MARKED, "\r\n", "\r\n"},
    {"UTF-16 BE with a mark", "UTF-16BE", WIDE | MARKED, "\n", ""},
    {0},
};

void write_project(void)
{
    write_files(read_file(SOURCE_FOLDER "/tests/saved/project.txt").start);
    write_bytes("terrain/mask.png", read_file(SOURCE_FOLDER "/examples/heath/mask.png"));
}

static Str encoded(Str text, const char *encoding)
{
    size_t room = 2 * text.length;
    char *in = arena_string(test_arena(), text);
    char *const start = ARENA_ARRAY(test_arena(), char, room + 1);
    char *out = start;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    cr_assert(iconv(converter, &in, &text.length, &out, &room) == 0, "cannot write %s", encoding);
    iconv_close(converter);
    return str_between(start, out);
}

Str saved_as(const Saver *saver, Str text)
{
    Buffer out = {.memory = test_arena()->memory};
    if (saver->traits & MARKED) buffer_append(&out, STR("\xEF\xBB\xBF"));
    while (text.length > 0) {
        buffer_append(&out, str_cut(&text, '\n'));
        buffer_append(&out, str_from(text.length > 0 ? saver->line_end : saver->file_end));
    }
    return encoded(buffer_finish(&out, test_arena()), saver->encoding);
}
