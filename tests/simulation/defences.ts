// The client's defences, and how to take each out of its built JavaScript. The simulation must notice every one.

import type { Harm, Plot, Story } from './story.ts';
import type { Edit } from './world/edits.ts';

export interface Defence {
  readonly edits: readonly Edit[];
  /** Whether a story could show its absence. */
  readonly suits: (story: Story) => boolean;
  /** How the violation then begins. */
  readonly sign: string;
}

const has = ({ faults }: Story, ...kinds: Harm['kind'][]): boolean =>
  kinds.every((kind) => faults.some((fault) => fault.kind === kind));
const tries = ({ matches }: Story, wanted: Plot): boolean => matches.some(({ plot }) => plot === wanted);

/** Today's contracts give a dispute five minutes, which outlasts a delay by itself. So a delay shows on the released ones. */
const isShort = ({ code, matches }: Story): boolean =>
  code === 'released' &&
  matches.some(({ plot, moveSeconds }) => moveSeconds === 30 && plot !== 'fair' && plot !== 'stall');

export const DEFENCES: Record<string, Defence> = {
  'running-clock-first': {
    edits: [['channel/sender.js', '? chain.state.deadline : null', '? chain.state.deadline : chain.now() + 1']],
    suits: (story) =>
      isShort(story) && story.matches.filter(({ plot }) => plot === 'stall').length > 8 && has(story, 'relay-cut'),
    sign: 'underpaid',
  },
  'monotonic-clock': {
    edits: [
      ['network/time.js', 'performance.now()', 'Date.now()'],
      // The limit on a wait that the RPC asks for would cover for it.
      ['network/deadlines.js', 'Math.min(milliseconds, most)', 'milliseconds'],
    ],
    suits: (story) => story.faults.filter(({ kind }) => kind === 'clock-step').length > 1,
    sign: 'underpaid',
  },
  'time-limit-by-deadline': {
    edits: [['network/deadlines.js', 'SHORTEST_REQUEST_MILLISECONDS = 3000', 'SHORTEST_REQUEST_MILLISECONDS = 20000']],
    suits: (story) =>
      isShort(story) &&
      story.faults.filter((fault) => fault.kind === 'request' && fault.mishap === 'hang' && fault.cue === 'strike')
        .length > 1,
    sign: 'underpaid',
  },
  'post-without-store': {
    edits: [
      ['outbox/submission.js', 'async #record(built) {', '$& await this.#context.entries.record(entryOf(built));'],
    ],
    suits: (story) => story.faults.some(({ kind, seconds }) => kind === 'full-disk' && seconds > 300),
    sign: 'underpaid',
  },
  'own-account-pays': {
    edits: [['channel/sender.js', "if (!isKind(error, 'unfunded'))", 'if (error)']],
    suits: (story) => has(story, 'thin-key'),
    sign: 'underpaid',
  },
  'raise-after-restart': {
    edits: [['outbox/decide.js', "(answer !== 'busy' || terms.isRepeatable)", "answer !== 'busy'"]],
    suits: (story) =>
      isShort(story) &&
      has(story, 'surge') &&
      story.faults.some(({ kind, cue }) => kind === 'restart' && cue === 'send') &&
      story.faults.some(
        (fault) => fault.kind === 'surge' && fault.reported && !fault.queueFull && fault.inclusionFee > 10_000,
      ),
    sign: 'underpaid',
  },
  'hear-without-store': {
    edits: [
      ['channel/session.js', 'hear: (message, since) => {', '$& void judge.seat?.commit(() => undefined);'],
      [
        'channel/contract-judge.js',
        'callWasm(() => this.#holder.seat?.player.read(',
        'void this.#holder.seat?.commit(() => undefined).then(() => this.#holder.seat?.player.read(',
      ],
      // A room's rate limits would cover for it.
      ['relay/verifier.js', 'ROOM_PER_SECOND = 10', 'ROOM_PER_SECOND = 200'],
      ['relay/feed.js', 'EVENTS_PER_SECOND = 50', 'EVENTS_PER_SECOND = 200'],
    ],
    suits: (story) =>
      isShort(story) && story.matches.some(({ floods, plot }) => floods && ['old-log', 'fork'].includes(plot)),
    sign: 'underpaid',
  },
  'win-posted-at-once': {
    edits: [
      ['channel/due-calls.js', 'key, seat.place.now()', "$& - (chain.state.channel?.stage === 'open' ? 13n : 0n)"],
    ],
    suits: (story) => story.faults.some(({ cue }) => cue === 'win'),
    sign: 'underpaid',
  },
  'files-by-default': {
    edits: [['channel/options.js', '(await lastingStores(passphrase, owner))?.channels', 'memoryStore()']],
    suits: (story) => has(story, 'restart') && !story.hasDatabase && !story.hasTower,
    sign: 'underpaid',
  },
  'no-turn-under-offer': {
    edits: [
      ['channel/contract-judge.js', 'player.offering(true, now);', ''],
      [
        'channel/contract-judge.js',
        'player.read(reading.stored',
        String.raw`$&.replace(/"offers":\[\{.*?\}\]/, '"offers":[]')`,
      ],
    ],
    suits: (story) => tries(story, 'trap'),
    sign: 'underpaid',
  },
  'unaccepted-draw-told': {
    edits: [['channel/contract-judge.js', 'viewer.view(address)', `$&.replace('"unaccepted"', '"agreed"')`]],
    suits: (story) => tries(story, 'sleeping-asker'),
    sign: 'underpaid',
  },
  'relay-copy-posted': {
    edits: [['channel/due-calls.js', 'spectator.rescue(seat, sender, now)', "'null'"]],
    suits: (story) => has(story, 'lost-store'),
    sign: 'underpaid',
  },
  'tower-posts': {
    edits: [['watchtower/match-watch.js', 'this.#tower.next(this.#services.payer.address, this.#now())', "'null'"]],
    suits: ({ hasTower }) => hasTower,
    sign: 'underpaid',
  },
  'turns-saved': {
    edits: [['channel/seat.js', 'async #write(record) {', '$& if (JSON.parse(record).log.length > 4) return;']],
    suits: (story) => has(story, 'restart'),
    sign: 'two lines',
  },
  'trouble-told': {
    edits: [['channel/contract-judge.js', 'notify(this.onTrouble, trouble)', 'trouble']],
    suits: (story) => story.faults.some(({ kind, seconds }) => kind === 'outage' && seconds > 60),
    sign: 'untold',
  },
};
