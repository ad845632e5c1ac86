// Rated live games, which may have a stake. `openRated` adds them to a client of `dots-and-boxes-client/live`.

export { gameOfRoom } from '../live/room-name.ts';
export type * from './api.ts';
export { openRated } from './open.ts';
export { NoFreeMatch } from './pool.ts';
