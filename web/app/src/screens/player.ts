// One address: its face, and the nickname that the player gives it.

import { box, html, setText } from '../base/dom.ts';
import { InputProblem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { GAMES } from '../games/registry.ts';
import { isAddress, isGuestKey, isPlayer, nameOf, nicknameOf, setNickname } from '../store/nicknames.ts';
import { backToMatch, field, link, note, row } from '../view/controls.ts';
import { form, submit, textInput } from '../view/form.ts';
import { createActivity } from '../view/activity.ts';
import { face } from '../view/player.ts';

export function mount({ root, path, params, signal }: ScreenContext): void {
  const [given = ''] = path;
  const address = isGuestKey(given) ? given : given.toUpperCase();
  if (!isPlayer(address)) throw new InputProblem('This link does not hold a player’s address.');
  const name = html('bdi', {}, nameOf(address));
  const receipt = html('p', { role: 'status' });
  const activity = createActivity(signal);
  const input = textInput({ value: nicknameOf(address), autocapitalize: 'words' });

  function save(): void {
    setText(receipt, '');
    setNickname(address, input.value);
    setText(name, nameOf(address));
    setText(receipt, nicknameOf(address) === undefined ? 'The nickname is cleared.' : 'Saved.');
  }

  root.append(
    box(
      'page',
      html('h1', { class: 'player' }, face(address), name),
      html('code', {}, address),
      form(
        'card',
        () => activity.run('Saving…', save),
        field('Nickname', input),
        note('Only this browser knows it. Leave it empty to see the address again.'),
        submit('Save'),
        receipt,
      ),
      row(
        backToMatch(params) || link('My games', href('games'), { icon: 'back' }),
        isAddress(address) &&
          link('New match', href(`new/${GAMES[0]}`, { mode: 'chain', opponent: address }), { icon: 'plus' }),
      ),
    ),
  );
}
