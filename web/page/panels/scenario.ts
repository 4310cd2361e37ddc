// For a scenario: its run.

import { element, field } from "../dom";
import { operand } from "../paths";
import type { Session } from "../session";
import { card, fill, form, numberInput, report } from "./parts";

export function scenarioSubjects({ plan }: Session): string[] {
    return plan.paths.filter((path) => /\.scenario$/i.test(path));
}

export function scenarioView(session: Session, subject: string): HTMLElement[] {
    const seed = element("input", { type: "number", min: 0, placeholder: "its own" });
    const runs = numberInput(1, 1);
    const place = element("div", { class: "stack" });
    const run = (): Promise<void> => {
        const options = [`--runs=${runs.value}`, ...(seed.value ? [`--seed=${seed.value}`] : [])];
        return fill(place, () => report(session, [...options, operand(subject)]));
    };
    void run();
    const about =
        "The same seed always gives the same run. Play several runs to see what chance changes.";
    const controls = form("Run", run, field("Random seed", seed), field("How many runs", runs));
    return [card("Play the scenario", about, controls), place];
}
