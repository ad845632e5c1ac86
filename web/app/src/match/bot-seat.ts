import { capitalised } from '../base/format.ts';
import type { SeatController } from './scene.ts';

export const botSeat = (level: string): SeatController => ({ kind: 'bot', level, name: `${capitalised(level)} bot` });
