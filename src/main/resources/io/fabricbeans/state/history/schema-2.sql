-- The runs of the daemon, in their order. moved_ms is how far a run's rows lie from where its own
-- clock put them.
CREATE TABLE run (
  id INTEGER PRIMARY KEY,
  token INTEGER NOT NULL,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER NOT NULL,
  moved_ms INTEGER NOT NULL
);
CREATE INDEX run_by_time ON run (from_ms);

-- Each stretch in which some fabric was watched counts as a run.
INSERT INTO run (token, from_ms, to_ms, moved_ms)
SELECT 0, min(from_ms), max(to_ms), 0
FROM (
  SELECT *, sum(begins) OVER (ORDER BY from_ms) AS stretch
  FROM (
    SELECT from_ms, to_ms,
      coalesce(from_ms > max(to_ms) OVER (ORDER BY from_ms ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 1) AS begins
    FROM watched))
GROUP BY stretch ORDER BY stretch;

-- A time that can move is no key.
ALTER TABLE watched RENAME TO watched_1;
CREATE TABLE watched (fabric TEXT NOT NULL, from_ms INTEGER NOT NULL, to_ms INTEGER NOT NULL);
INSERT INTO watched SELECT * FROM watched_1;
DROP TABLE watched_1;
CREATE INDEX watched_by_end ON watched (fabric, to_ms);

-- from_ms is null if neither port is known to have had another cable, and to_ms while it lasts.
CREATE TABLE cabling (
  fabric TEXT NOT NULL,
  guid TEXT NOT NULL,
  port INTEGER NOT NULL,
  name TEXT NOT NULL,
  is_switch INTEGER NOT NULL,
  peer_guid TEXT NOT NULL,
  peer_port INTEGER NOT NULL,
  peer_name TEXT NOT NULL,
  peer_is_switch INTEGER NOT NULL,
  host TEXT,
  from_ms INTEGER,
  to_ms INTEGER
);
CREATE INDEX cabling_by_port ON cabling (guid, port);
CREATE INDEX cabling_by_peer ON cabling (peer_guid, peer_port);
CREATE INDEX cabling_changed ON cabling (fabric) WHERE from_ms IS NOT NULL OR to_ms IS NOT NULL;

-- A key of version 1 was the check, a space, the finding's own key, and a phase behind a bar. An open
-- row could stand for several findings, so it is marked 'unsplit-', and gives way to their rows.
ALTER TABLE finding ADD COLUMN check_name TEXT NOT NULL DEFAULT '';
UPDATE finding SET check_name = substr(key, 1, instr(key, ' ') - 1);
UPDATE finding SET
  kind = CASE
    WHEN kind = 'rising' THEN check_name
    WHEN kind = 'switch' THEN 'switch-missing'
    WHEN key GLOB 'topology host *|cut off' THEN 'adapter-cut-off'
    WHEN key GLOB 'topology host *silent' THEN 'adapter-silent'
    WHEN kind = 'host' THEN 'adapter-missing'
    WHEN kind = 'moved' AND ports GLOB '0x*:0 0x*:0' THEN 'replaced'
    WHEN kind = 'duplicate' THEN 'duplicate-guid'
    WHEN key IN ('sm sa', 'sm idle') THEN substr(key, 4)
    WHEN key GLOB 'sm takeover *' THEN 'takeover'
    WHEN kind = 'manager' THEN 'silent'
    WHEN kind = 'over_threshold' THEN 'over-threshold'
    WHEN check_name = 'traps' AND kind NOT IN ('blind', 'storm') THEN 'security'
    -- A finding that was out of sight at a restart had a part of its key in the place of its kind.
    WHEN key GLOB 'links *|*' AND kind GLOB '0x*' THEN substr(key, instr(key, '|') + 1)
    ELSE kind
  END,
  key = CASE
    WHEN to_ms IS NULL THEN 'unsplit-' || rowid
    WHEN instr(key, '|') > 0 THEN substr(key, 1, instr(key, '|') - 1)
    ELSE key
  END;

-- A node that can be reached, and an end of a link that is up, for as long as each stays as it is.
-- to_ms is null while that lasts.
CREATE TABLE device (
  fabric TEXT NOT NULL,
  guid TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  shown TEXT NOT NULL,
  host TEXT,
  firmware TEXT,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER
);
CREATE INDEX device_lasting ON device (guid) WHERE to_ms IS NULL;
CREATE INDEX device_ended ON device (to_ms) WHERE to_ms IS NOT NULL;

CREATE TABLE link_end (
  fabric TEXT NOT NULL,
  guid TEXT NOT NULL,
  port INTEGER NOT NULL,
  peer_guid TEXT NOT NULL,
  peer_port INTEGER NOT NULL,
  rate TEXT,
  serial TEXT,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER
);
CREATE INDEX link_end_lasting ON link_end (guid, port) WHERE to_ms IS NULL;
CREATE INDEX link_end_ended ON link_end (to_ms) WHERE to_ms IS NOT NULL;

-- From one reading of a port's counters to the next, if polls went on for long without them.
CREATE TABLE unread (
  fabric TEXT NOT NULL,
  guid TEXT NOT NULL,
  port INTEGER NOT NULL,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER NOT NULL
);
CREATE INDEX unread_by_port ON unread (guid, port);
CREATE INDEX unread_by_end ON unread (to_ms);
