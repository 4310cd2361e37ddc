// "Fix all": shows what `check --fix` would change, and takes its files as edits.

import { ask, say } from "./dialog";
import { appendInParts, counted, element } from "./dom";
import { checkWords } from "./plan";
import type { Session } from "./session";

export function diffView(diff: string): HTMLElement {
    const view = element("pre", { class: "diff", tabindex: 0 });
    appendInParts(
        view,
        diff
            .replace(/^--- .*\n(?=\+\+\+ )/gm, "")
            .trimEnd()
            .split(/\r?\n/),
        400,
        (line) => {
            if (line.startsWith("+++ ")) return element("b", {}, line.slice(4));
            const start = /^@@ -(\d+)/.exec(line)?.[1];
            if (start) return element("small", {}, `from line ${start}`);
            return element(
                line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span",
                {},
                line,
            );
        },
    );
    return view;
}

/** Whether it changed anything. */
export async function fixAll(
    { workspace, runner, plan }: Session,
    withNotes: boolean,
): Promise<boolean> {
    const options = withNotes ? ["--notes"] : [];
    const diff = await runner.run("Looking for fixes", checkWords(plan, "--diff", ...options));
    if (diff.output === "") {
        const advice =
            "muster fixes only what has one safe answer. These need your decision: press Edit beside a problem to go to its line.";
        await ask("Nothing can be fixed for you", [element("p", {}, advice)]);
        return false;
    }
    const about =
        "muster fixes only what has one safe answer. Your disk does not change until you save.";
    const body = [element("p", {}, about), diffView(diff.output)];
    if (!(await ask("These lines will change", body, ["Make these changes"]))) return false;

    const { written, remarks } = await runner.run(
        "Fixing",
        checkWords(plan, "--fix", "--format=json", ...options),
    );
    await workspace.editAll(written);
    if (written.size === 0) say("bad", `Nothing was changed: ${remarks}`);
    else say("good", `Changed ${counted(written.size, "file")}. Press Save to keep the changes.`);
    return written.size > 0;
}
