// One finding: its message, its source, the advice, and the rule's explanation.

import type { Finding, Place } from "./check";
import { button, element, sentence } from "./dom";
import { causeOf } from "./errors";
import { nameOf } from "./paths";
import type { Session } from "./session";

const MOST_BEFORE = 80;
const MOST_SHOWN = 200;

export function badge(severity: Finding["severity"]): HTMLElement {
    return element("span", { class: `badge ${severity}` }, severity);
}

function excerpt(lines: readonly string[], place: Place, line: number): HTMLElement[] {
    const row = (number: number, ...parts: (Node | string)[]): HTMLElement =>
        element(
            "span",
            { "data-line": number, class: number === line && "here" },
            element("code", {}, ...parts),
        );
    const numbers = [line - 1, line, line + 1].filter(
        (number) => lines[number - 1]?.trim() || number === line,
    );
    const indent = Math.min(
        ...numbers.map((number) => /^\s*/.exec(lines[number - 1] ?? "")?.[0].length ?? 0),
    );

    return numbers.map((number) => {
        const text = lines[number - 1] ?? "";
        if (number !== line) return row(number, text.slice(indent, indent + MOST_SHOWN));
        const from = (place.column ?? 1) - 1;
        // muster counts code points.
        const points = Array.from(text.slice(0, 2 * (from + MOST_SHOWN)));
        const end = place.end_line === line ? (place.end_column ?? 1) - 1 : points.length;
        const start = Math.max(Math.min(indent, from), from - MOST_BEFORE);
        const part = (a: number, b: number): string =>
            points.slice(a, Math.min(b, start + MOST_SHOWN)).join("");
        return row(
            number,
            (start > indent ? "…" : "") + part(start, from),
            element("mark", {}, part(from, end) || " "),
            part(end, points.length),
        );
    });
}

/** `explain` writes a heading, paragraphs, and examples that are indented. */
function explanation(text: string): HTMLElement[] {
    const [, ...blocks] = text.trimEnd().split(/\n\n(?! {4})|(?<=:)\n\n/);
    return blocks.map((block) =>
        block.startsWith("    ")
            ? element("pre", {}, block.replace(/^ {4}/gm, ""))
            : element("p", {}, block),
    );
}

function ruleView(session: Session, rule: string): HTMLElement {
    const body = element("div", { class: "stack" });
    const view = element(
        "details",
        { class: "rule" },
        element("summary", {}, "Why? ", element("code", {}, rule)),
        body,
    );
    view.ontoggle = async () => {
        if (!view.open || body.hasChildNodes()) return;
        const { output } = await session.runner.run("Explaining", ["explain", rule]);
        body.replaceChildren(...explanation(output));
    };
    return view;
}

function opener(
    session: Session,
    place: Place,
    label: string,
    style?: string,
): HTMLElement | undefined {
    const { file, line, column, member } = place;
    if (!file || !line || member) return undefined;
    return button(label, () => session.edit(file, line, column ?? 1), style);
}

export function findingView(
    session: Session,
    finding: Finding,
    lines: () => Promise<readonly string[]>,
): HTMLElement {
    const { line, member, help } = finding;
    const source = line && !member ? element("pre", { class: "source" }) : undefined;
    if (source && line) {
        lines().then(
            (all) => {
                source.append(...excerpt(all, finding, line));
            },
            (error: unknown) => {
                source.append(`This line cannot be shown: ${causeOf(error)}.`);
            },
        );
    }
    const notes = (finding.notes ?? []).map((note) => {
        const where = note.file
            ? `${note.member ?? nameOf(note.file)}${note.line ? `, line ${note.line}` : ""}`
            : "";
        return element(
            "p",
            { class: "faint" },
            `${sentence(note.message)} `,
            opener(session, note, where, "link") ?? where,
        );
    });
    return element(
        "article",
        {
            class: `finding ${finding.severity}`,
            "data-rule": finding.rule,
            "data-line": line ?? undefined,
        },
        element(
            "div",
            { class: "heading" },
            badge(finding.severity),
            element("p", { class: "message" }, finding.message),
            opener(session, finding, `Edit line ${line ?? 0}`),
        ),
        member && element("p", { class: "faint" }, `In ${member}${line ? `, line ${line}` : ""}`),
        source,
        help && element("p", { class: "help" }, element("b", {}, "What to do: "), help),
        ...notes,
        ruleView(session, finding.rule),
    );
}
