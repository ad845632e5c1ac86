import { ClientError } from '../engine/errors.ts';

export const cancelled = (): ClientError => new ClientError('cancelled', 'The wait for a game was called off.');

export const declined = (): ClientError => new ClientError('cancelled', 'The rematch was declined.');

export const noRelay = (): ClientError => new ClientError('unreachable', 'No relay answers. The game waits for one.');
