// A command that is still running, whose output a test waits on.

import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';

import type { Cli } from '../../support/cli.ts';

const PATIENCE_MS = 180_000;

export interface Running {
  /** Standard output and standard error so far, as they came. */
  readonly output: string;
  /** Standard output alone. */
  readonly stdout: string;
  /** Waits for the pattern in output that no earlier `see` has passed. */
  see(pattern: RegExp): Promise<RegExpExecArray>;
  type(line: string): void;
  /** Closes standard input. */
  endInput(): void;
  /** Waits for the exit status. */
  finished(): Promise<number | null>;
  /** Kills it without warning. */
  stop(): void;
}

export function start(cli: Cli, [program = '', ...args]: string[], env: NodeJS.ProcessEnv = {}): Running {
  // In a group of its own, since `stellar` runs the plugin as a child.
  const child = spawn(program, args, { cwd: cli.dir, env: { ...cli.env, ...env }, detached: true });
  const changes = new EventEmitter();
  let [output, seen, closed] = ['', 0, false];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      changes.emit('change');
    });
  }
  let stdout = '';
  child.stdout.on('data', (chunk: string) => (stdout += chunk));
  child.once('close', () => {
    closed = true;
    changes.emit('change');
  });

  async function until<Found>(find: () => Found | null, what: string): Promise<Found> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const found = find();
      if (found !== null) return found;
      if (closed || signal.aborted) throw new Error(`waited in vain for ${what} after:\n${output}`);
      await Promise.allSettled([once(changes, 'change', { signal })]);
    }
  }

  return {
    get output() {
      return output;
    },
    get stdout() {
      return stdout;
    },
    async see(pattern) {
      const match = await until(() => pattern.exec(output.slice(seen)), String(pattern));
      seen += match.index + match[0].length;
      return match;
    },
    type: (line) => void child.stdin.write(`${line}\n`),
    endInput: () => void child.stdin.end(),
    async finished() {
      await until(() => closed || null, 'the exit');
      return child.exitCode;
    },
    stop() {
      if (child.exitCode === null && child.signalCode === null && child.pid !== undefined)
        process.kill(-child.pid, 'SIGKILL');
    },
  };
}

/** The same command line in a real pseudo-terminal, from script(1). */
export function inTerminal(command: string[]): string[] {
  if (process.platform !== 'linux') return ['script', '-q', '/dev/null', ...command];
  const quoted = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
  return ['script', '--quiet', '--return', '--command', quoted.join(' '), '/dev/null'];
}
