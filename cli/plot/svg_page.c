// The layout of a page: the title on top, the picture over its scale bar, the legend to the right.
#include "base/unicode.h"
#include "cli/plot/svg.h"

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
    return (SvgPage){
        {frame, box_centre(subject), scale}, {.memory = memory}, {.memory = memory}, 0};
}

static void write_cut_short(Buffer *out, SvgPoint at, const char *style, const char *text,
                            size_t most_characters)
{
    Str rest = str_from(text);
    for (size_t i = 0; i < most_characters && rest.length > 0; i++) unicode_take(&rest);
    Buffer shown = {.memory = out->memory};
    buffer_append(&shown, str_between(text, rest.start));
    if (rest.length > 0) unicode_append(&shown, 0x2026);
    svg_text(out, at, style, buffer_terminated(&shown));
    buffer_free(&shown);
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

static void write_scale_bar(Buffer *out, const SvgView *view, const char *unit)
{
    const double length = round_length(LONGEST_BAR / view->scale);
    const double width = length * view->scale;
    const SvgPoint at = {view->frame.x, view->frame.y + view->frame.height + 28};
    buffer_format(out, "<path fill='none' stroke='" SVG_INK "' d='M%s %sv6h%sv-6'/>\n",
                  svg_number(at.x).text, svg_number(at.y - 6).text, svg_number(width).text);
    Buffer label = {.memory = out->memory};
    buffer_format(&label, "%s %s; x to the right, y up", number_format_decimals(length, 3).text,
                  unit);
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
    write_scale_bar(out, &page->view, unit);
    buffer_append(out, buffer_text(&page->legend));
    buffer_append(out, STR("</svg>\n"));
    buffer_free(&page->picture);
    buffer_free(&page->legend);
}
