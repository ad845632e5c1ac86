import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/notices.css';
import './styles/board.css';
import './styles/stage.css';
import './styles/scoreboard.css';
import './styles/panel.css';
import './styles/home.css';
import './styles/games.css';

import type { Screen } from './base/route.ts';
import { watchTaps } from './base/taps.ts';
import { install } from './install.ts';
import { startShell } from './shell.ts';

// Each game's folder holds the style sheet of its board.
import.meta.glob('./games/*/*.css', { eager: true });

/** A screen's code is fetched when it is first opened, so a local game never loads the Stellar SDK. */
const ROUTES = new Map<string, () => Promise<Screen>>([
  ['', () => import('./screens/home.ts')],
  ['new', () => import('./screens/new-match.ts')],
  ['local', () => import('./screens/local-match.ts')],
  ['seek', () => import('./live/seek-screen.ts')],
  ['live', () => import('./live/room-screen.ts')],
  ['games', () => import('./screens/games.ts')],
  ['player', () => import('./screens/player.ts')],
  ['open', () => import('./screens/open.ts')],
  ['replay', () => import('./screens/replay.ts')],
  ['learn', () => import('./coach/screen.ts')],
  ['chain-link', () => import('./chain-link/screen.ts')],
  ['arena', () => import('./screens/chain/arena/screen.ts')],
  ['rated', () => import('./screens/chain/rated/screen.ts')],
  ['settings', () => import('./screens/settings.ts')],
  ['match', () => import('./screens/chain/match.ts')],
  ['account', () => import('./screens/chain/account.ts')],
]);

watchTaps();
startShell(ROUTES);
if (import.meta.env.PROD) addEventListener('load', () => void install());
