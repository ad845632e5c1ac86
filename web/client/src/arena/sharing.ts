// Both players of a match may be collecting, and of two calls that settle it in one ledger, the second fails and pays
// its fee. So each match is first one player's to settle. The other lets a ledger or more go by, by waiting or with a
// call of their own, and waits for as long as somebody is seen at work. Then they start from the far end of the list.

import type { AgendaStep } from '../../wasm/wire_model.js';
import type { Network } from '../network/api.ts';
import type { Agenda, Arena, UnsettledMatch } from './types.ts';

/** At the default pace, three ledgers: room for a claim and a settlement. */
const PATIENCE_POLLS = 15;

export type Step = readonly [step: AgendaStep, subject: string];

/** The winner settles; with no winner, the challenge's creator. */
const isOpponents = ({ result, challenge }: UnsettledMatch, player: string): boolean =>
  result === 'lost' || (result !== 'won' && challenge.creator !== player);

export class SharedSettling {
  readonly #arena: Arena;
  readonly #network: Network;
  readonly #player: string;
  /** The matches that are their opponents' to settle, newest first. An agenda's steps are oldest first. */
  readonly #theirs: readonly string[];
  /** The player's count of unsettled matches, if nobody else has settled one since it was read. */
  #expected: number;
  #pollsLeft = PATIENCE_POLLS;

  constructor(arena: Arena, network: Network, player: string, agenda: Agenda) {
    const theirs = agenda.matches.filter((match) => isOpponents(match, player));
    this.#arena = arena;
    this.#network = network;
    this.#player = player;
    this.#theirs = theirs.map(({ challenge }) => challenge.matchAddress);
    this.#expected = agenda.player.unsettledMatches;
  }

  inOrder(steps: readonly Step[]): Step[] {
    return steps.toSorted(([, one], [, other]) => this.#theirs.indexOf(one) - this.#theirs.indexOf(other));
  }

  noteSettled(): void {
    this.#expected -= 1;
    this.noteLanded();
  }

  /** A call of the player's has taken a ledger, in which an opponent who is at work has shown it. */
  noteLanded(): void {
    this.#pollsLeft = 0;
  }

  /** Waits while the opponent seems about to settle this match. */
  async giveWay(match: string, signal: AbortSignal | undefined): Promise<void> {
    while (this.#theirs.includes(match) && signal?.aborted !== true) {
      const { unsettledMatches } = await this.#arena.getPlayer(this.#player);
      if (unsettledMatches < this.#expected) this.#pollsLeft = PATIENCE_POLLS;
      this.#expected = unsettledMatches;
      if (this.#pollsLeft === 0 || (await this.#arena.getMatch(match)).stage === 'settled') return;
      this.#pollsLeft -= 1;
      await this.#network.pause(signal);
    }
  }
}
