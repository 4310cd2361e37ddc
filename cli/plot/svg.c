#include "cli/plot/svg.h"

#include "base/unicode.h"

const Colour svg_palette[SVG_PALETTE_SIZE] = {0x56b4e9, 0xe69f00, 0x009e73,
                                              0x785ef0, 0xf0e442, 0xcc79a7};

Colour colour_between(Colour from, Colour to, double share)
{
    Colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double channel = (from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share;
        mixed |= (Colour)lround(channel) << shift;
    }
    return mixed;
}

SvgPoint svg_project(const SvgView *view, Vec3 point)
{
    const SvgRect frame = view->frame;
    return (SvgPoint){frame.x + frame.width / 2 + (point.x - view->centre.x) * view->scale,
                      frame.y + frame.height / 2 - (point.y - view->centre.y) * view->scale};
}

bool svg_shows(const SvgView *view, Box box)
{
    const Vec3 reach = {view->frame.width / 2 / view->scale, view->frame.height / 2 / view->scale,
                        HUGE_VAL};
    return boxes_meet(box,
                      (Box){vec3_subtract(view->centre, reach), vec3_add(view->centre, reach)});
}

NumberText svg_number(double value)
{
    return number_format_decimals(value, 1);
}

static const char *entity_for(uint32_t character)
{
    switch (character) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\'': return "&#39;";
    case 0xfffe: // XML has no way to write these two
    case 0xffff: return "&#xfffd;";
    default: return NULL;
    }
}

void svg_escape(Buffer *out, Str text)
{
    while (text.length > 0) {
        const char *start = text.start;
        const char *entity = entity_for(unicode_take(&text));
        unicode_append_printable(out, entity ? str_from(entity) : str_between(start, text.start));
    }
}

void svg_text(Buffer *out, SvgPoint at, const char *style, const char *text)
{
    buffer_format(out, "<text x='%s' y='%s' %s>", svg_number(at.x).text, svg_number(at.y).text,
                  style);
    svg_escape(out, str_from(text));
    buffer_append(out, STR("</text>\n"));
}

void svg_rect(Buffer *out, SvgRect rect, const char *style)
{
    buffer_format(out, "<rect x='%s' y='%s' width='%s' height='%s' %s/>\n", svg_number(rect.x).text,
                  svg_number(rect.y).text, svg_number(rect.width).text,
                  svg_number(rect.height).text, style);
}

double svg_text_width(const char *text, double font_size)
{
    return (double)unicode_text_width(str_from(text)) * font_size * 0.64;
}

void svg_open_group(Buffer *out, const char *text)
{
    buffer_append(out, STR("<g><title>"));
    svg_escape(out, str_from(text));
    buffer_append(out, STR("</title>\n"));
}

void svg_close_group(Buffer *out)
{
    buffer_append(out, STR("</g>\n"));
}

void svg_symbol(Buffer *out, SvgPoint at, const char *symbol)
{
    buffer_format(out, "<g transform='translate(%s %s)'>%s</g>\n", svg_number(at.x).text,
                  svg_number(at.y).text, symbol);
}

// Steps are relative, which is shorter, and between rounded points, so that no error adds up.
static void step(SvgPath *path, char command, SvgPoint to)
{
    to = (SvgPoint){round(to.x * 10) / 10, round(to.y * 10) / 10};
    if (path->data.count > 0 && to.x == path->pen.x && to.y == path->pen.y) return;
    buffer_format(&path->data, "%c%s %s", command, svg_number(to.x - path->pen.x).text,
                  svg_number(to.y - path->pen.y).text);
    path->pen = to;
}

void svg_move(SvgPath *path, SvgPoint to)
{
    step(path, 'm', to);
}

void svg_line(SvgPath *path, SvgPoint to)
{
    step(path, 'l', to);
}

void svg_polyline(SvgPath *path, const SvgView *view, const Vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) step(path, i == 0 ? 'm' : 'l', svg_project(view, points[i]));
}

void svg_polygon(SvgPath *path, const SvgView *view, const Vec3 *points, size_t count)
{
    if (count == 0) return;
    svg_move(path, svg_project(view, points[0]));
    const SvgPoint start = path->pen;
    svg_polyline(path, view, points, count);
    buffer_push(&path->data, 'z');
    path->pen = start;
}

void svg_draw(Buffer *out, const SvgPath *path, const char *style, ...)
{
    if (path->data.count == 0) return;
    Arena arena = {.memory = out->memory};
    va_list arguments;
    va_start(arguments, style);
    const char *attributes = arena_vformat(&arena, style, arguments);
    va_end(arguments);
    buffer_format(out, "<path %s d='", attributes ? attributes : "");
    buffer_append(out, buffer_text(&path->data));
    buffer_append(out, STR("'/>\n"));
    arena_free(&arena);
}

void svg_path_free(SvgPath *path)
{
    buffer_free(&path->data);
    path->pen = (SvgPoint){0};
}

const char *svg_swatch(Arena *arena, Colour colour)
{
    const char *symbol =
        arena_format(arena, "<rect x='-12' y='-7' width='24' height='14' rx='2' fill='#%06x'/>",
                     (unsigned)colour);
    return symbol ? symbol : "";
}
