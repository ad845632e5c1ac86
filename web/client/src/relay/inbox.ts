// The letters that one relay has brought to one room and that wait to be checked, and who on that relay is who.
//
// A sender is *known* once it is the first on its relay to bring some genuine message, and until it brings a false
// one. To become known a stranger must spend a genuine message that this relay has not shown yet. A player can sign
// any number of those, so each player's senders have places of their own, and cannot push out the other's.

import { trim } from '../engine/trim.ts';
import { digestOf, type Verdicts } from './verdicts.ts';
import type { Letter } from './wire.ts';

const KNOWN_PER_SIGNER = 8;
const MAX_WAITING_SENDERS = 256;
const MAX_WAITING_LENGTH = 256 << 10;

export type Sort = 'known' | 'stranger';

export class Inbox {
  readonly #verdicts: Verdicts;
  /** By signer. The sender that brought news last comes last. */
  readonly #known = new Map<number | undefined, Set<string>>();
  /** Senders take turns, and each has one letter waiting: its newest. */
  readonly #waiting = new Map<string, { readonly letter: Letter; readonly digest: string }>();
  #backlog: { readonly senders: Set<string>; readonly done: () => void } | undefined;

  constructor(verdicts: Verdicts) {
    this.#verdicts = verdicts;
  }

  get known(): string[] {
    return [...new Set([...this.#known.values()].flatMap((senders) => [...senders]))];
  }

  take(letter: Letter): void {
    const digest = digestOf(letter);
    if (this.#judge(letter.sender, digest)) return;
    const earlier = this.#waiting.get(letter.sender)?.letter;
    if (earlier && earlier.createdAt > letter.createdAt) return;
    if (this.#sortOf(letter.sender) === 'known' || this.#hasRoom(letter, earlier)) {
      this.#waiting.set(letter.sender, { letter, digest });
    }
  }

  /** The letter of this sort whose turn it is. It waits until `sweep` finds a verdict on it. */
  next(sort: Sort): { readonly letter: Letter; readonly digest: string } | undefined {
    for (const [sender, waiting] of this.#waiting) if (this.#sortOf(sender) === sort) return waiting;
    return undefined;
  }

  /** Takes out the letters that have had a verdict, through this relay or another. */
  sweep(): void {
    for (const [sender, { digest }] of this.#waiting) {
      if (this.#judge(sender, digest)) this.#waiting.delete(sender);
    }
    this.#reviewBacklog((sender) => !this.#waiting.has(sender));
  }

  /** Calls `done` once all that waits now has been heard. */
  afterBacklog(done: () => void): void {
    this.#backlog = { senders: new Set(this.#waiting.keys()), done };
    this.sweep();
  }

  /** Strangers who have used up their ration are still heard in turn, but the backlog no longer waits for them. */
  excuseStrangers(): void {
    this.#reviewBacklog((sender) => this.#sortOf(sender) === 'stranger');
  }

  forgetBacklog(): void {
    this.#backlog = undefined;
  }

  #reviewBacklog(isOver: (sender: string) => boolean): void {
    if (this.#backlog === undefined) return;
    const { senders, done } = this.#backlog;
    for (const sender of senders) if (isOver(sender)) senders.delete(sender);
    if (senders.size > 0) return;
    this.#backlog = undefined;
    done();
  }

  #sortOf(sender: string): Sort {
    for (const senders of this.#known.values()) if (senders.has(sender)) return 'known';
    return 'stranger';
  }

  #hasRoom(letter: Letter, replaced: Letter | undefined): boolean {
    let length = letter.content.length - (replaced?.content.length ?? 0);
    for (const waiting of this.#waiting.values()) length += waiting.letter.content.length;
    return length <= MAX_WAITING_LENGTH && (replaced !== undefined || this.#waiting.size < MAX_WAITING_SENDERS);
  }

  /** Learns what the verdict says of the sender. False if there is no verdict yet. */
  #judge(sender: string, digest: string): boolean {
    const verdict = this.#verdicts.of(digest);
    if (verdict === undefined) return false;
    if (verdict === 'false') {
      for (const senders of this.#known.values()) senders.delete(sender);
    } else if (!verdict.bearers.includes(this)) {
      verdict.bearers.push(this);
      const senders = this.#known.get(verdict.signer) ?? new Set();
      senders.delete(sender);
      this.#known.set(verdict.signer, senders.add(sender));
      trim(senders, KNOWN_PER_SIGNER);
    }
    return true;
  }
}
