// What page_facts.cpp and page_levels.cpp write, and what loadBake adds to it. A pack of -1 means none.

export interface Step { tile: number; ticks: number }
export interface Detail { kind: string; pack: number; text: string }
export interface Warning { code: string; text: string; texture: number; file: string; line: number }
export interface Pack { name: string; kind: string; resolution: number; textures: number; tiles: number }

export interface Texture {
    id: number;
    name: string;
    hash: string;
    alpha: "opaque" | "cutout" | "translucent";
    cutoff: number;
    pack: number;
    path: string;
    interpolate: boolean;
    /** One for a still texture. */
    steps: Step[];
    details: Detail[];
}

export interface Block {
    id: number;
    name: string;
    key: string;
    model: string;
    /** Texture ids: east, west, top, bottom, south, north. */
    faces: number[];
    all: number;
    properties: { key: string; value: string }[];
}

export interface Layout {
    kind: "layers" | "grid";
    width: number;
    height: number;
    gutter: number;
    edge: string;
    origin: string;
    columns: number;
    rows: number;
    pages: number;
    tiles: number;
    levels: number;
    bytes: number;
}

export interface Level<Sheet = ImageBitmap> {
    index: number;
    width: number;
    height: number;
    gutter: number;
    columns: number;
    cellsPerSheet: number;
    /** By plane: "color", and with material maps "normal", "normal alpha", "specular" and "specular alpha". */
    sheets: Record<string, Sheet[]>;
}

interface Facts {
    name: string;
    layout: Layout;
    images: { map: string; encoding: string; file: string }[];
    packs: Pack[];
    textures: Texture[];
    blocks: Block[];
    warnings: Warning[];
}

/** Its sheets are PNG files in base 64. */
export interface StoredBake extends Facts { levels: Level<string>[] }

export interface Bake extends Facts {
    /** Largest first. A big bake lacks its first few. */
    levels: Level[];
    /** Without the placeholder and vacant ids. */
    named: Map<string, Texture>;
    usersById: Map<number, Block[]>;
    warningsById: Map<number, Warning[]>;
    texturesByTile: Map<number, Texture[]>;
    texturesBySteps: Map<string, Texture[]>;
}

export type Child = Node | string | false | undefined;

/** One tab. `render` is called again whenever the search changes. */
export interface View {
    name: string;
    count?: number;
    searchable: boolean;
    render(matches: (...texts: string[]) => boolean): Child[];
}

/** A dialog's title and body. */
export interface Story { title: string; body: Child[] }
