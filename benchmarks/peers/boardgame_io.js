// The reference game on boardgame.io's reducer, in production mode with undo off.
// Usage: node boardgame_io.js IDLE_UNITS SECONDS. Prints moves a second.
process.env.NODE_ENV = "production";
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");

const [idleUnits, seconds] = process.argv.slice(2).map(Number);
const TERRITORIES = 42;
const range = (length) => Array.from({ length }, (_, at) => at);
const neighbours = range(TERRITORIES).map((at) => [1, -1, 7, -7].map((step) => (at + step + TERRITORIES) % TERRITORIES));

const game = ProcessGameConfig({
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

const reducer = CreateGameReducer({ game });
let state = InitializeGame({ game, numPlayers: 4 });

function movesPerSecond(duration) {
  const start = performance.now();
  let moves = 0;
  while (performance.now() - start < duration * 1000) {
    for (let origin = 0; origin < 40; origin++, moves++) {
      const payload = { type: "attack", args: [origin, origin + 1], playerID: String(origin % 4) };
      const next = reducer(state, { type: "MAKE_MOVE", payload });
      if (next._stateID !== state._stateID + 1) throw new Error("A move was refused.");
      state = next;
    }
  }
  return moves / ((performance.now() - start) / 1000);
}

movesPerSecond(1); // lets the compiler warm up
console.log(movesPerSecond(seconds));
