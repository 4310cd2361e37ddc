#define PAIR(a,b) {a, b}
enum { First, Second = 5 };
__EXEC(t = toUpper "a" + str ["b", true] + format ["%1%", 1])
class CfgSoundShaders { class Wind { volume = "(rain - 0.3) * (0.7 - rain) - 0.05"; }; };
text = "one" \n "two";
made[] = {__EVAL(t), __EVAL(1 / 3), __EVAL(getResolution), PAIR(bare word,__LINE__)};
