#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(advise);

#define RANGE(from, to, cap) \
    "{'MinPlayers': " #from ", 'MaxPlayers': " #to ", 'MaxPatrols': " #cap "}"
#define PATROLS \
    "'Name': 'a', 'NumberOfAI': 5;;'Name': 'b', 'NumberOfAI': 4;;'Name': 'c', 'NumberOfAI': 3"

// A file with one line for the table, and three patrols of 4 soldiers.
static const char *settings(int version, const char *table)
{
    const char *patrol = "{'NumberOfAI': 4, 'Chance': 1, 'Waypoints': [[1, 2, 3]]}";
    return json_of(
        text_of("{\r\n\t'm_Version' : %d,\r\n\t'Enabled' : 1,\r\n\t'MaxDistRadius' : 9,\r\n"
                "%s\t'Patrols' : [%s, %s, %s]\r\n}",
                version, table, patrol, patrol, patrol));
}

// The file after --apply, which the printed diff must give too.
static const char *applied(const char *text, const char *budget)
{
    write_file("a.json", text);
    shell(text_of("muster advise a.json --soldiers %s > a.diff", budget));
    expect_text(read_file("a.json").start, text);
    cr_expect(shell("patch --binary -o patched.json a.json a.diff").status == 0);
    const Outcome outcome = shell(text_of("muster advise a.json --soldiers %s --apply", budget));
    cr_expect(outcome.status == 0, "%s", outcome.err);
    expect_text(read_file("patched.json").start, read_file("a.json").start);
    expect_contains(shell(text_of("muster advise a.json --soldiers %s", budget)).out,
                    "need no change");
    return read_file("a.json").start;
}

static const char *with_global(const char *ranges)
{
    return patrol_settings("", text_of("'Global': [%s]", ranges), PATROLS);
}

Test(advise, only_the_numbers_change_and_a_range_is_split_where_the_budget_is)
{
    expect_text(applied(with_global(RANGE(0, 10, 3) ", " RANGE(11, 255, 1)), "0:9,40:5"),
                with_global(RANGE(0, 10, 2) ", " RANGE(11, 39, 2) ", " RANGE(40, 255, 1)));
}

Test(advise, a_gap_is_closed_and_counts_without_a_budget_keep_their_cap)
{
    expect_text(applied(with_global(RANGE(0, 10, 7) ", " RANGE(11, 20, 7)), "11:9"),
                with_global(RANGE(0, 10, 7) ", " RANGE(11, 0, 2)));
}

Test(advise, a_cap_that_holds_nothing_back_is_left_alone)
{
    write_file("a.json", with_global(RANGE(0, 0, 40)));
    expect_contains(shell("muster advise a.json --soldiers 12").out, "need no change");
    expect_text(applied(with_global(RANGE(0, 0, 1)), "100"), with_global(RANGE(0, 0, 3)));
}

#define GLOBAL_OF_2                                                                             \
    "\t\t'Global' : [\r\n\t\t\t{\r\n\t\t\t\t'MinPlayers' : 0,\r\n\t\t\t\t'MaxPlayers' : 0,\r\n" \
    "\t\t\t\t'MaxPatrols' : 2\r\n\t\t\t}\r\n\t\t]"
#define TABLE(members) "\t'LoadBalancingCategories' : {\r\n" members "\r\n\t},\r\n"

Test(advise, what_is_missing_is_written_in_the_layout_of_the_file)
{
    const char *const lacking[] = {"", "\t'LoadBalancingCategories' : {},\r\n",
                                   "\t'LoadBalancingCategories' : null,\r\n",
                                   TABLE("\t\t'Global' : []")};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        expect_text(applied(settings(32, lacking[i]), "9"), settings(32, TABLE(GLOBAL_OF_2)));
    expect_text(applied(settings(32, TABLE("\t\t'Quest' : []")), "9"),
                settings(32, TABLE(GLOBAL_OF_2 ",\r\n\t\t'Quest' : []")));
}

Test(advise, an_old_file_keeps_the_categories_that_the_mod_would_give_it)
{
    write_file("old.json", settings(22, ""));
    expect_contains(applied(settings(22, ""), "9"), "\"HelicopterWreck\"");
    expect_contains(shell("muster limits a.json --players 60 --format json").out,
                    json_of("{'Global':2,'Patrol':5,'ObjectPatrol':5,"));
}

Test(advise, a_file_from_which_the_mod_reads_no_caps_gets_advice_but_no_edit)
{
    write_file("a.json", settings(18, ""));
    const Outcome shown = shell("muster advise a.json --soldiers 9");
    cr_expect(shown.status == 0);
    expect_contains(shown.out, "20 -> 2");
    expect_contains(shown.err, "start the server once");
    cr_expect(shell("muster advise a.json --soldiers 9 --apply").status == 1);
    expect_text(read_file("a.json").start, settings(18, ""));
}

Test(advise, the_encoding_and_the_mistakes_of_a_file_stay)
{
    const char *const marks[] = {"\\377\\376", "\\376\\377", "\\357\\273\\277", ""};
    const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-8", "ISO-8859-1"};
    const char *remark = "/* caf\xc3\xa9 */ ";
    write_file("old", with_global(text_of("%s" RANGE(0, 0, 3) ",", remark)));
    write_file("new", with_global(text_of("%s" RANGE(0, 4, 2) ", " RANGE(5, 0, 1) ",", remark)));
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        const Outcome outcome = shell(
            text_of("for f in old new; do (printf '%s'; iconv -f UTF-8 -t %s $f) > $f.json; done; "
                    "muster advise old.json --soldiers 0:9,5:5 --apply && cmp old.json new.json",
                    marks[i], encodings[i]));
        cr_expect(outcome.status == 0, "%s: %s", encodings[i], outcome.err);
        expect_contains(outcome.err, "the game cannot load this file");
    }
}

Test(advise, a_budget_below_one_patrol_gets_one_message_and_no_edit)
{
    write_file("a.json", with_global(RANGE(0, 30, 3) ", " RANGE(31, 0, 3)));
    const Outcome outcome = shell("muster advise a.json --soldiers 0:9,20:4 --apply");
    cr_expect(outcome.status == 1);
    expect_text(
        outcome.err,
        "muster: nothing is written: no cap above 0 keeps a budget of 4 from 20 players on, "
        "because one patrol can have 5 soldiers; raise the budget, make that patrol smaller, "
        "or give a budget of 0 to have no patrols there\n");
    expect_contains(outcome.out, "3 -> 2");
    expect_text(read_file("a.json").start, with_global(RANGE(0, 30, 3) ", " RANGE(31, 0, 3)));
    expect_text(applied(with_global(RANGE(0, 0, 3)), "0"), with_global(RANGE(0, 0, 0)));
}

Test(advise, an_edit_that_does_not_read_back_is_not_made)
{
    write_file("a.json", with_global("{'MinPlayers': 0, 'MaxPatrols': }"));
    const Outcome outcome = shell("muster advise a.json --soldiers 9 --apply");
    cr_expect(outcome.status == 1);
    expect_contains(outcome.err, "nothing is written: the edited text does not give these caps");
    expect_text(read_file("a.json").start, with_global("{'MinPlayers': 0, 'MaxPatrols': }"));
}

Test(advise, json_has_the_caps_the_runs_the_losses_and_the_diff)
{
    write_file("a.json", with_global(RANGE(0, 0, 3)));
    const char *out = shell("muster advise a.json --soldiers 0:12,10:5 --format json --apply").out;
    expect_contains(out, json_of("{'from':10,'to':255,'budget':5,'cap':{'old':3,'new':1},"
                                 "'soldiers':{'old':12,'new':5},'soldiers_with_one_more':9,"
                                 "'is_unmet':false,'played':{'players':10,'peak_soldiers':5,"));
    expect_contains(out, json_of("'name':'b','object_class':'','category':'Global','soldiers':4,"
                                 "'from':10,'to':255,'up':{'old':1,'new':0."));
    expect_contains(out, json_of("'overshoot':{'runs':10,'soldiers':7,'seconds':2"));
    expect_contains(out, json_of("'diff':'--- a.json\\n"));
    expect_contains(out, json_of("'applied':true"));
}

Test(advise, wrong_usage_is_refused)
{
    write_file("a.json", with_global(RANGE(0, 0, 3)));
    write_file("idle.json", patrol_settings("", NULL, "'Chance': 0"));
    shell("muster compile a.json -o a.mcb");
    const char *const lines[] = {"a.json",
                                 "a.json --soldiers many",
                                 "a.json --soldiers -1",
                                 "a.json --soldiers 60,30",
                                 "a.json --soldiers 0:60,",
                                 "a.json --soldiers 40:30,0:60",
                                 "a.mcb --soldiers 9",
                                 "idle.json --soldiers 9",
                                 "- --soldiers 9 --apply < a.json"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const Outcome outcome = shell(text_of("muster advise %s", lines[i]));
        cr_expect(outcome.status == 2 && !*outcome.out, "%s", lines[i]);
    }
    expect_contains(shell("muster advise - --soldiers 9 < a.json").out, "+++ <stdin>");
}
