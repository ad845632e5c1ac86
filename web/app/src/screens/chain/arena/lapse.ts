// In place of the review, when a stake's code could be archived before its match is over.

import type { CodeMayLapse } from 'dots-and-boxes-client/arena';

import { xlm } from '../../../base/format.ts';
import { note } from '../../../view/controls.ts';
import { facts, showForSigning } from './review.ts';

export function offerExtension(place: HTMLElement, { message, fee }: CodeMayLapse, extend: () => unknown): void {
  const parts = [
    note(message),
    facts([['Rent, at most', xlm(fee)]]),
    note(
      'Code that is archived must be restored before anyone can move, and the clock does not wait. The rent goes ' +
        'to the network and is not refunded. A shorter clock or challenge needs less, and a match with no stake none.',
    ),
  ];
  showForSigning(place, 'The code needs more rent', parts, `Extend it for up to ${xlm(fee)}`, extend);
}
