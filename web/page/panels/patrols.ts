// For a server: the limits at any player count, and a run.

import { element, present } from "../dom";
import { operand, topOf } from "../paths";
import type { Session } from "../session";
import { card, figure, remarksView, runSection, slider, table, tiles } from "./parts";

interface Figures {
    readonly competing: number;
    readonly patrols: number;
    readonly soldiers: number;
}

/** Of `limits --format json`. A figure of -1 has no bound. */
interface Stretch {
    readonly from: number;
    readonly to: number | null;
    readonly limits: Record<string, number>;
    readonly categories: Record<string, Figures>;
    readonly total: Figures;
}

const MOST_SNIFFED = 1 << 20;
const USUAL_SLOTS = 60;
const MOST_SLOTS = 1000;

export async function patrolSubjects({ plan, workspace, outcome }: Session): Promise<string[]> {
    const subjects = new Set(
        plan.paths.filter((path) => /(^|\/)AIPatrolSettings\.json$/i.test(path)).map(topOf),
    );
    for (const path of plan.operands.filter(
        (each) => /\.json$/i.test(each) && workspace.files.has(each),
    )) {
        const start = await workspace
            .blob(path)
            .slice(0, MOST_SNIFFED)
            .text()
            .catch(() => "");
        if (/"(Patrols|LoadBalancingCategories)"/.test(start)) subjects.add(path);
    }
    for (const { file, rule, member } of outcome?.findings ?? []) {
        if (file && !member && rule.startsWith("patrol/") && !subjects.has(topOf(file)))
            subjects.add(file);
    }
    return [...subjects];
}

function stretchView({ from, to, limits, categories, total }: Stretch): HTMLElement[] {
    const headings = ["Category", "Cap", "Patrols in it", "Most patrols", "Most soldiers"];
    const rows = Object.entries(categories)
        .sort(([, a], [, b]) => b.competing - a.competing)
        .map(([name, { competing, patrols, soldiers }]) => [
            name,
            ...[limits[name] ?? -1, competing, patrols, soldiers].map(figure),
        ]);
    return [
        tiles(
            [figure(total.patrols), "patrols at most"],
            [figure(total.soldiers), "soldiers at most"],
            [to === null ? `${from}+` : `${from}–${to}`, "players give these limits"],
        ),
        table(headings, rows),
    ];
}

export async function patrolView(session: Session, subject: string): Promise<HTMLElement[]> {
    const { output, remarks } = await session.runner.run("Finding the limits", [
        "limits",
        "--format=json",
        operand(subject),
    ]);
    if (output === "") throw new Error(remarks);
    const { ranges } = JSON.parse(output) as { ranges: Stretch[] };
    const last = ranges.at(-1);
    const max = Math.min(last?.to ?? Math.max(USUAL_SLOTS, (last?.from ?? 0) + 10), MOST_SLOTS);

    let players = Math.min(10, max);
    const figures = element("div", { class: "stack" });
    const show = (count: number): void => {
        players = count;
        const stretch = ranges.find(({ from, to }) => from <= count && count <= (to ?? count));
        figures.replaceChildren(...(stretch ? stretchView(stretch) : []));
    };
    show(players);

    const limits = card(
        "How many patrols can be up?",
        "Move the slider. Global counts all patrols, on top of their own category.",
        ...present([remarksView(remarks)]),
        slider("Players online", { max, step: 1, value: players }, show),
        figures,
    );
    const about =
        "With the players above, and one of them near every patrol. The report says why a patrol is not up.";
    return [
        limits,
        ...runSection(session, about, [], () => [
            "--only=patrols",
            `--players=${players}`,
            operand(subject),
        ]),
    ];
}
