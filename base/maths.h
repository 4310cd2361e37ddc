// Transcendental functions that give the same bits on every machine.
//
// libm's differ between platforms in the last place. These use only the operations that IEEE 754
// defines exactly, in double precision, and are good to far more than a float holds.
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#define MATHS_PI 3.14159265358979323846

double maths_exp(double x);
double maths_log(double x);

// Special values follow C's pow.
float maths_pow(float base, float exponent);

// Angles are in degrees, as in the game's scripts. Multiples of 90 are exact.
double maths_sin(double degrees);
double maths_cos(double degrees);
double maths_atan2(double y, double x);

#endif
