// Describes what preview.cpp and page_levels.cpp write, and what loadBake makes of it. A pack of -1 means none.
import type { Alpha, Layout as PackageLayout, Pack, Property, Step, TexelRect, Variant } from "../../loaders/js/types";

export interface Detail { kind: string; pack: number; text: string }
export interface Warning { code: string; message: string; texture: number; block?: number; file: string; line: number }

export interface Texture {
    id: number;
    name: string;
    alpha: Alpha;
    alphaCutoff: number;
    pack: number;
    path: string;
    interpolate: boolean;
    /** A still texture has one step. */
    steps: Step[];
    details: Detail[];
    variants: Variant[];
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
    /** Holds the rotation, translation and scale in an inventory, with three numbers for each. */
    pose: number[];
    textures: number[];
}

export interface Part {
    when?: import("../../loaders/js/selection.js").Test[];
    choices: { mesh: number }[];
    kind?: string;
}

export interface Block {
    id: number;
    name: string;
    key: string;
    /** The page's address names the block by this. */
    linkName: string;
    model: string;
    /** Holds the texture ids for east, west, top, bottom, south, north. */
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

/** The JSON has as numbers what the package has as methods. */
export interface Layout extends Omit<PackageLayout, "pageWidth" | "pageHeight" | "bytes"> {
    pageWidth: number;
    pageHeight: number;
    filter: string;
    bytes: number;
}

export interface Level<Sheet = ImageBitmap> {
    index: number;
    width: number;
    height: number;
    gutter: number;
    columns: number;
    cellsPerSheet: number;
    /** The keys are "color", and with material maps "normal", "normal alpha", "specular" and "specular alpha". */
    sheets: Record<string, Sheet[]>;
}

/** A family is all tiles of one size. Its levels come largest first, and a big bake lacks the first few. */
export interface Family<Sheet = ImageBitmap> { width: number; height: number; tiles: number[]; levels: Level<Sheet>[] }

type Sparse<Whole, Key extends keyof Whole> = Omit<Whole, Key> & Partial<Pick<Whole, Key>>;

/** The JSON manifest leaves out each member that has its default value. */
interface Manifest {
    layout: Layout;
    images: { map: string; encoding: string; files: string[] }[];
    packs: Pack[];
    textures: (Sparse<Pick<Texture, "name" | "alpha" | "alphaCutoff">, "alphaCutoff"> & {
        tile: number;
        source?: Pick<Texture, "pack" | "path">;
        animation?: Pick<Texture, "interpolate" | "steps">;
        variants?: Texture["variants"];
        details?: Sparse<Detail, "pack">[];
    })[];
    blocks: (Sparse<Omit<Block, "faces" | "linkName">,
        "key" | "all" | "properties" | "slots" | "values" | "variants" | "parts"> & {
        faces: Record<string, number>;
    })[];
    items?: (Omit<Item, "pose" | "textures"> & { display?: number })[];
    displays?: { gui?: number[] }[];
    meshes?: { shape: number; textures?: number[]; tints?: { index?: number; color: number[] }[] }[];
    shapes?: { quads?: (Omit<Quad, "texture"> & { slot: number; tint?: number })[] }[];
    rects?: TexelRect[];
    notices: Sparse<Warning, "line" | "texture">[];
    problems: Sparse<Warning, "line" | "texture">[];
}

/** The sheets are stored as PNG files in base 64. */
export interface StoredBake { name: string; manifest: Manifest; families: Family<string>[] }

export interface Live { file: string; mark: string }
export interface News { diagnostics: Omit<Warning, "texture">[] }

/** These types describe what `diff --report json` prints. */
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
    /** Gives each tile's family, and its index there. */
    places: { family: Family; index: number }[];
    /** Holds every texture but the placeholder and a lock file's vacant ids. */
    named: Map<string, Texture>;
    usersById: Map<number, Block[]>;
    itemsById: Map<number, Item[]>;
    warningsById: Map<number, Warning[]>;
    warningsByBlock: Map<number | undefined, Warning[]>;
    texturesByTile: Map<number, Texture[]>;
    texturesBySteps: Map<string, Texture[]>;
}

/** The focus is on element number `index` among those of this name, in the header, the list or the panel. */
export interface Focus { scope: string; name: string; index: number; selection?: [number | null, number | null] }

/** An option of a drop-down, and the things that it lets through. */
export type Filter<Thing> = [text: string, accepts: (thing: Thing) => boolean];

export type Child = Node | string | false | undefined;

/** A view is one tab. `render` is called again whenever the search changes. */
export interface View {
    name: string;
    count?: number;
    searchable: boolean;
    render(words: string[]): Child[];
}

/** A panel slides over the list, and tells about one texture, block or item. */
export interface Panel { title: string; body: Child[] }
