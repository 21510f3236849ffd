// Regenerates page/vendor: the parts of three.js that the page uses, their types and their licence.

import { copyFile, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const USED = [
  "BufferAttribute",
  "BufferGeometry",
  "Camera",
  "GLSL3",
  "LineSegments",
  "Points",
  "RawShaderMaterial",
  "Scene",
  "WebGLRenderer",
].join(", ");

// The page brings its own shaders, so the source of three.js's is left out.
const withoutShaders = {
  name: "without-shaders",
  setup(bundler) {
    bundler.onLoad({ filter: /\.glsl\.js$/ }, () => ({
      contents: 'export const vertex = "", fragment = ""; export default "";',
    }));
  },
};

const { version } = JSON.parse(await readFile("node_modules/three/package.json", "utf8"));
const notice = `// Parts of three.js ${version} (MIT: see LICENSE). Made by \`npm run vendor\`; do not edit.`;
await build({
  stdin: { contents: `export { ${USED} } from "three/src/Three.js";`, resolveDir: "." },
  outfile: "page/vendor/three.js",
  banner: { js: notice },
  bundle: true,
  format: "esm",
  minify: true,
  plugins: [withoutShaders],
});
await writeFile("page/vendor/three.d.ts", `${notice}\nexport { ${USED} } from "three";\n`);
await copyFile("node_modules/three/LICENSE", "page/vendor/LICENSE");
