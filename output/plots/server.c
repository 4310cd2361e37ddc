// A server's page: the ground, its figures, the names that there is room for, and the legend.
#include "compile/dayz/patrol_keys.h"
#include "output/plots/plots.h"
#include "output/plots/relief.h"

#define GRID "fill='none' stroke='#fff' stroke-opacity='.09'"
#define TICK "font-size='10' fill='" SVG_FAINT_INK "'"
#define LABEL "font-size='10'"
#define LABEL_CASING \
    LABEL " stroke='" SVG_PAPER "' stroke-width='3' stroke-opacity='.8' aria-hidden='true'"

enum { CELL_PIXELS = 3, MOST_LABEL_CHARACTERS = 24 };

typedef struct {
    Arena *arena;
    const ServerPlot *plot;
    Box shown;
    SvgPage svg;
    SvgRect map; // where `shown` is on the page
    ServerFigures figures;
    bool *is_taken; // for each cell of the map: a start or a name is there
    size_t columns, rows;
    size_t unlabelled;
} Page;

static SvgPoint project(const Page *page, double x, double y)
{
    return svg_project(&page->svg.view, (Vec3){x, y, 0});
}

static SvgRect rect_of(const Page *page, Box box)
{
    const SvgPoint low = project(page, box.low.x, box.high.y);
    const SvgPoint high = project(page, box.high.x, box.low.y);
    return (SvgRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

// The ground

static void draw_ground(Page *page)
{
    const ServerPlot *plot = page->plot;
    Buffer *out = &page->svg.picture;
    svg_rect(out, page->map, text_format(page->arena, "fill='#%06x'", (unsigned)SERVER_GROUND));
    if (plot->picture.type) {
        map_picture_draw(out, &plot->picture, &page->svg.view);
    } else if (plot->terrain) {
        const muster_extent *extent = &plot->terrain->extent;
        const SvgRect rect = rect_of(page, (Box){.high = {extent->east, extent->north, 0}});
        Buffer png = {.memory = out->memory};
        relief_png(&png, plot->terrain, plot->pixels);
        svg_image(out, rect, "png", buffer_text(&png));
        veil_draw(out, rect);
        buffer_free(&png);
    }
}

// Draws its lines or its numbers. Those are in metres, as the files have them.
static void draw_grid(Page *page, bool as_numbers)
{
    const Box box = page->shown;
    const double spacing =
        svg_grid_spacing(fmax(box.high.x - box.low.x, box.high.y - box.low.y), 16);
    Buffer *out = &page->svg.picture;
    SvgPath lines = {.data.memory = out->memory};
    for (int64_t i = (int64_t)ceil(box.low.x / spacing); (double)i * spacing <= box.high.x; i++) {
        const double x = (double)i * spacing;
        const SvgPoint foot = project(page, x, box.low.y);
        svg_move(&lines, foot);
        svg_line(&lines, project(page, x, box.high.y));
        if (as_numbers) {
            svg_text(out, (SvgPoint){foot.x, foot.y + 15}, TICK " text-anchor='middle'",
                     number_format_decimals(x, 0).text);
        }
    }
    for (int64_t i = (int64_t)ceil(box.low.y / spacing); (double)i * spacing <= box.high.y; i++) {
        const double y = (double)i * spacing;
        const SvgPoint foot = project(page, box.low.x, y);
        svg_move(&lines, foot);
        svg_line(&lines, project(page, box.high.x, y));
        if (as_numbers) {
            svg_text(out, (SvgPoint){foot.x - 4, foot.y + 3}, TICK " text-anchor='end'",
                     number_format_decimals(y, 0).text);
        }
    }
    if (!as_numbers) svg_draw(out, &lines, GRID);
    svg_path_free(&lines);
}

// Covers what has spilled from the map into the room for the numbers.
static void draw_margin(Page *page)
{
    const SvgRect rects[] = {page->svg.view.frame, page->map};
    Buffer *out = &page->svg.picture;
    buffer_append(out, STR("<path fill='" SVG_PAPER "' fill-rule='evenodd' d='"));
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        buffer_format(out, "M%s %sh%sv%sh-%sz", svg_number(rects[i].x).text,
                      svg_number(rects[i].y).text, svg_number(rects[i].width).text,
                      svg_number(rects[i].height).text, svg_number(rects[i].width).text);
    }
    buffer_append(out, STR("'/>\n"));
}

// Figures

static Str patrol_name(const Page *page, const PatrolTable *patrol)
{
    if (patrol->name.length > 0) return patrol->name;
    return str_from(text_format(page->arena, "#%u", (unsigned)patrol->index));
}

static const char *tooltip(const Page *page, const Figure *figure)
{
    const Vec3 at = figure_point(figure, 0);
    const char *place = text_format(page->arena, "x %s, z %s", number_format_decimals(at.x, 0).text,
                                    number_format_decimals(at.y, 0).text);
    const PatrolTable *patrol = figure->patrol;
    if (!patrol) {
        const Str name = figure->area->name;
        return text_format(page->arena, "%.*s%s%s at %s", STR_ARG(name), name.length ? ": " : "",
                           figure_styles[figure->kind].name, place);
    }
    if (patrol->object_class.length > 0)
        return text_format(page->arena, "%.*s at %s", STR_ARG(patrol->object_class), place);
    const Str name = patrol->name;
    return text_format(
        page->arena, "#%u%s%.*s at %s: %s, up to %u soldier%s, triggered from %s to %s m",
        (unsigned)patrol->index, name.length ? " " : "", STR_ARG(name), place,
        patrol_keys[KEY_BEHAVIOUR].names->names[patrol->behaviour], (unsigned)patrol->most_soldiers,
        plural(patrol->most_soldiers), number_format(patrol->min_distance).text,
        number_format(patrol->max_distance).text);
}

// A ring has no tooltip, and lets the pointer through to the areas under it.
static void draw_figures(Page *page)
{
    Buffer *out = &page->svg.picture;
    for (size_t i = 0; i < page->figures.count; i++) {
        const Figure *figure = &page->figures.items[i];
        if (figure->kind == FIGURE_RING) {
            buffer_append(out, STR("<g pointer-events='none'>"));
        } else {
            svg_open_group(out, tooltip(page, figure));
        }
        figure_draw(out, figure, &page->svg.view);
        svg_close_group(out);
    }
}

// Names. Each goes on the first side of its figure where it covers no start and no other name.

// Takes the cells under `rect`, if they are all on the map, and free unless `is_forced`.
static bool take_room(Page *page, SvgRect rect, bool is_forced)
{
    const double left = (rect.x - page->map.x) / CELL_PIXELS;
    const double top = (rect.y - page->map.y) / CELL_PIXELS;
    const double right = left + rect.width / CELL_PIXELS;
    const double bottom = top + rect.height / CELL_PIXELS;
    if (left < 0 || top < 0 || right >= (double)page->columns || bottom >= (double)page->rows)
        return false;
    for (int takes = is_forced; takes <= 1; takes++) {
        for (size_t row = (size_t)top; row <= (size_t)bottom; row++) {
            for (size_t column = (size_t)left; column <= (size_t)right; column++) {
                bool *cell = &page->is_taken[row * page->columns + column];
                if (!takes && *cell) return false;
                *cell |= takes;
            }
        }
    }
    return true;
}

// `gap` is from `at` to the name's nearest edge.
static bool draw_name(Page *page, SvgPoint at, double gap, Str name, Colour colour)
{
    enum { HEIGHT = 9 };
    const char *text = svg_cut_short(page->arena, name, MOST_LABEL_CHARACTERS);
    const double width = svg_text_width(text, 9);
    const struct {
        SvgPoint corner;
        double anchor; // from 0 at its left end to 1 at its right
    } sides[] = {{{at.x + gap, at.y - HEIGHT / 2.0}, 0},
                 {{at.x - gap - width, at.y - HEIGHT / 2.0}, 1},
                 {{at.x - width / 2, at.y - gap - HEIGHT}, 0.5},
                 {{at.x - width / 2, at.y + gap}, 0.5}};
    static const char *const anchors[] = {"start", "middle", "end"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const SvgPoint corner = sides[i].corner;
        if (!take_room(page, (SvgRect){corner.x, corner.y, width, HEIGHT}, false)) continue;
        Buffer *out = &page->svg.picture;
        const SvgPoint foot = {corner.x + width * sides[i].anchor, corner.y + HEIGHT - 1};
        buffer_format(out, "<g text-anchor='%s' fill='#%06x' pointer-events='none'>",
                      anchors[(size_t)(2 * sides[i].anchor)],
                      (unsigned)colour_between(colour, 0xffffff, 0.5));
        svg_text(out, foot, LABEL_CASING, text);
        svg_text(out, foot, LABEL, text);
        svg_close_group(out);
        return true;
    }
    return false;
}

static bool is_start(const Figure *figure)
{
    return figure->kind >= FIGURE_ROAMING_START;
}

// The starts in danger come first, and the areas last. In a crowd, a bare index is only clutter.
static void draw_names(Page *page)
{
    enum { START_PIXELS = 8, GAP = 8, CROWD = 200 };
    const ServerFigures *figures = &page->figures;
    const SvgView *view = &page->svg.view;
    const bool is_crowded =
        figures->counts[FIGURE_START] + figures->counts[FIGURE_ROAMING_START] > CROWD;
    for (size_t i = 0; i < figures->count; i++) {
        if (!is_start(&figures->items[i])) continue;
        const SvgPoint at = svg_project(view, figure_point(&figures->items[i], 0));
        take_room(page,
                  (SvgRect){at.x - START_PIXELS / 2.0, at.y - START_PIXELS / 2.0, START_PIXELS,
                            START_PIXELS},
                  true);
    }
    for (size_t i = figures->count; i-- > 0;) {
        const Figure *figure = &figures->items[i];
        const SvgPoint at = svg_project(view, figure_point(figure, 0));
        const double radius = figure->radius * view->scale;
        if (is_start(figure) && figure->points == figure->patrol->waypoints) {
            const bool is_blocked = figure->kind == FIGURE_BLOCKED_START;
            const bool is_wanted = is_blocked || !is_crowded || figure->patrol->name.length > 0;
            page->unlabelled +=
                !is_wanted || !draw_name(page, at, is_blocked ? GAP + 2 : GAP,
                                         patrol_name(page, figure->patrol), figure->colour);
        } else if (figure->area && figure->area->name.length > 0 && radius >= 2 * GAP) {
            draw_name(page, at, GAP, figure->area->name, figure->colour);
        }
    }
}

// The legend

static void add_key(Page *page, FigureKind kind, Colour colour, const char *text)
{
    static const Waypoint line[] = {{-14, -3, 0}, {-2, 4, 0}, {5, -3, 0}, {14, 2, 0}};
    static const Waypoint centre = {0};
    const bool is_line = figure_styles[kind].shape == FIGURE_LINE;
    const Figure sample = {.kind = kind,
                           .colour = colour,
                           .strength = 1,
                           .fill = figure_styles[kind].fill,
                           .points = is_line ? line : &centre,
                           .point_count = is_line ? COUNT_OF(line) : 1,
                           .radius = 8,
                           .hole = kind == FIGURE_RING ? 3 : 0};
    Buffer symbol = {.memory = page->arena->memory};
    figure_draw(&symbol, &sample, &(SvgView){.scale = 1});
    svg_legend_row(&page->svg, buffer_terminated(&symbol), text);
    buffer_free(&symbol);
}

// Only those that the picture has.
static void describe_kinds(Page *page, const char *heading, const FigureKind *kinds, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const FigureStyle *style = &figure_styles[kinds[i]];
        const size_t drawn = page->figures.counts[kinds[i]];
        if (drawn == 0) continue;
        if (heading) svg_legend_heading(&page->svg, heading);
        heading = NULL;
        const bool is_counted = kinds[i] != FIGURE_RING && kinds[i] != FIGURE_OTHER_STARTS;
        add_key(page, kinds[i], style->colour ? style->colour : 0xc9d3de,
                is_counted ? text_format(page->arena, "%s (%zu)", style->name, drawn)
                           : style->name);
    }
}

static void describe_omissions(Page *page)
{
    const ServerFigures *figures = &page->figures;
    const struct {
        size_t count;
        const char *one, *many;
    } omissions[] = {
        {figures->switched_off, "entry that never spawns", "entries that never spawn"},
        {figures->unplaced, "entry whose objects have no known place",
         "entries whose objects have no known place"},
        {figures->outside, "patrol outside the picture", "patrols outside the picture"},
        {figures->enclosing_rings, "trigger ring that is wider than the picture",
         "trigger rings that are wider than the picture"},
        {figures->rings_left_out, "more trigger ring", "more trigger rings"},
        {page->unlabelled, "name; point at a start, or use --region",
         "names; point at a start, or use --region"}};
    const char *heading = "Not shown";
    for (size_t i = 0; i < COUNT_OF(omissions); i++) {
        const size_t count = omissions[i].count;
        if (count == 0) continue;
        if (heading) svg_legend_heading(&page->svg, heading);
        heading = NULL;
        svg_legend_row(&page->svg, "",
                       text_format(page->arena, "%zu %s", count,
                                   count == 1 ? omissions[i].one : omissions[i].many));
    }
}

static void describe(Page *page)
{
    static const FigureKind of_patrols[] = {
        FIGURE_START, FIGURE_ROAMING_START, FIGURE_BLOCKED_START, FIGURE_OTHER_STARTS,
        FIGURE_ROUTE, FIGURE_RING,          FIGURE_OBJECT,        FIGURE_EVENT_SITE};
    static const FigureKind of_areas[] = {FIGURE_GAS, FIGURE_HEAT, FIGURE_NO_GO, FIGURE_SAFE_ZONE};
    describe_kinds(page, "Patrols", of_patrols, COUNT_OF(of_patrols));
    if (page->figures.key_count > 0) svg_legend_heading(&page->svg, "Their categories");
    for (size_t i = 0; i < page->figures.key_count; i++) {
        const CategoryKey *key = &page->figures.keys[i];
        svg_legend_row(&page->svg, svg_swatch(page->arena, key->colour),
                       text_format(page->arena, "%.*s (%zu)", STR_ARG(key->name), key->entries));
    }
    describe_kinds(page, "Areas", of_areas, COUNT_OF(of_areas));
    describe_omissions(page);
}

bool server_plot_region(const ServerPlot *plot, Box *shown, Refusal *refusal)
{
    const MapPicture *picture = &plot->picture;
    if (!box_is_empty(plot->region)) {
        *shown = plot->region;
    } else if (plot->terrain && !picture->type) {
        *shown = (Box){.high = {plot->terrain->extent.east, plot->terrain->extent.north, 0}};
    } else if (picture->size > 0) {
        *shown = (Box){.high = {picture->size, picture->size, 0}};
    } else {
        const Box box = server_figures(refusal->arena, plot->set, plot->terrain, EMPTY_BOX).bounds;
        if (box_is_empty(box)) {
            return refuse(
                refusal, REFUSAL_UNANSWERABLE,
                "there is nothing to draw: no patrol has a known place, and there is no area");
        }
        *shown =
            box_grown(box, fmax(fmax(box.high.x - box.low.x, box.high.y - box.low.y) / 30, 10));
    }
    return true;
}

bool plot_server(Buffer *out, const ServerPlot *plot, Refusal *refusal)
{
    Arena *arena = refusal->arena;
    Page page = {.arena = arena, .plot = plot};
    if (!server_plot_region(plot, &page.shown, refusal)) return false;
    page.figures = server_figures(arena, plot->set, plot->terrain, page.shown);
    page.svg = svg_page_start(out->memory, page.shown);
    page.svg.north = 'z';
    page.map = rect_of(&page, page.shown);
    page.columns = (size_t)(page.map.width / CELL_PIXELS);
    page.rows = (size_t)(page.map.height / CELL_PIXELS);
    page.is_taken = ARENA_ARRAY(arena, bool, (page.columns * page.rows));
    if (!page.is_taken) return false;

    draw_ground(&page);
    draw_grid(&page, false);
    draw_figures(&page);
    draw_names(&page);
    draw_margin(&page);
    draw_grid(&page, true);
    describe(&page);
    const uint32_t count = plot->set->patrol_count;
    const char *subtitle =
        text_format(arena, "%u patrol entr%s%s. A waypoint is [x, height, z], in metres.",
                    (unsigned)count, count == 1 ? "y" : "ies",
                    plot->set->is_enabled ? "" : ", of which none spawns: Enabled is 0");
    svg_page_finish(&page.svg, text_format(arena, "%.*s", STR_ARG(plot->name)), subtitle, "m", out);
    return true;
}
