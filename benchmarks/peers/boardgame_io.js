// The reference game on boardgame.io's reducer, in production mode with undo off.
// Usage: node boardgame_io.js IDLE_UNITS SECONDS. Prints moves a second.
process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");

const [idleUnits, seconds] = process.argv.slice(2).map(Number);
const game = ProcessGameConfig(require("./reference_game")(idleUnits));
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
