#include <muster/runtime.h>

#include "tests/support/support.h"

SUITE(status);

Test(status, each_has_words_of_its_own_and_a_later_one_has_some_too)
{
    expect_text(muster_status_text(MUSTER_DAMAGED_BUNDLE), "the bundle is damaged");
    expect_text(muster_status_text(MUSTER_FOREIGN_SNAPSHOT + 1), "unknown status");
    for (muster_status a = MUSTER_OK; a <= MUSTER_FOREIGN_SNAPSHOT; a++) {
        for (muster_status b = a + 1; b <= MUSTER_FOREIGN_SNAPSHOT + 1; b++)
            cr_expect(strcmp(muster_status_text(a), muster_status_text(b)) != 0, "%d, %d", a, b);
    }
}
