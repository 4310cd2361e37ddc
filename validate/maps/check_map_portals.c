// The checks of clusterportal brushes.
#include "validate/maps/map_check.h"

#include "base/number.h"
#include "compile/maps/portals/clusters.h"
#include "compile/maps/portals/passages.h"

// What the mapping guide asks of a clusterportal brush. None of it decides whether bspc keeps it.

#define PORTAL "clusterportal"
#define THICKNESS_TOLERANCE 0.1

typedef struct {
    const MapCheck *check;
    const Body *body;
    const PortalVerdict *verdict; // or NULL
    Plane middle;
    double thickness;
} Portal;

static const char *outcome_of(const Portal *p)
{
    if (!p->verdict) return "it may work all the same";
    if (map_is_predicted(p->check->model))
        return portal_works(p->verdict) ? "it is predicted to work all the same"
                                        : "it is predicted not to work";
    return portal_works(p->verdict) ? "it works all the same" : "it does not work";
}

PRINTF_LIKE(3) static void report_shape(const Portal *p, RuleId rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vformat(p->check->scratch, format, arguments);
    va_end(arguments);
    if (!fault) return;
    Diagnostic *diag = report_body(p->check, rule, PORTAL, p->body, "%s; %s", fault, outcome_of(p));
    if (diag)
        diag->is_harmless =
            !p->verdict || portal_works(p->verdict) || p->verdict->cause == PORTAL_IS_UNUSED;
}

static void check_shape(const Portal *p)
{
    if (fabs(p->thickness - PORTAL_THICKNESS) > THICKNESS_TOLERANCE) {
        report_shape(p, RULE_MAP_PORTAL_THICKNESS, "is %s units thick, and not 16",
                     number_format_decimals(p->thickness, 1).text);
    }
    if (!hull_is_box(&p->body->hull)) {
        report_shape(p, RULE_MAP_PORTAL_NOT_AXIAL, "is not a box along the axes");
        return;
    }
    const Vec3 normal = p->middle.normal;
    const int thin_axis = normal.x != 0 ? 0 : (normal.y != 0 ? 1 : 2);
    Vec3 at;
    if (portal_faces_differ(p->check->space, p->body->hull.bounds, thin_axis, &at)) {
        report_shape(p, RULE_MAP_PORTAL_MISMATCHED, "is blocked at %s and open on its other face",
                     point_text(p->check, at));
    }
    if (portal_frame_has_gap(p->check->space, p->body->hull.bounds, thin_axis, &at)) {
        report_shape(p, RULE_MAP_PORTAL_NOT_ENCLOSED,
                     "has neither a solid brush nor clip beside it at %s",
                     point_text(p->check, at));
    }
}

static void check_portal(const MapCheck *check, const Body *body)
{
    Portal p = {.check = check,
                .body = body,
                .verdict = map_portal_verdict(check->model, check->space, body)};
    p.middle = hull_middle(&body->hull, &p.thickness);
    check_shape(&p);

    const Body *areaportal =
        body->matter & MATTER_AREAPORTAL
            ? NULL
            : space_find(check->space, body->hull.bounds, MATTER_AREAPORTAL, 0);
    if (!areaportal) return;
    Diagnostic *diag = report_body(check, RULE_MAP_PORTAL_REDUNDANT, PORTAL, body,
                                   "is not needed: %s treats the areaportal in it as one",
                                   map_areas_maker(check->model));
    note_body(check, diag, areaportal, "this is the areaportal");
}

void check_map_portal_shapes(const MapCheck *check)
{
    for (size_t i = 0; i < check->space->body_count; i++) {
        const Body *body = &check->space->bodies[i];
        if (body->matter & MATTER_CLUSTERPORTAL) check_portal(check, body);
    }
}

// Words for what became of each clusterportal brush.

static const char *remedy_for(TravelType type)
{
    switch (type) {
    case TRAVEL_TELEPORT:
        return "wall the teleporter in with botclip, and give that room a clusterportal of its own";
    case TRAVEL_GRAPPLE:
        return "make the .aas without grapple links, or block the line with botclip";
    case TRAVEL_JUMP_PAD: return "move the portal so that the pad and its landing are on one side";
    default: return "block the way with botclip, or move the portal to where bots can only walk";
    }
}

static Diagnostic *report_reachability(const MapCheck *check, const PortalVerdict *v)
{
    const Entity *trigger = v->culprit ? &check->space->level->entities[v->culprit->entity] : NULL;
    const char *way =
        trigger ? entity_text(check, trigger)
                : arena_format(check->scratch, "a %s from %s", travel_name(v->reach->type),
                               point_text(check, v->reach->start));
    Diagnostic *diag = report_body(check, RULE_MAP_PORTAL_DROPPED, PORTAL, v->body,
                                   "is dropped: %s leads to %s, on its other side", way ? way : "",
                                   point_text(check, v->reach->end));
    if (trigger) note_entity(check, diag, trigger, "this joins the two sides");
    diag_help(diag, "%s%s", remedy_for(v->reach->type),
              v->has_one_cause ? "" : "; there are other ways round it too");
    return diag;
}

static Diagnostic *report_drop(const MapCheck *check, const PortalVerdict *v, const char *cause,
                               const char *help)
{
    Diagnostic *diag = report_body(check, RULE_MAP_PORTAL_DROPPED, PORTAL, v->body,
                                   "is dropped: %s", cause ? cause : "");
    diag_help(diag, "%s", help);
    return diag;
}

static Diagnostic *report_unused(const MapCheck *check, const PortalVerdict *v)
{
    Diagnostic *diag =
        report_drop(check, v, "no route between spawn points and items leads through it",
                    "it does no harm, and may still work in bspc's file");
    if (diag) diag->is_harmless = true;
    return diag;
}

static Diagnostic *report_cause(const MapCheck *check, const PortalVerdict *v)
{
    switch (v->cause) {
    case PORTAL_VALID: return NULL;
    case PORTAL_NEEDS_AUTOMATIC:
        return report_body(check, RULE_MAP_PORTAL_INCOMPLETE, PORTAL, v->body,
                           "works only because %s adds a portal of its own at %s; a small change "
                           "there can undo both",
                           map_areas_maker(check->model), point_text(check, v->at));
    case PORTAL_HAS_NO_AREA:
        return report_body(check, RULE_MAP_PORTAL_UNSEEN, PORTAL, v->body,
                           "has no area: no player fits in it%s",
                           check->model->own.aas ? "" : ", or the .aas was made without it");
    case PORTAL_HAS_NO_REACHABILITY:
        return report_drop(check, v, "no bot can stand or swim in it",
                           "a portal must reach down to a floor that bots walk on");
    case PORTAL_IS_UNUSED: return report_unused(check, v);
    case PORTAL_IS_HATCH:
        return report_drop(check, v, "it is a hatch, which bots only fall or fly through",
                           "put upright portals in the passages that lead to the hole");
    case PORTAL_IS_ONE_SIDED:
        return report_drop(
            check, v,
            arena_format(check->scratch, "at %s, bots can enter it from one side only",
                         point_text(check, v->at)),
            "bots must be able to walk in at both faces, so it cannot stand at a drop");
    case PORTAL_TOUCHES_PORTAL:
        return report_drop(check, v,
                           arena_format(check->scratch, "it lies right against the portal at %s",
                                        point_text(check, v->at)),
                           "there is no cluster between the two, so one is enough");
    case PORTAL_HAS_THIRD_CLUSTER:
        return report_drop(check, v, "it touches a third cluster",
                           "give each way into the junction a portal of its own");
    case PORTAL_IS_UNEXPLAINED:
        return report_drop(check, v, "none of its areas is entered from exactly two clusters",
                           "clip the doorway to a plain rectangle with a level floor");
    case PORTAL_IS_BYPASSED_BY_REACHABILITY: return report_reachability(check, v);
    case PORTAL_IS_BYPASSED_BY_OPENING:
        return report_drop(check, v,
                           arena_format(check->scratch,
                                        "bots can go round it, through an opening at %s",
                                        point_text(check, v->at)),
                           "close the opening with another clusterportal or with botclip");
    default: break;
    }
    Diagnostic *diag =
        report_drop(check, v,
                    arena_format(check->scratch, "bots can go round it, through the dropped %s",
                                 body_text(check, PORTAL, v->culprit)),
                    "fix that one first");
    note_body(check, diag, v->culprit, "this is the other portal");
    return diag;
}

static void weigh_prediction(const MapCheck *check, const PortalVerdict *v, Diagnostic *diag)
{
    diag->is_doubtful = !v->is_certain || map_contrary_verdict(check->model, v);
    if (v->is_certain) return;
    const char *message =
        arena_format(check->diagnostics->arena, "%s; this is uncertain", diag->message);
    if (message) diag->message = message;
    diag_help(diag, "%s%sbspc cuts space differently, and may %s the portal",
              diag->help ? diag->help : "", diag->help ? "; " : "",
              portal_works(v) ? "drop" : "keep");
}

void check_map_portal_verdicts(const MapCheck *check)
{
    // Where muster has divided the clusters, any wide brush may face several.
    const bool is_divided = dividing_portal_count(check->model->areas) > 0;
    for (size_t i = 0; i < check->model->portals.count; i++) {
        const PortalVerdict *verdict = &check->model->portals.items[i];
        const Vec3 at = box_centre(verdict->body->hull.bounds);
        Diagnostic *diag = report_cause(check, verdict);
        if (diag && map_is_predicted(check->model)) weigh_prediction(check, verdict, diag);
        diag_trail(diag, check->model->files.name,
                   arena_format(check->scratch, "%lld_%lld_%lld", llround(at.x), llround(at.y),
                                llround(at.z)),
                   verdict->trail, verdict->trail_length);
        if (verdict->cluster_count <= 2 || is_divided) continue;
        report_body(check, RULE_MAP_PORTAL_THREE_CLUSTERS, PORTAL, verdict->body,
                    "faces more than two clusters; it works all the same, because %s happens to "
                    "cut it up",
                    map_areas_maker(check->model));
    }
}

void check_map_predictions(const MapCheck *check)
{
    for (size_t i = 0; i < check->model->portals.count; i++) {
        const PortalVerdict *verdict = &check->model->portals.items[i];
        if (!map_contrary_verdict(check->model, verdict)) continue;
        Diagnostic *diag = report_body(
            check, RULE_MAP_PREDICTION_DIFFERS, PORTAL, verdict->body, "%s",
            portal_works(verdict) ? "is predicted to work, but the .aas drops it"
                                  : "is predicted to be dropped, but works in the .aas");
        diag_help(diag, "the game goes by the .aas; check without --build-areas explains that");
    }
}
