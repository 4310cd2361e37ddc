#include "cli/console.h"

#include "base/os/os.h"
#include "base/unicode.h"

enum { WRAP_WIDTH = 92 };

Memory *console_memory(void)
{
    static Memory memory;
    return &memory;
}

void print_buffer(FILE *stream, Buffer *text)
{
    fwrite(buffer_text(text).start, 1, text->count, stream);
    buffer_free(text);
}

void json_write(FILE *stream, cJSON *value)
{
    Buffer text = {.memory = console_memory()};
    json_append_bare(&text, value);
    print_buffer(stream, &text);
}

void json_print_line(FILE *stream, cJSON *value)
{
    json_write(stream, value);
    fputc('\n', stream);
}

void json_print_indented(FILE *stream, cJSON *value)
{
    Buffer text = {.memory = console_memory()};
    json_append_indented(&text, value);
    print_buffer(stream, &text);
}

void table_print(Table *table, FILE *stream, int indent)
{
    Buffer text = {.memory = console_memory()};
    table_append(&text, table, indent);
    print_buffer(stream, &text);
}

void print_text(FILE *stream, Str text)
{
    Buffer printable = {.memory = console_memory()};
    unicode_append_printable(&printable, text);
    fputs(buffer_terminated(&printable), stream);
    buffer_free(&printable);
}

VPRINTF_LIKE(2) static void print_formatted_line(FILE *stream, const char *format, va_list values)
{
    Arena scratch = {.memory = console_memory()};
    const char *line = arena_vformat(&scratch, format, values);
    print_text(stream, str_from(line ? line : format));
    fputc('\n', stream);
    arena_free(&scratch);
}

void print_line(FILE *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_formatted_line(stream, format, values);
    va_end(values);
}

void complain(const char *format, ...)
{
    fflush(stdout); // so that the two streams stay in order on one terminal
    fputs("muster: ", stderr);
    va_list values;
    va_start(values, format);
    print_formatted_line(stderr, format, values);
    va_end(values);
}

void print_wrapped(FILE *stream, const char *text, int indent, int first_column)
{
    int column = first_column;
    for (Str rest = str_from(text); rest.length > 0;) {
        const Str word = str_cut(&rest, ' ');
        if (column > indent && column + 1 + (int)word.length > WRAP_WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        const int gap = column < indent ? indent - column : column > indent;
        fprintf(stream, "%*s%.*s", gap, "", (int)word.length, word.start);
        column += gap + (int)word.length;
    }
    fputc('\n', stream);
}

void print_indented(FILE *stream, const char *lines, int indent)
{
    for (Str rest = str_from(lines); rest.length > 0;) {
        const Str line = str_cut(&rest, '\n');
        print_line(stream, "%*s%.*s", line.length > 0 ? indent : 0, "", (int)line.length,
                   line.start);
    }
}

bool wants_colour(FILE *stream)
{
    const char *terminal = os_environment("TERM");
    return os_is_terminal(stream) && !os_environment("NO_COLOR") &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
