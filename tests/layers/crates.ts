// Which of the workspace's crates may depend on which. `make lint` runs it through check.ts.

import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

import { circlesIn } from './modules.ts';

interface Layer {
  readonly name: string;
  /** Matches a crate's folder, from the top of the workspace. */
  readonly folders: RegExp;
  readonly mayUse: readonly string[];
}

/** A crate is in the first layer that matches it. */
const LAYERS: readonly Layer[] = [
  { name: 'rules', folders: /^contracts\/[^/]+\/rules$/, mayUse: ['rules'] },
  { name: 'contracts', folders: /^contracts\//, mayUse: ['rules', 'contracts'] },
  { name: 'crates', folders: /^crates\//, mayUse: ['rules', 'crates'] },
  { name: 'cli', folders: /^cli$/, mayUse: ['rules', 'contracts', 'crates'] },
  { name: 'web', folders: /^web\//, mayUse: ['rules', 'contracts', 'crates', 'web'] },
  { name: 'tools', folders: /^(tools|tests)\//, mayUse: ['rules', 'contracts', 'crates', 'cli', 'web', 'tools'] },
];

const SDK_CRATE = /^soroban-/;
/** `#[path = …]`, also under `cfg_attr`, and `include!`. Each reaches source without a dependency. */
const BORROWED_SOURCE = /#!?\[\s*(cfg_attr\s*\([^\]]*,\s*)?path\s*=|\binclude\s*!\s*[([{]/;

/** The parts of `cargo metadata` that are read here. */
interface Metadata {
  workspace_root: string;
  packages: Package[];
}

interface Package {
  name: string;
  manifest_path: string;
  dependencies: { name: string; kind: 'dev' | 'build' | null; path?: string }[];
}

function layerOf(root: string, folder: string): Layer | undefined {
  return LAYERS.find(({ folders }) => folders.test(relative(root, folder)));
}

function badDependencies(root: string, crate: Package): string[] {
  const layer = layerOf(root, dirname(crate.manifest_path));
  if (!layer) return [`${crate.name} is in no known layer: move it, or add its folder to tests/layers/crates.ts`];
  return crate.dependencies.flatMap(({ name, kind, path }) => {
    if (kind === 'dev') return [];
    const used = path === undefined ? undefined : (layerOf(root, path)?.name ?? 'no layer');
    if (used !== undefined && !layer.mayUse.includes(used)) {
      return [`${crate.name} (${layer.name}) must not depend on ${name} (${used})`];
    }
    return layer.name === 'rules' && SDK_CRATE.test(name) ? [`${crate.name} (rules) must not depend on ${name}`] : [];
  });
}

/** Only in crates that ship. */
function circles(root: string, crate: Package): string[] {
  const folder = dirname(crate.manifest_path);
  if (layerOf(root, folder)?.name === 'tools') return [];
  return circlesIn(join(folder, 'src')).map((circle) => `${crate.name} has a circle of imports: ${circle}`);
}

function borrowedSources(root: string): string[] {
  const files = globSync('**/*.rs', { cwd: root, exclude: ['target', '**/node_modules'] });
  const codeOf = (file: string): string => readFileSync(join(root, file), 'utf8').replaceAll(/^\s*\/\/.*$/gm, '');
  return files
    .filter((file) => BORROWED_SOURCE.test(codeOf(file)))
    .map((file) => `${file} takes in Rust source by #[path] or include!: share it through a crate`);
}

/** A sentence for each breach of the layers in this workspace. */
export function breaches(workspace: string): string[] {
  const json = execFileSync('cargo', ['metadata', '--no-deps', '--format-version', '1'], { cwd: workspace });
  const { workspace_root: root, packages } = JSON.parse(json.toString()) as Metadata;
  const ofCrates = packages.flatMap((crate) => [...badDependencies(root, crate), ...circles(root, crate)]);
  return [...ofCrates, ...borrowedSources(root)];
}
