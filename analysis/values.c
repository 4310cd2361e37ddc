#include "analysis/values.h"

#include <float.h>
#include <math.h>

#include "base/attributes.h"
#include "base/limits.h"
#include "base/number.h"
#include "runtime/host.h"

size_t point_parse(Str word, muster_point *point)
{
    double *const axes[] = {&point->x, &point->y, &point->z};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const bool is_last = !str_contains(word, ',');
        if (!number_parse_double(str_trim(str_cut(&word, ',')), axes[i]) ||
            !is_host_number(*axes[i]))
            return 0;
        if (is_last) return i > 0 ? i + 1 : 0;
    }
    return 0;
}

// So that 0:1:0.1 reaches 1, although 0.1 is a little off.
#define STEP_TOLERANCE 1e-9

const char *binding_parse(Str text, Binding *binding)
{
    const bool has_equals = str_contains(text, '=');
    const Str name = str_trim(str_cut(&text, '='));
    if (!has_equals || name.length == 0 || str_leading_word(name).length != name.length)
        return "it is not name=value";

    if (str_contains(text, '=')) return "give each variable as an argument of its own";

    double numbers[3] = {0};
    size_t count = 0;
    for (bool has_more = true; has_more; count++) {
        has_more = str_contains(text, ':');
        if (count == COUNT_OF(numbers)) return "a sweep is name=from:to:step";
        const Str number = str_trim(str_cut(&text, ':'));
        if (!number_parse_double(number, &numbers[count]) ||
            fabs(numbers[count]) > (double)FLT_MAX) {
            return str_contains(number, ',') ? "decimals are written with a point, as in 0.5"
                                             : "its value is not a number";
        }
    }
    *binding = (Binding){.kind = (BindingKind)(count - 1),
                         .name = name,
                         .from = numbers[0],
                         .to = numbers[count > 1],
                         .step = numbers[2],
                         .steps = 1};
    if (binding->kind != BINDING_SWEEP) return NULL;

    const double intervals = (binding->to - binding->from) / binding->step + STEP_TOLERANCE;
    if (binding->step == 0 || intervals < 0)
        return "its step does not lead from the start to the end";
    if (intervals >= LIMIT_SWEEP_ROWS) return "it has more rows than the limit of a million";
    binding->steps = (size_t)intervals + 1;
    return NULL;
}

const Binding *bindings_find(Bindings bindings, Str name)
{
    for (size_t i = bindings.count; i-- > 0;) {
        if (str_equal_nocase(bindings.items[i].name, name)) return &bindings.items[i];
    }
    return NULL;
}

bool bindings_have_kind(Bindings bindings, BindingKind kind)
{
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].kind == kind) return true;
    }
    return false;
}

size_t bindings_row_count(Bindings bindings)
{
    uint64_t count = 1;
    for (size_t i = 0; i < bindings.count && count <= LIMIT_SWEEP_ROWS; i++)
        count *= bindings.items[i].steps;
    return count > LIMIT_SWEEP_ROWS ? 0 : (size_t)count;
}

float binding_value_in_row(Bindings bindings, const Binding *binding, size_t row)
{
    for (const Binding *later = binding + 1; later < bindings.items + bindings.count; later++)
        row /= later->steps;
    return (float)(binding->from + binding->step * (double)(row % binding->steps));
}
