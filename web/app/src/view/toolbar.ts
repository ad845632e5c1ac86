import type { OfferKind, Seat } from 'dots-and-boxes-client/engine';

import { html, keyedChildren } from '../base/dom.ts';
import type { IconName } from '../base/icons.ts';
import type { MatchCommands } from '../match/commands.ts';
import { answersOffer, optionsOf, takebackCost, type Option } from '../match/options.ts';
import type { Scene } from '../match/scene.ts';
import { button, disabledBecause } from './controls.ts';
import type { Notice } from './notices.ts';

interface Tool {
  label: string;
  icon: IconName;
  obstacle: string | false;
  pressed?: boolean;
  run: () => unknown;
}

export interface Toolbar {
  element: HTMLElement;
  render(scene: Scene, now: number): void;
  /** Why the tool that was last tapped is disabled, for as long as it is. */
  notices(): Notice[];
}

function toolsOf(scene: Scene, now: number, commands: MatchCommands): Tool[] {
  const options = optionsOf(scene, now);
  const tool = (label: string, icon: IconName, option: Option | undefined, run: (seat: Seat) => unknown): Tool[] =>
    option ? [{ label, icon, obstacle: option.obstacle, run: () => run(option.seat) }] : [];
  const offering = (label: string, icon: IconName, kind: OfferKind): Tool[] =>
    tool(label, icon, options[kind], (seat) => commands.offer(seat, kind));
  const isDrawOffered = options.draw !== undefined && answersOffer(scene, options.draw.seat, 'draw');
  const pressed = scene.standIn !== undefined;
  const standIn = tool('Let a bot play for me', 'bot', options['stand-in'], () => commands.letBotPlay(!pressed));
  const noMoves = scene.state.moves.length === 0 && 'There is no move to replay yet.';
  return [
    ...tool('Hint', 'hint', options.hint, () => commands.hint()),
    ...tool('Take back', 'undo', options.takeback, (seat) =>
      takebackCost(scene, seat) ? commands.considerTakeback(seat) : commands.offer(seat, 'takeback'),
    ),
    ...offering(isDrawOffered ? 'Accept draw' : 'Offer draw', 'equal', 'draw'),
    ...tool('Resign', 'flag', options.resign, (seat) => commands.considerResigning(seat)),
    ...standIn.map((each) => ({ ...each, pressed })),
    ...offering('Rematch', 'again', 'rematch'),
    { label: 'Replay', icon: 'replay', obstacle: noMoves, run: () => commands.replay() },
    { label: 'Export log', icon: 'save', obstacle: false, run: commands.exportLog },
  ];
}

/** `onAsk` runs when a tap has changed `notices`. */
export function createToolbar(commands: MatchCommands, onAsk: () => void): Toolbar {
  const element = html('div', { class: 'toolbar', role: 'group', 'aria-label': 'Match' });
  let tools = new Map<string, Tool>();
  let asked: Tool | undefined;

  function create({ label, icon }: Tool): HTMLElement {
    const control = button(label, () => tools.get(label)?.run(), { kind: 'tool', icon });
    control.addEventListener('click', () => {
      asked = tools.get(label);
      onAsk();
    });
    return control;
  }

  const show = keyedChildren<Tool>(element, create, ({ icon, obstacle, pressed }) => ({
    'data-tool': icon,
    'aria-pressed': pressed?.toString(),
    ...disabledBecause(obstacle),
  }));

  return {
    element,
    render(scene, now) {
      tools = new Map(toolsOf(scene, now, commands).map((tool) => [tool.label, tool]));
      if (asked && tools.get(asked.label)?.obstacle !== asked.obstacle) asked = undefined;
      show(tools);
    },
    notices: () => (asked?.obstacle ? [{ id: 'obstacle', tone: 'news', text: asked.obstacle }] : []),
  };
}
