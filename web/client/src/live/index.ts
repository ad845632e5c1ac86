// Live games: seeks, invitations and casual games. It needs only relays, and never loads the Stellar SDK.

export type { ChannelStore } from '../channel/api.ts';
export type * from './api.ts';
export { openLive } from './live.ts';
export { kindOfRoom } from './room-name.ts';
