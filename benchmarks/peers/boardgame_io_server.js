// The reference game on boardgame.io's server, in production mode.
// Usage: node boardgame_io_server.js IDLE_UNITS patches|states FOLDER|POSTGRES_URL. Prints its address.
process.env.NODE_ENV = "production";
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [idleUnits, updates, store] = process.argv.slice(2);
const game = { ...require("./reference_game")(Number(idleUnits)), deltaState: updates === "patches" };
const db = store.startsWith("postgres") ? new PostgresStore(store, { logging: false }) : new FlatFile({ dir: store });
const server = Server({ games: [game], db, transport: new SocketIO(), origins: false });

const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
