import type { OfferKind, Seat } from 'dots-and-boxes-client/engine';

import { html, keyedChildren, type Widget } from '../base/dom.ts';
import type { IconName } from '../base/icons.ts';
import { actingSeat, hasSignedTurns, isPerson, personMayMove, SEATS, type Scene } from '../match/scene.ts';
import type { MatchCommands } from '../match/commands.ts';
import { button } from './controls.ts';

interface Tool {
  label: string;
  icon: IconName;
  shown: boolean;
  enabled?: boolean;
  pressed?: boolean;
  run: () => unknown;
}

/** The person whose move was the latest. */
const takebackAsker = (scene: Scene): Seat | undefined => scene.state.movers.findLast((seat) => isPerson(scene, seat));

function toolsOf(scene: Scene, commands: MatchCommands): Tool[] {
  const { state, run, standIn } = scene;
  const seat = actingSeat(scene);
  const asker = takebackAsker(scene);
  const playing = seat !== undefined && state.outcome === null;
  const unranked = seat !== undefined && !state.ranked;
  const casual = playing && unranked;
  const alone = !SEATS.every((each) => isPerson(scene, each));
  const settled = run === undefined && scene.doing === undefined;
  const isOnOffer = (kind: OfferKind): boolean => state.offer?.kind === kind && state.offer.by !== seat;
  /** While an offer stands, the only one that can be made is the same draw or rematch, which accepts it. */
  const offering = (kind: OfferKind, by: Seat | undefined): Pick<Tool, 'enabled' | 'run'> => ({
    enabled: settled && by !== undefined && (state.offer === null || (kind !== 'takeback' && isOnOffer(kind))),
    run: () => by !== undefined && commands.offer(by, kind),
  });
  /** Nobody, while a draw that was agreed over the relay is being confirmed. */
  const drawer = state.channel?.draw ? undefined : seat;
  const drawLabel = drawer !== undefined && isOnOffer('draw') ? 'Accept draw' : 'Offer draw';
  return [
    { label: 'Hint', icon: 'hint', shown: casual, enabled: personMayMove(scene), run: () => commands.hint() },
    { label: 'Take back', icon: 'undo', shown: casual && !hasSignedTurns(state), ...offering('takeback', asker) },
    { label: drawLabel, icon: 'equal', shown: playing && !state.finish, ...offering('draw', drawer) },
    { label: 'Resign', icon: 'flag', shown: playing, run: () => commands.considerResigning(seat) },
    {
      label: 'Let a bot play for me',
      icon: 'bot',
      shown: casual && alone,
      pressed: standIn !== undefined,
      run: () => commands.letBotPlay(standIn === undefined),
    },
    { label: 'Rematch', icon: 'again', shown: unranked && !playing, ...offering('rematch', seat) },
    { label: 'Replay', icon: 'replay', shown: true, enabled: state.moves.length > 0, run: () => commands.replay() },
    { label: 'Export log', icon: 'save', shown: true, run: commands.exportLog },
  ];
}

export function createToolbar(commands: MatchCommands): Widget<Scene> {
  const element = html('div', { class: 'toolbar', role: 'group', 'aria-label': 'Match' });
  let tools = new Map<string, Tool>();
  const show = keyedChildren<Tool>(
    element,
    ({ label, icon }) => button(label, () => tools.get(label)?.run(), { kind: 'tool', icon }),
    ({ icon, enabled = true, pressed }) => ({
      'data-tool': icon,
      'aria-disabled': !enabled && 'true',
      'aria-pressed': pressed?.toString(),
    }),
  );

  function render(scene: Scene): void {
    tools = new Map(toolsOf(scene, commands).flatMap((tool) => (tool.shown ? [[tool.label, tool]] : [])));
    show(tools);
  }

  return { element, render };
}
