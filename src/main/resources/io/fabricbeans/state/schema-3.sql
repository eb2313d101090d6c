CREATE TABLE device_trial (
  fabric TEXT, vendor_id INTEGER, device_id INTEGER, firmware TEXT,
  guid TEXT NOT NULL,
  begun_at TEXT NOT NULL,
  outcome TEXT NOT NULL,
  PRIMARY KEY (fabric, vendor_id, device_id, firmware)
) WITHOUT ROWID;

-- Each finding of schema 2 becomes an alert with one member. That member could stand for several
-- things, so it is marked 'unsplit-', and the first look at the fabric splits it.
ALTER TABLE finding RENAME TO finding_2;

CREATE TABLE alert (
  fabric TEXT, position INTEGER,
  check_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  guid TEXT,
  port INTEGER,
  status TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

CREATE TABLE finding (
  fabric TEXT, position INTEGER,
  alert INTEGER NOT NULL,
  silenced INTEGER NOT NULL,
  check_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  part TEXT NOT NULL,
  status TEXT NOT NULL,
  detail TEXT NOT NULL,
  since TEXT NOT NULL,
  related TEXT NOT NULL,
  sufferers TEXT NOT NULL,
  weight REAL NOT NULL,
  presence TEXT NOT NULL,
  began TEXT NOT NULL,
  peak TEXT NOT NULL,
  eased_at TEXT,
  relapsed INTEGER NOT NULL,
  PRIMARY KEY (fabric, position)
) WITHOUT ROWID;

-- A key was the check, then as a rule a kind, then a subject, and last a phase behind a bar.
INSERT INTO alert
SELECT fabric, position, check_name,
  CASE
    WHEN key GLOB 'links *|*' THEN substr(key, instr(key, '|') + 1)
    WHEN word = 'rising' THEN check_name
    WHEN word = 'switch' THEN 'switch-missing'
    WHEN key GLOB 'topology host *|cut off' THEN 'adapter-cut-off'
    WHEN key GLOB 'topology host *silent' THEN 'adapter-silent'
    WHEN word = 'host' THEN 'adapter-missing'
    WHEN word = 'duplicate' THEN 'duplicate-guid'
    WHEN word = 'manager' THEN 'silent'
    WHEN word = 'over_threshold' THEN 'over-threshold'
    WHEN check_name = 'traps' AND word NOT IN ('blind', 'storm') THEN 'security'
    ELSE word
  END,
  guid, port, status, text
FROM (
  SELECT *, substr(rest, 1, instr(rest, ' ') - 1) AS word
  FROM (SELECT *, substr(key, length(check_name) + 2) || ' ' AS rest FROM finding_2));

INSERT INTO finding
SELECT old.fabric, old.position, old.position, old.silenced, old.check_name, alert.kind,
  CASE
    WHEN old.guid IS NULL THEN 'fabric'
    WHEN old.port = 0 THEN old.guid
    ELSE coalesce(
      (SELECT guid || ':' || port || '-' || peer_guid || ':' || peer_port FROM cable
       WHERE cable.fabric = old.fabric AND cable.guid = old.guid AND cable.port = old.port),
      old.guid || ':' || old.port)
  END,
  'unsplit-' || old.position, old.status,
  CASE
    WHEN old.guid IS NULL OR old.check_name = 'audit' OR instr(old.text, ': ') = 0 THEN old.text
    ELSE substr(old.text, instr(old.text, ': ') + 2)
  END,
  old.since, '', '', 0, 'FOUND', old.since, old.status, NULL, 0
FROM finding_2 AS old JOIN alert USING (fabric, position);

DROP TABLE finding_2;

-- Schema 2 kept a drop at each end of its link, as a word CAUSE@TIME. Now it is one row.
CREATE TABLE link_drop (
  fabric TEXT, guid TEXT, port INTEGER, peer_guid TEXT, peer_port INTEGER, position INTEGER,
  at TEXT NOT NULL,
  ended_at TEXT,
  evidence TEXT NOT NULL,
  PRIMARY KEY (fabric, guid, port, peer_guid, peer_port, position)
) WITHOUT ROWID;

CREATE TEMP TABLE old_drop AS
SELECT fabric, guid, port, word.key AS position,
  substr(word.value, 1, instr(word.value, '@') - 1) AS cause,
  substr(word.value, instr(word.value, '@') + 1) AS at,
  word.key = length(drops) - length(replace(drops, ' ', '')) AS is_last,
  linked, changed_at, flapping_since, interrupted_at
FROM port_history, json_each('["' || replace(drops, ' ', '","') || '"]') AS word
WHERE drops <> '';

-- Two ports that alone dropped last at one instant are a link, even if the baseline lacks it.
-- Any other port has its cable in the baseline, or stands for itself, as a whole switch does.
CREATE TEMP TABLE old_end AS
WITH
  last AS (
    SELECT *, count(*) OVER (PARTITION BY fabric, at, port = 0) AS together
    FROM old_drop WHERE is_last),
  pair AS MATERIALIZED (SELECT * FROM last WHERE together = 2 AND port > 0),
  far AS MATERIALIZED (
    SELECT fabric, guid, port, peer_guid, peer_port FROM cable
    UNION SELECT fabric, peer_guid, peer_port, guid, port FROM cable)
SELECT last.fabric, last.guid, last.port, last.position, last.interrupted_at,
  coalesce(pair.guid, far.peer_guid, last.guid) AS peer_guid,
  coalesce(pair.port, far.peer_port, last.port) AS peer_port
FROM last
LEFT JOIN pair ON last.port > 0 AND pair.fabric = last.fabric AND pair.at = last.at
  AND pair.guid <> last.guid
LEFT JOIN far ON far.fabric = last.fabric AND far.guid = last.guid AND far.port = last.port;

-- The end that saw most speaks for the link. A drop was short only if neither end took that back.
INSERT INTO link_drop
WITH
  ordered AS (
    SELECT *,
      iif((guid, port) <= (peer_guid, peer_port), guid, peer_guid) AS guid_1,
      iif((guid, port) <= (peer_guid, peer_port), port, peer_port) AS port_1,
      iif((guid, port) <= (peer_guid, peer_port), peer_guid, guid) AS guid_2,
      iif((guid, port) <= (peer_guid, peer_port), peer_port, port) AS port_2
    FROM old_end),
  speaker AS MATERIALIZED (
    SELECT *, row_number() OVER (link ORDER BY position DESC) AS place,
      min(interrupted_at IS NOT NULL) OVER link AS short
    FROM ordered WINDOW link AS (PARTITION BY fabric, guid_1, port_1, guid_2, port_2))
SELECT fabric, guid_1, port_1, guid_2, port_2, old.position, at,
  CASE
    WHEN NOT is_last THEN at
    WHEN linked THEN iif(julianday(changed_at) > julianday(at), changed_at, at)
  END,
  CASE
    WHEN cause = 'boot' THEN 'from-boot-speed'
    WHEN cause GLOB '*-restarted' THEN 'whole-switch'
    WHEN cause = 'switch-lost' AND port > 0 THEN 'switch-lost'
    ELSE trim(
      iif(short AND old.interrupted_at = at, '', 'unsettled')
      || iif(julianday(flapping_since) <= julianday(at), ' while-flapping', ''))
  END
FROM speaker JOIN old_drop AS old USING (fabric, guid, port)
WHERE place = 1;

-- A switch restarted as often as any one of its ports says. Its absences have places below 100.
INSERT INTO link_drop
SELECT fabric, guid, 0, guid, 0, 100 + position, at, at, 'whole-switch'
FROM (
  SELECT *, rank() OVER (PARTITION BY fabric, guid ORDER BY restarts DESC, port) AS place
  FROM (
    SELECT *, count(*) OVER (PARTITION BY fabric, guid, port) AS restarts
    FROM old_drop WHERE cause = 'own-switch-restarted'))
WHERE place = 1;

DROP TABLE old_drop;
DROP TABLE old_end;
ALTER TABLE port_history DROP COLUMN drops;
ALTER TABLE port_history DROP COLUMN flapping_since;
ALTER TABLE port_history DROP COLUMN interrupted_at;

-- The ports and nodes that an event or an alert concerns besides its own, with spaces between.
ALTER TABLE event ADD COLUMN about TEXT NOT NULL DEFAULT '';
ALTER TABLE audit ADD COLUMN about TEXT NOT NULL DEFAULT '';
ALTER TABLE alert ADD COLUMN about TEXT NOT NULL DEFAULT '';

-- For each receiver of messages: the alerts that it has been told of, and, with a change, what it
-- has yet to get. The hosts are one to a line.
CREATE TABLE outbox (
  receiver TEXT, position INTEGER,
  change TEXT,
  changed_at TEXT,
  fabric TEXT NOT NULL,
  id TEXT NOT NULL,
  check_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  subject TEXT NOT NULL,
  text TEXT NOT NULL,
  since TEXT NOT NULL,
  hosts TEXT NOT NULL,
  guid TEXT,
  port INTEGER,
  over_at TEXT,
  still_down TEXT NOT NULL,
  PRIMARY KEY (receiver, position)
) WITHOUT ROWID;

CREATE TABLE outbox_finding (
  receiver TEXT, position INTEGER, id TEXT,
  check_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  silenced INTEGER NOT NULL,
  reach TEXT NOT NULL,
  over_at TEXT,
  PRIMARY KEY (receiver, position, id)
) WITHOUT ROWID;

-- The P_Keys that an adapter's port is expected to have, in hexadecimal with spaces between.
CREATE TABLE expected_keys (
  fabric TEXT, guid TEXT, port INTEGER,
  keys TEXT NOT NULL,
  may_be_alone INTEGER NOT NULL,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

CREATE TABLE last_peer (
  fabric TEXT, guid TEXT, port INTEGER,
  peer_guid TEXT NOT NULL,
  peer_port INTEGER NOT NULL,
  PRIMARY KEY (fabric, guid, port)
) WITHOUT ROWID;

ALTER TABLE port_history ADD COLUMN recabled INTEGER NOT NULL DEFAULT 0;
