import type { Atlas, Decoders, MapKind, Source } from "./types.js";

// These empty types merge with the full ones of @webgpu/types or TypeScript's library, if a project has either.
declare global {
    interface GPUAdapter {}
    interface GPUDevice {}
    interface GPUSampler {}
    interface GPUSamplerDescriptor {}
    interface GPUTexture {}
    interface GPUTextureView {}
}

export interface DeviceDescriptor { requiredFeatures: any[]; requiredLimits: Record<string, number> }

export interface Options {
    /** Overrides members of the default sampler, which repeats and has the filter that the cutouts were baked for. */
    sampler?: GPUSamplerDescriptor;
    /** Levels whose tiles are larger than this are not uploaded. */
    maxTileSize?: number;
    /** If true, colour is sampled as linear light instead of the stored values. */
    srgb?: boolean;
    decoders?: Decoders;
}

export interface LoadedAtlas {
    readonly atlas: Atlas;
    /** Holds every page and level of the colour map. */
    readonly texture: GPUTexture;
    /** Bind this as a `texture_2d_array<f32>`, since the default view of a single page is not an array. */
    readonly view: GPUTextureView;
    /** The shader's functions look texture ids up in this `texture_2d<u32>`. */
    readonly lookupTexture: GPUTexture;
    readonly lookupView: GPUTextureView;
    readonly sampler: GPUSampler;
    readonly firstLevel: number;
    /** Returns null if the map was not baked. The specular sampler blends no texels, since they hold classes. */
    map(kind: MapKind): { texture: GPUTexture; view: GPUTextureView; sampler: GPUSampler } | null;
    /**
     * Loads another bake, or keeps the old one if that fails. If the layout is the same, only changed tiles are
     * uploaded. Gives true if a texture or the sampler was replaced, so that bind groups must be made again.
     */
    reload(source: Source): Promise<boolean>;
    destroy(): void;
}

/** Holds the sampling functions. Put them in front of your shader. */
export const wgsl: string;
/** Pass the result to `adapter.requestDevice`, to get all the compression, layers and extent that the adapter has. */
export function deviceDescriptor(adapter: GPUAdapter): DeviceDescriptor;
/** Uploads every map and level. If the device lacks a feature or limit, it uploads nothing and names that. */
export function load(device: GPUDevice, source: Source, options?: Options): Promise<LoadedAtlas>;
