// Draws with the GLSL functions under WebGL2. It runs in the page.
import { open, openPixels } from "atlasbake";

/** Makes a program current whose one triangle fills the canvas. Its fragment shader gets `atlas` and `lookup`. */
export function useFullScreenProgram(gl, functions, main) {
    const program = gl.createProgram();
    for (const [stage, text] of [
        [gl.VERTEX_SHADER, "void main() { gl_Position = vec4((gl_VertexID & ivec2(1, 2)) * 4 - 1, 0, 1); }"],
        [gl.FRAGMENT_SHADER, `${functions}
            uniform mediump sampler2DArray atlas; uniform highp usampler2D lookup; out mediump vec4 color;
            ${main}`],
    ]) {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, `#version 300 es\n${text}`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "lookup"), 1);
    return program;
}

/** Draws the current program with these textures, and returns the canvas's RGBA bytes. */
export function drawAndRead(gl, texture, lookupTexture) {
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, lookupTexture);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const { width, height } = gl.canvas, drawn = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, drawn);
    return drawn;
}

/** Draws each texture on a canvas of 16 x 16, and returns the mean difference from the tiles of /out/plain.atlas. */
export async function differenceFromPlain(gl, functions, texture, lookupTexture) {
    const program = useFullScreenProgram(gl, functions, `uniform highp uint id;
        void main() { color = atlasbake_texture(atlas, lookup, id, vec2(1, -1) * gl_FragCoord.xy / 16.0, 0.0); }`);
    const plain = await open("/out/plain.atlas"), pixels = await openPixels(plain, "/out/plain.atlas");
    let total = 0;
    for (let id = 0; id < plain.textureCount(); ++id) {
        gl.uniform1ui(gl.getUniformLocation(program, "id"), id);
        const drawn = drawAndRead(gl, texture, lookupTexture);
        total += pixels.copyTile(plain.tile(id)).reduce((sum, value, at) => sum + Math.abs(value - drawn[at]), 0);
    }
    return total / 1024 / plain.textureCount();
}
