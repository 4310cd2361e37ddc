#include "analysis/values.h"

#include "base/attributes.h"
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

const NamedValue *named_value_find(NamedValues values, Str name)
{
    for (size_t i = values.count; i-- > 0;) {
        if (str_equal_nocase(values.items[i].name, name)) return &values.items[i];
    }
    return NULL;
}
