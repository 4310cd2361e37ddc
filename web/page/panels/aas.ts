// For a compiled Quake 3 map: the .aas that its bots need.

import { zipSync } from "fflate";

import { button, type Child, choice, download, element, field, notice } from "../dom";
import { nameOf, operand, OUTPUTS } from "../paths";
import type { Session } from "../session";
import { card, fill, remarksView, table } from "./parts";

const COMPILED = /\.(bsp|pk3)$/i;

/** Of `aas --format json`. */
interface Summary {
    readonly maps: readonly (Made | { readonly written: false; readonly message: string })[];
    readonly diagnostics: readonly {
        readonly rule: string;
        readonly severity: string;
        readonly message: string;
        readonly member?: string;
    }[];
}

interface Made {
    readonly written: true;
    readonly name: string;
    readonly aas: string;
    readonly areas: number;
    readonly reachabilities: number;
    readonly clusters: number;
    readonly largest_cluster: number;
}

export function aasSubjects({ plan }: Session): string[] {
    return plan.paths.filter((path) => COMPILED.test(path));
}

/** Several go in one archive, under the folder that the game looks in. */
function downloadButton(files: readonly (readonly [string, Bytes])[]): HTMLElement {
    const [first] = files;
    if (first && files.length === 1)
        return button(`Download ${first[0]}`, download.bind(null, ...first), "primary");
    const members = Object.fromEntries(files.map(([name, bytes]) => [`maps/${name}`, bytes]));
    const keep = (): void => {
        download("muster-aas.zip", zipSync(members).slice());
    };
    return button(`Download all ${files.length} files`, keep, "primary");
}

function findingsView({ diagnostics }: Summary): HTMLElement | false {
    const rows = diagnostics
        .filter(({ severity }) => severity !== "note")
        .map(({ rule, severity, message, member }) => [
            severity,
            rule,
            member ? `${nameOf(member)}: ${message}` : message,
        ]);
    return (
        rows.length > 0 &&
        card(
            "What muster found on the way",
            "These are facts about the new file, and not predictions.",
            table(["Level", "Rule", "Finding"], rows, 1),
        )
    );
}

async function make(session: Session, words: readonly string[]): Promise<Child[]> {
    const { output, remarks, written } = await session.runner.run("Building the areas", words);
    const summary = output === "" ? undefined : (JSON.parse(output) as Summary);
    if (!summary || summary.maps.length === 0) throw new Error(remarks);
    const made = summary.maps.filter((map): map is Made => map.written);
    const files = made.flatMap(({ aas }) => {
        const bytes = written.get(aas);
        return bytes ? [[nameOf(aas), bytes] as const] : [];
    });
    const figures = table(
        ["Map", "Areas", "Links", "Clusters", "Largest cluster"],
        made.map((map) => [
            map.name,
            map.areas,
            map.reachabilities,
            map.clusters,
            map.largest_cluster,
        ]),
    );
    return [
        made.length < summary.maps.length &&
            notice("bad", remarksView(remarks)?.firstChild ?? undefined),
        files.length > 0 &&
            card(
                "Ready for bots",
                "Put each .aas in the game's maps folder, or pack it beside its .bsp.",
                element("div", {}, downloadButton(files)),
                figures,
            ),
        findingsView(summary),
    ];
}

export function aasView(session: Session, subject: string): HTMLElement[] {
    const grapple = choice(["no", "yes"]);
    const place = element("div", { class: "stack" });
    const build = (): Promise<void> => {
        const options = grapple.value === "yes" ? ["--grapple"] : [];
        return fill(place, () =>
            make(session, ["aas", "--format=json", "-o", OUTPUTS, ...options, operand(subject)]),
        );
    };
    grapple.onchange = build;
    void build();
    return [
        card(
            "The file that bots need",
            "Bots cannot join a map without its .aas. Make it again after each compile.",
            element("div", { class: "row" }, field("Links for the grappling hook", grapple)),
        ),
        place,
    ];
}
