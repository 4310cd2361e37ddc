// Patrol settings for tests: sound ones, with the given members in the place of their namesakes.
#ifndef TESTS_SUPPORT_PATROLS_H
#define TESTS_SUPPORT_PATROLS_H

// A member whose value is ~ is left out. `categories` is NULL for Global 12 and Patrol 4.
// `patrols` holds the members of each patrol, with ;; between one patrol and the next.
const char *patrol_settings(const char *members, const char *categories, const char *patrols);

// Turns ' into ", so that JSON can be typed in C.
const char *json_of(const char *text);

#endif
