/** Runs tasks one at a time, in the order given. One that fails does not stop the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  /** A task that has become a long wait can call `giveWay`, to let the next one start. */
  run<Result>(task: (giveWay: () => void) => Result | Promise<Result>): Promise<Result> {
    const before = this.#last;
    let giveWay = (): void => undefined;
    this.#last = new Promise<void>((resolve) => (giveWay = resolve));
    return before.then(() => task(giveWay)).finally(giveWay);
  }
}
