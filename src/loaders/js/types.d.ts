// These types mirror atlasbake/atlas.hpp, which documents their members. An enum's value is a string here.

export type Alpha = "opaque" | "cutout" | "translucent";
export type Face = "east" | "west" | "top" | "bottom" | "south" | "north";
export type MapKind = "color" | "normal" | "specular";
export type Container = "ktx2" | "png" | "dds";
export type Encoding = "rgba8" | "bc7" | "bc3" | "astc";
export type MipFilter = "nearest-mipmap-nearest" | "nearest-mipmap-linear" | "linear-mipmap-linear";
export type StateKind = "model" | "fluid" | "empty" | "code" | "unknown";
export type Fluid = "none" | "water" | "lava" | "other";
export type TintKind = "grass" | "foliage" | "dry_foliage" | "water" | "constant" | "none";
export type DisplayContext = "gui" | "ground" | "fixed" | "head" | "on_shelf"
    | `${"firstperson" | "thirdperson"}_${"righthand" | "lefthand"}`;
export type Position = readonly [x: number, y: number, z: number];
/** Holds red, green, blue and alpha, each from 0 to 255. */
export type Color = readonly number[];
export type Corners = readonly (readonly number[])[];
export type Bytes = ArrayBuffer | ArrayBufferView;
/** A source is a manifest's URL (or in Node its path), its bytes, or files by name with the manifest first. */
export type Source = string | URL | Bytes | Record<string, Bytes>;

export type Code = "cannot_read" | "malformed" | "newer_version" | "mismatched" | "needs_extras" | "no_context"
    | "device_limit" | "unsupported_encoding" | "out_of_memory" | "gl_failure" | "bad_argument";

/** The message names the file, the cause and the cure. The codes are the C++ runtime's. */
export class AtlasbakeError extends Error {
    constructor(code: Code, message: string);
    readonly code: Code;
}

export interface UvRect { page: number; u0: number; v0: number; u1: number; v1: number }
export interface TexelRect { page: number; x: number; y: number; width: number; height: number }
export interface Variant { texture: number; weight: number }
export interface Step { tile: number; ticks: number }
export interface Frame { step: number; nextStep: number; tile: number; nextTile: number; blend: number }
export interface Detail { kind: string; pack: number | null; text: string }
export interface TileSource { texture: number; step: number }
export interface Slot { name: string; texture: number }
export interface Property { key: string; value: string }
export interface Pack { name: string; kind: string; resolution: number; textures: number; tiles: number }
export interface Message { code: string; text: string; file: string; line: number; texture: number }

/** A member is null if a later release wrote a value that this one does not know. */
export interface Image {
    map: MapKind | null; container: Container | null; encoding: Encoding | null; zstd: boolean; fileCount: number;
}

export interface Texture {
    id: number; name: string; tile: number; alpha: Alpha; alphaCutoff: number; meanColor: Color; uses: number;
    pack: number | null; path: string; stepCount: number; interpolate: boolean; pixelHash: bigint;
    detailCount: number; variantCount: number;
}

export interface Block {
    index: number; id: number; name: string; key: string; model: string; faces: readonly number[]; all: number;
    propertyCount: number; slotCount: number; valueCount: number; tint: Color;
    face(which: Face): number;
}

/** Describes what a block draws with some property values. Use it only with the Atlas that made it. */
export interface State {
    quadCount: number; covers: number; passes: number; kind: StateKind; block: number | null; fluid: Fluid;
    fluidHeight: number; sides: number; waterlogged: boolean; joins: boolean;
    /** Only the Atlas reads these three. */
    readonly parts: readonly number[]; readonly mesh: number | null; readonly tint: Color;
    holdsFluidOf(other: State): boolean;
    /** True if the block that lies beyond `side` hides that side of this one. */
    hiddenBy(neighbour: State, side: Face): boolean;
    hides(side: Face): boolean;
    needs(pass: Alpha): boolean;
}

/** The corners run counter-clockwise, as seen from outside. */
export type Quad = Readonly<{
    positions: Corners; uvs: Corners; tileUvs: Corners; atlasUvs: Corners; page: number; texture: number; alpha: Alpha;
    cull: Face | null; facing: Face; tint: number; shade: boolean; ambientOcclusion: boolean; light: number;
    tintKind: TintKind; color: Color; twoSided: boolean;
}>;

/** A point p goes to translation / 16 + Rx Ry Rz (scale * (p - 0.5)). The angles are in degrees. */
export interface Display { rotation: readonly number[]; translation: readonly number[]; scale: readonly number[] }

export interface Item {
    key: string; state: State; displays: Record<string, Display>; frontLit: boolean;
    display(context: DisplayContext): Display;
}

export interface Layout {
    readonly kind: "layers" | "grid" | "packed";
    readonly edge: "clamp" | "wrap";
    readonly origin: "bottom-left" | "top-left";
    readonly tileWidth: number; readonly tileHeight: number; readonly gutter: number;
    readonly columns: number; readonly rows: number; readonly pages: number; readonly tiles: number;
    readonly levels: number; readonly requestedTileWidth: number; readonly requestedTileHeight: number;
    readonly alphaCutoff: number; readonly hash: bigint;
    pageWidth(level?: number): number;
    pageHeight(level?: number): number;
    pageBytes(encoding: Encoding, level: number): number;
    /** Returns the size of all pages and levels together. */
    bytes(encoding: Encoding): number;
    uv(tile: number): UvRect;
    /** Returns where a tile lies in the stored rows of a level, without its gutter. */
    tileRect(tile: number, level?: number): TexelRect;
    /** Returns the tile's rectangle with its gutter. */
    cellRect(tile: number, level?: number): TexelRect;
    /** Returns the first level whose tiles fit `maxSide`, or else the last level. 0 means no limit. */
    levelForTileSize(maxSide: number): number;
}

/** An atlas never changes. An unknown name or id gives the placeholder, and another bad index an empty record. */
export interface Atlas {
    layout(): Layout;
    /** Returns the GPU memory that all maps and levels take. */
    bytes(): number;
    contentId(): bigint;
    /** Two bakes have the same method id if their tiles were made in the same way. An older bake has 0. */
    methodId(): bigint;
    /** Returns the mip filter under which the cutouts keep their coverage. */
    filter(): MipFilter;

    textureCount(): number;
    contains(name: string): boolean;
    id(name: string): number;
    texture(which: number | string): Texture;
    tile(which: number | string): number;
    uv(which: number | string): UvRect;
    detail(id: number, index: number): Detail;
    tileSource(tile: number): TileSource;
    /** Returns the texture to show for `id` in the block at this position. */
    variant(id: number, position: Position): number;
    variantAt(id: number, index: number): Variant;

    /** Steps wrap around. Every step of a still texture is its tile, for 0 ticks. */
    step(id: number, index: number): Step;
    frameUv(id: number, index: number): UvRect;
    frameAt(id: number, ticks: number): Frame;
    uvAt(id: number, ticks: number): UvRect;
    /** Returns the ticks after which all animations start over together. Wrap a shader's time here. */
    cycleTicks(): number;
    /** Returns the table that the shader's functions read, as RGBA32UI texels in whole rows of 1024. */
    lookupTable(): Uint32Array;

    blockCount(): number;
    blockAt(index: number): Block;
    /** Finds a block by id, by name, or else by key. If several match, the lowest id wins. */
    block(which: number | string): Block | null;
    property(block: Block, index: number): Property;
    /** Returns the slot's texture id, or 0 if the block does not fill that slot. */
    slot(block: Block, name: string): number;
    slotAt(block: Block, index: number): Slot;
    /**
     * Takes a whole state, such as "minecraft:furnace[lit=true]", or else a block with "facing=east,lit=true" or an
     * object. A property that is left out has its default, if the manifest stores defaults.
     */
    state(block: Block | string, properties?: string | Record<string, string | number | boolean>): State;
    /** Returns the state in which each property has the first of its values, which is its default. */
    firstState(block: Block): State;
    /** Returns one of the property values that the block's files mention. Those of one key are adjacent. */
    value(block: Block, index: number): Property;
    /** Without a position, weighted choices take the first. `visible` has a bit for each side that is not hidden. */
    quads(state: State, position?: Position, visible?: number): Quad[];
    /** Returns the visible faces of the fluid in the middle of 27 blocks, indexed by 13 + x + 3 * z + 9 * y. */
    fluidQuads(around: readonly State[]): Quad[];
    /** Reads the packs' colour map for a biome's climate, if they have one for this kind. */
    climateColor(kind: TintKind, temperature: number, downfall: number): Color | null;

    /** Items are in order of key. An index or key that has none gives an item whose state is "unknown". */
    itemCount(): number;
    itemAt(index: number): Item;
    item(key: string): Item;

    packCount(): number;
    pack(index: number): Pack;
    imageCount(): number;
    image(index: number): Image;
    imageFile(image: number, index?: number): string;
    hasMap(map: MapKind): boolean;
    animationMapFile(): string;
    noticeCount(): number;
    notice(index: number): Message;
    problemCount(): number;
    problem(index: number): Message;
}

/** Only PNG and --zstd need a decoder. */
export interface Decoders {
    /** Decompresses one Zstandard frame. */
    zstd?(frame: Uint8Array): Bytes | Promise<Bytes>;
    /** Decodes a PNG file to RGBA8, top row first. */
    png?(file: Uint8Array): Bytes | Promise<Bytes>;
}

export interface PixelOptions { map?: MapKind; requireRgba8?: boolean; decoders?: Decoders }

/** Holds every level of one map. */
export interface Pixels {
    encoding(): Encoding;
    /** Returns a level's pages end to end, with rows in the layout's origin. Past the last level it is empty. */
    level(level: number): Uint8Array;
    /** Returns a tile as RGBA8, top row first and without its gutter. Layout.tileRect gives its size. */
    copyTile(tile: number, level?: number): Uint8Array;
}

/** The filters and the wrap are GL's own constants. */
export interface Options {
    /** The default is the filter that the cutouts were baked for. */
    minFilter?: number;
    magFilter?: number;
    wrap?: number;
    /** Levels whose tiles are larger than this are not uploaded. */
    maxTileSize?: number;
    /** If true, colour is sampled as linear light instead of the stored values. */
    srgb?: boolean;
    decoders?: Decoders;
}

export interface LoadedAtlas {
    atlas(): Atlas;
    /** Returns a TEXTURE_2D_ARRAY, or null for a map that was not baked. */
    texture(map?: MapKind): WebGLTexture | null;
    /** Returns the TEXTURE_2D in which the shader's functions look texture ids up. */
    lookupTexture(): WebGLTexture | null;
    firstLevel(): number;
    /**
     * Loads another bake into the same textures, or keeps the old one if the new one is refused. If the layout is the
     * same, only changed tiles are uploaded.
     */
    reload(source: Source): Promise<void>;
    /** Deletes the textures. */
    reset(): void;
}

export const TICKS_PER_SECOND: 20;
export const ALL_SIDES: 63;
export const AIR: State;

/** Reads and checks a manifest, or rejects with an AtlasbakeError. The images are not touched. */
export function open(source: Source): Promise<Atlas>;
export function openPixels(atlas: Atlas, source: Source, options?: PixelOptions): Promise<Pixels>;
/** Uploads every map and level. Bindings and unpack state are left as they were. */
export function load(gl: WebGL2RenderingContext, source: Source, options?: Options): Promise<LoadedAtlas>;
export function minFilterFor(atlas: Atlas): number;
/** Returns the sampling functions. Put them after your shader's `#version 300 es` line. */
export function fragmentSource(): string;
export function vertexSource(): string;
/** True if a mesh that stores `before`'s tile numbers or UVs shows the same textures with `after`. */
export function meshesValidByTile(before: Atlas, after: Atlas): boolean;
/** True if a mesh that stores `before`'s texture ids shows the same textures with `after`. */
export function meshesValidById(before: Atlas, after: Atlas): boolean;
