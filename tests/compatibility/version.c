// The version is written twice in the header, and the Makefile reads one of them.
#include <muster/runtime.h>

#include "tests/support/support.h"

SUITE(version);

Test(version, its_text_and_its_number_agree)
{
    const uint32_t number = muster_version();
    expect_text(text_of("%u.%u.%u", number / 10000, number / 100 % 100, number % 100),
                MUSTER_VERSION);
}
