-- The local engine's evals, kept apart so that fetching a game again does not lose them.
CREATE TABLE evaluations (
  site TEXT NOT NULL,
  game_id TEXT NOT NULL,
  -- Centipawns for White after each ply, as a JSON array.
  evals TEXT NOT NULL,
  PRIMARY KEY (site, game_id)
) STRICT;
