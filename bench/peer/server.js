// boardgame.io on a free loopback port: on PostgreSQL if DATABASE_URL is set, and otherwise in memory.
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const game = require("./game");

const url = process.env.DATABASE_URL;
const server = Server({ games: [game], origins: false, db: url ? new PostgresStore(url, { logging: false }) : undefined });

// `run` takes no host, and would listen on every address.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);

server.run(0).then(({ appServer }) => console.log(`boardgame.io is at http://127.0.0.1:${appServer.address().port}`));
