-- The engine's evals, shared by all players and tied to none. The id gives the order in which they are dropped.
CREATE TABLE evals (
  id INTEGER PRIMARY KEY,
  -- The board's hash.
  position INTEGER NOT NULL UNIQUE,
  -- For White.
  centipawns INTEGER NOT NULL,
  depth INTEGER NOT NULL,
  engine TEXT NOT NULL,
  -- The best move and what follows it, as a JSON array.
  best_line TEXT NOT NULL
) STRICT;

CREATE INDEX evals_by_depth ON evals (depth);

INSERT OR IGNORE INTO evals (position, centipawns, depth, engine, best_line)
SELECT keys.value, evaluations.evals ->> keys.key, 8, 'unnamed', '[]'
FROM evaluations
JOIN games ON games.site = evaluations.site AND games.id = game_id, json_each(keys_after(record ->> 'moves')) AS keys;

DROP TABLE evaluations;

-- What a source wants a player to practise. Several may hold one position, whose schedule is in drills.
CREATE TABLE cards (
  user_id TEXT NOT NULL,
  source TEXT NOT NULL,
  position INTEGER NOT NULL,
  -- The moves up to the position, as a JSON array, and the move to find there.
  moves TEXT NOT NULL,
  answer INTEGER NOT NULL,
  PRIMARY KEY (user_id, position, source)
) STRICT;

INSERT INTO cards (user_id, source, position, moves, answer)
SELECT user_id, exercise ->> 'source', position, exercise ->> 'path', exercise ->> 'answer' FROM drills;

-- The answer that the schedule is for.
ALTER TABLE drills ADD COLUMN answer INTEGER NOT NULL DEFAULT 0;
UPDATE drills SET answer = exercise ->> 'answer';
ALTER TABLE drills DROP COLUMN exercise;
