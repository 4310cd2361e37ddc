// For a server: the caps that keep a budget of soldiers.

import { say } from "../dialog";
import { button, type Child, element, field, notice, sentence } from "../dom";
import { diffView } from "../fix_all";
import { operand } from "../paths";
import type { Session } from "../session";
import {
    card,
    figure,
    fill,
    form,
    notesView,
    numberInput,
    percent,
    remarksView,
    table,
} from "./parts";

interface Change {
    readonly old: number;
    readonly new: number;
}

interface Players {
    readonly from: number;
    readonly to: number;
}

/** Of `advise --format json`. */
interface Advice {
    readonly ranges: readonly (Players & {
        readonly budget: number;
        readonly cap: Change;
        readonly soldiers: Change;
        readonly played: { readonly peak_soldiers: number } | null;
    })[];
    readonly losing: readonly (Players & {
        readonly index: number;
        readonly name: string;
        readonly object_class: string;
        readonly up: Change;
    })[];
    readonly notes: readonly string[];
    readonly unmet: string | null;
    readonly obstacle: string | null;
    readonly diff: string | null;
}

const span = ({ from, to }: Players): string => `${from}–${to}`;

function change(values: Change, show: (value: number) => string): string {
    return values.old === values.new
        ? show(values.new)
        : `${show(values.old)} → ${show(values.new)}`;
}

async function apply(session: Session, words: readonly string[]): Promise<void> {
    const { workspace, runner } = session;
    const { written, remarks } = await runner.run("Setting the caps", [...words, "--apply"]);
    if (written.size === 0) throw new Error(remarks);
    await workspace.editAll(written);
    await session.replan();
    say("good", "The caps are changed. Press Save to keep them.");
}

async function advise(session: Session, words: readonly string[]): Promise<Child[]> {
    const { output, remarks } = await session.runner.run("Working out the caps", words);
    if (output === "") throw new Error(remarks);
    const { ranges, losing, notes, unmet, obstacle, diff } = JSON.parse(output) as Advice;
    const caps = table(
        ["Players", "Budget", "Global cap", "Most soldiers", "Most in test runs"],
        ranges.map((row) => [
            span(row),
            row.budget,
            change(row.cap, figure),
            change(row.soldiers, figure),
            figure(row.played?.peak_soldiers ?? null),
        ]),
    );
    const losers = table(
        ["Patrol", "Players", "Time up"],
        losing.map((each) => [
            each.name || each.object_class || `#${each.index}`,
            span(each),
            change(each.up, percent),
        ]),
    );
    const hindrance = unmet ?? obstacle;
    const edit = diff
        ? card(
              "The edit",
              "Only these lines change. Your disk does not change until you save.",
              diffView(diff),
              element(
                  "div",
                  {},
                  button("Make this edit", () => apply(session, words), "primary"),
              ),
          )
        : notice("good", "The caps are right already.");
    return [
        hindrance ? notice("warn", sentence(hindrance)) : remarksView(remarks),
        card(
            "The largest caps that fit",
            "The most soldiers are the worst case.",
            caps,
            notesView(notes),
        ),
        !hindrance && edit,
        losing.length > 0 &&
            card("Patrols that lose time", "Each is shown where it loses most.", losers),
    ];
}

export function adviceView(session: Session, subject: string): HTMLElement[] {
    const soldiers = numberInput(60, 0);
    const optional = (): HTMLInputElement =>
        element("input", { type: "number", min: 0, placeholder: "optional" });
    const [players, fewer] = [optional(), optional()];
    players.oninput = fewer.oninput = () =>
        (players.required = fewer.required = !!(players.value || fewer.value));
    const place = element("div", { class: "stack" });
    const ask = (): Promise<void> => {
        const budget = `0:${soldiers.value}${players.value && `,${players.value}:${fewer.value}`}`;
        return fill(place, () =>
            advise(session, ["advise", "--format=json", `--soldiers=${budget}`, operand(subject)]),
        );
    };
    const controls = form(
        "Work out the caps",
        ask,
        field("Soldiers at most", soldiers),
        field("But from this many players", players),
        field("only this many soldiers", fewer),
    );
    return [
        card(
            "Which caps should I set?",
            "Say how many soldiers your server can hold. muster finds the largest Global caps that keep to it.",
            controls,
        ),
        place,
    ];
}
