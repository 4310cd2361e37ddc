// For a scenario: its run.

import { element, field } from "../dom";
import { operand } from "../paths";
import type { Session } from "../session";
import { card, fill, form, report } from "./parts";

export function scenarioSubjects({ plan }: Session): string[] {
    return plan.paths.filter((path) => /\.scenario$/i.test(path));
}

export function scenarioView(session: Session, subject: string): HTMLElement[] {
    const seed = element("input", { type: "number", min: 0, placeholder: "its own" });
    const place = element("div", { class: "stack" });
    const run = (): Promise<void> =>
        fill(place, () =>
            report(session, [...(seed.value ? [`--seed=${seed.value}`] : []), operand(subject)]),
        );
    void run();
    const about =
        "The same seed always gives the same run. Try another to see what chance changes.";
    return [card("Play the scenario", about, form("Run", run, field("Random seed", seed))), place];
}
