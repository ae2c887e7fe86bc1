// Run from the top of the checkout, as `npm run lint` does, so that it reaches every script.
import js from "@eslint/js";
import globals from "globals";

const webgpu = { GPUBufferUsage: "readonly", GPUMapMode: "readonly", GPUTextureUsage: "readonly" };

export default [
    { ignores: ["build*/", "out/"] },
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: {
            eqeqeq: "error",
            "prefer-const": "error",
            "max-len": ["error", 120],
            "no-eval": "error",
            // Names come from strangers' packs, and must stay text.
            "no-restricted-properties": [
                "error",
                { property: "innerHTML" },
                { property: "outerHTML" },
                { property: "insertAdjacentHTML" },
            ],
        },
    },
    { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...webgpu } } },
];
