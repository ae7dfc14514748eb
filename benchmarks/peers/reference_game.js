// The reference game for boardgame.io, with undo off.
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");

const TERRITORIES = 42;
const range = (length) => Array.from({ length }, (_, at) => at);
const neighbours = range(TERRITORIES).map((at) => [1, -1, 7, -7].map((step) => (at + step + TERRITORIES) % TERRITORIES));

module.exports = (idleUnits) => ({
  name: "reference",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  turn: { minMoves: 1, maxMoves: 1 },
  setup: ({ random }) => ({
    holder: range(TERRITORIES).map((at) => String(at % 4)),
    armies: range(TERRITORIES).map(() => 1e6),
    players: Object.fromEntries(range(4).map((seat) => [seat, { hand: random.Die(52, 5) }])),
    units: range(idleUnits).map((id) => ({ id, owner: String(id % 4), place: id % TERRITORIES, hitPoints: 2 })),
  }),
  moves: {
    attack({ G, playerID, random, log }, origin, target) {
      if (G.holder[origin] !== playerID || !neighbours[origin].includes(target) || G.holder[target] === playerID) {
        return INVALID_MOVE;
      }
      const attack = random.D6(3).sort();
      const defence = random.D6(2).sort();
      const wins = (attack[2] > defence[1]) + (attack[1] > defence[0]);
      G.armies[target] = Math.max(1, G.armies[target] - wins);
      G.armies[origin] = Math.max(1, G.armies[origin] - 2 + wins);
      log.setMetadata({ origin, target, attack, defence });
    },
  },
});
