import { capitalised } from '../base/format.ts';
import type { ScreenContext } from '../base/route.ts';
import { KEYBOARD_HELP } from '../input/keyboard.ts';
import {
  changeSettings,
  MOTIONS,
  settings,
  THEMES,
  wantsSound,
  wantsVibration,
  type Motion,
} from '../store/settings.ts';
import { card, choice, note, page } from '../view/controls.ts';
import { cue } from '../view/feedback.ts';
import { notifySwitch } from '../view/notify-switch.ts';
import { unreadableCard } from '../view/unreadable.ts';

function tryOut(change: Parameters<typeof changeSettings>[0]): void {
  changeSettings(change);
  cue('capture');
}

export function mount({ root, signal }: ScreenContext): void {
  const motionName = (motion: Motion | undefined): string => capitalised(motion ?? 'system');
  const looks = card(
    'Look and feel',
    choice('Theme', THEMES, capitalised, settings.get().theme, (theme) => changeSettings({ theme })),
    choice('Motion', [undefined, ...MOTIONS], motionName, settings.get().motion, (motion) =>
      changeSettings({ motion }),
    ),
    note('Reduced motion keeps fades and drops movement.'),
    choice(
      'Sound',
      [true, false],
      (on) => (on ? 'Quiet' : 'Silent'),
      wantsSound(),
      (sound) => tryOut({ sound }),
    ),
    'vibrate' in navigator &&
      choice(
        'Vibration',
        [true, false],
        (on) => (on ? 'Light' : 'None'),
        wantsVibration(),
        (vibration) => tryOut({ vibration }),
      ),
  );
  const calls = card(
    'Notifications',
    note(
      'They tell you of your turn on chain, an accepted challenge or an invitation, while a tab of this app is open.',
    ),
    notifySwitch(signal),
  );
  const instantName = (on: boolean): string => (on ? 'Play instantly' : 'Ask me');
  const instant = card(
    'Instant play',
    choice('On chain, with up to 10 minutes a move', [true, false], instantName, settings.get().instant ?? true, (on) =>
      changeSettings({ instant: on }),
    ),
    note('Moves arrive at once and cost nothing, but this app must stay open until the match ends.'),
  );
  const keyboard = card('Playing by keyboard', note(`Tab to the board. ${KEYBOARD_HELP}`));
  root.append(page('Settings', unreadableCard(), looks, calls, instant, keyboard));
}
