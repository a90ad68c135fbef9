// The colours of the squares in reach, which go by what it costs to get there.

/** As many as maps.css has. */
const COLOURS = 4;
const ACTIONS = /^◆+$/;

/**
 * A number of actions always has the same colour. Distances are gathered, so that no two entries
 * of the key share one.
 * @param {Band[]} bands
 * @returns {(Band & {colour: string})[]}
 */
export function coloured(bands) {
  if (bands.some(({ cost }) => ACTIONS.test(cost))) {
    return bands.map((band) => {
      const rank = ACTIONS.test(band.cost) ? Math.min(band.cost.length, COLOURS) : COLOURS;
      return { ...band, colour: `band-${rank - 1}` };
    });
  }
  const size = Math.ceil(bands.length / COLOURS);
  const gathered = [];
  for (let start = 0; start < bands.length; start += size) {
    const some = bands.slice(start, start + size);
    const { cost } = some[some.length - 1];
    gathered.push({
      cost: size > 1 ? `≤${cost}` : cost,
      squares: some.flatMap((band) => band.squares),
      colour: `band-${start / size}`,
    });
  }
  return gathered;
}
