import { capitalised } from '../base/format.ts';
import type { ScreenContext } from '../base/route.ts';
import { KEYBOARD_HELP } from '../input/keyboard.ts';
import { changeSettings, currentMotion, MOTIONS, settings, THEMES } from '../store/settings.ts';
import { card, choice, note, page } from '../view/controls.ts';

export function mount({ root }: ScreenContext): void {
  const looks = card(
    'Look and feel',
    choice('Theme', THEMES, capitalised, settings.get().theme, (theme) => changeSettings({ theme })),
    choice('Motion', MOTIONS, capitalised, currentMotion(), (motion) => changeSettings({ motion })),
    note('Motion follows your system until you choose. Reduced keeps fades and drops movement.'),
  );
  root.append(page('Settings', looks, card('Playing by keyboard', note(`Tab to the board. ${KEYBOARD_HELP}`))));
}
