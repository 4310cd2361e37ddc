// For a server's logs: what the patrols did, beside what the settings allow.

import { counted, notice, present, sentence } from "../dom";
import { operand, topOf } from "../paths";
import type { Session } from "../session";
import { card, figure, notesView, percent, remarksView, table, tiles } from "./parts";

const LOG = /(^|\/)ExpLog[^/]*\.log$/i;
const ALL = "all logs";

/** Of `logs --format json`. */
interface Logs {
    readonly sessions: number;
    readonly spawns: number;
    readonly categories: readonly {
        readonly name: string;
        readonly peak: number | null;
        readonly peak_soldiers: number | null;
        readonly cap: number | null;
        readonly at_cap: number | null;
        readonly allowed_soldiers: number | null;
        readonly exceeds: boolean;
    }[];
    readonly patrols: readonly {
        readonly name: string;
        readonly sessions: number;
        readonly spawns: number;
        readonly wipe_outs: number | null;
    }[];
    readonly never_seen: readonly {
        readonly index: number;
        readonly name: string;
        readonly message: string;
    }[];
    readonly notes: readonly string[];
}

/** Each folder that has logs is a server of its own. Logs that were given singly are one more. */
export function logSubjects({ plan }: Session): string[] {
    const logs = plan.paths.filter((path) => LOG.test(path));
    return [...new Set(logs.map((path) => (path.includes("/") ? topOf(path) : ALL)))];
}

/** Settings that lie beside the logs serve them. */
function operandsOf({ plan }: Session, subject: string): string[] {
    const logs =
        subject === ALL
            ? plan.paths.filter((path) => LOG.test(path) && !path.includes("/"))
            : [subject];
    const settings = plan.paths.filter((path) => /(^|\/)AIPatrolSettings\.json$/i.test(path));
    const isApart = settings.length === 1 && !settings.some((path) => topOf(path) === subject);
    return [...logs, ...(isApart ? settings : [])].map(operand);
}

export async function logsView(session: Session, subject: string): Promise<HTMLElement[]> {
    const words = ["logs", "--format=json", ...operandsOf(session, subject)];
    const { output, remarks } = await session.runner.run("Reading the logs", words);
    if (output === "") throw new Error(remarks);
    const { sessions, spawns, categories, patrols, never_seen, notes } = JSON.parse(output) as Logs;
    const over = categories.filter(({ exceeds }) => exceeds).map(({ name }) => name);
    const peaks = card(
        "What happened on the server?",
        `From ${counted(sessions, "run")} of the server. Nothing about players is shown.`,
        remarksView(remarks),
        tiles(
            [figure(categories[0]?.peak ?? null), "patrols at once"],
            [figure(categories[0]?.peak_soldiers ?? null), "soldiers at once"],
            [spawns, "spawns"],
        ),
        over.length > 0 &&
            notice(
                "warn",
                `More than the settings allow, in ${over.join(", ")}. They may have changed since.`,
            ),
        table(
            ["Category", "Most patrols", "Cap", "Time at the cap", "Most soldiers", "Allowed"],
            categories.map((each) => [
                each.name,
                figure(each.peak),
                figure(each.cap),
                percent(each.at_cap),
                figure(each.peak_soldiers),
                figure(each.allowed_soldiers),
            ]),
        ),
        notesView(notes),
    );
    const unseen = table(
        ["Patrol", "Reason"],
        never_seen.map(({ index, name, message }) => [name || `#${index}`, sentence(message)]),
        1,
    );
    const seen = table(
        ["Patrol", "Runs", "Spawns", "Wiped out"],
        patrols.map((each) => [each.name, each.sessions, each.spawns, figure(each.wipe_outs)]),
    );
    return present([
        peaks,
        never_seen.length > 0 &&
            card("Patrols that were never seen", "Each with its most likely reason.", unseen),
        patrols.length > 0 &&
            card(
                "Patrols that spawned",
                "Runs are the runs of the server in which it spawned.",
                seen,
            ),
    ]) as HTMLElement[];
}
