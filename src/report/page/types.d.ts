// What preview.cpp and page_levels.cpp write, and what loadBake makes of it. A pack of -1 means none.

export interface Step { tile: number; ticks: number }
export interface Detail { kind: string; pack: number; text: string }
export interface Warning { code: string; message: string; texture: number; block?: number; file: string; line: number }
export interface Property { key: string; value: string }
export interface Rect { page: number; x: number; y: number; width: number; height: number }
export interface Pack { name: string; kind: string; resolution: number; textures: number; tiles: number }

export interface Texture {
    id: number;
    name: string;
    pixelHash: string;
    alpha: "opaque" | "cutout" | "translucent";
    alphaCutoff: number;
    pack: number;
    path: string;
    interpolate: boolean;
    /** One for a still texture. */
    steps: Step[];
    details: Detail[];
    variants: { texture: number; weight: number }[];
}

export interface Quad {
    positions: number[][];
    uvs: number[][];
    texture: Texture;
    color?: number[];
    shade?: boolean;
    twoSided?: boolean;
    facing?: string;
}

export interface Item {
    key: string;
    mesh: number;
    kind?: string;
    frontLit?: boolean;
    whyCode?: string;
    /** Its rotation, translation and scale in an inventory. */
    pose: number[];
    textures: number[];
}

export interface Part {
    when?: { value: number; negated?: boolean; pass: number; fail: number }[];
    choices: { mesh: number }[];
    kind?: string;
}

export interface Block {
    id: number;
    name: string;
    key: string;
    /** What an address calls it. */
    handle: string;
    model: string;
    /** Texture ids: east, west, top, bottom, south, north. */
    faces: number[];
    all: number;
    properties: Property[];
    values: Property[];
    variants: Part[];
    parts: Part[];
    tint?: number[];
    whyCode?: string;
    slots: { name: string; texture: number }[];
}

export interface Layout {
    kind: "layers" | "grid" | "packed";
    pageWidth: number;
    pageHeight: number;
    tileWidth: number;
    tileHeight: number;
    alphaCutoff: number;
    filter: string;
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

/** The tiles of one size. Its levels come largest first, and a big bake lacks the first few. */
export interface Family<Sheet = ImageBitmap> { width: number; height: number; tiles: number[]; levels: Level<Sheet>[] }

type Sparse<Whole, Key extends keyof Whole> = Omit<Whole, Key> & Partial<Pick<Whole, Key>>;

/** The JSON manifest, which leaves out what has its default. */
interface Manifest {
    layout: Layout;
    images: { map: string; encoding: string; files: string[] }[];
    packs: Pack[];
    textures: (Sparse<Pick<Texture, "name" | "pixelHash" | "alpha" | "alphaCutoff">, "alphaCutoff"> & {
        tile: number;
        source?: Pick<Texture, "pack" | "path">;
        animation?: Pick<Texture, "interpolate" | "steps">;
        variants?: Texture["variants"];
        details?: Sparse<Detail, "pack">[];
    })[];
    blocks: (Sparse<Omit<Block, "faces" | "handle">,
        "key" | "all" | "properties" | "slots" | "values" | "variants" | "parts"> & {
        faces: Record<string, number>;
    })[];
    items?: (Omit<Item, "pose" | "textures"> & { display?: number })[];
    displays?: { gui?: number[] }[];
    meshes?: { shape: number; textures?: number[]; tints?: { index?: number; color: number[] }[] }[];
    shapes?: { quads?: (Omit<Quad, "texture"> & { slot: number; tint?: number })[] }[];
    rects?: Rect[];
    notices: Sparse<Warning, "line" | "texture">[];
    problems: Sparse<Warning, "line" | "texture">[];
}

/** Its sheets are PNG files in base 64. */
export interface StoredBake { name: string; manifest: Manifest; families: Family<string>[] }

export interface Live { file: string; mark: string }
export interface News { diagnostics: Omit<Warning, "texture">[] }

/** What `diff --report json` prints. */
export type Changes = Record<string, { before: string; after: string; remarks?: string[]; state?: string }>;
export interface DiffEntry { id: number; name: string; changes?: Changes }
export interface DiffMove { id: Changes[string]; tile?: Changes[string] }
export interface DiffSection { added: DiffEntry[]; removed: DiffEntry[]; changed: DiffEntry[]; moved?: DiffMove[] }
export interface Diff {
    bytes: { before: number; after: number };
    meshesValid: { byTile: boolean; byId: boolean };
    layout: Changes;
    textures: DiffSection;
    blocks: DiffSection;
    items: DiffSection;
}

export interface Bake extends Pick<Manifest, "layout" | "images" | "packs" | "meshes" | "shapes" | "rects"> {
    name: string;
    textures: Texture[];
    blocks: Block[];
    items: Item[];
    warnings: Warning[];
    families: Family[];
    /** By tile. */
    places: { family: Family; index: number }[];
    /** Without the placeholder and vacant ids. */
    named: Map<string, Texture>;
    usersById: Map<number, Block[]>;
    itemsById: Map<number, Item[]>;
    warningsById: Map<number, Warning[]>;
    warningsByBlock: Map<number | undefined, Warning[]>;
    texturesByTile: Map<number, Texture[]>;
    texturesBySteps: Map<string, Texture[]>;
}

/** The `index`th element of that name in the header, the list or the panel. */
export interface Focus { scope: string; name: string; index: number; selection?: [number | null, number | null] }

export type Child = Node | string | false | undefined;

/** One tab. `render` is called again whenever the search changes. */
export interface View {
    name: string;
    count?: number;
    searchable: boolean;
    render(words: string[]): Child[];
}

/** A dialog's title and body. */
export interface Story { title: string; body: Child[] }
