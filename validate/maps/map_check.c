#include "validate/maps/map_check.h"

#include "compile/maps/map_twins.h"

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

const char *point_text(const MapCheck *check, Vec3 point)
{
    return or_empty(arena_format(check->scratch, "%lld %lld %lld", llround(point.x),
                                 llround(point.y), llround(point.z)));
}

// NULL unless the entity is the .bsp's and the .map has it too.
static const Entity *twin_of_entity(const MapCheck *check, const Entity *entity)
{
    const MapModel *model = check->model;
    if (check->space != model->compiled || !model->twins) return NULL;
    return model->twins[entity - check->space->level->entities];
}

static const Body *twin_of_body(const MapCheck *check, const Body *body)
{
    const MapModel *model = check->model;
    return check->space == model->compiled && model->source ? body_twin(body, model->source) : NULL;
}

const char *entity_text(const MapCheck *check, const Entity *entity)
{
    const Entity *twin = twin_of_entity(check, entity);
    const ptrdiff_t number = twin ? twin - check->model->source->level->entities
                                  : entity - check->space->level->entities;
    const bool has_place = entity->brush_count > 0 || entity_value(entity, "origin").start;
    const char *at = has_place ? point_text(check, space_entity_centre(check->space, entity)) : "";
    return or_empty(arena_format(check->scratch, "%.*s (entity %td%s%s)",
                                 STR_ARG(entity_class(entity)), number, has_place ? ", at " : "",
                                 at));
}

const char *body_text(const MapCheck *check, const char *kind, const Body *body)
{
    const Body *twin = twin_of_body(check, body);
    const char *at = point_text(check, box_centre(body->hull.bounds));
    if (!twin && check->space->level->is_compiled) {
        return or_empty(arena_format(check->scratch, "%s (brush %u of the .bsp, at %s)", kind,
                                     (unsigned)body->brush->number, at));
    }
    const Brush *brush = twin ? twin->brush : body->brush;
    return or_empty(arena_format(check->scratch, "%s (entity %u, brush %u, at %s)", kind,
                                 (unsigned)brush->entity, (unsigned)brush->number, at));
}

VPRINTF_LIKE(5)
static Diagnostic *report(const MapCheck *check, RuleId rule, Str place, const char *subject,
                          const char *format, va_list arguments)
{
    const char *rest = arena_vformat(check->scratch, format, arguments);
    return diag_report(check->diagnostics, rule, place, "%s %s", subject, or_empty(rest));
}

Diagnostic *report_entity(const MapCheck *check, RuleId rule, const Entity *entity,
                          const char *format, ...)
{
    const Entity *twin = twin_of_entity(check, entity);
    if (twin && check->policy == TWINS_ARE_SKIPPED) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = report(check, rule, twin ? twin->place : entity->place,
                                 entity_text(check, entity), format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *report_body(const MapCheck *check, RuleId rule, const char *kind, const Body *body,
                        const char *format, ...)
{
    const Body *twin = twin_of_body(check, body);
    if (twin && check->policy == TWINS_ARE_SKIPPED) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = report(check, rule, (twin ? twin : body)->brush->place,
                                 body_text(check, kind, body), format, arguments);
    va_end(arguments);
    return finding;
}

void note_entity(const MapCheck *check, Diagnostic *finding, const Entity *entity,
                 const char *message)
{
    if (check->space->level->is_compiled) entity = twin_of_entity(check, entity);
    if (entity) diag_note(finding, entity->place, "%s", message);
}

void note_body(const MapCheck *check, Diagnostic *finding, const Body *body, const char *message)
{
    if (check->space->level->is_compiled) body = twin_of_body(check, body);
    if (body && body->brush) diag_note(finding, body->brush->place, "%s", message);
}

Diagnostic *rests_on_contents(const MapCheck *check, Diagnostic *finding)
{
    if (finding && check->space->level->guesses_contents) finding->is_doubtful = true;
    return finding;
}

typedef struct {
    const Level *level;
    Box box;
    double depth;
    const Body *found;
} SolidSearch;

static bool try_solid(void *context, const Body *body)
{
    SolidSearch *search = context;
    const bool is_certain = body->brush ? !body->brush->is_guessed && !body->brush->is_mixed
                                        : !search->level->guesses_contents;
    if (is_certain && hull_meets(&body->hull, search->box, search->depth)) search->found = body;
    return !search->found;
}

const Body *find_certain_solid(const MapSpace *space, Box box, unsigned matter, double depth)
{
    SolidSearch search = {.level = space->level, .box = box, .depth = depth};
    space_visit(space, box, matter, try_solid, &search);
    return search.found;
}
