#include "output/plots/svg.h"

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

double svg_grid_spacing(double length, int most_parts)
{
    const double least = length / most_parts;
    double power = 1;
    while (power * 5 < least) power *= 10;
    if (power >= least) return power;
    return power * (power * 2 >= least ? 2 : 5);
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

const char *svg_cut_short(Arena *arena, Str text, size_t most_characters)
{
    Str rest = text;
    for (size_t i = 0; i < most_characters && rest.length > 0; i++) unicode_take(&rest);
    return text_format(arena, "%.*s%s", (int)(rest.start - text.start), text.start,
                       rest.length > 0 ? "\xe2\x80\xa6" : "");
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
    return text_format(arena, "<rect x='-12' y='-7' width='24' height='14' rx='2' fill='#%06x'/>",
                       (unsigned)colour);
}

// Pages

#define MARGIN 24.0
#define HEADER_HEIGHT 84.0
#define FOOTER_HEIGHT 56.0
#define PADDING 36.0 // between the subject and the frame
#define LONGEST_SIDE 1000.0
#define SHORTEST_SIDE 420.0
#define LEGEND_WIDTH 390.0
#define SYMBOL_WIDTH 48.0
#define ROW_HEIGHT 20.0
#define LONGEST_BAR 200.0

enum { MOST_ROW_CHARACTERS = 52, MOST_TITLE_CHARACTERS = 48 };

SvgPage svg_page_start(Memory *memory, Box subject)
{
    if (box_is_empty(subject)) subject = (Box){0};
    const Vec3 size = vec3_subtract(subject.high, subject.low);
    const double scale = (LONGEST_SIDE - 2 * PADDING) / fmax(fmax(size.x, size.y), 1);
    const SvgRect frame = {MARGIN, HEADER_HEIGHT,
                           fmax(round(size.x * scale + 2 * PADDING), SHORTEST_SIDE),
                           fmax(round(size.y * scale + 2 * PADDING), SHORTEST_SIDE)};
    return (SvgPage){.view = {.frame = frame, .centre = box_centre(subject), .scale = scale},
                     .picture.memory = memory,
                     .legend.memory = memory,
                     .north = 'y'};
}

static void write_cut_short(Buffer *out, SvgPoint at, const char *style, const char *text,
                            size_t most_characters)
{
    Arena scratch = {.memory = out->memory};
    svg_text(out, at, style, svg_cut_short(&scratch, str_from(text), most_characters));
    arena_free(&scratch);
}

// The middle of the new row's left end.
static SvgPoint add_row(SvgPage *page)
{
    const SvgRect frame = page->view.frame;
    page->legend_height += ROW_HEIGHT;
    return (SvgPoint){frame.x + frame.width + MARGIN,
                      frame.y + page->legend_height - ROW_HEIGHT / 2};
}

void svg_legend_heading(SvgPage *page, const char *text)
{
    if (page->legend_height > 0) page->legend_height += ROW_HEIGHT / 2;
    const SvgPoint at = add_row(page);
    svg_text(&page->legend, (SvgPoint){at.x, at.y + 3}, "font-size='13' font-weight='bold'", text);
}

void svg_legend_row(SvgPage *page, const char *symbol, const char *text)
{
    const SvgPoint at = add_row(page);
    if (*symbol) svg_symbol(&page->legend, (SvgPoint){at.x + SYMBOL_WIDTH / 2, at.y}, symbol);
    write_cut_short(&page->legend, (SvgPoint){at.x + SYMBOL_WIDTH + 8, at.y + 4}, "font-size='12'",
                    text, MOST_ROW_CHARACTERS);
}

// The most that is 1, 2 or 5 times a power of ten, and no more than `limit`.
static double round_length(double limit)
{
    double power = 0.001;
    while (power * 10 <= limit) power *= 10;
    return power * (power * 5 <= limit ? 5 : (power * 2 <= limit ? 2 : 1));
}

static void write_scale_bar(Buffer *out, const SvgPage *page, const char *unit)
{
    const SvgView *view = &page->view;
    const double length = round_length(LONGEST_BAR / view->scale);
    const double width = length * view->scale;
    const SvgPoint at = {view->frame.x, view->frame.y + view->frame.height + 28};
    buffer_format(out, "<path fill='none' stroke='" SVG_INK "' d='M%s %sv6h%sv-6'/>\n",
                  svg_number(at.x).text, svg_number(at.y - 6).text, svg_number(width).text);
    Buffer label = {.memory = out->memory};
    buffer_format(&label, "%s %s; x to the right, %c up", number_format_decimals(length, 3).text,
                  unit, page->north);
    svg_text(out, (SvgPoint){at.x + width + 10, at.y + 1}, "font-size='12'",
             buffer_terminated(&label));
    buffer_free(&label);
}

// An inner <svg> cuts off what it holds, and needs no id as a clip path would.
static void write_picture(Buffer *out, const SvgPage *page)
{
    const SvgRect frame = page->view.frame;
    buffer_format(out,
                  "<svg x='%.0f' y='%.0f' width='%.0f' height='%.0f' "
                  "viewBox='%.0f %.0f %.0f %.0f'>\n",
                  frame.x, frame.y, frame.width, frame.height, frame.x, frame.y, frame.width,
                  frame.height);
    buffer_append(out, buffer_text(&page->picture));
    buffer_append(out, STR("</svg>\n"));
    svg_rect(out, frame, "fill='none' stroke='#39424f'");
}

void svg_page_finish(SvgPage *page, const char *title, const char *subtitle, const char *unit,
                     Buffer *out)
{
    const SvgRect frame = page->view.frame;
    const double width = frame.x + frame.width + MARGIN + LEGEND_WIDTH;
    const double height =
        frame.y + fmax(frame.height + FOOTER_HEIGHT, page->legend_height + MARGIN);
    buffer_format(out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
                  "viewBox='0 0 %.0f %.0f' font-family='Helvetica,Arial,sans-serif' "
                  "fill='" SVG_INK "' stroke-linejoin='round'>\n<title>",
                  width, height, width, height);
    svg_escape(out, str_from(title));
    buffer_append(out, STR("</title>\n"));
    svg_rect(out, (SvgRect){0, 0, width, height}, "fill='" SVG_PAPER "'");
    write_cut_short(out, (SvgPoint){MARGIN, 42}, "font-size='24' font-weight='bold'", title,
                    MOST_TITLE_CHARACTERS);
    svg_text(out, (SvgPoint){MARGIN, 66}, "font-size='13' fill='" SVG_FAINT_INK "'", subtitle);
    write_picture(out, page);
    write_scale_bar(out, page, unit);
    buffer_append(out, buffer_text(&page->legend));
    buffer_append(out, STR("</svg>\n"));
    buffer_free(&page->picture);
    buffer_free(&page->legend);
}
