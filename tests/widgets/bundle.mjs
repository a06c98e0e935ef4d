// Bundles each page of real widgets that agent/tools/widgets_test.go works on.
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

await esbuild.build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["pages/*"],
  outdir: "dist",
  bundle: true,
  minify: true,
  logLevel: "warning",
  // This build of Vue compiles templates in the page.
  alias: { vue: "vue/dist/vue.esm-bundler.js" },
});
