// An event is read from both ends towards the middle, because the patrol's name stands there and
// may hold any text. The take_ and drop_ functions work on the front and the back of `*text`.
#include "parser/log/log.h"

#include "base/attributes.h"

enum { MOST_DIGITS = 9, CLOCK_LENGTH = sizeof "00:00:00" - 1 };

static ALWAYS_INLINE uint32_t four_bytes(const char *at)
{
    uint32_t bytes = 0;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// `word` is a literal, so this folds into a few comparisons, where memcmp would often be a call.
static ALWAYS_INLINE bool is_at(const char *at, Str word)
{
    const size_t last = word.length - 1;
    if (word.length < 4)
        return at[0] == word.start[0] && at[last / 2] == word.start[last / 2] &&
               at[last] == word.start[last];
    uint32_t difference = four_bytes(at + last - 3) ^ four_bytes(word.start + last - 3);
    for (size_t i = 0; i + 4 < word.length; i += 4)
        difference |= four_bytes(at + i) ^ four_bytes(word.start + i);
    return difference == 0;
}

static ALWAYS_INLINE bool take(Str *text, Str word)
{
    if (text->length < word.length || !is_at(text->start, word)) return false;
    *text = str_skip(*text, word.length);
    return true;
}

static ALWAYS_INLINE bool drop(Str *text, Str word)
{
    if (text->length < word.length || !is_at(str_end(*text) - word.length, word)) return false;
    text->length -= word.length;
    return true;
}

static ALWAYS_INLINE bool take_number(Str *text, uint32_t *number)
{
    size_t length = 0;
    uint32_t value = 0;
    for (; length < text->length && is_digit(text->start[length]); length++)
        value = value * 10 + (uint32_t)(text->start[length] - '0');
    *number = value;
    *text = str_skip(*text, length);
    return length > 0 && length <= MOST_DIGITS;
}

static ALWAYS_INLINE bool drop_digits(Str *text)
{
    const size_t length = text->length;
    while (text->length > 0 && is_digit(text->start[text->length - 1])) text->length--;
    return text->length < length;
}

static ALWAYS_INLINE bool drop_number(Str *text, uint32_t *number)
{
    const char *end = str_end(*text);
    drop_digits(text);
    Str digits = str_between(str_end(*text), end);
    return take_number(&digits, number);
}

// Times

// -1 unless there are two digits.
static ALWAYS_INLINE int two_digits(const char *at)
{
    return is_digit(at[0]) && is_digit(at[1]) ? (at[0] - '0') * 10 + (at[1] - '0') : -1;
}

// Of CLOCK_LENGTH bytes, whatever stands between the numbers.
static ALWAYS_INLINE int32_t time_of_day(const char *at)
{
    const int hour = two_digits(at);
    const int minute = two_digits(at + 3);
    const int second = two_digits(at + 6);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59)
        return LOG_NO_TIME;
    return ((hour * 60 + minute) * 60 + second) * 1000;
}

// time = HH ":" MM ":" SS [ "." milliseconds ] " "
static ALWAYS_INLINE int32_t take_time(Str *text)
{
    if (text->length < CLOCK_LENGTH || text->start[2] != ':' || text->start[5] != ':')
        return LOG_NO_TIME;
    const int32_t time = time_of_day(text->start);
    uint32_t milliseconds = 0;
    *text = str_skip(*text, CLOCK_LENGTH);
    if (take(text, STR(".")) && (!take_number(text, &milliseconds) || milliseconds > 999))
        return LOG_NO_TIME;
    return time != LOG_NO_TIME && take(text, STR(" ")) ? time + (int32_t)milliseconds : LOG_NO_TIME;
}

static bool is_leap_year(int year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static int days_in_month(int year, int month)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && is_leap_year(year));
}

// Since 1970.
static int64_t days_before_year(int64_t year)
{
    const int64_t leap_days = (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
    return (year - 1970) * 365 + leap_days - 477; // there were 477 up to 1970
}

bool log_start_in_name(Str name, int64_t *time)
{
    for (; name.length >= sizeof "2000-01-01_00-00-00" - 1; name = str_skip(name, 1)) {
        const char *at = name.start;
        const int year = two_digits(at + 2) < 0 ? 0 : two_digits(at) * 100 + two_digits(at + 2);
        const int month = two_digits(at + 5);
        const int day = two_digits(at + 8);
        const int32_t clock = time_of_day(at + 11);
        if (at[4] != '-' || at[7] != '-' || year < 1970 || month < 1 || month > 12 || day < 1 ||
            day > days_in_month(year, month) || clock == LOG_NO_TIME)
            continue;
        int64_t days = days_before_year(year) + day - 1;
        for (int i = 1; i < month; i++) days += days_in_month(year, i);
        *time = days * LOG_DAY + clock;
        return true;
    }
    return false;
}

LogDate log_date(int64_t time)
{
    const int64_t days = time / LOG_DAY;
    LogDate date = {.year = 1970 + (int)(days / 366), .month = 1};
    while (days_before_year(date.year + 1) <= days) date.year++;
    date.day = (int)(days - days_before_year(date.year)) + 1;
    while (date.day > days_in_month(date.year, date.month))
        date.day -= days_in_month(date.year, date.month++);
    return date;
}

// Events

// To the centimetre, which is enough to tell places apart.
static ALWAYS_INLINE bool drop_coordinate(Str *text, float *metres)
{
    Str whole = *text;
    int centimetres = 0;
    if (drop_digits(&whole) && drop(&whole, STR("."))) {
        const char *fraction = str_end(whole) + 1;
        centimetres = fraction + 1 < str_end(*text) ? two_digits(fraction) : (*fraction - '0') * 10;
        *text = whole;
    }
    uint32_t number = 0;
    if (!drop_number(text, &number)) return false;
    *metres = (float)number + (float)centimetres / 100;
    if (drop(text, STR("-"))) *metres = -*metres;
    return true;
}

// POS = "<" east ", " height ", " north ">"
//
// Its numbers take longer than the rest of a line, so they are only read where they are of use.
static ALWAYS_INLINE bool drop_position(Str *text, bool is_wanted, LogLine *line)
{
    if (!is_wanted) {
        const char *start = NULL;
        for (const char *at = text->start; (at = memchr(at, '<', (size_t)(str_end(*text) - at)));)
            start = at++;
        if (!start || !drop(text, STR(">"))) return false;
        *text = str_between(text->start, start);
        return true;
    }
    float height = 0;
    return drop(text, STR(">")) && drop_coordinate(text, &line->y) && drop(text, STR(", ")) &&
           drop_coordinate(text, &height) && drop(text, STR(", ")) &&
           drop_coordinate(text, &line->x) && drop(text, STR("<"));
}

// A write that was cut short leaves the next line, whatever that is about, inside the name.
static bool holds_another_line(Str name)
{
    if (!str_contains(name, '[')) return false;
    for (; name.length > 0; name = str_skip(name, 1)) {
        Str rest = name;
        if (take_time(&rest) != LOG_NO_TIME && take(&rest, STR("["))) return true;
    }
    return false;
}

static LogLineKind named(LogLine *line, Str name, LogLineKind kind)
{
    if (holds_another_line(name)) return LOG_DAMAGED;
    line->name = name;
    return kind;
}

// After "Spawning " or "Loaded ". Some builds write "Loaded 2/3", for two that are left of three.
static LogLineKind parse_spawn(Str text, bool is_loaded, LogLine *line)
{
    uint32_t full_size = 0;
    const bool is_valid = take_number(&text, &line->count) &&
                          (!take(&text, STR("/")) || take_number(&text, &full_size)) &&
                          take(&text, STR(" ")) &&
                          (!is_loaded || take(&text, STR("persistent "))) &&
                          drop_position(&text, !line->has_id || !line->is_of_object, line) &&
                          drop(&text, STR(" bots at "));
    return is_valid ? named(line, text, LOG_SPAWN) : LOG_DAMAGED;
}

// The events that end with " (spawn position " POS [ ", " D "/" N " deceased" ] ")".
static LogLineKind parse_end(Str text, LogLine *line)
{
    if (drop(&text, STR(" deceased")) && !(drop_digits(&text) && drop(&text, STR("/")) &&
                                           drop_digits(&text) && drop(&text, STR(", "))))
        return LOG_OTHER;
    if (!drop_position(&text, !line->has_id, line) || !drop(&text, STR(" (spawn position ")))
        return LOG_OTHER;
    if (drop(&text, STR(" bots were wiped out"))) return named(line, text, LOG_WIPE_OUT);
    if (!take(&text, STR("Despawning "))) return LOG_OTHER;
    const bool is_valid =
        drop(&text, STR(" patrol")) ||
        (take_number(&text, &line->count) && take(&text, STR(" ")) && drop(&text, STR(" bots")));
    return is_valid ? named(line, text, LOG_DESPAWN) : LOG_OTHER;
}

static LogLineKind parse_count(Str text, LogLine *line)
{
    if (!drop_number(&text, &line->count) || !drop(&text, STR(" patrol count: "))) return LOG_OTHER;
    if (drop(&text, STR(" category"))) return named(line, text, LOG_CATEGORY_COUNT);
    return take(&text, STR("Global")) && text.length == 0 ? LOG_GLOBAL_COUNT : LOG_OTHER;
}

// LOG_OTHER unless it is a whole event.
static LogLineKind parse_whole_event(Str text, LogLine *line)
{
    if (text.length > 0 && is_digit(str_end(text)[-1])) return parse_count(text, line);
    if (drop(&text, STR(")"))) return parse_end(text, line);
    if (take(&text, STR("Spawning "))) return parse_spawn(text, false, line);
    if (take(&text, STR("Loaded "))) return parse_spawn(text, true, line);
    if (take(&text, STR("Global Expansion AI count: ")))
        return take_number(&text, &line->count) && take(&text, STR(" alive, ")) ? LOG_AI_COUNT
                                                                                : LOG_DAMAGED;
    return take(&text, STR("Generating default ")) ? LOG_DEFAULTS : LOG_OTHER;
}

static bool looks_like_an_event(Str text)
{
    return str_starts_with(text, STR("Spawning ")) || str_starts_with(text, STR("Loaded ")) ||
           str_starts_with(text, STR("Despawning ")) || str_find(text, STR(" were wiped out")) ||
           str_find(text, STR(" patrol count")) || holds_another_line(text);
}

static LogLineKind parse_after_time(Str text, bool is_whole, LogLine *line)
{
    if (!take(&text, STR("[AI "))) return LOG_OTHER;
    line->is_of_object = take(&text, STR("Object "));
    if (!take(&text, STR("Patrol"))) return LOG_OTHER;
    line->has_id = take(&text, STR(" "));
    if ((line->has_id && !take_number(&text, &line->id)) || !take(&text, STR("] ")) || !is_whole)
        return LOG_DAMAGED;
    const LogLineKind kind = parse_whole_event(text, line);
    return kind == LOG_OTHER && looks_like_an_event(text) ? LOG_DAMAGED : kind;
}

// Lines

static void parse_line(LogScanner *scanner, Str text, LogLine *line)
{
    // Wherever the pieces were cut, a long line is judged by the same bytes.
    const bool is_whole = text.length <= LOG_LONGEST_LINE;
    if (!is_whole) text.length = LOG_LONGEST_LINE;
    if (scanner->number++ == 0) {
        take(&text, STR("\xEF\xBB\xBF"));
        scanner->is_utf16 =
            str_starts_with(text, STR("\xFF\xFE")) || str_starts_with(text, STR("\xFE\xFF"));
    }
    while (text.length > 0 && is_blank(str_end(text)[-1])) text.length--;
    *line = (LogLine){.kind = text.length > 0 ? LOG_DAMAGED : LOG_BLANK};
    line->time = take_time(&text);
    if (line->time != LOG_NO_TIME) line->kind = parse_after_time(text, is_whole, line);
}

static void carry(LogScanner *scanner, Str text)
{
    const size_t room = sizeof scanner->carried - scanner->carried_length;
    const size_t length = text.length < room ? text.length : room;
    memcpy(scanner->carried + scanner->carried_length, text.start, length);
    scanner->carried_length += length;
}

static void parse_carried(LogScanner *scanner, LogLine *line)
{
    parse_line(scanner, (Str){scanner->carried, scanner->carried_length}, line);
    scanner->carried_length = 0;
}

bool log_scanner_next(LogScanner *scanner, LogLine *line)
{
    const Str rest = scanner->rest;
    if (rest.length == 0) return false;
    const char *end = memchr(rest.start, '\n', rest.length);
    if (!end) {
        carry(scanner, rest);
        scanner->rest.length = 0;
        return false;
    }
    scanner->rest = str_between(end + 1, str_end(rest));
    if (scanner->carried_length == 0) {
        parse_line(scanner, str_between(rest.start, end), line);
    } else {
        carry(scanner, str_between(rest.start, end));
        parse_carried(scanner, line);
    }
    return true;
}

bool log_scanner_finish(LogScanner *scanner, LogLine *line)
{
    if (scanner->carried_length == 0) return false;
    parse_carried(scanner, line);
    return true;
}
