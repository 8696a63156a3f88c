-- A quick eval stays beside a deep one, so that a player and their opponents are judged by the same search.
ALTER TABLE evals RENAME TO old_evals;

CREATE TABLE evals (
  id INTEGER PRIMARY KEY,
  -- The board's hash.
  position INTEGER NOT NULL,
  -- For White.
  centipawns INTEGER NOT NULL,
  depth INTEGER NOT NULL,
  engine TEXT NOT NULL,
  -- The best move and what follows it, as a JSON array.
  best_line TEXT NOT NULL,
  UNIQUE (position, depth)
) STRICT;

INSERT INTO evals SELECT * FROM old_evals;
DROP TABLE old_evals;
CREATE INDEX evals_by_depth ON evals (depth);

-- The value of synced_at when the engine last went through the account's games.
ALTER TABLE accounts ADD COLUMN analysed_sync INTEGER;

-- Moves that a user says a player makes on purpose. They change what that user is shown, and nobody else.
CREATE TABLE deliberate_moves (
  user_id TEXT NOT NULL,
  -- The player's name in lower case.
  player_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  move INTEGER NOT NULL,
  -- The moves of one gambit share this, so that they are undone together.
  finding TEXT NOT NULL,
  PRIMARY KEY (user_id, player_id, position)
) STRICT;
