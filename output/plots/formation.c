// Draws a formation's slots, and the way to them for any members.
#include "output/plots/plots.h"

#define SLOT_COLOUR "#56b4e9"
#define MEMBER_COLOUR "#e69f00"
#define ANCHOR_SYMBOL "<path d='M-18 0h36M0 -18v36' stroke='" SVG_FAINT_INK "'/>"
#define SLOT_SYMBOL "<circle r='7' fill='" SLOT_COLOUR "'/>"
#define LARGE_SLOT_SYMBOL "<circle r='12' fill='" SLOT_COLOUR "'/>"
#define MEMBER_SYMBOL "<rect x='-5' y='-5' width='10' height='10' fill='" MEMBER_COLOUR "'/>"
#define WATCH_SYMBOL "<path d='M-10 0h20' stroke='" SLOT_COLOUR "' stroke-width='3'/>"

#define WATCH_PIXELS 26.0
#define BORDER_SHARE 0.15 // of the formation's size, so that even a small one is drawn whole

enum { MOST_NUMBERED = 100 };

// Ahead is up.
static Vec3 in_world(Vec2 point)
{
    return (Vec3){point.x, -point.y, 0};
}

static Box bounds_of(const FormationSlots *slots)
{
    Box bounds = box_including(EMPTY_BOX, in_world(slots->anchor));
    for (size_t i = 0; i < slots->count; i++) {
        bounds = box_including(bounds, in_world(formation_slot_place(slots, i)));
        if (slots->members) bounds = box_including(bounds, in_world(slots->members[i]));
    }
    return box_grown(bounds, BORDER_SHARE * vec3_distance(bounds.low, bounds.high));
}

static void draw_members(SvgPage *page, const FormationSlots *slots)
{
    SvgPath ways = {.data.memory = page->picture.memory};
    for (size_t i = 0; i < slots->count; i++) {
        const Vec3 ends[] = {in_world(slots->members[i]), in_world(formation_target(slots, i))};
        svg_polyline(&ways, &page->view, ends, COUNT_OF(ends));
        svg_symbol(&page->picture, svg_project(&page->view, ends[0]), MEMBER_SYMBOL);
    }
    svg_draw(&page->picture, &ways,
             "fill='none' stroke='" MEMBER_COLOUR "' stroke-width='1.5' stroke-dasharray='5 4'");
    svg_path_free(&ways);
    svg_legend_row(page, MEMBER_SYMBOL, "a member, and the way to its slot");
}

static void draw_watches(SvgPage *page, const FormationSlots *slots)
{
    SvgPath lines = {.data.memory = page->picture.memory};
    for (size_t i = 0; i < slots->count; i++) {
        const SvgPoint at = svg_project(&page->view, in_world(formation_slot_place(slots, i)));
        svg_move(&lines, at);
        svg_line(&lines, (SvgPoint){at.x + WATCH_PIXELS * slots->watches[i].x,
                                    at.y + WATCH_PIXELS * slots->watches[i].y});
    }
    svg_draw(&page->picture, &lines, "fill='none' stroke='" SLOT_COLOUR "' stroke-width='3'");
    svg_path_free(&lines);
    svg_legend_row(page, WATCH_SYMBOL, "the way that a slot watches");
}

static void draw_slots(SvgPage *page, const FormationSlots *slots)
{
    const bool is_numbered = slots->count <= MOST_NUMBERED;
    svg_legend_row(page, SLOT_SYMBOL, "a slot");
    if (is_numbered) draw_watches(page, slots);
    for (size_t i = 0; i < slots->count; i++) {
        const SvgPoint at = svg_project(&page->view, in_world(formation_slot_place(slots, i)));
        svg_symbol(&page->picture, at, is_numbered ? LARGE_SLOT_SYMBOL : SLOT_SYMBOL);
        if (!is_numbered) continue;
        svg_text(&page->picture, (SvgPoint){at.x, at.y + 4},
                 "text-anchor='middle' font-size='12' font-weight='bold' fill='" SVG_PAPER "'",
                 number_format_decimals((double)i, 0).text);
    }
}

void plot_formation(Buffer *out, const FormationSlots *slots)
{
    SvgPage page = svg_page_start(out->memory, bounds_of(slots));
    svg_symbol(&page.picture, svg_project(&page.view, in_world(slots->anchor)), ANCHOR_SYMBOL);
    svg_legend_row(&page, "<path d='M-7 0h14M0 -7v14' stroke='" SVG_FAINT_INK "'/>", "the anchor");
    if (slots->members) draw_members(&page, slots);
    draw_slots(&page, slots);

    Buffer subtitle = {.memory = out->memory};
    buffer_format(&subtitle, "%zu slot%s; ahead is up", slots->count, plural(slots->count));
    if (slots->members) {
        buffer_format(&subtitle, "; the members go %s m in all",
                      number_format_decimals(slots->total_distance, 1).text);
    }
    svg_page_finish(&page, slots->name, buffer_terminated(&subtitle), "m", out);
    buffer_free(&subtitle);
}
