import { existsSync, readFileSync } from 'node:fs';

/** Linux reports CPU time to programs in hundredths of a second. */
const TICKS_PER_SECOND = 100;

export interface Usage {
  cpuSeconds: number;
  /** The most resident memory that it has held. */
  peakMib: number;
}

/** What a running process has used so far, on systems that have /proc. */
export function usageOf(pid: number): Usage | undefined {
  if (!existsSync(`/proc/${pid}/stat`)) return undefined;
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  const peakKib = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return { cpuSeconds: (Number(user) + Number(system)) / TICKS_PER_SECOND, peakMib: Number(peakKib) / 1_024 };
}
