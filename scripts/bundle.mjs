// Bundles the TypeScript that Go embeds. With --watch, it rebuilds the UI as it is edited.
import { mkdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const common = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  bundle: true,
  format: "iife",
  target: "chrome120",
  logLevel: "warning",
  metafile: true,
};

const ui = {
  ...common,
  entryPoints: ["ui/src/main.tsx", "ui/src/index.html"],
  outdir: "ui/dist",
  assetNames: "[name]",
  loader: { ".html": "copy", ".woff2": "file", ".svg": "dataurl" },
};

// Left unminified, so that a stack trace from a page can be read.
const scripts = [
  { entryPoints: ["assets/companion/worker.ts"], outfile: "assets/dist/companion.js" },
  { entryPoints: ["assets/companion/titles.ts"], outfile: "assets/dist/titles.js", minify: true },
  { entryPoints: ["assets/forms/capture.ts"], outfile: "assets/dist/capture.js", minify: true },
  { entryPoints: ["assets/beside/page.ts"], outfile: "assets/dist/beside-page.js" },
  { entryPoints: ["assets/beside/chrome.ts"], outfile: "assets/dist/beside-chrome.js" },
  { entryPoints: ["assets/forms/fill.ts"], outfile: "assets/dist/forms.js", globalName: "forms" },
  { entryPoints: ["assets/guard/main.ts"], outfile: "assets/dist/guard.js" },
  { entryPoints: ["assets/resting/main.ts"], outfile: "assets/dist/resting.js", globalName: "resting" },
  { entryPoints: ["assets/sites/main.ts"], outfile: "assets/dist/sites.js" },
  {
    entryPoints: ["agent/gate/script/sockets.ts"],
    outfile: "agent/gate/dist/sockets.js",
    globalName: "sockets",
  },
  { entryPoints: ["agent/page/script/main.ts"], outfile: "agent/page/dist/page.js" },
  { entryPoints: ["agent/page/script/manners.ts"], outfile: "agent/page/dist/manners.js" },
  {
    entryPoints: ["agent/page/script/timers.ts"],
    outfile: "agent/page/dist/timers.js",
    globalName: "timers",
  },
  {
    entryPoints: ["agent/page/script/pdf.ts"],
    outfile: "agent/page/dist/pdf.js",
    minify: true,
    logLevel: "error",
  },
].map((script) => ({ ...common, ...script }));

/** Lists the npm packages that have a byte in a bundle, for the notices and the SBOM. */
async function listBundled(builds) {
  const folders = builds
    .flatMap((build) => Object.values(build.metafile.outputs))
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .flatMap(([path]) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const out = new URL("../packaging/dist/", import.meta.url);
  await mkdir(out, { recursive: true });
  await writeFile(new URL("bundled.json", out), JSON.stringify([...new Set(folders)].sort()));
}

if (process.argv.includes("--watch")) {
  const context = await esbuild.context({ ...ui, sourcemap: "inline", logLevel: "info" });
  await context.watch();
} else {
  // Each bundle reports its own errors, so one run shows them all.
  const builds = [{ ...ui, minify: true }, ...scripts].map((options) => esbuild.build(options));
  const results = await Promise.allSettled(builds);
  if (results.some((result) => result.status === "rejected")) process.exitCode = 1;
  else await listBundled(results.map((result) => result.value));
}
