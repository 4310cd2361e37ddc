#include "base/script_maths.h"

#include <math.h>

#include "base/attributes.h"
#include "base/maths.h"

static double tangent(double degrees)
{
    return maths_sin(degrees) / maths_cos(degrees);
}

static double arc_sine(double x)
{
    return maths_atan2(x, sqrt(1 - x * x));
}

static double arc_cosine(double x)
{
    return maths_atan2(sqrt(1 - x * x), x);
}

static double arc_tangent(double x)
{
    return maths_atan2(x, 1);
}

static double decimal_log(double x)
{
    return maths_log(x) / maths_log(10);
}

static double to_radians(double degrees)
{
    return degrees * (MATHS_PI / 180);
}

static double to_degrees(double radians)
{
    return radians * (180 / MATHS_PI);
}

static double round_half_up(double x)
{
    return floor(x + 0.5);
}

static const struct {
    const char *name;
    ScriptFunction *function;
} functions[] = {
    {"abs", fabs},
    {"acos", arc_cosine},
    {"asin", arc_sine},
    {"atan", arc_tangent},
    {"ceil", ceil},
    {"cos", maths_cos},
    {"deg", to_degrees},
    {"exp", maths_exp},
    {"floor", floor},
    {"ln", maths_log},
    {"log", decimal_log},
    {"rad", to_radians},
    {"round", round_half_up},
    {"sin", maths_sin},
    {"sqrt", sqrt},
    {"tan", tangent},
};

ScriptFunction *script_function_named(Str name)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (str_is(name, functions[i].name)) return functions[i].function;
    }
    return NULL;
}
