#include "lsp/framing.h"

#include "base/limits.h"
#include "base/number.h"

#define LENGTH_FIELD STR("Content-Length:")

enum { LONGEST_HEADER = 8 << 10 };

typedef struct {
    size_t size;     // with its empty line, or 0 if that has not come yet
    int64_t content; // below 0 if it is not given
    const char *fault;
} Header;

void framer_feed(Framer *framer, Str bytes)
{
    Buffer *input = &framer->input;
    if (framer->taken > 0) {
        input->count -= framer->taken;
        memmove(input->items, input->items + framer->taken, input->count);
        framer->taken = 0;
    }
    buffer_append(input, bytes);
}

static Str untaken(const Framer *framer)
{
    return str_skip(buffer_text(&framer->input), framer->taken);
}

static void seek_header(Framer *framer)
{
    for (; untaken(framer).length >= LENGTH_FIELD.length; framer->taken++) {
        framer->is_lost = !str_starts_with_nocase(untaken(framer), LENGTH_FIELD);
        if (!framer->is_lost) return;
    }
}

// Returns the fault, or NULL. Any other field is of no interest.
static const char *read_field(Str line, int64_t *content)
{
    const Str name = {line.start, strspn(line.start, "-_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                                     "abcdefghijklmnopqrstuvwxyz0123456789")};
    if (name.length == 0 || *str_end(name) != ':')
        return "a line of the header is not 'Name: value'";
    if (!str_starts_with_nocase(line, LENGTH_FIELD)) return NULL;

    const Str value = str_trim(str_skip(line, LENGTH_FIELD.length));
    if (value.length == 0 || strspn(value.start, "0123456789") != value.length)
        return "the Content-Length is not a whole number";
    if (!number_parse_integer(value, content) || *content > LIMIT_FILE_BYTES)
        return "the Content-Length is larger than the limit of 1 GiB";
    return NULL;
}

// A line feed follows each line that this looks into, so no search leaves the text.
static Header read_header(Str text)
{
    Header header = {.content = -1};
    Str rest = {text.start, text.length < LONGEST_HEADER ? text.length : LONGEST_HEADER};
    while (!header.fault && header.size == 0 && str_contains(rest, '\n')) {
        const Str line = str_trim(str_cut(&rest, '\n'));
        if (line.length > 0) {
            header.fault = read_field(line, &header.content);
        } else {
            header.size = (size_t)(rest.start - text.start);
            if (header.content < 0) header.fault = "the header has no Content-Length";
        }
    }
    if (!header.fault && header.size == 0 && text.length >= LONGEST_HEADER)
        header.fault = "the header is longer than the limit of 8 KiB";
    return header;
}

Framed framer_next(Framer *framer)
{
    if (framer->is_lost) seek_header(framer);
    if (framer->is_lost) return (Framed){0};
    while (untaken(framer).length > 0 && is_space(*untaken(framer).start)) framer->taken++;

    const Str text = untaken(framer);
    const Header header = read_header(text);
    if (header.fault) {
        framer->taken++;
        framer->is_lost = true;
        return (Framed){.fault = header.fault};
    }
    if (header.size == 0 || text.length - header.size < (size_t)header.content) return (Framed){0};
    framer->taken += header.size + (size_t)header.content;
    return (Framed){.body = {text.start + header.size, (size_t)header.content}};
}

void frame_append(Buffer *out, Str body)
{
    buffer_format(out, "Content-Length: %zu\r\n\r\n", body.length);
    buffer_append(out, body);
}
