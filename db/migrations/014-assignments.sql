-- Homework, goals, the week's moves to learn, drilled lessons and preparations are all assignments. Homework
-- keeps its ids, which buttons hold. Outside homework, guild_id is empty.
ALTER TABLE homework RENAME TO assignments;
ALTER TABLE assignments ADD COLUMN kind TEXT NOT NULL DEFAULT 'homework';
CREATE INDEX assignments_by_user ON assignments (user_id);

UPDATE assignments SET record = json_set(
  record,
  '$.dueDay', due_day,
  '$.cards', json((SELECT json_group_array(json_remove(value, '$.answer')) FROM json_each(record, '$.cards'))),
  '$.chosen', json((SELECT json_group_array(json_array(value ->> 'position', value ->> 'answer')) FROM json_each(record, '$.cards')))
);
ALTER TABLE assignments DROP COLUMN due_day;

CREATE TEMP VIEW card_lists AS
SELECT user_id, source, iif(max(is_black), 'black', 'white') AS colour,
  json_group_array(json_object('position', position, 'moves', json(moves))) AS cards,
  json_group_array(json_array(position, answer)) AS chosen
FROM (SELECT * FROM cards WHERE source IN ('goal', 'lesson', 'prep') ORDER BY rowid)
GROUP BY user_id, source;

-- A goal that has no cards yet gets them when it is next shown or drilled. The long number is the starting position's hash.
INSERT INTO assignments (kind, guild_id, user_id, set_at, record)
SELECT 'goal', '', user_id, set_at, json_object(
  'colour', colour, 'moves', json(moves), 'branchPly', branch_ply, 'isShared', json(iif(is_shared, 'true', 'false')),
  'cards', json(coalesce((SELECT cards FROM card_lists WHERE card_lists.user_id = goals.user_id AND source = 'goal'), '[]')),
  'chosen', json((
    SELECT json_group_array(json_array(iif(key = 0, 5930574177334109, keys_after(moves) ->> (key - 1)), value))
    FROM json_each(moves) WHERE key >= branch_ply AND key % 2 = (colour = 'black')
  ))
)
FROM goals;

INSERT INTO assignments (kind, guild_id, user_id, set_at, record)
SELECT 'lesson', '', user_id, unixepoch() * 1000, json_object('colour', colour, 'moves', json_array(), 'cards', json(cards), 'chosen', json(chosen))
FROM card_lists WHERE source = 'lesson';

INSERT INTO assignments (kind, guild_id, user_id, set_at, record)
SELECT 'prep', '', preps.user_id, saved_at,
  json_set(record, '$.key', id, '$.moves', json_array(), '$.cards', json(coalesce(cards, '[]')), '$.chosen', json_array())
FROM preps LEFT JOIN card_lists ON card_lists.user_id = preps.user_id AND source = 'prep';

INSERT INTO assignments (kind, guild_id, user_id, set_at, record)
SELECT 'task', '', user_id, made_at, json_set(
  json_remove(task.value, '$.kind'),
  '$.colour', iif(json_array_length(task.value, '$.moves') % 2, 'white', 'black'),
  '$.cards', json((SELECT json_group_array(json_remove(value, '$.answer')) FROM json_each(task.value, '$.cards'))),
  '$.chosen', json((
    SELECT json_group_array(json_array(value ->> 'position', value ->> 'answer')) FROM json_each(task.value, '$.cards')
    WHERE task.value ->> 'source' = 'suggestion'
  ))
)
FROM week_plans, json_each(tasks) AS task WHERE task.value ->> 'kind' = 'learn' ORDER BY user_id, task.key;

-- A plan keeps the tasks that are no move to learn.
ALTER TABLE week_plans RENAME COLUMN tasks TO habits;
UPDATE week_plans SET
  habits = (SELECT json_group_array(json(value)) FROM json_each(habits) WHERE value ->> 'kind' <> 'learn'),
  recap = (
    SELECT json_group_array(json(iif(
      value ->> 'kind' = 'learn',
      json_set(value, '$.kind', 'task', '$.learnt', iif(value ->> 'isLearnt', json_array_length(value, '$.cards'), 0)),
      value
    ))) FROM json_each(recap)
  );

DROP VIEW card_lists;
DROP TABLE goals;
DROP TABLE preps;

-- For whatever read the goals of the first releases straight from the file.
CREATE VIEW goals AS
SELECT user_id, record ->> 'colour' AS colour, record ->> 'moves' AS moves, record ->> 'branchPly' AS branch_ply, set_at,
  record ->> 'isShared' AS is_shared
FROM assignments WHERE kind = 'goal';

-- A card's answer is the repertoire's. In drills, answer is the move that a schedule is about, or 0 until it has one.
ALTER TABLE cards DROP COLUMN answer;
UPDATE cards SET source = 'task' WHERE source = 'week';

-- Lists of findings: a member's own, whose subject is empty, and those that they have lately been shown.
CREATE TABLE findings (
  user_id TEXT NOT NULL,
  subject TEXT NOT NULL,
  -- A hash of all that it was made from.
  basis TEXT NOT NULL,
  saved_at INTEGER NOT NULL,
  -- The FindingList record, as JSON.
  record TEXT NOT NULL,
  PRIMARY KEY (user_id, subject)
) STRICT;
