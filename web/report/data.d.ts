// What output/report/report.c puts in the page. Times are in seconds, and places in the ground's unit.

interface RunReport {
    title: string;
    version: string;
    run: RunSummary; // of the first run
    outcome: Outcome; // of all
    quantities: { kind: string; measure: string; unit: string; is_headline: boolean }[];
    rows_left_out: number;
    assumptions: Assumption[];
    history: RunHistory;
    replay: ReplayData;
    events: RunEvent[]; // in no order
    event_count: number; // with those left out
    ground: Ground;
}

interface Assumption {
    topic: string;
    text: string;
    values: string[]; // they follow the text
}

interface Ground {
    kind: "flat" | "terrain" | "picture" | "floors" | "boxes";
    box?: Box;
    zones?: (Box & { radius: number })[]; // a terrain's doors: all within a radius of a box
    sea?: number; // round an island, its colour
    keys?: { name: string; colour: number; shape: string }[]; // to what is drawn of a server
    is_partial?: boolean; // some of that is left out
}

// These two are what `run --format json` prints, except that a seed is text.
interface RunSummary {
    seed: string;
    duration: number;
    world?: string;
    max_cost?: number | null;
    species?: SpeciesRow[];
    categories?: CategoryRow[];
    patrols?: PatrolRow[];
    groups?: GroupRow[];
}

interface Outcome {
    runs?: number;
    measures?: MeasureRow[];
    expectations?: Expectation[];
    failed: number;
    expected: number;
}

interface SpeciesRow {
    name: string;
    mean: number;
    peak: number;
    spawns: number;
    removals: number;
    misplaced: number;
    cost: number;
    turns: number;
    held_back: Record<string, number>;
}

interface CategoryRow {
    name: string;
    mean: number;
    peak: number;
    up: number;
    cap: number;
    mean_soldiers: number;
    peak_soldiers: number;
}

interface PatrolRow {
    index: number;
    name: string;
    category: string;
    object_class: string;
    spawns: number;
    wipe_outs: number;
    up: number;
    down: Record<string, number>;
}

interface GroupRow {
    name: string;
    formation: string;
    state: string;
    members: number;
    arrival: number | null;
    distance: number;
    lag: number;
    slot_changes: number;
}

interface MeasureRow extends Record<"mean" | "min" | "p5" | "p50" | "p95" | "max", number | null> {
    kind: string;
    name: string;
    index: number;
    measure: string;
}

interface Expectation {
    text: string;
    holds: boolean;
    found: string;
    seed: string;
    runs_held: number;
}

// For each thing of a kind, a value for each of the equal spans that the run is cut into.
type TrackKind = "species" | "cost" | "peak_cost" | "players" | "up" | "cap" | "soldiers" | "lag" | "weather";
interface RunHistory extends Record<TrackKind, number[][]> {
    variables: string[]; // the names of the weather's tracks
    spans: number;
    has_other_species: boolean; // the last track of species is the sum of all the rest
    has_left_out: boolean;
}

interface ReplayData {
    unit: string;
    metres_per_unit: number;
    grain: number; // what 1 stands for in a frame's coordinates
    interval: number;
    is_thinned: boolean;
    is_sampled: boolean;
    rings: number[];
    frames: string; // see output/report/replay.c
}

interface RunEvent {
    t: number;
    name: string;
    patrol?: number; // its place in its file
    verb: string;
    plural_verb: string;
    cap?: string; // the category whose cap forced a patrol out
    tone: "good" | "bad" | "plain" | "minor";
}

interface Point {
    x: number;
    y: number;
}

interface Box {
    west: number;
    south: number;
    east: number;
    north: number;
}
