// The jump pads and teleporters in the picture of a map. A pad has an arrow to where it lands.
// Teleporters lead right across a map, where lines would cover it, so each has the letter of its
// exit, and a thin line to there only while they are few.
#include "output/plots/map_scene.h"

#define PAD_INK "#c8ff5a"
#define PAD_DISC(ink) "<circle r='7' fill='" ink "' stroke='" SVG_PAPER "' stroke-width='1.5'/>"
#define CHEVRONS                                                                            \
    "<path d='M-3.5 0l3.5-3.5 3.5 3.5m-7 4l3.5-3.5 3.5 3.5' fill='none' stroke='" SVG_PAPER \
    "' stroke-width='1.5'/>"
#define PAD_SYMBOL PAD_DISC(PAD_INK) CHEVRONS
#define BROKEN_PAD_SYMBOL PAD_DISC(SVG_ALARM) CHEVRONS
#define ENTRANCE_SYMBOL                                                         \
    "<path d='M-4-4h8v8h-8z' fill='" TELEPORTER_INK "' stroke='" SVG_PAPER "' " \
    "stroke-width='1.5'/>"
#define EXIT_SYMBOL \
    "<circle r='4' fill='" SVG_PAPER "' stroke='" TELEPORTER_INK "' stroke-width='2'/>"

#define CASING "fill='none' stroke-linecap='round' stroke='" SVG_PAPER "' stroke-opacity='.75'"
#define FLIGHT(ink) "fill='none' stroke-linecap='round' stroke='" ink "' stroke-width='1.6'"
#define DOTTED " stroke-dasharray='1.5 3'"
#define TELEPORT "fill='none' stroke='" TELEPORTER_INK "' stroke-width='1.2' stroke-dasharray='5 4'"
#define ARROW_KEY(style) "<path d='M-16 0h32m-7-3.5l7 3.5-7 3.5' " style "/>"

#define PAD_SIZE 16.0
#define DOT_SIZE 8.0
#define BARB_LENGTH 7.0
#define SAME_EXIT 48.0 // units

enum { LETTERS = 26, MOST_EXITS = LETTERS * (LETTERS + 1), MOST_TELEPORT_LINES = 8 };

static Vec3 start_of(const Trigger *trigger)
{
    return box_centre(trigger->bounds);
}

// Each of these two reaches down to the floor that it belongs to.
static Box start_bounds(const Trigger *trigger)
{
    const Vec3 start = start_of(trigger);
    return (Box){{start.x, start.y, trigger->bounds.low.z - HOVER}, start};
}

static Box end_bounds(const Trigger *trigger)
{
    const Vec3 end = trigger->end;
    return (Box){{end.x, end.y, end.z - HOVER}, end};
}

static bool shows_start(const Scene *scene, const Trigger *trigger)
{
    return scene_shows(scene, start_bounds(trigger));
}

static bool shows_end(const Scene *scene, const Trigger *trigger)
{
    return trigger_has_exit(trigger) && scene_shows(scene, end_bounds(trigger));
}

static bool is_shown(const Scene *scene, const Trigger *trigger, TriggerKind kind)
{
    return trigger->kind == kind && (shows_start(scene, trigger) || shows_end(scene, trigger));
}

Box scene_trigger_bounds(const Scene *scene)
{
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < scene->triggers.count; i++) {
        const Trigger *trigger = &scene->triggers.items[i];
        if (scene_has_height(scene, start_bounds(trigger)))
            bounds = box_including(bounds, start_of(trigger));
        if (trigger_has_exit(trigger) && scene_has_height(scene, end_bounds(trigger)))
            bounds = box_including(bounds, trigger->end);
    }
    return bounds;
}

static const char *tooltip_of(const Scene *scene, const Trigger *trigger)
{
    const char *subject = text_format(scene->arena, "%s at %s",
                                      trigger->kind == TRIGGER_JUMP_PAD ? "Jump pad" : "Teleporter",
                                      scene_point_text(scene, start_of(trigger)));
    const char *end = scene_point_text(scene, trigger->end);
    switch (trigger->outcome) {
    case TRIGGER_ARRIVES: return text_format(scene->arena, "%s leads to %s", subject, end);
    case TRIGGER_NEEDS_STEERING:
        return text_format(scene->arena, "%s throws upwards, and bots steer to %s", subject, end);
    case TRIGGER_RETURNS:
        return text_format(scene->arena, "%s throws up to %s, and back", subject,
                           scene_point_text(scene, trigger->top));
    case TRIGGER_KILLS:
        return text_format(scene->arena, "%s throws into a hazard at %s", subject, end);
    case TRIGGER_LEADS_NOWHERE: break;
    }
    return text_format(scene->arena, "%s leads nowhere", subject);
}

// False if it is too short to be seen. It is faint beside a route or the way round a chosen portal,
// which are what such a picture is for.
static bool draw_arrow(Scene *scene, const Trigger *trigger, const char *style)
{
    const SvgPoint from = svg_project(&scene->page.view, start_of(trigger));
    const SvgPoint to = svg_project(&scene->page.view, trigger->end);
    const Vec3 way = {to.x - from.x, to.y - from.y, 0};
    if (vec3_length(way) < PAD_SIZE / 2 + 2) return false;
    const Vec3 barb = vec3_scale(vec3_unit(way), -BARB_LENGTH);
    Buffer *out = &scene->page.picture;
    SvgPath path = {.data.memory = out->memory};
    svg_move(&path, from);
    svg_line(&path, to);
    if (trigger->kind == TRIGGER_JUMP_PAD) {
        svg_move(&path, (SvgPoint){to.x + barb.x - barb.y / 2, to.y + barb.y + barb.x / 2});
        svg_line(&path, to);
        svg_line(&path, (SvgPoint){to.x + barb.x + barb.y / 2, to.y + barb.y - barb.x / 2});
    }
    const char *strength = scene->route || scene->chosen ? " " FAINT : "";
    svg_open_group(out, tooltip_of(scene, trigger));
    svg_draw(out, &path, CASING " stroke-width='%s'%s",
             trigger->kind == TRIGGER_JUMP_PAD ? "4" : "2.4", strength);
    svg_draw(out, &path, "%s%s", style, strength);
    svg_close_group(out);
    svg_path_free(&path);
    return true;
}

// Jump pads

#define FLIGHT_KIND(outcome, style, meaning)      \
    {                                             \
        outcome, style, ARROW_KEY(style), meaning \
    }

static const struct {
    TriggerOutcome outcome;
    const char *style, *key, *meaning;
} flight_kinds[] = {
    FLIGHT_KIND(TRIGGER_ARRIVES, FLIGHT(PAD_INK), "To where a player lands"),
    FLIGHT_KIND(TRIGGER_NEEDS_STEERING, FLIGHT(PAD_INK) DOTTED, "To where bots steer"),
    FLIGHT_KIND(TRIGGER_KILLS, FLIGHT(SVG_ALARM) DOTTED, "Into a hazard, unless one steers"),
};

// Returns whether there were any.
static bool draw_flights(Scene *scene, size_t kind)
{
    bool has_any = false;
    for (size_t i = 0; i < scene->triggers.count; i++) {
        const Trigger *pad = &scene->triggers.items[i];
        if (pad->outcome == flight_kinds[kind].outcome && is_shown(scene, pad, TRIGGER_JUMP_PAD))
            has_any |= draw_arrow(scene, pad, flight_kinds[kind].style);
    }
    return has_any;
}

static void draw_pads(Scene *scene)
{
    bool has_flight[COUNT_OF(flight_kinds)];
    bool has_any = false;
    for (size_t kind = 0; kind < COUNT_OF(flight_kinds); kind++) {
        has_flight[kind] = draw_flights(scene, kind);
        has_any |= has_flight[kind];
    }
    size_t working = 0;
    size_t broken = 0;
    for (size_t i = 0; i < scene->triggers.count; i++) {
        const Trigger *pad = &scene->triggers.items[i];
        if (pad->kind != TRIGGER_JUMP_PAD || !shows_start(scene, pad)) continue;
        const bool is_broken = pad->outcome == TRIGGER_LEADS_NOWHERE;
        scene_mark(scene, &scene->page.picture, start_of(pad),
                   scene_faded(scene, start_of(pad), is_broken ? BROKEN_PAD_SYMBOL : PAD_SYMBOL),
                   tooltip_of(scene, pad));
        scene_claim(scene, svg_project(&scene->page.view, start_of(pad)), PAD_SIZE, PAD_SIZE);
        working += !is_broken;
        broken += is_broken;
    }

    if (has_any || working + broken > 0) svg_legend_heading(&scene->page, "Jump pads");
    scene_key(scene, working, PAD_SYMBOL, "Jump pad; no arrow if it lands close by");
    scene_key(scene, broken, BROKEN_PAD_SYMBOL, "Leads nowhere");
    for (size_t kind = 0; kind < COUNT_OF(flight_kinds); kind++) {
        if (has_flight[kind])
            svg_legend_row(&scene->page, flight_kinds[kind].key, flight_kinds[kind].meaning);
    }
}

// Teleporters

typedef struct {
    Vec3 at;
    bool is_marked;
} Exit;

// All of the map's, so that a letter means the same in every picture of it.
typedef struct {
    Exit items[MOST_EXITS];
    size_t count;
} Exits;

// NULL if the letters have run out.
static Exit *exit_of(Exits *exits, const Trigger *teleporter)
{
    for (size_t i = 0; i < exits->count; i++) {
        if (vec3_distance(exits->items[i].at, teleporter->end) <= SAME_EXIT)
            return &exits->items[i];
    }
    if (exits->count == MOST_EXITS) return NULL;
    exits->items[exits->count] = (Exit){.at = teleporter->end};
    return &exits->items[exits->count++];
}

// A to Z, and then AA to ZZ.
static const char *letter_of(const Scene *scene, const Exits *exits, const Exit *arrival)
{
    if (!arrival) return "?";
    const int number = (int)(arrival - exits->items);
    if (number < LETTERS) return text_format(scene->arena, "%c", 'A' + number);
    return text_format(scene->arena, "%c%c", 'A' + number / LETTERS - 1, 'A' + number % LETTERS);
}

static void draw_teleports(Scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->triggers.count; i++)
        count += is_shown(scene, &scene->triggers.items[i], TRIGGER_TELEPORTER);
    for (size_t i = 0; count <= MOST_TELEPORT_LINES && i < scene->triggers.count; i++) {
        const Trigger *teleporter = &scene->triggers.items[i];
        if (is_shown(scene, teleporter, TRIGGER_TELEPORTER))
            draw_arrow(scene, teleporter, TELEPORT);
    }
}

static void mark_teleporter_end(Scene *scene, Vec3 at, BadgeKind kind, const char *letter,
                                const char *tooltip)
{
    scene_claim(scene, svg_project(&scene->page.view, at), DOT_SIZE, DOT_SIZE);
    scene_label(scene, at, kind, letter, tooltip);
    scene_mark(scene, &scene->page.picture, at,
               scene_faded(scene, at, kind == BADGE_EXIT ? EXIT_SYMBOL : ENTRANCE_SYMBOL), tooltip);
}

static void mark_teleporters(Scene *scene)
{
    size_t working = 0;
    size_t broken = 0;
    size_t exit_count = 0;
    Exits *exits = ARENA_NEW(scene->arena, Exits);
    for (size_t i = 0; exits && i < scene->triggers.count; i++) {
        const Trigger *teleporter = &scene->triggers.items[i];
        if (teleporter->kind != TRIGGER_TELEPORTER) continue;
        const bool is_broken = teleporter->outcome == TRIGGER_LEADS_NOWHERE;
        Exit *arrival = is_broken ? NULL : exit_of(exits, teleporter);
        const char *letter = letter_of(scene, exits, arrival);
        if (shows_start(scene, teleporter)) {
            mark_teleporter_end(scene, start_of(teleporter),
                                is_broken ? BADGE_DROPPED : BADGE_ENTRANCE, letter,
                                tooltip_of(scene, teleporter));
            working += !is_broken;
            broken += is_broken;
        }
        if (!arrival || arrival->is_marked || !shows_end(scene, teleporter)) continue;
        mark_teleporter_end(scene, arrival->at, BADGE_EXIT, letter,
                            text_format(scene->arena, "Teleporter exit %s at %s", letter,
                                        scene_point_text(scene, arrival->at)));
        arrival->is_marked = true;
        exit_count++;
    }

    if (working + broken + exit_count > 0) svg_legend_heading(&scene->page, "Teleporters");
    scene_key(scene, working, scene_badge(scene, BADGE_ENTRANCE, "A"),
              "Teleporter to the exit with that letter");
    scene_key(scene, exit_count, scene_badge(scene, BADGE_EXIT, "A"), "Exit");
    scene_key(scene, broken, scene_badge(scene, BADGE_DROPPED, "?"), "Leads nowhere");
}

void scene_draw_triggers(Scene *scene)
{
    draw_teleports(scene);
    draw_pads(scene);
    mark_teleporters(scene);
}
