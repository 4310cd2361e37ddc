// The name and the colour of everything in the run, the same in charts, tables and the replay.

const COLOURS = {
    species: [
        "#2fb380",
        "#e8b021",
        "#4aa8e8",
        "#d983b5",
        "#9bc53d",
        "#a58bf0",
        "#35c4c8",
        "#c98b52",
        "#6f86e8",
        "#e3d45a",
        "#8fa3ad",
        "#f0907a",
    ],
    groups: ["#2f7df6", "#c44fe0", "#00b3c7", "#ff8a1f", "#f05a9c", "#7d6bff"],
    patrol: "#e5484d",
    player: "#ffffff",
    camera: "#ffd23f",
    open: "#2fb380",
    closed: "#e5484d",
    outline: "#10141a",
};

class Cast {
    /** @param {RunSummary} run whose lists may have been cut short */
    constructor(run) {
        this.species = run.species || [];
        this.groups = run.groups || [];
        this.patrols = new Map((run.patrols || []).map((patrol) => [patrol.index, patrol]));
        const namesakes = groupsOf(run.patrols || [], ({ name }) => name);
        this.sharedNames = new Set(namesakes.flatMap(([, second]) => (second ? second.name : [])));
        // The commonest species get the colours that are easiest to tell apart.
        const ranking = [...this.species.keys()];
        ranking.sort((a, b) => this.species[b].mean - this.species[a].mean || a - b);
        this.ranks = new Map(ranking.map((index, rank) => [index, rank]));
    }

    /** @param {number} index */
    speciesName(index) {
        return index < this.species.length ? this.species[index].name : `species ${index}`;
    }

    /** @param {number} index */
    speciesColour(index) {
        return COLOURS.species[(this.ranks.get(index) || 0) % COLOURS.species.length];
    }

    /** @param {number} index */
    groupName(index) {
        return index < this.groups.length ? this.groups[index].name : `group ${index}`;
    }

    /** @param {number} index */
    groupColour(index) {
        return COLOURS.groups[index % COLOURS.groups.length];
    }

    /**
     * With its index, unless its name tells it from all others.
     * @param {number} index its place in its file
     */
    patrolName(index) {
        const { name = "", object_class = "" } = this.patrols.get(index) || {};
        if (name) return this.sharedNames.has(name) ? `${name} #${index}` : name;
        return object_class ? `#${index} at ${object_class}` : `#${index}`;
    }
}
