#include <math.h>

#include "base/bytes.h"
#include "base/maths.h"
#include "base/number.h"
#include "tests/support/support.h"

SUITE(numbers);

Test(numbers, print_in_the_fewest_digits)
{
    expect_text(number_format(0.1F).text, "0.1");
    expect_text(number_format(2500).text, "2500");
    expect_text(number_format(-0.00125F).text, "-0.00125");
    expect_text(number_format(1e30F).text, "1e30");
    expect_text(number_format(1.5e-9F).text, "1.5e-9");
    expect_text(number_format(-0.0F).text, "0");
    expect_text(number_format(-INFINITY).text, "-inf");
    expect_text(number_format(NAN).text, "nan");
    expect_text(number_format_decimals(431.0004, 3).text, "431");
    expect_text(number_format_decimals(-0.0456, 3).text, "-0.046");
    expect_text(number_format_decimals(-0.0001, 3).text, "0");
}

Test(numbers, every_float_reads_back_from_its_text)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        const uint32_t bits = (uint32_t)random_bits(&random);
        float value = 0;
        float read_back = 0;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value)) continue;
        const NumberText text = number_format(value);
        if (!number_parse_float(str_from(text.text), &read_back) || read_back != value)
            cr_assert_fail("%s", text.text);
    }
}

Test(numbers, parsing_takes_the_whole_text_or_nothing)
{
    float value = 0;
    const char *const bad[] = {"", "-", ".", "1e", "1.2.3", "1,5", "0x10", " 1", "inf"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        cr_expect(!number_parse_float(str_from(bad[i]), &value), "%s", bad[i]);
    cr_expect(number_parse_float(STR("1e-002"), &value) && value == 0.01F);
    cr_expect(number_parse_float(STR("+3."), &value) && value == 3);
    cr_expect(number_parse_float(STR("1e99999999999"), &value) && isinf(value));
    cr_expect(number_parse_float(str_from(text_of("0.%s5e2001", repeated("0", 2000))), &value) &&
              value == 5);

    int64_t integer = 0;
    cr_expect(number_parse_integer(STR("-010"), &integer) && integer == -10);
    cr_expect(!number_parse_integer(STR("9223372036854775808"), &integer));
}

Test(numbers, our_own_maths_agrees_with_libm)
{
    Random random = {2};
    for (int i = 0; i < 5000; i++) {
        const double x = random_unit(&random) * 80 - 40;
        const double y = random_unit(&random) * 8 - 4;
        const float power = powf((float)fabs(x), (float)y);
        cr_assert(fabs(maths_exp(x) / exp(x) - 1) < 1e-13 &&
                      fabs(maths_log(fabs(x)) - log(fabs(x))) < 1e-13 &&
                      fabs(maths_sin(x * 20) - sin(x * 20 * MATHS_PI / 180)) < 1e-13 &&
                      fabs(maths_cos(x * 20) - cos(x * 20 * MATHS_PI / 180)) < 1e-13 &&
                      fabs(maths_atan2(y, x) - atan2(y, x) * 180 / MATHS_PI) < 1e-11 &&
                      fabsf(maths_pow((float)fabs(x), (float)y) - power) <= power * 2e-7F,
                  "at %g, %g", x, y);
    }
}

Test(numbers, pow_has_the_special_values_of_c)
{
    const float values[] = {0, -0.0F, 1, -1, 2, -2, 0.5F, 3, -3, 101, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            const float ours = maths_pow(values[i], values[j]);
            const float theirs = powf(values[i], values[j]);
            cr_expect(ours == theirs || (isnan(ours) && isnan(theirs)) ||
                          fabsf(ours / theirs - 1) < 2e-7F,
                      "%g pow %g gives %g", (double)values[i], (double)values[j], (double)ours);
        }
    }
}

Test(numbers, the_checksum_is_the_standard_crc)
{
    cr_expect(bytes_crc32(STR("123456789")) == 0xCBF43926U);
}
