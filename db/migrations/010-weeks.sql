-- A position has a schedule for each answer, so that homework or a goal with another move costs the book nothing.
ALTER TABLE drills RENAME TO old_drills;

CREATE TABLE drills (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  streak INTEGER NOT NULL DEFAULT 0,
  answers INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER NOT NULL,
  is_asked INTEGER NOT NULL DEFAULT 0,
  answer INTEGER NOT NULL DEFAULT 0,
  stability REAL,
  difficulty REAL,
  reviewed_at INTEGER NOT NULL DEFAULT 0,
  first_answered_at INTEGER NOT NULL DEFAULT 0,
  resumes_at INTEGER NOT NULL DEFAULT 0,
  queue TEXT,
  UNIQUE (user_id, position, answer)
) STRICT;

INSERT INTO drills SELECT * FROM old_drills;
-- Old buttons hold ids, so none may be given out again.
DELETE FROM sqlite_sequence WHERE name = 'drills';
UPDATE sqlite_sequence SET name = 'drills' WHERE name = 'old_drills';
DROP TABLE old_drills;
-- When its very move was last given, due or not.
ALTER TABLE drills ADD COLUMN found_at INTEGER NOT NULL DEFAULT 0;

-- The start of each hour in which a member answered a drill. Days depend on a time zone.
CREATE TABLE practice (
  user_id TEXT NOT NULL,
  practised_at INTEGER NOT NULL
) STRICT;
CREATE INDEX practice_by_user ON practice (user_id, practised_at);

-- What the engine has found in a member's games, so that a roster or a post need not search.
CREATE TABLE summaries (
  user_id TEXT NOT NULL PRIMARY KEY,
  -- The accounts and syncs that it was made from.
  basis TEXT NOT NULL,
  -- The Summary record, as JSON.
  record TEXT NOT NULL
) STRICT;

CREATE TABLE week_plans (
  user_id TEXT NOT NULL PRIMARY KEY,
  made_at INTEGER NOT NULL,
  time_zone TEXT NOT NULL,
  -- Its Task records, and the TaskProgress records of the plan before it, as JSON arrays.
  tasks TEXT NOT NULL,
  recap TEXT NOT NULL,
  -- How many of the tasks homework has left room for, at most.
  shown INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The direct messages that a member has asked for.
CREATE TABLE reminders (
  user_id TEXT NOT NULL PRIMARY KEY,
  wants_plan INTEGER NOT NULL,
  wants_drills INTEGER NOT NULL,
  hour INTEGER NOT NULL,
  time_zone TEXT NOT NULL,
  -- Whether they are off because Discord refused one.
  was_refused INTEGER NOT NULL,
  -- When each was last sent, or begun to be.
  plan_sent_at INTEGER NOT NULL,
  drills_sent_at INTEGER NOT NULL
) STRICT;

ALTER TABLE guilds ADD COLUMN class_role_id TEXT;

-- Those who have agreed to be seen by a server's coaches. Buttons hold the id, which is never given out again.
CREATE TABLE students (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  guild_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  joined_at INTEGER NOT NULL,
  -- When Discord last said that they are still in the server.
  seen_at INTEGER NOT NULL,
  UNIQUE (guild_id, user_id)
) STRICT;
CREATE INDEX students_by_user ON students (user_id);

CREATE TABLE homework (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  guild_id TEXT NOT NULL,
  -- The one student that it is for. If empty, it is for whoever is in the class.
  user_id TEXT NOT NULL,
  set_at INTEGER NOT NULL,
  -- Days since 1970, in the server's time zone.
  due_day INTEGER NOT NULL,
  -- The Material record, as JSON.
  record TEXT NOT NULL
) STRICT;
CREATE INDEX homework_by_guild ON homework (guild_id);

-- Whether a position of the week from the member's games may have their name.
ALTER TABLE board_members ADD COLUMN is_named INTEGER NOT NULL DEFAULT 0;

-- Those who joined earlier were promised that their drills stay private, and agree by joining again.
ALTER TABLE board_members ADD COLUMN shares_practice INTEGER NOT NULL DEFAULT 0;

CREATE TABLE puzzles (
  guild_id TEXT NOT NULL,
  week INTEGER NOT NULL,
  -- Whose game it is from.
  user_id TEXT NOT NULL,
  -- The Puzzle record, as JSON.
  record TEXT NOT NULL,
  PRIMARY KEY (guild_id, week)
) STRICT;

-- Each person's first answer.
CREATE TABLE puzzle_answers (
  guild_id TEXT NOT NULL,
  week INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  is_right INTEGER NOT NULL,
  PRIMARY KEY (guild_id, week, user_id)
) STRICT;
