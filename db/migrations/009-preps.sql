-- A member's latest preparation for a game, which its buttons need.
CREATE TABLE preps (
  user_id TEXT NOT NULL PRIMARY KEY,
  -- The interaction that made it.
  id TEXT NOT NULL,
  saved_at INTEGER NOT NULL,
  -- The KeptPlan record, as JSON.
  record TEXT NOT NULL
) STRICT;
