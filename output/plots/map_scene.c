// Marks and labels on the picture of a map. Each label takes the nearest place that is still free.
#include "output/plots/map_scene.h"

#include "base/maths.h"

#define BADGE_HEIGHT 16.0
#define BADGE_FONT_SIZE 11.0
#define RING_SPACING 16.0

// Beyond MOST_CLAIMS no label has room anyway, and the search for it would take ever longer.
enum { RINGS = 6, DIRECTIONS = 12, MOST_CLAIMS = 1024 };

// They differ in shape and lightness, and not in hue alone.
static const struct {
    const char *plate, *ink;
    int radius;
} badges[] = {[BADGE_WORKING] = {SVG_INK, SVG_PAPER, 8},
              [BADGE_DROPPED] = {SVG_ALARM, "#fff", 0},
              [BADGE_PROPOSED] = {"#ffd54a", SVG_PAPER, 8},
              [BADGE_ROUTE] = {SVG_PAPER, SVG_INK, 4},
              [BADGE_ENTRANCE] = {TELEPORTER_INK, SVG_PAPER, 2},
              [BADGE_EXIT] = {SVG_PAPER, TELEPORTER_INK, 2}};

const char *scene_point_text(const Scene *scene, Vec3 point)
{
    return text_format(scene->arena, "%lld %lld %lld", llround(point.x), llround(point.y),
                       llround(point.z));
}

static double badge_width(const char *text)
{
    return round(svg_text_width(text, BADGE_FONT_SIZE)) + 10;
}

const char *scene_badge(const Scene *scene, BadgeKind kind, const char *text)
{
    const double width = badge_width(text);
    return text_format(scene->arena,
                       "<rect x='%s' y='-8' width='%.0f' height='%.0f' rx='%d' fill='%s' "
                       "stroke='%s'/><text y='4' text-anchor='middle' font-size='%.0f' "
                       "font-weight='bold' fill='%s'>%s</text>",
                       svg_number(-width / 2).text, width, BADGE_HEIGHT, badges[kind].radius,
                       badges[kind].plate, badges[kind].ink, BADGE_FONT_SIZE, badges[kind].ink,
                       text);
}

static bool overlap(SvgRect a, SvgRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool scene_claim(Scene *scene, SvgPoint at, double width, double height)
{
    const SvgRect frame = scene->page.view.frame;
    const SvgRect rect = {at.x - width / 2, at.y - height / 2, width, height};
    if (scene->taken.count >= MOST_CLAIMS || rect.x < frame.x || rect.y < frame.y ||
        rect.x + width > frame.x + frame.width || rect.y + height > frame.y + frame.height)
        return false;
    for (size_t i = 0; i < scene->taken.count; i++) {
        if (overlap(rect, scene->taken.items[i])) return false;
    }
    return VEC_PUSH(scene->arena->memory, &scene->taken, rect);
}

static SvgPoint find_room(Scene *scene, SvgPoint near, double width)
{
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const double angle = 30 + 360.0 * i / DIRECTIONS;
            const double reach = ring * RING_SPACING;
            const SvgPoint at = {near.x + maths_cos(angle) * (reach + width / 2),
                                 near.y - maths_sin(angle) * (reach + BADGE_HEIGHT / 2)};
            if (scene_claim(scene, at, width + 4, BADGE_HEIGHT + 4)) return at;
        }
    }
    return near;
}

void scene_label(Scene *scene, Vec3 at, BadgeKind kind, const char *text, const char *tooltip)
{
    const SvgPoint from = svg_project(&scene->page.view, at);
    const SvgPoint to = find_room(scene, from, badge_width(text));
    SvgPath leader = {.data.memory = scene->arena->memory};
    svg_move(&leader, from);
    svg_line(&leader, to);
    svg_draw(&scene->page.picture, &leader, "stroke='" SVG_PAPER "' stroke-width='2.6'");
    svg_draw(&scene->page.picture, &leader, "stroke='" SVG_INK "'");
    svg_path_free(&leader);
    svg_open_group(&scene->labels, tooltip);
    svg_symbol(&scene->labels, to, scene_badge(scene, kind, text));
    svg_close_group(&scene->labels);
}

void scene_mark(const Scene *scene, Buffer *layer, Vec3 at, const char *symbol, const char *tooltip)
{
    svg_open_group(layer, tooltip);
    svg_symbol(layer, svg_project(&scene->page.view, at), symbol);
    svg_close_group(layer);
}

const char *scene_faded(Scene *scene, Vec3 at, const char *symbol)
{
    if (!floors_cover(&scene->floors, at)) return symbol;
    scene->has_faint_marks = true;
    return text_format(scene->arena, "<g " FAINT ">%s</g>", symbol);
}

void scene_key(Scene *scene, size_t count, const char *symbol, const char *meaning)
{
    if (count > 0)
        svg_legend_row(&scene->page, symbol, text_format(scene->arena, "%s (%zu)", meaning, count));
}
