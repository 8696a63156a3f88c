-- Chess.com's monthly archives. The row whose month is '' stands for the list of them.
CREATE TABLE archives (
  account_id TEXT NOT NULL,
  -- As 2026/01.
  month TEXT NOT NULL,
  etag TEXT,
  games INTEGER NOT NULL DEFAULT 0,
  fetched_at INTEGER,
  PRIMARY KEY (account_id, month)
) STRICT;

-- One player's games out of an attached file, so that the report's buttons work.
CREATE TABLE uploads (
  -- The interaction's.
  id TEXT PRIMARY KEY,
  user_id TEXT NOT NULL,
  saved_at INTEGER NOT NULL,
  -- The Extract record, as JSON.
  record TEXT NOT NULL
) STRICT;
