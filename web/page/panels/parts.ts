// What the panels share.

import { button, type Child, download, element, field, notice, present, sentence } from "../dom";
import { causeOf } from "../errors";
import { OUTPUTS } from "../paths";
import type { Session } from "../session";

const REPORT = `${OUTPUTS}/report.html`;
const PLOT = `${OUTPUTS}/plot.svg`;

export function card(title: string, about: string, ...children: Child[]): HTMLElement {
    const heading = element(
        "div",
        {},
        element("h2", {}, title),
        element("p", { class: "faint" }, about),
    );
    return element("section", { class: "card padded stack" }, heading, ...children);
}

/** What a command said besides its result. */
export function remarksView(remarks: string): HTMLElement | undefined {
    const text = remarks
        .replace(/^(Wrote |Try 'muster ).*$/gm, "")
        .replaceAll("'muster check'", "the Problems tab")
        .trim();
    if (text === "") return undefined;
    return notice(
        "plain",
        text.includes("-->")
            ? element("pre", {}, text)
            : element("p", {}, text.split("\n").map(sentence).join("\n")),
    );
}

/** Shows in `place` what `make` gives, or why it failed. Of several calls, the last one wins. */
export async function fill(
    place: HTMLElement,
    make: () => Child[] | Promise<Child[]>,
): Promise<void> {
    const waiting = element("p", { class: "faint" }, "Working…");
    place.replaceChildren(waiting);
    let children: Child[];
    try {
        children = await make();
    } catch (error) {
        const failure = notice(
            "bad",
            element("b", {}, "There is no result"),
            remarksView(causeOf(error))?.firstChild ?? undefined,
        );
        failure.append(button("Try again", () => fill(place, make)));
        children = [failure];
    }
    if (waiting.parentNode) place.replaceChildren(...present(children));
}

/** The first cell of a row is its heading. Columns from `wordsFrom` on hold words, and not figures. */
export function table(
    headings: readonly string[],
    rows: readonly (readonly (string | number)[])[],
    wordsFrom = Infinity,
): HTMLElement {
    const style = (column: number): string | false => column >= wordsFrom && "words";
    const head = element(
        "tr",
        {},
        ...headings.map((text, i) => element("th", { scope: "col", class: style(i) }, text)),
    );
    const body = element("tbody");
    for (const [first = "", ...cells] of rows) {
        const rest = cells.map((cell, i) => element("td", { class: style(i + 1) }, String(cell)));
        body.append(element("tr", {}, element("th", { scope: "row" }, String(first)), ...rest));
    }
    return element(
        "div",
        { class: "wide", tabindex: 0 },
        element("table", {}, element("thead", {}, head), body),
    );
}

export function tiles(...figures: (readonly [string | number, string])[]): HTMLElement {
    const tile = ([value, label]: readonly [string | number, string]): HTMLElement =>
        element("p", {}, element("b", {}, String(value)), label);
    return element("div", { class: "tiles", role: "status" }, ...figures.map(tile));
}

/** In muster's JSON, -1 has no bound and null is not known. */
export function figure(value: number | null): string {
    if (value === null) return "–";
    return value < 0 ? "no limit" : String(value);
}

export const percent = (share: number | null): string =>
    share === null ? "–" : `${Math.round(100 * share)}%`;

export function notesView(notes: readonly string[]): HTMLElement | undefined {
    return notes.length > 0
        ? element("ul", { class: "notes faint" }, ...notes.map((note) => element("li", {}, note)))
        : undefined;
}

export function numberInput(value: number, min: number): HTMLInputElement {
    return element("input", { type: "number", value, min, step: "any", required: true });
}

export function slider(
    label: string,
    range: { max: number; step: number; value: number },
    onInput: (value: number) => void,
): HTMLElement {
    const input = element("input", { type: "range", min: 0, ...range, "aria-label": label });
    const shown = element("b", {}, String(range.value));
    input.oninput = () => {
        shown.textContent = input.value;
        onInput(input.valueAsNumber);
    };
    return element("label", { class: "slider" }, element("span", {}, label), shown, input);
}

export function form(label: string, action: () => unknown, ...fields: Child[]): HTMLFormElement {
    const made = element(
        "form",
        { class: "row" },
        ...fields,
        element("button", { class: "primary" }, label),
    );
    made.onsubmit = (event) => {
        event.preventDefault();
        void action();
    };
    return made;
}

/** Runs a command that writes the file `path`. */
export async function produce(
    session: Session,
    label: string,
    words: readonly string[],
    path: string,
): Promise<{ bytes: Bytes; remarks: string }> {
    const { written, remarks } = await session.runner.run(label, words);
    const bytes = written.get(path);
    if (!bytes) throw new Error(remarks);
    return { bytes, remarks };
}

/** `words` follow "muster plot". `name` is for a download. */
export async function plot(
    session: Session,
    words: readonly string[],
    name: string,
    alt: string,
): Promise<Child[]> {
    const { bytes, remarks } = await produce(
        session,
        "Drawing the map",
        ["plot", "-o", PLOT, ...words],
        PLOT,
    );
    const src = URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" }));
    const image = element("img", { src, alt });
    image.onload = () => {
        URL.revokeObjectURL(src);
    };
    const frame = element("div", { class: "card plot", tabindex: 0 }, image);
    const zoom = button(
        "Zoom in",
        () => (zoom.textContent = frame.classList.toggle("zoomed") ? "Zoom out" : "Zoom in"),
    );
    const keep = button("Download this picture", download.bind(null, `${name}.svg`, bytes));
    return [frame, element("div", { class: "row" }, zoom, keep), remarksView(remarks)];
}

/** `words` follow "muster run". */
export async function report(session: Session, words: readonly string[]): Promise<Child[]> {
    const all = ["run", "--report", REPORT, ...session.plan.configOptions, ...words];
    const { bytes, remarks } = await produce(session, "Running", all, REPORT);
    // Without a base of its own, the report's links to its parts would lead to this page.
    const srcdoc = new TextDecoder()
        .decode(bytes)
        .replace("<title>", "<base href='about:srcdoc'><title>");
    return [
        remarksView(remarks),
        element("iframe", {
            class: "card",
            title: "The run's report",
            sandbox: "allow-scripts",
            srcdoc,
        }),
        element(
            "div",
            {},
            button("Download this report", download.bind(null, "report.html", bytes)),
        ),
    ];
}

/** A card that starts runs, and the place of their reports. */
export function runSection(
    session: Session,
    about: string,
    fields: readonly Child[],
    words: () => string[],
): HTMLElement[] {
    const minutes = numberInput(30, 1);
    const seed = numberInput(1, 0);
    const place = element("div", { class: "stack" });
    const run = async (): Promise<void> => {
        await fill(place, () =>
            report(session, [`--duration=${minutes.value}min`, `--seed=${seed.value}`, ...words()]),
        );
        place.scrollIntoView({ block: "start" });
    };
    const controls = form(
        "Run",
        run,
        ...fields,
        field("Minutes", minutes),
        field("Random seed", seed),
    );
    return [card("Try it without the game", about, controls), place];
}
