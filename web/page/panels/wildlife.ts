// For a terrain: what each species' expression gives, and a run.

import { choice, element, field } from "../dom";
import { CONFIG, HEADER, operand, topOf } from "../paths";
import type { Session } from "../session";
import { card, runSection, slider } from "./parts";

interface Species {
    readonly name: string;
    readonly ring: string;
    readonly expression: string;
}

/** Of the context `ambient`. A heightmap supplies those of the ground. */
const VARIABLES = [
    { name: "night", max: 1, start: 0 },
    { name: "rain", max: 1, start: 0 },
    { name: "windy", max: 1, start: 0.3 },
    { name: "meadow", max: 1, start: 1 },
    { name: "trees", max: 1, start: 0.3 },
    { name: "forest", max: 1, start: 0 },
    { name: "houses", max: 1, start: 0 },
    { name: "deadBody", max: 1, start: 0 },
    { name: "hills", max: 1, start: 0, isOfGround: true },
    { name: "sea", max: 1, start: 0, isOfGround: true },
    { name: "waterDepth", max: 100, start: 0, isOfGround: true },
    { name: "camDepth", max: 100, start: 0, isOfGround: true },
];
const FLAT = "A flat world";
/** muster's name for the world of a header whose AmbientA3 stands at the top. */
const UNNAMED = "Unnamed";

const entriesOf = (value: unknown): [string, unknown][] =>
    value instanceof Object ? Object.entries(value) : [];
const entryOf = (value: unknown, name: string): unknown =>
    entriesOf(value).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
const uses = ({ expression }: Species, name: string): boolean =>
    new RegExp(`\\b${name}\\b`, "i").test(expression);

function speciesOf(ambient: unknown): Species[] {
    return entriesOf(ambient).flatMap(([ring, body]) =>
        entriesOf(entryOf(body, "Species")).flatMap(([name, species]) => {
            const count = entryOf(species, "maxCircleCount");
            return typeof count === "string" || typeof count === "number"
                ? [{ name, ring, expression: String(count) }]
                : [];
        }),
    );
}

async function worldsOf(
    session: Session,
    subject: string,
): Promise<{ worlds: Map<string, Species[]>; remarks: string }> {
    const isHeader = HEADER.test(subject);
    let remarks = "";
    for (const name of isHeader ? ["CfgWorlds", "AmbientA3"] : ["CfgWorlds"]) {
        const result = await session.runner.run("Looking for wildlife", [
            "get",
            ...session.plan.configOptions,
            operand(subject),
            name,
        ]);
        remarks = result.remarks;
        if (result.status !== 0) continue;
        const value: unknown = JSON.parse(result.output);
        const worlds = entriesOf(name === "CfgWorlds" ? value : { [UNNAMED]: { AmbientA3: value } })
            .map(([world, body]) => [world, speciesOf(entryOf(body, "AmbientA3"))] as const)
            .filter(([, species]) => species.length > 0);
        return { worlds: new Map(worlds), remarks };
    }
    return { worlds: new Map(), remarks };
}

export async function wildlifeSubjects(session: Session): Promise<string[]> {
    const { paths, operands, loneHeaders } = session.plan;
    const mods = new Set(paths.filter((path) => /(^|\/)config\.(cpp|bin)$/i.test(path)).map(topOf));
    const subjects: string[] = [];
    for (const each of operands) {
        const isConfig =
            mods.has(each) ||
            CONFIG.test(each) ||
            /\.pbo$/i.test(each) ||
            loneHeaders.includes(each);
        if (isConfig && (await worldsOf(session, each)).worlds.size > 0) subjects.push(each);
    }
    return subjects;
}

/** Each value comes from `muster eval`. While one is awaited, further moves wait as one. */
function calculator(
    session: Session,
    all: readonly Species[],
    values: Map<string, number>,
): HTMLElement {
    const rows = all.map((species) => ({ species, value: element("td", { class: "value" }) }));
    const stale = new Set(rows);
    let isWorking = false;
    const refresh = async (): Promise<void> => {
        if (isWorking) return;
        isWorking = true;
        try {
            for (const row of stale) {
                stale.delete(row);
                const settings = Array.from(values, ([name, value]) => `${name}=${value}`);
                const words = [
                    "eval",
                    "--context=ambient",
                    "--",
                    row.species.expression,
                    ...settings,
                ];
                const { status, output, remarks } = await session.runner.run("Calculating", words);
                const number = Number(output);
                row.value.textContent =
                    status !== 0
                        ? "error"
                        : isFinite(number)
                          ? String(Number(number.toFixed(2)))
                          : output.trim();
                row.value.title = status === 0 ? output.trim() : remarks;
                row.value.className = `value ${status !== 0 ? "bad" : number >= 1 ? "good" : "minor"}`;
            }
        } finally {
            isWorking = false;
        }
    };
    const sliders = VARIABLES.filter(({ name }) => all.some((species) => uses(species, name))).map(
        ({ name, max }) =>
            slider(
                max > 1 ? `${name} (m)` : name,
                { max, step: max / 100, value: values.get(name) ?? 0 },
                (value) => {
                    values.set(name, value);
                    for (const row of rows) if (uses(row.species, name)) stale.add(row);
                    void refresh();
                },
            ),
    );
    void refresh();

    const body = rows.map(({ species: { name, ring, expression }, value }) =>
        element(
            "tr",
            { "data-species": name },
            element(
                "th",
                { scope: "row" },
                name,
                " ",
                element("small", {}, ring),
                element("code", {}, expression),
            ),
            value,
        ),
    );
    const head = element(
        "tr",
        {},
        element("th", { scope: "col" }, "Species and its expression"),
        element("th", { scope: "col" }, "Wanted"),
    );
    return element(
        "div",
        { class: "calculator" },
        element("div", { class: "sliders" }, ...sliders),
        element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)),
    );
}

export async function wildlifeView(session: Session, subject: string): Promise<HTMLElement[]> {
    const { worlds, remarks } = await worldsOf(session, subject);
    if (worlds.size === 0) throw new Error(remarks || "no world has species any more");
    const values = new Map(VARIABLES.map(({ name, start }) => [name, start]));
    const world = choice([...worlds.keys()]);
    const place = element("div");
    const show = (): void => {
        place.replaceChildren(calculator(session, worlds.get(world.value) ?? [], values));
    };
    world.onchange = show;
    show();

    const ground = choice([
        FLAT,
        ...session.plan.paths.filter((path) => /\.(asc|xyz)$/i.test(path)),
    ]);
    const words = (): string[] => {
        const isFlat = ground.value === FLAT;
        const fixed = VARIABLES.filter(({ isOfGround }) => isFlat || !isOfGround);
        return [
            "--only=wildlife",
            "--speed=1.4",
            `--world=${world.value}`,
            ...fixed.map(({ name }) => `--set=${name}=${values.get(name) ?? 0}`),
            ...(isFlat ? [subject] : [subject, ground.value]).map(operand),
        ];
    };
    return [
        card(
            "Which animals appear here?",
            "Describe a place with the sliders: 0 is none and 1 is full. Each number is how many animals the game wants in one spawn circle. Below 1, none appear.",
            worlds.size > 1 && field("World", world),
            place,
        ),
        ...runSection(
            session,
            "A player walks north through the place above. The report says what appeared, and what held it back.",
            [ground.length > 1 && field("Ground", ground)],
            words,
        ),
    ];
}
