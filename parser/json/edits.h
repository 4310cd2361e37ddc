// Finds the one small edit that best fixes marks which do not pair up.
//
// Such a mistake often shows only many lines later. So each kind of edit is tried at each suspect
// place, and the one that lets the most marks be read wins; of equals, the one that agrees best
// with the indentation. Indentation alone never makes a fault.
#ifndef PARSER_JSON_EDITS_H
#define PARSER_JSON_EDITS_H

#include "parser/json/shape.h"

enum { MOST_SUPPLIED = 3 };

// The likeliest first.
typedef enum {
    EDIT_CLOSE,
    EDIT_DROP,
    EDIT_SWAP,
    EDIT_OPEN_OBJECT,
    EDIT_OPEN_ARRAY,
    EDIT_NAME, // a key is missing, which the parser reports
    EDIT_CLOSE_TWO,
    EDIT_CLOSE_THREE,
    EDIT_DROP_TWO, // the end of an array and of its object, with more items after it
    EDIT_KIND_COUNT,
} JsonEditKind;

// Supplies marks before the one at `index`, and may drop some from there on.
typedef struct {
    JsonEditKind kind;
    size_t index;
    JsonMark supplied[MOST_SUPPLIED];
    size_t supplied_count;
    size_t dropped_count;
    size_t opener; // of the innermost level there; SIZE_MAX if there is none
    size_t reach;  // the first mark that cannot be read after the edit
    size_t oddities;
    size_t early_oddities; // those before the mark that could not be read without the edit
} JsonEdit;

// Returns false if the marks pair up, or no edit is convincing.
bool json_find_edit(Memory *memory, const JsonMarks *marks, JsonEdit *edit);

#endif
