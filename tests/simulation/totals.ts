// Reports, in words.

import type { Report } from './run.ts';

export const replayOf = (seed: number, without?: string, isLive = false): string =>
  `make simulate SIMULATE_FLAGS='--first ${seed} --seeds 1 --trace${isLive ? ' --live' : ''}${without ? ` --without ${without}` : ''}'`;

/** Empty if there are none. `without` is the defence that was taken out. */
export function violationsOf({ seed, code, games, isLive }: Report, without?: string): string {
  const found = games.flatMap(({ plot, violations }, index) =>
    violations.map((violation) => `Seed ${seed}, match ${index} (${plot}, ${code} code): ${violation}\n`),
  );
  return found.length === 0 ? '' : `${found.join('')}  ${replayOf(seed, without, isLive)}`;
}

class Tally extends Map<string, number> {
  add(name: string): void {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  override toString(): string {
    return [...this]
      .map(([name, count]) => `${name} ${count}`)
      .sort()
      .join(', ');
  }
}

export class Totals {
  seeds = 0;
  games = 0;
  violations = 0;
  readonly codes = new Tally();
  readonly plots = new Tally();
  readonly faults = new Tally();
  readonly endings = new Tally();
  /** A seed for each excused game. */
  readonly excused: number[] = [];

  add({ seed, code, games, faults }: Report): void {
    this.seeds += 1;
    for (const fault of faults) this.faults.add(fault);
    for (const { plot, ending, verdict } of games) {
      this.games += 1;
      this.codes.add(code);
      this.plots.add(plot);
      this.endings.add(ending);
      if (verdict === 'excused') this.excused.push(seed);
      if (verdict === 'violated') this.violations += 1;
    }
  }

  toString(): string {
    const seeds = [...new Set(this.excused)].sort((one, other) => one - other);
    return [
      `Games: ${this.games} in ${this.seeds} seeds. By code: ${String(this.codes)}`,
      `Plots: ${String(this.plots)}`,
      `Faults: ${String(this.faults)}`,
      `Endings: ${String(this.endings)}`,
      `Excused: ${this.excused.length}${seeds.length > 0 ? `, in seeds ${seeds.join(' ')}` : ''}`,
      `Violations: ${this.violations}`,
    ].join('\n');
  }
}
