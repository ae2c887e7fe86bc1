import type { BufferGeometry, CompressedArrayTexture, DataTexture, Material, MeshBasicMaterial } from "three";

import type { Atlas, Decoders, Position, Source } from "./types.js";

/** A state is written `stairs[facing=east]`. A property that is left out has its default. */
export interface Placed { state: string; position: Position }

export interface Blocks {
    readonly atlas: Atlas;
    /** Holds every page and level of the colour map. */
    readonly texture: CompressedArrayTexture;
    readonly lookup: DataTexture;
    /**
     * Builds one state, or many blocks without their hidden faces. Group 0 is opaque or cutout, and group 1 is
     * translucent. `shade` darkens the sides as block games do; turn it off for a material that takes lights.
     */
    geometry(blocks: string | Iterable<Placed>, options?: { shade?: boolean }): BufferGeometry;
    /**
     * Makes one of three's own materials draw such a geometry, animated, under WebGLRenderer or WebGPURenderer. Its
     * `onBeforeCompile` still runs, after ours, and its `colorNode` is multiplied by the texel.
     */
    material<M extends Material = MeshBasicMaterial>(base?: M): M;
    /** Returns a material for each of a geometry's two groups. */
    materials<M extends Material = MeshBasicMaterial>(base?: M): [M, M];
    /** Plays the animations. Call it on every frame. */
    setTime(seconds: number): void;
    dispose(): void;
}

/** `nodes: false` spares the import of "three/webgpu", which only WebGPURenderer needs. */
export function loadBlocks(source: Source, options?: { decoders?: Decoders; nodes?: boolean }): Promise<Blocks>;
