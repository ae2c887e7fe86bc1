import type { Atlas, Decoders, MapKind, Source } from "./types.js";

// These merge with the full ones of @webgpu/types or of TypeScript's own library, where a project has either.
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
    /** Laid over the default, which repeats and has the filter that the cutouts were baked for. */
    sampler?: GPUSamplerDescriptor;
    /** Skips the levels with larger tiles. */
    maxTileSize?: number;
    /** Sample colour as linear light instead of the stored values. */
    srgb?: boolean;
    decoders?: Decoders;
}

export interface LoadedAtlas {
    readonly atlas: Atlas;
    /** Every page and level of the colour map. */
    readonly texture: GPUTexture;
    /** A `texture_2d_array<f32>`. Bind this, since the default view of a single page is no array. */
    readonly view: GPUTextureView;
    /** The `texture_2d<u32>` that the shader's functions resolve texture ids through. */
    readonly lookupTexture: GPUTexture;
    readonly lookupView: GPUTextureView;
    readonly sampler: GPUSampler;
    readonly firstLevel: number;
    /** Null for a map that was not baked. The specular map's sampler mixes no texels, since they hold classes. */
    map(kind: MapKind): { texture: GPUTexture; view: GPUTextureView; sampler: GPUSampler } | null;
    /**
     * Loads another bake, and uploads only the tiles that changed if it lies alike. Gives true if a texture or the
     * sampler had to be replaced, so that bind groups must be made again. If it is refused, the old atlas stays.
     */
    reload(source: Source): Promise<boolean>;
    destroy(): void;
}

/** The sampling functions, to put in front of a shader. */
export const wgsl: string;
/** For `adapter.requestDevice`. It asks for all the compression, layers and extent that the adapter has. */
export function deviceDescriptor(adapter: GPUAdapter): DeviceDescriptor;
/** Uploads every map and level. If the device lacks a feature or limit, it rejects with its name before it uploads. */
export function load(device: GPUDevice, source: Source, options?: Options): Promise<LoadedAtlas>;
