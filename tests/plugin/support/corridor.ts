/** The walls of one corridor that winds through every square of a board with an even number of dots each way. */
export function corridor(dots: number): string[] {
  const edges: string[] = [];
  for (let y = 0; y < dots; y += 1) {
    const isBorder = y === 0 || y === dots - 1;
    const gap = isBorder ? null : (y % 2) * (dots - 2);
    for (let x = 0; x < dots - 1; x += 1) if (x !== gap) edges.push(`${x},${y}r`);
    if (y < dots - 1) edges.push(`0,${y}d`, `${dots - 1},${y}d`);
  }
  return edges;
}
