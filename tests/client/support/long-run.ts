import type { Edge, Engine } from 'dots-and-boxes-client/engine';

/** A snake of 81 squares: once the seats have drawn `setUp` in turn, seat 0 takes them all with the 80 edges of `run`. */
export function longRun(engine: Engine): { dots: [number, number]; setUp: Edge[]; run: Edge[] } {
  const dots: [number, number] = [10, 10];
  const run = Array.from({ length: 81 }, (_, index): Edge => {
    const [y, step] = [Math.floor(index / 9), index % 9];
    const x = y % 2 === 0 ? step : 8 - step;
    const side = y % 2 === 0 ? x + 1 : x;
    return step === 8
      ? [
          [x, y + 1],
          [x + 1, y + 1],
        ]
      : [
          [side, y],
          [side, y + 1],
        ];
  });
  const taken = new Set(run.map(String));
  const walls = engine.legalMoves({ game: 'dots', dots, moves: [] }).filter((edge) => !taken.has(String(edge)));
  // There are 99 walls, so one more edge, half way along, puts seat 0 on turn.
  return { dots, setUp: [...walls, run[40] as Edge], run: run.filter((_, index) => index !== 40) };
}
