// The built-in examples, from examples/.

import { unzipSync } from "fflate";

import { asset } from "./assets";
import { nameOf } from "./paths";
import { fixedSources, type Source } from "./sources";

export interface Example {
    readonly title: string;
    readonly about: string;
    /** The tab that it opens at. */
    readonly tab?: string;
    /** For each path in the page, the file or folder in examples/. A later one wins. */
    readonly files: Record<string, string>;
}

export const EXAMPLES: readonly Example[] = [
    {
        title: "A server with mistakes",
        about: "See what muster finds, and let it fix them.",
        files: {
            "broken-server": "server",
            "broken-server/mpmissions/heath/expansion/settings/AIPatrolSettings.json":
                "broken-patrols.json",
        },
    },
    {
        title: "A healthy server",
        about: "How many patrols can be up with 35 players?",
        tab: "Patrols",
        files: { server: "server" },
    },
    {
        title: "A mod",
        about: "Two addons set the same value. Which one wins?",
        files: { "two-addons": "two-addons" },
    },
    {
        title: "A terrain",
        about: "Which animals appear at night, or in the rain?",
        tab: "Wildlife",
        files: { heath: "heath" },
    },
    {
        title: "A Quake 3 map",
        about: "See why a clusterportal does not work.",
        tab: "Map",
        files: { "halls.map": "halls.map" },
    },
    {
        title: "A scenario",
        about: "Replay an evening of wildlife, patrols and squads.",
        tab: "Scenario",
        files: {
            "evening/all.scenario": "all.scenario",
            "evening/heath": "heath",
            "evening/server": "server",
        },
    },
];

export async function exampleSources(example: Example): Promise<Source[]> {
    const all = Object.entries(unzipSync(new Uint8Array(await asset("examples").arrayBuffer())));
    const files = Object.entries(example.files).flatMap(([to, from]) =>
        all
            .filter(([path]) => path === from || path.startsWith(`${from}/`))
            .map(([path, bytes]): [string, File] => [
                to + path.slice(from.length),
                new File([bytes.slice()], nameOf(path)),
            ]),
    );
    return fixedSources(files, "example");
}
