#include "base/maths.h"

#include <math.h>
#include <stdbool.h>

#define LN_2 0.69314718055994530942
#define SQRT_HALF 0.70710678118654752440

// Enough terms of each series for double precision over its reduced range.
enum { EXP_TERMS = 16, SINE_TERMS = 12, ODD_TERMS = 16, LARGEST_MULTIPLIED_POWER = 64 };

double maths_exp(double x)
{
    if (isnan(x)) return x;
    if (fabs(x) > 750) return x > 0 ? HUGE_VAL : 0;

    const double doublings = round(x / LN_2);
    const double rest = x - doublings * LN_2;
    double sum = 1;
    for (int n = EXP_TERMS; n > 0; n--) sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

// x (1 + s/3 + s^2/5 + ...), which is atanh x for s = x^2 and atan x for s = -x^2.
static double odd_series(double x, double s)
{
    double sum = 0;
    for (int n = ODD_TERMS; n >= 0; n--) sum = sum * s + 1.0 / (2 * n + 1);
    return x * sum;
}

double maths_log(double x)
{
    if (x == 0) return -HUGE_VAL;
    if (!(x > 0)) return (double)NAN;
    if (isinf(x)) return x;

    int doublings = 0;
    double fraction = frexp(x, &doublings);
    if (fraction < SQRT_HALF) {
        fraction *= 2;
        doublings--;
    }
    const double ratio = (fraction - 1) / (fraction + 1);
    return 2 * odd_series(ratio, ratio * ratio) + doublings * LN_2;
}

// By squaring, so that 3 pow 2 is exactly 9.
static double whole_power(double base, int exponent)
{
    double product = 1;
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left /= 2) {
        if (left % 2 != 0) product *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

float maths_pow(float base, float exponent)
{
    if (base == 1 || (base == -1 && isinf(exponent))) return 1;
    const bool is_whole = floorf(exponent) == exponent;
    if (is_whole && fabsf(exponent) <= LARGEST_MULTIPLIED_POWER) {
        return (float)whole_power((double)base, (int)exponent);
    }
    if (base < 0 && isfinite(base) && !is_whole) return NAN;

    const float magnitude = (float)maths_exp((double)exponent * maths_log(fabs((double)base)));
    return signbit(base) && fabsf(fmodf(exponent, 2)) == 1 ? -magnitude : magnitude;
}

double maths_sin(double degrees)
{
    if (!isfinite(degrees)) return (double)NAN;
    double angle = remainder(degrees, 360);
    if (fabs(angle) > 90) angle = copysign(180, angle) - angle;
    if (fabs(angle) == 90) return copysign(1, angle);

    const double x = angle * (MATHS_PI / 180);
    double sum = 1;
    for (int n = SINE_TERMS; n > 0; n--) sum = 1 - sum * x * x / (2 * n * (2 * n + 1));
    return x * sum;
}

double maths_cos(double degrees)
{
    return maths_sin(remainder(degrees, 360) + 90);
}

// For a slope from 0 to 1. Halving the angle twice makes the series converge quickly.
static double shallow_angle(double slope)
{
    for (int i = 0; i < 2; i++) slope /= 1 + sqrt(1 + slope * slope);
    return 4 * odd_series(slope, -slope * slope) * (180 / MATHS_PI);
}

double maths_atan2(double y, double x)
{
    if (x == 0 && y == 0) return 0;
    const double angle =
        fabs(y) <= fabs(x) ? shallow_angle(fabs(y / x)) : 90 - shallow_angle(fabs(x / y));
    return copysign(x < 0 ? 180 - angle : angle, y);
}
