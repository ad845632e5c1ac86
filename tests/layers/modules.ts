// Finds circles of imports between the sibling modules of one crate. A module counts together with all that is inside
// it, and may use its parent and its children freely. It reads the text, so it does not see names that `*` brings in.

import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Names from the crate's root, which itself is `[]`. */
type Path = readonly string[];
/** By each module's path, joined with `::`, all the paths that its code names. */
type Modules = ReadonlyMap<string, readonly Path[]>;

const COMMENT_OR_TEXT = /\/\/.*|\/\*[^]*?\*\/|r(#+)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const UNIT_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{[^]*?^\}/gm;
/** What follows `use`, or a path in an expression or a type. */
const NAMED = /\buse\s+([^;]+);|\b((?:crate|super)(?:::\w+)+)/g;

/** `a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`. */
function flatten(tree: string): string[] {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree.replaceAll(/\s+as\s+\w+|\s/g, '').replaceAll(',}', '}');
  while (innermost.test(flat)) {
    flat = flat.replace(innermost, (_, prefix: string, list: string) => prefix + list.replaceAll(',', `,${prefix}`));
  }
  return flat.split(',');
}

function fromRoot(written: string, module: Path): Path {
  const names = written.split('::').filter((name) => name !== 'self');
  if (names[0] === 'crate') return names.slice(1);
  const levelsUp = names.lastIndexOf('super') + 1;
  return [...module.slice(0, module.length - levelsUp), ...names.slice(levelsUp)];
}

function readModules(src: string): Modules {
  const modules = new Map<string, Path[]>();
  for (const file of globSync('**/*.rs', { cwd: src, exclude: ['**/{test,tests}.rs'] }).sort()) {
    const module = file.replace(/(^lib|^main|\/mod)?\.rs$/, '').match(/\w+/g) ?? [];
    const code = readFileSync(join(src, file), 'utf8').replaceAll(COMMENT_OR_TEXT, '').replaceAll(UNIT_TESTS, '');
    const written = [...code.matchAll(NAMED)].flatMap(([, used, inline]) => flatten(used ?? inline ?? ''));
    const name = module.join('::');
    modules.set(name, [...(modules.get(name) ?? []), ...written.map((path) => fromRoot(path, module))]);
  }
  return modules;
}

/** The module that defines what a path names. `crate::Board` is in `board` if the root says `use board::Board`. */
function homeOf(path: Path, modules: Modules, followed: readonly Path[] = []): Path {
  const depth = path.findLastIndex((_, index) => modules.has(path.slice(0, index + 1).join('::'))) + 1;
  const module = path.slice(0, depth);
  const source = modules.get(module.join('::'))?.find((each) => each.at(-1) === path[depth]);
  return source && !followed.includes(source) ? homeOf(source, modules, [...followed, source]) : module;
}

/** By module, the siblings that it uses, each with the names that it takes from there. */
function siblingImports(modules: Modules): Map<string, Map<string, Set<string>>> {
  const imports = new Map<string, Map<string, Set<string>>>();
  for (const [name, paths] of modules) {
    const user = name.match(/\w+/g) ?? [];
    for (const path of paths) {
      const used = homeOf(path, modules);
      const depth = user.findIndex((part, index) => part !== used[index]) + 1;
      if (depth === 0 || depth > used.length) continue;
      const from = user.slice(0, depth).join('::');
      const to = used.slice(0, depth).join('::');
      const siblings = imports.get(from) ?? new Map<string, Set<string>>();
      imports.set(from, siblings.set(to, new Set(siblings.get(to)).add(path.at(-1) ?? '')));
    }
  }
  return imports;
}

/** The circles in a crate's `src` folder, each as `a -> b::{B} -> a::{A}`. Mending one may show another. */
export function circlesIn(src: string): string[] {
  const imports = siblingImports(readModules(src));
  const visited = new Set<string>();
  const step = (from: string, to: string): string =>
    ` -> ${to}::{${[...(imports.get(from)?.get(to) ?? [])].join(', ')}}`;

  function search(module: string, trail: readonly string[]): string[] {
    if (trail.includes(module)) {
      const circle = trail.slice(trail.indexOf(module));
      return [module + circle.map((from, index) => step(from, circle[index + 1] ?? module)).join('')];
    }
    if (visited.has(module)) return [];
    visited.add(module);
    return [...(imports.get(module)?.keys() ?? [])].flatMap((used) => search(used, [...trail, module]));
  }
  return [...imports.keys()].flatMap((module) => search(module, []));
}
