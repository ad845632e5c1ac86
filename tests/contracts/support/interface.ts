// A built contract's interface as lines of text: one for each function, type, error and event.

import { execFileSync } from 'node:child_process';

import { wasmPath } from '../../support/paths.ts';

/** The CLI's JSON for a type: a name such as `u32`, or one key, such as `vec`, that holds its parts. */
type Type = string | number | Type[] | { [part: string]: Type };

interface Named {
  name: string;
  type?: Type;
  value?: number;
  location?: string;
}

interface Entry extends Named {
  inputs?: Named[];
  outputs?: Type[];
  fields?: Named[];
  cases?: (Named | { void_v0: Named } | { tuple_v0: Named })[];
  params?: Named[];
  prefix_topics?: string[];
  data_format?: string;
}

function spelled(type: Type): string {
  if (typeof type !== 'object') return String(type);
  if (Array.isArray(type)) return type.map(spelled).join(', ');
  return Object.entries(type)
    .map(([kind, parts]) => {
      const inner = spelled(Object.values(parts) as Type[]);
      return kind === 'udt' ? inner : `${kind}<${inner}>`;
    })
    .join();
}

function listed(members: Named[] = []): string {
  const one = ({ name, type, value, location }: Named): string =>
    (location === 'topic_list' ? 'topic ' : '') +
    name +
    (type === undefined ? '' : `: ${spelled(type)}`) +
    (value === undefined ? '' : ` = ${value}`);
  return members.map(one).join(', ');
}

function lines(kind: string, entry: Entry): string[] {
  const cases = (entry.cases ?? []).map((one) =>
    'void_v0' in one ? one.void_v0 : 'tuple_v0' in one ? one.tuple_v0 : one,
  );
  switch (kind) {
    case 'function_v0':
      return [`function ${entry.name}(${listed(entry.inputs)}) -> ${spelled(entry.outputs ?? []) || 'void'}`];
    case 'udt_error_enum_v0':
      return cases.map((error) => `error ${listed([error])}`);
    case 'event_v0':
      return [
        `event ${entry.name} ${JSON.stringify(entry.prefix_topics)} ${entry.data_format ?? ''}(${listed(entry.params)})`,
      ];
    default:
      return [`type ${entry.name} { ${listed(entry.fields ?? cases)} }`];
  }
}

export function interfaceOf(contract: string): string[] {
  const wasm = wasmPath(contract);
  const json = execFileSync('stellar', [
    'contract',
    'info',
    'interface',
    '--quiet',
    '--output',
    'json',
    '--wasm',
    wasm,
  ]);
  const entries = JSON.parse(json.toString()) as Record<string, Entry>[];
  return entries.flatMap((entry) => Object.entries(entry).flatMap(([kind, body]) => lines(kind, body))).sort();
}
