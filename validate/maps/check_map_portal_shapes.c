// What the mapping guide asks of a clusterportal brush. None of it decides whether bspc keeps it.
#include "base/number.h"
#include "validate/maps/map_check.h"

#define GOOD_THICKNESS 16.0
#define THICKNESS_TOLERANCE 0.1

enum { SAMPLES = 8 }; // along each edge of a face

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
    if (fault)
        report_body(p->check, rule, "clusterportal", p->body, "%s; %s", fault, outcome_of(p));
}

// Sample `index` of the face that looks along `axis`, one unit outside the box.
static Vec3 sample_of(Box box, int axis, bool is_high, int index)
{
    Vec3 point =
        vec3_on_axis(axis, is_high ? vec3_at(box.high, axis) + 1 : vec3_at(box.low, axis) - 1);
    const int cells[] = {index % SAMPLES, index / SAMPLES};
    for (int i = 0; i < 2; i++) {
        const int other = (axis + 1 + i) % 3;
        const double size = vec3_at(box.high, other) - vec3_at(box.low, other);
        point = vec3_add(point, vec3_on_axis(other, vec3_at(box.low, other) +
                                                        size * (cells[i] + 0.5) / SAMPLES));
    }
    return point;
}

static bool is_in(const Portal *p, Vec3 point, unsigned matter)
{
    return space_find(p->check->space, (Box){point, point}, matter, -0.01) != NULL;
}

static void check_ends(const Portal *p, int thin_axis)
{
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const Vec3 front = sample_of(p->body->hull.bounds, thin_axis, true, i);
        const Vec3 back = sample_of(p->body->hull.bounds, thin_axis, false, i);
        const bool is_front_blocked = is_in(p, front, MATTER_OBSTACLE);
        if (is_front_blocked == is_in(p, back, MATTER_OBSTACLE)) continue;
        report_shape(p, RULE_MAP_PORTAL_MISMATCHED, "is blocked at %s and open on its other face",
                     point_text(p->check, is_front_blocked ? front : back));
        return;
    }
}

// A wide doorway may take several portal brushes side by side.
static void check_frame(const Portal *p, int thin_axis)
{
    for (int i = 0; i < 4 * SAMPLES * SAMPLES; i++) {
        const int face = i / (SAMPLES * SAMPLES);
        const Vec3 point = sample_of(p->body->hull.bounds, (thin_axis + 1 + face / 2) % 3, face % 2,
                                     i % (SAMPLES * SAMPLES));
        if (is_in(p, point, MATTER_OBSTACLE | MATTER_CLUSTERPORTAL)) continue;
        report_shape(p, RULE_MAP_PORTAL_NOT_ENCLOSED,
                     "has neither a solid brush nor clip beside it at %s",
                     point_text(p->check, point));
        return;
    }
}

static void check_shape(const Portal *p)
{
    if (fabs(p->thickness - GOOD_THICKNESS) > THICKNESS_TOLERANCE) {
        report_shape(p, RULE_MAP_PORTAL_THICKNESS, "is %s units thick, and not 16",
                     number_format_decimals(p->thickness, 1).text);
    }
    if (!hull_is_box(&p->body->hull)) {
        report_shape(p, RULE_MAP_PORTAL_NOT_AXIAL, "is not a box along the axes");
        return;
    }
    const Vec3 normal = p->middle.normal;
    const int thin_axis = normal.x != 0 ? 0 : (normal.y != 0 ? 1 : 2);
    check_ends(p, thin_axis);
    check_frame(p, thin_axis);
}

static void check_portal(const MapCheck *check, const Body *body)
{
    Portal p = {check, body, .verdict = map_portal_verdict(check->model, check->space, body)};
    p.middle = hull_middle(&body->hull, &p.thickness);
    check_shape(&p);

    const Body *areaportal =
        body->matter & MATTER_AREAPORTAL
            ? NULL
            : space_find(check->space, body->hull.bounds, MATTER_AREAPORTAL, 0);
    if (!areaportal) return;
    Diagnostic *diag = report_body(check, RULE_MAP_PORTAL_REDUNDANT, "clusterportal", body,
                                   "is not needed: bspc treats the areaportal in it as one");
    note_body(check, diag, areaportal, "this is the areaportal");
}

void check_map_portal_shapes(const MapCheck *check)
{
    for (size_t i = 0; i < check->space->body_count; i++) {
        const Body *body = &check->space->bodies[i];
        if (body->matter & MATTER_CLUSTERPORTAL) check_portal(check, body);
    }
}
